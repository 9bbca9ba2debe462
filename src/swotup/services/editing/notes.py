"""Makes decks, and adds, edits, tags, moves and deletes notes.

A change applies to the whole note, so it takes a card's siblings along.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple
from unicodedata import normalize

from msgspec.structs import asdict, replace

from swotup.cardtext.encoding import fold
from swotup.deckfile import files
from swotup.deckfile.template import SCHEMA, new_deck_text
from swotup.errors import UserError
from swotup.model.card import Card, is_within
from swotup.model.notes import AnyNote, Cloze, Flashcard
from swotup.model.sides import all_sides, title
from swotup.services.editing.deck_writer import (
    Opener,
    RemovedNotes,
    SavedDeck,
    Siblings,
    deck_name,
    edit_decks,
    restore,
    writable_path,
)
from swotup.services.library import discovery
from swotup.services.store import Store


class Conflict(UserError):
    """The card was changed or deleted in its file while it was being edited."""


class DeckChange(NamedTuple):
    """A change to deck files, with what `undo` needs to reverse it."""

    cards: int
    """How many were affected, siblings included."""
    saved: list[SavedDeck]
    deleted: Sequence[RemovedNotes] = ()


def resolve_deck(store: Store, argument: str, *, may_be_new: bool = False) -> str:
    """Returns the name of the one deck that a DECK argument means.

    If it `may_be_new`, a part of a name means a new deck, and not the one that has it.
    """
    decks = store.library.decks
    if argument in decks:
        return argument
    if may_be_new and discovery.argument_as_path(argument, decks) is None:
        name = deck_name(argument.rstrip("/"), decks)
        if name in decks or not any(is_within(deck, name) for deck in decks):
            return name
    names = [deck.name for deck in store.decks(argument)]
    if len(names) != 1:
        listed = ", ".join([*names[:5], "..."] if len(names) > 5 else names)
        raise UserError(f'"{argument}" is a folder of decks. Name one of them: {listed}')
    return names[0]


def default_deck(store: Store) -> str:
    """Returns the name of the user's own deck that changed last, or a name for their first."""
    changed = {}
    for name, deck in store.library.decks.items():
        with suppress(OSError):
            if not (discovery.BUNDLED / f"{name}.yaml").exists():
                changed[name] = Path(deck.path).stat().st_mtime_ns
    return max(changed, key=changed.__getitem__, default="my-cards")


def new_deck(store: Store, name: str) -> Path:
    """Creates a deck file from the template, and returns its path."""
    store.library.refresh()
    name = deck_name(name, store.library.decks)
    if name in store.library.decks:
        raise UserError(f'There is a deck called "{name}" already. `swotup edit` opens it.')
    path = writable_path(store, name)
    _install_schema(store.home.path / SCHEMA.name)
    text = new_deck_text(name.rpartition("/")[2], "../" * (name.count("/") + 1) + SCHEMA.name)
    store.library.change(lambda: files.save(path, text.encode(), None))
    return path


def add(store: Store, deck: str, *notes: AnyNote) -> DeckChange:
    """Appends notes to a deck, which is made if there is none of that name. Refuses a duplicate."""

    def change(open_deck: Opener) -> None:
        target = open_deck(deck_name(deck, store.library.decks))
        wanted, kinds = set(map(_content, notes)), set(map(type, notes))
        for entry in target.document.deck.entries:
            if type(entry.note) in kinds and _content(entry.note) in wanted:
                first = title(entry.note, all_sides(entry.note)[0].ordinal)[:60]
                raise UserError(
                    f'{target.name} has this card already, at line {entry.line}: "{first}"'
                )
        target.append(notes)

    saved = edit_decks(store, change)
    return DeckChange(sum(len(all_sides(note)) for note in notes), saved)


def edit(store: Store, card: Card, note: AnyNote) -> DeckChange:
    """Replaces the note of `card`, keeping any changes made to its file since `card` was read."""

    def change(open_deck: Opener) -> None:
        now = store.card(card.id)
        if now is None:
            raise Conflict("This card has been deleted or rewritten in its file meanwhile.")
        deck, merged = open_deck(now.deck), _merge(card.note, note, now.note)
        deck.replace({now.position: merged})
        deck.ids[now.position] = _reassign_ids(now, merged, deck.ids[now.position])

    saved = edit_decks(store, change)
    return DeckChange(len(all_sides(note)), saved)


def tag(store: Store, card_ids: Sequence[str], tags: Sequence[str]) -> DeckChange:
    def with_them(old: tuple[str, ...], _: tuple[str, ...]) -> tuple[str, ...]:
        present = set(map(fold, old))
        return (*old, *(new for new in dict.fromkeys(tags) if fold(new) not in present))

    return _retag(store, card_ids, with_them)


