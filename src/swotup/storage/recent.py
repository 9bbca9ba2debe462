"""Queries on the reviews around now: those just passed, and those dated in the future."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import Integer, Text, bindparam, func, select

from swotup.model.clock import ZONE_DAYS, DayNumber
from swotup.model.state import Grade
from swotup.storage.database import Transaction
from swotup.storage.due import is_due
from swotup.storage.events import NOT_UNDONE
from swotup.storage.schema import aliases, cards, events

REST_MS = 4 * 3_600_000

_today, _now_ms = bindparam("today", type_=Integer), bindparam("now_ms", type_=Integer)
_CARDS = (
    select(cards.c.id)
    .select_from(events)
    .outerjoin(aliases, aliases.c.key == events.c.subject)
    .join(cards, cards.c.id == func.coalesce(aliases.c.card, events.c.subject))
    .where(NOT_UNDONE)
    .distinct()
)
_REVIEWS = _CARDS.where(events.c.kind == "review")
_clock_ms = func.coalesce(func.json_extract(events.c.body, "$.clock_ms"), events.c.at_ms)
# A pass on this study day has moved the card to a later one, so only earlier days are read.
_RESTING = _REVIEWS.add_columns(cards.c.deck, is_due(_today)).where(
    events.c.day.between(_today - ZONE_DAYS, _today - 1),
    func.abs(_clock_ms - _now_ms) < REST_MS,
    func.json_extract(events.c.body, "$.grade") != Grade.AGAIN.value,
    func.json_extract(events.c.body, "$.practice").is_(None),
    cards.c.seen,
    ~cards.c.relearning,
    cards.c.change.is_(None),
)
_is_ahead = events.c.day > _today + ZONE_DAYS
_AHEAD = _CARDS.where(events.c.kind.in_(("review", "buried", "dueset")), _is_ahead)
_other_keys, _later, _id = aliases.alias(), events.alias(), bindparam("id", type_=Text)
_keys_of_id = select(_other_keys.c.key).where(_other_keys.c.card == _id).union_all(select(_id))
_IS_RESTING = _RESTING.where(events.c.subject.in_(_keys_of_id))
_keys_of_card = (
    select(_other_keys.c.key).where(_other_keys.c.card == cards.c.id).correlate(cards)
).union_all(select(cards.c.id).correlate(cards))
_followed = select(_later.c.seq).where(
    _later.c.subject.in_(_keys_of_card),
    _later.c.at_ms > events.c.at_ms,
    # The empty suffix keeps SQLite on the index of subjects.
    _later.c.kind + "" == "review",
)
_LAST_AHEAD = _REVIEWS.where(
    _is_ahead, ~_followed.exists(), cards.c.deck.is_not(None), ~cards.c.suspended
)


class RestingCard(NamedTuple):
    """A card passed on an earlier study day, but less than four hours ago."""

    id: str
    deck: int | None
    is_due: bool


def resting(
    transaction: Transaction, now: datetime, today: DayNumber, card_id: str | None = None
) -> list[RestingCard]:
    """Returns the cards that must not be offered yet: all of them, or only the given one."""
    values = {"today": today, "now_ms": int(now.timestamp() * 1000), "id": card_id}
    rows = transaction.execute(_IS_RESTING if card_id else _RESTING, values).all()
    return list(map(RestingCard._make, rows))


class AnsweredCard(NamedTuple):
    id: str
    deck: int
    is_new: bool
    is_due: bool


def answered(transaction: Transaction, today: DayNumber) -> list[AnsweredCard]:
    """Returns the cards that were studied today, other than in practice."""
    query = _REVIEWS.add_columns(cards.c.deck, cards.c.first_day == today, is_due(today))
    # "+ 0" keeps SQLite on the index of the events' days.
    studied = (events.c.day == today, cards.c.last_day == today, (cards.c.deck + 0).is_not(None))
    return list(map(AnsweredCard._make, transaction.execute(query.where(*studied)).all()))


def reviewed_ahead(transaction: Transaction, today: DayNumber) -> Sequence[str]:
    """Returns the ids of the cards that were reviewed, buried or moved on a date to come."""
    return transaction.scalars(_AHEAD, {"today": today}).all()


def count_last_reviewed_ahead(transaction: Transaction, today: DayNumber) -> int:
    """Counts the cards in use whose last review is dated in the future."""
    return len(transaction.scalars(_LAST_AHEAD, {"today": today}).all())
