"""Brings back a backup, and sets a damaged database aside."""

import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple
from zipfile import BadZipFile, ZipFile

from swotup.deckfile.saving import save
from swotup.model.clock import Clock
from swotup.model.errors import DamagedDatabase, UserError
from swotup.storage import copies, events, migrations
from swotup.storage.faults import doubt_marker
from swotup.study import backup_shelf
from swotup.study.backup_shelf import Reason
from swotup.study.backups import back_up, scratch_folder
from swotup.study.collection import Collection
from swotup.study.home import Home

MAX_UNPACKED_BYTES = 20 * 10**9
MAX_FILES = 500_000

_MAX_RATIO = 200
_SIDE_FILES = ("-wal", "-shm", "-journal", "")


class Restored(NamedTuple):
    source: Path | None
    """None if the database was damaged and there was no good backup."""
    previous: Path | None
    """The backup of what was there before."""
    salvaged: int
    """Events that the backup lacked, read from the damaged database."""
    skipped: list[str]


def set_aside(home: Home, now: datetime) -> DamagedDatabase:
    """Returns the error that offers the way on. An empty file marks the database's place."""
    try:
        if home.database.stat().st_size:
            folder = home.damaged / f"{now:%Y-%m-%d-%H%M%S}"
            while folder.exists():
                folder = folder.with_name(f"{folder.name}x")
            folder.mkdir(parents=True)
            for ending in _SIDE_FILES:
                name = home.database.name + ending
                with suppress(FileNotFoundError):
                    (home.path / name).rename(folder / name)
            home.database.touch()
        doubt_marker(home.database).unlink(missing_ok=True)
    except OSError as error:
        raise UserError(
            f"{home.database} is damaged, and cannot be moved: {error.strerror}."
        ) from None
    offer = "saves what can still be read. There is no good backup"
    for backup in backup_shelf.listed(home.backups):
        with suppress(UserError), _unpacked(home, backup.path):
            offer = f"brings back the backup of {backup}, with any later reviews that can be read"
            break
    fate = f"damaged, and was set aside in {home.damaged}" if home.damaged.is_dir() else "empty"
    return DamagedDatabase(f"{home.database} was {fate}.\nswotup restore {offer}.")


def restore(home: Home, clock: Clock, file: Path | None = None) -> Restored:
    """By default the latest good backup. After damage, the decks and settings stay as they are."""
    home.create()
    if home.database.exists() and copies.sound_version(home.database) is None:
        set_aside(home, clock.now())
    is_lost = home.database.exists() and not home.database.stat().st_size
    if home.database.exists() and not is_lost:
        migrations.refuse_newer(copies.sound_version(home.database) or 0, home.database)
    skipped: list[str] = []
    previous = None
    with ExitStack() as stack:
        source, folder = _choose(home, file, stack, skipped, after_damage=is_lost)
        if source is None and not is_lost:
            raise UserError("\n".join((*skipped, f"There is no good backup in {home.backups}.")))
        if not is_lost:
            if home.database.exists():
                previous = back_up(home, clock.now(), Reason.RESTORE)
            _put_back_files(home, folder)
        if source:
            copies.overwrite(home.database, folder / home.database.name)
        else:
            home.database.unlink()
    salvaged = _salvage(home, clock) if is_lost else 0
    return Restored(source, previous, salvaged, skipped)


def _choose(
    home: Home, file: Path | None, stack: ExitStack, skipped: list[str], *, after_damage: bool
) -> tuple[Path | None, Path]:
    if file:
        file = file if file.exists() or not (home.backups / file).exists() else home.backups / file
        return file, stack.enter_context(_unpacked(home, file))
    for backup in backup_shelf.listed(home.backups):
        # Otherwise a second restore would undo the first.
        if after_damage or backup.reason != Reason.RESTORE:
            try:
                return backup.path, stack.enter_context(_unpacked(home, backup.path))
            except UserError as error:
                skipped.append(str(error))
    return None, home.backups


@contextmanager
def _unpacked(home: Home, path: Path) -> Iterator[Path]:
    """A folder with the backup's content, which has been checked in full."""
    with ExitStack() as stack:
        try:
            folder = stack.enter_context(scratch_folder(home))
            with ZipFile(path) as archive:
                size = sum(member.file_size for member in archive.infolist())
                allowed = min(MAX_UNPACKED_BYTES, 10**8 + _MAX_RATIO * path.stat().st_size)
                if size > allowed or len(archive.infolist()) > MAX_FILES:
                    raise UserError(f"{path} unpacks to more than a backup can hold.")
                archive.getinfo(home.database.name)
                archive.extractall(folder)
        except (BadZipFile, KeyError, EOFError, zlib.error, RuntimeError, ValueError):
            raise UserError(f"{path} is damaged, or is not a swotup backup.") from None
        except OSError as error:
            raise UserError(f"Cannot unpack {path}: {error.strerror}.") from None
        version = copies.sound_version(folder / home.database.name)
        if not version:
            raise UserError(f"{path} holds a damaged database.")
        migrations.refuse_newer(version, path)
        yield folder


def _put_back_files(home: Home, folder: Path) -> None:
    """Decks made since the backup stay."""
    for path in (folder / home.settings_file.name, *(folder / "decks").rglob("*")):
        target = home.path / path.relative_to(folder)
        if path.is_file():
            data, present = path.read_bytes(), target.read_bytes() if target.is_file() else None
            if data != present:
                save(target, data, present)


def _salvage(home: Home, clock: Clock) -> int:
    latest = sorted(home.damaged.glob(f"*/{home.database.name}"))[-1:]
    found = [event for path in latest for event in copies.salvage(path)]
    with Collection(home.path, clock) as collection:
        with collection.database.write() as transaction:
            count = collection.log.merge(transaction, [events.unknown(transaction, found)])
        collection.take_up_rules()
    return count
