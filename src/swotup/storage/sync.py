"""Which ranges of the log the files in a sync folder hold."""

from collections.abc import Iterator
from typing import NamedTuple

import msgspec
from sqlalchemy import func, select

from swotup.storage.bulk import insert_rows
from swotup.storage.database import Transaction
from swotup.storage.schema import events, sync_files


class SharedFile(NamedTuple):
    """A file that was read or written, and the range of this log's events that it holds."""

    stamp: str
    digest: str
    """Of the content, which a copy under another name shares."""
    first_seq: int
    last_seq: int


def load_files(transaction: Transaction) -> list[SharedFile]:
    return list(map(SharedFile._make, transaction.execute(select(sync_files))))


def save_file(transaction: Transaction, file: SharedFile) -> None:
    insert_rows(transaction, sync_files, SharedFile._fields, [file], on_conflict="IGNORE")


def last_seq(transaction: Transaction) -> int:
    """Returns the sequence number of the latest event in this log, or 0."""
    return transaction.scalar(select(func.max(events.c.seq))) or 0


def events_as_json(transaction: Transaction, first: int, last: int) -> Iterator[tuple[int, bytes]]:
    """Yields the sequence number and JSON of each event in the range, without decoding it."""
    names = ("id", "at_ms", "day", "subject")
    query = select(events.c.seq, events.c.body, *(events.c[name] for name in names))
    rows = transaction.execute(
        query.where(events.c.seq.between(first, last)).order_by(events.c.seq)
    )
    for seq, body, *head in rows.all():
        yield seq, msgspec.json.encode(dict(zip(names, head, strict=True), body=msgspec.Raw(body)))
