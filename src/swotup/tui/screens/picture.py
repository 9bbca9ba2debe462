"""A card's pictures, one at a time, as large as the window allows."""

from collections.abc import Sequence
from typing import ClassVar

from textual.app import ComposeResult
from textual.binding import Binding, BindingType

from swotup.display.text.drawing import Picture
from swotup.tui.base import Page
from swotup.tui.widgets.rich_view import RichView


class PictureScreen(Page):
    HELP = "Where the terminal draws only blocks, the system's viewer shows the picture sharp."
    DEFAULT_CSS = "PictureScreen RichView { height: 1fr; }"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("right", "turn(1)", "Next picture"),
        Binding("left", "turn(-1)", "Previous picture", show=False),
        Binding("z,f2,space,enter", "back", show=False),
    ]

    def __init__(self, deck: str, pictures: Sequence[Picture]) -> None:
        super().__init__()
        self._pictures, self._place = pictures, 0
        self._view = RichView(enlarges_pictures=True)
        self._view.deck = self.title = deck

    def body(self) -> ComposeResult:
        yield self._view

    def on_mount(self) -> None:
        self.action_turn(0)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action != "turn" or len(self._pictures) > 1

    def action_turn(self, step: int) -> None:
        count = len(self._pictures)
        self._place = (self._place + step) % count
        self.sub_title = f"picture {self._place + 1} of {count}" if count > 1 else ""
        self._view.show([self._pictures[self._place].as_text()])
