"""Small dialogs that any screen can open."""

from collections.abc import Callable, Iterable, Sequence
from typing import ClassVar

from rich.console import Group, RenderableType
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, VerticalScroll
from textual.suggester import SuggestFromList
from textual.widgets import Button, Input, Static

from swotup.display.safe import clean, plain
from swotup.tui.base import Dialog


class Notice(Dialog[None]):
    """Something to read, which scrolls if it is long."""

    DEFAULT_CSS = """
    Notice #dialog { width: 78; padding: 0 1; }
    Notice VerticalScroll { height: auto; max-height: 85vh; scrollbar-size-vertical: 1; }
    """
    BINDINGS: ClassVar[list[BindingType]] = [Binding("enter,space,q", "back", show=False)]

    def __init__(self, title: str, *parts: RenderableType) -> None:
        super().__init__()
        self.title = title
        self._parts = parts

    def body(self) -> ComposeResult:
        with VerticalScroll():
            yield Static(Group(*self._parts))


class Confirm(Dialog[bool]):
    DEFAULT_CSS = """
    Confirm Static { margin: 1 0; }
    Confirm Horizontal { height: auto; align-horizontal: right; margin-bottom: 1; }
    Confirm Button { margin-left: 2; min-width: 0; }
    """
    KEYS = "y or Enter agrees, n or Esc cancels"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("y", "agree", show=False),
        Binding("n", "back", show=False),
        Binding("left,right", "app.focus_next", show=False),
    ]

    def __init__(self, title: str, text: str, yes: str = "Yes") -> None:
        super().__init__()
        self.title = title
        self._text, self._yes = text, yes

    def body(self) -> ComposeResult:
        yield Static(plain(self._text))
        with Horizontal():
            yield Button(plain(self._yes), "primary", action="screen.agree", compact=True)
            yield Button("Cancel", action="screen.back", compact=True)

    def action_agree(self) -> None:
        self.dismiss(True)


class Ask(Dialog[str]):
    DEFAULT_CSS = "Ask Static { margin-top: 1; }"
    KEYS = "Enter agrees, Esc cancels"

    def __init__(
        self, title: str, label: str, value: str = "", suggestions: Iterable[str] = ()
    ) -> None:
        super().__init__()
        self.title = title
        self._label, self._value = label, value
        self._suggestions: Sequence[str] = [clean(text) for text in suggestions]

    def body(self) -> ComposeResult:
        yield Static(plain(self._label))
        yield Input(clean(self._value), suggester=SuggestFromList(self._suggestions))

    def on_input_submitted(self, event: Input.Submitted) -> None:
        self.dismiss(event.value.strip() or None)


class BusyDialog(Dialog[None]):
    """Runs `work` in a thread, tells the sentence that it returns, and closes."""

    DEFAULT_CSS = "BusyDialog #dialog { width: 30; padding: 1 2; }"
    KEYS = ""

    def __init__(self, work: Callable[[], str]) -> None:
        super().__init__()
        self._work = work
        self._is_done = False

    def body(self) -> ComposeResult:
        yield Static("Saving…")

    def on_mount(self) -> None:
        self.background(self._run, self._finish)

    def on_screen_resume(self) -> None:
        # The command palette may have been on top when the work ended.
        if self._is_done and self.is_active:
            self.dismiss(None)

    def action_back(self) -> None:
        """The work cannot be stopped half way."""

    action_help = action_back

    def _run(self) -> None:
        with self.catch_user_errors():
            self.show_notice(self._work())

    def _finish(self, _: None) -> None:
        self._is_done = True
        self.on_screen_resume()
