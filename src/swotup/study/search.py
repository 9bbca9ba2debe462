"""Finding cards."""

from __future__ import annotations

from typing import TYPE_CHECKING

from swotup.model.query import parse
from swotup.storage import search

if TYPE_CHECKING:
    from swotup.study.collection import Collection


def find(collection: Collection, query: str) -> list[str]:
    """The ids of the cards that a query finds, in deck order."""
    numbers = {name: deck.number for name, deck in collection.library.decks.items()}
    context = search.Context(collection.log.today(), collection.settings.leech_lapses, numbers)
    with collection.database.read() as transaction:
        return search.find(transaction, parse(query), context)
