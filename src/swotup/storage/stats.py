"""Queries for the statistics."""

from collections.abc import Collection, Iterable, Iterator
from typing import Any, NamedTuple

from sqlalchemy import LargeBinary, bindparam, case, cast, func, literal_column, select, text

from swotup.model.state import MATURE_DAYS
from swotup.scheduling.bury import NEVER
from swotup.storage import reviews
from swotup.storage.bulk import in_list
from swotup.storage.database import Transaction
from swotup.storage.schema import NAMES_A_MISTAKE, cards


class DeckTally(NamedTuple):
    number: int | None
    """None holds the cards that were studied and then deleted."""
    new: int
    learning: int
    mature: int
    suspended: int
    due_days: str | None
    """Separated by commas."""
    reviews: bytes
    """The packed histories of all its cards, joined."""


def by_deck(transaction: Transaction, numbers: Iterable[int | None]) -> Iterator[DeckTally]:
    """Yields each deck's card counts, due days and reviews, read in one pass over its cards."""
    active, is_mature = ~cards.c.suspended, cards.c.interval_days >= MATURE_DAYS
    # A buried card counts on the day that it shows. A later sibling has no such day yet.
    is_open = cards.c.seen & (cards.c.opens_day < NEVER)
    shown_day = case((is_open, cards.c.opens_day), else_=cards.c.due_day)
    query = select(
        func.count().filter(active, ~cards.c.seen),
        func.count().filter(active, cards.c.seen, ~is_mature),
        func.count().filter(active, cards.c.seen, is_mature),
        func.count().filter(~active),
        func.group_concat(shown_day).filter(active),
        cast(func.group_concat(cards.c.history, ""), LargeBinary),
    ).where(cards.c.deck.is_not_distinct_from(bindparam("deck")))
    for number in numbers:
        row: Any = transaction.execute(query, {"deck": number}).one()
        new, learning, mature, suspended, due_days, histories = row
        yield DeckTally(number, new, learning, mature, suspended, due_days, histories or b"")


def hardest(transaction: Transaction, numbers: Iterable[int], limit: int) -> list[str]:
    """Returns the ids of the cards in these decks with the most lapses."""
    # "+ 0" keeps SQLite on the index of lapses, from which it needs only the top.
    chosen = (cards.c.lapses > literal_column("0"), in_list(cards.c.deck + 0, numbers))
    query = select(cards.c.id).where(*chosen, ~cards.c.suspended)
    order = (cards.c.lapses.desc(), cards.c.ease_thousandths, cards.c.number)
    return list(transaction.scalars(query.order_by(*order).limit(limit)))


def mistakes(transaction: Transaction, numbers: Collection[int]) -> Iterator[tuple[str, str]]:
    """Yields the name of each mistake made in study, with the id of its card."""
    query = reviews.with_rows(reviews.OF_CARDS)
    query = query.where(text(NAMES_A_MISTAKE), in_list(cards.c.deck + 0, numbers))
    for row, _, review in reviews.standing(transaction, transaction.execute(query).all()):
        if review.mistake:
            yield review.mistake, row.id
