"""SM-2, as Piotr Woźniak published it in 1990."""

from msgspec.structs import replace

from swotup.model.clock import DayNumber
from swotup.model.settings import Settings
from swotup.model.state import CardState, Grade

QUALITY = {Grade.AGAIN: 1, Grade.HARD: 3, Grade.GOOD: 4, Grade.EASY: 5}


class Sm2:
    def __init__(self, settings: Settings) -> None:
        self._opening_days = (settings.first_interval_days, settings.second_interval_days)
        self._minimum_ease = round(settings.minimum_ease * 1000)
        self.signature = f"sm2 {self._opening_days} {self._minimum_ease}"

    def advance(self, state: CardState, grade: Grade, day: DayNumber) -> CardState:
        if grade == Grade.AGAIN:
            return replace(state, repetitions=0, base_days=0)
        if state.due_day is not None and day < state.due_day:
            return state
        # In thousandths, because in floats an exact product can be rounded up a day too far.
        shortfall = 5 - QUALITY[grade]
        change = 100 - shortfall * (80 + shortfall * 20)
        ease = max(self._minimum_ease, state.ease_thousandths + change)
        if state.repetitions < len(self._opening_days):
            days = self._opening_days[state.repetitions]
        else:
            days = -(-state.base_days * ease // 1000)  # Rounded up.
        return replace(
            state, repetitions=state.repetitions + 1, ease_thousandths=ease, base_days=days
        )
