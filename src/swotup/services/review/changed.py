"""Keeps the schedules of changed cards, without studying them."""

from collections.abc import Sequence

from swotup.model.events import Accepted, AnyPayload, Event, Undo
from swotup.model.wording import card_wording
from swotup.services.store import Store
from swotup.storage import cards


def count_changed(store: Store) -> int:
    """Counts the changed cards in the decks that are not hidden."""
    with store.database.read() as transaction:
        return len(cards.changed_ids(transaction, store.library.select()))


def keep_schedules(store: Store) -> list[Event]:
    """Takes the mark off the cards that `count_changed` counts. Returns the events logged."""
    with store.database.write() as transaction:
        changed = cards.get_many(
            transaction, cards.changed_ids(transaction, store.library.select())
        )
        entries: list[tuple[str, AnyPayload]] = [
            (card.id, Accepted(card_wording(card.note, card.ordinal))) for card in changed
        ]
        return store.log.record(transaction, entries)


def undo_keeping(store: Store, kept: Sequence[Event]) -> None:
    store.record([(event.subject, Undo(event.id)) for event in kept])
