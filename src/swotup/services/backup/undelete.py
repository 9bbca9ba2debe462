"""Brings back one deck, from the copies of changed decks or else from a backup."""

import os
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, suppress
from pathlib import Path, PurePosixPath
from shlex import quote
from typing import NamedTuple
from zipfile import BadZipFile, ZipFile

import msgspec

from swotup.cardtext.encoding import fold
from swotup.deckfile.files import MAX_DECK_BYTES, save
from swotup.errors import UserError, closest_match, did_you_mean
from swotup.exchange import media
from swotup.services.backup.changes import notes_in, save_whole
from swotup.services.backup.create import restore_candidates
from swotup.services.library import discovery, renames
from swotup.services.library.copies import media_paths
from swotup.services.store import Store

_UNREADABLE = (OSError, BadZipFile, KeyError, EOFError, zlib.error, RuntimeError, ValueError)


class DeckCopy(NamedTuple):
    """A copy of a deck: a file of its own, or the `member` of a backup."""

    name: str
    origin: Path
    file: Path
    member: str = ""

    def read(self) -> bytes:
        """Returns the deck's content, or nothing if this copy is damaged."""
        with suppress(*_UNREADABLE):
            if not self.member:
                return self.file.read_bytes()
            with ZipFile(self.file) as archive, archive.open(self.member) as member:
                return member.read(MAX_DECK_BYTES + 1)
        return b""


def deleted_decks(store: Store) -> dict[str, list[DeckCopy]]:
    """Returns the copies, newest first, of each deck whose file is gone or empty."""
    present = _user_decks(store)
    found: dict[str, list[DeckCopy]] = {}
    for copy in _all_copies(store):
        if copy.name not in present:
            found.setdefault(copy.name, []).append(copy)
    # A file that is only no longer linked, or now has another name, was not deleted.
    return {name: found[name] for name in sorted(found) if not _has_content(found[name][0].origin)}


def find_holders(store: Store, deleted: dict[str, list[DeckCopy]]) -> dict[str, str | None]:
    """Maps each deleted deck to the deck that has its cards now, as after a rename, or to None."""
    paths = _user_decks(store) if deleted else {}
    present = {name: notes_in(discovery.read_bytes(path)) for name, path in paths.items()}
    gone = {name: notes_in(its[0].read()) for name, its in deleted.items()}
    return dict.fromkeys(deleted) | renames.find_holders(gone, present)


def undelete(store: Store, name: str) -> tuple[Path, int]:
    """Brings back a deck. Returns its path, and the number of media files that came with it."""
    store.library.refresh()
    deleted = deleted_decks(store)
    name = _exact_name(store, name, deleted)
    copies = deleted[name]
    data = next((data for copy in copies if (data := copy.read()).strip()), None)
    if data is None:
        raise UserError(f"No copy of {name} can be read.")
    target = _target(store, copies[0])
    # Media go first, so that a run that was cut short can be repeated.
    count = _restore_media(store, copies, data, target.parent)
    blank = target.read_bytes() if target.is_file() and not _has_content(target) else None
    save(target, data, blank)
    store.library.refresh()
    return target, count


def undelete_media(store: Store, name: str) -> int:
    """Brings back the missing media of a deck that is still there, and returns their number."""
    path = _user_decks(store).get(name)
    if path is None or isinstance(data := discovery.read_bytes(path), str):
        return 0
    copies = [copy for copy in _all_copies(store) if copy.name == name]
    return _restore_media(store, copies, data, Path(path).parent)


def _exact_name(store: Store, typed: str, deleted: dict[str, list[DeckCopy]]) -> str:
    if typed in deleted:
        return typed
    wanted = _stem(typed.replace("\\", "/")) if discovery.is_deck(typed) else typed
    if wanted in store.library.decks and wanted not in deleted:
        folder = store.library.copies.folder(wanted)
        earlier = f" Its earlier versions are in {folder}" if folder.is_dir() else ""
        raise UserError(f"{wanted} is not deleted.{earlier}")
    if len(same := [name for name in deleted if fold(name) == fold(wanted)]) == 1:
        return same[0]
    advice = did_you_mean(closest_match(wanted, deleted), "`swotup deck undelete` lists them.")
    raise UserError(f'There is no copy of a deleted deck called "{typed}". {advice}')


