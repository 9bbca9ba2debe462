"""Queries for the exam planner and for fitting FSRS."""

from collections.abc import Collection, Sequence
from itertools import starmap
from operator import attrgetter

from sqlalchemy import bindparam, case, func, select

from swotup.model.clock import DayNumber
from swotup.model.events import QuizMark, QuizSet
from swotup.model.exam import Candidate, MockResult, TimeUsed
from swotup.model.state import PACKED_REVIEW
from swotup.storage.database import Transaction
from swotup.storage.events import NOT_UNDONE, card_ids, where
from swotup.storage.schema import aliases, cards, events

_parts = func.json_each(cards.c.note, "$.parts").table_valued("value")
_PART_KINDS = select(func.group_concat(func.json_extract(_parts.c.value, "$.note.kind")))
_COLUMNS = {
    **cards.c,
    "part_kinds": case((cards.c.kind == "parts", _PART_KINDS.scalar_subquery())),
}
_CANDIDATES = (
    select(*(_COLUMNS[name] for name in Candidate._fields))
    .where(cards.c.deck == bindparam("deck"), ~cards.c.suspended)
    .order_by(cards.c.position, cards.c.ordinal)
)
_TOTAL_MS = func.total(func.json_extract(events.c.body, "$.duration_ms"))
_STUDIED_MS = (
    select(
        cards.c.deck, _TOTAL_MS, _TOTAL_MS.filter(cards.c.first_day.is_distinct_from(events.c.day))
    )
    .select_from(events)
    .outerjoin(aliases, aliases.c.key == events.c.subject)
    .join(cards, cards.c.id == func.coalesce(aliases.c.card, events.c.subject))
    .where(events.c.kind == "review", events.c.day == bindparam("day"), NOT_UNDONE)
    .where(func.json_extract(events.c.body, "$.practice").is_(None))
    .group_by(cards.c.deck)
)


def candidates(transaction: Transaction, deck_numbers: Sequence[int]) -> list[Candidate]:
    """Returns the cards to plan, deck after deck, without the suspended ones."""
    found: list[Candidate] = []
    for number in deck_numbers:
        found += starmap(Candidate, transaction.execute(_CANDIDATES, {"deck": number}).all())
    return found


def time_used(transaction: Transaction, deck_numbers: Collection[int], day: DayNumber) -> TimeUsed:
    """Returns a day's study time on these decks. Practice and mock exams do not count."""
    rows = transaction.execute(_STUDIED_MS, {"day": day}).all()
    chosen = [times for deck, *times in rows if deck in deck_numbers]
    return TimeUsed(*(sum(ms) / 1000 for ms in zip(*chosen, strict=True)))


def mock_results(transaction: Transaction, since: DayNumber) -> list[MockResult]:
    """Returns the final mark of each question in the mock exams begun since that day."""
    kinds = events.c.kind.in_(["quizset", "quizmark"])
    log = sorted(
        where(transaction, kinds, events.c.day >= since, NOT_UNDONE), key=attrgetter("at_ms")
    )
    papers = {event.subject: event.body for event in log if isinstance(event.body, QuizSet)}
    marks = {
        (event.subject, mark.index): MockResult(paper.items[mark.index].card, event.day, mark.right)
        for event in log
        if isinstance(mark := event.body, QuizMark)
        and (paper := papers.get(event.subject))
        and mark.index in range(len(paper.items))
    }
    ids = card_ids(transaction, {result.card_id for result in marks.values()})
    return [result._replace(card_id=ids[result.card_id]) for result in marks.values()]


def sample_histories(transaction: Transaction, most_cards: int) -> list[bytes]:
    """Returns the packed histories of cards with more than one review, in a scrambled order."""
    scrambled = cards.c.number * 2_654_435_761 % 2**32
    query = select(cards.c.history).where(func.length(cards.c.history) > PACKED_REVIEW.size)
    return list(transaction.scalars(query.order_by(scrambled).limit(most_cards)))
