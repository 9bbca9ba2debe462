"""A second copy of the latest events, in a plain file beside the database.

The latest backup and the journal together restore the log, however the database is damaged.
"""

from base64 import b64decode, b64encode
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import batched
from pathlib import Path
from zlib import crc32, decompress
lazy from compression import zstd

import msgspec
from sqlalchemy import Connection

from swotup.model.events import Event

_BLOCK_EVENTS = 5000
_MOST_PLAIN = 100
_BLOCK, _FORMER_BLOCK = b"s", b"z"
"""What a line of many events starts with. Release 0.1.0 compressed them with zlib."""
_PENDING = "lines for the journal"


def _paths(database: Path) -> tuple[Path, Path]:
    return database.with_name("recent.events"), database.with_name("earlier.events")


def add_pending(transaction: Connection, new: Sequence[Event]) -> None:
    """Queues the events, to be written to the journal if the transaction commits.

    Many at once go in compressed blocks, with the last of them on a plain line.
    """
    pending = transaction.info.setdefault(_PENDING, [])
    if len(new) > _MOST_PLAIN:
        for block in batched(new[:-1], _BLOCK_EVENTS, strict=False):
            pending.append(_BLOCK + b64encode(zstd.compress(msgspec.json.encode(block), level=1)))
        new = new[-1:]
    pending += map(msgspec.json.encode, new)


def pop_pending(transaction: Connection) -> list[bytes]:
    """Removes and returns the transaction's queued lines."""
    pending: list[bytes] = transaction.info.pop(_PENDING, [])
    return pending


def write(database: Path, lines: Sequence[bytes]) -> None:
    """Appends the lines, each with its CRC. A failure to write is ignored."""
    # The break comes first, so that a line cut short does not spoil the next.
    if data := b"".join(b"\n%08x%s" % (crc32(line), line) for line in lines):
        with suppress(OSError), _paths(database)[0].open("ab") as file:
            file.write(data)


def read(database: Path, *, with_blocks: bool = True) -> list[Event]:
    """Returns the journal's events, oldest first, skipping damaged lines.

    Without the blocks it is quick, and still returns an event of every transaction.
    """
    found = []
    decode = msgspec.json.Decoder(Event).decode
    for line in _intact_lines(database):
        with suppress(msgspec.DecodeError):
            if not line.startswith((_BLOCK, _FORMER_BLOCK)):
                found.append(decode(line))
            elif with_blocks:
                expand = zstd.decompress if line.startswith(_BLOCK) else decompress
                found += msgspec.json.decode(expand(b64decode(line[1:])), type=list[Event])
    return found


def _intact_lines(database: Path) -> Iterator[bytes]:
    for path in reversed(_paths(database)):
        with suppress(OSError):
            lines = path.read_bytes().split(b"\n")
            yield from (line[8:] for line in lines if line[:8] == b"%08x" % crc32(line[8:]))


def rotate(database: Path) -> None:
    """Starts a new journal file after a backup. The last one is kept, in case that goes bad."""
    recent, earlier = _paths(database)
    with suppress(OSError):
        recent.replace(earlier)


def clear(database: Path) -> None:
    for path in _paths(database):
        path.unlink(missing_ok=True)
