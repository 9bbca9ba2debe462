"""Reads an Anki package: its notes, their history and their media."""

import json
import shutil
import tempfile
import zipfile
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

from msgspec.structs import replace

from swotup.errors import UserError
from swotup.exchange.anki import notes, template
from swotup.exchange.anki.database import (
    FIELD_SEPARATOR,
    NEW,
    AnkiCard,
    AnkiDatabase,
    AnkiNote,
    note_type,
)
from swotup.exchange.anki.originals import Original, OriginalCard, content_digest, render
from swotup.exchange.anki.package import Package, refusing_damage
from swotup.exchange.anki.revlog import card_events, creation_day
from swotup.exchange.media_collector import MediaCollector
from swotup.exchange.names import short_hash
from swotup.exchange.result import ImportData, ImportedEvent, ImportedNote, check_count, omission
from swotup.exchange.source import Calendar, ImportSource
from swotup.model.formatting import plural
from swotup.model.notes import Flashcard

SUFFIXES = (".apkg", ".colpkg")

_ZIP = b"PK\x03\x04"
_DEFAULT_DECK = ("Default",)
_UNPACKED = ".unpacked-"


def recognises(source: ImportSource) -> bool:
    """Returns whether the file is a zip, or is named as an Anki package."""
    return source.head.startswith(_ZIP) or source.suffix in SUFFIXES


def read(source: ImportSource) -> ImportData:
    """Reads a package's notes and history. It stays open, since its media are copied later."""
    if not source.head.startswith(_ZIP):
        raise UserError("this is not an Anki package. Download or export it again.")
    scratch = source.scratch
    for abandoned in scratch.glob(f"{_UNPACKED}*"):
        shutil.rmtree(abandoned, ignore_errors=True)
    with refusing_damage(), tempfile.TemporaryDirectory(prefix=_UNPACKED, dir=scratch) as folder:
        package = Package(source.open_files.enter_context(zipfile.ZipFile(source.path)))
        path = Path(folder, "collection")
        files = package.media()
        package.unpack_database(path)
        with closing(AnkiDatabase(path)) as database:
            total = database.count("notes")
            check_count(total, "notes")
            imported = ImportData()
            collector = MediaCollector(imported, files.get)
            reader = _Reader(database, source.calendar, imported, collector)
            for done, note in enumerate(database.notes()):
                if done % 500 == 0:
                    source.progress(done, total)
                reader.add(note)
            reader.order_new_notes()
    backless = sum(
        isinstance(entry.note, Flashcard) and entry.note.answer == notes.NO_ANSWER
        for entry in imported.entries
    )
    if backless:
        imported.remarks.append(
            f'Anki shows no answer for {plural(backless, "card")}. Search for "{notes.NO_ANSWER}"'
        )
    return imported


class _Reader:
    def __init__(
        self,
        database: AnkiDatabase,
        calendar: Calendar,
        imported: ImportData,
        collector: MediaCollector,
    ) -> None:
        self._imported = imported
        self._sources = sources = list[str]()
        """Of the files that the present note has shown."""

        def link(source: str, label: str) -> str:
            if not source.startswith("data:"):
                sources.append(source)
            return collector.link(source, label)

        self._calendar = calendar
        self._decks = database.decks()
        self._cards = database.cards_by_note()
        self._log = database.log_by_card()
        self._types = database.note_types()
        self._type_digests = {id_: short_hash(json.dumps(one)) for id_, one in self._types.items()}
        self._renderers = {
            type_id: notes.NoteRenderer(note_type(model), link, collector.find)
            for type_id, model in self._types.items()
        }
        self._positions: dict[int, int] = {}
        offset = database.setting("creationOffset")
        self._first_day = creation_day(database.created_s(), offset, calendar)
        self._three_buttons = (database.setting("schedVer") or 1) == 1
        self._guids: set[str] = set()

    def add(self, row: AnkiNote) -> None:
        """Adds an Anki note to the import as one or more of our notes, or reports why not."""
        renderer = self._renderers.get(row.type_id)
        cards = self._cards.get(row.id, [])
        if renderer is None or not cards:
            self._leave_out(row, "it has no cards" if renderer else "its note type is missing")
            return
        # Some programs that write packages give different notes one GUID.
        guid = row.guid if row.guid not in self._guids else f"{row.guid}\t{row.id}"
        self._guids.add(guid)
        kept = [
            OriginalCard(card.id, card.anki_ordinal, self._decks.get(card.deck_id, _DEFAULT_DECK))
            for card in cards
        ]
        digest = self._type_digests[row.type_id]
        original = Original(row.id, row.guid, digest, row.modified_s, row.tags, row.fields, kept)
        self._imported.originals[notes.note_id(guid)] = original
        self._imported.originals[digest] = self._types[row.type_id]
        by_ordinal = {card.anki_ordinal: card for card in cards}
        tags = tuple(dict.fromkeys(row.tags.split()))
        for deck, (note, anki_ordinals) in render(renderer, original, guid):
            if isinstance(note, UserError):
                self._leave_out(row, note, list(anki_ordinals.values()) if len(cards) > 1 else [])
                continue
            if renderer.type.cloze and isinstance(note, Flashcard):
                reason = "its gap is missing or mistyped, so it became a plain card"
                self._imported.remarks.append(omission(f"Note {row.id}", note.question, reason))
            original.digests.append(content_digest(note))
            its_cards = {ours: by_ordinal[theirs] for ours, theirs in anki_ordinals.items()}
            history = {ordinal: self._history(card) for ordinal, card in its_cards.items()}
            if positions := [card.due for card in its_cards.values() if card.type == NEW]:
                self._positions[len(self._imported.entries)] = min(positions)
            place = () if deck == _DEFAULT_DECK else deck
            entry = ImportedNote(
                replace(note, tags=tags), place, history, notes.exported_id(guid), has_guid=True
            )
            self._imported.entries.append(entry)
        original.sources += dict.fromkeys(self._sources)
        self._sources.clear()

    def order_new_notes(self) -> None:
        """Puts the notes with new cards in the order in which Anki would show them."""
        entries, positions = self._imported.entries, self._positions
        ordered = [entries[at] for at in sorted(positions, key=positions.__getitem__)]
        for at, entry in zip(positions, ordered, strict=True):
            entries[at] = entry

    def _history(self, card: AnkiCard) -> list[ImportedEvent]:
        log = self._log.get(card.id, [])
        return card_events(
            card, log, self._calendar, self._first_day, three_buttons=self._three_buttons
        )

    def _leave_out(self, row: AnkiNote, reason: object, anki_ordinals: Sequence[int] = ()) -> None:
        cards = ", ".join(str(anki_ordinal + 1) for anki_ordinal in anki_ordinals)
        place = f"Note {row.id}" + (f" (card {cards})" if cards else "")
        text = template.plain(row.fields[:2000].replace(FIELD_SEPARATOR, " "))
        self._imported.left_out.append(omission(place, text, reason))
