"""Finds the notes in a folder, and their attachments anywhere in its vault."""

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from os.path import commonpath
from pathlib import Path, PurePath
from unicodedata import normalize

from swotup.exchange import media
from swotup.exchange.media_collector import MediaFinder, folder_finder
from swotup.exchange.result import MediaSource

_NO_ATTACHMENTS = (".git", ".trash", ".obsidian", "node_modules")


def files_under(folder: Path, *, enter_hidden_folders: bool = False) -> Iterator[Path]:
    """Yields the folder's files, but for those that are deleted or are Logseq's old versions."""
    for parent, folders, names in folder.walk():
        skipped = (*_NO_ATTACHMENTS, *(("bak", "version-files") if parent.name == "logseq" else ()))
        folders[:] = [
            name
            for name in folders
            if name not in skipped and (enter_hidden_folders or name[0] != ".")
        ]
        yield from (parent / name for name in names if name[0] != ".")


class Vault:
    """The folder within which notes may name files: Obsidian's vault, or Logseq's graph."""

    def __init__(self, path: Path) -> None:
        folder = (path if path.is_dir() else path.parent).resolve()
        top = next(filter(_is_vault, (folder, *folder.parents)), None)
        self._root = top or folder
        self._is_searched = bool(top) or path.is_dir()

    def finder(self, folder: Path) -> MediaFinder:
        """Returns a function that finds a file by its path, or else the nearest of that name."""
        folder = folder.resolve()
        by_path = folder_finder(folder, self._root)

        def find(path: str) -> MediaSource | None:
            if found := by_path(path):
                return found
            wanted = PurePath(path.casefold()).parts
            namesakes = [
                file
                for file in self._attachments.get(wanted[-1] if wanted else "", ())
                if PurePath(_folded(str(file))).parts[-len(wanted) :] == wanted
            ]
            namesakes.sort(key=lambda file: (-len(commonpath([file, folder])), len(file.parts)))
            from_root = folder_finder(self._root)
            return from_root(str(namesakes[0].relative_to(self._root))) if namesakes else None

        return find

    @cached_property
    def _attachments(self) -> dict[str, list[Path]]:
        # A lone file may lie in Downloads, where a namesake far below has nothing to do with it.
        near = ("attachments", "assets", "images", "img", "media")
        folders = [self._root] if self._is_searched else [self._root / name for name in near]
        found = defaultdict(list)
        for file in sorted(
            file for one in folders for file in files_under(one, enter_hidden_folders=True)
        ):
            if media.kind(file):
                found[_folded(file.name)].append(file)
        return found


def _folded(name: str) -> str:
    return normalize("NFC", name).casefold()


def _is_vault(folder: Path) -> bool:
    is_graph = (folder / "pages").is_dir() and (folder / "assets").is_dir()
    return is_graph or (folder / ".obsidian").is_dir() or (folder / "logseq/config.edn").is_file()
