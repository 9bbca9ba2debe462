"""What the screens and the line mode say about a session."""

from math import ceil

from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from swotup.display.safe import plain
from swotup.display.text.render import render, render_line
from swotup.display.views.question import BLANK_LINE
from swotup.model import formatting
from swotup.model.card import Card
from swotup.model.state import Grade
from swotup.model.wording import EarlierText
from swotup.services.collection import Collection
from swotup.services.review.session import Session

_MISSES_LISTED = 5
_TITLE_CHARACTERS = 400


def next_intervals(collection: Collection, session: Session) -> dict[Grade, str]:
    """Returns, as text, when each grade would bring the card back. It is empty in practice."""
    if session.is_practice:
        return dict.fromkeys(Grade, "")
    today = collection.log.today()
    least = int(bool(session.current and session.queue.defers_miss(session.current.card)))
    return {
        grade: formatting.interval(max((state.due_day or today) - today, least))
        for grade, state in session.outcomes().items()
    }


def left_to_do(session: Session) -> str:
    """Returns the cards left and, if time is limited, the minutes: "12 left, 5 min"."""
    seconds = session.queue.seconds_left()
    cards = f"{session.remaining:,} left"
    return cards if seconds is None else f"{cards}, {ceil(seconds / 60)} min"


def leech_warning(card: Card, offer: str) -> Text:
    text = f"forgotten {formatting.plural(card.state.lapses, 'time')}. {offer}"
    return Text.assemble(("Leech: ", "bold yellow"), text)


def change_notice(
    earlier: EarlierText, question: str, offer: str, *, dark: bool = True
) -> list[RenderableType]:
    """Draws what a changed card said when last studied. Its question shows only if it differs."""
    table = Table.grid(padding=(0, 1))
    table.add_column(style="dim", no_wrap=True)
    table.add_column(overflow="fold")
    if earlier.question != question:
        table.add_row("Earlier question:", render(earlier.question, dark=dark))
    table.add_row("Earlier answer:", render(earlier.answer, dark=dark))
    return [Text.assemble(("Changed", "bold yellow"), f" since you studied it. {offer}"), table]


def closing_summary(collection: Collection, session: Session) -> list[RenderableType]:
    """Draws the summary of a session that has ended, and what is due next."""
    summary = session.summary()
    is_out_of_time = session.current is None and session.queue.seconds_left() == 0
    parts: list[RenderableType] = []
    if summary.cards:
        new = f" ({summary.new:,} new)" if summary.new else ""
        time = formatting.duration(summary.seconds)
        share = summary.right_first_time / summary.cards
        parts += [
            plain("Stopped. All is saved." if session.current else "Done!", "bold green"),
            BLANK_LINE,
            plain(f"{formatting.plural(summary.cards, 'card')}{new} in {time}."),
            plain(f"{summary.right_first_time:,} right the first time ({share:.0%})."),
        ]
    elif session.current is None:
        nothing = "Nothing is due now." if session.queue.decks else "There are no cards to show."
        parts.append(plain("That is all for today." if is_out_of_time else nothing, "bold"))
    if is_out_of_time:
        parts += [BLANK_LINE, plain("Today's minutes are used.")]
    if session.queue.decks and session.current is None:
        parts += [BLANK_LINE, plain(collection.overview().outlook(session.queue.decks))]
    if summary.missed:
        parts += [BLANK_LINE, plain("Missed at first", "bold")]
        parts += map(_title, summary.missed[:_MISSES_LISTED])
        if (rest := len(summary.missed) - _MISSES_LISTED) > 0:
            parts.append(plain(f"  and {rest:,} more", "dim"))
    for problem in session.skipped.values():
        parts += [BLANK_LINE, plain(f"Skipped {problem}", "yellow")]
    return parts


def _title(card: Card) -> Text:
    title = render_line(card.title[:_TITLE_CHARACTERS])
    return Text.assemble("  • ", title, no_wrap=True, overflow="ellipsis")
