"""The help for a screen: its own few sentences, and its keys."""

from collections.abc import Iterator
from typing import Any, ClassVar

from rich.table import Table
from rich.text import Text
from textual.binding import Binding, BindingType

from swotup.display.safe import plain
from swotup.tui.base import View
from swotup.tui.widgets.bars import key_name
from swotup.tui.widgets.dialogs import Notice


class HelpDialog(Notice):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("question_mark,f1", "back", show=False)]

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
        table.add_row("^p", "Command palette, and themes")
        table.add_row("^q", "Quit (^ is Ctrl)")
        text = " ".join(view.HELP.split())
        super().__init__("Help", *((plain(text), Text()) if text else ()), table)


def _bindings(view: View[Any]) -> Iterator[Binding]:
    """All of the screen's own, also those that do nothing just now."""
    for kind in type(view).__mro__:
        if issubclass(kind, View):
            declared = Binding.make_bindings(vars(kind).get("BINDINGS", ()))
            yield from (binding for binding in declared if binding.description)
