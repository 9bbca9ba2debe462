"""Replays many cards at once, on arrays: every card's first event, then every second one.

It gives exactly what `replay.py` does. The schedulers' formulas are shared, and all events but
reviews go through `replay`. Only `_review` repeats a rule, `Rules.review`.
"""

import math
from collections.abc import Callable, Mapping, Sequence
from functools import cache, partial
from itertools import pairwise, starmap
from types import SimpleNamespace
from typing import Any
from zlib import crc32

import numpy as np
from msgspec.structs import astuple
from numpy.typing import NDArray

from swotup.model.clock import ZONE_DAYS, DayNumber
from swotup.model.events import Event, Renamed, Undo
from swotup.model.review_records import (
    DAY_MS,
    DURATION_MASK,
    FIRST_DAY,
    RECORD,
    RECORD_DTYPE,
    CardLog,
)
from swotup.model.state import (
    MATURE_DAYS,
    PACKED_REVIEW,
    PACKED_REVIEW_DTYPE,
    CardState,
    Grade,
    Phase,
)
from swotup.scheduling.fsrs import Fsrs, Memory
from swotup.scheduling.replay import replay
from swotup.scheduling.rules import FUZZ_ABOVE_DAYS, Rules

type Array = NDArray[Any]
type Columns = dict[str, Array]
"""Fields of many states, with 0 for a day that is None."""

_FIELDS = CardState.__struct_fields__
_OPTIONAL_DAYS = [name for name in _FIELDS if getattr(CardState(), name) is None]
_LEAST_CARDS = 20
"""With fewer histories left than this, arrays are the slower way."""
_ANY_DAY = 10**7

# NumPy's own exp and power may differ from Python's in the last bit, and so move a due date.
_EXACT = SimpleNamespace(
    exp=lambda x: np.fromiter(map(math.exp, x.tolist()), float) if np.ndim(x) else math.exp(x),
    power=np.float_power,
    minimum=np.minimum,
    maximum=np.maximum,
    where=np.where,
)


def replay_many(
    logs: Mapping[str, CardLog], rules: Rules, today: DayNumber
) -> dict[str, tuple[CardState, bytes]]:
    """Returns each card's state and packed history, but leaves out those that need `replay`.

    These have a date in the future or out of order, a review that fits no record, or a very long
    history.
    """
    ids = list(logs)
    log, others = _as_columns(list(logs.values()))
    card, day = log["card"], log["day"]
    is_odd = np.zeros(len(ids), bool)
    is_odd[card[(day > today + ZONE_DAYS) | (log["version"] == 0)]] = True
    is_odd[card[1:][(card[1:] == card[:-1]) & (day[1:] < day[:-1])]] = True
    lengths = np.bincount(card, minlength=len(ids))
    is_odd |= lengths > np.sort(lengths)[-_LEAST_CARDS:][0]
    starts = np.cumsum(lengths) - lengths
    lengths[is_odd] = 0

    new_state = zip(_FIELDS, astuple(rules.new_state), strict=True)
    states = {name: np.full(len(ids), 0 if value is None else value) for name, value in new_state}
    seeds = np.array([crc32(f"{card_id} ".encode()) for card_id in ids])
    phase, advance = np.full(len(card), Phase.PRACTICE), _advancer(rules)
    for step in range(lengths.max()):
        cards = np.flatnonzero(lengths > step)
        at = starts[cards] + step
        is_other = log["other"][at] >= 0
        if is_other.any():
            chosen, events = cards[is_other], log["other"][at[is_other]].tolist()
            after = [
                astuple(replay("", [others[event]], rules, (state, b""), today=today)[0])
                for event, state in zip(events, _as_states(states, chosen), strict=True)
            ]
            for name, values in zip(_FIELDS, zip(*after, strict=True), strict=True):
                states[name][chosen] = [value or 0 for value in values]
        is_review = ~is_other & (log["practice"][at] == 0)
        cards, at = cards[is_review], at[is_review]
        state = {name: column[cards] for name, column in states.items()}
        phase[at] = _phases(state, day[at])
        reviews = {name: log[name][at] for name in ("grade", "day", "version")}
        for name, column in _review(state, reviews, seeds[cards], rules, advance).items():
            states[name][cards] = column

    histories = _histories(log | {"phase": phase}, len(ids))
    results = zip(ids, _as_states(states, np.arange(len(ids))), histories, is_odd, strict=True)
    return {card_id: (state, history) for card_id, state, history, odd in results if not odd}