def untag(store: Store, card_ids: Sequence[str], tags: Sequence[str]) -> DeckChange:
    unwanted = set(map(fold, tags))

    def without(old: tuple[str, ...], deck_tags: tuple[str, ...]) -> tuple[str, ...]:
        for shared in deck_tags:
            if fold(shared) in unwanted:
                raise UserError(f'"{shared}" is a tag of the whole deck. Remove it in the file.')
        return tuple(kept for kept in old if fold(kept) not in unwanted)

    return _retag(store, card_ids, without)


def move(store: Store, card_ids: Sequence[str], deck: str) -> DeckChange:
    """Moves the cards' notes to a deck, which is made if there is none of that name."""
    moved: list[RemovedNotes] = []

    def change(open_deck: Opener) -> None:
        # Opened first and so saved first: a crash can leave a card twice, but never nowhere.
        target = open_deck(deck_name(deck, store.library.decks))
        for name, positions in _positions(store, card_ids).items():
            if name != target.name:
                moved.append(open_deck(name).remove(positions))
                target.append_removed(moved[-1])

    saved = edit_decks(store, change)
    return DeckChange(_count(moved), saved)


def delete(store: Store, card_ids: Sequence[str]) -> DeckChange:
    deleted: list[RemovedNotes] = []

    def change(open_deck: Opener) -> None:
        for name, positions in _positions(store, card_ids).items():
            deleted.append(open_deck(name).remove(positions))

    saved = edit_decks(store, change)
    return DeckChange(_count(deleted), saved, deleted)


def undo(store: Store, change: DeckChange) -> None:
    """Reverses a change. If its file has changed since, a deleted note goes at the deck's end."""
    if restore(store, change.saved):
        return
    if not change.deleted:
        raise UserError("The deck has changed since, so this cannot be undone.")

    def put_back(open_deck: Opener) -> None:
        for removed in change.deleted:
            open_deck(removed.deck).append_removed(removed)

    edit_decks(store, put_back)


def _content(note: AnyNote) -> str:
    """Returns a text that notes share if they differ only in spacing, tags or id."""
    if isinstance(note, Flashcard):
        text = f"{note.question} \0 {note.answer}"
    else:
        text = note.text if isinstance(note, Cloze) else repr(replace(note, tags=(), id=""))
    return " ".join(normalize("NFC", text).split())


def _install_schema(path: Path) -> None:
    """Copies the deck schema beside the decks, since the package's copy moves on upgrades."""
    present = files.load(path).data if path.exists() else None
    files.save(path, SCHEMA.read_bytes(), present)


def _retag(
    store: Store,
    card_ids: Sequence[str],
    new_tags: Callable[[tuple[str, ...], tuple[str, ...]], tuple[str, ...]],
) -> DeckChange:
    """Sets each note's tags to `new_tags(its own tags, its deck's tags)`."""
    counts = []

    def change(open_deck: Opener) -> None:
        for name, positions in _positions(store, card_ids).items():
            deck, changes = open_deck(name), {}
            for position in positions:
                parsed = deck.document.deck.entries[position]
                if (tags := new_tags(parsed.note.tags, parsed.deck_tags)) != parsed.note.tags:
                    changes[position] = replace(parsed.note, tags=tags)
                    counts.append(len(deck.ids[position]))
            deck.replace(changes)

    saved = edit_decks(store, change)
    return DeckChange(sum(counts), saved)


def _positions(store: Store, card_ids: Sequence[str]) -> dict[str, set[int]]:
    """Returns the positions of the cards' notes, by deck name."""
    found = defaultdict(set)
    for card in store.get_cards(card_ids):
        found[card.deck].add(card.position)
    return found


def _count(removed: Iterable[RemovedNotes]) -> int:
    return sum(len(siblings) for part in removed for siblings in part.ids)


def _merge(base: AnyNote, mine: AnyNote, theirs: AnyNote) -> AnyNote:
    """Merges two edits of a note field by field. Raises `Conflict` if they disagree on one."""
    if mine == base:
        return theirs
    if theirs in (base, mine):
        return mine
    if type(base) is type(mine) is type(theirs):
        old, other = asdict(base), asdict(theirs)
        changes = {name: value for name, value in asdict(mine).items() if value != old[name]}
        if all(other[name] in (old[name], value) for name, value in changes.items()):
            return replace(theirs, **changes)
    raise Conflict("The same part of this card has been changed in its file meanwhile.")


def _reassign_ids(edited: Card, note: AnyNote, ids: Siblings) -> Siblings:
    """Gives the old card ids to the edited note's cards: by answer first, and else by ordinal."""
    old = {sides.ordinal: sides.back for sides in all_sides(edited.note)}
    new = {sides.ordinal: sides.back for sides in all_sides(note)}
    kept: Siblings = {}
    rules: list[Callable[[int, int], bool]] = [
        lambda was, now: was == now and old[was] == new[now],
        lambda was, now: old[was] == new[now],
        lambda was, now: was == now and type(note) is type(edited.note),
        lambda was, _: was == edited.ordinal,
    ]
    for rule in rules:
        for was in list(old):
            now = next((now for now in new if rule(was, now)), None)
            if now is not None:
                kept[now] = ids[was]
                del old[was], new[now]
    return kept
