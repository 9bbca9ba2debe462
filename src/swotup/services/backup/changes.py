"""Works out which files a restore would write, and what would be lost by it."""

import filecmp
import os
import shutil
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from swotup.deckfile.disk import flush_to_disk
from swotup.deckfile.files import replacing
from swotup.model.formatting import plural
from swotup.model.notes import encode_note
from swotup.services.library import discovery
from swotup.services.library.parse import parse_file
from swotup.services.library.renames import are_alike, find_holders
from swotup.services.paths import DataDir


class FileChanges(NamedTuple):
    writes: dict[Path, Path]
    """The backup's copy of each file to write."""
    left_alone: list[str]
    """Why each other file that differs from the backup is not written."""


def notes_in(data: bytes | str) -> set[str]:
    """Returns the notes of a deck file, encoded."""
    return {encode_note(entry.note) for entry in parse_file(data, lambda _: []).entries}


def is_in_home(home: DataDir, path: Path) -> bool:
    """Says whether writing to the path would stay in the home, whatever links are on the way."""
    return Path(os.path.realpath(path)).is_relative_to(home.path)


def save_whole(path: Path, data: bytes) -> None:
    """Writes a file of any size atomically, and makes its folder."""
    with replacing(path) as draft:
        draft.parent.mkdir(parents=True, exist_ok=True)
        with draft.open("xb") as file:
            file.write(data)
            flush_to_disk(file)
        if path.is_file():
            shutil.copymode(path, draft)


def plan_files(home: DataDir, unpacked: Path, links: tuple[str, ...]) -> FileChanges:
    """Compares the files below `decks` with those of an unpacked backup."""
    copies = {
        home.path / path.relative_to(unpacked): path
        for path in sorted((unpacked / "decks").rglob("*"))
        if path.is_file()
    }
    changes = FileChanges({}, [])
    gone = [path for path in copies if discovery.is_deck(path.name) and not path.exists()]
    newer = dict(_decks_made_since(home, unpacked, links, copies)) if gone else {}
    notes = {path: notes_in(copies[path].read_bytes()) for path in gone}
    # A renamed deck keeps its new name, or there would be two, and one without a history.
    for path, holder in find_holders(notes, newer).items():
        copy = copies.pop(path)
        changes.left_alone.append(f"{_label(home, path)} is now {_label(home, holder)}.")
        if are_alike(notes[path], newer[holder]):
            copies.setdefault(holder, copy)
    for path, copy in copies.items():
        if path.is_file() and filecmp.cmp(path, copy, shallow=False):
            continue
        if is_in_home(home, path):
            changes.writes[path] = copy
        else:
            changes.left_alone.append(f"{_label(home, path)} is outside {home.path}, and stays.")
    return changes


def _decks_made_since(
    home: DataDir, unpacked: Path, links: tuple[str, ...], copies: Mapping[Path, Path]
) -> Iterator[tuple[Path, set[str]]]:
    """Yields the path and the notes of each of the user's decks that the backup lacks."""
    were_linked = {path.name for path in (unpacked / "linked").rglob("*")}
    for path in map(Path, discovery.discover(home.decks, links).values()):
        is_old = path in copies if path.is_relative_to(home.decks) else path.name in were_linked
        if not is_old and not path.is_relative_to(discovery.BUNDLED):
            yield path, notes_in(discovery.read_bytes(str(path)))


def lost_edits(home: DataDir, writes: Mapping[Path, Path]) -> Iterator[tuple[str, str]]:
    """Yields the name of each deck or file that would be overwritten, and what it would lose."""
    for path, copy in writes.items():
        if not path.is_file():
            continue
        added: set[str] = set()
        if discovery.is_deck(path.name):
            added = notes_in(discovery.read_bytes(str(path))) - notes_in(copy.read_bytes())
        lost = plural(len(added), "new or edited card") if added else "the changes to its file"
        yield _label(home, path), lost


def _label(home: DataDir, path: Path) -> str:
    if not path.is_relative_to(home.decks):
        return str(path)
    inner = path.relative_to(home.decks)
    return (inner.with_suffix("") if discovery.is_deck(path.name) else inner).as_posix()
