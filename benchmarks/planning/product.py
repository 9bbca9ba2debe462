"""A simulated student who uses swotup, through its public Python API."""

from datetime import UTC, datetime, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

from benchmarks.planning.case import Case
from swotup import Collection, Grade
from swotup.services.exams.exams import upcoming
from swotup.services.exams.readiness import readiness

_START = datetime(2027, 1, 4, 12, tzinfo=UTC)
_DECK = "simulated"


class Result(NamedTuple):
    score: float
    estimate: float = 0
    """What the readiness screen said halfway, and the range that it gave."""
    low: float = 0
    high: float = 0


class _Clock:
    def __init__(self) -> None:
        self.day, self.seconds = 0, 0.0

    def now(self) -> datetime:
        return _START + timedelta(days=self.day)

    def monotonic(self) -> float:
        return self.seconds


class Product:
    """As for the rivals, a visit begun in time is finished, and the overrun comes off tomorrow."""

    def __init__(self, case: Case, new_a_day: int | None = None) -> None:
        """With `new_a_day`, no exam is set: that is plain SM-2."""
        self._case, self._new_a_day = case, new_a_day
        self._student, self._clock = case.new_student(), _Clock()

    def run(self) -> Result:
        case, seconds_left = self._case, 0.0
        forecast: list[float] = []
        with TemporaryDirectory() as home:
            deck = Path(home, "decks", f"{_DECK}.yaml")
            deck.parent.mkdir()
            deck.write_text("".join(f"{card}: answer\n" for card in range(case.cards)), "utf-8")
            with Collection(home, self._clock) as collection:
                if self._new_a_day is None:
                    day = _START.date() + timedelta(case.days)
                    collection.set_exam(day, _DECK, minutes_per_day=case.minutes)
                for self._clock.day in case.study_days():
                    if not forecast and self._clock.day >= case.days // 2:
                        for exam in upcoming(collection):
                            ready = readiness(collection, exam)
                            low, high, _ = ready.recall_range
                            forecast = [ready.total.recall_if_kept, low, high]
                    seconds_left = self._sit(collection, min(seconds_left, 0) + 60 * case.minutes)
        return Result(self._student.score(case.days), *(100 * figure for figure in forecast))

    def _sit(self, collection: Collection, seconds: float) -> float:
        """Gives the seconds that are left over."""
        end = self._clock.seconds + seconds
        session, missed = collection.study(_DECK, new_limit=self._new_a_day), {}
        while card := session.next():
            if self._clock.seconds >= end and card.id not in missed:
                session = collection.drill(list(missed))
                continue
            grade, spent = self._student.answer(int(card.question), self._clock.day)
            self._clock.seconds += spent
            session.reveal()
            is_deferred = session.queue.defers_miss(card.card)
            session.grade(grade)
            missed[card.id] = None
            if grade != Grade.AGAIN or is_deferred:
                del missed[card.id]
        return end - self._clock.seconds
