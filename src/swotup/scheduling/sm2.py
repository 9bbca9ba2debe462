"""SM-2: Again and Good as Piotr Woźniak published them in 1990, and the rest as in Anki."""

from msgspec.structs import replace

from swotup.model.clock import DayNumber
from swotup.model.events import RULES_VERSION
from swotup.model.settings import Settings
from swotup.model.state import CardState, Grade

_PUBLISHED_EASE_CHANGE = {Grade.HARD: -140, Grade.GOOD: 0, Grade.EASY: 100}


class Sm2:
    """Factors are in thousandths, because in floats an exact product can round up a day too far."""

    def __init__(self, settings: Settings) -> None:
        self._opening_days = (settings.first_interval_days, settings.second_interval_days)
        self._easy_days = settings.easy_interval_days
        factors = [
            round(1000 * factor)
            for factor in (
                settings.minimum_ease,
                settings.ease_step,
                settings.hard_factor,
                settings.easy_bonus,
                settings.late_credit,
            )
        ]
        self._minimum_ease, step, self._hard_factor, self._easy_bonus, self._late_credit = factors
        self._ease_change = {Grade.HARD: -step, Grade.GOOD: 0, Grade.EASY: step}
        self.signature = f"sm2 {self._opening_days} {self._easy_days} {factors}"

    def advance(
        self, state: CardState, grade: Grade, day: DayNumber, version: int = RULES_VERSION
    ) -> CardState:
        if grade == Grade.AGAIN:
            return replace(state, repetitions=0, base_days=0)
        if state.due_day is not None and day < state.due_day:
            return state
        change = (_PUBLISHED_EASE_CHANGE if version == 1 else self._ease_change)[grade]
        ease = max(self._minimum_ease, state.ease_thousandths + change)
        repetitions = state.repetitions + 1
        if version == 1:
            days = self._published_days(state, ease)
        elif state.repetitions:
            days = self._later_days(state, grade, day - (state.due_day or day))
        elif grade == Grade.EASY:
            # A card that was forgotten does not skip as far as one that never was.
            days = max(self._opening_days[0] + 1, 0 if state.lapses else self._easy_days)
            repetitions = len(self._opening_days)
        else:
            days = self._opening_days[0]
        return replace(state, repetitions=repetitions, ease_thousandths=ease, base_days=days)

    def _published_days(self, state: CardState, ease: int) -> int:
        if state.repetitions < len(self._opening_days):
            return self._opening_days[state.repetitions]
        return _times(state.base_days, ease)

    def _later_days(self, state: CardState, grade: Grade, late_days: int) -> int:
        """Returns the interval after any pass but the first. Hard < Good < Easy, where they fit."""
        ease = max(self._minimum_ease, state.ease_thousandths)
        on_time = self._published_days(state, ease)
        good = on_time + _times(late_days * self._late_credit // 1000, ease)
        if grade == Grade.HARD:
            slowly = max(state.base_days + 1, round(state.base_days * self._hard_factor / 1000))
            return max(1, min(slowly, good - 1))
        if grade == Grade.EASY:
            credited_days = min(late_days, 2 * late_days * self._late_credit // 1000)
            return max(good + 1, _times(on_time + _times(credited_days, ease), self._easy_bonus))
        return good


def _times(days: int, thousandths: int) -> int:
    """Returns the product, rounded up to a whole day."""
    return (days * thousandths + 999) // 1000
