"""Checks a whole database file for damage."""

import sqlite3
from compression import zstd
from pathlib import Path, PurePath
from urllib.parse import quote

import msgspec
from sqlalchemy import Connection, NullPool, create_engine, select
from sqlalchemy.exc import DBAPIError

from swotup.errors import DamagedDatabase
from swotup.model.notes import decode_note
from swotup.storage import checksum, index, migrations, shared_notes
from swotup.storage.database import BUSY_SECONDS
from swotup.storage.errors import translate_errors
from swotup.storage.schema import cards, texts


def checked_version(path: Path) -> int | None:
    """Checks the file in full, and returns its schema version, or None if it is damaged.

    A failure that is not damage, such as a full disk, raises UserError.
    """
    engine = create_engine("sqlite://", creator=lambda: _open_read_only(path), poolclass=NullPool)
    try:
        with translate_errors(path), engine.connect() as connection:
            connection.exec_driver_sql("BEGIN")
            if connection.exec_driver_sql("PRAGMA integrity_check(1)").scalar() != "ok":
                return None
            version = migrations.stored_version(connection)
            if version in range(1, migrations.VERSION + 1) and not checksum.matches_events(
                connection
            ):
                return None
            if version == migrations.VERSION:
                _decode_decks_and_notes(connection)
                if not checksum.matches_reviews(connection):
                    return None
            return version
    except (
        DamagedDatabase,
        DBAPIError,
        sqlite3.Error,
        msgspec.DecodeError,
        ValueError,
        TypeError,
        zstd.ZstdError,
    ):
        return None


def read_only_uri(path: PurePath) -> str:
    """Returns SQLite's URI for an absolute path.

    `as_uri` would make a network drive's server the URI's host, which SQLite refuses.
    """
    text = path.as_posix()
    return f"file://{quote(text if text.startswith('/') else f'/{text}', safe='/:')}?mode=ro"


def _open_read_only(path: Path) -> sqlite3.Connection:
    return sqlite3.connect(read_only_uri(path.absolute()), uri=True, timeout=BUSY_SECONDS)


def _decode_decks_and_notes(connection: Connection) -> None:
    """Raises if one is garbled. Indexing reads most of these, so it could not rebuild them."""
    index.load_decks(connection)
    for content in connection.scalars(select(texts.c.content)):
        zstd.decompress(content)
    # In batches, since the day's backup runs this while the student studies.
    for stored in connection.scalars(select(cards.c.note)).partitions(2000):
        shared = shared_notes.load(connection, stored)
        for note in set(stored):
            decode_note(shared.get(note, note))
