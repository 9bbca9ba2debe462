"""Numbered steps from any earlier schema to today's, counted in `user_version`."""

from collections.abc import Callable
from pathlib import Path

import msgspec
from sqlalchemy import Connection

from swotup.errors import UserError
from swotup.model.events import Event, Review
from swotup.model.progress import Progress, gc_paused
from swotup.storage import checksum, meta
from swotup.storage.reviews import ReviewWriter
from swotup.storage.schema import events, lessons, metadata, review_days, reviews

_BATCH_EVENTS = 20_000


@gc_paused()
def _pack_reviews(connection: Connection, progress: Progress) -> None:
    """Moves the reviews out of `events`. Each keeps its `seq`, which the records of sync go by."""
    run = connection.exec_driver_sql
    run("ALTER TABLE events RENAME TO old_events")
    for name in ("subject", "kind_day", "mistakes"):
        run(f"DROP INDEX ix_events_{name}")
    for table in (events, reviews, review_days):
        table.create(connection)
    run("INSERT INTO events SELECT * FROM old_events WHERE kind != 'review'")
    last = run("SELECT max(seq) FROM old_events").scalar() or 0
    writer, decode = ReviewWriter(connection), msgspec.json.Decoder(Review).decode
    query = "SELECT * FROM old_events WHERE kind = 'review' AND seq > ? AND seq <= ? ORDER BY seq"
    for done in range(0, last, _BATCH_EVENTS):
        progress(done, last)
        rows = run(query, (done, done + _BATCH_EVENTS)).all()
        writer.open({row.subject for row in rows})
        for seq, event_id, at_ms, day, subject, _, body in rows:
            review = decode(body)
            writer.add(seq, Event(event_id, at_ms, day, subject, review), review)
    writer.save()
    run("DROP TABLE old_events")
    meta.put(connection, meta.LAST_SEQ_KEY, str(last))
    checksum.restart(connection)


def _to_version_2(connection: Connection, progress: Progress) -> None:
    """Packs the reviews, and adds the caches of version 2, which the next start fills in."""
    _pack_reviews(connection, progress)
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
    connection.exec_driver_sql("DELETE FROM texts")
    connection.exec_driver_sql("DELETE FROM facts WHERE name = 'rules'")


STEPS: tuple[Callable[[Connection, Progress], None], ...] = (_to_version_2,)
"""The first leads from version 1 to 2. A new file gets today's schema directly.

A step that rewrites events must also renew their checksums.
"""
VERSION = 1 + len(STEPS)


def stored_version(connection: Connection) -> int:
    return int(connection.exec_driver_sql("PRAGMA user_version").scalar_one())


def refuse_newer(found: int, path: Path) -> None:
    """Raises UserError if the schema version `found` comes from a later release."""
    if found > VERSION:
        raise UserError(f"{path} was written by a newer swotup. Upgrade to open it.")


def migrate(connection: Connection, progress: Progress) -> None:
    """Brings the schema up to date, or creates it in a new file."""
    found = stored_version(connection)
    if found:
        for step in STEPS[found - 1 :]:
            step(connection, progress)
    else:
        metadata.create_all(connection)
    connection.exec_driver_sql(f"PRAGMA user_version = {VERSION}")
