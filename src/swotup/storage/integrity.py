"""Checks a whole database file for damage."""

import sqlite3
from pathlib import Path

import msgspec
from sqlalchemy import Connection, NullPool, Table, Text, create_engine, select
from sqlalchemy.exc import DBAPIError

from swotup.errors import DamagedDatabase
from swotup.model.notes import decode_note
from swotup.storage import checksum, index, migrations
from swotup.storage.copies import open_untouched
from swotup.storage.errors import explained
from swotup.storage.schema import cards, events, metadata

_STORED_AS = {int: "integer", bool: "integer", float: "real", str: "text", bytes: "blob"}


def checked_version(path: Path) -> int | None:
    """The version of its schema, or None if it is damaged. A full disk or the like is an error."""
    engine = create_engine("sqlite://", creator=lambda: open_untouched(path), poolclass=NullPool)
    try:
        with explained(path), engine.connect() as connection:
            connection.exec_driver_sql("BEGIN")
            if connection.exec_driver_sql("PRAGMA integrity_check(1)").scalar() != "ok":
                return None
            version = migrations.version(connection)
            if version == migrations.VERSION and not _content_is_sound(connection):
                return None
            return version
    except DamagedDatabase, DBAPIError, sqlite3.Error, msgspec.DecodeError, ValueError:
        return None


def _content_is_sound(connection: Connection) -> bool:
    """Raises where a value cannot even be read."""
    index.load_decks(connection)
    for note in connection.scalars(select(cards.c.note)):
        decode_note(note)
    others = (table for table in metadata.sorted_tables if table is not events)
    return checksum.holds(connection) and all(_reads_well(connection, table) for table in others)


def _reads_well(connection: Connection, table: Table) -> bool:
    if texts := [c.name for c in table.c if isinstance(c.type, Text) and c is not cards.c.note]:
        joined = ", ".join(f"group_concat({name})" for name in texts)
        connection.exec_driver_sql(f"SELECT {joined} FROM {table.name}").one()
    of_another_type = " OR ".join(
        f"typeof({c.name}) != '{_STORED_AS[c.type.python_type]}'"
        + (f" AND {c.name} IS NOT NULL" if c.nullable else "")
        for c in table.c
    )
    query = f"SELECT count(*) FROM {table.name} WHERE {of_another_type}"
    return not connection.exec_driver_sql(query).scalar()
