"""Brings a file's cards, media and history into the collection: all of it, or none."""

import filecmp
import re
from collections import defaultdict
from collections.abc import Container, Sequence
from contextlib import ExitStack, suppress
from functools import partial
from itertools import batched, takewhile
from pathlib import Path
from typing import BinaryIO

from msgspec.structs import replace

from swotup.deckfile import edit, files, read
from swotup.deckfile.files import MAX_DECK_BYTES
from swotup.deckfile.write import deck_text
from swotup.deckfile.yaml_tree import Node
from swotup.errors import UserError
from swotup.exchange import media
from swotup.exchange.formats import read_source
from swotup.exchange.names import file_name, short_hash
from swotup.exchange.piped import piped_source
from swotup.exchange.result import (
    ImportData,
    ImportedEvent,
    ImportedNote,
    NewNote,
    Report,
    TableOptions,
)
from swotup.exchange.source import Calendar, ImportSource
from swotup.model.clock import SystemClock
from swotup.model.events import Event, Review
from swotup.model.notes import AnyNote, Cloze, Flashcard, Lesson
from swotup.model.progress import Progress, gc_paused
from swotup.model.sides import all_sides
from swotup.questions.validate import validate
from swotup.services.backup.create import Reason, back_up
from swotup.services.library import discovery
from swotup.services.library.indexer import index_decks
from swotup.services.store import Store
from swotup.services.transfer.anki_originals import save_originals
from swotup.services.transfer.corrections import Merger, NoteOutcome
from swotup.services.transfer.dedupe import DuplicateFinder
from swotup.services.transfer.history import new_events
from swotup.services.transfer.lessons import merge_lessons, remember_lessons
from swotup.services.transfer.receipts import repeated_report, request_digest, save_receipt
from swotup.services.transfer.staging import Staging, finish_import
from swotup.storage import events, index
from swotup.storage.database import Transaction

_BATCH_CARDS = 5000


@gc_paused()
def import_file(
    store: Store,
    path: Path,
    name: str = "",
    options: TableOptions | None = None,
    progress: Progress | None = None,
    *,
    encoding: str = "",
    dry_run: bool = False,
    type_in: bool = False,
    overwrite: bool = False,
    skip: Container[int] = (),
    stream: BinaryIO | None = None,
) -> Report:
    """Imports a file into the deck `name` (or the folder, for several), which may exist.

    `overwrite` drops the student's edits, and `skip` holds numbers from a dry run's `new_notes`.
    A `stream` of text is read in place of the file, and `path` then only names it in errors.
    `progress` gets the counts of each step in turn: reading, writing, indexing, adding history.
    """
    progress = progress or (lambda done, total: None)
    name = _deck_name(re.split(r"[/\\]", re.sub(r"(?i)\.ya?ml$", "", name))) if name else ""
    store.library.refresh()
    # The system's clock knows today's offset only, and a history has summers and winters.
    zone = None if isinstance(store.clock, SystemClock) else store.clock.now().tzinfo
    calendar = Calendar(zone, store.settings.day_starts_at_hour)
    home, options = store.home, options or TableOptions()
    try:
        request = "" if stream or overwrite else request_digest(path, name, options, type_in)
        with store.database.read() as transaction:
            if report := repeated_report(transaction, request):
                return replace(report, verb="Would import", new_notes=[]) if dry_run else report
        with ExitStack() as open_files:
            source = ImportSource(
                path, options, calendar, home.path, progress, open_files, encoding
            )
            source = piped_source(source, stream) if stream else source
            imported, file = read_source(source), source.path.resolve()
            if not imported.entries:
                raise UserError("\n".join(["no cards were found in it.", *imported.left_out[:20]]))
            decks = _group_by_deck(imported.entries, name, file.stem, _own_decks(store))
            # Piped texts share no name, so only their cards show one to be a version of another.
            version = f"piped{short_hash(source.text)}x" if stream else file.name
            if not dry_run:
                _back_up(store)
            with store.database.write() as transaction:
                job = _Import(store, transaction, imported, name, type_in=type_in)
                job.merge(decks, version, skip, overwrite=overwrite)
                job.stage_decks(progress)
                if dry_run:
                    job.describe(calendar)
                else:
                    job.index_notes(progress)
                    job.add_history(calendar, progress)
                    save_originals(transaction, imported)
                    job.leave_receipt(request)
    except UserError as error:
        raise UserError(f"{path}: {error}\nNothing was imported.") from error
    except OSError as error:
        raise UserError(
            f"{error.filename or path}: {error.strerror or error}.\nNothing was imported."
        ) from error
    finally:
        finish_import(home, store.database)
    store.library.refresh()
    return job.report


