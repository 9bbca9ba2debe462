"""A second copy of the latest events, in a plain file beside the database.

With a backup it makes the whole log, whatever part of the database is damaged.
"""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from zlib import crc32

import msgspec
from sqlalchemy import Connection

from swotup.model.events import Event

# More at once is an import or a first sync, and so can be had again.
_MOST_AT_ONCE = 5000
_PENDING = "events for the journal"


def _paths(database: Path) -> tuple[Path, Path]:
    return database.with_name("recent.events"), database.with_name("earlier.events")


def hold(transaction: Connection, new: Sequence[Event]) -> None:
    """They are written if the transaction commits."""
    pending = transaction.info.setdefault(_PENDING, [])
    if len(pending) <= _MOST_AT_ONCE:
        pending += new[: _MOST_AT_ONCE + 1]


def take(transaction: Connection) -> list[Event]:
    pending: list[Event] = transaction.info.pop(_PENDING, [])
    return pending if len(pending) <= _MOST_AT_ONCE else []


def write(database: Path, committed: Iterable[Event]) -> None:
    lines = map(msgspec.json.encode, committed)
    # The break comes first, so that a line cut short does not spoil the next.
    if data := b"".join(b"\n%08x%s" % (crc32(line), line) for line in lines):
        with suppress(OSError), _paths(database)[0].open("ab") as file:
            file.write(data)


def read(database: Path) -> list[Event]:
    found, decode = [], msgspec.json.Decoder(Event).decode
    for path in reversed(_paths(database)):
        with suppress(OSError):
            for line in path.read_bytes().split(b"\n"):
                if line[:8] == b"%08x" % crc32(line[8:]):
                    with suppress(msgspec.DecodeError):
                        found.append(decode(line[8:]))
    return found


def rotate(database: Path) -> None:
    """After a backup. What came since the one before stays, should the new one go bad."""
    recent, earlier = _paths(database)
    with suppress(OSError):
        recent.replace(earlier)


def clear(database: Path) -> None:
    for path in _paths(database):
        path.unlink(missing_ok=True)