def _as_columns(logs: Sequence[CardLog]) -> tuple[Columns, list[Event]]:
    """Returns the events that count, by card and in order. `other` indexes the list, or is -1."""
    rows = [(card, row.records) for card, log in enumerate(logs) for row in log.rows]
    records = np.frombuffer(b"".join(data for _, data in rows), RECORD_DTYPE)
    counts = np.array([len(data) // RECORD.size for _, data in rows], np.int64)
    times, flags = records["times"], records["flags"].astype(np.int64)
    at_ms, low = (times >> 22).astype(np.int64), (times & 2**22 - 1).astype(np.int64)
    columns = {
        "card": np.repeat(np.array([card for card, _ in rows], np.int64), counts),
        "id": records["id"],
        "at_ms": at_ms,
        "day": FIRST_DAY + at_ms // DAY_MS + (low >> 20),
        "other": np.full(len(records), -1),
        "duration_ms": low & DURATION_MASK,
        "grade": flags % 4 + 1,
        "practice": flags & 4,
        "version": flags >> 3,
    }
    others: list[Event] = []
    added, undone = [], set()
    for card, log in enumerate(logs):
        for event in log.others:
            if isinstance(event.body, Undo):
                undone.add((card, event.body.target))
            elif not isinstance(event.body, Renamed):
                added.append((card, event.id, event.at_ms, event.day, len(others), 0, 0, 0, 1))
                others.append(event)
    more = np.array(added, np.int64).reshape(-1, len(columns)).T
    columns = {name: np.append(columns[name], its) for name, its in zip(columns, more, strict=True)}
    order = _order(columns)
    if undone:
        pairs = zip(columns["card"][order].tolist(), columns["id"][order].tolist(), strict=True)
        order = order[~np.fromiter(map(undone.__contains__, pairs), bool)]
    return {name: column[order] for name, column in columns.items()}, others


def _order(log: Columns) -> Array:
    """Returns the indices by card, time and id. Most cards have their events in order already."""
    order = np.argsort(log["card"], kind="stable")
    card, at_ms = log["card"][order], log["at_ms"][order]
    is_mixed = np.isin(card, card[1:][(card[1:] == card[:-1]) & (at_ms[1:] <= at_ms[:-1])])
    mixed = order[is_mixed]
    order[is_mixed] = mixed[np.lexsort([log[name][mixed] for name in ("id", "at_ms", "card")])]
    return order


def _as_states(states: Columns, cards: Array) -> list[CardState]:
    fields = {name: column[cards].tolist() for name, column in states.items()}
    for name in _OPTIONAL_DAYS:
        fields[name] = [day or None for day in fields[name]]
    return list(starmap(CardState, zip(*fields.values(), strict=True)))


def _histories(log: Columns, cards: int) -> list[bytes]:
    """Returns each card's reviews, packed."""
    is_review = log["other"] < 0
    packed = np.empty(is_review.sum(), PACKED_REVIEW_DTYPE)
    for name, _ in PACKED_REVIEW_DTYPE:
        packed[name] = log[name][is_review]
    ends = np.cumsum(np.bincount(log["card"][is_review], minlength=cards)) * PACKED_REVIEW.size
    data = packed.tobytes()
    return [data[start:end] for start, end in pairwise([0, *ends.tolist()])]


def _phases(state: Columns, day: Array) -> Array:
    tests = [state["due_day"] == 0, day <= state["last_day"], state["interval_days"] >= MATURE_DAYS]
    return np.select(tests, [Phase.FIRST, Phase.REPEAT, Phase.MATURE], Phase.YOUNG)


type _Advance = Callable[[Columns, Columns], tuple[Columns, Array]]
"""A scheduler's `advance`. It returns the fields that it sets, and where it keeps the due day."""


def _review(
    state: Columns, reviews: Columns, seeds: Array, rules: Rules, advance: _Advance
) -> Columns:
    """Returns the fields that `Rules.review` sets. The days of each card must be in order."""
    day, missed, is_new = reviews["day"], reviews["grade"] == Grade.AGAIN, state["due_day"] == 0
    after, is_kept = advance(state, reviews)
    base_days = np.minimum(after["base_days"], rules.maximum_days)
    days, is_long = base_days.copy(), (base_days > FUZZ_ABOVE_DAYS) & ~missed
    counts = map(b"%d".__mod__, state["reviews"][is_long].tolist())
    crcs = np.fromiter(map(crc32, counts, seeds[is_long].tolist(), strict=True), np.int64)
    fuzzed = np.rint(days[is_long] * (1 + (crcs / 2**31 - 1) * rules.fuzz))
    days[is_long] = np.minimum(fuzzed, rules.maximum_days)
    was_missed_today = state["relearning"] & (day == state["last_day"])
    return after | {
        "due_day": np.select([missed, is_kept], [day, state["due_day"]], day + days),
        "interval_days": np.select([missed, is_kept], [0, state["interval_days"]], days),
        "base_days": base_days,
        "relearning": missed,
        "reviews": state["reviews"] + 1,
        "lapses": state["lapses"] + (missed & ~is_new & ~was_missed_today),
        "first_day": np.where(is_new, day, state["first_day"]),
        "last_day": day,
        "buried_until": np.zeros_like(day),
    }


def _advancer(rules: Rules) -> _Advance:
    scheduler = rules.scheduler
    if isinstance(scheduler, Fsrs):
        memory = Memory(scheduler.weights, _EXACT)
        return partial(_advance_fsrs, memory, scheduler.desired_retention)

    # SM-2 goes by a few small numbers, so most reviews repeat an earlier one.
    @cache
    def once(case: tuple[int, ...]) -> tuple[int, int, int, bool]:
        repetitions, ease, base_days, lapses, is_seen, late_days, grade, version = case
        before = CardState(
            due_day=_ANY_DAY if is_seen else None,
            base_days=base_days,
            ease_thousandths=ease,
            repetitions=repetitions,
            lapses=lapses,
        )
        after = scheduler.advance(before, Grade(grade), _ANY_DAY + late_days, version)
        days = min(after.base_days, rules.maximum_days)
        return after.repetitions, after.ease_thousandths, days, after is before

    def advance(state: Columns, reviews: Columns) -> tuple[Columns, Array]:
        names, is_seen = ("repetitions", "ease_thousandths", "base_days"), state["due_day"] > 0
        late_days = np.maximum(reviews["day"] - state["due_day"], -1) * is_seen
        inputs = [*(state[name] for name in names), np.sign(state["lapses"]), is_seen, late_days]
        inputs += reviews["grade"], reviews["version"]
        cases = zip(*(column.tolist() for column in inputs), strict=True)
        *fields, is_kept = np.array(list(map(once, cases)), np.int64).reshape(-1, 4).T
        return dict(zip(names, fields, strict=True)), is_kept > 0

    return advance


def _advance_fsrs(
    memory: Memory, retention: float, state: Columns, reviews: Columns
) -> tuple[Columns, Array]:
    grade, is_known = reviews["grade"], (state["stability_days"] > 0) & (state["last_day"] > 0)
    before = np.array([state["stability_days"], state["difficulty"]])
    before[:, ~is_known] = memory.from_interval(
        state["interval_days"][~is_known], state["ease_thousandths"][~is_known] / 1000
    )
    last_day = np.where(is_known, state["last_day"], state["due_day"] - state["interval_days"])
    elapsed_days = np.maximum(0, reviews["day"] - last_day)
    after = np.array(memory.after(before[0], before[1], elapsed_days, grade))
    is_first = ~is_known & (state["due_day"] == 0)
    after[:, is_first] = memory.first(grade[is_first])
    days = np.maximum(1, np.rint(memory.days_until(after[0], retention))).astype(np.int64)
    fields = {"base_days": days, "stability_days": after[0], "difficulty": after[1]}
    return fields, np.zeros(len(days), bool)