def _own_decks(store: Store) -> list[str]:
    """Returns the decks in the user's folder: neither bundled nor linked."""
    decks = store.library.decks.values()
    return [deck.name for deck in decks if Path(deck.path).is_relative_to(store.home.decks)]


def _back_up(store: Store) -> None:
    with store.database.read() as transaction:
        studied = not events.is_empty(transaction)
    if studied or _own_decks(store):
        back_up(store.home, store.clock.now(), Reason.IMPORT)


def _deck_name(parts: Sequence[str]) -> str:
    return "/".join(file_name(part) for part in parts if part.strip())


def _group_by_deck(
    entries: list[ImportedNote], name: str, stem: str, existing: list[str]
) -> dict[str, list[ImportedNote]]:
    """Groups the notes by the deck they go to. `name` replaces the levels that all share."""
    paths = list(dict.fromkeys(entry.deck for entry in entries))
    levels = takewhile(lambda level: len(set(level)) == 1, zip(*paths, strict=False))
    shared = len(list(levels)) if name else 0
    # Some file systems ignore case, so names that differ only in it are one.
    spellings = {
        (above := "/".join(deck.split("/")[:depth])).casefold(): above
        for deck in existing
        for depth in range(1, deck.count("/") + 2)
    }
    names = {}
    for path in paths:
        whole = "/".join(filter(None, (name, _deck_name(path[shared:])))) or file_name(stem)
        spelled = ""
        for part in whole.split("/"):
            spelled = f"{spelled}/{part}".lstrip("/")
            spelled = spellings.setdefault(spelled.casefold(), spelled)
        names[path] = spelled
    decks = defaultdict(list)
    for entry in entries:
        decks[names[entry.deck]].append(entry)
    return dict(sorted(decks.items()))


