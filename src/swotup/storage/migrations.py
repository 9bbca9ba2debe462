"""Numbered steps from any earlier schema to today's, counted in `user_version`."""

from collections.abc import Callable
from pathlib import Path

from sqlalchemy import Connection

from swotup.errors import UserError
from swotup.storage.schema import lessons, metadata


def _to_version_2(connection: Connection) -> None:
    """Adds the columns of version 2. They are caches, so the next start fills them in."""
    added_to_cards: list[str] = ["change TEXT", "buried_until INTEGER NOT NULL DEFAULT 0"]
    for column in added_to_cards:
        connection.exec_driver_sql(f"ALTER TABLE cards ADD COLUMN {column}")
    connection.exec_driver_sql(
        "CREATE INDEX ix_cards_changed ON cards (deck) WHERE change IS NOT NULL"
    )
    connection.exec_driver_sql(
        "CREATE TABLE notes (reference TEXT NOT NULL PRIMARY KEY, note TEXT NOT NULL)"
    )
    lessons.create(connection)
    # Some keys of a deck were ignored, so every deck is read again.
    connection.exec_driver_sql("UPDATE decks SET stamp = '', digest = ''")
    connection.exec_driver_sql("DELETE FROM facts WHERE name = 'rules'")


STEPS: tuple[Callable[[Connection], None], ...] = (_to_version_2,)
"""The first leads from version 1 to 2. A new file gets today's schema directly.

A step that rewrites events must also delete their checksum from `facts`.
"""
VERSION = 1 + len(STEPS)


def stored_version(connection: Connection) -> int:
    return int(connection.exec_driver_sql("PRAGMA user_version").scalar_one())


def refuse_newer(found: int, path: Path) -> None:
    """Raises UserError if the schema version `found` comes from a later release."""
    if found > VERSION:
        raise UserError(f"{path} was written by a newer swotup. Upgrade to open it.")


def migrate(connection: Connection) -> None:
    """Brings the schema up to date, or creates it in a new file."""
    found = stored_version(connection)
    if found:
        for step in STEPS[found - 1 :]:
            step(connection)
    else:
        metadata.create_all(connection)
    connection.exec_driver_sql(f"PRAGMA user_version = {VERSION}")
