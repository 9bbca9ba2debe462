"""The decks: which there are, which an argument means, and whether their files changed."""

import os
from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from shlex import quote
from typing import NamedTuple

from msgspec.structs import replace

from swotup.errors import UserError
from swotup.model.card import Deck, is_within
from swotup.model.progress import Progress, gc_paused
from swotup.model.settings import Settings
from swotup.services.event_log import EventLog
from swotup.services.library import discovery, links, renames
from swotup.services.library.copies import DeckCopies, may_name_media
from swotup.services.library.watch import Watch, stamp
from swotup.storage import index
from swotup.storage.database import Database, Transaction
from swotup.storage.index import IndexedDeck
lazy from swotup.deckfile.read import DeckFile
lazy from swotup.services.library.deck_media import follow_cards, media_origins
lazy from swotup.services.library.indexer import PinnedIds, index_decks

# Aliases, since a NamedTuple evaluates its annotations, which would load the indexer at start-up.
type _Ids = PinnedIds | None
type _Files = Mapping[bytes | str, DeckFile]


class WrittenFiles(NamedTuple):
    """What an edit knows about the deck files that it wrote, which indexing can use."""

    ids: _Ids = None
    files: _Files = frozendict()
    """By their content, so that they need not be read again."""
    renamed: Mapping[str, str] = frozendict()
    """The new name of each deck that was moved."""


class _Found(NamedTuple):
    """What a search of the folders found."""

    paths: dict[str, str]
    missing: dict[str, str]
    folder_stamps: dict[str, str]


