"""The base classes of all screens: a full-window Page, and a Dialog over it."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import ClassVar, Protocol, cast

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.reactive import Reactive, var
from textual.screen import ModalScreen, Screen

from swotup.display.safe import clean, plain
from swotup.errors import UserError
from swotup.services.collection import Collection
from swotup.tui.jobs import Jobs
from swotup.tui.textual_compat import run_binding
from swotup.tui.widgets.bars import TextRows, key_row, title_row


class _Host(Protocol):
    """What a screen needs from the app."""

    collection: Collection

    def show_help(self) -> None: ...


class View[T](Screen[T]):
    """A screen with the collection, notices, help and background jobs."""

    DEFAULT_CSS = """
    View Input, View OptionList, View TextArea {
        border: round $foreground 30%;
        border-title-color: $text-muted;
        border-subtitle-color: $text-muted;
        background: transparent;
        padding: 0 1;
        &:focus {
            border: round $primary;
            border-title-color: $text-primary;
            border-title-style: bold;
            background-tint: transparent;
        }
        &.-textual-compact { background: $panel; padding: 0; }
    }
    """
    HELP: ClassVar[str] = ""
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("escape", "back", "Back"),
        Binding("question_mark,f1,f12", "help", "Help"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self.jobs = Jobs(self, self.show_error)

    @property
    def collection(self) -> Collection:
        return cast(_Host, self.app).collection

    @property
    def dark(self) -> bool:
        return self.app.current_theme.dark

    @property
    def holds_unsaved_work(self) -> bool:
        """Returns whether quitting must go through `action_back`, which asks first."""
        return False

    def body(self) -> ComposeResult:
        """Yields the widgets inside the frame."""
        yield from ()

    def show_notice(self, text: str) -> None:
        """Shows a notice in place of the last one, so that notices never pile up over the card."""
        self.app.clear_notifications()
        self.app.notify(clean(text), timeout=4, markup=False)

    def show_error(self, error: UserError | str) -> None:
        self.app.clear_notifications()
        self.app.notify(clean(str(error)), severity="error", timeout=10, markup=False)

    @contextmanager
    def catch_user_errors(self) -> Iterator[None]:
        """Shows a UserError raised in the block as a notice, and carries on after the block."""
        try:
            yield
        except UserError as error:
            self.show_error(error)

    async def on_unmount(self) -> None:
        for error in await self.jobs.finish():
            self.collection.background.notices.append(f"A change was not saved. {error}")

    async def on_key(self, event: events.Key) -> None:
        event.stop()
        if event.key == "escape":
            self.app.clear_notifications()
        await run_binding(self.app, event.key)

    def action_back(self) -> None:
        self.dismiss(None)

    def action_help(self) -> None:
        cast(_Host, self.app).show_help()


class Page(View[None]):
    """A screen that fills the window, between a title row and a row of keys."""

    DEFAULT_CSS = """
    Page {
        #title-row { dock: top; background: $panel; }
        #key-row { dock: bottom; background: $panel; }
    }
    """

    VERTICAL_BREAKPOINTS = [(0, "-short"), (36, "-tall")]  # noqa: RUF012 - Textual's type
    # Textual's own reactives repaint the whole screen.
    title: Reactive[str | None] = var(None)
    sub_title: Reactive[str | None] = var(None)

    def __init__(self) -> None:
        super().__init__()
        self._title_row = TextRows(partial(title_row, self), "title-row")
        self._key_row = TextRows(partial(key_row, self), "key-row")
        self._was_shown = False

    def compose(self) -> ComposeResult:
        yield self._title_row
        yield from self.body()
        yield self._key_row

    def reload(self) -> None:
        """Refreshes the page when it comes back into view, a deck changes, or the day turns."""

    def refresh_bindings(self) -> None:
        super().refresh_bindings()
        self._key_row.redraw()

    def watch_title(self) -> None:
        if self.is_mounted:
            self._title_row.redraw()

    watch_sub_title = watch_title

    def on_screen_resume(self) -> None:
        if self._was_shown:
            with self.catch_user_errors():
                self.reload()
            self._key_row.redraw()
        self._was_shown = True

    def action_back(self) -> None:
        if self.app.screen_stack[1] is self:
            self.app.exit()
        else:
            super().action_back()


class Dialog[T](View[T | None], ModalScreen[T | None]):
    """A box over the page. Esc dismisses it with None."""

    DEFAULT_CSS = """
    Dialog {
        align: center middle;
        background: $background 60%;
        #dialog {
            width: 70;
            max-width: 100%;
            height: auto;
            max-height: 100%;
            padding: 0 2;
            background: $surface;
            border: round $primary;
            border-title-style: bold;
            border-subtitle-color: $text-muted;
        }
    }
    """

    KEYS: ClassVar[str] = "Esc closes"
    """The reminder of the keys, in the bottom border."""

    def compose(self) -> ComposeResult:
        with Vertical(id="dialog") as box:
            box.border_title = plain(self.title or "")
            box.border_subtitle = self.KEYS
            yield from self.body()
