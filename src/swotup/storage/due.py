"""Queries for the cards to study: due, new, for practice and for a quiz."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from sqlalchemy import (
    ColumnElement,
    Float,
    Integer,
    ScalarSelect,
    Select,
    and_,
    bindparam,
    case,
    func,
    select,
)

from swotup.model.clock import ZONE_DAYS, DayNumber
from swotup.model.events import NEW_CARDS_SUBJECT, NewCardsPaused
from swotup.scheduling.bury import NEVER
from swotup.scheduling.replay import without_undone
from swotup.storage.bulk import in_list
from swotup.storage.database import Transaction
from swotup.storage.events import for_subjects
from swotup.storage.schema import cards, decks

_PRIME = 2**31 - 1
_LATELY_CARDS = 500
_COSTLY_KEYS = ("plot", "type_in", "size", "solver")
_TODAY = bindparam("today", type_=Integer)


class DeckDay(NamedTuple):
    due: int
    new_available: int
    """Counted no further than the limit asked for."""
    introduced: int
    """The cards first seen today."""
    seen: int


def is_due(day: DayNumber | ColumnElement[int]) -> ColumnElement[bool]:
    return and_(cards.c.seen, cards.c.opens_day <= day)


def _is_new(day: DayNumber | ColumnElement[int]) -> ColumnElement[bool]:
    return and_(~cards.c.seen, cards.c.opens_day <= day, cards.c.closes_day > day)


def _counts_query() -> Select[int, int, int, int, int]:
    in_deck, today = cards.c.deck == decks.c.number, _TODAY

    def count(*conditions: Any) -> ScalarSelect[int]:
        return select(func.count()).where(in_deck, *conditions).scalar_subquery()

    some_new = select(cards.c.deck).where(in_deck, _is_new(today)).limit(bindparam("limit"))
    return select(
        decks.c.number,
        count(is_due(today)),
        select(func.count()).select_from(some_new.correlate(decks).subquery()).scalar_subquery(),
        count(cards.c.first_day == today),
        decks.c.cards - count(~cards.c.seen),
    )


_COUNTS = _counts_query()


def counts(transaction: Transaction, today: DayNumber, new_limit: int) -> dict[int, DeckDay]:
    """Returns today's counts for each deck, by its number."""
    rows = transaction.execute(_COUNTS, {"today": today, "limit": new_limit}).all()
    return {deck: DeckDay(*counted) for deck, *counted in rows}


class DueCard(NamedTuple):
    """Sorts the latest for its interval first. Ties are scrambled, so deck order gives no cue."""

    earliness: float
    scramble: int
    id: str
    deck: int


def reviews(
    transaction: Transaction,
    deck_numbers: Iterable[int],
    today: DayNumber,
    *,
    but: Iterable[str] = (),
    limit: int | None = None,
) -> list[DueCard]:
    """Returns the cards that are due in these decks, most overdue first, except those in `but`."""
    # A changed card ranks as long overdue, so that a short session shows the correction.
    due_day = case((cards.c.change.is_(None), cards.c.due_day), else_=0)
    # A missed card has no interval.
    share = (due_day - today) / func.nullif(cards.c.interval_days, 0, type_=Float)
    earliness = func.coalesce(share, -NEVER).label("earliness")
    square = cards.c.number * cards.c.number % _PRIME
    scramble = (square * pow(today, 5, _PRIME) % _PRIME).label("scramble")
    query = select(earliness, scramble, cards.c.id, cards.c.deck).where(
        in_list(cards.c.deck, deck_numbers), is_due(today), ~in_list(cards.c.id, but)
    )
    rows = transaction.execute(query.order_by(earliness, scramble).limit(limit)).all()
    return list(map(DueCard._make, rows))


def _lately_query() -> Select[int, int, int]:
    before = cards.c.first_day < _TODAY
    edge = select(cards.c.first_day).where(before).order_by(cards.c.first_day.desc())
    since = edge.offset(_LATELY_CARDS).limit(1).correlate(None).scalar_subquery()
    # "+ 0" keeps SQLite on the index of first days.
    deck = cards.c.deck + 0
    query = select(deck, func.max(cards.c.first_day), func.count())
    return query.where(before, cards.c.first_day > func.coalesce(since, 0)).group_by(deck)


_LATELY = _lately_query()


def introduced_lately(transaction: Transaction, today: DayNumber) -> dict[int, tuple[int, int]]:
    """Returns each deck's last day with new cards before today, and its number of them lately."""
    rows = transaction.execute(_LATELY, {"today": today}).all()
    return {deck: (day, count) for deck, day, count in rows}


