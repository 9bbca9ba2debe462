"""A running checksum of the event log. SQLite keeps none, so it cannot notice a changed grade."""

from collections.abc import Sequence
from typing import Any
from zlib import crc32

from sqlalchemy import Connection

from swotup.storage import meta

_META_KEY = "checksum of the log"
_REVIEWS_KEY = "checksum of the reviews"
_ROWS_AT_ONCE = 5000
_ROWS = f"""
    SELECT max(seq), CAST(group_concat(line, char(10)) AS BLOB) FROM (
        SELECT seq, printf('%d %d %d %d', seq, id, at_ms, day) || subject || kind || body AS line
        FROM events WHERE seq > ? AND seq <= ? ORDER BY seq LIMIT {_ROWS_AT_ONCE}
    )"""
_REVIEW_ROWS = "SELECT subject, last_seq, last_day, last_ms, records, extras FROM reviews"
_END = 2**63 - 1


def extend(transaction: Connection) -> None:
    """Adds the newly appended events to the stored checksum."""
    seq, total = _stored(transaction)
    seq, more = _add_up(transaction, seq, _END)
    meta.put(transaction, _META_KEY, f"{seq} {total + more}")


def matches_events(transaction: Connection) -> bool:
    """Returns whether the events still add up to the stored checksum."""
    seq, total = _stored(transaction)
    return _add_up(transaction, 0, seq) == (seq, total)


def of_review_row(values: Sequence[Any]) -> int:
    """Returns the CRC of a row of `reviews`, given without its number."""
    subject, last_seq, last_day, last_ms, records, extras = values
    return crc32(records, crc32(f"{subject} {last_seq} {last_day} {last_ms} {extras}".encode()))


def add_for_reviews(transaction: Connection, change: int) -> None:
    """Adds the difference between rows' new and old CRCs, so that earlier damage still shows."""
    total = int(meta.get(transaction, _REVIEWS_KEY) or 0)
    meta.put(transaction, _REVIEWS_KEY, str(total + change))


def matches_reviews(transaction: Connection) -> bool:
    """Returns whether the reviews still add up to their stored checksum."""
    total = sum(map(of_review_row, transaction.exec_driver_sql(_REVIEW_ROWS)))
    return total == int(meta.get(transaction, _REVIEWS_KEY) or 0)


def restart(transaction: Connection) -> None:
    """Sums the events afresh, after a migration has rewritten them."""
    meta.put(transaction, _META_KEY, "")
    extend(transaction)


def _stored(transaction: Connection) -> tuple[int, int]:
    """Returns the last `seq` that the checksum covers, and the checksum."""
    seq, total = (meta.get(transaction, _META_KEY) or "0 0").split()
    return int(seq), int(total)


def _add_up(transaction: Connection, after: int, last: int) -> tuple[int, int]:
    """Returns the last `seq` found in the range, and the sum of its events' CRCs."""
    total = 0
    while True:
        reached, lines = transaction.exec_driver_sql(_ROWS, (after, last)).one()
        if not lines or reached <= after:
            return after, total
        total += sum(map(crc32, lines.split(b"\n")))
        if reached - after < _ROWS_AT_ONCE:
            return reached, total
        after = reached
