"""Today's counts, which the deck list shows and a sitting then keeps to."""

from __future__ import annotations

from collections.abc import Iterable
from typing import TYPE_CHECKING, NamedTuple

from swotup.model import wording
from swotup.model.card import Deck
from swotup.storage import due, events

if TYPE_CHECKING:
    from swotup.study.collection import Collection


class Counts(NamedTuple):
    due: int
    new: int
    seen: int
    cards: int
    introduced: int
    """First seen today."""
    new_available: int
    """Counted only to just past the day's limit."""


class Overview:
    def __init__(self, collection: Collection, new_limit: int | None = None) -> None:
        self.today = collection.log.today()
        self._new_limit = collection.settings.new_cards_per_day if new_limit is None else new_limit
        self._collection = collection
        with collection.database.read() as transaction:
            self._days = due.counts(transaction, self.today, self._new_limit + 1)

    def counts(self, decks: Iterable[Deck]) -> Counts:
        """For these decks studied together, which share one limit of new cards."""
        chosen = [deck for deck in decks if deck.number in self._days]
        days = [self._days[deck.number] for deck in chosen]
        introduced = sum(day.introduced for day in days)
        available = sum(day.new_available for day in days)
        return Counts(
            due=sum(day.due for day in days),
            new=max(0, min(self._new_limit - introduced, available)),
            seen=sum(day.seen for day in days),
            cards=sum(deck.cards for deck in chosen),
            introduced=introduced,
            new_available=available,
        )

    def streak_days(self) -> int:
        with self._collection.database.read() as transaction:
            return events.streak_days(transaction, self.today)

    def outlook(self, decks: Iterable[Deck]) -> str:
        """When the next reviews are, in a sentence."""
        with self._collection.database.read() as transaction:
            upcoming = due.next_reviews(transaction, [deck.number for deck in decks], self.today)
        if upcoming is None:
            return "No reviews are scheduled yet."
        day, count = upcoming
        return f"Next: {wording.count(count, 'card')} {wording.when(day, self.today)}."
