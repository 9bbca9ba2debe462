"""Brings a file's cards, media and progress into the collection: all of it, or none."""

import filecmp
import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import partial
from hashlib import blake2b
from itertools import takewhile
from pathlib import Path

from swotup.deckfile import edit, files, read
from swotup.deckfile.files import MAX_DECK_BYTES
from swotup.deckfile.write import deck_text
from swotup.deckfile.yaml_tree import Node
from swotup.errors import UserError
from swotup.exchange import media
from swotup.exchange.anki.revlog import Calendar
from swotup.exchange.formats import read_source
from swotup.exchange.names import file_name, short_hash
from swotup.exchange.result import ImportData, ImportedEvent, ImportedNote, Report, TableOptions
from swotup.model.clock import SystemClock
from swotup.model.events import Event, Review
from swotup.model.formatting import plural
from swotup.model.notes import AnyNote
from swotup.model.progress import Progress, stage
from swotup.services.backup.create import Reason, back_up
from swotup.services.bulk_work import gc_paused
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
    layout: TableOptions | None = None,
    progress: Progress | None = None,
) -> Report:
    """`name` is the deck, or the folder for several. A deck that exists is added to."""
    part = partial(stage, progress)
    name = _deck_name(re.split(r"[/\\]", re.sub(r"(?i)\.ya?ml$", "", name))) if name else ""
    store.library.refresh()
    # The system's clock knows today's offset only, and a history has summers and winters.
    zone = None if isinstance(store.clock, SystemClock) else store.clock.now().tzinfo
    calendar = Calendar(zone, store.settings.day_starts_at_hour)
    home, layout = store.home, layout or TableOptions()
    try:
        with gc_paused(), read_source(path, layout, calendar, home.path, part(0, 40)) as parcel:
            if not parcel.entries:
                raise UserError("\n".join(["no cards were found in it.", *parcel.left_out[:20]]))
            decks = _by_deck(parcel.entries, name, path.resolve().stem, _own_decks(store))
            _back_up(store)
            with store.database.write() as transaction:
                job = _Import(store, transaction, parcel, name)
                job.add_notes(decks, part(40, 50), part(50, 80))
                job.add_progress(calendar, part(80, 100))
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
    """Those in the user's folder: neither bundled nor linked."""
    decks = store.library.decks.values()
    return [deck.name for deck in decks if Path(deck.path).is_relative_to(store.home.decks)]


def _back_up(store: Store) -> None:
    with store.database.read() as transaction:
        studied = not events.is_empty(transaction)
    if studied or _own_decks(store):
        back_up(store.home, store.clock.now(), Reason.IMPORT)


def _deck_name(parts: Sequence[str]) -> str:
    return "/".join(file_name(part) for part in parts if part.strip())


