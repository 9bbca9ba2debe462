"""Making decks, and adding, changing, tagging, moving and deleting cards.

A change applies to the whole note, so it takes a card's siblings along.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import asdict, replace

from swotup.deckfile import saving
from swotup.deckfile.template import SCHEMA, new_deck_text
from swotup.model.card import Card
from swotup.model.errors import UserError
from swotup.model.faces import faces
from swotup.model.notes import AnyNote
from swotup.model.text import fold
from swotup.study import sources
from swotup.study.collection import Collection
from swotup.study.deck_changes import (
    Opener,
    SavedDeck,
    Siblings,
    Taken,
    deck_name,
    own_path,
    restore,
    revise,
)


class Conflict(UserError):
    """The card was changed or deleted in its file while it was being edited."""


class Change(NamedTuple):
    """What `undo` needs."""

    cards: int
    """How many were affected, siblings included."""
    saved: list[SavedDeck]
    deleted: Sequence[Taken] = ()


def deck_meant(collection: Collection, argument: str, *, may_be_new: bool = False) -> str:
    """The name of the one deck that a DECK argument means."""
    decks = collection.library.decks
    if argument in decks:
        return argument
    if may_be_new and sources.as_path(argument, decks) is None:
        name = deck_name(argument.rstrip("/"), decks)
        if not any(fold(name) in fold(f"{deck.name}\n{deck.title}") for deck in decks.values()):
            return name
    names = [deck.name for deck in collection.decks(argument)]
    if len(names) != 1:
        listed = ", ".join(names[:5]) + ", ..." * (len(names) > 5)
        raise UserError(f'"{argument}" is a folder of decks. Name one of them: {listed}')
    return names[0]


def usual_deck(collection: Collection) -> str:
    """The user's own deck that changed last, or a name for their first."""
    changed = {}
    for name, deck in collection.library.decks.items():
        with suppress(OSError):
            if not (sources.BUNDLED / f"{name}.yaml").exists():
                changed[name] = Path(deck.path).stat().st_mtime_ns
    return max(changed, key=changed.__getitem__, default="my-cards")


def new_deck(collection: Collection, name: str) -> Path:
    collection.library.refresh()
    name = deck_name(name, collection.library.decks)
    if name in collection.library.decks:
        raise UserError(f'There is a deck called "{name}" already. `swotup edit` opens it.')
    path = own_path(collection, name)
    _install_schema(collection.home.path / SCHEMA.name)
    text = new_deck_text(name.rpartition("/")[2], "../" * (name.count("/") + 1) + SCHEMA.name)
    collection.library.change(lambda: saving.save(path, text.encode(), None))
    return path


def add(collection: Collection, deck: str, *notes: AnyNote) -> Change:
    """The deck is made if there is none of that name."""

    def change(open_deck: Opener) -> None:
        open_deck(deck_name(deck, collection.library.decks)).append(notes)

    saved = revise(collection, change)
    return Change(sum(len(faces(note)) for note in notes), saved)


def edit(collection: Collection, card: Card, note: AnyNote) -> Change:
    """`card` is as it was when editing began. Changes to its file since then are kept."""

    def change(open_deck: Opener) -> None:
        now = collection.card(card.id)
        if now is None:
            raise Conflict("This card has been deleted or rewritten in its file meanwhile.")
        deck, merged = open_deck(now.deck), _merge(card.note, note, now.note)
        deck.replace({now.position: merged})
        deck.ids[now.position] = _follow(now, merged, deck.ids[now.position])

    saved = revise(collection, change)
    return Change(len(faces(note)), saved)


def tag(collection: Collection, card_ids: Sequence[str], tags: Sequence[str]) -> Change:
    def with_them(old: tuple[str, ...], _: tuple[str, ...]) -> tuple[str, ...]:
        present = set(map(fold, old))
        return (*old, *(new for new in dict.fromkeys(tags) if fold(new) not in present))

    return _retag(collection, card_ids, with_them)


def untag(collection: Collection, card_ids: Sequence[str], tags: Sequence[str]) -> Change:
    unwanted = set(map(fold, tags))

    def without(old: tuple[str, ...], deck_tags: tuple[str, ...]) -> tuple[str, ...]:
        for shared in deck_tags:
            if fold(shared) in unwanted:
                raise UserError(f'"{shared}" is a tag of the whole deck. Remove it in the file.')
        return tuple(kept for kept in old if fold(kept) not in unwanted)

    return _retag(collection, card_ids, without)


