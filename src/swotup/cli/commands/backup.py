"""`swotup backup`."""

import click

from swotup.cli.opening import open_collection
from swotup.cli.output import result
lazy from swotup.services.backup.create import list_backups
lazy from swotup.services.paths import DataDir


@click.command()
@click.option("--list", "listing", is_flag=True, help="List the backups, newest first.")
def command(listing: bool) -> None:
    """Back up your progress, settings and decks, and print where."""
    if listing:
        for backup in list_backups(DataDir().backups):
            result(str(backup.path))
    else:
        with open_collection() as collection:
            result(str(collection.back_up()))