def _user_decks(store: Store) -> dict[str, str]:
    """Returns the path of each of the user's decks that holds anything, by name."""
    return {
        name: deck.path
        for name, deck in store.library.decks.items()
        if not Path(deck.path).is_relative_to(discovery.BUNDLED) and _has_content(Path(deck.path))
    }


def _has_content(path: Path) -> bool:
    with suppress(OSError):
        return path.stat().st_size > 100 or bool(path.read_bytes().strip())
    return False


def _all_copies(store: Store) -> Iterator[DeckCopy]:
    copies = store.library.copies
    for name, path in copies.origins():
        yield DeckCopy(name, Path(path), copies.latest(name))
    for backup in restore_candidates(store.home.backups, store.clock.now()):
        with suppress(*_UNREADABLE, msgspec.DecodeError), ZipFile(backup.path) as archive:
            for name, origin, member in _decks_in(store, archive):
                yield DeckCopy(name, origin, backup.path, member)


def _decks_in(store: Store, archive: ZipFile) -> Iterator[tuple[str, Path, str]]:
    """Yields the name, the original path and the member of each deck in a backup."""
    members = [m for m in archive.namelist() if discovery.is_deck(m) and ".." not in m.split("/")]
    for member in members:
        if member.startswith("decks/"):
            yield _stem(member.removeprefix("decks/")), store.home.path / member, member
    settings = msgspec.toml.decode(archive.read(store.home.settings_file.name).decode("utf-8-sig"))
    for number, link in enumerate(settings.get("linked_decks", ()), 1):
        place = Path(link).expanduser()
        for member in members:
            if (inner := member.removeprefix(f"linked/{number}/")) == member:
                continue
            if inner == place.name:
                yield _stem(place.name), place, member
            else:
                prefix = "" if place.name == "decks" else f"{place.name}/"
                yield _stem(prefix + inner), place / inner, member


def _stem(path: str) -> str:
    return discovery.as_name(path.rpartition(".")[0])


def _target(store: Store, copy: DeckCopy) -> Path:
    """Returns the deck's old path if swotup would find it there, or else one in the home."""
    links = (Path(link).expanduser() for link in store.settings.linked_decks)
    link = next((link for link in links if copy.origin.is_relative_to(link)), None)
    if link and not link.parent.is_dir():
        raise UserError(
            f"{link.parent} is not there. If it is gone for good, run `swotup decks --forget "
            f"{quote(copy.name)}`, and undelete will then put the deck in swotup's own folder."
        )
    if link or copy.origin.is_relative_to(store.home.decks):
        return copy.origin
    return store.home.decks / f"{copy.name}.yaml"


def _restore_media(store: Store, copies: list[DeckCopy], deck: bytes, folder: Path) -> int:
    """Writes the deck's media that are missing and have a copy, and returns their number."""
    inside = Path(os.path.realpath(folder))
    missing = {
        path
        for path in media_paths(deck)
        if media.kind(path) and not os.path.lexists(folder / path)
        if Path(os.path.realpath(folder / path)).is_relative_to(inside)
    }
    wanted = len(missing)
    for copy in copies:
        with suppress(*_UNREADABLE), ExitStack() as stack:
            archive = stack.enter_context(ZipFile(copy.file)) if copy.member else None
            for path in sorted(missing):
                with suppress(*_UNREADABLE):
                    if archive:
                        data = archive.read(str(PurePosixPath(copy.member).parent / path))
                    else:
                        data = store.library.copies.media_file(copy.name, path).read_bytes()
                    save_whole(folder / path, data)
                    missing.remove(path)
    return wanted - len(missing)
