"""Finds the deck files, names them, and works out which ones an argument means."""

import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from os.path import realpath
from pathlib import Path
from typing import NamedTuple
from unicodedata import normalize

lazy from rapidfuzz import fuzz, process

from swotup import __version__
from swotup.cardtext.encoding import digest, fold, storable
from swotup.deckfile.disk import patiently
from swotup.deckfile.files import MAX_DECK_BYTES
from swotup.errors import UserError, did_you_mean
from swotup.model.card import is_within

SUFFIXES = (".yaml", ".yml")
_DEEPEST_FOLDER = 100

type OnFolder = Callable[[str], object] | None
"""Is called with each folder's path, just before the folder is read."""

_INSTALLED = Path(__file__).resolve().parents[2] / "bundled_decks"
BUNDLED = _INSTALLED if _INSTALLED.is_dir() else _INSTALLED.parents[2] / "decks"


class Source(NamedTuple):
    """A deck file as it was read."""

    name: str
    path: str
    data: bytes | str
    """Its content, or a text that says why it cannot be read."""
    stamp: str = ""

    @property
    def is_bundled(self) -> bool:
        return Path(self.path).is_relative_to(BUNDLED)

    def digest(self) -> str:
        """Returns a text that changes with the content, and with each release."""
        return f"{__version__} {digest(self.data)}"


def discover(
    user_folder: Path,
    linked: Iterable[str | Path],
    known: Mapping[str, str] = frozendict(),
    on_folder: OnFolder = None,
) -> dict[str, str]:
    """Returns the path of every deck, by name. A user's deck hides a bundled one of its name.

    `known` has the paths of linked decks, missing ones too, by names that no other may take.
    """
    found = {name: path for name, path in _decks(BUNDLED, "", on_folder) if name not in known}
    for name, path in _decks(user_folder, "", on_folder):
        is_taken = known.get(name, path) != path
        found[name + Path(path).suffix if is_taken else name] = path
    links = [Path(path).expanduser() for path in linked]
    real_paths = set(map(realpath, found.values())) if links else set()
    for link in links:
        new = [deck for deck in decks_at(link, on_folder) if realpath(deck[1]) not in real_paths]
        real_paths.update(realpath(path) for _, path in new)
        for name, path in new:
            parents = reversed(link.parent.parts)
            if link.name == "decks" and Path(found.get(name, "")).is_relative_to(BUNDLED):
                del found[name]
            # A name that is taken gets the names of the folders above the link.
            while name in found or known.get(name, path) != path:
                name = f"{as_name(next(parents, '')).strip('/') or 'linked'}/{name}"
            found[name] = path
    return dict(sorted(found.items()))


def decks_at(path: Path, on_folder: OnFolder = None) -> Iterator[tuple[str, str]]:
    """Yields the name and path of the deck file at a path, or of each one below a folder."""
    if path.is_dir():
        # Decks that move from the user's folder to a shared one like it keep their names.
        yield from _decks(path, "" if path.name == "decks" else f"{path.name}/", on_folder)
    elif path.is_file():
        yield as_name(path.stem), storable(str(path))


def as_name(text: str) -> str:
    """Returns a file's name as every computer spells it. macOS keeps accents apart from letters."""
    return normalize("NFC", storable(text))


def is_deck(file_name: str) -> bool:
    return file_name.lower().endswith(SUFFIXES)


