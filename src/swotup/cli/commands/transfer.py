"""`swotup import` and `swotup export`."""

import sys
from pathlib import Path
from typing import Any

import click

from swotup.cli.arguments import complete_decks, force_option
from swotup.cli.opening import open_collection, progress_bar
lazy from swotup.display.views.report import print_report
lazy from swotup.exchange.result import TableOptions
lazy from swotup.services.transfer.exporter import export_decks
lazy from swotup.services.transfer.importer import import_file


@click.command()
@click.argument("file", type=click.Path(path_type=Path, readable=False))
@click.option("--name", metavar="DECK", default="", help="The deck, or the folder for several.")
@click.option(
    "--separator", metavar="TEXT", default="", help="Between a table's columns: tab, ';', ' - '."
)
@click.option("--row-separator", metavar="TEXT", default="", help="Between rows, if not a line.")
@click.option(
    "--columns",
    metavar="Q,A[,TAGS]",
    default="",
    help="The question's and the answer's column, by heading or by number from 1.",
)
@click.option("--encoding", metavar="NAME", default="", help="If letters come out wrong: cp1252.")
@click.option("--dry-run", is_flag=True, help="Show what would come in, and change nothing.")
@click.option("--type-in", is_flag=True, help="Make the new cards' answers typed.")
@click.option("--overwrite", is_flag=True, help="Take the file's version of cards that you edited.")
def import_command(
    file: Path, name: str, separator: str, row_separator: str, columns: str, **choices: Any
) -> None:
    """Bring cards from Anki, a spreadsheet, Quizlet or Markdown notes into a YAML deck.

    FILE is .apkg or .colpkg (with progress and media), a .zip from `swotup export`, CSV, TSV,
    .xlsx, .ods, a text export, Moodle's GIFT, Aiken or XML, Markdown notes (or a folder of them),
    YAML, JSON, or - for standard input. A newer version of a file corrects the cards that you have
    not edited, and adds the new ones.
    """
    options = TableOptions(separator, row_separator, columns)
    if str(file) == "-":
        file, choices["stream"] = Path("Standard input"), sys.stdin.buffer
    with open_collection() as collection, progress_bar("Importing") as progress:
        path = file.expanduser()
        report = import_file(collection, path, name, options, progress, **choices)
    print_report(report)


@click.command()
@click.argument("deck", shell_complete=complete_decks)
@click.argument("file", type=click.Path(path_type=Path, readable=False))
@force_option
@click.option("--no-progress", is_flag=True, help="Leave your reviews and due dates out.")
def export_command(deck: str, file: Path, force: bool, no_progress: bool) -> None:
    """Write a deck, or a folder of decks, to FILE.

    A FILE that ends in .apkg is for Anki, with tags, media, math, schedules and history; importing
    a later export there updates the same notes. One that ends in .zip holds the decks as they are,
    with their media, for another swotup. One that ends in .csv is for a spreadsheet.
    """
    with open_collection() as collection, progress_bar("Exporting") as progress:
        report = export_decks(
            collection,
            deck,
            file.expanduser(),
            progress,
            force=force,
            with_progress=not no_progress,
        )
    print_report(report)
