"""Keeps the schedules of changed cards, without studying them."""

from collections.abc import Iterable, Sequence

from swotup.model.card import Deck
from swotup.model.events import Accepted, AnyPayload, Event, Undo
from swotup.model.wording import card_wording
from swotup.services.store import Store
from swotup.storage import cards


def keep_schedules(store: Store, decks: Iterable[Deck]) -> list[Event]:
    """Takes the mark off every changed card in these decks. Returns what `undo_keeping` needs."""
    with store.database.write() as transaction:
        changed = cards.get_many(transaction, cards.changed_ids(transaction, decks))
        entries: list[tuple[str, AnyPayload]] = [
            (card.id, Accepted(card_wording(card.note, card.ordinal))) for card in changed
        ]
        return store.log.record(transaction, entries)


def undo_keeping(store: Store, kept: Sequence[Event]) -> None:
    store.record([(event.subject, Undo(event.id)) for event in kept])
