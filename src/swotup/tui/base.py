"""What all screens share: the frame, help, notices, and work in the background."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import ClassVar, TypeVar, cast

from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Vertical
from textual.reactive import Reactive, var
from textual.screen import ModalScreen, Screen

from swotup.display.safe import clean, plain
from swotup.errors import UserError
from swotup.tui.widgets.bars import Bar, key_row, title_row
lazy from swotup.services.collection import Collection
lazy from swotup.tui.app import SwotupApp
lazy from swotup.tui.widgets.help import HelpDialog

T = TypeVar("T")
R = TypeVar("R")


class View(Screen[T]):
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
        Binding("question_mark,f1", "help", "Help"),
    ]

    _latest_job = 0

    @property
    def collection(self) -> Collection:
        return cast("SwotupApp", self.app).collection

    @property
    def dark(self) -> bool:
        return self.app.current_theme.dark

    @property
    def holds_unsaved_work(self) -> bool:
        """If so, quitting goes through `action_back`, which asks first."""
        return False

    def body(self) -> ComposeResult:
        yield from ()

    def show_notice(self, text: str, error: bool = False) -> None:
        """It takes the place of the last notice, so that notices never pile up over the card."""
        self.app.clear_notifications()
        severity, seconds = ("error", 10) if error else ("information", 4)
        self.app.notify(clean(text), severity=severity, timeout=seconds, markup=False)  # type: ignore[arg-type]

    @contextmanager
    def catch_user_errors(self) -> Iterator[None]:
        try:
            yield
        except UserError as error:
            self.show_notice(str(error), error=True)

    def background(self, work: Callable[[], R], done: Callable[[R], object]) -> None:
        """Runs `work` in a thread. Only the latest call's result reaches `done`."""
        self._latest_job = job = self._latest_job + 1

        def deliver(result: R) -> None:
            # A thread cannot be stopped, so a stale result is dropped here.
            if job == self._latest_job:
                with self.catch_user_errors():
                    done(result)

        def run() -> None:
            with self.catch_user_errors():
                self.call_later(deliver, work())

        self.run_worker(run, thread=True)

    async def on_key(self, event: events.Key) -> None:
        # In the app's queue, the binding would wait behind the keys that were typed after it.
        event.stop()
        if event.key == "escape":
            self.app.clear_notifications()
        await self.app._check_bindings(event.key)

    def action_back(self) -> None:
        self.dismiss(None)

    def action_help(self) -> None:

        self.app.clear_notifications()
        self.app.push_screen(HelpDialog(self))


class Page(View[None]):
    """Fills the window, between a title and the keys."""

    DEFAULT_CSS = """
    Page {
        #title-row { dock: top; background: $panel; }
        #key-row { dock: bottom; background: $panel; }
    }
    """

    # The stock ones repaint the whole screen.
    title: Reactive[str | None] = var(None)
    sub_title: Reactive[str | None] = var(None)

    def __init__(self) -> None:
        super().__init__()
        self._title_row = Bar(partial(title_row, self), "title-row")
        self._key_row = Bar(partial(key_row, self), "key-row")
        self._was_shown = False

    def compose(self) -> ComposeResult:
        yield self._title_row
        yield from self.body()
        yield self._key_row

    def reload(self) -> None:
        """Called when the page comes back into view, a deck changes, or the day turns."""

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


class Dialog(View[T | None], ModalScreen[T | None]):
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
    """Shown in the frame."""

    def compose(self) -> ComposeResult:
        with Vertical(id="dialog") as box:
            box.border_title = plain(self.title or "")
            box.border_subtitle = self.KEYS
            yield from self.body()