class _Import:
    """The steps of one import, in order."""

    def __init__(
        self,
        store: Store,
        transaction: Transaction,
        imported: ImportData,
        scope: str,
        *,
        type_in: bool,
    ) -> None:
        self._store, self._transaction, self._imported = store, transaction, imported
        self._scope, self._type_in = scope, type_in
        self._staging = Staging(store.home, transaction)
        self._duplicates = DuplicateFinder(transaction, scope)
        self._numbers = {id(entry): number for number, entry in enumerate(imported.entries)}
        self._media: dict[tuple[Path, str], str] = {}
        self._placed: set[str] = set()
        self._outcomes: dict[str, list[NoteOutcome]] = {}
        self._added: defaultdict[str, list[tuple[NoteOutcome, AnyNote]]] = defaultdict(list)
        self._corrected: defaultdict[str, dict[int, AnyNote]] = defaultdict(dict)
        self._lessons: dict[str, list[tuple[NoteOutcome, Lesson, bool]]] = {}
        """By deck: each new or changed lesson, with its note and whether it stands below it."""
        self._staged: list[discovery.Source] = []
        self._parsed: dict[str, read.DeckFile] = {}
        self.report = self._blank_report()

    def merge(
        self,
        decks: dict[str, list[ImportedNote]],
        file_name: str,
        skip: Container[int],
        *,
        overwrite: bool,
    ) -> None:
        """Works out which notes to add and to correct, and stages their media."""
        own = set(_own_decks(self._store))
        self._merger = Merger(
            self._transaction, self._duplicates, file_name, self.report, own, overwrite=overwrite
        )
        skipped = {id(entry) for at, entry in enumerate(self._imported.entries) if at in skip}
        for name, entries in decks.items():
            for entry in entries if self._imported.media else ():
                if id(entry) not in skipped and not self._duplicates.exported_cards(entry):
                    entry.note = self._with_media(entry.note, name)
        self._merger.find_strays(decks, self._scope)
        for name, entries in decks.items():
            outcomes = self._merger.merge(name, entries)
            self._outcomes[name] = [one for one in outcomes if id(one.entry) not in skipped]
            for one in self._outcomes[name]:
                if one.write and one.card:
                    deck, is_moved = one.card.deck, one.card.deck != name
                    note = self._with_media(one.write, deck) if is_moved else one.write
                    self._corrected[deck][one.card.position] = note
                elif one.write:
                    note = _typed(one.write) if self._type_in else one.write
                    self._added[name].append((one, note))
            if lessons := self._changed_lessons(name, own):
                self._lessons[name] = lessons
        self._merger.list_removed()
        self.report.notes = sum(map(len, self._added.values()))

    def stage_decks(self, progress: Progress) -> None:
        names = sorted({*self._added, *self._corrected, *self._lessons})
        for done, name in enumerate(names):
            progress(done, len(names))
            path = self._path(name)
            data, self._parsed[name] = self._stage_deck(name, path)
            self._staged.append(discovery.Source(name, str(path), data))

    def describe(self, calendar: Calendar) -> None:
        """Fills in the report of a dry run, in place of the remaining steps."""
        report = self.report
        report.verb, report.new_notes = "Would import", []
        for name, added in self._added.items():
            report.decks[name] = sum(len(all_sides(note)) for _, note in added)
            report.new_notes += [NewNote(self._numbers[id(o.entry)], note) for o, note in added]
        offered = self._offered()
        known = events.for_subjects(self._transaction, list(offered))
        for id_, its in offered.items():
            self._count(
                new_events(id_, its, known.get(id_, ()), calendar), self._duplicates.card_ids()
            )
        for added in self._added.values():
            histories = (its for one, _ in added for its in (one.entry.history or {}).values())
            report.reviews += sum(isinstance(e.payload, Review) for its in histories for e in its)

    def index_notes(self, progress: Progress) -> None:
        """Indexes the staged decks, and remembers which cards each note of the file became."""
        transaction = self._transaction
        self._staging.record_moves()
        log, parsed = self._store.log, self._parsed
        index_decks(transaction, log, self._staged, parsed=parsed, progress=progress)
        indexed = index.load_decks(transaction)
        ids: defaultdict[tuple[str, int], dict[int, str]] = defaultdict(dict)
        for name in parsed:
            for card in index.locate_cards(transaction, indexed[name].deck.number):
                ids[name, card.position][card.ordinal] = card.id
        for name, added in self._added.items():
            for position, (one, _) in enumerate(added, len(parsed[name].entries) - len(added)):
                one.ids = ids[name, position]
            arrived = [card_id for one, _ in added for card_id in one.ids.values()]
            self._duplicates.remember(name, arrived)
            self.report.decks[name] = len(arrived)
        for name, outcomes in self._outcomes.items():
            for one in outcomes:
                if one.card:
                    one.ids = ids[one.card.deck, one.card.position]
            self._merger.remember(name, outcomes)
        for name in self._lessons:
            remember_lessons(transaction, name, [one for _, one, _ in self._lessons[name]])

    def add_history(self, calendar: Calendar, progress: Progress) -> None:
        """Logs the imported reviews and schedules that the log lacks."""
        histories = self._offered()
        for number, batch in enumerate(batched(histories, _BATCH_CARDS, strict=False)):
            progress(number * _BATCH_CARDS, len(histories))
            known = events.for_subjects(self._transaction, batch)
            offered = []
            for card_id in batch:
                offered += new_events(card_id, histories[card_id], known.get(card_id, ()), calendar)
            new = events.missing(self._transaction, offered)
            self._store.log.merge(self._transaction, [new])
            self._count(new, self._duplicates.card_ids())

    def leave_receipt(self, request: str) -> None:
        """Records what the same request would now give, if every note of the file was taken."""
        notes = len(self._imported.entries)
        is_whole = sum(map(len, self._outcomes.values())) == notes and not self.report.conflicts
        if request and is_whole:
            files = (folder / media.FOLDER / name for (folder, _), name in self._media.items())
            report = replace(self._blank_report(), already=notes)
            save_receipt(self._transaction, request, files, report)

    def _blank_report(self) -> Report:
        data = self._imported
        return Report("Imported", data.format, left_out=data.left_out, remarks=data.remarks)

    def _count(self, new: Sequence[Event], known: Container[str]) -> None:
        """Counts reviews, and the cards of earlier imports that change in another way."""
        reviewed = [event.subject for event in new if isinstance(event.body, Review)]
        self.report.reviews += len(reviewed)
        changed = {event.subject for event in new}.difference(reviewed)
        self.report.rescheduled += sum(card_id in known for card_id in changed)

    def _offered(self) -> dict[str, list[ImportedEvent]]:
        """Returns the file's events for each card that is here, by its id."""
        offered = defaultdict[str, list[ImportedEvent]](list)
        for outcomes in self._outcomes.values():
            for one in outcomes:
                for ordinal, history in (one.entry.history or {}).items():
                    if ordinal in one.ids and not one.is_deleted:
                        offered[one.ids[ordinal]] += history
        return offered

    def _path(self, name: str) -> Path:
        self._store.library.refuse_missing(name)
        home, deck = self._store.home, self._store.library.decks.get(name)
        if deck and not Path(deck.path).is_relative_to(home.decks):
            raise UserError(f"the deck {name} lies in {deck.path}. Choose another with --name.")
        return Path(deck.path) if deck else home.decks / f"{name}.yaml"

    def _stage_deck(self, name: str, path: Path) -> tuple[bytes, read.DeckFile]:
        """Stages the deck's file with its changes. Returns its bytes and its parsed form."""
        before, notes = None, [note for _, note in self._added.get(name, ())]
        if name in self._store.library.decks:
            loaded = files.load(path)
            try:
                corrected = edit.replace(edit.open_text(loaded.text), self._corrected[name])
                text, deck = self._with_lessons(name, edit.append(corrected, notes))
                data, before = loaded.encoded(text), loaded.data
            except UserError as error:
                raise UserError(f"cannot add to {path}. {error}") from None
            read.warn_of_guess(deck, data, text, loaded.encoding)
        elif copied := self._copy_of_source(name):
            text, deck = self._with_lessons(name, copied)
            data = text.encode()
        elif name in self._lessons:
            text, deck = self._with_lessons(name, edit.open_text(deck_text(notes)))
            data = text.encode()
        else:
            text = deck_text(notes)
            data, deck = text.encode(), _unparsed_deck(text, notes)
        if len(data) > MAX_DECK_BYTES:
            raise UserError(f"{name} would pass the {MAX_DECK_BYTES // 10**6} MB of a deck.")
        self._staging.add_move(self._staging.write_temp([data], durable=True), path, before)
        return data, deck

    def _changed_lessons(self, deck: str, own: set[str]) -> list[tuple[NoteOutcome, Lesson, bool]]:
        """Returns the file's lessons for a deck that are to be written, and stages their media."""
        if deck not in own and deck not in self._added:
            return []
        stage = partial(self._stage_media, (self._store.home.decks / deck).parent)
        offered = [
            (one, media.relink_lesson(lesson, stage), is_below)
            for one in self._outcomes[deck]
            for is_below, its in ((False, one.entry.lessons), (True, one.entry.lessons_below))
            for lesson in its
        ]
        if not offered:
            return []
        present = self._store.library.decks.get(deck)
        lessons = [lesson for _, lesson, _ in offered]
        wanted = merge_lessons(self._transaction, present, lessons, self.report)
        return [item for item in offered if item[1].title in wanted]

    def _with_lessons(self, deck: str, document: edit.Document) -> edit.Document:
        """Returns the deck, whose new notes are its last, with its changed lessons written in."""
        added, end = self._added.get(deck, ()), len(document.deck.entries)
        positions = {id(one): at for at, (one, _) in enumerate(added, end - len(added))}
        placed = []
        for one, lesson, is_below in self._lessons.get(deck, ()):
            for card in filter(None, map(self._duplicates.locate, one.ids.values())):
                positions.setdefault(id(one), card.position if card.deck == deck else end)
            placed.append((end if is_below else positions.get(id(one), end), lesson))
        return edit.put_lessons(document, placed) if end else document

    def _copy_of_source(self, name: str) -> edit.Document | None:
        """Returns the new deck as its source wrote it, with title and comments, if that is YAML."""
        added = self._added[name]
        source, *others = {one.entry.deck for one, _ in added}
        if others or not (document := self._imported.documents.get(source)):
            return None
        entries = [entry for entry in self._imported.entries if entry.deck == source]
        wanted = {id(one.entry): note for one, note in added}
        kept = {at: wanted[id(entry)] for at, entry in enumerate(entries) if id(entry) in wanted}
        old = document.notes
        with suppress(UserError):
            document = edit.replace(document, {at: n for at, n in kept.items() if n != old[at]})
            unwanted = set(range(len(old))) - kept.keys()
            return edit.delete(document, unwanted) if unwanted else document
        return None

    def _with_media(self, note: AnyNote, deck: str) -> AnyNote:
        """Stages a note's media beside a deck, and returns the note with links to them."""
        if not self._imported.media:
            return note
        folder = (self._store.home.decks / deck).parent
        return media.relink_note(note, partial(self._stage_media, folder))

    def _stage_media(self, folder: Path, path: str) -> str | None:
        """Stages a media file. Returns its new name if another file has its own, and else None."""
        name = path.removeprefix(f"{media.FOLDER}/")
        if name not in self._imported.media:
            return None
        if (folder, name) not in self._media:
            temp = self._staging.write_temp(self._imported.media[name]())
            target = folder / media.FOLDER / name
            taken = str(target).casefold() in self._placed
            if taken or (target.exists() and not filecmp.cmp(temp, target, shallow=False)):
                target = target.with_stem(f"{target.stem}-{short_hash(temp.read_bytes())}")
            if not target.exists() and str(target).casefold() not in self._placed:
                self._staging.add_move(temp, target)
                self._placed.add(str(target).casefold())
                self.report.media += 1
            self._media[folder, name] = target.name
        return None if self._media[folder, name] == name else self._media[folder, name]


def _typed(note: AnyNote) -> AnyNote:
    """Returns the note with its answer to be typed, unless that is no text that can be."""
    typed = replace(note, type_in=True) if isinstance(note, Flashcard | Cloze) else note
    return note if validate(typed) else typed


def _unparsed_deck(text: str, notes: list[AnyNote]) -> read.DeckFile:
    """Returns what the index needs of a new deck, without the cost of parsing its text."""
    lines = (number for number, line in enumerate(text.split("\n"), 1) if line[:4] == "  - ")
    unlocated = (Node("", "", 0, 0, 0, 0), None, ())
    pairs = zip(notes, lines, strict=True)
    return read.DeckFile(entries=[read.ParsedNote(note, line, *unlocated) for note, line in pairs])
