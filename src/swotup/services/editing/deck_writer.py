"""Changes several deck files as one step, with each card keeping its identity."""

import ntpath
import re
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple
from unicodedata import normalize

from swotup.deckfile import edit, files, merge
from swotup.deckfile.edit import Document
from swotup.deckfile.read import warn_of_guess
from swotup.errors import UserError
from swotup.exchange.media import relink_lesson, relink_note
from swotup.model.notes import AnyNote
from swotup.services.library import discovery
from swotup.services.library.deck_media import MediaCopier, discard_unused
from swotup.services.library.library import WrittenFiles
from swotup.services.store import Store
from swotup.storage import index

type Siblings = dict[int, str]
"""The id of each card of one note, by ordinal."""

_MAX_NAME_BYTES = 200
_INVALID_NAME = re.compile(r"[:\x7f\ud800-\udfff]|^[. ~]|[. ]$|^$")


def deck_name(typed: str, existing: Collection[str]) -> str:
    """Returns the existing deck of that name in any letter case, or a valid name for a new one."""
    name = normalize("NFC", typed).strip().replace("\\", "/")
    if name.lower().endswith(discovery.SUFFIXES) and name not in existing:
        name = name.rpartition(".")[0]
    if name in existing:
        return name
    parts = name.split("/")
    # Decks are synced and shared, so Windows' rules for file names hold everywhere.
    is_invalid = any(_INVALID_NAME.search(part) or ntpath.isreserved(part) for part in parts)
    if is_invalid or len(name.encode()) > _MAX_NAME_BYTES:
        raise UserError(
            f'"{typed[:80]}" cannot name a deck. Use a short name such as biology or '
            'stats/week1, without a leading dot or any of < > : " | ? *. Windows reserves the '
            "names aux, con, nul, prn, com1 and lpt1, also before a dot."
        )
    return next((old for old in existing if old.casefold() == name.casefold()), name)


def writable_path(store: Store, name: str) -> Path:
    """Returns where a deck's changes are saved: for a bundled deck, a copy that upgrades keep."""
    deck = store.library.decks.get(name)
    if deck is None:
        store.library.refuse_missing(name)
    if deck is None or Path(deck.path).is_relative_to(discovery.BUNDLED):
        return store.home.decks / f"{name}.yaml"
    return Path(deck.path)


def media_copier(store: Store, deck: str) -> MediaCopier:
    """Returns the copier for the folder of a deck, which may be yet to be made."""
    return MediaCopier(writable_path(store, deck_name(deck, store.library.decks)).parent)


class SavedDeck(NamedTuple):
    name: str
    path: Path
    before: bytes | None
    after: bytes
    ids_before: list[Siblings]
    copied_media: list[Path]

    def restore(self) -> None:
        if self.before is None:
            files.remove(self.path, self.after)
        else:
            files.save(self.path, self.before, self.after)


