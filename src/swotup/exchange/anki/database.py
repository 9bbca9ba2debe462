"""The rows of an Anki collection, the same from schema 11 and schema 18."""

import json
import sqlite3
from collections import defaultdict
from collections.abc import Iterator
from itertools import starmap
from pathlib import Path
from typing import Any, NamedTuple

from msgspec import Struct

from swotup.exchange.anki import protobuf

FIELD_SEPARATOR = "\x1f"
NEW, LEARNING, REVIEW, RELEARNING = range(4)
SUSPENDED = -1
LEARNED, REVIEWED, RELEARNED, FILTERED, MANUAL = range(5)
"""The values of `type` in the review log."""
SUSPENSION_MARK = "swotup"
"""The key, in a card's custom data, which says that it was exported while suspended."""

# Each setting's key in schema 11, with its protobuf number in schema 18 and its type.
type _Settings = dict[str, tuple[int, type]]
_TYPE_SETTINGS: _Settings = {
    "type": (1, int), "sortf": (2, int), "css": (3, str), "latexPre": (5, str),
    "latexPost": (6, str), "latexsvg": (7, bool), "originalStockKind": (9, int),
}  # fmt: skip
_FIELD_SETTINGS: _Settings = {
    "sticky": (1, bool), "rtl": (2, bool), "font": (3, str), "size": (4, int),
    "description": (5, str), "plainText": (6, bool), "collapsed": (7, bool),
    "excludeFromSearch": (8, bool), "id": (9, int), "tag": (10, int), "preventDeletion": (11, bool),
}  # fmt: skip
_TEMPLATE_SETTINGS: _Settings = {
    "qfmt": (1, str), "afmt": (2, str), "bqfmt": (3, str), "bafmt": (4, str), "did": (5, int),
    "bfont": (6, str), "bsize": (7, int), "id": (8, int),
}  # fmt: skip
_OPTIONAL_SETTINGS = ("id", "tag", "did")


class Template(NamedTuple):
    question: str
    answer: str
    name: str = ""


class NoteType(NamedTuple):
    name: str
    cloze: bool
    fields: list[str]
    templates: dict[int, Template]
    css: str = ""


class AnkiNote(Struct, gc=False):
    id: int
    guid: str
    type_id: int
    tags: str
    fields: str
    modified_s: int


class AnkiCard(Struct, gc=False):
    id: int
    note_id: int
    deck_id: int
    anki_ordinal: int
    """The number of its template, from 0; in a cloze, its gap's number less 1."""
    modified_s: int
    type: int
    queue: int
    due: int
    """A position, Unix seconds, or days since the collection was made."""
    interval_days: int
    ease_thousandths: int
    lapses: int
    arrived_suspended: int


class RevlogRow(Struct, gc=False):
    card_id: int
    at_ms: int
    button: int
    duration_ms: int
    type: int
    interval: int
    """Days or, if negative, seconds."""
    last_interval: int
    factor: int
    """The ease in thousandths or, up to 1100, FSRS's difficulty."""


