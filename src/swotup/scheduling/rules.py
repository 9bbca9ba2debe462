"""What a grade does to a card, whichever scheduler sets the interval."""

from typing import Protocol
from zlib import crc32

from msgspec.structs import replace

from swotup.model.clock import DayNumber
from swotup.model.events import RULES_VERSION, DueSet, ScheduleImported
from swotup.model.settings import Settings
from swotup.model.state import CardState, Grade

FUZZ_ABOVE_DAYS = 6


class Scheduler(Protocol):
    @property
    def signature(self) -> str:
        """Changes whenever the same log would give other states."""

    def advance(self, state: CardState, grade: Grade, day: DayNumber, version: int) -> CardState:
        """Sets `base_days` and its own fields. Returning `state` itself keeps the due day."""


class Rules:
    def __init__(self, scheduler: Scheduler, settings: Settings) -> None:
        self.scheduler = scheduler
        self.fuzz = settings.interval_spread
        self.maximum_days = settings.maximum_interval_days
        self._second_days = settings.second_interval_days
        self.new_state = CardState(ease_thousandths=round(settings.starting_ease * 1000))
        self.signature = (
            f"{scheduler.signature} {self.fuzz} {self.maximum_days} {settings.starting_ease}"
        )

    def outcomes(self, card_id: str, state: CardState, day: DayNumber) -> dict[Grade, CardState]:
        """Returns the state that each grade would give."""
        return {grade: self.review(card_id, state, grade, day) for grade in Grade}

    def review(
        self,
        card_id: str,
        state: CardState,
        grade: Grade,
        day: DayNumber,
        version: int = RULES_VERSION,
    ) -> CardState:
        """Returns the card's state after this grade on this day, by that version of the rules.

        `bulk_replay.py` does the same on arrays, and a test compares the two.
        """
        # A clock set back, or a flight west, must not take a card back in time.
        day = max(day, state.last_day or day)
        after = self.scheduler.advance(state, grade, day, version)
        is_new, missed = state.due_day is None, grade == Grade.AGAIN
        base_days = min(after.base_days, self.maximum_days)
        due_day: int | None
        if missed:
            interval_days, due_day = 0, day
        elif after is state:
            interval_days, due_day = state.interval_days, state.due_day
        else:
            interval_days = self._fuzzed(base_days, f"{card_id} {state.reviews}")
            due_day = day + interval_days
        was_missed_today = state.relearning and day == state.last_day
        is_lapse = missed and not is_new and not was_missed_today
        return replace(
            after,
            due_day=due_day,
            interval_days=interval_days,
            base_days=base_days,
            relearning=missed,
            reviews=state.reviews + 1,
            lapses=state.lapses + int(is_lapse),
            first_day=day if is_new else state.first_day,
            last_day=day,
            buried_until=0,
        )

    def bring_back(self, state: CardState, day: DayNumber) -> CardState:
        """Returns the state made due by this day. An early pass then repeats the interval."""
        if state.due_day is None or state.due_day <= day:
            return state
        base_days = max(1, state.base_days * 1000 // max(state.ease_thousandths, 1000))
        return replace(state, due_day=day, base_days=base_days)

    def set_due(self, state: CardState, wanted: DueSet, today: DayNumber) -> CardState:
        """Returns the state with the due day that the student chose."""
        if wanted.only_later:
            is_later = state.due_day is not None and state.due_day < wanted.day
            return replace(state, due_day=wanted.day) if is_later else state
        # A pass after a shorter wait earns a shorter interval, but no less than the last one.
        waited_days = wanted.day - (state.last_day or today)
        least_days = state.interval_days * 1000 // max(state.ease_thousandths, 1000)
        base_days = min(state.base_days, max(waited_days, least_days, 1))
        # Burying it keeps it out of today's exam plan too, which goes by more than due days.
        buried_until = today + 1 if wanted.day > today else 0
        return replace(state, due_day=wanted.day, base_days=base_days, buried_until=buried_until)

    def import_schedule(self, state: CardState, imported: ScheduleImported) -> CardState:
        """Returns the state with a schedule imported from another program."""
        if imported.due_day is None:
            return replace(self.reset(state), lapses=imported.lapses)
        days = imported.interval_days
        return replace(
            state,
            due_day=imported.due_day,
            interval_days=days,
            base_days=days,
            ease_thousandths=imported.ease_thousandths,
            repetitions=int(days > 0) + int(days >= self._second_days),
            relearning=False,
            lapses=imported.lapses,
        )

    def reset(self, state: CardState) -> CardState:
        """Returns the state of a new card, keeping the review count and any suspension."""
        return replace(self.new_state, reviews=state.reviews, suspended=state.suspended)

    def _fuzzed(self, days: int, seed: str) -> int:
        """Lengthens or shortens an interval a little, always alike for the same seed."""
        if days <= FUZZ_ABOVE_DAYS:
            return days
        offset = crc32(seed.encode()) / 2**31 - 1
        return min(round(days * (1 + offset * self.fuzz)), self.maximum_days)
