"""Today's counts, which the deck list shows and a sitting then keeps to."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from swotup.model import formatting
from swotup.model.card import Deck
from swotup.services.exams.exams import upcoming
from swotup.services.store import Store
from swotup.storage import due, events
lazy from swotup.services.exams.plan import plan_today


class DeckCounts(NamedTuple):
    due: int
    new: int
    seen: int
    cards: int
    introduced: int
    """First seen today."""
    new_available: int
    """Counted only to just past the day's limit."""


class DueCounts:
    """An exam's decks count what today's plan holds for them, which takes a moment to make.

    Without `wait`, they count as on an ordinary day until `load_plans` is called.
    """

    def __init__(self, store: Store, new_limit: int | None = None, *, wait: bool = True) -> None:
        self._waits = wait
        self._planned: dict[int, Counter[bool]] | None = None
        self.today = store.log.today()
        self._new_limit = store.settings.new_cards_per_day if new_limit is None else new_limit
        self._store = store
        with store.database.read() as transaction:
            self._days = due.counts(transaction, self.today, self._new_limit + 1)

    def load_plans(self) -> None:
        planned: dict[int, Counter[bool]] = {}
        for exam in upcoming(self._store):
            planned |= {deck.number: Counter() for deck in exam.decks}
            for step in plan_today(self._store, exam).steps:
                planned[step.deck][step.is_new] += 1
        self._planned = planned

    def counts(self, decks: Iterable[Deck]) -> DeckCounts:
        """For these decks studied together, which share one limit of new cards."""
        if self._waits and self._planned is None:
            self.load_plans()
        planned = self._planned or {}
        chosen = [deck for deck in decks if deck.number in self._days]
        days = [self._days[deck.number] for deck in chosen]
        plans = [planned[deck.number] for deck in chosen if deck.number in planned]
        ordinary = [self._days[deck.number] for deck in chosen if deck.number not in planned]
        allowed = self._new_limit - sum(day.introduced for day in ordinary)
        new = max(0, min(allowed, sum(day.new_available for day in ordinary)))
        return DeckCounts(
            due=sum(day.due for day in ordinary) + sum(is_new[False] for is_new in plans),
            new=new + sum(is_new[True] for is_new in plans),
            seen=sum(day.seen for day in days),
            cards=sum(deck.cards for deck in chosen),
            introduced=sum(day.introduced for day in days),
            new_available=sum(day.new_available for day in days),
        )

    def streak_days(self) -> int:
        with self._store.database.read() as transaction:
            return events.streak_days(transaction, self.today)

    def outlook(self, decks: Iterable[Deck]) -> str:
        """When the next reviews are, in a sentence."""
        numbers = {deck.number for deck in decks}
        for exam in upcoming(self._store):
            if exam.day > self.today and any(deck.number in numbers for deck in exam.decks):
                return f"Next: up to {exam.minutes_per_day:g} min tomorrow, for the exam."
        with self._store.database.read() as transaction:
            reviews = due.next_reviews(transaction, numbers, self.today)
        if reviews is None:
            return "No reviews are scheduled yet."
        day, count = reviews
        return f"Next: {formatting.plural(count, 'card')} {formatting.when(day, self.today)}."