def walk(folder: Path, prefix: str = "", on_folder: OnFolder = None) -> Iterator[tuple[str, str]]:
    """Yields the relative name and the path of each file below a folder, except hidden ones.

    Symbolic links are followed, so that decks can live in a shared folder.
    """
    visited = set()

    def below(
        path: str, prefix: str, above: tuple[str, ...], links: int
    ) -> Iterator[tuple[str, str]]:
        real = realpath(path)
        # Folders that link to each other would otherwise be read once for every route.
        is_repeat = links > 1 and real in visited
        if real in above or is_repeat or prefix.count("/") > _DEEPEST_FOLDER:
            return
        visited.add(real)
        if on_folder:
            on_folder(path)
        entries = []
        with suppress(OSError):
            entries = sorted(os.scandir(path), key=lambda entry: entry.name)
        for entry in entries:
            if entry.name.startswith("."):
                continue
            with suppress(OSError):  # Such as a link to itself.
                if entry.is_dir():
                    inner, followed = f"{prefix}{entry.name}/", links + entry.is_symlink()
                    yield from below(entry.path, inner, (*above, real), followed)
                elif entry.is_file():
                    yield prefix + entry.name, entry.path

    return below(str(folder), prefix, (), 0)


def _decks(folder: Path, prefix: str, on_folder: OnFolder) -> Iterator[tuple[str, str]]:
    stems = set()
    for name, path in walk(folder, prefix, on_folder):
        if is_deck(name):
            name = as_name(name)
            stem = name.rpartition(".")[0]
            yield name if stem in stems else stem, storable(path)
            stems.add(stem)


def read_bytes(path: str) -> bytes | str:
    """Returns a deck file's bytes, to just past the size limit, or a text on why it cannot."""
    try:
        with patiently(lambda: Path(path).open("rb")) as file:
            return file.read(MAX_DECK_BYTES + 1)
    except OSError as error:
        if "?" in path and not os.path.lexists(path):
            return "its name is in another encoding, shown here as ?. Rename it."
        return f"cannot be read: {error.strerror}."


def argument_as_path(argument: str | Path, names: Iterable[str]) -> Path | None:
    """Returns the deck file or folder that an argument points to; None if it is a deck's name."""
    if not argument:
        return None
    if isinstance(argument, str) and any(is_within(name, argument.rstrip("/")) for name in names):
        return None
    path = Path(os.path.expanduser(argument))  # noqa: PTH111 - Path's raises on an unknown ~name
    if os.path.isfile(path):  # noqa: PTH113 - Path.is_file raises on an overlong name
        if is_deck(path.name):
            return path.resolve()
        if path.suffix:
            raise UserError(f"{path} is not a YAML deck. `swotup import` can make one from it.")
    elif os.path.isdir(path) and any(decks_at(path)):  # noqa: PTH112
        return path.resolve()
    return None


def match_decks(argument: str, titles: Mapping[str, str]) -> list[str]:
    """Returns the decks that a name, a folder or an unambiguous part of a name or title means."""
    typed = as_name(argument).replace("\\", "/").rstrip("/")
    wanted = fold(typed)
    for suffix in SUFFIXES:
        wanted = wanted.removesuffix(suffix)
    found = [name for name in titles if is_within(name, typed)]
    found = found or [name for name in titles if is_within(fold(name), wanted)]
    if found:
        return found
    for found in (
        [name for name in titles if fold(name).rpartition("/")[2] == wanted],
        [name for name in titles if wanted in fold(name)],
        [name for name, title in titles.items() if wanted in fold(title)],
    ):
        folders = {_folder_holding(wanted, name) for name in found}
        if len(folders) == 1:
            return found
        if found:
            listed = ", ".join(sorted(folders)[:8])
            if len(folders) > 8:
                listed += ", ..."
            raise UserError(f'"{argument}" could mean {listed}. Type more of the name.')
    raise UserError(f'No deck or YAML file is called "{argument}". {_suggestion(wanted, titles)}')


def _folder_holding(part: str, name: str) -> str:
    """Returns the shortest folder of `name` in which `part` occurs, or else the whole name."""
    pieces = name.split("/")
    folders = ("/".join(pieces[:end]) for end in range(1, len(pieces)))
    return next((folder for folder in folders if part in fold(folder)), name)


def _suggestion(wanted: str, names: Iterable[str]) -> str:
    best = process.extractOne(wanted, list(names), scorer=fuzz.partial_ratio, score_cutoff=75)
    return did_you_mean(best[0] if best else None, "`swotup decks` lists them.")