class OpenDeck:
    """A deck being changed. `ids` holds the card ids of each of its notes, in order."""

    def __init__(self, store: Store, name: str) -> None:
        self.name, self._path = name, writable_path(store, name)
        self.loaded = files.Loaded(b"", "", "utf-8")
        self._before: bytes | None = None
        self._media_folder, self._copier = self._path.parent, MediaCopier(self._path.parent)
        with store.database.read() as transaction:
            indexed = index.load_decks(transaction).get(name)
        if indexed:
            path = Path(indexed.deck.path)
            self.loaded, self._media_folder = files.load(path), path.parent
            if discovery.Source(name, str(path), self.loaded.data).digest() != indexed.digest:
                raise UserError(f"{path} has just been changed by another program. Try again.")
            self._before = self.loaded.data if path == self._path else None
        try:
            self.document = edit.open_text(self.loaded.text)
        except UserError as error:
            raise UserError(f"{name}: {error}") from None
        self.ids = load_ids(store, name)
        self._ids_before = list(self.ids)

    def append(
        self, notes: Sequence[AnyNote], source: str = "", ids: Sequence[Siblings] = ()
    ) -> None:
        self.document = edit.append(self.document, notes, source)
        self.ids += ids or [{} for _ in notes]

    def replace(self, changes: Mapping[int, AnyNote]) -> None:
        self.document = edit.replace(self.document, changes)

    def remove(self, positions: Collection[int]) -> RemovedNotes:
        order = sorted(positions)
        removed = RemovedNotes(
            self.name,
            edit.excerpt(self.document, order),
            [self.ids[at] for at in order],
            self.loaded,
            self._media_folder,
        )
        self.document = edit.delete(self.document, positions)
        self.ids = [ids for at, ids in enumerate(self.ids) if at not in positions]
        return removed

    def append_removed(self, removed: RemovedNotes) -> None:
        """Appends notes that come from any deck, with their ids, pictures and sounds."""
        if (
            removed.deck != self.name
            and removed.file.is_guessed
            and not removed.document.text.isascii()
        ):
            raise removed.file.refusal()
        start = len(self.ids)
        self.append(removed.document.notes, removed.document.text, removed.ids)
        arrived = {at: self.document.deck.entries[at].note for at in range(start, len(self.ids))}
        if relinked := self._copier.carry(arrived, removed.media_folder, relink_note):
            self.replace(relinked)

    def append_deck(self, other: OpenDeck) -> dict[str, str]:
        """Appends another deck, but for the notes that both have. Maps their ids to those here."""
        if other.loaded.is_guessed and not other.document.text.isascii():
            raise other.loaded.refusal()
        document = other.with_media_in(self._copier)
        twins = merge.find_twins(self.document, document)
        rest = edit.delete(document, twins) if twins else document
        self.document = merge.append_deck(self.document, rest)
        self.ids += [ids for position, ids in enumerate(other.ids) if position not in twins]
        return {
            card_id: self.ids[here][ordinal]
            for position, here in twins.items()
            for ordinal, card_id in other.ids[position].items()
        }

    def with_media_in(self, copier: MediaCopier) -> Document:
        """Copies the deck's media to another folder, and returns its text as it must be there."""
        document, source = self.document, self._media_folder
        notes = copier.carry(dict(enumerate(document.notes)), source, relink_note)
        lessons = {place: parsed.lesson for place, parsed in enumerate(document.deck.lessons)}
        if relinked := copier.carry(lessons, source, relink_lesson):
            positions = (parsed.position for parsed in document.deck.lessons)
            document = edit.put_lessons(
                document, zip(positions, (lessons | relinked).values(), strict=True)
            )
        return edit.replace(document, notes)

    def save(self) -> SavedDeck | None:
        """Writes the file and returns what undoes that, or None if nothing changed."""
        if self.document.text == self.loaded.text:
            return None
        data = self.loaded.encoded(self.document.text)
        warn_of_guess(self.document.deck, data, self.document.text, self.loaded.encoding)
        files.save(self._path, data, self._before)
        return SavedDeck(
            self.name, self._path, self._before, data, self._ids_before, self._copier.made
        )


class RemovedNotes(NamedTuple):
    deck: str
    document: Document
    ids: list[Siblings]
    file: files.Loaded
    media_folder: Path


type Opener = Callable[[str], OpenDeck]


def edit_decks(store: Store, change: Callable[[Opener], object]) -> list[SavedDeck]:
    """Saves every deck that `change` opened and altered, in that order, or none of them."""
    opened: dict[str, OpenDeck] = {}
    saved: list[SavedDeck] = []

    def open_deck(name: str) -> OpenDeck:
        if name not in opened:
            opened[name] = OpenDeck(store, name)
        return opened[name]

    def write() -> WrittenFiles:
        change(open_deck)
        try:
            for deck in opened.values():
                if done := deck.save():
                    saved.append(done)
        except UserError:
            with suppress(UserError):
                for done in reversed(saved):
                    done.restore()
            raise
        ids = ids_by_place({deck.name: opened[deck.name].ids for deck in saved})
        return WrittenFiles(ids, {deck.after: opened[deck.name].document.deck for deck in saved})

    store.library.refresh()
    store.library.change(write)
    return saved


def restore(store: Store, saved: Sequence[SavedDeck]) -> bool:
    """Puts the files back and returns True, unless one has changed since it was saved."""
    if any(discovery.read_bytes(str(deck.path)) != deck.after for deck in saved):
        return False

    def write() -> WrittenFiles:
        for deck in reversed(saved):
            deck.restore()
        return WrittenFiles(ids_by_place({deck.name: deck.ids_before for deck in saved}))

    store.library.change(write)
    copies = [copy for deck in saved for copy in deck.copied_media]
    discard_unused(copies, store.library.decks.values())
    return True


def load_ids(store: Store, name: str) -> list[Siblings]:
    """Returns the card ids of each note of an indexed deck, in order."""
    with store.database.read() as transaction:
        indexed = index.load_decks(transaction).get(name)
        cards = index.locate_cards(transaction, indexed.deck.number) if indexed else []
    notes: list[Siblings] = [{} for _ in range(cards[-1].position + 1 if cards else 0)]
    for card in cards:
        notes[card.position][card.ordinal] = card.id
    return notes


def ids_by_place(decks: Mapping[str, list[Siblings]]) -> dict[tuple[str, int, int], str]:
    return {
        (name, position, ordinal): card_id
        for name, notes in decks.items()
        for position, siblings in enumerate(notes)
        for ordinal, card_id in siblings.items()
    }
