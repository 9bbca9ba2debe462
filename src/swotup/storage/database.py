"""The SQLite file: opening it, its transactions, and copying it whole."""

import sqlite3
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, closing, contextmanager, suppress
from pathlib import Path

from sqlalchemy import URL, Connection, create_engine, event
from sqlalchemy.exc import OperationalError

from swotup.model.progress import Progress
from swotup.storage import journal, migrations
from swotup.storage.errors import translate_errors

type Transaction = Connection

BUSY_SECONDS = 120


class Database:
    """An open, migrated database. Threads may share it: each transaction has its own connection."""

    def __init__(
        self,
        path: Path,
        before_migration: Callable[[], object] = lambda: None,
        progress: Progress | None = None,
    ) -> None:
        self.path = path
        self._engine = create_engine(
            URL.create("sqlite", database=str(path)),
            # The driver's own transactions start too late and leave out changes of schema.
            connect_args={"isolation_level": None, "timeout": BUSY_SECONDS},
        )
        event.listen(self._engine, "connect", _configure)
        try:
            with self.read() as transaction:
                version = migrations.stored_version(transaction)
            migrations.refuse_newer(version, path)
            self._use_write_ahead_log()
            if version < migrations.VERSION:
                if version:
                    before_migration()
                with self.write() as transaction:
                    migrations.migrate(transaction, progress or (lambda *_: None))
                if version:
                    self._shrink()
        except BaseException:
            self.close()
            raise

    def read(self) -> AbstractContextManager[Transaction]:
        return self._transaction("BEGIN")

    def write(self) -> AbstractContextManager[Transaction]:
        """Begins a transaction that locks at once, so that what it reads stays true."""
        return self._transaction("BEGIN IMMEDIATE")

    def close(self) -> None:
        self._engine.dispose()

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[Transaction]:
        with translate_errors(self.path), self._engine.begin() as connection:
            connection.exec_driver_sql(begin)
            try:
                yield connection
            finally:
                added = journal.pop_pending(connection)
        journal.write(self.path, added)

    def _shrink(self) -> None:
        """Gives back the room that a migration freed. If it fails, that room is used again."""
        with suppress(sqlite3.OperationalError), connect(self.path) as connection:
            connection.executescript("VACUUM; PRAGMA wal_checkpoint(TRUNCATE)")

    def _use_write_ahead_log(self) -> None:
        deadline = time.monotonic() + BUSY_SECONDS
        with translate_errors(self.path), self._engine.connect() as connection:
            while True:
                try:
                    connection.exec_driver_sql("PRAGMA journal_mode = WAL").all()
                    return
                except OperationalError as error:
                    # SQLite does not wait here for another process that is making the file too.
                    if "locked" not in str(error.orig) or time.monotonic() > deadline:
                        raise
                    time.sleep(0.01)


def snapshot(live: Path, target: Path) -> None:
    """Writes a consistent copy of the database to `target`, even while another process writes."""
    with translate_errors(live), connect(live) as connection:
        connection.execute("VACUUM INTO ?", (str(target),))


def overwrite(live: Path, source: Path) -> None:
    """Replaces the database's content with that of `source`, in one transaction."""
    with translate_errors(live), connect(source) as old, connect(live) as connection:
        _configure(connection, None)
        old.backup(connection)


def connect(path: Path) -> closing[sqlite3.Connection]:
    return closing(sqlite3.connect(path, timeout=BUSY_SECONDS))


def _configure(connection: sqlite3.Connection, _record: object) -> None:
    connection.execute("PRAGMA synchronous = FULL")
    # On macOS, a plain fsync leaves the data in the drive's cache. Other systems ignore this.
    connection.execute("PRAGMA fullfsync = ON")
    connection.execute("PRAGMA cache_size = -4000")
