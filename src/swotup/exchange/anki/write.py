"""Writes an Anki package, with schedules, history and media."""

import json
import re
import sqlite3
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import closing, suppress
from datetime import UTC, date, datetime, time, timedelta
from functools import lru_cache, partial
from hashlib import sha1
from operator import itemgetter
from pathlib import Path, PurePath
from typing import Any, NamedTuple, assert_never

from msgspec import Struct
from msgspec.structs import replace

from swotup.cardtext.markdown import literal
from swotup.exchange import media
from swotup.exchange.anki import schema, template
from swotup.exchange.anki.database import (
    FIELD_SEPARATOR,
    NEW,
    REVIEW,
    SUSPENDED,
    SUSPENSION_MARK,
    note_type,
)
from swotup.exchange.anki.notes import OWN_GUID
from swotup.exchange.anki.occlusion import occlusion_fields
from swotup.exchange.anki.originals import Original, Restorer, tags_field
from swotup.exchange.export_notes import BasicNote, ExportedNote
from swotup.exchange.html.to_html import Attach, cloze_field, field, plain_field
from swotup.exchange.names import file_name, short_hash
from swotup.exchange.result import Report, excerpt, omission
from swotup.model.card import Card
from swotup.model.clock import DayNumber
from swotup.model.notes import Cloze, Flashcard, Lesson, Occlusion, Typed
from swotup.model.sides import all_sides
lazy from swotup.questions.typed import text_to_type

_MAX_INSPECTED_BYTES = 200_000_000
_CARD_IDS = range(1_600_000_000_000, 1_750_000_000_000)
"""Anki reads an id as a time in ms, which must not lie ahead."""


class ExportedReview(Struct, order=True, gc=False):
    """A row of Anki's log: a review and what it did to the card, or with grade 0 a reset."""

    at_ms: int
    grade: int
    duration_ms: int
    type: int
    before_days: int
    after_days: int
    ease_thousandths: int


class ExportTime(NamedTuple):
    now: datetime
    today: DayNumber
    day_starts_at_hour: int
    changed_s: int
    """Later than that of any earlier export, or Anki would keep its old notes."""


