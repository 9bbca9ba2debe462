"""A list for ticking decks."""

from collections.abc import Iterable
from typing import ClassVar

from rich.segment import Segment
from rich.style import Style
from textual.binding import Binding, BindingType
from textual.strip import Strip
from textual.widgets import SelectionList

from swotup.display.safe import plain
from swotup.services.collection import Collection


class DeckPicker(SelectionList[str]):
    """With none `chosen`, all that are not hidden start ticked."""

    DEFAULT_CSS = "DeckPicker { height: auto; max-height: 10; scrollbar-size-vertical: 1; }"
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

    def render_line(self, y: int) -> Strip:
        # The stock box always holds an X, and shows a tick by its colour alone.
        line, index = super().render_line(y), y + self.scroll_offset.y
        if index >= self.option_count:
            return line
        box = "[x]" if self.get_option_at_index(index).value in self.selected else "[ ]"
        style = self.rich_style + Style(meta={"option": index})
        return Strip.join([Strip([Segment(box, style)]), line.crop(len(box))])

    def action_tick_all(self) -> None:
        if len(self.selected) == self.option_count:
            self.deselect_all()
        else:
            self.select_all()