def _by_deck(
    entries: list[ImportedNote], name: str, stem: str, existing: list[str]
) -> dict[str, list[ImportedNote]]:
    """`name` takes the place of as much as all the source's deck names share."""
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
        self, store: Store, transaction: Transaction, parcel: ImportData, scope: str
    ) -> None:
        self._store, self._transaction, self._parcel = store, transaction, parcel
        self._staging = Staging(store.home, transaction)
        self._recogniser = DuplicateFinder(transaction, scope)
        self._media: dict[tuple[Path, str], str] = {}
        self._placed: set[str] = set()
        self._offered: defaultdict[str, list[ImportedEvent]] = defaultdict(list)
        self.report = Report("Imported", left_out=parcel.left_out, remarks=parcel.remarks)

    def add_notes(
        self, decks: dict[str, list[ImportedNote]], writing: Progress, indexing: Progress
    ) -> None:
        changed, parsed, added = [], {}, {}
        for done, (name, entries) in enumerate(decks.items()):
            writing(done, len(decks))
            copy = partial(self._copy, (self._store.home.decks / name).parent)
            for entry in entries if self._parcel.media else ():
                if not self._recogniser.exported(entry):
                    entry.note = media.relink_note(entry.note, copy)
            if new := self._new(name, entries):
                path = self._path(name)
                data, parsed[name] = self._write(name, path, [entry.note for entry in new])
                changed.append(discovery.Source(name, str(path), data))
                added[name] = new
        self._staging.promise()
        log = self._store.log
        index_decks(self._transaction, log, changed, parsed=parsed, progress=indexing)
        indexed, arrived = index.load_decks(self._transaction), defaultdict(list)
        for name, new in added.items():
            start, number = len(parsed[name].entries) - len(new), indexed[name].deck.number
            for position, ordinal, card_id in index.card_places(self._transaction, number):
                if position >= start:
                    arrived[name].append(card_id)
                    if progress := new[position - start].progress:
                        self._offered[card_id] += progress.get(ordinal, [])
        for name, card_ids in arrived.items():
            self._recogniser.remember(name, card_ids)
            self.report.decks[name] = len(card_ids)
        self.report.notes = sum(map(len, added.values()))

    def add_progress(self, calendar: Calendar, progress: Progress) -> None:
        card_ids = list(self._offered)
        for start in range(0, len(card_ids), _BATCH_CARDS):
            progress(start, len(card_ids))
            batch = card_ids[start : start + _BATCH_CARDS]
            known = events.for_subjects(self._transaction, batch)
            offered = [
                event
                for id_ in batch
                for event in _events(
                    id_, new_reviews(self._offered[id_], known.get(id_, ())), calendar
                )
            ]
            new = events.missing(self._transaction, offered)
            self._store.log.add(self._transaction, new)
            self.report.reviews += sum(isinstance(event.body, Review) for event in new)

    def _path(self, name: str) -> Path:
        home, deck = self._store.home, self._store.library.decks.get(name)
        if deck and not Path(deck.path).is_relative_to(home.decks):
            raise UserError(f"the deck {name} lies in {deck.path}. Choose another with --name.")
        return Path(deck.path) if deck else home.decks / f"{name}.yaml"

    def _new(self, name: str, entries: list[ImportedNote]) -> list[ImportedNote]:
        new = []
        for entry, match in zip(entries, self._recogniser.matches(name, entries), strict=True):
            if match is None:
                new.append(entry)
                continue
            self.report.already += 1
            self.report.differing += not match.same
            for ordinal, happenings in (entry.progress or {}).items():
                if ordinal in match.ids:
                    self._offered[match.ids[ordinal]] += happenings
        return new

    def _write(self, name: str, path: Path, notes: list[AnyNote]) -> tuple[bytes, read.DeckFile]:
        before = None
        if name in self._store.library.decks:
            loaded = files.load(path)
            try:
                text, deck = edit.append(edit.open_text(loaded.text), notes)
            except UserError as error:
                raise UserError(f"cannot add to {path}. {error}") from None
            data, before = loaded.encoded(text), loaded.data
        elif self._parcel.deck_text and len(notes) == len(self._parcel.entries):
            data, deck = self._parcel.deck_text.encode(), read.read_text(self._parcel.deck_text)
        else:
            text = deck_text(notes)
            data, deck = text.encode(), _as_written(text, notes)
        if len(data) > MAX_DECK_BYTES:
            raise UserError(f"{name} would pass the {MAX_DECK_BYTES // 10**6} MB of a deck.")
        self._staging.place(self._staging.hold([data], durable=True), path, before)
        self._remark_on_repeats(name, deck, len(notes))
        return data, deck

    def _remark_on_repeats(self, name: str, deck: read.DeckFile, added: int) -> None:
        """A corrected row is a new card, and the old one would go on teaching its mistake."""
        asked = Counter(entry.note.question for entry in deck.entries)
        lines = [
            e.line for e in deck.entries[-added:] if asked[e.note.question] > 1 and e.note.question
        ]
        if lines:
            listed = ", ".join(map(str, lines[:8])) + ", …" * (len(lines) > 8)
            self.report.remarks.append(
                f"In {name}, {plural(len(lines), 'new card')} with the same question as another: "
                f"line {listed}."
            )

    def _copy(self, folder: Path, path: str) -> str | None:
        """Stages a media file. Returns its new name if another file has its own."""
        name = path.removeprefix(f"{media.FOLDER}/")
        if name not in self._parcel.media:
            return None
        if (folder, name) not in self._media:
            held = self._staging.hold(self._parcel.media[name]())
            target = folder / media.FOLDER / name
            taken = str(target).casefold() in self._placed
            if taken or (target.exists() and not filecmp.cmp(held, target, shallow=False)):
                target = target.with_stem(f"{target.stem}-{short_hash(held.read_bytes())}")
            if not target.exists() and str(target).casefold() not in self._placed:
                self._staging.place(held, target)
                self._placed.add(str(target).casefold())
                self.report.media += 1
            self._media[folder, name] = target.name
        return None if self._media[folder, name] == name else self._media[folder, name]


def _as_written(text: str, notes: list[AnyNote]) -> read.DeckFile:
    """What the index needs of a new deck. Reading its text would double the import's time."""
    lines = (number for number, line in enumerate(text.split("\n"), 1) if line[:4] == "  - ")
    unlocated = (Node("", "", 0, 0, 0, 0), None, ())
    pairs = zip(notes, lines, strict=True)
    return read.DeckFile(entries=[read.ParsedNote(note, line, *unlocated) for note, line in pairs])


def _events(card_id: str, happenings: list[ImportedEvent], calendar: Calendar) -> list[Event]:
    """Their ids are alike on all computers, so importing on two and syncing doubles nothing."""
    base = int.from_bytes(blake2b(card_id.encode(), digest_size=8).digest()) >> 2
    return [
        Event(
            base + 2 * at_ms + isinstance(body, Review), at_ms, calendar.day(at_ms), card_id, body
        )
        for at_ms, body in happenings
    ]