class PackageWriter:
    def __init__(
        self, export_time: ExportTime, folders: Mapping[str, Path], report: Report
    ) -> None:
        # `folders` has the folder of each deck's file, by the deck's name.
        self._time, self._folders, self._report = export_time, folders, report
        self._rows: dict[str, list[tuple[object, ...]]] = {"notes": [], "cards": [], "revlog": []}
        self._deck_ids = {"Default": 1}
        self._descriptions: defaultdict[str, str] = defaultdict(str)
        self._anki_decks: dict[str, str] = {}
        self._types: dict[int, dict[str, Any]] = {}
        self._own_types = schema.note_types()
        self._restorers: dict[str, tuple[int, Restorer]] = {}
        self._ids: dict[str, set[int]] = {"notes": set(), "cards": set()}
        self.edited = 0
        """How many notes that came from Anki go back changed."""
        self._attached: dict[tuple[Path, str], str] = {}
        self._files: dict[str, Path] = {}
        self._next_free_ms: dict[int, int] = {}
        # Due days count from here, and older versions of Anki take no negative one.
        self._first_day = min(export_time.today, date(2000, 1, 1).toordinal())
        # Anki reads an id as the time when the note was made, which must not lie ahead.
        self._first_id = int(export_time.now.timestamp() * 1000) - 10**7

    def add(self, item: ExportedNote, history: Mapping[str, Sequence[ExportedReview]]) -> None:
        """Adds a note with its cards, their reviews and its media. `history` is by card id."""
        first = item.cards[0]
        fields = _fields(item.note, partial(self._attach, self._folders[first.deck]))
        is_cloze = isinstance(item.note, Cloze)
        type_id = schema.CLOZE_TYPE_ID if is_cloze else schema.CARD_TYPE_ID
        if isinstance(item.note, Cloze) and item.note.type_in:
            type_id = schema.TYPED_CLOZE_TYPE_ID
        if isinstance(first.note, Occlusion):
            attach = partial(self._attach, self._folders[first.deck])
            type_id, fields = schema.OCCLUSION_TYPE_ID, occlusion_fields(first.note, attach)
        self._types[type_id] = self._own_types[type_id]
        guid = OWN_GUID + first.id + (f"\t{item.instance}" if item.instance else "")
        tags = tags_field(item.note.tags)
        note_id = self._add_note(0, guid, type_id, self._time.changed_s, tags, fields)
        for card in item.cards:
            # The reviews of a calculation go with its first instance alone.
            reviews = () if item.instance else history.get(card.id, ())
            anki_ordinal = card.ordinal - 1 if is_cloze else card.ordinal
            # Always the same id, since Anki keeps the log of a deleted card under it.
            series = int(short_hash(f"{guid} {anki_ordinal}"), 16)
            self._add_card(_CARD_IDS[series % len(_CARD_IDS)], note_id, anki_ordinal, card, reviews)

    def add_original(
        self,
        original: Original,
        model: dict[str, Any],
        cards: Sequence[Card],
        history: Mapping[str, Sequence[ExportedReview]],
    ) -> list[Card]:
        """Adds a note as it came from Anki, with any edits. Returns the cards that it could take.

        `model` is its note type, and `cards` are those here that came from it.
        """
        first, folder = cards[0], self._folders[cards[0].deck]
        type_id, restorer = self._restorer(original.type_digest, model)
        notes = list({card.note.id: card.note for card in cards}.values())
        note, files, is_complete = restorer.restore(
            original, notes, folder, partial(self._attach, folder)
        )
        for name, file in files.items():
            if PurePath(name).name == name:
                self._files.setdefault(name, file)
        if not is_complete:
            reason = "it went without an edit for which its note type in Anki has no field"
            place = f"{first.deck}, line {first.line}"
            self._report.left_out.append(omission(place, first.question, reason))
        self.edited += note != original
        modified_s = note.modified_s
        if note != original:
            modified_s = max(self._time.changed_s, modified_s + 1)
        count = len(restorer.type.fields)
        fields = [*note.fields.split(FIELD_SEPARATOR), *[""] * count][:count]
        note_id = self._add_note(note.id, note.guid, type_id, modified_s, note.tags, fields)
        known, taken = {card.anki_ordinal: card for card in note.cards}, {}
        for card in cards:
            anki_ordinal = int(card.note.id.partition("#")[2] or 0) + card.ordinal
            if restorer.type.cloze and card.ordinal:
                anki_ordinal = card.ordinal - 1
            theirs = known.get(anki_ordinal)
            if anki_ordinal not in taken and (theirs or (restorer.type.cloze and is_complete)):
                taken[anki_ordinal] = card
                card_id, deck = 0, card.deck
                if theirs:
                    # In Anki's deck, whatever ours is called, or Anki would gain an empty one.
                    card_id, deck = theirs.id, _deck_name(theirs.deck)
                    self._anki_decks[deck] = "::".join(theirs.deck)
                placed = replace(card, deck=deck)
                self._add_card(card_id, note_id, anki_ordinal, placed, history.get(card.id, ()))
        return list(taken.values())

    def add_lesson(self, deck: str, lesson: Lesson) -> None:
        """Adds a lesson's text to the deck's description, which Anki shows before its cards."""
        text = field(lesson.text, partial(self._attach, self._folders[deck]))
        self._descriptions[deck] += f"<h3>{plain_field(lesson.title)}</h3>{text}"

    def save(self, path: Path) -> None:
        with closing(sqlite3.connect(":memory:")) as database:
            for statement in schema.create_statements():
                database.execute(statement)
            for table, rows in (self._rows | {"col": [self._collection_row()]}).items():
                if rows:
                    marks = ", ".join("?" * len(rows[0]))
                    # In the order of their ids, each row goes at the table's end.
                    rows.sort(key=itemgetter(0))
                    database.executemany(f"INSERT INTO {table} VALUES ({marks})", rows)
            database.commit()
            data = database.serialize()
        with zipfile.ZipFile(path, "w", strict_timestamps=False) as archive:
            archive.writestr("collection.anki2", data, zipfile.ZIP_DEFLATED, compresslevel=1)
            archive.writestr("media", json.dumps(dict(enumerate(self._files))))
            for number, file in enumerate(self._files.values()):
                archive.write(file, str(number))
        self._report.media, self._report.reviews = len(self._files), len(self._rows["revlog"])

    def _restorer(self, digest: str, model: dict[str, Any]) -> tuple[int, Restorer]:
        """Adds a note type that came from Anki. Returns its id in the package, and its restorer."""
        if digest not in self._restorers:
            kind, type_id = note_type(model), model["id"]
            # Two versions of a note type share an id only if they have the same fields and cards.
            while (other := self._types.get(type_id) or self._own_types.get(type_id)) and (
                _layout(other) != _layout(model)
            ):
                type_id += 1
            if not other or int(other.get("mod", 0)) < int(model.get("mod", 0)):
                other = model | {"id": type_id}
            self._types[type_id] = other
            self._restorers[digest] = type_id, Restorer(kind)
        return self._restorers[digest]

    def _add_note(
        self, wanted_id: int, guid: str, type_id: int, modified_s: int, tags: str, fields: list[str]
    ) -> int:
        """Adds a note's row, and returns its id."""
        sort_field = template.plain(fields[0]) if "<" in fields[0] else fields[0]
        checksum = int.from_bytes(sha1(sort_field.encode(), usedforsecurity=False).digest()[:4])
        note_id, text = self._unused_id("notes", wanted_id), FIELD_SEPARATOR.join(fields)
        head = (note_id, guid, type_id, modified_s, -1)
        self._rows["notes"].append((*head, tags, text, sort_field, checksum, 0, ""))
        return note_id

    def _unused_id(self, table: str, wanted: int) -> int:
        """Reserves the wanted id, or a new one if that is 0, taken or ahead."""
        taken = self._ids[table]
        if wanted in taken or not 0 < wanted <= self._time.changed_s * 1000 + 1000:
            wanted = self._first_id + len(taken)
        while wanted in taken:
            wanted += 1
        taken.add(wanted)
        return wanted

    def _add_card(
        self,
        wanted_id: int,
        note_id: int,
        anki_ordinal: int,
        card: Card,
        reviews: Sequence[ExportedReview],
    ) -> None:
        state, cards = card.state, self._rows["cards"]
        card_id = self._unused_id("cards", wanted_id)
        deck_id = self._deck_ids.setdefault(card.deck, self._first_id + len(self._deck_ids))
        if state.due_day is None:
            kind, schedule = NEW, (len(self._rows["notes"]), 0, 0)
        else:
            due = max(state.due_day, state.buried_until) - self._first_day
            kind, schedule = REVIEW, (due, max(state.interval_days, 1), state.ease_thousandths)
        head = (card_id, note_id, deck_id, anki_ordinal, self._time.changed_s, -1, kind)
        graded = [review for review in reviews if review.grade]
        data: dict[str, object] = {"lrt": graded[-1].at_ms // 1000} if graded else {}
        if state.suspended:
            # So a later import can tell whether it was unsuspended in Anki.
            data["cd"] = json.dumps({SUSPENSION_MARK: 1})
        queue = SUSPENDED if state.suspended else kind
        tail = (len(graded), state.lapses, 0, 0, 0, 0, json.dumps(data) if data else "")
        cards.append((*head, queue, *schedule, *tail))
        for one in reviews:
            end_ms = self._unused_ms(one.at_ms)
            # It keeps its start, by which a later import knows it.
            taken_ms = one.duration_ms + end_ms - one.at_ms
            outcome = (one.grade, one.after_days, one.before_days, one.ease_thousandths)
            self._rows["revlog"].append((end_ms, card_id, -1, *outcome, taken_ms, one.type))

    def _unused_ms(self, wanted_ms: int) -> int:
        """Reserves the first free millisecond from `wanted_ms` on: a review's time is its id."""
        free_ms = wanted_ms
        while free_ms in self._next_free_ms:
            free_ms = self._next_free_ms[free_ms]
        self._next_free_ms[wanted_ms] = self._next_free_ms[free_ms] = free_ms + 1
        return free_ms

    def _attach(self, folder: Path, path: str) -> str:
        """Adds a media file to the package, and returns its name there."""
        if (folder, path) not in self._attached:
            # Anki drops these from a file's name, and the card would then not find it.
            name = file_name(re.sub(r"[\[\]^]", "_", PurePath(path).name))
            if file := media.locate(folder, path):
                if self._files.get(name, file) != file:
                    name = f"{PurePath(name).stem}-{short_hash(file.read_bytes())}{file.suffix}"
                self._files[name] = file
            else:
                missing = f"The file {excerpt(path, 80)}: it is not in the deck's folder."
                self._report.left_out.append(missing)
            self._attached[folder, path] = name
        return self._attached[folder, path]

    def _collection_row(self) -> tuple[object, ...]:
        now, _, day_starts_at_hour, changed_s = self._time
        offset = now.utcoffset() or timedelta()
        start = (
            datetime.combine(date.fromordinal(self._first_day), time(day_starts_at_hour), UTC)
            - offset
        )
        minutes_west = -offset // timedelta(minutes=1)
        settings = {"schedVer": 2, "rollover": day_starts_at_hour, "creationOffset": minutes_west}
        decks = {
            id_: schema.deck(id_, self._anki_decks.get(name) or name.replace("/", "::"))
            | {"desc": self._descriptions[name]}
            for name, id_ in self._deck_ids.items()
        }
        head = (1, int(start.timestamp()), changed_s * 1000, changed_s * 1000, 11, 0, 0, 0)
        return (*head, *map(json.dumps, (settings, self._types, decks, {1: schema.preset()}, {})))


def is_own_package(path: Path) -> bool:
    """Says whether the file is a package as `PackageWriter` writes one, of swotup's notes only."""
    with suppress(zipfile.BadZipFile, zlib.error, KeyError, RuntimeError, sqlite3.Error):
        with zipfile.ZipFile(path) as archive:
            # A package that Anki wrote has other members.
            others = set(archive.namelist()) - {"collection.anki2", "media"}
            entry = archive.getinfo("collection.anki2")
            if not all(map(str.isdigit, others)) or entry.file_size > _MAX_INSPECTED_BYTES:
                return False
            data = archive.read(entry)
        with closing(sqlite3.connect(":memory:")) as database:
            database.deserialize(data or b"\0")
            query = "SELECT min(guid GLOB ?) FROM notes"
            return bool(database.execute(query, (f"{OWN_GUID}*",)).fetchone()[0])
    return False


@lru_cache(maxsize=1024)
def _deck_name(levels: tuple[str, ...]) -> str:
    return "/".join(map(file_name, levels))


def _layout(model: dict[str, Any]) -> list[object]:
    """Returns what Anki compares to say whether two note types can hold the same notes."""
    kind = note_type(model)
    return [kind.cloze, kind.fields, [card.name for card in kind.templates.values()]]


def _fields(note: BasicNote, attach: Attach) -> list[str]:
    """Returns the note's fields as HTML, in the order of `schema.note_types`."""
    extra, hint = note.explanation, field(note.hint, attach)
    match note:
        case Cloze():
            above = note.question and f"{field(note.question, attach)}<br>"
            return [above + cloze_field(note.text, attach), field(extra, attach), hint]
        case Typed():
            others = literal(", ".join(note.accepted[1:]))
            extra = "\n\n".join(filter(None, (others and f"Also right: {others}", extra)))
            back, reverse, typed = plain_field(note.accepted[0]), "", "y"
        case Flashcard():
            back, reverse = field(note.answer, attach), "y" if note.reverse else ""
            can_be_typed = note.type_in and all(text_to_type(each.back) for each in all_sides(note))
            typed = "y" if can_be_typed else ""
        case _:
            assert_never(note)
    return [field(note.question, attach), back, field(extra, attach), hint, reverse, typed]