def move(collection: Collection, card_ids: Sequence[str], deck: str) -> Change:
    """The deck is made if there is none of that name."""
    moved: list[Taken] = []

    def change(open_deck: Opener) -> None:
        # Opened first and so saved first: a crash can leave a card twice, but never nowhere.
        target = open_deck(deck_name(deck, collection.library.decks))
        for name, positions in _positions(collection, card_ids).items():
            if name != target.name:
                moved.append(open_deck(name).take_out(positions))
                target.put_in(moved[-1])

    saved = revise(collection, change)
    return Change(_count(moved), saved)


def delete(collection: Collection, card_ids: Sequence[str]) -> Change:
    deleted: list[Taken] = []

    def change(open_deck: Opener) -> None:
        for name, positions in _positions(collection, card_ids).items():
            deleted.append(open_deck(name).take_out(positions))

    saved = revise(collection, change)
    return Change(_count(deleted), saved, deleted)


def undo(collection: Collection, change: Change) -> None:
    """If its file has changed since, a deleted card comes back at the end of its deck."""
    if restore(collection, change.saved):
        return
    if not change.deleted:
        raise UserError("The deck has changed since, so this cannot be undone.")

    def put_back(open_deck: Opener) -> None:
        for taken in change.deleted:
            open_deck(taken.deck).put_in(taken)

    revise(collection, put_back)


def _install_schema(path: Path) -> None:
    """Beside the decks, since the package's own copy moves with each upgrade."""
    present = saving.load(path).data if path.exists() else None
    saving.save(path, SCHEMA.read_bytes(), present)


def _retag(
    collection: Collection,
    card_ids: Sequence[str],
    new_tags: Callable[[tuple[str, ...], tuple[str, ...]], tuple[str, ...]],
) -> Change:
    counts = []

    def change(open_deck: Opener) -> None:
        for name, positions in _positions(collection, card_ids).items():
            deck, changes = open_deck(name), {}
            for position in positions:
                entry = deck.document.deck.entries[position]
                if (tags := new_tags(entry.note.tags, entry.deck_tags)) != entry.note.tags:
                    changes[position] = replace(entry.note, tags=tags)
                    counts.append(len(deck.ids[position]))
            deck.replace(changes)

    saved = revise(collection, change)
    return Change(sum(counts), saved)


def _positions(collection: Collection, card_ids: Sequence[str]) -> dict[str, set[int]]:
    found = defaultdict(set)
    for card in collection.get_cards(card_ids):
        found[card.deck].add(card.position)
    return found


def _count(taken: Iterable[Taken]) -> int:
    return sum(len(siblings) for part in taken for siblings in part.ids)


def _merge(base: AnyNote, mine: AnyNote, theirs: AnyNote) -> AnyNote:
    if theirs in (base, mine) or mine == base:
        return theirs if mine == base else mine
    if type(base) is type(mine) is type(theirs):
        old, other = asdict(base), asdict(theirs)
        changes = {name: value for name, value in asdict(mine).items() if value != old[name]}
        if all(other[name] in (old[name], value) for name, value in changes.items()):
            return replace(theirs, **changes)
    raise Conflict("The same part of this card has been changed in its file meanwhile.")


def _follow(edited: Card, note: AnyNote, ids: Siblings) -> Siblings:
    """Each sibling goes with its answer, so that gaps may be renumbered, or else its number."""
    old = {face.variant: face.back for face in faces(edited.note)}
    new = {face.variant: face.back for face in faces(note)}
    kept: Siblings = {}
    rules: list[Callable[[int, int], bool]] = [
        lambda was, now: was == now and old[was] == new[now],
        lambda was, now: old[was] == new[now],
        lambda was, now: was == now and type(note) is type(edited.note),
        lambda was, _: was == edited.variant,
    ]
    for rule in rules:
        for was in list(old):
            now = next((now for now in new if rule(was, now)), None)
            if now is not None:
                kept[now] = ids[was]
                del old[was], new[now]
    return kept
