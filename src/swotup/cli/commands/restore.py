"""`swotup restore`."""

from pathlib import Path

import click

from swotup.cli.output import result, tell
from swotup.model.clock import SystemClock
from swotup.model.formatting import plural
lazy from swotup.services.backup.restore import restore
lazy from swotup.services.paths import DataDir


@click.command()
@click.argument("file", required=False, type=click.Path(dir_okay=False, path_type=Path))
def command(file: Path | None) -> None:
    """Bring back a backup, by default the latest good one.

    What it replaces is backed up first, so a restore can be undone.
    """
    restore_and_report(file)


def restore_and_report(file: Path | None = None) -> None:

    done = restore(DataDir(), SystemClock(), file)
    for line in done.skipped:
        tell(line)
    result(f"Restored {done.source}." if done.source else "Made a new database.")
    if done.salvaged:
        result(f"Saved {plural(done.salvaged, 'event')} that no backup held.")
    if done.previous:
        tell(f"To undo this: swotup restore {done.previous.name}")
