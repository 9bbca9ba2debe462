"""Keeps the schedules of changed cards, without studying them."""

from swotup.model.events import Accepted
from swotup.model.formatting import plural
from swotup.model.wording import card_wording
from swotup.services.store import Store
from swotup.storage import cards
lazy from swotup.services.editing.undo_steps import record_step


def count_changed(store: Store) -> int:
    """Counts the changed cards in the decks that are not hidden."""
    with store.database.read() as transaction:
        return len(cards.changed_ids(transaction, store.library.select()))


def keep_schedules(store: Store) -> str:
    """Takes the mark off the cards that `count_changed` counts, as a step that can be undone."""
    with store.database.read() as transaction:
        changed = cards.get_many(
            transaction, cards.changed_ids(transaction, store.library.select())
        )
    entries = [(card.id, Accepted(card_wording(card.note, card.ordinal))) for card in changed]
    return record_step(store, f"Kept the schedule of {plural(len(entries), 'card')}", entries)
