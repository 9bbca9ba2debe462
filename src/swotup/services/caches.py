"""Rebuilds what the database caches, from the deck files and the log."""

from collections.abc import Sequence

from swotup.model.card import Deck
from swotup.services.store import Store
from swotup.storage import caches


def rebuild_caches(store: Store, decks: Sequence[Deck] | None = None) -> int:
    """Indexes and replays these decks again, by default all. Returns how many cards were wrong."""
    store.library.refresh()
    numbers = None if decks is None else [deck.number for deck in decks]
    with store.database.write() as transaction:
        before = caches.card_hashes(transaction, numbers)
        caches.discard_index(transaction, numbers)
        store.log.rebuild(transaction, before)
    store.library.refresh()
    with store.database.read() as transaction:
        after = caches.card_hashes(transaction, numbers)
    return len({card_id for card_id, _ in before.items() ^ after.items()})
