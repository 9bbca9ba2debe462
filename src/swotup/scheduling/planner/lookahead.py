"""Estimates what a review is worth to recall on exam day, given the time that later days have.

Each later day has a price per second. Working back from the exam, a card is worth the better of
never seeing it again and seeing it on its best day at that day's price. Working forward, each day
is filled with the reviews that beat waiting by most, and the last to fit sets the day's new price.
"""

import math
from typing import NamedTuple

import numpy as np

from swotup.model.exam import REVIEW_SHARE
from swotup.model.state import Grade
from swotup.scheduling.fsrs import Memory
from swotup.scheduling.planner.habits import Habits, shifted
from swotup.scheduling.planner.histories import Array

_LOG_STABILITIES = np.linspace(math.log(0.02), math.log(5000), 40)
_DIFFICULTIES = np.linspace(1, 10, 5)
_GRID_SIZE = len(_LOG_STABILITIES) * len(_DIFFICULTIES)
_MAX_STOPS = 24
_ROUNDS = 10
_PRICE_STEP = 0.5
"""Prices move only part of the way in a round, or the load swings from day to day."""


class Memories(NamedTuple):
    """Arrays with one entry for each card."""

    stability_days: Array
    """0 for a card never seen."""
    difficulty: Array
    elapsed_days: Array


class Outlook(NamedTuple):
    """Arrays with one entry for each card."""

    worth: Array
    """Exam-day recall per second that a review today gains over waiting."""
    recall: Array
    """On exam day, if the plan is kept."""
    seen: Array
    """The chance that the plan has shown the card by then."""


class _Transition(NamedTuple):
    """A review on one day, to each state: the grid points where it may end, and its cost."""

    points: Array
    chances: Array
    seconds: Array

    def expected(self, grid_values: Array) -> Array:
        mean: Array = np.einsum("ij,ij->j", grid_values.take(self.points), self.chances)
        return mean


