"""Restores a backup: the progress, the settings and the decks."""

import filecmp
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from typing import NamedTuple

from swotup.deckfile.files import save
from swotup.errors import UserError
from swotup.model.clock import Clock
from swotup.model.settings import Settings
from swotup.services.backup.create import Reason, back_up, restore_candidates, scratch_folder
from swotup.services.backup.recovery import add_journal_events, is_gone, quarantine
from swotup.services.backup.unpack import BadBackup, unpacked
from swotup.services.paths import DataDir
from swotup.storage import journal, migrations
from swotup.storage.database import Database, overwrite
from swotup.storage.integrity import checked_version


class RestoreReport(NamedTuple):
    source: Path | None
    """The backup used; None if the database was lost and there was no good backup."""
    previous: Path | None
    """The backup of what was there before."""
    recovered_events: int
    """Those that the backup lacked and the journal held."""
    skipped: list[str]
    """Why each newer backup could not be used."""


def restore(home: DataDir, clock: Clock, file: Path | None = None) -> RestoreReport:
    """Restores `file`, or else the latest good backup.

    If the database is lost, the journal's events are added, and no deck or setting is replaced.
    """
    home.create()
    version = checked_version(home.database) if home.database.exists() else 0
    if version is None:
        quarantine(home, clock.now())
    migrations.refuse_newer(version or 0, home.database)
    is_lost = version is None or is_gone(home)
    try:
        return _restore(home, clock, file, is_lost=is_lost, is_healthy=bool(version))
    except OSError as error:
        raise UserError(f"Cannot restore in {home.path}: {error.strerror}.") from None


def _restore(
    home: DataDir, clock: Clock, file: Path | None, *, is_lost: bool, is_healthy: bool
) -> RestoreReport:
    backups = restore_candidates(home.backups, clock.now())
    # Otherwise a second restore would undo the first.
    candidates = [b.path for b in backups if is_lost or b.reason != Reason.RESTORE]
    with ExitStack() as stack:
        source, folder, skipped = _unpack_first_good(home, file, candidates, stack)
        if source is None and not is_lost:
            raise UserError("\n".join([*skipped, f"There is no good backup in {home.backups}."]))
        # All is made ready in the copy, so that a crash leaves the restore done or still to do.
        copy = folder / home.database.name
        recovered = 0
        if is_lost:
            with closing(Database(copy)) as database:
                recovered = add_journal_events(database, clock, journal.read(home.database))
        changes = _changed_files(home, folder)
        previous = None
        if is_healthy:
            previous = back_up(home, clock.now(), Reason.RESTORE, also=changes)
            journal.clear(home.database)
        if is_healthy or not home.database.exists():
            _restore_files(home, folder, changes, replace=is_healthy)
        overwrite(home.database, copy)
    return RestoreReport(source, previous, recovered, skipped)


def _unpack_first_good(
    home: DataDir, file: Path | None, candidates: list[Path], stack: ExitStack
) -> tuple[Path | None, Path, list[str]]:
    """Returns the backup chosen (if any), a folder with its content, and why others failed."""
    if file:
        if not file.exists() and (home.backups / file).exists():
            file = home.backups / file
        return file, stack.enter_context(unpacked(home, file)), []
    skipped: list[str] = []
    for path in candidates:
        try:
            return path, stack.enter_context(unpacked(home, path)), skipped
        except BadBackup as error:
            skipped.append(str(error))
    return None, stack.enter_context(scratch_folder(home)), skipped


def _changed_files(home: DataDir, folder: Path) -> dict[Path, Path]:
    """Maps each file below `decks` that differs from the backup to the backup's copy of it."""
    pairs = {home.path / path.relative_to(folder): path for path in (folder / "decks").rglob("*")}
    return {
        target: path
        for target, path in pairs.items()
        if path.is_file() and not (target.is_file() and filecmp.cmp(target, path, shallow=False))
    }


def _restore_files(
    home: DataDir, folder: Path, changes: dict[Path, Path], *, replace: bool
) -> None:
    """Writes the backup's decks and settings. Without `replace`, the user's own are kept."""
    for target, path in changes.items():
        if replace or not target.exists():
            save(target, path.read_bytes(), target.read_bytes() if target.is_file() else None)
    present, old = _readable_settings(home), _readable_settings(DataDir(folder))
    if old and (replace or present == Settings()):
        data = DataDir(folder).settings_file.read_bytes()
        save(home.settings_file, data, home.settings_file.read_bytes())
        if present and replace:
            # Where this computer syncs and finds decks is no part of what is being undone.
            links = [*dict.fromkeys((*old.linked_decks, *present.linked_decks))]
            home.change_settings(sync_folder=present.sync_folder, linked_decks=links)


def _readable_settings(home: DataDir) -> Settings | None:
    with suppress(UserError):
        return home.load_settings() if home.settings_file.exists() else None
    return None
