"""Today's counts, which the deck list shows and a session then keeps to."""

from collections.abc import Sequence
from typing import NamedTuple

from swotup.model import formatting
from swotup.model.card import Deck
from swotup.model.clock import DayNumber
from swotup.model.exam import PlannedCard
from swotup.services.clock_check import follow_clock
from swotup.services.exams.exams import upcoming
from swotup.services.review.limits import DailyLimits, DayShare
from swotup.services.store import Store
from swotup.storage import due, reviews
lazy from swotup.services.exams.plan import plan_today


class DeckCounts(NamedTuple):
    due: int
    new: int
    seen: int
    cards: int
    introduced: int
    """The cards first seen today."""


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
        self._store = store
        self._resting = [card for card in store.resting() if card.is_due]
        self.limits = DailyLimits(store, self.today, self._resting, new_limit)
        self._days = self.limits.days
        self._visible: set[int] = set()
        self._listed: tuple[object, DayShare] | None = None

    def load_plans(self) -> None:
        planned: dict[int, list[PlannedCard]] = {}
        for exam in upcoming(self._store):
            planned |= {deck.number: [] for deck in exam.decks}
            for step in plan_today(self._store, exam).steps:
                planned[step.deck].append(step)
        self._planned = planned

    def counts(self, decks: Sequence[Deck]) -> DeckCounts:
        """Returns the counts for these decks when they alone are studied."""
        return self._add_up(decks, self.limits.share(self._ordinary(decks)))

    def listed(self, decks: Sequence[Deck]) -> DeckCounts:
        """Returns these decks' part of the day of all decks, so that the parts add up."""
        # The plans may come in from another thread, so the share notes which it was made for.
        planned = self._plans()
        if self._listed is None or self._listed[0] is not self._planned:
            visible = self._store.library.select()
            self._visible = {deck.number for deck in visible}
            self._listed = (planned, self.limits.share(self._ordinary(visible)))
        counts = self._add_up(decks, self._listed[1])
        is_hidden = not any(deck.number in self._visible for deck in decks)
        return counts._replace(due=0, new=0) if is_hidden else counts

    def held_back(self, decks: Sequence[Deck], among: Sequence[Deck] | None = None) -> int:
        """Counts the due cards that a limit of reviews keeps from today."""
        allowed = self.limits.share(self._ordinary(decks if among is None else among)).due
        days = [(deck.name, self._days.get(deck.number)) for deck in self._ordinary(decks)]
        return sum(day.due - allowed.get(name, 0) for name, day in days if day)

    def _plans(self) -> dict[int, list[PlannedCard]] | None:
        if self._waits and self._planned is None:
            self.load_plans()
        return self._planned

    def _ordinary(self, decks: Sequence[Deck]) -> list[Deck]:
        planned = self._plans() or {}
        return [deck for deck in decks if deck.number not in planned]

    def _add_up(self, decks: Sequence[Deck], share: DayShare) -> DeckCounts:
        planned = self._planned or {}
        chosen = [deck for deck in decks if deck.number in self._days]
        days = [self._days[deck.number] for deck in chosen]
        steps = [step for deck in chosen for step in planned.get(deck.number, ())]
        new_steps = sum(step.is_new for step in steps)
        return DeckCounts(
            due=sum(share.due.get(deck.name, 0) for deck in chosen) + len(steps) - new_steps,
            new=sum(share.new.get(deck.name, 0) for deck in chosen) + new_steps,
            seen=sum(day.seen for day in days),
            cards=sum(deck.cards for deck in chosen),
            introduced=sum(day.introduced for day in days),
        )

    def streak_days(self) -> int:
        with self._store.database.read() as transaction:
            return streaks(reviews.study_days(transaction), self.today).current

    def outlook(self, decks: Sequence[Deck]) -> str:
        """Returns a sentence that says when these decks are next to be studied."""
        if held := self.held_back(decks):
            return f"The daily limit holds back {formatting.plural(held, 'review')}."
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