class AnkiDatabase:
    def __init__(self, path: Path) -> None:
        self._connection = sqlite3.connect(path)
        self._connection.text_factory = lambda data: data.decode("utf-8", "replace")
        self._connection.create_collation("unicase", _compare_folded)

    def close(self) -> None:
        self._connection.close()

    def created_s(self) -> int:
        return int(self._rows("col", "crt").fetchone()[0])

    def setting(self, key: str) -> Any:
        """Returns a value from the collection's configuration, or None."""
        if self._has("config"):
            value = dict(self._rows("config", "key, val")).get(key)
            return json.loads(value) if value else None
        return self._json("conf").get(key)

    def decks(self) -> dict[int, tuple[str, ...]]:
        """Returns each deck's name, from the top level down, by its id."""
        if self._has("decks"):
            rows = self._rows("decks", "id, name")
            return {id_: tuple(name.split(FIELD_SEPARATOR)) for id_, name in rows}
        decks = self._json("decks").items()
        return {int(id_): tuple(deck["name"].split("::")) for id_, deck in decks}

    def note_types(self) -> dict[int, dict[str, Any]]:
        """Returns each note type in the JSON of schema 11, by its id."""
        if not self._has("notetypes"):
            return {int(id_): one | {"id": int(id_)} for id_, one in self._json("models").items()}
        types = {}
        for id_, name, mod, config in self._rows("notetypes", "id, name, mtime_secs, config"):
            types[id_] = _settings(config, _TYPE_SETTINGS) | {"id": id_, "name": name, "mod": mod}
            types[id_] |= {"usn": -1, "did": None, "req": [], "flds": [], "tmpls": []}
        for table, key, wanted in (
            ("fields", "flds", _FIELD_SETTINGS),
            ("templates", "tmpls", _TEMPLATE_SETTINGS),
        ):
            rows = self._rows(table, "ntid, ord, name, config", "ORDER BY ntid, ord")
            for id_, place, name, config in rows:
                if id_ in types:
                    types[id_][key].append(_settings(config, wanted) | {"name": name, "ord": place})
        return types

    def count(self, table: str) -> int:
        return int(self._rows(table, "count(*)").fetchone()[0])

    def notes(self) -> Iterator[AnkiNote]:
        columns = "id, CAST(guid AS TEXT), mid, CAST(tags AS TEXT), CAST(flds AS TEXT), "
        columns += _integers("mod")
        return starmap(AnkiNote, self._rows("notes", columns, "ORDER BY id"))

    def cards_by_note(self) -> dict[int, list[AnkiCard]]:
        # A card in a filtered deck keeps its own deck and due date in odid and odue.
        deck = "CASE WHEN odid THEN odid ELSE did END"
        due = "CASE WHEN odid AND odue THEN odue ELSE due END"
        columns = _integers(
            "id", "nid", deck, "ord", "mod", "type", "queue", due, "ivl", "factor", "lapses"
        )
        columns += ", " + _integers(f"instr(data, '{SUSPENSION_MARK}')")
        cards = defaultdict(list)
        for card in starmap(AnkiCard, self._rows("cards", columns, "ORDER BY ord")):
            cards[card.note_id].append(card)
        return cards

    def log_by_card(self) -> dict[int, list[RevlogRow]]:
        log = defaultdict(list)
        columns = _integers("cid", "id", "ease", "time", "type", "ivl", "lastIvl", "factor")
        for row in starmap(RevlogRow, self._rows("revlog", columns, "ORDER BY id")):
            log[row.card_id].append(row)
        return log

    def _json(self, column: str) -> Any:
        return json.loads(self._rows("col", column).fetchone()[0] or "{}")

    def _has(self, table: str) -> bool:
        query = "SELECT 1 FROM sqlite_master WHERE type = 'table' AND name = ?"
        return self._connection.execute(query, (table,)).fetchone() is not None

    def _rows(self, table: str, columns: str, order: str = "") -> sqlite3.Cursor:
        # A view under a table's name could run for ever.
        if not self._has(table):
            raise ValueError(f"it has no table of {table}")
        return self._connection.execute(f"SELECT {columns} FROM {table} {order}")


def note_type(model: Any) -> NoteType:
    """Returns what rendering needs of a note type in the JSON of schema 11."""
    templates = {
        anki_ordinal: Template(template["qfmt"], template["afmt"], template.get("name", ""))
        for anki_ordinal, template in enumerate(model["tmpls"])
    }
    names = [field["name"] for field in model["flds"]]
    css = str(model.get("css", ""))
    return NoteType(model["name"], model.get("type") == 1, names, templates, css)


def _settings(config: bytes, wanted: _Settings) -> dict[str, Any]:
    """Returns the settings in a protobuf message, as schema 11 has them in JSON."""
    found, settings = protobuf.fields(config), dict[str, Any]()
    for key, (number, kind) in wanted.items():
        if kind is str:
            settings[key] = protobuf.text(found[number])
        elif found[number] or key not in _OPTIONAL_SETTINGS:
            settings[key] = kind(protobuf.integer(found[number]))
    return settings


def _integers(*columns: str) -> str:
    # Other programs' packages hold floats and text in these columns, and Anki accepts them.
    return ", ".join(f"CAST(coalesce({column}, 0) AS INTEGER)" for column in columns)


def _compare_folded(left: str, right: str) -> int:
    left, right = left.casefold(), right.casefold()
    return (left > right) - (left < right)
