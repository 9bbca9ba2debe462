"""A card's past and present standing, as a table."""

from datetime import date

from rich.console import Group, RenderableType
from rich.table import Table
from rich.text import Text

from swotup.display.safe import plain
from swotup.model import formatting
from swotup.model.card import Card
from swotup.model.events import Event, Reset, Review, ScheduleImported, Suspend
from swotup.model.state import Grade
from swotup.services.collection import Collection

GRADE_COLOURS = {Grade.AGAIN: "red", Grade.HARD: "yellow", Grade.GOOD: "green", Grade.EASY: "blue"}


def history_table(collection: Collection, card: Card) -> RenderableType:
    state = card.state
    if state.due_day is None:
        standing = ["New"]
    else:
        standing = [
            f"Due {formatting.when(state.due_day, collection.log.today())}",
            formatting.plural(state.reviews, "review"),
            formatting.plural(state.lapses, "lapse"),
        ]
        if collection.settings.scheduler == "sm2":
            standing.append(f"ease {state.ease_thousandths / 1000:.2f}")
    standing += ["suspended"] * state.suspended + ["leech"] * collection.is_leech(card)
    table = Table.grid(padding=(0, 2))
    for event in reversed(collection.history(card.id)):
        if cells := _cells(event):
            day = date.fromordinal(event.day)
            table.add_row(Text(f"{day.day:2} {day:%b %Y}", "dim", no_wrap=True), *cells)
    return Group(plain(" · ".join(standing), "bold"), table)


def _cells(event: Event) -> list[Text]:
    match event.body:
        case Review() as review:
            remarks = ("practice" * review.practice, review.typed[:60], review.mistake)
            return [
                Text(review.grade.name.title(), GRADE_COLOURS[review.grade], no_wrap=True),
                Text(formatting.duration(review.duration_ms / 1000), "dim", no_wrap=True),
                plain(" · ".join(filter(None, remarks))),
            ]
        case Suspend(suspended):
            return [Text("Suspended" if suspended else "Resumed")]
        case Reset():
            return [Text("Reset")]
        case ScheduleImported():
            return [Text("Imported")]
    return []
