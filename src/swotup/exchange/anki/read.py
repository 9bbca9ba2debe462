"""An Anki package as a parcel: its notes, their progress and their media."""

import shutil
import tempfile
import zipfile
from collections import defaultdict
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

from msgspec.structs import replace

from swotup.errors import UserError
from swotup.exchange.anki import notes, template
from swotup.exchange.anki.database import FIELD_SEPARATOR, AnkiCard, AnkiDatabase, AnkiNote
from swotup.exchange.anki.package import Package, refusing_damage
from swotup.exchange.anki.revlog import Calendar, history
from swotup.exchange.media_collector import MediaCollector
from swotup.exchange.result import ImportData, ImportedEvent, ImportedNote, check_count, omission
from swotup.model.formatting import plural
from swotup.model.notes import Flashcard
from swotup.model.progress import Progress

_DEFAULT_DECK = ("Default",)
_UNPACKED = ".unpacked-"


def read_package(
    archive: zipfile.ZipFile, scratch: Path, calendar: Calendar, progress: Progress
) -> ImportData:
    """The media are read later, so the archive must stay open."""
    for abandoned in scratch.glob(f"{_UNPACKED}*"):
        shutil.rmtree(abandoned, ignore_errors=True)
    with refusing_damage(), tempfile.TemporaryDirectory(prefix=_UNPACKED, dir=scratch) as folder:
        package, path = Package(archive), Path(folder, "collection")
        files = package.media()
        package.unpack_database(path)
        with closing(AnkiDatabase(path)) as database:
            total = database.count("notes")
            check_count(total, "notes")
            parcel = ImportData()
            reader = _Reader(database, calendar, parcel, MediaCollector(parcel, files.get))
            for done, note in enumerate(database.notes()):
                if done % 500 == 0:
                    progress(done, total)
                reader.read(note)
    backless = sum(
        isinstance(entry.note, Flashcard) and entry.note.answer == notes.NO_ANSWER
        for entry in parcel.entries
    )
    if backless:
        parcel.remarks.append(
            f'Anki shows no answer for {plural(backless, "card")}. Search for "{notes.NO_ANSWER}"'
        )
    return parcel


class _Reader:
    def __init__(
        self, database: AnkiDatabase, calendar: Calendar, parcel: ImportData, shelf: MediaCollector
    ) -> None:
        self._parcel = parcel
        self._calendar = calendar
        self._decks = database.decks()
        self._cards = database.cards_by_note()
        self._log = database.log_by_card()
        self._renderers = {
            type_id: notes.Renderer(note_type, shelf.link)
            for type_id, note_type in database.note_types().items()
        }
        offset = database.setting("creationOffset")
        self._first_day = calendar.first_day(database.created_s(), offset)
        self._three_buttons = (database.setting("schedVer") or 1) == 1
        self._guids: set[str] = set()

    def read(self, row: AnkiNote) -> None:
        renderer = self._renderers.get(row.type_id)
        cards = self._cards.get(row.id, [])
        if renderer is None or not cards:
            self._leave_out(row, "it has no cards" if renderer else "its note type is missing")
            return
        # Some programs that write packages give different notes one GUID.
        guid = row.guid if row.guid not in self._guids else f"{row.guid}\t{row.id}"
        self._guids.add(guid)
        by_deck: defaultdict[int, dict[int, AnkiCard]] = defaultdict(dict)
        for card in cards:
            # The gaps of a cloze stay together.
            by_deck[cards[0].deck_id if renderer.type.cloze else card.deck_id][card.ordinal] = card
        own = dict(zip(renderer.type.fields, row.fields.split(FIELD_SEPARATOR), strict=False))
        tags = tuple(dict.fromkeys(row.tags.split()))
        for deck_id, by_ordinal in by_deck.items():
            deck = self._decks.get(deck_id, _DEFAULT_DECK)
            special = {"Tags": " ".join(tags), "Deck": "::".join(deck), "Subdeck": deck[-1]}
            fields = special | {"Type": renderer.type.name} | own
            for note, ordinals in renderer.notes(guid, fields, list(by_ordinal)):
                if isinstance(note, UserError):
                    self._leave_out(row, note, list(ordinals.values()) if len(cards) > 1 else [])
                    continue
                if renderer.type.cloze and isinstance(note, Flashcard):
                    reason = "its gap is missing or mistyped, so it became a plain card"
                    self._parcel.remarks.append(omission(f"Note {row.id}", note.question, reason))
                progress = {
                    ordinal: happenings
                    for ordinal, anki_ordinal in ordinals.items()
                    if (happenings := self._history(by_ordinal[anki_ordinal]))
                }
                place = () if deck == _DEFAULT_DECK else deck
                entry = ImportedNote(
                    replace(note, tags=tags), place, progress, notes.origin(guid), unique=True
                )
                self._parcel.entries.append(entry)

    def _history(self, card: AnkiCard) -> list[ImportedEvent]:
        log = self._log.get(card.id, [])
        return history(
            card, log, self._calendar, self._first_day, three_buttons=self._three_buttons
        )

    def _leave_out(self, row: AnkiNote, reason: object, ordinals: Sequence[int] = ()) -> None:
        cards = ", ".join(str(ordinal + 1) for ordinal in ordinals)
        place = f"Note {row.id}" + (f" (card {cards})" if cards else "")
        text = template.plain(row.fields[:2000].replace(FIELD_SEPARATOR, " "))
        self._parcel.left_out.append(omission(place, text, reason))
