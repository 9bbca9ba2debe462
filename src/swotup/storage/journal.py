"""A second copy of the latest events, in a plain file beside the database.

The latest backup and the journal together restore the log, however the database is damaged.
"""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from zlib import crc32

import msgspec
from sqlalchemy import Connection

from swotup.model.events import Event

# A larger transaction is an import or a first sync, which can be repeated, so it is left out.
_MOST_AT_ONCE = 5000
_PENDING = "events for the journal"


def _paths(database: Path) -> tuple[Path, Path]:
    return database.with_name("recent.events"), database.with_name("earlier.events")


def add_pending(transaction: Connection, new: Sequence[Event]) -> None:
    """Queues the events, to be written to the journal if the transaction commits."""
    pending = transaction.info.setdefault(_PENDING, [])
    if len(pending) <= _MOST_AT_ONCE:
        pending += new[: _MOST_AT_ONCE + 1]


def pop_pending(transaction: Connection) -> list[Event]:
    """Removes and returns the transaction's queued events; none if there are too many."""
    pending: list[Event] = transaction.info.pop(_PENDING, [])
    return pending if len(pending) <= _MOST_AT_ONCE else []


def write(database: Path, committed: Iterable[Event]) -> None:
    """Appends the events, a line each with its CRC. A failure to write is ignored."""
    lines = map(msgspec.json.encode, committed)
    # The break comes first, so that a line cut short does not spoil the next.
    if data := b"".join(b"\n%08x%s" % (crc32(line), line) for line in lines):
        with suppress(OSError), _paths(database)[0].open("ab") as file:
            file.write(data)


def read(database: Path) -> list[Event]:
    """Returns the journal's events, oldest first, skipping damaged lines."""
    found = []
    decode = msgspec.json.Decoder(Event).decode
    for path in reversed(_paths(database)):
        with suppress(OSError):
            for line in path.read_bytes().split(b"\n"):
                if line[:8] == b"%08x" % crc32(line[8:]):
                    with suppress(msgspec.DecodeError):
                        found.append(decode(line[8:]))
    return found


def rotate(database: Path) -> None:
    """Starts a new journal file after a backup. The last one is kept, in case that goes bad."""
    recent, earlier = _paths(database)
    with suppress(OSError):
        recent.replace(earlier)


def clear(database: Path) -> None:
    for path in _paths(database):
        path.unlink(missing_ok=True)
