"""Today's counts, which the deck list shows and a session then keeps to."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from swotup.model import formatting
from swotup.model.card import Deck
from swotup.model.clock import DayNumber
from swotup.model.exam import PlannedCard
from swotup.services.clock_check import follow_clock
from swotup.services.exams.exams import upcoming
from swotup.services.exams.plan import plan_today
from swotup.services.store import Store
from swotup.storage import due


class DeckCounts(NamedTuple):
    due: int
    new: int
    seen: int
    cards: int
    introduced: int
    """The cards first seen today."""
    new_available: int
    """Counted only to just past the day's limit."""


class Streaks(NamedTuple):
    current: int
    longest: int


def streaks(days: Sequence[DayNumber], today: DayNumber) -> Streaks:
    """Measures the runs in ascending study days. A day that is not over does not break a run."""
    runs: dict[DayNumber, int] = {}
    for day in days:
        runs[day] = runs.get(day - 1, 0) + 1
    return Streaks(runs.get(today) or runs.get(today - 1, 0), max(runs.values(), default=0))


class DueCounts:
    """Counts today's cards by deck. An exam's decks count what today's plan holds for them.

    Planning takes a moment: without `wait`, they count as ordinary decks until `load_plans`.
    """

    def __init__(self, store: Store, new_limit: int | None = None, *, wait: bool = True) -> None:
        follow_clock(store.database, store.log)
        self._waits = wait
        self._planned: dict[int, list[PlannedCard]] | None = None
        self.today = store.log.today()
        self._new_limit = store.settings.new_cards_per_day if new_limit is None else new_limit
        self._store = store
        with store.database.read() as transaction:
            self._days = due.counts(transaction, self.today, self._new_limit + 1)
        self._resting = [card for card in store.resting() if card.is_due]
        for card in self._resting:
            if card.deck is not None and (day := self._days.get(card.deck)):
                self._days[card.deck] = day._replace(due=day.due - 1)

    def load_plans(self) -> None:
        planned: dict[int, list[PlannedCard]] = {}
        for exam in upcoming(self._store):
            planned |= {deck.number: [] for deck in exam.decks}
            for step in plan_today(self._store, exam).steps:
                planned[step.deck].append(step)
        self._planned = planned

    def counts(self, decks: Iterable[Deck]) -> DeckCounts:
        """Returns the counts for these decks studied together, with one limit of new cards."""
        if self._waits and self._planned is None:
            self.load_plans()
        planned = self._planned or {}
        chosen = [deck for deck in decks if deck.number in self._days]
        days = [self._days[deck.number] for deck in chosen]
        steps = [step for deck in chosen for step in planned.get(deck.number, ())]
        ordinary = [self._days[deck.number] for deck in chosen if deck.number not in planned]
        allowed = self._new_limit - sum(day.introduced for day in ordinary)
        new = max(0, min(allowed, sum(day.new_available for day in ordinary)))
        return DeckCounts(
            due=sum(day.due for day in ordinary) + sum(not step.is_new for step in steps),
            new=new + sum(step.is_new for step in steps),
            seen=sum(day.seen for day in days),
            cards=sum(deck.cards for deck in chosen),
            introduced=sum(day.introduced for day in days),
            new_available=sum(day.new_available for day in days),
        )

    def streak_days(self) -> int:
        with self._store.database.read() as transaction:
            return streaks(due.study_days(transaction), self.today).current

    def outlook(self, decks: Iterable[Deck]) -> str:
        """Returns a sentence that says when these decks are next to be studied."""
        numbers = {deck.number for deck in decks}
        if resting := sum(card.deck in numbers for card in self._resting):
            return f"Next: {formatting.plural(resting, 'card')} within 4 hours."
        for exam in upcoming(self._store):
            if exam.day > self.today and any(deck.number in numbers for deck in exam.decks):
                return f"Next: up to {exam.minutes_per_day:g} min tomorrow, for the exam."
        with self._store.database.read() as transaction:
            reviews = due.next_reviews(transaction, numbers, self.today)
        if reviews is None:
            return "No reviews are scheduled yet."
        day, count = reviews
        return f"Next: {formatting.plural(count, 'card')} {formatting.when(day, self.today)}."
