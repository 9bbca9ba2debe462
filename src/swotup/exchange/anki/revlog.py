"""An Anki card's log and schedule, as events."""

from datetime import UTC, date, datetime, timedelta, tzinfo

from swotup.exchange.anki.database import NEW, SUSPENDED, AnkiCard, RevlogRow
from swotup.exchange.result import ImportedEvent
from swotup.model.clock import study_day
from swotup.model.events import Review, ScheduleImported, Suspend
from swotup.model.state import Grade

_SECONDS_FROM = 10**9
"""A `due` above this is a moment, not a count of days."""
_LATEST_MS = 4 * 10**12
_MAX_DAYS = 36_500
_DAY_MS = 86_400_000
_THREE_BUTTON_TYPES = (0, 2)
_GRADES = {int(grade): grade for grade in Grade}
_QUARTER_HOUR_MS = 900_000


class Calendar:
    """Turns the moments in a package into the student's study days."""

    def __init__(self, zone: tzinfo | None, turn_hour: int) -> None:
        self._zone = zone
        self._turn_hour = turn_hour
        self._days: dict[int, int] = {}

    def day(self, at_ms: int) -> int:
        # In every time zone, days turn on a quarter of an hour.
        quarter = at_ms // _QUARTER_HOUR_MS
        if quarter not in self._days:
            moment = datetime.fromtimestamp(at_ms // 1000, self._zone)
            self._days[quarter] = study_day(moment, self._turn_hour).toordinal()
        return self._days[quarter]

    def first_day(self, created_s: int, minutes_west: int | None) -> date:
        """The day that a collection counts from: by its maker's clock, where it says which."""
        created_s = _within(created_s, _LATEST_MS // 1000, _DAY_MS // 1000)
        if minutes_west is None:
            return datetime.fromtimestamp(created_s, self._zone).date()
        offset = _within(minutes_west, 24 * 60, -24 * 60)
        return (datetime.fromtimestamp(created_s, UTC) - timedelta(minutes=offset)).date()


def history(
    card: AnkiCard,
    log: list[RevlogRow],
    calendar: Calendar,
    first_day: date,
    *,
    three_buttons: bool,
) -> list[ImportedEvent]:
    log = [row for row in log if _DAY_MS < row.at_ms < _LATEST_MS]
    events = [
        ImportedEvent(
            row.at_ms, Review(_grade(row, three_buttons), _within(row.duration_ms, _DAY_MS))
        )
        for row in log
        if row.button in _GRADES  # other rows record a change of the due date
    ]
    # Dated by the log where there is one, so that it never overrules what was studied here since.
    at_ms = log[-1].at_ms if log else _within(card.modified_s * 1000, _LATEST_MS, _DAY_MS)
    if events or card.type != NEW:
        events.append(ImportedEvent(at_ms + 1, _schedule(card, calendar, first_day)))
    if card.queue == SUSPENDED:
        events.append(ImportedEvent(at_ms + 2, Suspend(True)))
    return events


def _grade(row: RevlogRow, three_buttons: bool) -> Grade:
    # The first scheduler had no Hard while learning.
    shifted = three_buttons and row.type in _THREE_BUTTON_TYPES and row.button in (2, 3)
    return _GRADES[row.button + shifted]


def _schedule(card: AnkiCard, calendar: Calendar, first_day: date) -> ScheduleImported:
    lapses = _within(card.lapses, _MAX_DAYS)
    if card.type == NEW:
        return ScheduleImported(None, lapses=lapses)
    if card.due > _SECONDS_FROM:
        due_day = calendar.day(min(card.due * 1000, _LATEST_MS))
    else:
        due_day = first_day.toordinal() + _within(card.due, 2 * _MAX_DAYS, -_MAX_DAYS)
    ease = _within(card.ease_thousandths or 2500, 10_000, 1300)
    return ScheduleImported(due_day, _within(card.interval_days, _MAX_DAYS), ease, lapses)


def _within(value: int, high: int, low: int = 0) -> int:
    return max(low, min(value, high))
