"""What an import needs to know about the cards that are there already."""

from sqlalchemy import Row, select

from swotup.storage.database import Transaction
from swotup.storage.schema import cards, decks


def present(transaction: Transaction) -> list[Row[str, str, str, str, int, int]]:
    """The id, key, fingerprint, deck, position and variant of each card that is in a deck."""
    columns = (cards.c.id, cards.c.key, cards.c.fingerprint, decks.c.name)
    query = select(*columns, cards.c.position, cards.c.variant)
    return list(transaction.execute(query.join_from(cards, decks, cards.c.deck == decks.c.number)))
