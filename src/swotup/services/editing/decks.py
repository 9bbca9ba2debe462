"""Renames, merges and deletes decks and folders. Each returns a sentence that says what it did.

Only files in swotup's own folder are moved or removed. New files are whole before old ones go,
and indexing recognises a moved deck, so a run that is cut short loses nothing.
"""

import os
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from shlex import quote

from swotup.cardtext.encoding import digest
from swotup.deckfile import files
from swotup.deckfile.disk import patiently
from swotup.errors import UserError, closest_match, did_you_mean
from swotup.model.card import Deck, is_within
from swotup.model.events import Renamed
from swotup.model.formatting import plural
from swotup.services.editing.deck_writer import OpenDeck, deck_name, ids_by_place, load_ids
from swotup.services.editing.undo_steps import Moved, Rewritten, SettingsChanged, UndoStep, remember
from swotup.services.library import discovery
from swotup.services.library.copies import may_name_media, media_paths
from swotup.services.library.deck_media import MediaCopier, discard_unused
from swotup.services.library.library import WrittenFiles
from swotup.services.library.links import link_holding
from swotup.services.store import Store
from swotup.services.transfer.origins import load_files, save_files
from swotup.storage import index


def rename(store: Store, old: str, new: str) -> str:
    old, decks = _exactly(store, old)
    _require_own(store, decks)
    new = deck_name(new.rstrip("/\\"), ())
    if new == old:
        raise UserError(f"{old} has that name already.")
    if _is_taken(store, new, decks):
        raise UserError(
            f'There is a deck or folder called "{new}" already. To join them: '
            f"swotup deck merge {quote(old)} {quote(new)}"
        )
    with _one_step(store, f"Renamed {old} to {new}") as step:
        moved = Moved(old, new, [deck.name for deck in decks])
        move(store, moved)
        step.parts.append(moved)
    return f"{step.description}."


def merge(store: Store, source: str, into: str) -> str:
    """Moves all cards into one deck or, from a folder into a folder, each deck to its namesake."""
    (source, decks), (into, targets) = _exactly(store, source), _exactly(store, into)
    decks = [deck for deck in decks if deck.name != into]
    is_folder = into not in store.library.decks
    if not decks or (is_folder and is_within(into, source)):
        raise UserError(f"{source} cannot be merged into itself.")
    if is_folder and source in store.library.decks:
        raise UserError(f"{into} is a folder. Name one of its decks, such as {targets[0].name}.")
    _require_own(store, decks)
    with _one_step(store, f"Merged {source} into {into}") as step:
        for deck in decks:
            wanted = into + deck.name.removeprefix(source) if is_folder else into
            target = deck_name(wanted, store.library.decks)
            if target in store.library.decks:
                _merge_deck(store, deck, target, step)
            else:
                move(store, moved := Moved(deck.name, target, [deck.name]))
                step.parts.append(moved)
        _merge_settings(store, source, into, is_folder=is_folder)
    return f"{step.description}."


def delete(store: Store, name: str) -> str:
    """Deletes decks, of which copies stay. A bundled or linked one only leaves the list."""
    name, decks = _exactly(store, name)
    library, own = store.library, [deck for deck in decks if _is_in_home(store, deck)]
    size = plural(sum(deck.cards for deck in own), "card")
    done = f"Deleted {name}, with {size}" if own else f"Took {name} off the list"
    with _one_step(store, done) as step:
        media = _keep_media(store, own)

        def write() -> None:
            for deck in own:
                step.parts.append(_remove(store, deck))

        library.change(write)
        _tidy(store, own, media)
        remark = _take_off_list(store, name)
    return f"{done}. {remark}".rstrip()


def move(store: Store, moved: Moved) -> None:
    """Gives decks their new names, and pins each card to its history."""
    library, root = store.library, store.home.decks
    names = {old: moved.new + old.removeprefix(moved.old) for old in moved.decks}
    if not names.keys() <= library.decks.keys():
        raise UserError(f"{moved.old} has been renamed or deleted since.")
    decks = [library.decks[name] for name in names]
    media = _keep_media(store, decks)
    paths = {}
    for deck in decks:
        new, path = names[deck.name], Path(deck.path)
        library.refuse_missing(new)
        target = root / (new if discovery.is_deck(new) else new + path.suffix)
        if new in library.decks or not _is_free(target, path):
            raise UserError(f"{target} exists already. Nothing was changed.")
        paths[deck.name] = target

    def write() -> WrittenFiles:
        ids = {new: load_ids(store, old) for old, new in names.items()}
        rest = decks
        if _can_move_whole(store, moved):
            _move_file(root / moved.old, root / moved.new)
            rest = [deck for deck in decks if deck.name == moved.old]
        for deck in rest:
            path, target = Path(deck.path), paths[deck.name]
            if path.parent != target.parent and may_name_media(discovery.read_bytes(deck.path)):
                opened = OpenDeck(store, deck.name)
                text = opened.with_media_in(MediaCopier(target.parent)).text
                data = opened.loaded.encoded(text) if text != opened.loaded.text else None
                _move_file(path, target)
                if data:
                    files.save(target, data, opened.loaded.data)
            else:
                _move_file(path, target)
        return WrittenFiles(ids_by_place(ids), renamed=names)

    library.change(write)
    for old in names:
        library.copies.forget(old)
    _copy_origins(store, names)
    _tidy(store, decks, media)


