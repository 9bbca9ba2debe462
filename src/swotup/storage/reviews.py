"""The log's reviews, which are most of its events: one packed row a subject."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import batched
from typing import Any

from sqlalchemy import Connection, Row, Select, func, select
from sqlalchemy.dialects.sqlite import insert

from swotup.model import review_records
from swotup.model.clock import DayNumber
from swotup.model.events import Event, Review
from swotup.model.review_records import ReviewRow
from swotup.storage import checksum
from swotup.storage.bulk import in_list, insert_rows, rows_for, update_rows
from swotup.storage.schema import aliases, cards, events, review_days, reviews

_BATCH_ROWS = 5000
_ROW = [reviews.c[name] for name in ReviewRow._fields]
_ROWS = select(*_ROW).where(in_list(reviews.c.subject))
_WHOLE_ROWS = select(reviews).where(in_list(reviews.c.subject))
# The empty suffix keeps SQLite on the index of subjects.
_UNDOS = select(events.c.subject, func.json_extract(events.c.body, "$.target")).where(
    in_list(events.c.subject), events.c.kind + "" == "undo"
)
_ADD_TO_DAY = insert(review_days).on_conflict_do_update(
    set_={"reviews": review_days.c.reviews + insert(review_days).excluded.reviews}
)
OF_CARDS = (
    select(cards.c.id)
    .select_from(reviews)
    .outerjoin(aliases, aliases.c.key == reviews.c.subject)
    .join(cards, cards.c.id == func.coalesce(aliases.c.card, reviews.c.subject))
)
"""Joins each row of reviews to its card."""


def load(transaction: Connection, subjects: Iterable[str]) -> list[ReviewRow]:
    return list(map(ReviewRow._make, rows_for(transaction, _ROWS, subjects)))


def with_rows(query: Select[*tuple[Any, ...]]) -> Select[*tuple[Any, ...]]:
    """Returns a query like `OF_CARDS` with the columns that `standing` needs."""
    return query.add_columns(*_ROW)


def standing(
    transaction: Connection, rows: Sequence[Row[*tuple[Any, ...]]]
) -> Iterator[tuple[Row[*tuple[Any, ...]], Event, Review]]:
    """Yields each review in rows of `with_rows` that was not undone, with its row."""
    undone = _undone(transaction, [row.subject for row in rows]) if rows else {}
    for row in rows:
        targets = undone.get(row.subject, ())
        for event in review_records.unpack(ReviewRow(row.subject, row.records, row.extras)):
            if event.id not in targets and isinstance(event.body, Review):
                yield row, event, event.body


def _undone(transaction: Connection, subjects: Iterable[str]) -> dict[str, set[int]]:
    """Returns the ids of the undone events of each of these subjects that has any."""
    found = defaultdict(set)
    for subject, target in rows_for(transaction, _UNDOS, subjects):
        found[subject].add(target)
    return found


def study_days(transaction: Connection) -> list[DayNumber]:
    """Returns the days on which any card was reviewed, in order."""
    query = select(review_days.c.day).where(review_days.c.reviews > 0)
    return list(transaction.scalars(query.order_by(review_days.c.day)))


def by_seq(transaction: Connection, first: int, last: int) -> list[Iterator[Event] | None]:
    """Returns, for each `seq` in the range that is a review's, an iterator that has it next.

    They must be asked in order. So a long log is never unpacked all at once.
    """
    places: list[Iterator[Event] | None] = [None] * (last - first + 1)
    for row in transaction.execute(select(*_ROW).where(reviews.c.last_seq >= first)):
        unpacked = review_records.unpack(ReviewRow._make(row))
        for seq in review_records.seqs(row.records):
            if seq < first:
                next(unpacked)
            elif seq <= last:
                places[seq - first] = unpacked
    return places


@dataclass(slots=True)
class _OpenRow:
    number: int | None
    last_seq: int
    last_day: DayNumber
    last_ms: int
    records: bytearray
    extras: list[str]
    crc: int
    """Of the row as it was read."""


class ReviewWriter:
    """Gathers new reviews, so that a row is written once however many arrive for it."""

    def __init__(self, transaction: Connection) -> None:
        self._transaction = transaction
        self._rows: dict[str, _OpenRow] = {}
        self._grown: set[str] = set()
        self._days = Counter[DayNumber]()
        self._undone: dict[str, set[int]] = {}
        self.known_ids: set[int] = set()
        """Of the reviews that the open rows held when they were read."""

    def open(self, subjects: Collection[str]) -> None:
        """Reads the rows of these subjects. It must come before any of their events is added."""
        if not (new := [subject for subject in subjects if subject not in self._rows]):
            return
        for row in rows_for(self._transaction, _WHOLE_ROWS, new):
            number, subject, seq, day, at_ms, records, extras = row
            crc = checksum.of_review_row(row[1:])
            self._rows[subject] = _OpenRow(
                number, seq, day, at_ms, bytearray(records), [extras], crc
            )
            self.known_ids.update(review_records.ids(records))
        for subject in new:
            if subject not in self._rows:
                self._rows[subject] = _OpenRow(None, 0, 0, -(2**62), bytearray(), [], 0)
        self._undone |= _undone(self._transaction, new)

    def add(self, seq: int, event: Event, review: Review) -> None:
        subject, day = event.subject, event.day
        row = self._rows[subject]
        record, extra = review_records.pack(seq, event, review)
        row.records += record
        if extra:
            row.extras.append(extra)
        row.last_seq = seq
        row.last_day = max(row.last_day, day)
        row.last_ms = max(row.last_ms, event.at_ms)
        self._grown.add(subject)
        if event.id not in self._undone.get(subject, ()):
            self._days[day] += 1

    def undo(self, subject: str, target: int) -> None:
        """Takes an undone review off its day's count, whether it arrives before or after this."""
        row, targets = self._rows[subject], self._undone.setdefault(subject, set())
        if target not in targets:
            targets.add(target)
            held = ReviewRow(subject, bytes(row.records), "".join(row.extras))
            self._days.subtract(e.day for e in review_records.unpack(held) if e.id == target)

    def save(self) -> None:
        """Writes the rows that have grown, and brings the checksum and the days up to date."""
        names, change = reviews.c.keys(), 0
        for batch in batched(sorted(self._grown), _BATCH_ROWS, strict=False):
            rows = []
            for subject in batch:
                row = self._rows.pop(subject)
                latest = (row.last_seq, row.last_day, row.last_ms)
                values = (subject, *latest, bytes(row.records), "".join(row.extras))
                change += checksum.of_review_row(values) - row.crc
                rows.append((row.number, *values))
            insert_rows(self._transaction, reviews, names, [r for r in rows if r[0] is None])
            update_rows(self._transaction, reviews, names, [r for r in rows if r[0] is not None])
        if change:
            checksum.add_for_reviews(self._transaction, change)
        if self._days:
            days = [{"day": day, "reviews": count} for day, count in self._days.items()]
            self._transaction.execute(_ADD_TO_DAY, days)
