"""What a grade does to a card, whichever scheduler sets the interval."""

from typing import Protocol
from zlib import crc32

from msgspec.structs import replace

from swotup.model.events import ScheduleImported
from swotup.model.settings import Settings
from swotup.model.state import CardState, Grade

SPREAD_ABOVE_DAYS = 6


class Scheduler(Protocol):
    @property
    def signature(self) -> str:
        """Changes whenever the same log would give other states."""

    def advance(self, state: CardState, grade: Grade, day: int) -> CardState:
        """Sets `base_days` and its own fields. Returning `state` itself keeps the due day."""


class Rules:
    def __init__(self, scheduler: Scheduler, settings: Settings) -> None:
        self._scheduler = scheduler
        self._spread = settings.interval_spread
        self._maximum_days = settings.maximum_interval_days
        self._second_days = settings.second_interval_days
        self.new_state = CardState(ease_thousandths=round(settings.starting_ease * 1000))
        self.signature = (
            f"{scheduler.signature} {self._spread} {self._maximum_days} {settings.starting_ease}"
        )

    def outcomes(self, card_id: str, state: CardState, day: int) -> dict[Grade, CardState]:
        return {grade: self.review(card_id, state, grade, day) for grade in Grade}

    def review(self, card_id: str, state: CardState, grade: Grade, day: int) -> CardState:
        # A clock set back, or a flight west, must not take a card back in time.
        day = max(day, state.last_day or day)
        after = self._scheduler.advance(state, grade, day)
        is_new, missed = state.due_day is None, grade == Grade.AGAIN
        base_days = min(after.base_days, self._maximum_days)
        due_day: int | None
        if missed:
            interval_days, due_day = 0, day
        elif after is state:
            interval_days, due_day = state.interval_days, state.due_day
        else:
            interval_days = self._spread_days(base_days, f"{card_id} {state.reviews}")
            due_day = day + interval_days
        still_missing = state.relearning and day == state.last_day
        return replace(
            after,
            due_day=due_day,
            interval_days=interval_days,
            base_days=base_days,
            relearning=missed,
            reviews=state.reviews + 1,
            lapses=state.lapses + (missed and not is_new and not still_missing),
            first_day=day if is_new else state.first_day,
            last_day=day,
        )

    def seed(self, state: CardState, seeded: ScheduleImported) -> CardState:
        """Takes over another program's schedule."""
        if seeded.due_day is None:
            return replace(self.reset(state), lapses=seeded.lapses)
        days = seeded.interval_days
        return replace(
            state,
            due_day=seeded.due_day,
            interval_days=days,
            base_days=days,
            ease_thousandths=seeded.ease_thousandths,
            repetitions=(days > 0) + (days >= self._second_days),
            relearning=False,
            lapses=seeded.lapses,
        )

    def reset(self, state: CardState) -> CardState:
        return replace(self.new_state, reviews=state.reviews, suspended=state.suspended)

    def _spread_days(self, days: int, seed: str) -> int:
        if days <= SPREAD_ABOVE_DAYS:
            return days
        lean = crc32(seed.encode()) / 2**31 - 1
        return min(round(days * (1 + lean * self._spread)), self._maximum_days)
