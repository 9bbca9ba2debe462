"""A card's scheduling state, and the packed form of its reviews."""

import struct
from enum import IntEnum

from msgspec import Struct

from swotup.model.clock import DayNumber

MATURE_DAYS = 21


class CardState(Struct, frozen=True):
    due_day: DayNumber | None = None
    """None while the card is new."""
    interval_days: int = 0
    """With fuzz: the interval that the student is shown."""
    base_days: int = 0
    """Without fuzz, which would otherwise compound."""
    ease_thousandths: int = 2500
    repetitions: int = 0
    """Passes in a row."""
    relearning: bool = False
    """Missed, and not yet passed again."""
    stability_days: float = 0.0
    difficulty: float = 0.0
    reviews: int = 0
    lapses: int = 0
    suspended: bool = False
    first_day: DayNumber | None = None
    last_day: DayNumber | None = None
    buried_until: DayNumber = 0
    """The student has put the card off until this day."""

    def is_buried(self, today: DayNumber) -> bool:
        """Says whether it is only its burial that keeps the card from today."""
        return (self.due_day or 0) <= today < self.buried_until


class Phase(IntEnum):
    """The stage that a card was at when it was reviewed."""

    FIRST = 0
    """First sight, also after a reset."""
    YOUNG = 1
    MATURE = 2
    REPEAT = 3
    """Again on the same day."""
    PRACTICE = 4


PACKED_REVIEW = struct.Struct("<iIBB")
"""A card's history is a run of these: day, duration_ms, grade, phase."""

PACKED_REVIEW_DTYPE = [("day", "<i4"), ("duration_ms", "<u4"), ("grade", "u1"), ("phase", "u1")]
"""The same layout, for `numpy.frombuffer`."""


class Grade(IntEnum):
    AGAIN = 1
    HARD = 2
    GOOD = 3
    EASY = 4
