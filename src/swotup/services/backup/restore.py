"""Brings back a backup, and sets a damaged database aside."""

import errno
import filecmp
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple
from zipfile import BadZipFile, ZipFile

from swotup.deckfile.files import save
from swotup.errors import DamagedDatabase, UserError
from swotup.model.clock import Clock
from swotup.model.settings import Settings
from swotup.services.backup import create
from swotup.services.backup.create import Reason, back_up, scratch_folder
from swotup.services.backup.recovery import is_gone, mend
from swotup.services.paths import DataDir
from swotup.storage import copies, journal, migrations
from swotup.storage.database import Database
from swotup.storage.errors import suspect_marker
from swotup.storage.integrity import checked_version

MAX_UNPACKED_BYTES = 20 * 10**9
MAX_FILES = 500_000

_MAX_RATIO = 200
_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
_SIDE_FILES = ("-wal", "-shm", "-journal", "")


class _BadBackup(UserError):
    """The next older one may do."""


class Restored(NamedTuple):
    source: Path | None
    """None if the database was damaged and there was no good backup."""
    previous: Path | None
    """The backup of what was there before."""
    salvaged: int
    """Events that the backup lacked, from the journal or the damaged database."""
    skipped: list[str]


def quarantine(home: DataDir, now: datetime) -> DamagedDatabase:
    """Returns the error that offers the way on. An empty file marks the database's place."""
    try:
        if home.database.exists() and home.database.stat().st_size:
            folder = home.damaged / f"{now:%Y-%m-%d-%H%M%S}"
            while folder.exists():
                folder = folder.with_name(f"{folder.name}x")
            folder.mkdir(parents=True)
            for ending in _SIDE_FILES:
                name = home.database.name + ending
                with suppress(FileNotFoundError):
                    (home.path / name).rename(folder / name)
            home.database.touch()
        suspect_marker(home.database).unlink(missing_ok=True)
    except OSError as error:
        raise UserError(
            f"{home.database} is damaged, and cannot be moved: {error.strerror}."
        ) from None
    offer = _offer(home, now)
    fate = f"damaged, and was set aside in {home.damaged}" if home.damaged.is_dir() else "empty"
    if not home.database.exists():
        fate = "not found"
        offer += f".\nTo start afresh instead, move {home.backups} away"
    return DamagedDatabase(f"{home.database} was {fate}.\nswotup restore {offer}.")


def _offer(home: DataDir, now: datetime) -> str:
    with suppress(UserError):
        for backup in create.best_first(home.backups, now):
            with suppress(_BadBackup), _unpacked(home, backup.path):
                return f"brings back the backup of {backup}, and the reviews since"
        return "saves what can still be read. There is no good backup"
    return "brings back the latest good backup"


def restore(home: DataDir, clock: Clock, file: Path | None = None) -> Restored:
    """By default the latest good backup. After damage, the decks and settings stay as they are."""
    home.create()
    version = checked_version(home.database) if home.database.exists() else 0
    if version is None:
        quarantine(home, clock.now())
    migrations.refuse_newer(version or 0, home.database)
    is_lost = version is None or is_gone(home)
    skipped: list[str] = []
    with ExitStack() as stack:
        stack.enter_context(_disk_errors(home))
        backups = create.best_first(home.backups, clock.now())
        # Otherwise a second restore would undo the first.
        offered = [b.path for b in backups if is_lost or b.reason != Reason.RESTORE]
        source, folder = _choose(home, file, offered, stack, skipped)
        if source is None and not is_lost:
            raise UserError("\n".join((*skipped, f"There is no good backup in {home.backups}.")))
        previous, copy = None, folder / home.database.name
        # All is made ready in the copy, so that a crash leaves the restore done or still to do.
        salvaged = _add_later_events(home, clock, copy) if is_lost else 0
        changes = _changed_files(home, folder)
        if version:
            previous = back_up(home, clock.now(), Reason.RESTORE, also=changes)
            journal.clear(home.database)
        if version or not home.database.exists():
            _put_back(home, folder, changes, replace=bool(version))
        copies.overwrite(home.database, copy)
    return Restored(source, previous, salvaged, skipped)


