"""`swotup backup`."""

import click

from swotup.cli.opening import open_collection
from swotup.cli.output import result


@click.command()
@click.option("--list", "listing", is_flag=True, help="List the backups, newest first.")
def command(listing: bool) -> None:
    """Back up your progress, settings and decks, and print where."""
    if listing:
        from swotup.study.backup_shelf import listed
        from swotup.study.home import Home

        for backup in listed(Home().backups):
            result(str(backup.path))
    else:
        with open_collection() as collection:
            result(str(collection.back_up()))
