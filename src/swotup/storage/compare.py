"""Compares the logs of two database files, each of any stored format."""

import sqlite3
from collections import Counter
from pathlib import Path

from swotup.model import review_records
from swotup.storage.database import connect
from swotup.storage.errors import translate_errors

_DECK = """
    SELECT coalesce(decks.name, cards.left_deck) FROM cards
    LEFT JOIN decks ON decks.number = cards.deck
    WHERE cards.id = coalesce((SELECT card FROM aliases WHERE key = ?1), ?1)"""


def count_later_events(live: Path, backup: Path) -> list[tuple[str | None, str, int]]:
    """Counts the events that a backup's database lacks, by deck (if any) and kind."""
    with translate_errors(live), connect(live) as new, connect(backup) as old:
        new_rows, old_rows = _records(new), _records(old)
        known = {event_id for (event_id,) in old.execute("SELECT id FROM events")}
        for _, records in old_rows - new_rows:
            known.update(review_records.ids(records))
        later = Counter(
            (subject, kind)
            for event_id, subject, kind in new.execute("SELECT id, subject, kind FROM events")
            if event_id not in known
        )
        for subject, records in new_rows - old_rows:
            later[subject, "review"] += len(set(review_records.ids(records)) - known)
        by_deck = Counter[tuple[str | None, str]]()
        for (subject, kind), count in (+later).items():
            (deck,) = new.execute(_DECK, (subject,)).fetchone() or (None,)
            by_deck[deck, kind] += count
    ordered = sorted(by_deck, key=lambda group: group[1])
    return [(deck, kind, by_deck[deck, kind]) for deck, kind in ordered]


def _records(connection: sqlite3.Connection) -> set[tuple[str, bytes]]:
    """Returns each subject with its packed reviews. Format 1 has them among the events."""
    if connection.execute("PRAGMA user_version").fetchone()[0] == 1:
        return set()
    return set(connection.execute("SELECT subject, records FROM reviews"))
