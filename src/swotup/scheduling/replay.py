"""Replays events into card states, for grading, undo, sync and a change of scheduler alike."""

from collections.abc import Callable, Iterable, Sequence, Set
from operator import attrgetter
from typing import NamedTuple

from msgspec.structs import replace

from swotup.model.clock import ZONE_DAYS, DayNumber
from swotup.model.events import (
    Buried,
    DueSet,
    Event,
    MemoryImported,
    Renamed,
    Reset,
    Review,
    ScheduleImported,
    Suspend,
    Undo,
)
from swotup.model.state import MATURE_DAYS, PACKED_REVIEW, CardState, Phase
from swotup.scheduling.bury import NEVER
from swotup.scheduling.misdated import misdated_reviews
from swotup.scheduling.rules import Rules

_ORDER = attrgetter("at_ms", "id")


class ReplayedReview(NamedTuple):
    event: Event
    review: Review
    before: CardState
    after: CardState


def without_undone(events: Sequence[Event]) -> list[Event]:
    """Returns the events that were not undone, in the order that every computer agrees on."""
    undone = {event.body.target for event in events if isinstance(event.body, Undo)}
    kept = [e for e in events if e.id not in undone and not isinstance(e.body, Undo)]
    return sorted(kept, key=_ORDER)


def replay(
    card_id: str,
    events: Sequence[Event],
    rules: Rules,
    start: tuple[CardState, bytes] | None = None,
    on_review: Callable[[ReplayedReview], None] | None = None,
    today: DayNumber = NEVER,
) -> tuple[CardState, bytes]:
    """Returns the card's state after its events, and its history as packed reviews.

    `start` is the result for earlier events. `on_review` is told of each review but practice.
    A misdated review counts on the eve of the next sound one, or of `today`, and brings the card
    back on that day.
    """
    state, history = start or (rules.new_state, b"")
    packed = [history]
    kept = without_undone(events)
    misdated = misdated_reviews(kept, today)
    for event in kept:
        body = event.body
        if isinstance(body, Review):
            if back_day := misdated.get(event.id):
                event = replace(event, day=max(back_day - 1, state.last_day or 1))
            phase = Phase.PRACTICE if body.practice else _phase(state, event.day)
            packed.append(PACKED_REVIEW.pack(event.day, body.duration_ms, body.grade, phase))
            if not body.practice:
                before = state
                state = rules.review(card_id, state, body.grade, event.day, body.rules)
                if back_day:
                    state = rules.bring_back(state, back_day)
                if on_review:
                    on_review(ReplayedReview(event, body, before, state))
        elif isinstance(body, Suspend):
            state = replace(state, suspended=body.suspended)
        elif isinstance(body, Reset):
            state = rules.reset(state)
        elif isinstance(body, ScheduleImported):
            state = rules.import_schedule(state, body)
        elif isinstance(body, MemoryImported):
            state = replace(state, stability_days=body.stability_days, difficulty=body.difficulty)
        elif event.day > today + ZONE_DAYS:
            continue  # A day that was chosen by a wrong clock would hide the card for long.
        elif isinstance(body, Buried):
            state = replace(state, buried_until=body.until_day or 0)
        elif isinstance(body, DueSet):
            state = rules.set_due(state, body, event.day)
    return state, b"".join(packed)


def replay_reviews(
    card_id: str, events: Sequence[Event], rules: Rules, today: DayNumber = NEVER
) -> list[ReplayedReview]:
    """Returns each review with the card's state before and after it. Practice is left out."""
    reviews: list[ReplayedReview] = []
    replay(card_id, events, rules, on_review=reviews.append, today=today)
    return reviews


def _phase(state: CardState, day: DayNumber) -> Phase:
    if state.due_day is None:
        return Phase.FIRST
    if state.last_day is not None and day <= state.last_day:
        return Phase.REPEAT
    return Phase.MATURE if state.interval_days >= MATURE_DAYS else Phase.YOUNG


def aliases(renames: Iterable[Event]) -> dict[str, tuple[str, int]]:
    """Maps each key that a rename gave to its card's id and the time when it was last given."""
    cards = _Groups()
    given_ms: dict[str, int] = {}
    for event in without_undone(list(renames)):
        if isinstance(event.body, Renamed):
            cards.join(event.subject, event.body.key)
            given_ms[event.body.key] = event.at_ms
    keys = cards.parents.keys() | given_ms.keys()
    return {key: (cards.root(key), given_ms.get(key, 0)) for key in keys}


def renames_in_force(renames: Sequence[Event], present_keys: Set[str]) -> list[Event]:
    """Returns the renames without the inferred ones that would make one card of two present ones.

    So a card that returns to its deck has its own events again, whichever took its place.
    """
    links = [(e, e.body) for e in without_undone(renames) if isinstance(e.body, Renamed)]
    cards, present, in_force = _Groups(), set(present_keys), []
    # The certain ones first, and then the latest, so that a card keeps its recent past.
    links.sort(key=lambda link: (link[1].inferred, -link[0].at_ms))
    for event, body in links:
        old, new = cards.root(event.subject), cards.root(body.key)
        if not (body.inferred and old != new and old in present and new in present):
            cards.join(old, new)
            if new in present:
                present.add(old)
            in_force.append(event)
    return in_force


class _Groups:
    """Disjoint sets of keys (union-find)."""

    def __init__(self) -> None:
        self.parents: dict[str, str] = {}

    def root(self, key: str) -> str:
        while parent := self.parents.get(key):
            self.parents[key] = key = self.parents.get(parent, parent)
        return key

    def join(self, first: str, second: str) -> None:
        """Makes one set of two, whose root is that of `first`."""
        first, second = self.root(first), self.root(second)
        if first != second:
            self.parents[second] = first
