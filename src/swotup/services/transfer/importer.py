"""Brings a file's cards, media and history into the collection: all of it, or none."""

import filecmp
import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from contextlib import ExitStack
from functools import partial
from itertools import batched, takewhile
from pathlib import Path

from swotup.cardtext.encoding import digest
from swotup.deckfile import edit, files, read
from swotup.deckfile.files import MAX_DECK_BYTES
from swotup.deckfile.write import deck_text
from swotup.deckfile.yaml_tree import Node
from swotup.errors import UserError
from swotup.exchange import media
from swotup.exchange.formats import read_source
from swotup.exchange.names import file_name, short_hash
from swotup.exchange.result import ImportData, ImportedEvent, ImportedNote, Report, TableOptions
from swotup.exchange.source import Calendar, ImportSource
from swotup.model.clock import SystemClock
from swotup.model.events import Event, Review
from swotup.model.formatting import plural
from swotup.model.notes import AnyNote
from swotup.model.progress import Progress, gc_paused
from swotup.services.backup.create import Reason, back_up
from swotup.services.library import discovery
from swotup.services.library.indexer import index_decks
from swotup.services.store import Store
from swotup.services.transfer.dedupe import DuplicateFinder, new_reviews
from swotup.services.transfer.staging import Staging, finish_import
from swotup.storage import events, index
from swotup.storage.database import Transaction

_BATCH_CARDS = 2000


