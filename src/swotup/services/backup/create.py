"""Makes, lists and expires backups: zip files of the database, the settings and the decks."""

import re
import shutil
import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from datetime import datetime, timedelta
from enum import StrEnum
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple
from zipfile import ZIP_DEFLATED, ZIP_ZSTANDARD, ZipFile

from swotup.cardtext.encoding import storable
from swotup.deckfile.disk import flush_to_disk, patiently
from swotup.errors import UserError
from swotup.services.library import discovery
from swotup.services.library.copies import media_paths
from swotup.services.paths import DataDir
from swotup.storage import journal
from swotup.storage.database import Database, snapshot
from swotup.storage.errors import flag_damage
from swotup.storage.integrity import checked_version
lazy from swotup.exchange import media

_SCRATCH = ".unfinished-"
_ABANDONED_SECONDS = 3600
_NAME = re.compile(r"(\d{4}-\d\d-\d\d-\d{6})-([a-z-]+)\.zip")
_TIME = "%Y-%m-%d-%H%M%S"

_NEWEST_KEPT = 5
_ONE_A_PERIOD = (("%Y-%m-%d", 7), ("%G-%V", 8), ("%Y-%m", 12), ("%Y", 100))
"""The newest backup of each of the last 7 days that have one, of 8 weeks, and so on."""


class Reason(StrEnum):
    DAILY = "daily"
    DECKS = "decks"
    """Made while nothing has been studied, so its database is empty."""
    IMPORT = "before-import"
    UPGRADE = "before-upgrade"
    RESTORE = "before-restore"
    MANUAL = "manual"


_AUTOMATIC = (Reason.DAILY, Reason.DECKS, Reason.IMPORT, Reason.UPGRADE)


class Backup(NamedTuple):
    made: datetime
    reason: str
    path: Path

    def __str__(self) -> str:
        return f"{self.made.day} {self.made:%b %Y, %H:%M} ({self.reason.replace('-', ' ')})"


def back_up(home: DataDir, now: datetime, reason: Reason, also: Iterable[Path] = ()) -> Path:
    """Makes a backup, deletes the expired ones, and returns the new file's path.

    Pictures and sounds are large, so an automatic backup holds only those in `also`.
    """
    # A restore has just checked the database itself.
    if reason not in (Reason.DECKS, Reason.RESTORE) and checked_version(home.database) is None:
        # Copies of it would in time push out the good ones.
        raise flag_damage(home.database)
    files = dict(_user_files(home, with_media=reason is Reason.MANUAL))
    files.update((path.relative_to(home.path).as_posix(), str(path)) for path in also)
    try:
        with scratch_folder(home) as scratch:
            if reason is Reason.DECKS:
                Database(scratch / home.database.name).close()
            else:
                snapshot(home.database, scratch / home.database.name)
            _write_zip(scratch / "backup.zip", scratch / home.database.name, files, reason)
            made = patiently(
                (scratch / "backup.zip").replace, _unused_path(home.backups, now, reason)
            )
        journal.rotate(home.database)
        for old in expired(list_backups(home.backups)):
            if old.path != made:
                patiently(old.path.unlink, missing_ok=True)
    except OSError as error:
        raise UserError(f"Cannot make a backup in {home.backups}: {error.strerror}.") from None
    return made


def _write_zip(target: Path, database: Path, files: Mapping[str, str], reason: Reason) -> None:
    # Zstandard is several times quicker. But any program must be able to take out a deck, and the
    # release before an upgrade its database.
    method = ZIP_DEFLATED if reason is Reason.UPGRADE else ZIP_ZSTANDARD
    with target.open("wb") as file:
        with ZipFile(file, "w", ZIP_DEFLATED, compresslevel=1, strict_timestamps=False) as archive:
            archive.write(database, database.name, method)
            for name, path in files.items():
                # An unreadable deck must not stop the progress from being backed up.
                with suppress(FileNotFoundError, PermissionError):
                    patiently(archive.write, path, storable(name))
        flush_to_disk(file)


@contextmanager
def scratch_folder(home: DataDir) -> Iterator[Path]:
    """Yields a temporary folder among the backups, after deleting any that a crash left."""
    home.backups.mkdir(exist_ok=True)
    for left in home.backups.glob(f"{_SCRATCH}*"):
        with suppress(OSError):
            if time.time() - left.stat().st_mtime > _ABANDONED_SECONDS:
                shutil.rmtree(left)
    with TemporaryDirectory(
        prefix=_SCRATCH, dir=home.backups, ignore_cleanup_errors=True
    ) as folder:
        yield Path(folder)


def _user_files(home: DataDir, *, with_media: bool) -> Iterator[tuple[str, str]]:
    """Yields the name in the zip file, and the path, of the settings and each deck."""
    yield home.settings_file.name, str(home.settings_file)
    places = [(home.decks, "decks")]
    with suppress(UserError):
        for number, link in enumerate(home.load_settings().linked_decks, 1):
            places.append((Path(link).expanduser(), f"linked/{number}"))
    for place, name in places:
        if place.is_file():
            yield f"{name}/{place.name}", str(place)
        for inner, path in discovery.walk(place):
            if discovery.is_deck(inner) or (with_media and place == home.decks):
                yield f"{name}/{inner}", path
        if with_media and place != home.decks:
            # A linked folder may hold much that no card uses.
            top = place if place.is_dir() else place.parent
            for _, deck in discovery.decks_at(place):
                data, folder = discovery.read_bytes(deck), Path(deck).parent
                for path in media_paths(data) if isinstance(data, bytes) else ():
                    if ".." not in Path(path).parts and (file := media.locate(folder, path)):
                        yield f"{name}/{(folder / path).relative_to(top).as_posix()}", str(file)


def list_backups(folder: Path) -> list[Backup]:
    """Returns the folder's backups, newest first."""
    found = []
    for path in folder.glob("*.zip"):
        if match := _NAME.fullmatch(path.name):
            with suppress(ValueError):
                found.append(Backup(datetime.strptime(match[1], _TIME), match[2], path))
    return sorted(found, reverse=True)


def restore_candidates(folder: Path, now: datetime) -> list[Backup]:
    """Returns the backups newest first, but puts last any that are dated in the future."""
    tomorrow = now.replace(tzinfo=None) + timedelta(days=1)
    return sorted(list_backups(folder), key=lambda backup: backup.made > tomorrow)


def _unused_path(folder: Path, now: datetime, reason: Reason) -> Path:
    made = now.replace(tzinfo=None, microsecond=0)
    taken = {backup.made for backup in list_backups(folder)}
    while made in taken:
        made += timedelta(seconds=1)
    return folder / f"{made:{_TIME}}-{reason}.zip"


def expired(backups: Sequence[Backup]) -> list[Backup]:
    """Returns the automatic backups that are no longer kept. `backups` must be newest first."""
    automatic = [b for b in backups if b.reason in _AUTOMATIC]
    kept = set(automatic[:_NEWEST_KEPT])
    for period, count in _ONE_A_PERIOD:
        newest = {f"{backup.made:{period}}": backup for backup in reversed(automatic)}
        kept.update(list(newest.values())[-count:])
    return [backup for backup in automatic if backup not in kept]
