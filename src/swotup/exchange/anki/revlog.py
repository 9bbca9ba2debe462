"""An Anki card's log and schedule, as events."""

from datetime import UTC, datetime, timedelta

from swotup.exchange.anki.database import NEW, SUSPENDED, AnkiCard, RevlogRow
from swotup.exchange.result import ImportedEvent
from swotup.exchange.source import Calendar
from swotup.model.clock import DayNumber
from swotup.model.events import Review, ScheduleImported, Suspend
from swotup.model.state import Grade

_SECONDS_FROM = 10**9
"""A `due` above this is a moment, not a count of days."""
_LATEST_MS = 4 * 10**12
_MAX_DAYS = 36_500
_DAY_MS = 86_400_000
_THREE_BUTTON_TYPES = (0, 2)
_GRADES = {int(grade): grade for grade in Grade}


def creation_day(created_s: int, minutes_west: int | None, calendar: Calendar) -> DayNumber:
    """Returns the day that a collection counts due dates from, in its own zone if it has one."""
    created_s = _clamp(created_s, _LATEST_MS // 1000, _DAY_MS // 1000)
    if minutes_west is None:
        return datetime.fromtimestamp(created_s, calendar.zone).toordinal()
    offset = _clamp(minutes_west, 24 * 60, -24 * 60)
    return (datetime.fromtimestamp(created_s, UTC) - timedelta(minutes=offset)).toordinal()


def card_events(
    card: AnkiCard,
    log: list[RevlogRow],
    calendar: Calendar,
    first_day: DayNumber,
    *,
    three_buttons: bool,
) -> list[ImportedEvent]:
    """Returns a card's reviews, then its schedule, then its suspension, where it has them."""
    log = [row for row in log if _DAY_MS < row.at_ms < _LATEST_MS]
    events = [
        ImportedEvent(
            row.at_ms, Review(_grade(row, three_buttons), _clamp(row.duration_ms, _DAY_MS))
        )
        for row in log
        if row.button in _GRADES  # other rows record a change of the due date
    ]
    # Dated by the log where there is one, so that it never overrules what was studied here since.
    at_ms = log[-1].at_ms if log else _clamp(card.modified_s * 1000, _LATEST_MS, _DAY_MS)
    if events or card.type != NEW:
        events.append(ImportedEvent(at_ms + 1, _schedule(card, calendar, first_day)))
    if card.queue == SUSPENDED:
        events.append(ImportedEvent(at_ms + 2, Suspend(True)))
    return events


def _grade(row: RevlogRow, three_buttons: bool) -> Grade:
    # The first scheduler had no Hard while learning.
    shifted = three_buttons and row.type in _THREE_BUTTON_TYPES and row.button in (2, 3)
    return _GRADES[row.button + shifted]


def _schedule(card: AnkiCard, calendar: Calendar, first_day: DayNumber) -> ScheduleImported:
    lapses = _clamp(card.lapses, _MAX_DAYS)
    if card.type == NEW:
        return ScheduleImported(None, lapses=lapses)
    if card.due > _SECONDS_FROM:
        due_day = calendar.day(min(card.due * 1000, _LATEST_MS))
    else:
        due_day = first_day + _clamp(card.due, 2 * _MAX_DAYS, -_MAX_DAYS)
    ease = _clamp(card.ease_thousandths or 2500, 10_000, 1300)
    return ScheduleImported(due_day, _clamp(card.interval_days, _MAX_DAYS), ease, lapses)


def _clamp(value: int, high: int, low: int = 0) -> int:
    return max(low, min(value, high))
