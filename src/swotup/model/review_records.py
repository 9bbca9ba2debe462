"""The stored form of a subject's reviews: a record of 21 bytes each, and JSON for what is rare."""

import struct
from collections.abc import Iterator
from datetime import date
from typing import NamedTuple

import msgspec

from swotup.model.clock import DayNumber
from swotup.model.events import Event, Review
from swotup.model.state import Grade

RECORD = struct.Struct("<QIQB")
"""The id, the place in the log (`seq`), the times and the flags.

From the top bit down, the times are `at_ms` (42 bits), the study day's distance from the date in
UTC (2) and `duration_ms` (20). The flags are `rules` (5 bits), `practice` (1) and the grade (2).
A review that does not fit has zero for both, and its `Extra` tells all.
"""
RECORD_DTYPE = [("id", "<i8"), ("seq", "<u4"), ("times", "<u8"), ("flags", "u1")]
"""The same layout, for `numpy.frombuffer`."""

DAY_MS = 86_400_000
FIRST_DAY = date(1970, 1, 1).toordinal() - 2
"""The day of a record whose times are zero. A study day is at most 2 before the date in UTC."""
DURATION_MASK = 2**20 - 1

_FLAGS = [(Grade(flags % 4 + 1), bool(flags & 4), flags >> 3) for flags in range(256)]


class Extra(msgspec.Struct, frozen=True, array_like=True):
    """A review that holds more than its record, such as a typed answer."""

    seq: int
    at_ms: int
    day: DayNumber
    body: Review


class ReviewRow(NamedTuple):
    """The reviews that were logged under one subject, in the order of their arrival."""

    subject: str
    records: bytes
    extras: str
    """A line of JSON for each `Extra`."""


_decode_extras = msgspec.json.Decoder(Extra).decode_lines


def pack(seq: int, event: Event, review: Review) -> tuple[bytes, str]:
    """Returns the review's record, and its line of extras if it needs one."""
    at_ms, duration_ms, rules = event.at_ms, review.duration_ms, review.rules
    distance = event.day - FIRST_DAY - at_ms // DAY_MS
    if 0 <= at_ms < 2**42 and 0 <= distance < 4 and duration_ms <= DURATION_MASK and rules < 32:
        times = at_ms << 22 | distance << 20 | duration_ms
        flags = rules << 3 | review.practice << 2 | review.grade - 1
        record = RECORD.pack(event.id, seq, times, flags)
        # Compared whole, so that a field which is added later cannot be lost.
        if review == Review(review.grade, duration_ms, review.practice, rules=rules):
            return record, ""
    else:
        record = RECORD.pack(event.id, seq, 0, 0)
    return record, msgspec.json.encode(Extra(seq, at_ms, event.day, review)).decode() + "\n"


def unpack(row: ReviewRow) -> Iterator[Event]:
    """Yields the reviews of a row, with every field as it was logged."""
    subject, records, lines = row
    extras = {extra.seq: extra for extra in _decode_extras(lines)} if lines else None
    for event_id, seq, times, flags in RECORD.iter_unpack(records):
        if extras and (extra := extras.get(seq)):
            yield Event(event_id, extra.at_ms, extra.day, subject, extra.body)
        else:
            at_ms, (grade, practice, rules) = times >> 22, _FLAGS[flags]
            day = FIRST_DAY + at_ms // DAY_MS + (times >> 20 & 3)
            review = Review(grade, times & DURATION_MASK, practice, rules=rules)
            yield Event(event_id, at_ms, day, subject, review)


def ids(records: bytes) -> list[int]:
    return [record[0] for record in RECORD.iter_unpack(records)]


def seqs(records: bytes) -> list[int]:
    return [record[1] for record in RECORD.iter_unpack(records)]


class CardLog(NamedTuple):
    """All events of a card, under any of its keys, with the reviews still packed."""

    rows: list[ReviewRow]
    others: list[Event]

    def events(self) -> list[Event]:
        """Returns the events, in no particular order."""
        found = list(self.others)
        for row in self.rows:
            found += unpack(row)
        return found
