"""Reports the error that ends the program, and offers a restore after damage."""

import errno
import platform
import traceback
from contextlib import suppress
from datetime import datetime

import click

from swotup import __version__
from swotup.cli.opening import has_terminal, open_collection
from swotup.cli.output import tell
from swotup.errors import DamagedDatabase, UserError
from swotup.services.paths import DataDir
lazy from swotup.cli.commands.backup import restore_and_report
lazy from swotup.services.backup.recovery import check_for_damage

_LOG_BYTES = 1_000_000
_DISK_ERRORS = (errno.ENOSPC, errno.EROFS, errno.EIO)


def report_error(error: Exception) -> None:
    if isinstance(error, DamagedDatabase):
        _offer_restore(error)
    elif isinstance(error, UserError):
        tell(str(error))
    elif isinstance(error, OSError) and error.errno in _DISK_ERRORS:
        tell(f"Cannot write {error.filename or 'the output'}: {error.strerror}.")
    elif _find_damage():
        _offer_restore(DamagedDatabase(f"{DataDir().database} is damaged."))
    else:
        _write_error_log(error)


def _find_damage() -> bool:
    """Returns whether the database is damaged, since a garbled value can make any code fail."""
    with suppress(Exception):
        return check_for_damage(DataDir())
    return False


def _offer_restore(found: DamagedDatabase) -> None:
    try:
        # Damage that showed up in mid-run is confirmed, and set aside, by the next opening.
        with open_collection(sync=False):
            tell(str(found))
    except DamagedDatabase as error:
        tell(str(error))
        try:
            if has_terminal() and click.confirm("Do that now?", default=True, err=True):
                restore_and_report()
        except (UserError, click.Abort) as failure:
            tell(str(failure))
    except UserError as error:
        tell(str(error))


def _write_error_log(error: Exception) -> None:
    home = DataDir()
    details = "".join(traceback.format_exception(error))
    system = f"swotup {__version__}, Python {platform.python_version()}, {platform.platform()}"
    try:
        home.path.mkdir(parents=True, exist_ok=True)
        is_long = home.error_log.exists() and home.error_log.stat().st_size > _LOG_BYTES
        mode = "w" if is_long else "a"
        with home.error_log.open(mode, encoding="utf-8", errors="replace") as log:
            log.write(f"{datetime.now():%Y-%m-%d %H:%M:%S} {system}\n{details}\n")
    except OSError:
        tell(details)
    else:
        tell("swotup met an error of its own. The answers that you gave before it are saved.")
        tell(f"The details are in {home.error_log}")