def import_file(
    store: Store,
    path: Path,
    name: str = "",
    options: TableOptions | None = None,
    progress: Progress | None = None,
    *,
    encoding: str = "",
) -> Report:
    """Imports a file into the deck `name` (or the folder, for several), adding to one that exists.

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
        with gc_paused(), ExitStack() as open_files:
            source = ImportSource(
                path, options, calendar, home.path, progress, open_files, encoding
            )
            imported = read_source(source)
            if not imported.entries:
                raise UserError("\n".join(["no cards were found in it.", *imported.left_out[:20]]))
            decks = _group_by_deck(imported.entries, name, path.resolve().stem, _own_decks(store))
            _back_up(store)
            with store.database.write() as transaction:
                job = _Import(store, transaction, imported, name)
                job.add_notes(decks, progress)
                job.add_history(calendar, progress)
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
    def __init__(
        self, store: Store, transaction: Transaction, imported: ImportData, scope: str
    ) -> None:
        self._store, self._transaction, self._imported = store, transaction, imported
        self._staging = Staging(store.home, transaction)
        self._duplicates = DuplicateFinder(transaction, scope)
        self._media: dict[tuple[Path, str], str] = {}
        self._placed: set[str] = set()
        self._offered: defaultdict[str, list[ImportedEvent]] = defaultdict(list)
        self.report = Report("Imported", left_out=imported.left_out, remarks=imported.remarks)

    def add_notes(self, decks: dict[str, list[ImportedNote]], progress: Progress) -> None:
        """Stages the deck files and media of the notes that are new, and indexes their cards."""
        changed, parsed, added = [], {}, {}
        for done, (name, entries) in enumerate(decks.items()):
            progress(done, len(decks))
            copy = partial(self._stage_media, (self._store.home.decks / name).parent)
            for entry in entries if self._imported.media else ():
                if not self._duplicates.exported_cards(entry):
                    entry.note = media.relink_note(entry.note, copy)
            if new := self._new_entries(name, entries):
                path = self._path(name)
                data, parsed[name] = self._stage_deck(name, path, [entry.note for entry in new])
                changed.append(discovery.Source(name, str(path), data))
                added[name] = new
        self._staging.record_moves()
        log = self._store.log
        index_decks(self._transaction, log, changed, parsed=parsed, progress=progress)
        indexed, arrived = index.load_decks(self._transaction), defaultdict(list)
        for name, new in added.items():
            start, number = len(parsed[name].entries) - len(new), indexed[name].deck.number
            for card in index.locate_cards(self._transaction, number):
                if card.position >= start:
                    arrived[name].append(card.id)
                    if history := new[card.position - start].history:
                        self._offered[card.id] += history.get(card.ordinal, [])
        for name, card_ids in arrived.items():
            self._duplicates.remember(name, card_ids)
            self.report.decks[name] = len(card_ids)
        self.report.notes = sum(map(len, added.values()))

    def add_history(self, calendar: Calendar, progress: Progress) -> None:
        """Logs the imported reviews and schedules that the log lacks. Call `add_notes` first."""
        for number, batch in enumerate(batched(self._offered, _BATCH_CARDS, strict=False)):
            progress(number * _BATCH_CARDS, len(self._offered))
            known = events.for_subjects(self._transaction, batch)
            offered = []
            for card_id in batch:
                history = new_reviews(self._offered[card_id], known.get(card_id, ()))
                offered += _events(card_id, history, calendar)
            new = events.missing(self._transaction, offered)
            self._store.log.merge(self._transaction, [new])
            self.report.reviews += sum(isinstance(event.body, Review) for event in new)

    def _path(self, name: str) -> Path:
        self._store.library.refuse_missing(name)
        home, deck = self._store.home, self._store.library.decks.get(name)
        if deck and not Path(deck.path).is_relative_to(home.decks):
            raise UserError(f"the deck {name} lies in {deck.path}. Choose another with --name.")
        return Path(deck.path) if deck else home.decks / f"{name}.yaml"

    def _new_entries(self, name: str, entries: list[ImportedNote]) -> list[ImportedNote]:
        """Returns the entries that are not here yet, and keeps the history of the others."""
        new = []
        for entry, match in zip(entries, self._duplicates.find(name, entries), strict=True):
            if match is None:
                new.append(entry)
                continue
            self.report.already += 1
            self.report.differing += not match.same
            for ordinal, card_events in (entry.history or {}).items():
                if ordinal in match.ids:
                    self._offered[match.ids[ordinal]] += card_events
        return new

    def _stage_deck(
        self, name: str, path: Path, notes: list[AnyNote]
    ) -> tuple[bytes, read.DeckFile]:
        """Stages the deck's file with the notes added. Returns its bytes and its parsed form."""
        before = None
        if name in self._store.library.decks:
            loaded = files.load(path)
            try:
                text, deck = edit.append(edit.open_text(loaded.text), notes)
                data, before = loaded.encoded(text), loaded.data
            except UserError as error:
                raise UserError(f"cannot add to {path}. {error}") from None
            read.warn_of_guess(deck, data, text, loaded.encoding)
        elif self._imported.deck_text and len(notes) == len(self._imported.entries):
            data, deck = self._imported.deck_text.encode(), read.read_text(self._imported.deck_text)
        else:
            text = deck_text(notes)
            data, deck = text.encode(), _unparsed_deck(text, notes)
        if len(data) > MAX_DECK_BYTES:
            raise UserError(f"{name} would pass the {MAX_DECK_BYTES // 10**6} MB of a deck.")
        self._staging.add_move(self._staging.write_temp([data], durable=True), path, before)
        self._remark_on_repeats(name, deck, len(notes))
        return data, deck

    def _remark_on_repeats(self, name: str, deck: read.DeckFile, added: int) -> None:
        """Reports new cards that repeat a question: the older one may hold a corrected mistake."""
        asked = Counter(entry.note.question for entry in deck.entries)
        lines = [
            e.line for e in deck.entries[-added:] if asked[e.note.question] > 1 and e.note.question
        ]
        if lines:
            listed = ", ".join(map(str, lines[:8])) + (", …" if len(lines) > 8 else "")
            self.report.remarks.append(
                f"In {name}, {plural(len(lines), 'new card')} with the same question as another: "
                f"line {listed}."
            )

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


def _unparsed_deck(text: str, notes: list[AnyNote]) -> read.DeckFile:
    """Returns what the index needs of a new deck, without the cost of parsing its text."""
    lines = (number for number, line in enumerate(text.split("\n"), 1) if line[:4] == "  - ")
    unlocated = (Node("", "", 0, 0, 0, 0), None, ())
    pairs = zip(notes, lines, strict=True)
    return read.DeckFile(entries=[read.ParsedNote(note, line, *unlocated) for note, line in pairs])


def _events(card_id: str, history: list[ImportedEvent], calendar: Calendar) -> list[Event]:
    """Returns events whose ids are alike on all computers, so that a sync doubles none."""
    base = int(digest(card_id, 8), 16) >> 2
    return [
        Event(
            base + 2 * at_ms + isinstance(payload, Review),
            at_ms,
            calendar.day(at_ms),
            card_id,
            payload,
        )
        for at_ms, payload in history
    ]
