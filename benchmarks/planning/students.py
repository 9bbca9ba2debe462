"""Simulated students. Each answers cards, takes time over it, and knows its true recall.

Grades, seconds and same-day transitions are the defaults of the FSRS simulator, listed from Again
to Easy.
"""

import math
from collections.abc import Sequence
from random import Random

from swotup.model.state import Grade
from swotup.scheduling.fsrs import DEFAULT_WEIGHTS, Memory

MOST_TRIES = 8
FIRST_DAY_SECONDS = (19.58, 18.79, 13.78, 10.71)
REVIEW_SECONDS = (19.38, 17.59, 12.38, 8.94)
RETRY_SECONDS = (16.44, 15.25, 12.32, 8.03)
FIRST_SHARES = (0.24, 0.094, 0.495, 0.171)
PASS_SHARES = (0.0, 0.224, 0.631, 0.145)
NEXT_ON_FIRST_DAY = {
    Grade.AGAIN: (0.3686, 0.0628, 0.5108, 0.0577),
    Grade.HARD: (0.0442, 0.4553, 0.4457, 0.0549),
    Grade.GOOD: (0.0519, 0.047, 0.8462, 0.055),
}
NEXT_ON_REVIEW = {
    Grade.AGAIN: (0.2157, 0.0643, 0.6595, 0.0604),
    Grade.HARD: (0.05, 0.4638, 0.4475, 0.0387),
}


class Student:
    def __init__(self, cards: int, seed: int) -> None:
        self._random = Random(seed)
        self._ease = [self._random.gauss(0, 1) for _ in range(cards)]
        """Hidden from every scheduler."""
        self._tries: list[list[tuple[int, Grade]]] = [[] for _ in range(cards)]

    def answer(self, card: int, day: int) -> tuple[Grade, float]:
        """The grade and the seconds of one try."""
        tries = self._tries[card]
        today = [grade for when, grade in tries[-MOST_TRIES:] if when == day]
        first_day = not tries or tries[0][0] == day
        shares = list(self._shares(card, day, today, first_day))
        if len(today) >= MOST_TRIES - 1:
            shares = list(PASS_SHARES)
        grade = self._random.choices(list(Grade), shares)[0]
        self._learn(card, day, len(today), grade)
        tries.append((day, grade))
        seconds = FIRST_DAY_SECONDS if first_day else RETRY_SECONDS if today else REVIEW_SECONDS
        return grade, seconds[grade - 1]

    def score(self, day: int) -> float:
        """The mean chance of recall, in per cent. An unseen card scores 0."""
        seen = [card for card, tries in enumerate(self._tries) if tries]
        return 100 * sum(self._recall(card, day) for card in seen) / len(self._tries)

    def _recall(self, card: int, day: int) -> float:
        raise NotImplementedError

    def _shares(self, card: int, day: int, today: list[Grade], first_day: bool) -> Sequence[float]:
        raise NotImplementedError

    def _learn(self, card: int, day: int, earlier_today: int, grade: Grade) -> None:
        raise NotImplementedError


def _given_recall(recall: float) -> list[float]:
    return [1 - recall, *(recall * share for share in PASS_SHARES[1:])]


class Default(Student):
    """Remembers exactly as FSRS-6 says, with its default weights."""

    def __init__(self, cards: int, seed: int) -> None:
        super().__init__(cards, seed)
        self._memory = Memory()
        self._first_shares: Sequence[float] = FIRST_SHARES
        self._card_spread = 0.0
        self._states: dict[int, tuple[float, float]] = {}

    def _recall(self, card: int, day: int) -> float:
        stability = self._states[card][0] * math.exp(self._card_spread * self._ease[card])
        return float(self._memory.recall(stability, day - self._tries[card][-1][0]))

    def _shares(self, card: int, day: int, today: list[Grade], first_day: bool) -> Sequence[float]:
        if today:
            return (NEXT_ON_FIRST_DAY if first_day else NEXT_ON_REVIEW)[today[-1]]
        return self._first_shares if first_day else _given_recall(self._recall(card, day))

    def _learn(self, card: int, day: int, earlier_today: int, grade: Grade) -> None:
        if card in self._states:
            elapsed_days = day - self._tries[card][-1][0]
            self._states[card] = self._memory.after(*self._states[card], elapsed_days, grade)
        else:
            self._states[card] = self._memory.first(grade)


