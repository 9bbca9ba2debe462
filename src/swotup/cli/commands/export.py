"""`swotup export`."""

from pathlib import Path

import click

from swotup.cli.arguments import complete_decks
lazy from swotup.cli.opening import open_collection, progress_bar
lazy from swotup.display.views.report import print_report
lazy from swotup.services.transfer.exporter import export_decks


@click.command()
@click.argument("deck", shell_complete=complete_decks)
@click.argument("file", type=click.Path(path_type=Path, readable=False))
def command(deck: str, file: Path) -> None:
    """Write a deck, or a folder of decks, to FILE.

    A FILE that ends in .apkg is for Anki, with tags, media, math, schedules and history; importing
    a later export there updates the same notes. One that ends in .csv is for a spreadsheet.
    """

    with open_collection() as collection, progress_bar("Exporting") as progress:
        report = export_decks(collection, deck, file.expanduser(), progress)
    print_report(report)
