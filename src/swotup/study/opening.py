"""Opens the database, unless it is damaged."""

from contextlib import suppress

from swotup.model.clock import Clock
from swotup.model.errors import DamagedDatabase
from swotup.storage.database import Database
from swotup.storage.faults import cast_doubt, doubt_marker
from swotup.study.home import Home


def open_database(home: Home, clock: Clock) -> Database:
    def back_up_first() -> None:
        from swotup.study.backup_shelf import Reason
        from swotup.study.backups import back_up

        back_up(home, clock.now(), Reason.UPGRADE)

    if not _is_damaged(home):
        with suppress(DamagedDatabase):
            return Database(home.database, back_up_first)
    from swotup.study.restoring import set_aside

    raise set_aside(home, clock.now())


def doubt_database(home: Home) -> None:
    """Has the next opening check it in full."""
    cast_doubt(home.database)


def _is_damaged(home: Home) -> bool:
    if not home.database.exists():
        return False
    if not home.database.stat().st_size:
        # SQLite would take it for a new one.
        return home.damaged.exists() or any(home.backups.glob("*.zip"))
    if doubt_marker(home.database).exists():
        from swotup.storage.copies import sound_version

        if sound_version(home.database) is None:
            return True
        with suppress(OSError):
            doubt_marker(home.database).unlink()
    return False
