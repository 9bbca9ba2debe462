"""Keeps an import all or nothing, although it writes both files and the database.

The files wait in a hidden folder. The transaction that holds the cards also records where they
go, so its commit decides: after it they are moved into place, and without it they are deleted.
Whoever opens the collection next does whichever is left to do.
"""

import os
import shutil
from collections.abc import Iterable
from itertools import count
from pathlib import Path

import msgspec

from swotup.cardtext.encoding import digest
from swotup.deckfile.disk import flush_to_disk, patiently
from swotup.errors import UserError
from swotup.services.paths import DataDir
from swotup.storage import meta
from swotup.storage.bulk import to_json
from swotup.storage.database import Database, Transaction

_META_KEY = "staged files"


class _Move(msgspec.Struct, array_like=True):
    staged: str
    target: str
    """Below the decks folder."""
    replaces: str
    """The digest of the file that it takes the place of, if any."""


def _folder(home: DataDir) -> Path:
    return home.decks / ".importing"


class Staging:
    """Collects an import's files, in a write transaction whose lock keeps `finish_import` out."""

    def __init__(self, home: DataDir, transaction: Transaction) -> None:
        _finish(home, transaction)
        self._home = home
        self._transaction = transaction
        self._moves: list[_Move] = []
        self._checked: set[Path] = set()

    def write_temp(self, chunks: Iterable[bytes], *, durable: bool = False) -> Path:
        """Writes a temporary file, which is deleted later unless it is given to `add_move`."""
        _folder(self._home).mkdir(exist_ok=True)
        path = _folder(self._home) / os.urandom(8).hex()
        with path.open("xb") as file:
            file.writelines(chunks)
            if durable:
                flush_to_disk(file)
        return path

    def add_move(self, temp: Path, target: Path, replaces: bytes | None = None) -> None:
        """Plans to move a temporary file to `target`, whose content is now `replaces`, if any."""
        if target.parent not in self._checked:
            above = next(folder for folder in target.parents if os.path.lexists(folder))
            if not above.is_dir() or not os.access(above, os.W_OK):
                raise UserError(f"{above} is not a folder that can be written to.")
            self._checked.add(target.parent)
        if replaces is None and os.path.lexists(target):
            raise UserError(f"{target} is in the way. Choose another deck with --name.")
        if replaces is not None and not os.access(target, os.W_OK):
            raise UserError(f"{target} is read-only. Choose another deck with --name.")
        # Far below the limits of file systems, so that the move cannot fail for it.
        if len(os.fsencode(target)) > 1000:
            raise UserError(f"the path {target} is too long. Choose a shorter one with --name.")
        relative = target.relative_to(self._home.decks).as_posix()
        self._moves.append(_Move(temp.name, relative, "" if replaces is None else digest(replaces)))

    def record_moves(self) -> None:
        """Saves the planned moves in the transaction, so that they happen if it commits."""
        meta.put(self._transaction, _META_KEY, to_json(self._moves))


def finish_import(home: DataDir, database: Database) -> None:
    """Completes an import that was committed, or clears away one that was not."""
    if _folder(home).exists():
        with database.write() as transaction:
            _finish(home, transaction)


def _finish(home: DataDir, transaction: Transaction) -> None:
    folder = _folder(home)
    if not folder.exists():
        return
    # Staged names are random, so an earlier import's list finds none of a later one's files.
    for move in msgspec.json.decode(meta.get(transaction, _META_KEY) or "[]", type=list[_Move]):
        if (folder / move.staged).exists():
            try:
                patiently(_move, folder / move.staged, home.decks / move.target, move.replaces)
            except OSError as error:
                raise UserError(
                    f"An import cannot write {home.decks / move.target}: {error.strerror}. "
                    "Fix that, and it is completed at the next start."
                ) from error
    meta.put(transaction, _META_KEY, "")
    shutil.rmtree(folder, ignore_errors=True)


def _move(staged: Path, target: Path, replaces: str) -> None:
    target = Path(os.path.realpath(target))
    target.parent.mkdir(parents=True, exist_ok=True)
    if target.exists() and digest(target.read_bytes()) != replaces:
        # It was edited meanwhile, and neither version may be lost.
        names = (target.with_stem(f"{target.stem}-imported-{number}") for number in count(1))
        target = next(name for name in names if not name.exists())
    elif target.exists():
        shutil.copymode(target, staged)
    if staged.stat().st_dev != target.parent.stat().st_dev:
        Path(shutil.copy(staged, target.with_name(f".{staged.name}"))).replace(target)
        staged.unlink()
    else:
        staged.replace(target)
