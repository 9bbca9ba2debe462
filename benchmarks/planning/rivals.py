"""Models of other ways to study, which are given the same students and the same minutes."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from benchmarks.planning.case import Case
from benchmarks.planning.students import MOST_TRIES
from swotup.model.state import Grade
from swotup.scheduling.fsrs import Memory

_PASS_SECONDS = 13
_MISS_SECONDS = 38


class Rival:
    """Studies one case. A visit begun in time is finished, and the overrun comes off tomorrow."""

    def __init__(self, case: Case, new_a_day: int) -> None:
        self._case, self._student, self._new_a_day = case, case.new_student(), new_a_day
        self._due_days: dict[int, int] = {}

    def score(self) -> float:
        seconds_left = 0.0
        for day in self._case.study_days():
            seconds_left = min(seconds_left, 0) + 60 * self._case.minutes
            for card in self._queue(day):
                if seconds_left <= 0:
                    break
                seconds_left -= self._visit(card, day)
        return self._student.score(self._case.days)

    def _new(self) -> range:
        seen = len(self._due_days)
        return range(seen, min(seen + self._new_a_day, self._case.cards))

    def _due(self, day: int) -> list[int]:
        return [card for card, due_day in self._due_days.items() if due_day <= day]

    def _queue(self, day: int) -> Iterator[int]:
        raise NotImplementedError

    def _visit(self, card: int, day: int) -> float:
        """Asks until the card is done for the day, and gives the seconds that it took."""
        raise NotImplementedError


@dataclass
class _AnkiCard:
    interval_days: float = 0
    ease: float = 2.5
    last_day: int = 0


class Anki(Rival):
    """Anki's defaults: SM-2, two learning steps, one relearning step, new cards mixed in."""

    def __init__(self, case: Case, new_a_day: int, new_first: bool) -> None:
        super().__init__(case, new_a_day)
        self._new_first = new_first
        self._cards = [_AnkiCard() for _ in range(case.cards)]

    def _queue(self, day: int) -> Iterator[int]:
        due, new = sorted(self._due(day), key=self._due_days.__getitem__), self._new()
        if self._new_first:
            return iter([*new, *due])
        places = [(i / len(run), card) for run in (due, new) for i, card in enumerate(run)]
        return (card for _, card in sorted(places))

    def _visit(self, card: int, day: int) -> float:
        state = self._cards[card]
        if card in self._due_days:
            grade, seconds = self._student.answer(card, day)
            self._review(state, grade, day)
            if grade == Grade.AGAIN:
                seconds += self._steps(card, day, steps=1, tries=MOST_TRIES - 1)[1]
        else:
            grade, seconds = self._steps(card, day, steps=2, tries=MOST_TRIES)
            state.interval_days = 4 if grade == Grade.EASY else 1
        state.last_day = day
        self._due_days[card] = day + round(state.interval_days)
        return seconds

    def _steps(self, card: int, day: int, steps: int, tries: int) -> tuple[Grade, float]:
        step, total = 0, 0.0
        for _ in range(tries):
            grade, seconds = self._student.answer(card, day)
            total += seconds
            step = 0 if grade == Grade.AGAIN else step + (grade == Grade.GOOD)
            if grade == Grade.EASY or step == steps:
                break
        return grade, total

    @staticmethod
    def _review(state: _AnkiCard, grade: Grade, day: int) -> None:
        days = state.interval_days
        late = max(0, day - state.last_day - days)
        hard = max(days * 1.2, days + 1)
        good = max((days + late / 2) * state.ease, hard + 1)
        easy = max((days + late) * state.ease * 1.3, good + 1)
        state.interval_days = round((1, hard, good, easy)[grade - 1])
        state.ease = max(1.3, state.ease + (-0.2, -0.15, 0, 0.15)[grade - 1])


class Expert(Rival):
    """FSRS at 90%, the weakest cards in any time left over, and a cram in the last days.

    The cram goes by what a visit adds to exam-day recall, per second, which beat weakest first.
    """

    def __init__(self, case: Case, new_a_day: int, cram_days: int) -> None:
        super().__init__(case, new_a_day)
        self._cram_from_day = case.days - cram_days
        self._memory = Memory()
        self._states: dict[int, tuple[float, float, int]] = {}

    def _queue(self, day: int) -> Iterator[int]:
        due = set(self._due(day))

        def weakness(card: int) -> tuple[bool, float]:
            stability, _, last_day = self._states[card]
            return card in due, -self._memory.recall(stability, day - last_day)

        key = partial(self._gain, day) if day >= self._cram_from_day else weakness
        return iter([*self._new(), *sorted(self._states, key=key, reverse=True)])

    def _gain(self, day: int, card: int) -> float:
        memory, exam_day = self._memory, self._case.days
        stability, difficulty, last_day = self._states[card]
        recall = memory.recall(stability, day - last_day)
        passed, missed = (
            memory.recall(
                memory.after(stability, difficulty, day - last_day, grade)[0], exam_day - day
            )
            for grade in (Grade.GOOD, Grade.AGAIN)
        )
        gain = (
            recall * passed + (1 - recall) * missed - memory.recall(stability, exam_day - last_day)
        )
        return float(gain / (recall * _PASS_SECONDS + (1 - recall) * _MISS_SECONDS))

    def _visit(self, card: int, day: int) -> float:
        grade, total = Grade.AGAIN, 0.0
        while grade == Grade.AGAIN:
            grade, seconds = self._student.answer(card, day)
            total += seconds
            if card in self._states:
                *before, last_day = self._states[card]
                self._states[card] = (*self._memory.after(*before, day - last_day, grade), day)
            else:
                self._states[card] = (*self._memory.first(grade), day)
        days = self._memory.days_until(self._states[card][0], 0.9)
        self._due_days[card] = day + max(1, round(days))
        return total
