"""Works out what an import changes: a three-way merge against what was last imported."""

from collections import defaultdict
from collections.abc import Container, Iterator, Mapping, Sequence
from functools import cache

from msgspec import Struct
from msgspec.structs import replace

from swotup.deckfile.identity.versions import Merged, first_wording, is_correction, merge_note
from swotup.exchange.result import ImportedNote, Report, excerpt
from swotup.model.card import is_within
from swotup.model.notes import AnyNote, encode_note
from swotup.model.sides import all_sides, title
from swotup.services.transfer.dedupe import Duplicate, DuplicateFinder
from swotup.services.transfer.origins import (
    ImportedFile,
    Origin,
    earlier_version,
    load_files,
    save_files,
)
from swotup.storage import cards, index
from swotup.storage.database import Transaction
from swotup.storage.index import CardLocation


class NoteOutcome(Struct, gc=False):
    """What becomes of one note of the file."""

    entry: ImportedNote
    ids: dict[int, str] = {}
    """Its cards here, by ordinal."""
    write: AnyNote | None = None
    """The note to add, or to put in the place of `card`'s."""
    card: CardLocation | None = None
    is_deleted: bool = False


class Merger:
    """Merges one file into the collection, a deck at a time, and lists the changes in `report`."""

    def __init__(
        self,
        transaction: Transaction,
        duplicates: DuplicateFinder,
        file_name: str,
        report: Report,
        writable: Container[str],
        *,
        overwrite: bool,
    ) -> None:
        self._transaction, self._duplicates, self._report = transaction, duplicates, report
        self._file_name, self._overwrite = file_name, overwrite
        self._writable = writable
        self._decks = index.load_decks(transaction)
        self._files = cache(lambda deck: load_files(transaction, deck))
        self._notes = cache(self._load_notes)
        self._origins = cache(self._load_origins)
        self._replaced: dict[str, ImportedFile] = {}
        self._strays: dict[str, Origin] = {}
        self._met: set[tuple[str, int]] = set()

    def find_strays(self, decks: Mapping[str, Sequence[ImportedNote]], scope: str) -> None:
        """Notes what has left its deck in the file, so that it is known if it is in another."""
        if not any(entries[0].deck for entries in decks.values()):
            return
        for deck in (name for name in self._decks if is_within(name, scope)):
            for file in (file for file in self._files(deck) if file.name == self._file_name):
                staying = {encode_note(entry.note) for entry in decks.get(deck, ())}
                for origin in file.origins:
                    if (text := encode_note(origin.note)) not in staying:
                        self._strays[text] = origin

    def merge(self, deck: str, entries: Sequence[ImportedNote]) -> Iterator[NoteOutcome]:
        """Yields the outcome of each entry."""
        files = [*self._files(deck), self._unrecorded(deck)]
        version = earlier_version(files, self._file_name, [entry.note for entry in entries])
        origins = version.origins if version else {}
        if version:
            self._replaced[deck] = version.file
        if deck not in self._decks:
            # A deck that was deleted starts again. One that was renamed still has its cards.
            present = {at: origin for at, origin in origins.items() if self._locate(origin.ids)}
            origins = origins if 2 * len(present) >= len(origins) else present
        found = self._duplicates.find(deck, entries)
        for at, (entry, duplicate) in enumerate(zip(entries, found, strict=True)):
            origin = origins.get(at)
            if self._strays and not (origin or duplicate):
                origin = self._strays.pop(encode_note(entry.note), None)
            yield self._outcome(deck, entry, origin, duplicate)

    def list_removed(self) -> None:
        """Lists the notes that the file no longer has. Call it once every deck is merged."""
        for file in self._replaced.values():
            for origin in file.origins if file.name is not None else ():
                card = self._locate(origin.ids)
                if card and (card.deck, card.position) not in self._met:
                    self._report.removed.append(_named(card.deck, self._note_at(card)))

    def remember(self, deck: str, outcomes: Sequence[NoteOutcome]) -> None:
        """Saves the deck's part of the file, as the base of the next merge."""
        others = [file for file in self._files(deck) if file is not self._replaced.get(deck)]
        # A note with a GUID has one base, whichever file brought it last.
        taken = {one.entry.note.id for one in outcomes if one.entry.has_guid} - {""}
        for file in others:
            file.origins = [origin for origin in file.origins if origin.note.id not in taken]
        file = ImportedFile(self._file_name, [Origin(o.entry.note, o.ids) for o in outcomes])
        save_files(self._transaction, deck, [one for one in (*others, file) if one.origins])

    def _outcome(
        self, deck: str, entry: ImportedNote, origin: Origin | None, duplicate: Duplicate | None
    ) -> NoteOutcome:
        theirs = entry.note
        card = self._locate(origin.ids) if origin else None
        is_exported = bool(self._duplicates.exported_cards(entry))
        if duplicate and duplicate.ids and (is_exported or (duplicate.same and not card)):
            origin, card = None, None
        if origin is None:
            if duplicate is None:
                return NoteOutcome(entry, write=theirs)
            card = self._locate(duplicate.ids)
            if card and entry.has_guid:
                origin = self._origins(deck).get(card.id) or self._origins(card.deck).get(card.id)
            elif card and theirs.id and not duplicate.same and not self._resembles(card, theirs):
                # Unrelated files may both number their cards.
                return NoteOutcome(entry, write=replace(theirs, id=""))
        if card is None:
            self._report.already += 1
            return NoteOutcome(entry, origin.ids if origin else {}, is_deleted=True)

        place, mine = (card.deck, card.position), self._note_at(card)
        ids = duplicate.ids if duplicate and is_exported else self._duplicates.siblings(card)
        # What comes back from an export is a poorer copy of the note here.
        if is_exported or place in self._met:
            merged = Merged(mine)
        elif self._overwrite:
            tags = tuple(dict.fromkeys(mine.tags + theirs.tags))
            merged = Merged(replace(theirs, id=mine.id, tags=tags))
        elif origin and origin.is_known:
            merged = merge_note(origin.note, mine, theirs)
        else:
            # Found by its text, a note that reads otherwise here was edited here.
            was_edited = duplicate is not None and not theirs.id
            merged = Merged(mine, not was_edited and all_sides(mine) != all_sides(theirs))
        if merged.note != mine and card.deck not in self._writable:
            merged = Merged(mine, conflict=True)
        self._met.add(place)
        if merged.conflict:
            self._report.conflicts.append(_named(card.deck, mine, theirs, "the file has"))
        if merged.note == mine:
            self._report.already += 1
            return NoteOutcome(entry, ids)
        self._report.updated.append(_named(card.deck, merged.note, mine, "was"))
        return NoteOutcome(entry, ids, merged.note, card)

    def _locate(self, ids: dict[int, str]) -> CardLocation | None:
        return next(filter(None, map(self._duplicates.locate, ids.values())), None)

    def _resembles(self, card: CardLocation, note: AnyNote) -> bool:
        return is_correction(first_wording(self._note_at(card)), first_wording(note))

    def _note_at(self, card: CardLocation) -> AnyNote:
        return self._notes(card.deck)[card.position]

    def _load_notes(self, deck: str) -> dict[int, AnyNote]:
        found = cards.in_decks(self._transaction, [self._decks[deck].deck.number])
        return {card.position: card.note for card in found}

    def _load_origins(self, deck: str) -> dict[str, Origin]:
        """Returns the origin of each card that was imported into the deck, by its id."""
        origins = (origin for file in self._files(deck) for origin in file.origins)
        return {card_id: origin for origin in origins for card_id in origin.ids.values()}

    def _unrecorded(self, deck: str) -> ImportedFile:
        """Returns the notes that release 0.1.0 imported, which kept only their cards' ids."""
        notes = defaultdict(list)
        for card_id in self._duplicates.imported_ids(deck):
            if card_id not in self._origins(deck) and (card := self._duplicates.locate(card_id)):
                notes[card.deck, card.position].append(card)
        origins = []
        for card, *_ in notes.values():
            # An id that was made from the card's text shows whether that is still the same.
            is_unedited = card.id.startswith(f"{card.fingerprint}@")
            note = replace(self._note_at(card), tags=(), hint="", explanation="")
            origins.append(Origin(note, self._duplicates.siblings(card), is_unedited))
        return ImportedFile(None, origins)


def _named(deck: str, note: AnyNote, other: AnyNote | None = None, verb: str = "") -> str:
    """Returns the report's line for a note, with the side in which `other` differs, if any."""
    sides = all_sides(note)[0]
    line = f"{deck}: {excerpt(title(note, sides.ordinal), 70)} → {excerpt(sides.back)}"
    if other is None or (theirs := all_sides(other)[0]) == sides:
        return line
    differing = [excerpt(theirs.front, 70)] if theirs.front != sides.front else []
    differing += [excerpt(theirs.back)] if theirs.back != sides.back else []
    return f"{line} ({verb} {' → '.join(differing)})"
