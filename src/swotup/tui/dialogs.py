"""Small dialogs that any screen can open."""

from collections.abc import Callable, Iterable, Iterator
from typing import Any, ClassVar

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.containers import Horizontal, VerticalScroll
from textual.suggester import SuggestFromList
from textual.widgets import Button, Input, Static

from swotup.display.safe import clean, plain
from swotup.errors import UserError
from swotup.model.dates import EXAMPLES
from swotup.tui.base import Dialog, View
from swotup.tui.widgets.bars import key_name


class Notice(Dialog[None]):
    """A dialog with text to read, which scrolls if it is long."""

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
        self, title: str, label: str, suggestions: Iterable[str] = (), value: str = ""
    ) -> None:
        super().__init__()
        self.title = title
        self._label, self._value = label, clean(value)
        self._suggestions = [clean(text) for text in suggestions]

    def body(self) -> ComposeResult:
        yield Static(plain(self._label))
        yield Input(self._value, suggester=SuggestFromList(self._suggestions))

    def on_input_submitted(self, event: Input.Submitted) -> None:
        self.dismiss(event.value.strip() or None)


def ask_due_date(cards: str) -> Ask:
    return Ask(f"Due date of {cards}", f"In how many days (0 is today), or when: {EXAMPLES}?")


class BusyDialog(Dialog[None]):
    """Blocks the keys while `work` saves, then shows the message that it returns."""

    DEFAULT_CSS = "BusyDialog #dialog { width: 30; padding: 1 2; }"
    KEYS = ""

    def __init__(self, work: Callable[[], str]) -> None:
        super().__init__()
        self._work = work
        self._is_done = False

    def body(self) -> ComposeResult:
        yield Static("Saving…")

    def on_mount(self) -> None:
        self.jobs.run(self._work, self._finish, self._finish, saves=True)

    def on_screen_resume(self) -> None:
        # The command palette may have been on top when the work ended.
        if self._is_done and self.is_active:
            self.dismiss(None)

    def action_back(self) -> None:
        """Does nothing, since the work cannot be stopped half way."""

    action_help = action_back

    def _finish(self, outcome: str | UserError) -> None:
        if isinstance(outcome, UserError):
            self.show_error(outcome)
        else:
            self.show_notice(outcome)
        self._is_done = True
        self.on_screen_resume()


class HelpDialog(Notice):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("question_mark,f1,f12", "back", show=False)]

    def __init__(self, view: View[Any]) -> None:
        keys: dict[str, tuple[str, list[str]]] = {}
        for binding in _bindings(view):
            _, names = keys.setdefault(binding.action, (binding.tooltip or binding.description, []))
            if (name := key_name(view, binding)) not in names:
                names.append(name)
        table = Table.grid(padding=(0, 2))
        table.add_column(style="bold blue")
        for what, names in keys.values():
            table.add_row(plain(" ".join(names)), plain(what))
        table.add_row("^p F9", "Command palette, and themes")
        table.add_row("^q ^c", "Quit (^ is Ctrl)")
        introduction = [plain(" ".join(view.HELP.split())), Text()] if view.HELP else []
        super().__init__("Help", *introduction, table)


def _bindings(view: View[Any]) -> Iterator[Binding]:
    """Yields the screen's described bindings, including those that are disabled just now."""
    for screen_class in type(view).__mro__:
        if issubclass(screen_class, View):
            declared = Binding.make_bindings(vars(screen_class).get("BINDINGS", ()))
            yield from (binding for binding in declared if binding.description)
    for node, binding, _, _ in view.active_bindings.values():
        if node is view.app and binding.action.endswith("_picture"):
            yield binding
