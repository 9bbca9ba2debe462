"""`swotup edit`."""

import click

from swotup.cli.arguments import complete_decks
from swotup.cli.output import result, tell


@click.command()
@click.argument("deck", shell_complete=complete_decks)
def command(deck: str) -> None:
    """Open DECK in $VISUAL or $EDITOR, and check it afterwards.

    A bundled deck is copied to your own folder if you change it; your progress stays.
    """
    from swotup.cli.opening import open_collection
    from swotup.display.checking import check_file
    from swotup.model.wording import count
    from swotup.study.authoring import deck_meant
    from swotup.study.editor import open_in_editor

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
    tell(f"{name}: {count(usable, 'card')}, no errors.")


def _agrees(question: str) -> bool:
    try:
        return click.confirm(question, default=True, err=True)
    except click.Abort:
        click.echo(err=True)
        return False
