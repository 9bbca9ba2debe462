"""An exam, and what its planner takes and gives."""

import math
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import NamedTuple

from swotup.model import formatting
from swotup.model.card import Deck
from swotup.model.clock import DayNumber

DEFAULT_MINUTES = 20
MOST_MINUTES = 24 * 60
SEEN_BY_SHARE = 0.75
REVIEW_SHARE = 0.22
"""Of a day's minutes. A little over a fifth, since the day's last card may run past them."""


class Exam(NamedTuple):
    scope: tuple[str, ...]
    """The decks and folders that it was set on; none means all that are not hidden."""
    day: DayNumber
    minutes_per_day: float
    set_day: DayNumber
    decks: tuple[Deck, ...]
    """The decks in its scope that no narrower exam has."""

    @property
    def name(self) -> str:
        if len(self.scope) > 2:
            return f"{self.scope[0]} +{len(self.scope) - 1} exam"
        return f"{' + '.join(self.scope)} exam" if self.scope else "Exam"

    @property
    def seconds_a_day(self) -> float:
        return 60 * self.minutes_per_day

    @property
    def seen_by_day(self) -> DayNumber:
        """Returns the day before which every card is to be shown, leaving time for reviews."""
        return self.set_day + math.floor(SEEN_BY_SHARE * (self.day - self.set_day))

    def countdown(self, today: DayNumber) -> str:
        return f"{self.name} {formatting.when(self.day, today)}"

    def time_left(self, seconds_used: float) -> str:
        minutes = min(math.ceil(self.minutes_per_day - seconds_used / 60), self.minutes_per_day)
        return f"{max(minutes, 0):g} of {self.minutes_per_day:g} min left"


class Candidate(NamedTuple):
    """A card, as the planner needs it."""

    id: str
    deck: int
    position: int
    history: bytes
    due_day: DayNumber | None
    interval_days: int
    ease_thousandths: int
    relearning: bool
    first_day: DayNumber | None
    last_day: DayNumber | None
    reviews: int
    change: str | None = None
    """Set if the card is marked as changed."""
    kind: str = "flashcard"
    part_kinds: str | None = None
    """For a problem in parts: their kinds, separated by commas."""


class MockResult(NamedTuple):
    """A card's mark in a mock exam."""

    card_id: str
    day: DayNumber
    right: bool


class TimeUsed(NamedTuple):
    """A day's study time."""

    seconds: float = 0
    review_seconds: float = 0
    """The part that went to cards first seen on an earlier day."""


class PlannedCard(NamedTuple):
    """A card's turn in a day's plan."""

    card_id: str
    deck: int
    is_new: bool
    expected_seconds: float


class DayPlan(NamedTuple):
    exam: Exam
    used: TimeUsed
    order: list[PlannedCard]
    """Every card that is not finished for today, the most useful first."""
    minutes_needed: int
    """The minutes a day that would show every card before the exam; 0 if it has enough."""
    defers_misses: bool = False
    """A new card that is missed returns tomorrow, ahead of the others, and not today."""

    @property
    def steps(self) -> list[PlannedCard]:
        """Returns the cards that fit in the rest of today's minutes."""
        return cards_that_fit(self.exam.seconds_a_day, self.used, self.order)

    @property
    def summary(self) -> str:
        if not (steps := self.steps):
            return "done for today" if self.used.seconds or self.order else "nothing to study"
        new = sum(step.is_new for step in steps)
        seconds = sum(step.expected_seconds for step in steps)
        minutes = math.ceil(min(seconds, self.exam.seconds_a_day - self.used.seconds) / 60)
        reviews = formatting.plural(len(steps) - new, "review")
        if 0 < new < len(steps):
            return f"{reviews} and {new:,} new in {minutes} min"
        return f"{formatting.plural(new, 'new card') if new else reviews} in {minutes} min"


def cards_that_fit(
    seconds: float, used: TimeUsed, order: Iterable[PlannedCard]
) -> list[PlannedCard]:
    """Returns the cards that can be expected to begin in what is left of a day of `seconds`.

    Reviews move to the front until they have their share, so a day cut short has it too.
    """
    steps = list(order)
    owed = REVIEW_SHARE * seconds - used.review_seconds
    reviews = dict.fromkeys(_first(owed, (step for step in steps if not step.is_new)))
    others = (step for step in steps if step not in reviews)
    return list(_first(seconds - used.seconds, chain(reviews, others)))


def _first(seconds: float, steps: Iterable[PlannedCard]) -> Iterator[PlannedCard]:
    for step in steps:
        if seconds <= 0:
            return
        seconds -= step.expected_seconds
        yield step
