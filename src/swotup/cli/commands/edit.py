"""`swotup edit`."""

import click

from swotup.cli.arguments import complete_decks
from swotup.cli.output import result, tell
lazy from swotup.cli.opening import open_collection
lazy from swotup.display.views.deck_check import check_file
lazy from swotup.model.formatting import plural
lazy from swotup.services.editing.external_editor import open_in_editor
lazy from swotup.services.editing.notes import deck_meant


@click.command()
@click.argument("deck", shell_complete=complete_decks)
def command(deck: str) -> None:
    """Open DECK in $VISUAL or $EDITOR, and check it afterwards.

    A bundled deck is copied to your own folder if you change it; your progress stays.
    """

    with open_collection() as collection:
        name, line = deck_meant(collection, deck), None
        while True:
            path = open_in_editor(collection, name, line)
            problems, usable = check_file(path)
            for problem in problems:
                result(problem.describe(path))
            line = next((problem.line for problem in problems if not problem.warning), None)
            if line is None:
                break
            if name not in collection.library.decks or not _agrees(f"Reopen at line {line}?"):
                raise click.exceptions.Exit(1)
    tell(f"{name}: {plural(usable, 'card')}, no errors.")


def _agrees(question: str) -> bool:
    try:
        return click.confirm(question, default=True, err=True)
    except click.Abort:
        click.echo(err=True)
        return False
