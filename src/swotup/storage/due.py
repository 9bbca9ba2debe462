"""Which cards a day holds."""

from collections.abc import Iterable, Sequence
from typing import Any, NamedTuple

from sqlalchemy import ColumnElement, ScalarSelect, and_, func, select

from swotup.scheduling.siblings import NEVER
from swotup.storage.bulk import among
from swotup.storage.database import Transaction
from swotup.storage.schema import cards, decks


class DeckDay(NamedTuple):
    due: int
    new_available: int
    """Counted no further than the limit asked for."""
    introduced: int
    """First seen today."""
    seen: int


def is_due(day: int) -> ColumnElement[bool]:
    return and_(cards.c.seen, cards.c.opens_day <= day)


def _is_new(day: int) -> ColumnElement[bool]:
    return and_(~cards.c.seen, cards.c.opens_day <= day, cards.c.closes_day > day)


def counts(transaction: Transaction, today: int, new_limit: int) -> dict[int, DeckDay]:
    in_deck = cards.c.deck == decks.c.number

    def count(condition: Any) -> ScalarSelect[int]:
        return select(func.count()).where(in_deck, condition).scalar_subquery()

    some_new = select(cards.c.deck).where(in_deck, _is_new(today)).limit(new_limit).correlate(decks)
    rows = transaction.execute(
        select(
            decks.c.number,
            count(is_due(today)),
            select(func.count()).select_from(some_new.subquery()).scalar_subquery(),
            count(cards.c.first_day == today),
            count(cards.c.seen),
        )
    )
    return {row[0]: DeckDay(*row[1:]) for row in rows.all()}


def reviews(
    transaction: Transaction, deck_numbers: Iterable[int], today: int
) -> Sequence[tuple[str, int, int]]:
    query = select(cards.c.id, cards.c.due_day, cards.c.interval_days)
    rows: Any = transaction.execute(query.where(among(cards.c.deck, deck_numbers), is_due(today)))
    return list(rows.all())


def new(transaction: Transaction, deck_number: int, today: int, limit: int) -> list[str]:
    query = select(cards.c.id).where(cards.c.deck == deck_number, _is_new(today))
    return list(transaction.scalars(query.order_by(cards.c.position).limit(limit)))


def is_open(transaction: Transaction, card_id: str, today: int) -> bool:
    query = select(cards.c.number).where(cards.c.id == card_id, is_due(today) | _is_new(today))
    return transaction.scalar(query) is not None


def next_reviews(
    transaction: Transaction, deck_numbers: Iterable[int], today: int
) -> tuple[int, int] | None:
    """The next day after today with reviews, and how many."""
    chosen = (among(cards.c.deck, deck_numbers), cards.c.seen)
    later = cards.c.opens_day.between(today + 1, NEVER - 1)
    day = transaction.scalar(select(func.min(cards.c.opens_day)).where(*chosen, later))
    if day is None:
        return None
    query = select(func.count()).where(*chosen, cards.c.opens_day == day)
    return day, transaction.execute(query).scalar_one()


def weakest_first(transaction: Transaction, which: ColumnElement[bool]) -> list[str]:
    """Cards with a record of trouble, then other young ones, the unseen, and the well known."""
    strength = func.coalesce(cards.c.due_day * 0 + cards.c.interval_days, 7)
    query = select(cards.c.id).where(which, ~cards.c.suspended)
    order = (strength / (1.0 + cards.c.lapses), cards.c.ease_thousandths, cards.c.number)
    return list(transaction.scalars(query.order_by(*order)))


def in_decks(deck_numbers: Iterable[int]) -> ColumnElement[bool]:
    return among(cards.c.deck, deck_numbers)
