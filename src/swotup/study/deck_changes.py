"""Changes several deck files as one step, with each card keeping its identity."""

from __future__ import annotations

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from swotup.deckfile import edit, saving
from swotup.deckfile.edit import Document
from swotup.model.errors import UserError
from swotup.model.notes import AnyNote
from swotup.storage import index, places
from swotup.study import sources
from swotup.study.library import Written

if TYPE_CHECKING:
    from swotup.study import collection

Siblings = dict[int, str]
"""The id of each card of one note, by variant."""

_MAX_NAME_BYTES = 200
_UNFIT_NAME = re.compile(
    r'[<>:"|?*\0-\x1f\x7f\ud800-\udfff]|^[. ~]|[. ]$|^$|^(?:con|prn|aux|nul|com\d|lpt\d)$',
    re.IGNORECASE,
)


def deck_name(typed: str, existing: Collection[str]) -> str:
    """The existing deck of that name, whatever its letter case, or a name fit for a new one."""
    name = typed.strip().replace("\\", "/")
    if name.lower().endswith(sources.SUFFIXES) and name not in existing:
        name = name.rpartition(".")[0]
    if name in existing:
        return name
    parts = name.split("/")
    if any(map(_UNFIT_NAME.search, parts)) or len(name.encode()) > _MAX_NAME_BYTES:
        raise UserError(
            f'"{typed[:80]}" cannot name a deck. Use a short name such as biology or '
            'stats/week1, without a leading dot or any of < > : " | ? *'
        )
    return next((old for old in existing if old.casefold() == name.casefold()), name)


def own_path(owner: collection.Collection, name: str) -> Path:
    """Where changes to a deck go. A bundled one is copied, so that an upgrade leaves them be."""
    deck = owner.library.decks.get(name)
    if deck is None or (Path(deck.path).is_relative_to(sources.BUNDLED)):
        return owner.home.decks / f"{name}.yaml"
    return Path(deck.path)


class SavedDeck(NamedTuple):
    name: str
    path: Path
    before: bytes | None
    after: bytes
    ids_before: list[Siblings]

    def restore(self) -> None:
        if self.before is None:
            saving.remove(self.path, self.after)
        else:
            saving.save(self.path, self.before, self.after)


class OpenDeck:
    """A deck being changed. `ids` runs alongside its notes."""

    def __init__(self, owner: collection.Collection, name: str) -> None:
        self.name, self._path = name, own_path(owner, name)
        self._loaded = saving.Loaded(b"", "", "utf-8")
        self._before: bytes | None = None
        with owner.database.read() as transaction:
            indexed = index.load_decks(transaction).get(name)
            cards = places.in_deck(transaction, indexed.deck.number) if indexed else ()
        if indexed:
            path = Path(indexed.deck.path)
            self._loaded = saving.load(path)
            if sources.Source(name, str(path), self._loaded.data).digest() != indexed.digest:
                raise UserError(f"{path} has just been changed by another program. Try again.")
            self._before = self._loaded.data if path == self._path else None
        try:
            self.document = edit.open_text(self._loaded.text)
        except UserError as error:
            raise UserError(f"{name}: {error}") from None
        self.ids: list[Siblings] = [{} for _ in self.document.deck.entries]
        for position, variant, card_id in cards:
            self.ids[position][variant] = card_id
        self._ids_before = list(self.ids)

    def append(
        self, notes: Sequence[AnyNote], source: str = "", ids: Sequence[Siblings] = ()
    ) -> None:
        self.document = edit.append(self.document, notes, source)
        self.ids += ids or [{} for _ in notes]

    def replace(self, changes: Mapping[int, AnyNote]) -> None:
        self.document = edit.replace(self.document, changes)

    def take_out(self, positions: Collection[int]) -> Taken:
        order = sorted(positions)
        taken = Taken(self.name, edit.excerpt(self.document, order), [self.ids[at] for at in order])
        self.document = edit.delete(self.document, positions)
        self.ids = [ids for at, ids in enumerate(self.ids) if at not in positions]
        return taken

    def put_in(self, taken: Taken) -> None:
        self.append(taken.cards.notes, taken.cards.text, taken.ids)

    def save(self) -> SavedDeck | None:
        if self.document.text == self._loaded.text:
            return None
        data = self._loaded.encoded(self.document.text)
        saving.save(self._path, data, self._before)
        return SavedDeck(self.name, self._path, self._before, data, self._ids_before)


class Taken(NamedTuple):
    deck: str
    cards: Document
    ids: list[Siblings]


Opener = Callable[[str], OpenDeck]


def revise(owner: collection.Collection, change: Callable[[Opener], object]) -> list[SavedDeck]:
    """Saves every deck that `change` opened and altered, in that order, or none of them."""
    opened: dict[str, OpenDeck] = {}
    saved: list[SavedDeck] = []

    def open_deck(name: str) -> OpenDeck:
        if name not in opened:
            opened[name] = OpenDeck(owner, name)
        return opened[name]

    def write() -> Written:
        change(open_deck)
        try:
            for deck in opened.values():
                saved.extend(filter(None, [deck.save()]))
        except UserError:
            with suppress(UserError):
                for done in reversed(saved):
                    done.restore()
            raise
        pins = _pins({deck.name: opened[deck.name].ids for deck in saved})
        return Written(pins, {deck.after: opened[deck.name].document.deck for deck in saved})

    owner.library.refresh()
    owner.library.change(write)
    return saved


def restore(owner: collection.Collection, saved: Sequence[SavedDeck]) -> bool:
    """Puts the files back as they were, unless one has changed since."""
    if any(sources.read_bytes(str(deck.path)) != deck.after for deck in saved):
        return False

    def write() -> Written:
        for deck in reversed(saved):
            deck.restore()
        return Written(_pins({deck.name: deck.ids_before for deck in saved}))

    owner.library.change(write)
    return True


def _pins(decks: Mapping[str, list[Siblings]]) -> dict[tuple[str, int, int], str]:
    return {
        (name, position, variant): card_id
        for name, notes in decks.items()
        for position, siblings in enumerate(notes)
        for variant, card_id in siblings.items()
    }