class Lookahead:
    """A state is a group of like cards as they are now, or a grid point reached at some stop.

    A card with an effort of 3 counts as three cards, in time and in worth, as exams give more marks
    to longer questions.
    """

    def __init__(
        self,
        cards: Memories,
        efforts: Array,
        memory: Memory,
        habits: Habits,
        days_left: int,
        defers_misses: bool,
    ) -> None:
        self._memory, self._habits = memory, habits
        self._after_first_miss, self._new_card_seconds = self._first_miss(defers_misses)
        # A deferred miss is charged to the new card, but its time counts among the reviews.
        charged = self._new_card_seconds / habits.first_seconds if defers_misses else 1
        self._new_share = min(1, (1 - REVIEW_SHARE) * charged)
        self._days = _stops(days_left)
        self._spans = np.diff(self._days, append=days_left)
        groups, self._group_of = _grouped(cards)
        self._counts = np.bincount(self._group_of, efforts)
        grid_stability, grid_difficulty = np.meshgrid(np.exp(_LOG_STABILITIES), _DIFFICULTIES)
        stops = len(self._days)
        stability = np.append(groups.stability_days, np.tile(grid_stability.ravel(), stops))
        difficulty = np.append(groups.difficulty, np.tile(grid_difficulty.ravel(), stops))
        last_day = np.append(-groups.elapsed_days, np.repeat(self._days, _GRID_SIZE))
        self._unseen = stability == 0
        self._final_recall = recall_after(memory, stability, days_left - last_day)
        self._ends = len(self._counts) + _GRID_SIZE * np.arange(stops)
        """At each stop, the states before this index exist."""
        self._transitions = [
            self._transition(stability[:end], difficulty[:end], day - last_day[:end])
            for day, end in zip(self._days, self._ends, strict=True)
        ]

    def outlook(
        self, seconds_today: float, seconds_a_day: float, days_to_see: int, recall_shift: float
    ) -> Outlook:
        """Returns what reviewing each card today is worth, and its recall on exam day."""
        budgets = self._spans * float(seconds_a_day)
        budgets[0] += seconds_today - seconds_a_day
        prices = np.full(len(budgets), np.inf)
        for round_ in range(_ROUNDS):
            worths = self._work_back(prices)
            taken, cleared = self._fill(worths, budgets, days_to_see)
            prices = cleared if round_ == 0 else prices + _PRICE_STEP * (cleared - prices)
        recall = self._at_exam(taken, shifted(self._final_recall, recall_shift))
        return Outlook(worths[0][self._group_of], recall, self._at_exam(taken, 1.0 - self._unseen))

    def _work_back(self, prices: Array) -> list[Array]:
        """Returns, for each stop, the recall per second that reviewing each state gains."""
        value = self._final_recall.copy()
        worths = []
        for stop in reversed(range(len(prices))):
            transition, end = self._transitions[stop], self._ends[stop]
            gain = transition.expected(value[end:]) - value[:end]
            worths.append(gain / transition.seconds)
            value[:end] += np.maximum(gain - prices[stop] * transition.seconds, 0)
        return worths[::-1]

    def _fill(
        self, worths: list[Array], budgets: Array, days_to_see: int
    ) -> tuple[list[Array], Array]:
        """Returns the share of each state's cards reviewed at each stop, and the new prices."""
        cards = np.zeros(len(self._unseen))
        cards[: len(self._counts)] = self._counts
        taken, prices = [], np.zeros(len(budgets))
        for stop, (transition, end) in enumerate(zip(self._transitions, self._ends, strict=True)):
            held = np.flatnonzero(cards[:end] > 1e-9)
            held = held[np.argsort(-worths[stop][held])]
            needed = cards[held] * transition.seconds[held]
            quota = self._spans[stop] / max(days_to_see - self._days[stop], self._spans[stop])
            unseen = self._unseen[held]
            for_new = budgets[stop] * (1 if unseen.all() else self._new_share)
            allowed = np.where(unseen, np.minimum(needed, for_new), needed)
            forced = np.minimum(needed * unseen * quota, allowed)
            spent = np.cumsum(allowed - forced)
            spare = budgets[stop] - forced.sum()
            chosen = np.diff(np.minimum(spent, spare), prepend=0)
            if (last := np.searchsorted(spent, spare, side="right")) < len(held):
                prices[stop] = max(worths[stop][held[last]], 0)
            share = np.zeros(end)
            share[held] = (forced + chosen) / needed
            taken.append(share)
            going = held[share[held] > 0]
            moved = cards[going] * share[going]
            cards[going] -= moved
            cards[end : end + _GRID_SIZE] = np.bincount(
                transition.points[:, going].ravel(),
                (transition.chances[:, going] * moved).ravel(),
                _GRID_SIZE,
            )
        return taken, prices

    def _at_exam(self, taken: list[Array], if_left_alone: Array) -> Array:
        """Returns each card's expected value on exam day, given the reviews in `taken`."""
        value = if_left_alone.copy()
        for stop in reversed(range(len(taken))):
            end = self._ends[stop]
            value[:end] += taken[stop] * (
                self._transitions[stop].expected(value[end:]) - value[:end]
            )
        by_card: Array = value[self._group_of]
        return by_card

    def _transition(self, stability: Array, difficulty: Array, elapsed_days: Array) -> _Transition:
        memory, habits = self._memory, self._habits
        grades = np.array(list(Grade))[:, None]
        unseen = stability == 0
        recall = recall_after(memory, stability, elapsed_days)
        stability, difficulty = np.where(unseen, 1, [stability, difficulty])
        after = memory.after(stability, difficulty, elapsed_days, grades)
        stability, difficulty = np.where(unseen, memory.first(grades), after)
        stability[0], difficulty[0] = self._relearnt(stability[0], difficulty[0])
        stability[0, unseen], difficulty[0, unseen] = self._after_first_miss
        shares = habits.pass_shares[:, None] * recall
        shares[0] = 1 - recall
        shares[:, unseen] = habits.first_shares[:, None]
        column, right = _between(np.log(stability), _LOG_STABILITIES)
        row, up = _between(difficulty, _DIFFICULTIES)
        corner, width = row * len(_LOG_STABILITIES) + column, len(_LOG_STABILITIES)
        below, above = shares * (1 - up), shares * up
        return _Transition(
            np.concatenate([corner, corner + 1, corner + width, corner + width + 1]),
            np.concatenate(
                [below * (1 - right), below * right, above * (1 - right), above * right]
            ),
            np.where(unseen, self._new_card_seconds, habits.review_seconds(recall)),
        )

    def _first_miss(self, is_deferred: bool) -> tuple[tuple[Array, Array], float]:
        """Returns the memory of a missed new card once passed, and a new card's mean time."""
        memory, habits = self._memory, self._habits
        missed = memory.first(Grade.AGAIN)
        if not is_deferred:
            return self._relearnt(*missed), habits.new_card_seconds
        recall = memory.recall(missed[0], 1)
        passed = memory.after(*missed, 1, Grade.GOOD)
        relearnt = self._relearnt(*memory.after(*missed, 1, Grade.AGAIN))
        stability, difficulty = np.power(passed, recall) * np.power(relearnt, 1 - recall)
        seconds = habits.first_seconds + habits.first_shares[0] * habits.review_seconds(recall)
        return (stability, difficulty), float(seconds)

    def _relearnt(self, stability: Array, difficulty: Array) -> tuple[Array, Array]:
        """Returns the memory after the student's usual number of further misses and a pass."""
        misses = min(self._habits.retries - 1, 3)
        while misses > 0:
            lower, harder = self._memory.after(stability, difficulty, 0, Grade.AGAIN)
            part = min(misses, 1)
            stability = stability + part * (lower - stability)
            difficulty = difficulty + part * (harder - difficulty)
            misses -= 1
        stability, difficulty = self._memory.after(stability, difficulty, 0, Grade.GOOD)
        return np.maximum(stability, self._habits.passed_stability_days), difficulty


def recall_after(memory: Memory, stability_days: Array, elapsed_days: Array) -> Array:
    """Returns each card's chance of recall after so many days; 0 for an unseen card."""
    seen = stability_days > 0
    return np.where(seen, memory.recall(np.where(seen, stability_days, 1), elapsed_days), 0)


def _stops(days_left: int) -> Array:
    """Returns the days to plan. A far exam gets few in the middle, each with the time of many."""
    if days_left <= _MAX_STOPS:
        return np.arange(days_left)
    between = np.arange(_MAX_STOPS)
    stretch = np.minimum(between, between[::-1]) ** 2
    spare = np.cumsum(stretch) / stretch.sum() * (days_left - _MAX_STOPS)
    stops: Array = between + np.append(0, spare[:-1].round()).astype(int)
    return stops


def _grouped(cards: Memories) -> tuple[Memories, Array]:
    """Groups cards in nearly the same state: returns the means, and each card's group."""
    key = np.log(cards.stability_days + 1e-9) // 0.1
    key = key * 100 + cards.difficulty // 0.75
    key = key * 1000 + np.log1p(cards.elapsed_days) // 0.12
    _, group_of, counts = np.unique(key, return_inverse=True, return_counts=True)
    means = Memories(*(np.bincount(group_of, column) / counts for column in cards))
    return means, group_of


def _between(values: Array, axis: Array) -> tuple[Array, Array]:
    """Returns the grid point below each value, and how far the value is towards the next."""
    place = np.clip((values - axis[0]) / (axis[1] - axis[0]), 0, len(axis) - 1.000001)
    below = place.astype(np.intp)
    return below, place - below