@contextmanager
def _disk_errors(home: DataDir) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise UserError(f"Cannot restore in {home.path}: {error.strerror}.") from None


def _choose(
    home: DataDir, file: Path | None, offered: list[Path], stack: ExitStack, skipped: list[str]
) -> tuple[Path | None, Path]:
    """The backup, if there is a good one, and a scratch folder with its content."""
    if file:
        file = file if file.exists() or not (home.backups / file).exists() else home.backups / file
        return file, stack.enter_context(_unpacked(home, file))
    for path in offered:
        try:
            return path, stack.enter_context(_unpacked(home, path))
        except _BadBackup as error:
            skipped.append(str(error))
    return None, stack.enter_context(scratch_folder(home))


@contextmanager
def _unpacked(home: DataDir, path: Path) -> Iterator[Path]:
    """A folder with the backup's content, which has been checked in full."""
    with ExitStack() as stack:
        try:
            folder = stack.enter_context(scratch_folder(home))
            with ZipFile(path) as archive:
                size = sum(member.file_size for member in archive.infolist())
                allowed = min(MAX_UNPACKED_BYTES, 10**8 + _MAX_RATIO * path.stat().st_size)
                if size > allowed or len(archive.infolist()) > MAX_FILES:
                    raise _BadBackup(f"{path} unpacks to more than a backup can hold.")
                archive.getinfo(home.database.name)
                archive.extractall(folder)
        except BadZipFile, KeyError, EOFError, zlib.error, RuntimeError, ValueError:
            raise _BadBackup(f"{path} is damaged, or is not a swotup backup.") from None
        except OSError as error:
            # For want of room, an older and smaller backup must not be taken instead.
            kind = UserError if error.errno in _NO_ROOM else _BadBackup
            raise kind(f"Cannot unpack {path}: {error.strerror}.") from None
        version = checked_version(folder / home.database.name)
        if not version:
            raise _BadBackup(f"{path} holds a damaged database.")
        migrations.refuse_newer(version, path)
        yield folder


def _changed_files(home: DataDir, folder: Path) -> dict[Path, Path]:
    """The backup's copy of each file below `decks` that differs now. Decks made since stay."""
    pairs = {home.path / path.relative_to(folder): path for path in (folder / "decks").rglob("*")}
    return {
        target: path
        for target, path in pairs.items()
        if path.is_file() and not (target.is_file() and filecmp.cmp(target, path, shallow=False))
    }


def _put_back(home: DataDir, folder: Path, changes: dict[Path, Path], *, replace: bool) -> None:
    """Without `replace`, nothing of the user's is written over, since it has no backup."""
    for target, path in changes.items():
        if replace or not target.exists():
            save(target, path.read_bytes(), target.read_bytes() if target.is_file() else None)
    present, old = _settings(home), _settings(DataDir(folder))
    if old and (replace or present == Settings()):
        data = DataDir(folder).settings_file.read_bytes()
        save(home.settings_file, data, home.settings_file.read_bytes())
        if present and replace:
            # Where this computer syncs and finds decks is no part of what is being undone.
            links = [*dict.fromkeys((*old.linked_decks, *present.linked_decks))]
            home.change_settings(sync_folder=present.sync_folder, linked_decks=links)


def _settings(home: DataDir) -> Settings | None:
    with suppress(UserError):
        return home.load_settings() if home.settings_file.exists() else None
    return None


def _add_later_events(home: DataDir, clock: Clock, copy: Path) -> int:
    latest = sorted(home.damaged.glob(f"*/{home.database.name}"))[-1:]
    salvaged = [event for path in latest for event in copies.salvage(path)]
    with closing(Database(copy)) as database:
        return mend(database, clock, journal.read(home.database), salvaged)
