"""How the program ends when something is wrong."""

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
lazy from swotup.cli.commands.restore import restore_and_report
lazy from swotup.services.backup.recovery import suspect_damage

_LOG_BYTES = 1_000_000
_OUTSIDE = (errno.ENOSPC, errno.EROFS, errno.EIO)


def report(error: Exception) -> None:
    if isinstance(error, DamagedDatabase):
        _offer_restore(error)
    elif isinstance(error, UserError):
        tell(str(error))
    elif isinstance(error, OSError) and error.errno in _OUTSIDE:
        tell(f"Cannot write {error.filename or 'the output'}: {error.strerror}.")
    elif _is_from_damage():
        _offer_restore(DamagedDatabase(f"{DataDir().database} is damaged."))
    else:
        _log(error)


def _is_from_damage() -> bool:
    """A garbled value can make any code fail."""

    with suppress(Exception):
        return suspect_damage(DataDir())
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


def _log(error: Exception) -> None:
    home, details = DataDir(), "".join(traceback.format_exception(error))
    system = f"swotup {__version__}, Python {platform.python_version()}, {platform.platform()}"
    try:
        home.path.mkdir(parents=True, exist_ok=True)
        is_long = home.error_log.exists() and home.error_log.stat().st_size > _LOG_BYTES
        with home.error_log.open(
            "w" if is_long else "a", encoding="utf-8", errors="replace"
        ) as log:
            log.write(f"{datetime.now():%Y-%m-%d %H:%M:%S} {system}\n{details}\n")
    except OSError:
        tell(details)
    else:
        tell("swotup met an error of its own. The answers that you gave before it are saved.")
        tell(f"The details are in {home.error_log}")
