"""A list for ticking decks."""

from collections.abc import Iterable
from typing import ClassVar

from textual.binding import Binding, BindingType
from textual.widgets import SelectionList

from swotup.display.safe import plain
from swotup.study.collection import Collection


class DeckChoice(SelectionList[str]):
    """With none `chosen`, all that are not hidden start ticked."""

    DEFAULT_CSS = "DeckChoice { height: auto; max-height: 10; scrollbar-size-vertical: 1; }"
    BINDINGS: ClassVar[list[BindingType]] = [Binding("a", "tick_all", "All or none")]

    def __init__(self, collection: Collection, chosen: Iterable[str] = ()) -> None:
        visible = [deck.name for deck in collection.library.select()]
        ticked = set(chosen) or set(visible)
        names = sorted(ticked.union(visible))
        super().__init__(*((plain(name), name, name in ticked) for name in names))
        self.border_title = "Decks"
        self.border_subtitle = "Space ticks, a ticks all or none"

    @property
    def chosen(self) -> list[str]:
        return sorted(self.selected)

    def action_tick_all(self) -> None:
        if len(self.selected) == self.option_count:
            self.deselect_all()
        else:
            self.select_all()
