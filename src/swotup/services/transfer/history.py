"""Finds which of another program's events a card's log lacks."""

from collections.abc import Iterator, Sequence
from datetime import date
from functools import lru_cache

from swotup.cardtext.encoding import digest
from swotup.exchange.result import ImportedEvent
from swotup.exchange.source import Calendar
from swotup.model.clock import ZONE_DAYS
from swotup.model.events import (
    AnyPayload,
    DueSet,
    Event,
    Reset,
    Review,
    ScheduleImported,
    Suspend,
    Undo,
)
from swotup.scheduling.replay import without_undone

_EPOCH_DAY = date(1970, 1, 1).toordinal()
_DAY_MS = 86_400_000
_SECOND_MS = 1000
"""Anki dates a card's last change to the second only."""


def new_events(
    card_id: str, offered: Sequence[ImportedEvent], known: Sequence[Event], calendar: Calendar
) -> list[Event]:
    """Returns the events to log. Their ids are alike on all computers, so a sync doubles none."""
    happened = [one for one in offered if not one.is_state]
    new = list(_unknown(happened, known)) if known else list(happened)
    suspensions = [one for one in offered if isinstance(one.payload, Suspend) and one.is_state]
    kept = without_undone(known) if known else []
    # A package that was exported without progress says nothing of suspensions.
    if suspensions and (happened or not any(map(_is_imported_review, kept))):
        new += _changed_suspension(suspensions, kept)
    if not any(isinstance(one.payload, ScheduleImported) for one in new):
        for one in offered:
            if one.is_state and isinstance(one.payload, ScheduleImported):
                new += _changed_schedule(one, kept)
    day = calendar.day
    return [
        Event(_id(card_id, one.at_ms, one.payload), one.at_ms, day(one.at_ms), card_id, one.payload)
        for one in new
    ]


def exported_ms(event: Event) -> int:
    """Returns the time that an export gives an event: never one that a wrong clock put ahead."""
    at_ms = (event.body.clock_ms if isinstance(event.body, Review) else 0) or event.at_ms
    days_ahead = _EPOCH_DAY + at_ms // _DAY_MS - event.day
    return at_ms - days_ahead * _DAY_MS if days_ahead > ZONE_DAYS else at_ms


def _unknown(offered: list[ImportedEvent], known: Sequence[Event]) -> Iterator[ImportedEvent]:
    """Yields the events that are new, but for what only describes an event that was made here."""
    by_time = {(exported_ms(event), event.body.kind): event for event in known}
    practised = {e.at_ms for e in known if isinstance(e.body, Review) and e.body.practice}
    offered_ms = {one.at_ms for one in offered if isinstance(one.payload, Review)}
    # An export may have to end a review a little later, but keeps its start.
    by_start = {
        (at_ms - event.body.duration_ms, event.body.grade): event
        for (at_ms, _), event in by_time.items()
        if isinstance(event.body, Review) and at_ms not in offered_ms
    }
    own_ms = None
    for one in offered:
        at_ms, payload = one.at_ms, one.payload
        match = by_time.get((at_ms, payload.kind))
        if isinstance(payload, Review):
            match = match or by_start.pop((at_ms - payload.duration_ms, payload.grade), None)
            if match and payload.practice and at_ms not in practised and _is_imported(match):
                # Release 0.1.0 took a preview for a review.
                yield ImportedEvent(at_ms, Undo(match.id))
                match = None
        if isinstance(payload, Review | Reset):
            own_ms = at_ms if match and not _is_imported(match) else None
        elif own_ms and at_ms <= own_ms + 1:
            continue
        if not match:
            yield one


def _changed_suspension(states: list[ImportedEvent], known: list[Event]) -> list[ImportedEvent]:
    """Returns the card's suspension in the other program, if it has changed there.

    The last state is the present one. Any before it is how the card arrived there.
    """
    at_ms, present = states[-1].at_ms, states[-1].payload
    logged = [event for event in known if isinstance(event.body, Suspend)]
    before: AnyPayload = states[0].payload if logged and len(states) > 1 else Suspend(False)
    if imported := [event for event in logged if _is_imported(event)]:
        if at_ms + _SECOND_MS <= imported[-1].at_ms:
            return []
        before = imported[-1].body
    at_ms = max(at_ms, logged[-1].at_ms + 1) if logged else at_ms
    return [] if present == before else [ImportedEvent(at_ms, present)]


def _changed_schedule(state: ImportedEvent, known: list[Event]) -> list[ImportedEvent]:
    """Returns a schedule that no logged event explains, unless the card was studied here since."""
    for event in reversed(known):
        body = event.body
        if isinstance(body, ScheduleImported):
            return [state] if body != state.payload and event.at_ms < state.at_ms else []
        if isinstance(body, Reset | DueSet) or (isinstance(body, Review) and not body.practice):
            return []
    return [state]


def _is_imported_review(event: Event) -> bool:
    return isinstance(event.body, Review) and _is_imported(event)


def _is_imported(event: Event) -> bool:
    # Release 0.1.0 numbered a suspension like a schedule.
    former = _first_id(event.subject) + 2 * event.at_ms
    return event.id in (_id(event.subject, event.at_ms, event.body), former)


def _id(card_id: str, at_ms: int, payload: AnyPayload) -> int:
    is_review = isinstance(payload, Review) and not payload.practice
    if is_review or isinstance(payload, ScheduleImported):
        return _first_id(card_id) + 2 * at_ms + is_review
    return _first_id(f"{card_id} {payload.kind}") + 2 * at_ms


@lru_cache(maxsize=8)
def _first_id(series: str) -> int:
    return int(digest(series, 8), 16) >> 2