@contextmanager
def _one_step(store: Store, description: str) -> Iterator[UndoStep]:
    """Yields a step to add parts to. What was done can be undone, even if the rest fails."""
    step, before = UndoStep(description, []), store.settings
    try:
        yield step
    finally:
        if store.settings != before:
            step.parts.insert(0, SettingsChanged(before, store.settings))
        if step.parts:
            remember(store, step)


def _exactly(store: Store, typed: str) -> tuple[str, list[Deck]]:
    """Returns the deck or folder with just this name, and its decks."""
    library = store.library
    library.refresh()
    name = discovery.as_name(typed).strip().replace("\\", "/").rstrip("/")
    if discovery.is_deck(name) and name not in library.decks:
        name = name.rpartition(".")[0]
    if name and (decks := [deck for deck in library.decks.values() if is_within(deck.name, name)]):
        return name, decks
    library.refuse_missing(name)
    advice = did_you_mean(closest_match(name, library.decks), "`swotup decks` lists them.")
    raise UserError(f'No deck or folder is called exactly "{typed[:80]}". {advice}')


def _is_taken(store: Store, name: str, leaving: Sequence[Deck]) -> bool:
    others = store.library.decks.keys() - {deck.name for deck in leaving}
    return any(is_within(other.casefold(), name.casefold()) for other in others)


def _is_in_home(store: Store, deck: Deck) -> bool:
    """Says whether the file lies in the decks folder itself, and not behind a link."""
    root, path = store.home.decks, Path(deck.path)
    return path.is_relative_to(root) and path.resolve() == root.resolve() / path.relative_to(root)


def _require_own(store: Store, decks: Iterable[Deck]) -> None:
    for deck in decks:
        if (discovery.BUNDLED / f"{deck.name}.yaml").exists():
            raise UserError(
                f"{deck.name} comes with swotup, and gets its corrections under that name. "
                "You can hide it, or move cards out of it in the browser."
            )
        if not _is_in_home(store, deck):
            raise UserError(
                f"{deck.name} is linked, and others may use its file. Rename or change "
                f"{os.path.realpath(deck.path)} yourself: the history follows."
            )


def _is_free(target: Path, source: Path) -> bool:
    # Where letter case does not count, a new spelling is the same file.
    is_respelt = str(target).casefold() == str(source).casefold()
    return not os.path.lexists(target) or (is_respelt and target.samefile(source))


def _can_move_whole(store: Store, moved: Moved) -> bool:
    """Says whether one rename of the folder will do, which takes all other files along."""
    old, new = store.home.decks / moved.old, store.home.decks / moved.new
    inside = {d.name for d in store.library.decks.values() if Path(d.path).is_relative_to(old)}
    if not inside or inside - set(moved.decks) or new.is_relative_to(old) or not _is_free(new, old):
        return False
    above = (d for d in store.library.decks.values() if Path(d.path).parent in old.parents)
    return not any(file.is_relative_to(old) for deck in above for file in _media(deck).values())


def _move_file(source: Path, target: Path) -> None:
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        patiently(source.rename, target)
    except OSError as error:
        raise UserError(f"Cannot move {source} to {target}: {error.strerror}.") from None