class Library:
    def __init__(
        self,
        user_folder: Path,
        database: Database,
        log: EventLog,
        settings: Callable[[], Settings],
        change_settings: Callable[..., None],
        copies: DeckCopies,
    ) -> None:
        self._user_folder, self._database, self._log = user_folder, database, log
        self._settings, self._change_settings = settings, change_settings
        self.copies = copies
        self.decks: dict[str, Deck] = {}
        """By name, in order."""
        self.missing: dict[str, str] = {}
        """The last known path of each deck whose link leads nowhere, by name."""
        self.visited: list[Path] = []
        """Paths that count as linked without being saved as such."""
        self._watch = Watch({})

    def refresh(self, *, progress: Progress | None = None) -> bool:
        """Indexes the files that changed, and says whether any card may have."""
        with self._database.read() as transaction:
            indexed, missing = index.load_decks(transaction), links.load_missing(transaction)
        found = self._discover(indexed, missing)
        is_current = indexed.keys() == found.paths.keys() and missing == found.missing
        changed = _changed_stamps(found.paths, indexed)
        for name in changed:
            # A cloud folder downloads a file as it is read, which must not be under the write lock.
            discovery.read_bytes(found.paths[name])
        if not is_current or changed:
            return self.change(lambda: None, progress=progress)
        return self._set_decks(indexed, found)

    def poll(self) -> bool:
        """Does as `refresh`, but cheaply. Among thousands of decks, a change takes a few calls."""
        return self._watch.suspects_change() and self.refresh()

    @gc_paused()
    def change(
        self, write: Callable[[], WrittenFiles | None], *, progress: Progress | None = None
    ) -> bool:
        """Calls `write` to alter deck files, and indexes them, all under the write lock."""
        with self._database.write() as transaction:
            written = write() or WrittenFiles()
            before = index.load_decks(transaction)
            found = self._discover(before, links.load_missing(transaction))
            paths = found.paths
            links.save_missing(transaction, found.missing)
            gone = before.keys() - paths.keys()
            named = (name for name in gone if renames.has_settings(self._settings(), name))
            went = _fingerprints(transaction, before, named)
            changed = self._index_changes(transaction, paths, written, progress)
            indexed = index.load_decks(transaction)
            # Indexing can find that two rows are one card, and then marks their decks as stale.
            while not all(deck.digest for deck in indexed.values()):
                self._index_changes(transaction, paths, WrittenFiles(), progress)
                indexed = index.load_decks(transaction)
            arrived = paths.keys() - before.keys() if went else ()
            renamed = renames.find_holders(went, _fingerprints(transaction, indexed, arrived))
        changed = self._set_decks(indexed, found) or changed
        self.follow_renames({**renamed, **written.renamed})
        return changed

    def unlinked(self, arguments: Iterable[str | Path]) -> list[Path]:
        """Returns the paths among DECK arguments that hold decks which the library lacks."""
        paths = (discovery.argument_as_path(argument, self.decks) for argument in arguments)
        return [
            path for path in paths if path and len(self._names_at(path)) < len(_real_paths(path))
        ]

    def link(self, arguments: Iterable[str | Path]) -> None:
        """Adds the paths among DECK arguments to the library, to be studied where they lie."""
        if paths := self.unlinked(arguments):
            linked = (*self._settings().linked_decks, *map(str, paths))
            self._change_settings(linked_decks=[*dict.fromkeys(linked)])
            self.refresh()

    def forget(self, name: str) -> list[str]:
        """Removes the links to a deck or folder, and returns the names of the decks that go.

        Their files and their histories stay.
        """
        self.refresh()
        name = discovery.as_name(name).rstrip("/")
        before = {deck.name: deck.path for deck in self.decks.values()} | self.missing
        chosen = [path for deck, path in before.items() if name and is_within(deck, name)]
        unwanted = {links.link_holding(path, self._links()) for path in chosen} - {None}
        if not unwanted:
            raise UserError(f'No linked deck is called "{name}". `swotup decks` lists them.')
        linked = self._settings().linked_decks
        self._change_settings(
            linked_decks=[link for link in linked if Path(link).expanduser() not in unwanted]
        )
        for link in unwanted:
            if link and link.is_relative_to(self._user_folder) and not link.exists():
                link.unlink(missing_ok=True)
        self.refresh()
        remaining = {*self.missing.values(), *(deck.path for deck in self.decks.values())}
        return [deck for deck, path in before.items() if path not in remaining]

    def describe_missing(self, name: str) -> str:
        return (
            f"{name} is missing: nothing is at {self.missing[name]}. Bring it back, or let it go "
            f"with: swotup decks --forget {quote(name)}"
        )

    def refuse_missing(self, name: str) -> None:
        """Raises UserError if the name, in any letter case, is that of a missing deck or folder."""
        wanted = discovery.as_name(name).casefold().rstrip("/")
        for missing in self.missing:
            if wanted and is_within(missing.casefold(), wanted):
                raise UserError(self.describe_missing(missing))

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

    def follow_renames(self, renamed: Mapping[str, str]) -> None:
        """Keeps decks hidden, and keeps their limits, under their new names."""
        if changes := renames.followed_settings(self._settings(), renamed, self.decks):
            self._change_settings(**changes)

    def _links(self) -> list[Path]:
        return [Path(link).expanduser() for link in self._settings().linked_decks] + self.visited

    def _discover(self, indexed: Mapping[str, IndexedDeck], missing: Mapping[str, str]) -> _Found:
        linked = self._links()
        stamps = {path: stamp(path) for path in (*map(str, linked), *missing.values())}
        known = {name: old.deck.path for name, old in indexed.items()} | dict(missing)

        def note_folder(path: str) -> None:
            stamps[path] = stamp(path)

        starts = tuple(f"{link}{os.sep}" for link in linked)
        kept = {
            discovery.as_name(name): path
            for name, path in known.items()
            if f"{path}{os.sep}".startswith(starts)
        }
        while True:
            paths = discovery.discover(self._user_folder, linked, kept, note_folder)
            missing = links.find_missing(known, paths, linked)
            # A deck that was deleted from a linked folder frees its name.
            freed = kept.keys() - paths.keys() - missing.keys()
            if not freed:
                return _Found(paths, missing, stamps)
            kept = {name: path for name, path in kept.items() if name not in freed}

    def _set_decks(self, indexed: Mapping[str, IndexedDeck], found: _Found) -> bool:
        """Replaces `decks` with the indexed ones, and says whether they differ."""
        before = self.decks, self.missing
        self.decks = {name: indexed[name].deck for name in sorted(indexed)}
        self.missing = found.missing
        self._watch = Watch(found.folder_stamps | {d.deck.path: d.stamp for d in indexed.values()})
        return before != (self.decks, self.missing)

    def _deck_names(self, argument: str | Path) -> list[str]:
        """Returns the names of the decks that an argument means."""
        if path := discovery.argument_as_path(argument, self.decks):
            return self._names_at(path)
        if not any(is_within(name, str(argument).rstrip("/")) for name in self.decks):
            self.refuse_missing(str(argument))
        titles = {name: deck.title for name, deck in self.decks.items()}
        return discovery.match_decks(str(argument), titles)

    def _names_at(self, path: Path) -> list[str]:
        wanted = _real_paths(path)
        return [d.name for d in self.decks.values() if os.path.realpath(d.path) in wanted]

    def _index_changes(
        self,
        transaction: Transaction,
        paths: Mapping[str, str],
        written: WrittenFiles,
        progress: Progress | None,
    ) -> bool:
        """Indexes the decks whose content changed or that went, and says whether any did."""
        indexed = index.load_decks(transaction)
        changed, with_media = [], []
        stamps = _changed_stamps(paths, indexed)
        for name, now in stamps.items():
            source = discovery.Source(name, paths[name], discovery.read_bytes(paths[name]), now)
            if not any(map(Path(source.path).is_relative_to, self.visited)):
                self.copies.save(source)
                if may_name_media(source.data) and not source.is_bundled:
                    with_media.append(name)
            old = indexed.get(name)
            if not old or old.digest != source.digest():
                changed.append(source)
            elif (old.stamp, old.deck.path) != (now, source.path):
                deck = replace(old.deck, path=source.path)
                index.save_deck(transaction, IndexedDeck(deck, now, old.digest))
        removed = indexed.keys() - paths.keys()
        left = [indexed[name].deck for name in (*removed, *stamps) if name in indexed]
        folders = {Path(paths[name]).parent for name in with_media}
        is_own = all(folder.is_relative_to(self._user_folder) for folder in folders)
        if is_own and any(name not in indexed for name in with_media):
            # A new file may be a copy of any deck. A shared folder gets only what was moved there.
            left = [old.deck for old in indexed.values()]
        sources = [deck for deck in left if folders and folders != {Path(deck.path).parent}]
        origins = media_origins(transaction, sources) if sources else {}
        if changed or removed:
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
        if origins:
            follow_cards(transaction, origins, with_media)
        return bool(changed or removed)


def _changed_stamps(paths: Mapping[str, str], indexed: Mapping[str, IndexedDeck]) -> dict[str, str]:
    """Returns the present stamp of each deck whose file may differ from the index."""
    stamps = {name: stamp(path) for name, path in paths.items()}
    return {
        name: now
        for name, now in stamps.items()
        if not now or name not in indexed or indexed[name].stamp != now
    }


def _real_paths(path: Path) -> set[str]:
    return {os.path.realpath(file) for _, file in discovery.decks_at(path)}


def _fingerprints(
    transaction: Transaction, indexed: Mapping[str, IndexedDeck], names: Iterable[str]
) -> dict[str, set[str]]:
    """Returns the fingerprints of the cards in each of the named decks."""
    return {
        name: {
            card.fingerprint for card in index.locate_cards(transaction, indexed[name].deck.number)
        }
        for name in sorted(names)
    }
