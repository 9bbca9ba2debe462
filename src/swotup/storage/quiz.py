"""What a mock exam can be set from."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import select

from swotup.storage.database import Transaction
from swotup.storage.schema import cards


def candidates(transaction: Transaction, deck_number: int) -> Sequence[tuple[str, int, str]]:
    """The id, position and kind of each card that is not suspended, in deck order."""
    query = select(cards.c.id, cards.c.position, cards.c.kind)
    query = query.where(cards.c.deck == deck_number, ~cards.c.suspended)
    rows: Any = transaction.execute(query.order_by(cards.c.position, cards.c.variant))
    return list(rows.all())
