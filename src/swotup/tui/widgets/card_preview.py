"""Both sides of a card, beside its history."""

from random import Random

from rich.console import RenderableType
from textual.app import ComposeResult
from textual.widget import Widget

from swotup.display.safe import plain
from swotup.display.views.question import GAP, hint_row, revealed
from swotup.errors import UserError
from swotup.model.card import Card
from swotup.services.collection import Collection
from swotup.tui.widgets.history import history_table
from swotup.tui.widgets.rich_view import RichView


def both_sides(collection: Collection, card: Card, *, dark: bool) -> list[RenderableType]:
    try:
        # A fixed seed, so that a calculation keeps its numbers as the cursor comes and goes.
        question = collection.make_question(card, Random(0))
    except UserError as error:
        return [plain(card.question), GAP, plain(str(error), "yellow")]
    parts, _ = revealed(question, None, dark=dark)
    return [*parts, GAP, hint_row(question)] if question.hint else parts


def whereabouts(card: Card) -> str:
    tags = "".join(f" #{tag}" for tag in card.note.tags)
    return f"{card.deck}:{card.line} · {card.kind}{' ·' * bool(tags)}{tags}"


class CardPreview(Widget):
    DEFAULT_CSS = """
    CardPreview {
        layout: horizontal;
        RichView {
            height: 1fr;
            padding-left: 1;
            border: round $foreground 30%;
            border-title-color: $text-muted;
        }
        #sides { width: 1fr; }
        #history { width: 32; }
    }
    """

    def __init__(self, collection: Collection) -> None:
        super().__init__()
        self._collection = collection
        self._sides, self._history = RichView("sides"), RichView("history")
        self._history.border_title = "History"
        self._shown: tuple[Card | None, bool] | None = None

    def compose(self) -> ComposeResult:
        yield from (self._sides, self._history)

    def forget(self) -> None:
        """The history can change, by practice, while the card stays the same."""
        self._shown = None

    def show(self, card: Card | None) -> None:
        dark = self.app.current_theme.dark
        if (card, dark) == self._shown:
            return
        self._shown = (card, dark)
        parts = both_sides(self._collection, card, dark=dark) if card else []
        self._sides.border_title = plain(whereabouts(card) if card else "")
        self._sides.show([part for part in parts if part is not GAP])
        self._history.show([history_table(self._collection, card)] if card else [])
