"""The parts of forms: a titled input, a submit button, and a list for ticking decks."""

from collections.abc import Iterable
from typing import Any, ClassVar

from rich.segment import Segment
from rich.style import Style
from textual.binding import Binding, BindingType
from textual.strip import Strip
from textual.widgets import Button, Input, SelectionList

from swotup.display.safe import clean, plain
from swotup.errors import UserError
from swotup.services.collection import Collection


class TitledInput(Input):
    def __init__(self, title: str, placeholder: str, value: str = "", **options: Any) -> None:
        super().__init__(clean(value), placeholder, **options)
        self.border_title = title


class SubmitButton(Button, can_focus=False):
    """The mouse's way to the screen's action for Enter. Tab passes it by."""

    DEFAULT_CSS = "SubmitButton { width: 100%; max-width: 104; }"

    def __init__(self, label: str, action: str) -> None:
        super().__init__(label, "primary", action=f"screen.{action}")


class TickList[T](SelectionList[T]):
    BINDINGS: ClassVar[list[BindingType]] = [Binding("a", "tick_all", "All or none")]

    def render_line(self, y: int) -> Strip:
        # Textual's box always holds an X, and shows a tick by its colour alone.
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


class DeckPicker(TickList[str]):
    """A list of decks to tick. With none `chosen`, all that are not hidden start ticked."""

    DEFAULT_CSS = "DeckPicker { height: auto; max-height: 10; scrollbar-size-vertical: 1; }"

    def __init__(self, collection: Collection, chosen: Iterable[str] = ()) -> None:
        visible = [deck.name for deck in collection.library.select()]
        ticked = set(chosen) or set(visible)
        names = sorted(ticked.union(visible))
        super().__init__(*((plain(name), name, name in ticked) for name in names))
        self.border_title = "Decks"
        self.border_subtitle = "Space ticks, a ticks all or none"

    def ticked_decks(self) -> list[str]:
        """Returns the ticked decks' names. Raises UserError if there are none."""
        if not self.selected:
            raise UserError("Tick at least one deck, with Space.")
        return sorted(self.selected)