def _merge_deck(store: Store, deck: Deck, into: str, step: UndoStep) -> None:
    if error := next((problem for problem in deck.problems if not problem.warning), None):
        raise UserError(f"Fix this first, or its card would be lost: {error.describe(deck.name)}")
    media = _keep_media(store, [deck])
    twins: dict[str, str] = {}

    def write() -> WrittenFiles:
        target, source = OpenDeck(store, into), OpenDeck(store, deck.name)
        twins.update(target.append_deck(source))
        if saved := target.save():
            after, copied = digest(saved.after), list(map(str, saved.copied_media))
            step.parts.append(
                Rewritten(into, str(saved.path), saved.before, after, saved.ids_before, copied)
            )
        step.parts.append(_remove(store, deck, source.loaded.data))
        # An undo must not tie the two again.
        joined = {*twins, *twins.values()}
        for part in step.parts:
            if isinstance(part, Rewritten):
                part.ids_before = [
                    ids if joined.isdisjoint(ids.values()) else {} for ids in part.ids_before
                ]
        return WrittenFiles(ids_by_place({into: target.ids}))

    with store.database.read() as transaction:
        keys = {card.id: card.key for card in index.locate_cards(transaction, deck.number)}
    store.library.change(write)
    with store.database.write() as transaction:
        # A card that both decks had keeps both histories, until an undo parts them again.
        present = index.present_keys(transaction, twins.values())
        joins = [
            (keys[gone], Renamed(present[kept], inferred=True))
            for gone, kept in twins.items()
            if kept in present
        ]
        store.log.record(transaction, joins)
    store.library.refresh()
    _copy_origins(store, {deck.name: into})
    _tidy(store, [deck], media)


def _merge_settings(store: Store, source: str, into: str, *, is_folder: bool) -> None:
    """Drops the settings of decks that are gone. Their limits pass on where there are none."""
    settings, decks = store.settings, store.library.decks

    def is_gone(entry: str) -> bool:
        return is_within(entry, source) and not any(is_within(name, entry) for name in decks)

    if any(map(is_gone, (*settings.hidden_decks, *settings.decks))):
        limits = {name: own for name, own in settings.decks.items() if not is_gone(name)}
        for name in filter(is_gone, settings.decks):
            if is_folder or name == source:
                limits.setdefault(into + name.removeprefix(source), settings.decks[name])
        hidden = [name for name in settings.hidden_decks if not is_gone(name)]
        store.change_settings(hidden_decks=hidden, decks=limits)


def _remove(store: Store, deck: Deck, expected: bytes | None = None) -> Rewritten:
    """Removes a deck's file, and returns what brings it back."""
    data = discovery.read_bytes(deck.path) if expected is None else expected
    if isinstance(data, str):
        raise UserError(f"{deck.path} {data}")
    files.remove(Path(deck.path), data)
    if os.path.lexists(deck.path):
        raise UserError(f"Cannot remove {deck.path}: it is read-only, or has just been changed.")
    return Rewritten(deck.name, deck.path, data, None, load_ids(store, deck.name))


def _take_off_list(store: Store, name: str) -> str:
    """Unlinks the paths that hold only decks of this name, hides what is left, and says so."""
    library, settings = store.library, store.settings
    links = {Path(link).expanduser(): link for link in settings.linked_decks}
    holders = {deck.name: link_holding(deck.path, links) for deck in library.decks.values()}
    needed = {link for deck, link in holders.items() if not is_within(deck, name)}
    unlinked = [links[link] for link in set(holders.values()) - needed if link in links]
    if unlinked:
        store.change_settings(linked_decks=[x for x in settings.linked_decks if x not in unlinked])
        library.refresh()
    if all(library.is_hidden(deck) for deck in library.decks if is_within(deck, name)):
        return "The linked files stay where they are." if unlinked else ""
    store.change_settings(hidden_decks=[*settings.hidden_decks, name])
    return "A bundled or linked deck is only hidden: H on the home screen lists it."


def _media(deck: Deck) -> dict[str, Path]:
    """Returns the files that a deck names, by the paths that it gives."""
    data = discovery.read_bytes(deck.path)
    paths = media_paths(data) if isinstance(data, bytes) and may_name_media(data) else ()
    return {path: Path(deck.path).parent / path for path in paths}


def _keep_media(store: Store, decks: Sequence[Deck]) -> list[Path]:
    """Keeps copies of the decks' media, and returns the files that now have one."""
    copies = store.library.copies
    copies.changed |= {deck.name: deck.path for deck in decks}
    copies.link_media()
    return [
        file
        for deck in decks
        for path, file in _media(deck).items()
        if copies.media_file(deck.name, path).exists()
    ]


def _tidy(store: Store, gone: Iterable[Deck], media: Sequence[Path]) -> None:
    """Removes the media that only these decks used, and the folders that they leave empty."""
    discard_unused(media, store.library.decks.values())
    for deck in gone:
        with suppress(OSError):
            for folder in Path(deck.path).relative_to(store.home.decks).parents[:-1]:
                (store.home.decks / folder).rmdir()


def _copy_origins(store: Store, names: Mapping[str, str]) -> None:
    """Lets a newer version of an imported file correct its cards under their deck's new name."""
    with store.database.write() as transaction:
        for old, new in names.items():
            if imported := load_files(transaction, old):
                known = {file.name for file in imported}
                others = [file for file in load_files(transaction, new) if file.name not in known]
                save_files(transaction, new, [*others, *imported])
