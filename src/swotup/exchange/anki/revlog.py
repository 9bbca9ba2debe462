"""An Anki card's log and schedule, as events."""

from collections.abc import Iterator
from datetime import UTC, datetime, timedelta

from swotup.exchange.anki.database import (
    FILTERED,
    LEARNED,
    MANUAL,
    NEW,
    SUSPENDED,
    AnkiCard,
    RevlogRow,
)
from swotup.exchange.result import ImportedEvent
from swotup.exchange.source import Calendar
from swotup.model.clock import DayNumber
from swotup.model.events import MemoryImported, Reset, Review, ScheduleImported, Suspend
from swotup.model.state import Grade
from swotup.scheduling.fsrs import Memory

_SECONDS_FROM = 10**9
"""A `due` above this is a moment, not a count of days."""
_LATEST_MS = 4 * 10**12
_MAX_DAYS = 36_500
_DAY_MS = 86_400_000
_MAX_DIFFICULTY_FACTOR = 1100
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
    """Returns what a card's log says, then its schedule, then its suspension."""
    log = [row for row in log if _DAY_MS < row.at_ms < _LATEST_MS]
    events = list(_log_events(log, calendar, three_buttons)) if log else []
    modified_ms = _clamp(card.modified_s * 1000, _LATEST_MS, _DAY_MS)
    last = next((row for row in reversed(log) if not _is_preview(row)), None)
    if last or card.type != NEW:
        schedule = _schedule(card, calendar, first_day)
        if last and not (_is_forget(last) and card.type == NEW and not card.lapses):
            # Dated by the log, so that it never overrules what was studied here since.
            events.append(ImportedEvent(last.at_ms + 1, schedule))
        events.append(ImportedEvent(modified_ms + 1, schedule, is_state=True))
    if card.arrived_suspended:
        events.append(ImportedEvent(_DAY_MS, Suspend(True), is_state=True))
    events.append(ImportedEvent(modified_ms, Suspend(card.queue == SUSPENDED), is_state=True))
    return events


def _log_events(
    log: list[RevlogRow], calendar: Calendar, three_buttons: bool
) -> Iterator[ImportedEvent]:
    """Yields each row's event, and after it what Anki's FSRS infers from that row."""
    previous: RevlogRow | None = None
    is_first, has_memory = True, False
    for row in log:
        at_ms, duration_ms, is_preview = row.at_ms, row.duration_ms, _is_preview(row)
        if not 0 <= duration_ms <= _DAY_MS:
            duration_ms = _clamp(duration_ms, _DAY_MS)
        if grade := _GRADES.get(row.button):
            # The first scheduler had no Hard while learning.
            if three_buttons and row.type in _THREE_BUTTON_TYPES and row.button in (2, 3):
                grade = _GRADES[row.button + 1]
            yield ImportedEvent(at_ms, Review(grade, duration_ms, is_preview))
        if is_preview:
            continue
        if not grade:  # It records a change of the due date.
            if _is_forget(row):
                yield ImportedEvent(at_ms - duration_ms, Reset())
                is_first, has_memory = True, False
        elif row.type == LEARNED:
            if previous and previous.type != LEARNED and not _is_forget(previous):
                # Older versions did not log a Forget.
                yield ImportedEvent(at_ms - 1, ScheduleImported(None))
            is_first, has_memory = False, True
        elif not has_memory:
            # The log lacks its start, so the first interval of days stands for all before it.
            if is_first:
                days = _clamp(row.last_interval, _MAX_DAYS)
                yield ImportedEvent(at_ms - 1, ScheduleImported(calendar.day(at_ms), days))
            is_first, has_memory = False, row.interval >= 1 or row.interval * 1000 <= -_DAY_MS
            if has_memory:
                yield ImportedEvent(at_ms + 1, _memory(row))
        previous = row


def _is_preview(row: RevlogRow) -> bool:
    return row.type == FILTERED and not row.factor


def _is_forget(row: RevlogRow) -> bool:
    return row.type == MANUAL and not row.factor


def _memory(row: RevlogRow) -> MemoryImported:
    factor = _clamp(row.factor or 2500, 10_000, 100)
    stability, difficulty = Memory().from_interval(_clamp(row.interval, _MAX_DAYS), factor / 1000)
    if factor <= _MAX_DIFFICULTY_FACTOR:
        difficulty = 1 + 9 * (factor - 100) / 1000
    return MemoryImported(float(stability), float(difficulty))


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
    return low if value < low else high if value > high else value
