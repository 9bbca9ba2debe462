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
from swotup.storage.reviews import OF_CARDS, standing, with_rows
from swotup.storage.schema import cards, events, reviews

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
_STUDIED = with_rows(OF_CARDS.add_columns(cards.c.deck, cards.c.first_day)).where(
    reviews.c.last_day >= bindparam("day")
)


def candidates(transaction: Transaction, deck_numbers: Sequence[int]) -> list[Candidate]:
    """Returns the cards to plan, deck after deck, without the suspended ones."""
    found: list[Candidate] = []
    for number in deck_numbers:
        found += starmap(Candidate, transaction.execute(_CANDIDATES, {"deck": number}).all())
    return found


def time_used(transaction: Transaction, deck_numbers: Collection[int], day: DayNumber) -> TimeUsed:
    """Returns a day's study time on these decks. Practice and mock exams do not count."""
    rows = transaction.execute(_STUDIED, {"day": day}).all()
    chosen = [row for row in rows if row.deck in deck_numbers]
    times = [
        (review.duration_ms, 0 if row.first_day == day else review.duration_ms)
        for row, event, review in standing(transaction, chosen)
        if event.day == day and not review.practice
    ]
    return TimeUsed(*(sum(ms) / 1000 for ms in zip(*times, strict=True)))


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
