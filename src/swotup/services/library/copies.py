"""Keeps a copy of each deck whenever its file is seen to have changed.

A deck has a folder of its own, with its numbered versions, a note of its name and path, and hard
links to its pictures and sounds, which take no room while the originals exist. Where a file
cannot be linked, it is copied once.
"""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
lazy import filecmp
lazy import shutil

import msgspec

from swotup.cardtext.encoding import digest
from swotup.errors import UserError
from swotup.model.clock import Clock
from swotup.services.library.discovery import Source
lazy from swotup.exchange import media
lazy from swotup.exchange.names import file_name
lazy from swotup.services.library.deck_media import MediaCopier

_ORIGIN = "origin.json"
_NEWEST_KEPT = 5
_DAYS_KEPT = 7
_PICTURE_KEY = re.compile(r"""picture"?: {1,20}["']?(.{1,300}?\.\w{3,4})["']? {0,80}(?:[,}#]|$)""")


class DeckCopies:
    def __init__(self, folder: Path, clock: Clock) -> None:
        self._root, self._clock = folder, clock
        self.changed: dict[str, str] = {}
        """The path of each deck that was copied since the collection was opened, by name."""

    def save(self, source: Source) -> None:
        """Saves a new version of a user's deck. A failure never stops the deck from being read."""
        if isinstance(source.data, str) or not source.data.strip() or source.is_bundled:
            return
        folder, origin = self.folder(source.name), msgspec.json.encode((source.name, source.path))
        with suppress(OSError):
            folder.mkdir(parents=True, exist_ok=True)
            _update(folder / _ORIGIN, origin)
            versions = _versions(folder)
            if versions and versions[-1].read_bytes() == source.data:
                return
            # Numbered, so that the order holds whatever the clock says.
            number = int(versions[-1].name[:8]) + 1 if versions else 1
            _update(folder / f"{number:08}-{self._clock.now():%Y-%m-%d}.yaml", source.data)
            self.changed[source.name] = source.path
            last_of_day = {path.name[8:]: path for path in versions}
            for old in set(versions[: 1 - _NEWEST_KEPT]) - set(
                [*last_of_day.values()][-_DAYS_KEPT:]
            ):
                old.unlink()

    def link_media(self, *, all_decks: bool = False) -> None:
        """Keeps the pictures and sounds of the changed decks, or of all."""
        for name, path in list(self.origins() if all_decks else self.changed.items()):
            with suppress(OSError):
                data = self.latest(name).read_bytes()
                if may_name_media(data):
                    self._link_media(name, Path(path).parent, data)

    def put_back_media(self, name: str, deck: Path) -> None:
        """Copies back those of a deck's pictures and sounds that are missing and were kept."""
        copier = MediaCopier(deck.parent)
        for path in media_paths(deck.read_bytes()):
            with suppress(UserError):
                if media.kind(path) and not os.path.lexists(deck.parent / path):
                    copier.copy_as(self.media_file(name, path), path)

    def forget(self, name: str) -> None:
        """Stops listing a name that its deck has given up. The versions stay."""
        with suppress(OSError):
            (self.folder(name) / _ORIGIN).unlink()

    def folder(self, name: str) -> Path:
        return self._root / f"{file_name(name)}-{digest(name, 4)}"

    def latest(self, name: str) -> Path:
        """Returns the newest version of a deck that has one."""
        return max(_versions(self.folder(name)), default=self.folder(name) / "none")

    def media_file(self, name: str, path: str) -> Path:
        """Returns where the file is kept that a deck's text calls `path`."""
        return self.folder(name) / f"media-{digest(path, 8)}"

    def origins(self) -> Iterator[tuple[str, str]]:
        """Yields the name and the last path of each deck that has a copy."""
        for origin in self._root.glob(f"*/{_ORIGIN}"):
            with suppress(OSError, ValueError, msgspec.DecodeError):
                if _versions(origin.parent):
                    yield msgspec.json.decode(origin.read_bytes(), type=tuple[str, str])

    def _link_media(self, name: str, beside: Path, data: bytes) -> None:
        for path in media_paths(data):
            kept = self.media_file(name, path)
            with suppress(OSError):
                if kept.exists() and filecmp.cmp(kept, beside / path):
                    continue
                if file := media.locate(beside, path):
                    draft = kept.with_name("media-draft")
                    draft.unlink(missing_ok=True)
                    try:
                        os.link(file, draft)
                    except OSError:
                        shutil.copy2(file, draft)
                    draft.replace(kept)


def may_name_media(deck: bytes | str) -> bool:
    """Says quickly whether a deck file could name a picture or a sound."""
    return isinstance(deck, bytes) and any(sign in deck for sign in (b"![", b"!\0[", b"masks"))


def media_paths(deck: bytes) -> set[str]:
    """Returns the paths of the pictures and sounds that a deck file names."""
    lines = deck.decode(errors="replace").splitlines()
    linked = {path for line in lines for path in media.paths(line)}
    return linked.union(*(_PICTURE_KEY.findall(line) for line in lines if "picture" in line))


def _versions(folder: Path) -> list[Path]:
    return sorted(folder.glob("[0-9]" * 8 + "-*.yaml"))


def _update(path: Path, data: bytes) -> None:
    """Writes the file whole if it differs, without waiting for the disk."""
    if not path.exists() or path.read_bytes() != data:
        draft = path.with_name("draft")
        draft.write_bytes(data)
        draft.replace(path)
