"""Makes backups: zip files of the database, the settings and the user's decks."""

import os
import shutil
import time
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile

from swotup.model.errors import UserError
from swotup.storage import copies, journal
from swotup.storage.faults import damaged
from swotup.storage.soundness import sound_version
from swotup.study import backup_shelf, sources
from swotup.study.backup_shelf import Reason
from swotup.study.home import Home

_SCRATCH = ".unfinished-"
_ABANDONED_SECONDS = 3600


def back_up(home: Home, now: datetime, reason: Reason, also: Iterable[Path] = ()) -> Path:
    """Pictures and sounds are large, so only a manual backup holds any but those in `also`."""
    if sound_version(home.database) is None:
        # Copies of it would in time push out the good ones.
        raise damaged(home.database)
    files = dict(_files(home, everything=reason is Reason.MANUAL))
    files.update((path.relative_to(home.path).as_posix(), str(path)) for path in also)
    try:
        with scratch_folder(home) as scratch:
            copies.snapshot(home.database, scratch / home.database.name)
            with (scratch / "backup.zip").open("wb") as file:
                with ZipFile(
                    file, "w", ZIP_DEFLATED, compresslevel=1, strict_timestamps=False
                ) as archive:
                    archive.write(scratch / home.database.name, home.database.name)
                    for name, path in files.items():
                        # A file that cannot be read must not cost the progress its backup.
                        with suppress(FileNotFoundError, PermissionError):
                            archive.write(path, name.encode(errors="replace").decode())
                file.flush()
                os.fsync(file.fileno())
            made = Path(file.name).replace(backup_shelf.new_path(home.backups, now, reason))
        journal.turn_over(home.database)
        for old in backup_shelf.surplus(backup_shelf.listed(home.backups)):
            if old.path != made:
                old.path.unlink(missing_ok=True)
    except OSError as error:
        raise UserError(f"Cannot make a backup in {home.backups}: {error.strerror}.") from None
    return made


@contextmanager
def scratch_folder(home: Home) -> Iterator[Path]:
    home.backups.mkdir(exist_ok=True)
    for left in home.backups.glob(f"{_SCRATCH}*"):
        with suppress(OSError):
            if time.time() - left.stat().st_mtime > _ABANDONED_SECONDS:
                shutil.rmtree(left)
    with TemporaryDirectory(prefix=_SCRATCH, dir=home.backups) as folder:
        yield Path(folder)


def _files(home: Home, *, everything: bool) -> Iterator[tuple[str, str]]:
    yield home.settings_file.name, str(home.settings_file)
    places = [(home.decks, "decks")]
    with suppress(UserError):
        for number, link in enumerate(home.load_settings().linked_decks, 1):
            places.append((Path(link).expanduser(), f"linked/{number}"))
    for place, name in places:
        if place.is_file():
            yield f"{name}/{place.name}", str(place)
        for inner, path in sources.walk(place):
            if sources.is_deck(inner) or (everything and place == home.decks):
                yield f"{name}/{inner}", path
