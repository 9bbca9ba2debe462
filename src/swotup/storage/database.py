"""The SQLite file and its transactions."""

import sqlite3
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from pathlib import Path
from typing import TypeAlias

from sqlalchemy import URL, Connection, create_engine, event
from sqlalchemy.exc import OperationalError

from swotup.model.errors import UserError
from swotup.storage import migrations

Transaction: TypeAlias = Connection

BUSY_SECONDS = 60


class Database:
    """Safe to use from several threads: each transaction takes a connection of its own."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._engine = create_engine(
            URL.create("sqlite", database=str(path)),
            # The driver's own transactions start too late and leave out changes of schema.
            connect_args={"isolation_level": None, "timeout": BUSY_SECONDS},
        )
        event.listen(self._engine, "connect", _configure)
        with self.read() as transaction:
            version = migrations.version(transaction)
        if version > migrations.VERSION:
            raise UserError(f"{path} was written by a newer swotup. Upgrade to open it.")
        if version < migrations.VERSION:
            with self.write() as transaction:
                migrations.migrate(transaction)

    def read(self) -> AbstractContextManager[Transaction]:
        return self._transaction("BEGIN")

    def write(self) -> AbstractContextManager[Transaction]:
        """Holds the write lock from the start, so that what it read is still true at the end."""
        return self._transaction("BEGIN IMMEDIATE")

    def close(self) -> None:
        self._engine.dispose()

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[Transaction]:
        try:
            with self._engine.begin() as connection:
                connection.exec_driver_sql(begin)
                yield connection
        except OperationalError as error:
            raise UserError(f"{self.path}: {error.orig}. Nothing was saved.") from error


def _configure(connection: sqlite3.Connection, _record: object) -> None:
    connection.execute("PRAGMA journal_mode = WAL")
    connection.execute("PRAGMA synchronous = FULL")
    connection.execute("PRAGMA cache_size = -16000")
