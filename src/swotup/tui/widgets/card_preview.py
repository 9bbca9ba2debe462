"""Both sides of a card, beside its history."""

from datetime import date
from random import Random

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text
from textual.app import ComposeResult
from textual.widget import Widget

from swotup.display.safe import plain
from swotup.display.views.question import BLANK_LINE, answered_card, hint_row
from swotup.errors import UserError
from swotup.model import formatting
from swotup.model.card import Card
from swotup.model.events import (
    Buried,
    DueSet,
    Edited,
    Event,
    Reset,
    Review,
    ScheduleImported,
    Suspend,
)
from swotup.model.state import Grade
from swotup.services.collection import Collection
from swotup.tui.widgets.rich_view import RichView

GRADE_COLOURS = {Grade.AGAIN: "red", Grade.HARD: "yellow", Grade.GOOD: "green", Grade.EASY: "blue"}


def both_sides(collection: Collection, card: Card, *, dark: bool) -> list[RenderableType]:
    """Renders a card's question, answer and hint."""
    try:
        # A fixed seed, so that a calculation keeps its numbers as the cursor comes and goes.
        question = collection.make_question(card, Random(0))
    except UserError as error:
        return [plain(card.question), BLANK_LINE, plain(str(error), "yellow")]
    parts, _ = answered_card(question, None, dark=dark)
    return [*parts, BLANK_LINE, hint_row(question.hint)] if question.hint else parts


def card_caption(card: Card) -> str:
    """Returns the card's deck, line, kind and tags as one line."""
    tags = " ".join(f"#{tag}" for tag in card.note.tags)
    return " · ".join(filter(None, (f"{card.deck}:{card.line}", card.kind, tags)))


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

    def invalidate(self) -> None:
        """Makes the next `show` redraw: practice changes the history, but not the card."""
        self._shown = None

    def show(self, card: Card | None) -> None:
        dark = self.app.current_theme.dark
        if (card, dark) == self._shown:
            return
        self._shown = (card, dark)
        parts = both_sides(self._collection, card, dark=dark) if card else []
        self._sides.border_title = plain(card_caption(card) if card else "")
        self._sides.deck = card.deck if card else ""
        self._sides.show([part for part in parts if part is not BLANK_LINE])
        self._history.show([history_table(self._collection, card)] if card else [])


def history_table(collection: Collection, card: Card) -> RenderableType:
    """Renders the card's status, above its reviews and other events, newest first."""
    state = card.state
    if state.due_day is None:
        status = ["New"]
    else:
        status = [
            "Changed, so due now"
            if card.change
            else f"Due {formatting.when(state.due_day, collection.log.today())}",
            formatting.plural(state.reviews, "review"),
            formatting.plural(state.lapses, "lapse"),
        ]
        if collection.settings.scheduler == "sm2":
            status.append(f"ease {state.ease_thousandths / 1000:.2f}")
    if state.suspended:
        status.append("suspended")
    if state.is_buried(collection.log.today()):
        status.append("buried")
    if collection.is_leech(card):
        status.append("leech")
    table = Table.grid(padding=(0, 2))
    for event in reversed(collection.history(card.id)):
        if cells := _event_cells(event):
            day = date.fromordinal(event.day)
            table.add_row(Text(f"{day.day:2} {day:%b %Y}", "dim", no_wrap=True), *cells)
    return Group(plain(" · ".join(status), "bold"), table)


def _event_cells(event: Event) -> list[Text]:
    match event.body:
        case Review() as review:
            remarks = ("practice" if review.practice else "", review.typed[:60], review.mistake)
            return [
                Text(review.grade.name.title(), GRADE_COLOURS[review.grade], no_wrap=True),
                Text(formatting.duration(review.duration_ms / 1000), "dim", no_wrap=True),
                plain(" · ".join(filter(None, remarks))),
            ]
        case Suspend(suspended):
            return [Text("Suspended" if suspended else "Resumed")]
        case Buried(until_day):
            return [Text("Buried" if until_day else "Unburied")]
        case DueSet(day):
            return [Text(f"Due {date.fromordinal(day):%d %b}", no_wrap=True)]
        case Reset():
            return [Text("Reset")]
        case Edited(before):
            return [
                Text("Edited"),
                Text(),
                plain(f"was: {before.question[:60]} → {before.answer[:60]}"),
            ]
        case ScheduleImported():
            return [Text("Imported")]
    return []
