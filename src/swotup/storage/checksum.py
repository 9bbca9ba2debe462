"""A running checksum of the event log. SQLite keeps none, so it cannot notice a changed grade."""

from zlib import crc32

from swotup.storage import meta
from swotup.storage.database import Transaction

_META_KEY = "checksum of the log"
_ROWS_AT_ONCE = 5000
_ROWS = f"""
    SELECT max(seq), CAST(group_concat(line, char(10)) AS BLOB) FROM (
        SELECT seq, printf('%d %d %d %d', seq, id, at_ms, day) || subject || kind || body AS line
        FROM events WHERE seq > ? AND seq <= ? ORDER BY seq LIMIT {_ROWS_AT_ONCE}
    )"""
_END = 2**63 - 1


def extend(transaction: Transaction) -> None:
    """Adds the newly appended events to the stored checksum."""
    seq, total = _stored(transaction)
    seq, more = _add_up(transaction, seq, _END)
    meta.put(transaction, _META_KEY, f"{seq} {total + more}")


def matches_log(transaction: Transaction) -> bool:
    """Returns whether the events still add up to the stored checksum."""
    seq, total = _stored(transaction)
    return _add_up(transaction, 0, seq) == (seq, total)


def _stored(transaction: Transaction) -> tuple[int, int]:
    """Returns the last `seq` that the checksum covers, and the checksum."""
    seq, total = (meta.get(transaction, _META_KEY) or "0 0").split()
    return int(seq), int(total)


def _add_up(transaction: Transaction, after: int, last: int) -> tuple[int, int]:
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
