"""Which cards a sitting goes through."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from swotup.model.card import Card, Deck
from swotup.scheduling.queue import mix, most_at_risk_first
from swotup.storage import due
from swotup.storage.database import Transaction
from swotup.study.exams import upcoming
from swotup.study.overview import Overview

if TYPE_CHECKING:
    from swotup.study.collection import Collection


class Agenda:
    """These cards, once each, whether they are due or not."""

    def __init__(self, card_ids: Sequence[str] = (), decks: Sequence[Deck] = ()) -> None:
        self._card_ids = card_ids
        self.decks = decks

    def take(self) -> Sequence[str]:
        """The cards to come. Asked again when they run out, and when the day turns."""
        card_ids, self._card_ids = self._card_ids, ()
        return card_ids

    def admits(self, transaction: Transaction, card: Card, today: int) -> bool:
        """Whether a card is still wanted when its turn comes."""
        return not card.state.suspended

    def seconds_left(self) -> float | None:
        """None if there is no limit. At 0, only the missed cards still come."""
        return None

    def more(self) -> str:
        """What `extend` would add, such as "more new cards"; empty if there is nothing."""
        return ""

    def extend(self) -> None:
        """Goes on past the day's limit."""


class DailyAgenda(Agenda):
    """The due cards, with the day's new ones mixed in."""

    EXTRA_NEW = 10

    def __init__(self, collection: Collection, decks: Sequence[Deck], new_limit: int | None):
        super().__init__(decks=decks)
        self._collection = collection
        self._new_limit = new_limit
        self._extended: tuple[int, int] | None = None

    def take(self) -> Sequence[str]:
        overview = self._overview()
        wanted = overview.counts(self.decks).new
        new: list[str] = []
        with self._collection.database.read() as transaction:
            for deck in self.decks:
                if len(new) < wanted and overview.counts([deck]).new_available:
                    new += due.new(transaction, deck.number, overview.today, wanted - len(new))
            numbers = [deck.number for deck in self.decks]
            reviews = due.reviews(transaction, numbers, overview.today)
        return mix(most_at_risk_first(reviews, overview.today), new)

    def admits(self, transaction: Transaction, card: Card, today: int) -> bool:
        return due.is_open(transaction, card.id, today)

    def more(self) -> str:
        counts = self._overview().counts(self.decks)
        return "more new cards" if counts.new_available > counts.new else ""

    def extend(self) -> None:
        overview = self._overview()
        self._extended = (overview.today, overview.counts(self.decks).introduced + self.EXTRA_NEW)

    def _overview(self) -> Overview:
        if self._extended and self._extended[0] == self._collection.log.today():
            return Overview(self._collection, self._extended[1], wait=False)
        return Overview(self._collection, self._new_limit, wait=False)


def for_today(collection: Collection, decks: Sequence[Deck], new_limit: int | None) -> Agenda:
    if any(deck in exam.decks for exam in upcoming(collection) for deck in decks):
        from swotup.study.exam_agenda import ExamAgenda

        return ExamAgenda(collection, decks, new_limit)
    return DailyAgenda(collection, decks, new_limit)
