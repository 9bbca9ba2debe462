"""Opens the database, unless it is damaged."""

from collections.abc import Sequence
from contextlib import suppress

from swotup.errors import DamagedDatabase
from swotup.model.clock import Clock
from swotup.model.events import Event
from swotup.model.settings import Settings
from swotup.services.event_log import EventLog
from swotup.services.paths import DataDir
from swotup.storage import events, index, journal
from swotup.storage.database import Database
from swotup.storage.errors import mark_suspect, suspect_marker
lazy from swotup.services.backup.create import Reason, back_up
lazy from swotup.services.backup.restore import quarantine
lazy from swotup.storage.integrity import checked_version


def open_database(home: DataDir, clock: Clock) -> Database:
    def back_up_first() -> None:

        back_up(home, clock.now(), Reason.UPGRADE)

    was_left_open = home.database.with_name(f"{home.database.name}-wal").exists()
    if not is_gone(home) and not _is_damaged(home):
        if not home.database.exists():
            # A fresh start must not get the old answers back after its first crash.
            with suppress(OSError):
                journal.clear(home.database)
        with suppress(DamagedDatabase):
            database = Database(home.database, back_up_first)
            try:
                _mend(home, clock, database, was_left_open=was_left_open)
            except BaseException:
                database.close()
                raise
            return database

    raise quarantine(home, clock.now())


def suspect_damage(home: DataDir) -> bool:
    """Says whether the database is damaged. If not, its next opening renews the caches."""
    mark_suspect(home.database)
    return _is_damaged(home)


def is_gone(home: DataDir) -> bool:
    """Whether there was progress, and SQLite would now start a new database in its place."""
    if not home.database.exists():
        return any(home.backups.glob("*.zip"))
    is_empty = not home.database.stat().st_size
    return is_empty and (home.damaged.exists() or any(home.backups.glob("*.zip")))


def _is_damaged(home: DataDir) -> bool:
    if not suspect_marker(home.database).exists() or not home.database.exists():
        return False

    return checked_version(home.database) is None


def _mend(home: DataDir, clock: Clock, database: Database, *, was_left_open: bool) -> None:
    """SQLite silently drops all that follows a bad spot in the write-ahead log of a crash."""
    is_doubted = suspect_marker(home.database).exists()
    recent = journal.read(home.database) if was_left_open or is_doubted else []
    if recent or is_doubted:
        pass
        pass

        if is_doubted or lacks_any(database, recent):
            mend(database, clock, recent)
        with suppress(OSError):
            suspect_marker(home.database).unlink()


def lacks_any(database: Database, recent: Sequence[Event]) -> bool:
    with database.read() as transaction:
        return bool(events.missing(transaction, recent))


def mend(
    database: Database, clock: Clock, recent: Sequence[Event], salvaged: Sequence[Event] = ()
) -> int:
    """Returns the number of events added. `salvaged` ones are trusted least."""
    log = EventLog(clock, Settings)
    with database.write() as transaction:
        log.append(transaction, sure := events.missing(transaction, recent))
        rest = events.without_garbled(transaction, events.missing(transaction, salvaged))
        log.append(transaction, rest)
        log.update_aliases(transaction)
        log.forget_rules(transaction)
        index.mark_stale(transaction)
    return len(sure) + len(rest)
