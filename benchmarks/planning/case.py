"""One student's run-up to one exam."""

from random import Random
from typing import NamedTuple

from benchmarks.planning.students import STUDENTS, Student


class Case(NamedTuple):
    student: str
    minutes: float
    """A day."""
    days: int = 30
    skipped_share: float = 0.0
    cards: int = 500
    seed: int = 0

    def new_student(self) -> Student:
        return STUDENTS[self.student](self.cards, self.seed)

    def study_days(self) -> list[int]:
        """No scheduler is told which days will be skipped."""
        studied = self.days - round(self.skipped_share * self.days)
        return sorted(Random(f"days {self.seed}").sample(range(self.days), studied))
