"""Queries on the reviews around now: those just passed, and those dated in the future."""

from collections.abc import Sequence
from datetime import datetime
from typing import NamedTuple

from sqlalchemy import Integer, Text, bindparam, func, select

from swotup.model.clock import ZONE_DAYS, DayNumber
from swotup.model.events import Review
from swotup.model.state import Grade
from swotup.scheduling.replay import without_undone
from swotup.storage.database import Transaction
from swotup.storage.due import is_due
from swotup.storage.events import NOT_UNDONE, for_subjects
from swotup.storage.reviews import OF_CARDS, standing, with_rows
from swotup.storage.schema import aliases, cards, events, reviews

REST_MS = 4 * 3_600_000

_today, _now_ms = bindparam("today", type_=Integer), bindparam("now_ms", type_=Integer)
_is_recent = reviews.c.last_ms > _now_ms - REST_MS
# The cards that may be resting. A pass on this study day has moved the card to a later one.
_RESTING = with_rows(OF_CARDS.add_columns(cards.c.deck, is_due(_today).label("is_due"))).where(
    # With the days listed, SQLite goes straight to each one's latest reviews.
    (reviews.c.last_day.in_([_today - back for back in range(ZONE_DAYS + 1)]) & _is_recent)
    | ((reviews.c.last_day > _today) & _is_recent),
    cards.c.last_day < _today,
    cards.c.seen,
    ~cards.c.relearning,
    cards.c.change.is_(None),
)
_other_keys, _id = aliases.alias(), bindparam("id", type_=Text)
_keys_of_id = select(_other_keys.c.key).where(_other_keys.c.card == _id).union_all(select(_id))
_IS_RESTING = _RESTING.where(reviews.c.subject.in_(_keys_of_id))
_REVIEWED_AHEAD = OF_CARDS.where(reviews.c.last_day > _today + ZONE_DAYS)
_MOVED_AHEAD = (
    select(cards.c.id)
    .select_from(events)
    .outerjoin(aliases, aliases.c.key == events.c.subject)
    .join(cards, cards.c.id == func.coalesce(aliases.c.card, events.c.subject))
    .where(events.c.kind.in_(("buried", "dueset")), events.c.day > _today + ZONE_DAYS, NOT_UNDONE)
)
_AHEAD_ROWS = with_rows(_REVIEWED_AHEAD)
_AHEAD_IN_USE = _REVIEWED_AHEAD.where((cards.c.deck + 0).is_not(None), ~cards.c.suspended)


class RestingCard(NamedTuple):
    """A card passed on an earlier study day, but less than four hours ago."""

    id: str
    deck: int | None
    is_due: bool


def resting(
    transaction: Transaction, now: datetime, today: DayNumber, card_id: str | None = None
) -> list[RestingCard]:
    """Returns the cards that must not be offered yet: all of them, or only the given one."""
    now_ms = int(now.timestamp() * 1000)
    values = {"today": today, "now_ms": now_ms, "id": card_id}
    rows = transaction.execute(_IS_RESTING if card_id else _RESTING, values).all()
    found = (
        RestingCard(row.id, row.deck, row.is_due)
        for row, event, review in standing(transaction, rows)
        if today - ZONE_DAYS <= event.day < today
        and abs((review.clock_ms or event.at_ms) - now_ms) < REST_MS
        and review.grade != Grade.AGAIN
        and not review.practice
    )
    return list(dict.fromkeys(found))


class AnsweredCard(NamedTuple):
    id: str
    deck: int
    is_new: bool
    is_due: bool


def answered(transaction: Transaction, today: DayNumber) -> list[AnsweredCard]:
    """Returns the cards that were studied today, other than in practice."""
    query = OF_CARDS.add_columns(cards.c.deck, cards.c.first_day == today, is_due(today)).distinct()
    # "+ 0" keeps SQLite on the index of the reviews' days.
    studied = (
        reviews.c.last_day >= today,
        cards.c.last_day == today,
        (cards.c.deck + 0).is_not(None),
    )
    return list(map(AnsweredCard._make, transaction.execute(query.where(*studied)).all()))


def reviewed_ahead(transaction: Transaction, today: DayNumber) -> Sequence[str]:
    """Returns the ids of the cards that were reviewed, buried or moved on a date to come."""
    found = list(transaction.scalars(_MOVED_AHEAD, {"today": today}))
    rows = transaction.execute(_AHEAD_ROWS, {"today": today}).all()
    found += (row.id for row, e, _ in standing(transaction, rows) if e.day > today + ZONE_DAYS)
    return list(dict.fromkeys(found))


def count_last_reviewed_ahead(transaction: Transaction, today: DayNumber) -> int:
    """Counts the cards in use whose last review is dated in the future."""
    ids = transaction.scalars(_AHEAD_IN_USE, {"today": today}).all()
    count = 0
    for log in for_subjects(transaction, ids).values() if ids else ():
        days = [event.day for event in without_undone(log) if isinstance(event.body, Review)]
        count += bool(days) and days[-1] > today + ZONE_DAYS
    return count
