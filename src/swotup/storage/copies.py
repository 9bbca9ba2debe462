"""Whole database files: copying, and saving what can be saved of a damaged one."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, suppress
from pathlib import Path

import msgspec

from swotup.model.events import Event
from swotup.storage.database import BUSY_SECONDS
from swotup.storage.errors import explained
from swotup.storage.events import to_event

_BAD_ROWS_IN_A_RUN = 20_000


def _open(path: Path) -> closing[sqlite3.Connection]:
    return closing(sqlite3.connect(path, timeout=BUSY_SECONDS))


def open_untouched(path: Path) -> sqlite3.Connection:
    return sqlite3.connect(f"{path.absolute().as_uri()}?mode=ro", uri=True, timeout=BUSY_SECONDS)


def snapshot(live: Path, target: Path) -> None:
    """A consistent copy, even while another process writes."""
    with explained(live), _open(live) as connection:
        connection.execute("VACUUM INTO ?", (str(target),))


def overwrite(live: Path, source: Path) -> None:
    """In one transaction, so that a crash or another open program never meets half of it."""
    with explained(live), _open(source) as old, _open(live) as connection:
        old.backup(connection)


def salvage(path: Path) -> Iterator[Event]:
    """The events that can still be read, stepping over the damaged pages."""
    query = "SELECT seq, id, at_ms, day, subject, body FROM events WHERE seq > ? ORDER BY seq"
    with suppress(sqlite3.DatabaseError), closing(open_untouched(path)) as connection:
        # Lets SQLite read a file that is shorter than its header says.
        connection.execute("PRAGMA writable_schema = ON")
        seq = failures = 0
        while failures < _BAD_ROWS_IN_A_RUN:
            try:
                for found, *row in connection.execute(query, (seq,)):
                    seq, failures = max(seq + 1, found), 0
                    with suppress(ValueError, msgspec.DecodeError, TypeError):
                        event = msgspec.json.encode(to_event(*row))
                        yield msgspec.json.decode(event, type=Event)
                return
            except sqlite3.DatabaseError, UnicodeDecodeError:
                seq, failures = seq + 1, failures + 1
