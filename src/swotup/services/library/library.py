"""The decks: which there are, which an argument means, and whether their files changed."""

import os
import time
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import NamedTuple

from msgspec.structs import replace

from swotup import __version__
from swotup.model.card import Deck, is_within
from swotup.model.progress import Progress, gc_paused
from swotup.model.settings import Settings
from swotup.services.event_log import EventLog
from swotup.services.library import discovery
from swotup.storage import index
from swotup.storage.database import Database, Transaction
from swotup.storage.index import IndexedDeck
lazy from swotup.deckfile.read import DeckFile
lazy from swotup.services.library.indexer import PinnedIds, index_decks

_SETTLED_NS = 2_000_000_000

# Aliases, since a NamedTuple evaluates its annotations, which would load the indexer at start-up.
type _Ids = PinnedIds | None
type _Files = Mapping[bytes | str, DeckFile]


class WrittenFiles(NamedTuple):
    """What an edit knows about the deck files that it wrote, which indexing can use."""

    ids: _Ids = None
    files: _Files = frozendict()
    """By their content, so that they need not be read again."""


class Library:
    def __init__(
        self,
        user_folder: Path,
        database: Database,
        log: EventLog,
        settings: Callable[[], Settings],
        change_settings: Callable[..., None],
    ) -> None:
        self._user_folder, self._database, self._log = user_folder, database, log
        self._settings, self._change_settings = settings, change_settings
        self.decks: dict[str, Deck] = {}
        """By name, in order."""

    def refresh(self, *, progress: Progress | None = None) -> bool:
        """Indexes the files that changed, and says whether any card may have."""
        paths = self._discover()
        with self._database.read() as transaction:
            indexed = index.load_decks(transaction)
        if _changed_stamps(paths, indexed) or indexed.keys() - paths.keys():
            return self.change(lambda: None, progress=progress)
        return self._set_decks(indexed)

    @gc_paused()
    def change(
        self, write: Callable[[], WrittenFiles | None], *, progress: Progress | None = None
    ) -> bool:
        """Calls `write` to alter deck files, and indexes them, all under the write lock."""
        with self._database.write() as transaction:
            written = write() or WrittenFiles()
            paths = self._discover()
            changed = self._index_changes(transaction, paths, written, progress)
            indexed = index.load_decks(transaction)
            # Indexing can find that two rows are one card, and then marks their decks as stale.
            while not all(deck.digest for deck in indexed.values()):
                self._index_changes(transaction, paths, WrittenFiles(), progress)
                indexed = index.load_decks(transaction)
        return self._set_decks(indexed) or changed

    def select(self, arguments: Iterable[str | Path] = ()) -> list[Deck]:
        """Returns the decks that DECK arguments mean; with none, all that are not hidden."""
        names = [name for argument in arguments for name in self._deck_names(argument)]
        chosen = names or [name for name in self.decks if not self.is_hidden(name)]
        return [self.decks[name] for name in dict.fromkeys(chosen)]

    def is_hidden(self, name: str) -> bool:
        return any(is_within(name, folder) for folder in self._settings().hidden_decks)

    def set_hidden(self, name: str, hidden: bool) -> None:
        """Hides or shows a deck, or a folder with all that is in it."""
        names: list[str] = []
        for old in self._settings().hidden_decks:
            if is_within(name, old) and not is_within(old, name):
                # One deck comes out of a hidden folder; the others stay hidden.
                names += [d for d in self.decks if is_within(d, old) and not is_within(d, name)]
            elif not is_within(old, name):
                names.append(old)
        self._change_settings(hidden_decks=[*names, name] if hidden else names)

    def _discover(self) -> dict[str, str]:
        return discovery.discover(self._user_folder, self._settings().linked_decks)

    def _set_decks(self, indexed: Mapping[str, IndexedDeck]) -> bool:
        """Replaces `decks` with the indexed ones, and says whether they differ."""
        before, self.decks = self.decks, {name: indexed[name].deck for name in sorted(indexed)}
        return before != self.decks

    def _deck_names(self, argument: str | Path) -> list[str]:
        """Returns the names of the decks that an argument means. A path outside is linked in."""
        path = discovery.argument_as_path(argument, self.decks)
        if path is None:
            titles = {name: deck.title for name, deck in self.decks.items()}
            return discovery.match_decks(str(argument), titles)
        wanted = {os.path.realpath(file) for _, file in discovery.decks_at(path)}

        def present() -> list[str]:
            return [d.name for d in self.decks.values() if os.path.realpath(d.path) in wanted]

        linked = self._settings().linked_decks
        if len(present()) < len(wanted):
            self._change_settings(linked_decks=[*dict.fromkeys((*linked, str(path)))])
            self.refresh()
        return present()

    def _index_changes(
        self,
        transaction: Transaction,
        paths: Mapping[str, str],
        written: WrittenFiles,
        progress: Progress | None,
    ) -> bool:
        """Indexes the decks whose content changed or that went, and says whether any did."""
        indexed = index.load_decks(transaction)
        changed = []
        for name, stamp in _changed_stamps(paths, indexed).items():
            source = discovery.Source(name, paths[name], discovery.read_bytes(paths[name]), stamp)
            old = indexed.get(name)
            if not old or old.digest != source.digest():
                changed.append(source)
            elif (old.stamp, old.deck.path) != (stamp, source.path):
                deck = replace(old.deck, path=source.path)
                index.save_deck(transaction, IndexedDeck(deck, stamp, old.digest))
        removed = indexed.keys() - paths.keys()
        if not changed and not removed:
            return False
        files = written.files
        index_decks(
            transaction,
            self._log,
            changed,
            removed=removed,
            parsed={s.name: files[s.data] for s in changed if files and s.data in files},
            pinned=written.ids,
            progress=progress,
        )
        return True


def _changed_stamps(paths: Mapping[str, str], indexed: Mapping[str, IndexedDeck]) -> dict[str, str]:
    """Returns the present stamp of each deck whose file may differ from the index."""
    stamps = {name: _stamp(path) for name, path in paths.items()}
    return {
        name: stamp
        for name, stamp in stamps.items()
        if not stamp or name not in indexed or indexed[name].stamp != stamp
    }


def _stamp(path: str) -> str:
    """Returns a text that changes with the file; empty if it is too fresh to trust its time."""
    try:
        status = os.stat(path)  # noqa: PTH116 - twice as quick, and it is done for each deck
    except OSError:
        return ""
    if abs(time.time_ns() - status.st_mtime_ns) < _SETTLED_NS:
        return ""
    return f"{__version__} {status.st_mtime_ns} {status.st_ctime_ns} {status.st_size} {path}"
