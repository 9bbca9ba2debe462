"""Many cards' histories as arrays, replayed through the model of memory all at once."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from swotup.model.state import MATURE_DAYS, PACKED_REVIEW, PACKED_REVIEW_DTYPE, Phase
from swotup.scheduling.fsrs import Memory, Number

type Array = NDArray[Any]


class Replayed(NamedTuple):
    stability_days: Array
    """Of each card, now; 0 without a visit."""
    difficulty: Array
    predicted: Array
    """The chance of a pass at each visit; it means something where `Histories.tested`."""


class Histories:
    """One entry a visit in each array, card after card."""

    def __init__(self, packed: Sequence[bytes]) -> None:
        visits = np.frombuffer(b"".join(packed), dtype=PACKED_REVIEW_DTYPE)
        self.lengths = np.fromiter(map(len, packed), np.int64, len(packed)) // PACKED_REVIEW.size
        self.starts = np.cumsum(self.lengths) - self.lengths
        self.day = visits["day"].astype(np.int64)
        self.grade = visits["grade"].astype(np.int64)
        self.seconds = visits["duration_ms"] / 1000
        self.opening = np.zeros(len(visits), dtype=bool)
        self.opening[self.starts[self.lengths > 0]] = True
        self.gap_days = np.where(self.opening, 0, np.diff(self.day, prepend=0).clip(min=0))
        self.tested = self.gap_days > 0
        """A card's first try on a later day: the only visits that test long-term memory."""
        self._phase = visits["phase"]

    def last_days(self) -> Array:
        """Of each card; 0 without a visit."""
        return np.where(self.lengths > 0, np.append(self.day, 0)[self.starts + self.lengths - 1], 0)

    def oldest_first(self, chosen: Array) -> Array:
        """The indices of the chosen visits."""
        visits = np.flatnonzero(chosen)
        return visits[np.argsort(self.day[visits], kind="stable")]

    def first_sights(self) -> Array:
        first: Array = self.opening & ~np.isin(self._phase, (Phase.YOUNG, Phase.MATURE))
        return first

    def replay(self, weights: Sequence[Number]) -> Replayed:
        """Weights that are columns give a row of results for each set of them."""
        memory = Memory(weights, np)
        sets = np.shape(weights[0])[:-1]
        longest_first = np.argsort(-self.lengths, kind="stable")
        starts = self.starts[longest_first]
        # Sorted so, the cards that have a visit number n are always the first few.
        remaining = len(starts) - np.cumsum(np.bincount(self.lengths, minlength=1))[:-1]
        stability, difficulty = np.zeros((2, *sets, len(starts)))
        predicted = np.ones((*sets, len(self.day)))
        for step, count in enumerate(remaining):
            visits, cards = starts[:count] + step, np.s_[..., :count]
            if step == 0:
                stability[cards], difficulty[cards] = self._opened(memory, visits)
                continue
            gap_days = self.gap_days[visits]
            predicted[..., visits] = memory.recall(stability[cards], gap_days)
            stability[cards], difficulty[cards] = memory.after(
                stability[cards], difficulty[cards], gap_days, self.grade[visits]
            )
        back = np.argsort(longest_first)
        return Replayed(stability[..., back], difficulty[..., back], predicted)

    def _opened(self, memory: Memory, visits: Array) -> tuple[Array, Array]:
        # A card imported without its reviews opens as young or mature, and no more is known.
        phase, grade = self._phase[visits], self.grade[visits]
        days = np.where(phase == Phase.MATURE, 2 * MATURE_DAYS, MATURE_DAYS // 3)
        known = memory.after(*memory.from_interval(days, 2.5), days, grade)
        stability, difficulty = np.where(self.first_sights()[visits], memory.first(grade), known)
        return stability, difficulty
