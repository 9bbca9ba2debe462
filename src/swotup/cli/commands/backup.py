"""`swotup backup` and `swotup restore`."""

from collections.abc import Iterator
from pathlib import Path
from shlex import quote

import click

from swotup.cli.opening import has_terminal, open_collection
from swotup.cli.output import result, tell
from swotup.errors import UserError
from swotup.model.clock import SystemClock
from swotup.model.formatting import plural
lazy from swotup.services.backup.create import list_backups
lazy from swotup.services.backup.restore import RestorePlan, restore
lazy from swotup.services.backup.undelete import deleted_decks, find_holders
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
@click.option("--dry-run", is_flag=True, help="Only list what would be discarded.")
@click.option("--yes", "-y", is_flag=True, help="Do not ask first.")
def restore_command(file: Path | None, dry_run: bool, yes: bool) -> None:
    """Put everything back as in a backup, by default the latest good one.

    It first lists what that discards and, at a terminal, asks. A restore can be undone.
    To get one deck back and keep all else, use `swotup deck undelete`.
    """
    restore_and_report(file, dry_run=dry_run, ask=has_terminal() and not yes)


def restore_and_report(
    file: Path | None = None, *, dry_run: bool = False, ask: bool = False
) -> None:
    """Restores `file`, or the latest good backup, and prints what is lost and what was done."""

    def approve(plan: RestorePlan) -> bool:
        for line in _describe(plan):
            tell(line)
        if dry_run:
            return False
        if ask and plan.discarded and not click.confirm("Restore, and discard these?", err=True):
            raise UserError("Nothing was restored.")
        return True

    done = restore(DataDir(), SystemClock(), file, approve)
    if done is None:
        return
    result(f"Restored {done.source}." if done.source else "Made a new database.")
    if done.recovered_events:
        result(f"Saved {plural(done.recovered_events, 'event')} that no backup held.")
    try:
        # Opening it rebuilds the caches, which a restore never trusts.
        with open_collection(sync=False) as collection:
            for name, holder in find_holders(collection, deleted_decks(collection)).items():
                if holder is None:
                    tell(f"{name} is still missing: swotup deck undelete {quote(name)}")
    finally:
        if done.previous:
            tell(f"To undo this: swotup restore {done.previous.name}")


def _describe(plan: RestorePlan) -> Iterator[str]:
    yield from plan.skipped
    if plan.source:
        yield f"Restoring {plan.source.name} discards{':' if plan.discarded else ' nothing.'}"
    for name, losses in plan.discarded.items():
        yield f"  {name}: {', '.join(losses)}"
    yield from plan.left_alone
    if plan.discarded:
        yield "To get one deck back and keep all this: swotup deck undelete"
