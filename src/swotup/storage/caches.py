"""Comparing and discarding the caches, for when they are not to be trusted."""

from collections.abc import Sequence

from sqlalchemy import select, update

from swotup.storage import index
from swotup.storage.bulk import in_list
from swotup.storage.database import Transaction
from swotup.storage.schema import cards, decks, events, reviews


def card_hashes(transaction: Transaction, numbers: Sequence[int] | None = None) -> dict[str, int]:
    """Returns a hash of each card's row, by id. With `numbers`, other decks are left out."""
    query = select(cards)
    if numbers is not None:
        others = select(decks.c.number).where(~in_list(decks.c.number, numbers))
        query = query.where(cards.c.deck.is_(None) | cards.c.deck.not_in(others))
    return {row.id: hash(tuple(row)) for row in transaction.execute(query)}


def unstudied_ids(transaction: Transaction) -> list[str]:
    """Returns the ids of the cards that have no events, which a replay passes over."""
    has_events = select(events.c.seq).where(events.c.subject == cards.c.id).exists()
    has_reviews = select(reviews.c.number).where(reviews.c.subject == cards.c.id).exists()
    return list(transaction.scalars(select(cards.c.id).where(~has_reviews, ~has_events)))


def discard_index(transaction: Transaction, numbers: Sequence[int] | None = None) -> None:
    """Has these decks, by default all, indexed again. Cards in no known deck become orphans."""
    is_astray = cards.c.deck.not_in(select(decks.c.number)) & cards.c.deck.is_not(None)
    transaction.execute(update(cards).where(is_astray).values(deck=None))
    index.mark_stale(transaction, *([] if numbers is None else [in_list(decks.c.number, numbers)]))
