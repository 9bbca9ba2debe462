"""`swotup backup` and `swotup restore`."""

from pathlib import Path

import click

from swotup.cli.opening import open_collection
from swotup.cli.output import result, tell
from swotup.model.clock import SystemClock
from swotup.model.formatting import plural
lazy from swotup.services.backup.create import list_backups
lazy from swotup.services.backup.restore import restore
lazy from swotup.services.paths import DataDir


@click.command()
@click.option("--list", "listing", is_flag=True, help="List the backups, newest first.")
def backup_command(listing: bool) -> None:
    """Back up your progress, settings and decks, and print where."""
    if listing:
        for backup in list_backups(DataDir().backups):
            result(str(backup.path))
    else:
        with open_collection() as collection:
            result(str(collection.back_up()))


@click.command()
@click.argument("file", required=False, type=click.Path(dir_okay=False, path_type=Path))
def restore_command(file: Path | None) -> None:
    """Bring back a backup, by default the latest good one.

    What it replaces is backed up first, so a restore can be undone.
    """
    restore_and_report(file)


def restore_and_report(file: Path | None = None) -> None:
    """Restores `file`, or the latest good backup, and prints what was done."""
    done = restore(DataDir(), SystemClock(), file)
    for line in done.skipped:
        tell(line)
    result(f"Restored {done.source}." if done.source else "Made a new database.")
    if done.recovered_events:
        result(f"Saved {plural(done.recovered_events, 'event')} that no backup held.")
    if done.previous:
        tell(f"To undo this: swotup restore {done.previous.name}")
