"""Turns SQLite's failures into messages for the user."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from sqlalchemy.exc import DBAPIError

from swotup.errors import DamagedDatabase, UserError

_READ_ONLY = "it or its folder is read-only. Allow writing there, or set SWOTUP_HOME"
_CAUSES = {
    sqlite3.SQLITE_FULL: "the disk is full. Free some space",
    sqlite3.SQLITE_IOERR: "the disk refused the data, and may be full or unplugged",
    sqlite3.SQLITE_READONLY: _READ_ONLY,
    sqlite3.SQLITE_CANTOPEN: _READ_ONLY,
    sqlite3.SQLITE_PERM: _READ_ONLY,
    sqlite3.SQLITE_BUSY: "another program is keeping it busy. Try again",
}


def suspect_flag_file(database: Path) -> Path:
    """Returns the path of the file that makes the next start check the database in full."""
    return database.with_suffix(".doubtful")


def flag_damage(database: Path) -> DamagedDatabase:
    """Marks the database for a full check at the next start, and returns the error to raise."""
    with suppress(OSError):
        suspect_flag_file(database).touch()
    return DamagedDatabase(f"{database} is damaged. Start swotup again to fix it.")


@contextmanager
def translate_errors(path: Path) -> Iterator[None]:
    """Raises a UserError in place of an SQLite error that the user can do something about."""
    try:
        yield
    except (DBAPIError, sqlite3.Error) as error:
        cause = error.orig if isinstance(error, DBAPIError) else error
        code = getattr(cause, "sqlite_errorcode", 0) & 0xFF
        if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB):
            raise flag_damage(path) from error
        if code in _CAUSES:
            raise UserError(f"Not saved. Cannot write to {path}: {_CAUSES[code]}.") from error
        raise