class Varied(Default):
    """A new person for each seed, who finds some cards harder than others."""

    def __init__(self, cards: int, seed: int) -> None:
        super().__init__(cards, seed)
        random, weights = Random(f"person {seed}"), list(DEFAULT_WEIGHTS)
        start = random.lognormvariate(-0.35, 0.7)
        weights[:4] = [weight * start for weight in weights[:4]]
        weights[8] += random.gauss(0, 0.3)
        for index in (6, 9, 10, 11, 13, 14):
            weights[index] *= random.lognormvariate(0, 0.25)
        weights[20] = random.uniform(0.1, 0.5)
        again = random.uniform(0.3, 0.9)
        rest = (1 - again) / (1 - FIRST_SHARES[0])
        self._memory = Memory(weights)
        self._first_shares = [again, *(share * rest for share in FIRST_SHARES[1:])]
        self._card_spread = 0.5


class ActR(Student):
    """Pavlik and Anderson's model (2005): each try leaves a trace, which fades as a power law."""

    DAY_SECONDS = 2160
    RETRY_GAP_SECONDS = 60

    def __init__(self, cards: int, seed: int) -> None:
        super().__init__(cards, seed)
        self._traces: list[list[tuple[float, float]]] = [[] for _ in range(cards)]

    def _strength(self, card: int, day: int, earlier_today: int) -> tuple[float, float]:
        """The time of a try, and e to the power of the activation then."""
        now = day * self.DAY_SECONDS + earlier_today * self.RETRY_GAP_SECONDS
        return now, sum((now - then) ** -decay for then, decay in self._traces[card])

    def _recall(self, card: int, day: int, earlier_today: int = 0) -> float:
        _, strength = self._strength(card, day, earlier_today)
        if not strength:
            return 0.0
        return 1 / (1 + math.exp((-0.704 - math.log(strength) - 0.15 * self._ease[card]) / 0.255))

    def _shares(self, card: int, day: int, today: list[Grade], first_day: bool) -> Sequence[float]:
        return _given_recall(self._recall(card, day, len(today)))

    def _learn(self, card: int, day: int, earlier_today: int, grade: Grade) -> None:
        now, strength = self._strength(card, day, earlier_today)
        self._traces[card].append((now, 0.177 + 0.217 * strength))


class HalfLife(Student):
    """Forgets exponentially. A pass lengthens the half-life, more so the harder it was."""

    def __init__(self, cards: int, seed: int) -> None:
        super().__init__(cards, seed)
        random = Random(f"person {seed}")
        self._first_days, self._growth = random.uniform(2, 5), random.uniform(2, 3)
        self._half_lives: dict[int, float] = {}

    def _recall(self, card: int, day: int) -> float:
        return float(0.5 ** ((day - self._tries[card][-1][0]) / self._half_lives[card]))

    def _shares(self, card: int, day: int, today: list[Grade], first_day: bool) -> Sequence[float]:
        return _given_recall(0.8 if today else 0.4 if first_day else self._recall(card, day))

    def _learn(self, card: int, day: int, earlier_today: int, grade: Grade) -> None:
        first = self._first_days * math.exp(0.4 * self._ease[card])
        if card not in self._half_lives:
            self._half_lives[card] = first * (0.5 if grade == Grade.AGAIN else 2)
        elif grade == Grade.AGAIN:
            self._half_lives[card] = max(first / 2, self._half_lives[card] * 0.6)
        elif earlier_today:
            self._half_lives[card] *= 1.5
        else:
            self._half_lives[card] *= 1 + self._growth * math.sqrt(1 - self._recall(card, day))


STUDENTS: dict[str, type[Student]] = {
    "default": Default,
    "varied": Varied,
    "ACT-R": ActR,
    "half-life": HalfLife,
}
