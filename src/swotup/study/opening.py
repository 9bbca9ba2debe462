"""Opens the database, unless it is damaged."""

from contextlib import suppress

from swotup.model.clock import Clock
from swotup.model.errors import DamagedDatabase
from swotup.storage import journal
from swotup.storage.database import Database
from swotup.storage.faults import cast_doubt, doubt_marker
from swotup.study.home import Home


def open_database(home: Home, clock: Clock) -> Database:
    def back_up_first() -> None:
        from swotup.study.backup_shelf import Reason
        from swotup.study.backups import back_up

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
    from swotup.study.restoring import set_aside

    raise set_aside(home, clock.now())


def suspect_damage(home: Home) -> bool:
    """Says whether the database is damaged. If not, its next opening renews the caches."""
    cast_doubt(home.database)
    return _is_damaged(home)


def is_gone(home: Home) -> bool:
    """Whether there was progress, and SQLite would now start a new database in its place."""
    if not home.database.exists():
        return any(home.backups.glob("*.zip"))
    is_empty = not home.database.stat().st_size
    return is_empty and (home.damaged.exists() or any(home.backups.glob("*.zip")))


def _is_damaged(home: Home) -> bool:
    if not doubt_marker(home.database).exists() or not home.database.exists():
        return False
    from swotup.storage.soundness import sound_version

    return sound_version(home.database) is None


def _mend(home: Home, clock: Clock, database: Database, *, was_left_open: bool) -> None:
    """SQLite silently drops all that follows a bad spot in the write-ahead log of a crash."""
    is_doubted = doubt_marker(home.database).exists()
    recent = journal.read(home.database) if was_left_open or is_doubted else []
    if recent or is_doubted:
        from swotup.study.mending import lacks_any, mend

        if is_doubted or lacks_any(database, recent):
            mend(database, clock, recent)
        with suppress(OSError):
            doubt_marker(home.database).unlink()
