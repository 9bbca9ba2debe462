"""Where each card stands in its deck."""

from collections.abc import Iterable

from sqlalchemy import select

from swotup.storage.database import Transaction
from swotup.storage.schema import cards


def in_deck(transaction: Transaction, deck: int) -> Iterable[tuple[int, int, str]]:
    """The position, variant and id of each card, in order."""
    query = select(cards.c.position, cards.c.variant, cards.c.id).where(cards.c.deck == deck)
    rows = transaction.execute(query.order_by(cards.c.position, cards.c.variant)).all()
    return [(position, variant, card_id) for position, variant, card_id in rows]
