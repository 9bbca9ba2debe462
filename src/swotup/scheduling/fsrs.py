"""FSRS-6: a model of memory, and the scheduler built on it.

A memory is a stability, the days until recall falls to 90%, and a difficulty from 1 to 10.
"""

import math
from collections.abc import Sequence
from types import SimpleNamespace
from typing import Any

from msgspec.structs import replace

from swotup.model.clock import DayNumber
from swotup.model.events import RULES_VERSION
from swotup.model.state import CardState, Grade

type Number = Any
"""A float, or an array of them."""

DEFAULT_WEIGHTS = (
    0.212, 1.2931, 2.3065, 8.2956, 6.4133, 0.8334, 3.0194, 0.001, 1.8722, 0.1666, 0.796,
    1.4835, 0.0614, 0.2629, 1.6483, 0.6014, 1.8729, 0.5425, 0.0912, 0.0658, 0.1542,
)  # fmt: skip
LOWEST_WEIGHTS = (
    0.001, 0.001, 0.001, 0.001, 1.0, 0.001, 0.001, 0.001, 0.0, 0.0, 0.001,
    0.001, 0.001, 0.001, 0.0, 0.0, 1.0, 0.0, 0.0, 0.0, 0.1,
)  # fmt: skip
HIGHEST_WEIGHTS = (
    100.0, 100.0, 100.0, 100.0, 10.0, 4.0, 4.0, 0.75, 4.5, 0.8, 3.5,
    5.0, 0.25, 0.9, 4.0, 1.0, 6.0, 2.0, 2.0, 0.8, 0.8,
)  # fmt: skip
MIN_STABILITY_DAYS = 0.001
MAX_STABILITY_DAYS = 36_500.0

# The few names of NumPy that the formulas use, so that scheduling one card need not import it.
_FLOATS = SimpleNamespace(
    exp=math.exp,
    power=pow,
    minimum=min,
    maximum=max,
    where=lambda test, yes, no: yes if test else no,
)


def within_bounds(weights: Sequence[float]) -> tuple[float, ...]:
    """Clamps each weight to the range that FSRS allows."""
    bounds = zip(LOWEST_WEIGHTS, weights, HIGHEST_WEIGHTS, strict=True)
    return tuple(min(max(low, weight), high) for low, weight, high in bounds)


class Memory:
    """The formulas, on floats or, given the `numpy` module, on arrays of cards and of weights."""

    def __init__(self, weights: Sequence[Number] = DEFAULT_WEIGHTS, maths: Any = _FLOATS) -> None:
        self._w = weights
        self._maths = maths
        self._factor = 0.9 ** (-1 / weights[20]) - 1

    def recall(self, stability: Number, elapsed_days: Number) -> Number:
        """Returns the chance of remembering a card after so many days (its retrievability)."""
        return self._maths.power(1 + self._factor * elapsed_days / stability, -self._w[20])

    def days_until(self, stability: Number, recall: float) -> Number:
        """Returns the days from a review until the chance of recall falls to `recall`."""
        return stability / self._factor * (recall ** (-1 / self._w[20]) - 1)

    def first(self, grade: Number) -> tuple[Number, Number]:
        """Returns the stability and difficulty after a card's first review."""
        stability = sum(self._w[each - 1] * (grade == each) for each in range(1, 5))
        return self._bounded(stability, self._first_difficulty(grade))

    def after(
        self, stability: Number, difficulty: Number, elapsed_days: Number, grade: Number
    ) -> tuple[Number, Number]:
        """Returns the stability and difficulty after any review but the first."""
        w, where = self._w, self._maths.where
        forgotten = 1 - self.recall(stability, elapsed_days)
        grade_factor = where(grade == 2, w[15], where(grade == 4, w[16], 1.0))
        passed = stability * (
            1 + grade_factor * (11 - difficulty) * self._growth(stability, forgotten)
        )
        later = where(grade == 1, self._lapsed(stability, difficulty, forgotten), passed)
        moved = difficulty - w[6] * (grade - 3) * (10 - difficulty) / 9
        return self._bounded(
            where(elapsed_days < 1, self._same_day(stability, grade), later),
            w[7] * self._first_difficulty(4) + (1 - w[7]) * moved,
        )

    def from_interval(self, interval_days: Number, ease: Number) -> tuple[Number, Number]:
        """Returns the stability and difficulty that an SM-2 interval and ease imply."""
        # Recall is taken to be 90% when due, and a pass to multiply stability by the ease.
        stability = self._maths.maximum(interval_days, 1.0)
        return self._bounded(stability, 11 - (ease - 1) / self._growth(stability, 0.1))

    def _first_difficulty(self, grade: Number) -> Number:
        return self._w[4] - self._maths.exp(self._w[5] * (grade - 1)) + 1

    def _growth(self, stability: Number, forgotten: Number) -> Number:
        w, exp, power = self._w, self._maths.exp, self._maths.power
        return exp(w[8]) * power(stability, -w[9]) * (exp(forgotten * w[10]) - 1)

    def _lapsed(self, stability: Number, difficulty: Number, forgotten: Number) -> Number:
        w, exp, power = self._w, self._maths.exp, self._maths.power
        left = w[11] * power(difficulty, -w[12]) * (power(stability + 1, w[13]) - 1)
        return self._maths.minimum(left * exp(forgotten * w[14]), stability / exp(w[17] * w[18]))

    def _same_day(self, stability: Number, grade: Number) -> Number:
        w, maths = self._w, self._maths
        change = maths.exp(w[17] * (grade - 3 + w[18])) * maths.power(stability, -w[19])
        return stability * maths.where(grade == 1, change, maths.maximum(change, 1.0))

    def _bounded(self, stability: Number, difficulty: Number) -> tuple[Number, Number]:
        maximum, minimum = self._maths.maximum, self._maths.minimum
        return (
            minimum(maximum(stability, MIN_STABILITY_DAYS), MAX_STABILITY_DAYS),
            minimum(maximum(difficulty, 1.0), 10.0),
        )


class Fsrs:
    """Brings a card back when its recall falls to the desired retention."""

    def __init__(
        self, weights: Sequence[float] = DEFAULT_WEIGHTS, desired_retention: float = 0.9
    ) -> None:
        self.weights = weights
        self._memory = Memory(weights)
        self.desired_retention = desired_retention
        self.signature = f"fsrs-6 {desired_retention} {list(weights)}"

    def advance(
        self, state: CardState, grade: Grade, day: DayNumber, version: int = RULES_VERSION
    ) -> CardState:
        stability, difficulty = self._memory_after(state, grade, day)
        days = self._memory.days_until(stability, self.desired_retention)
        return replace(
            state, base_days=max(1, round(days)), stability_days=stability, difficulty=difficulty
        )

    def _memory_after(self, state: CardState, grade: Grade, day: DayNumber) -> tuple[float, float]:
        if state.stability_days and state.last_day is not None:
            before = state.stability_days, state.difficulty
            last_day = state.last_day
        elif state.due_day is not None:
            before = self._memory.from_interval(state.interval_days, state.ease_thousandths / 1000)
            last_day = state.due_day - state.interval_days
        else:
            return self._memory.first(grade)
        return self._memory.after(*before, max(0, day - last_day), grade)
