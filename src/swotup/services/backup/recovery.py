"""Opens the database: recovers events after a crash, and quarantines a damaged file."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from datetime import datetime

from swotup.errors import DamagedDatabase, UserError
from swotup.model.clock import Clock
from swotup.model.events import Event
from swotup.model.progress import Progress
from swotup.model.settings import Settings
from swotup.services.event_log import EventLog
from swotup.services.paths import DataDir
from swotup.storage import caches, events, journal
from swotup.storage.database import Database
from swotup.storage.errors import flag_damage, suspect_flag_file
lazy from swotup.deckfile.disk import patiently
lazy from swotup.services.backup.create import Reason, back_up, restore_candidates
lazy from swotup.services.backup.unpack import BadBackup, unpacked
lazy from swotup.storage.integrity import checked_version

_DATABASE_FILE_ENDINGS = ("-wal", "-shm", "-journal", "")


def open_database(
    home: DataDir, clock: Clock, progress: Progress | None, on_upgrade: Callable[[], object] | None
) -> Database:
    """Opens the database. Raises DamagedDatabase, which offers a restore, if it is lost."""

    def before_migration() -> None:
        if on_upgrade:
            on_upgrade()
        back_up(home, clock.now(), Reason.UPGRADE)

    is_suspect = suspect_flag_file(home.database).exists()
    if is_gone(home) or (is_suspect and check_for_damage(home)):
        raise quarantine(home, clock.now())
    try:
        return _open_and_recover(home, clock, before_migration, progress, is_suspect=is_suspect)
    except DamagedDatabase:
        raise quarantine(home, clock.now()) from None


def _open_and_recover(
    home: DataDir,
    clock: Clock,
    before_migration: Callable[[], None],
    progress: Progress | None,
    *,
    is_suspect: bool,
) -> Database:
    was_left_open = home.database.with_name(f"{home.database.name}-wal").exists()
    if not home.database.exists():
        # A fresh start must not get the old answers back after its first crash.
        with suppress(OSError):
            journal.clear(home.database)
    database = Database(home.database, before_migration, progress)
    try:
        # After a crash, SQLite silently drops all that follows a bad spot in its write-ahead log.
        if (was_left_open or is_suspect) and _lacks_journal_events(database):
            add_journal_events(database, clock, journal.read(home.database))
    except BaseException:
        database.close()
        raise
    if is_suspect:
        with suppress(OSError):
            suspect_flag_file(home.database).unlink()
    return database


def _lacks_journal_events(database: Database) -> bool:
    recent = journal.read(database.path, with_blocks=False)
    with database.read() as transaction:
        return bool(events.missing(transaction, recent))


def add_journal_events(database: Database, clock: Clock, recent: Sequence[Event]) -> int:
    """Adds the events that the log lacks, and returns how many. All caches are marked stale."""
    # The user's settings may be unreadable; they apply when the caches are rebuilt.
    log = EventLog(clock, Settings)
    with database.write() as transaction:
        added = log.merge(transaction, [recent])
        log.rebuild(transaction, caches.unstudied_ids(transaction))
        log.forget_rules(transaction)
        caches.discard_index(transaction)
    return added


def check_for_damage(home: DataDir) -> bool:
    """Checks the database in full. If it is damaged, flags it for quarantine and returns True."""
    if not home.database.exists() or checked_version(home.database) is not None:
        return False
    flag_damage(home.database)
    return True


def is_gone(home: DataDir) -> bool:
    """Returns whether the database is missing or empty, though there once was progress."""
    if not home.database.exists():
        return _has_backed_up_progress(home)
    is_empty = not home.database.stat().st_size
    return is_empty and (home.damaged.exists() or _has_backed_up_progress(home))


def _has_backed_up_progress(home: DataDir) -> bool:
    return any(not path.stem.endswith(Reason.DECKS) for path in home.backups.glob("*.zip"))


def quarantine(home: DataDir, now: datetime) -> DamagedDatabase:
    """Moves the database to `damaged/`, and returns the error that offers a restore."""
    try:
        if home.database.exists() and home.database.stat().st_size:
            folder = home.damaged / f"{now:%Y-%m-%d-%H%M%S}"
            while folder.exists():
                folder = folder.with_name(f"{folder.name}x")
            folder.mkdir(parents=True)
            for ending in _DATABASE_FILE_ENDINGS:
                name = home.database.name + ending
                with suppress(FileNotFoundError):
                    patiently((home.path / name).rename, folder / name)
            # The empty file tells the next start that this is no fresh home.
            home.database.touch()
        suspect_flag_file(home.database).unlink(missing_ok=True)
    except OSError as error:
        raise UserError(
            f"{home.database} is damaged, and cannot be moved: {error.strerror}."
        ) from None
    offer = _describe_restore(home, now)
    fate = f"damaged, and was set aside in {home.damaged}" if home.damaged.is_dir() else "empty"
    if not home.database.exists():
        fate = "not found"
        offer += f".\nTo start afresh instead, move {home.backups} away"
    return DamagedDatabase(f"{home.database} was {fate}.\nswotup restore {offer}.")


def _describe_restore(home: DataDir, now: datetime) -> str:
    """Returns what `swotup restore` would do now, as the rest of a sentence."""
    with suppress(UserError):
        for backup in restore_candidates(home.backups, now):
            with suppress(BadBackup), unpacked(home, backup.path):
                return f"brings back the backup of {backup}, and the reviews since"
        return "saves what can still be read. There is no good backup"
    return "brings back the latest good backup"
