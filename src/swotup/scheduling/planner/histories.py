"""Many cards' histories as arrays, replayed through the model of memory all at once."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from swotup.model.clock import DayNumber
from swotup.model.exam import MockResult
from swotup.model.state import MATURE_DAYS, PACKED_REVIEW, PACKED_REVIEW_DTYPE, Grade, Phase
from swotup.scheduling.fsrs import Memory, Number

type Array = NDArray[Any]

_MOCK_PHASE = 255
"""Marks a mock exam's answer among the reviews. It is never stored."""


class Replayed(NamedTuple):
    stability_days: Array
    """Each card's present stability; 0 without a review."""
    difficulty: Array
    predicted: Array
    """The chance of a pass at each review; it means something where `Histories.tested`."""


class Histories:
    """Arrays with one entry for each review, card after card."""

    def __init__(self, packed: Sequence[bytes]) -> None:
        reviews = np.frombuffer(b"".join(packed), dtype=PACKED_REVIEW_DTYPE)
        self.lengths = np.fromiter(map(len, packed), np.int64, len(packed)) // PACKED_REVIEW.size
        self.starts = np.cumsum(self.lengths) - self.lengths
        self.card = np.repeat(np.arange(len(packed)), self.lengths)
        self.day = reviews["day"].astype(np.int64)
        self.grade = reviews["grade"].astype(np.int64)
        self.seconds = reviews["duration_ms"] / 1000
        self.is_oldest = np.zeros(len(reviews), dtype=bool)
        self.is_oldest[self.starts[self.lengths > 0]] = True
        self.gap_days = np.where(self.is_oldest, 0, np.diff(self.day, prepend=0).clip(min=0))
        self.tested = self.gap_days > 0
        """A card's first try on a later day: the only reviews that test long-term memory."""
        self._phase = reviews["phase"]
        self.in_mock: Array = self._phase == _MOCK_PHASE

    def last_days(self) -> Array:
        """Returns the day of each card's last review, or 0 if it has none."""
        return np.where(self.lengths > 0, np.append(self.day, 0)[self.starts + self.lengths - 1], 0)

    def latest_misses(self, today: DayNumber) -> Array:
        """Returns a mask of the cards missed on the last day of study, or in a mock exam.

        A card that was tried again on a later day is left out.
        """
        last_study_day = self.day[(self.day < today) & ~self.in_mock].max(initial=0)
        missed = (self.grade == Grade.AGAIN) & (self.day == self.last_days()[self.card])
        missed &= self.in_mock | (self.day == last_study_day)
        return np.bincount(self.card[missed], minlength=len(self.lengths)) > 0

    def oldest_first(self, chosen: Array) -> Array:
        """Returns the indices of the reviews that a mask chooses, oldest first."""
        reviews = np.flatnonzero(chosen)
        return reviews[np.argsort(self.day[reviews], kind="stable")]

    def first_reviews(self) -> Array:
        """Returns a mask of the reviews at which a card was new."""
        first: Array = self.is_oldest & ~np.isin(self._phase, (Phase.YOUNG, Phase.MATURE))
        return first

    def replay(self, weights: Sequence[Number]) -> Replayed:
        """Runs all reviews through FSRS. If each weight is a column, each set gives a row."""
        memory = Memory(weights, np)
        sets = np.shape(weights[0])[:-1]
        longest_first = np.argsort(-self.lengths, kind="stable")
        starts = self.starts[longest_first]
        # Sorted so, the cards that have a review number n are always the first few.
        remaining = len(starts) - np.cumsum(np.bincount(self.lengths, minlength=1))[:-1]
        stability, difficulty = np.zeros((2, *sets, len(starts)))
        predicted = np.ones((*sets, len(self.day)))
        for step, count in enumerate(remaining):
            reviews, cards = starts[:count] + step, np.s_[..., :count]
            if step == 0:
                stability[cards], difficulty[cards] = self._first_memories(memory, reviews)
                continue
            gap_days = self.gap_days[reviews]
            predicted[..., reviews] = memory.recall(stability[cards], gap_days)
            stability[cards], difficulty[cards] = memory.after(
                stability[cards], difficulty[cards], gap_days, self.grade[reviews]
            )
        back = np.argsort(longest_first)
        return Replayed(stability[..., back], difficulty[..., back], predicted)

    def _first_memories(self, memory: Memory, reviews: Array) -> tuple[Array, Array]:
        # A card imported without its reviews starts as young or mature, and no more is known.
        phase, grade = self._phase[reviews], self.grade[reviews]
        days = np.where(phase == Phase.MATURE, 2 * MATURE_DAYS, MATURE_DAYS // 3)
        known = memory.after(*memory.from_interval(days, 2.5), days, grade)
        stability, difficulty = np.where(self.first_reviews()[reviews], memory.first(grade), known)
        return stability, difficulty


def with_mock_result(history: bytes, result: MockResult) -> bytes:
    """Returns a packed history with the result as a review, unless the card was unseen then."""
    earlier = sum(day <= result.day for day, *_ in PACKED_REVIEW.iter_unpack(history))
    if not earlier:
        return history
    review = PACKED_REVIEW.pack(
        result.day, 0, Grade.GOOD if result.right else Grade.AGAIN, _MOCK_PHASE
    )
    place = earlier * PACKED_REVIEW.size
    return history[:place] + review + history[place:]