def scheduled(transaction: Transaction, deck_numbers: Iterable[int]) -> Sequence[tuple[str, int]]:
    """Returns the id and due day of each card in these decks that has one, and is not suspended."""
    day = func.max(cards.c.due_day, cards.c.buried_until)
    query = select(cards.c.id, day).where(in_decks(deck_numbers), cards.c.seen, ~cards.c.suspended)
    rows: Any = transaction.execute(query.order_by(cards.c.number))
    return list(rows.all())


def count_overdue(transaction: Transaction, deck_numbers: Iterable[int], day: DayNumber) -> int:
    """Counts the cards in these decks that were due by `day` already. Changed ones open at 0."""
    late = (cards.c.seen, cards.c.opens_day.between(1, day))
    return transaction.scalar(select(func.count()).where(in_decks(deck_numbers), *late)) or 0


def buried(transaction: Transaction, deck_numbers: Iterable[int], today: DayNumber) -> set[str]:
    """Returns the ids of the cards in these decks that the student has put off for today."""
    query = select(cards.c.id).where(in_decks(deck_numbers), cards.c.buried_until > today)
    return set(transaction.scalars(query))


def paused_decks(transaction: Transaction, today: DayNumber) -> set[str]:
    """Returns the names of the decks that give no new cards today, while a backlog is spread."""
    log = for_subjects(transaction, [NEW_CARDS_SUBJECT]).get(NEW_CARDS_SUBJECT, [])
    return {
        name
        for event in without_undone(log)
        if isinstance(event.body, NewCardsPaused)
        and event.day - ZONE_DAYS <= today < event.body.until_day
        for name in event.body.decks
    }


def new(transaction: Transaction, deck_number: int, today: DayNumber, limit: int) -> list[str]:
    """Returns the ids of the deck's first new cards that are not buried today."""
    query = select(cards.c.id).where(cards.c.deck == deck_number, _is_new(today))
    return list(transaction.scalars(query.order_by(cards.c.position).limit(limit)))


_DUE_OR_NEW = select(cards.c.number).where(
    cards.c.id == bindparam("id"), is_due(_TODAY) | _is_new(_TODAY)
)


def is_due_or_new(transaction: Transaction, card_id: str, today: DayNumber) -> bool:
    """Says whether a card is due or new today, and neither buried nor suspended."""
    return transaction.scalar(_DUE_OR_NEW, {"id": card_id, "today": today}) is not None


def samples(transaction: Transaction, deck_numbers: Iterable[int], today: DayNumber) -> list[str]:
    """Returns the id of one due or new card for each kind, and each mix of costly features."""
    features = (func.instr(cards.c.note, f'"{key}":') > 0 for key in _COSTLY_KEYS)
    query = select(func.min(cards.c.id)).where(in_decks(deck_numbers), cards.c.opens_day <= today)
    return list(transaction.scalars(query.group_by(cards.c.kind, *features)))


def next_reviews(
    transaction: Transaction, deck_numbers: Iterable[int], today: DayNumber
) -> tuple[DayNumber, int] | None:
    """Returns the next day after today with reviews due, and how many."""
    chosen = (in_list(cards.c.deck, deck_numbers), cards.c.seen)
    later = cards.c.opens_day.between(today + 1, NEVER - 1)
    day = transaction.scalar(select(func.min(cards.c.opens_day)).where(*chosen, later))
    if day is None:
        return None
    query = select(func.count()).where(*chosen, cards.c.opens_day == day)
    return day, transaction.execute(query).scalar_one()


def weakest_first(transaction: Transaction, which: ColumnElement[bool]) -> list[str]:
    """Returns card ids for practice: often missed, then young, then unseen, then well known."""
    # An unseen card ranks as one with an interval of a week.
    strength = case((cards.c.due_day.is_(None), 7), else_=cards.c.interval_days)
    query = select(cards.c.id).where(which, ~cards.c.suspended)
    order = (strength / (1.0 + cards.c.lapses), cards.c.ease_thousandths, cards.c.number)
    return list(transaction.scalars(query.order_by(*order)))


def in_decks(deck_numbers: Iterable[int]) -> ColumnElement[bool]:
    return in_list(cards.c.deck, deck_numbers)


def quiz_candidates(transaction: Transaction, deck_number: int) -> Sequence[tuple[str, int, str]]:
    """Returns the id, position and kind of each card that is not suspended, in deck order.

    A card with `type_in` counts as typed.
    """
    is_typed_in = func.instr(cards.c.note, '"type_in":true') > 0
    query = select(cards.c.id, cards.c.position, case((is_typed_in, "typed"), else_=cards.c.kind))
    query = query.where(cards.c.deck == deck_number, ~cards.c.suspended)
    rows: Any = transaction.execute(query.order_by(cards.c.position, cards.c.ordinal))
    return list(rows.all())
