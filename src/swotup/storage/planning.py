"""Queries for the exam planner and for fitting FSRS."""

from collections.abc import Sequence
from itertools import starmap

from sqlalchemy import bindparam, func, select

from swotup.model.clock import DayNumber
from swotup.model.exam import Candidate
from swotup.model.state import PACKED_REVIEW
from swotup.storage.database import Transaction
from swotup.storage.events import NOT_UNDONE
from swotup.storage.schema import aliases, cards, events

_CANDIDATES = (
    select(*(cards.c[name] for name in Candidate._fields))
    .where(cards.c.deck == bindparam("deck"), ~cards.c.suspended)
    .order_by(cards.c.position, cards.c.ordinal)
)
_STUDIED_MS = (
    select(cards.c.deck, func.total(func.json_extract(events.c.body, "$.duration_ms")))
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


def studied_seconds(transaction: Transaction, day: DayNumber) -> dict[int, float]:
    """Returns a day's study time by deck number. Practice and mock exams do not count."""
    return {deck: ms / 1000 for deck, ms in transaction.execute(_STUDIED_MS, {"day": day}).all()}


def sample_histories(transaction: Transaction, most_cards: int) -> list[bytes]:
    """Returns the packed histories of cards with more than one review, in a scrambled order."""
    scrambled = cards.c.number * 2_654_435_761 % 2**32
    query = select(cards.c.history).where(func.length(cards.c.history) > PACKED_REVIEW.size)
    return list(transaction.scalars(query.order_by(scrambled).limit(most_cards)))
