"""`swotup practice`."""

import click

from swotup.cli.arguments import decks_argument, plain_option
from swotup.cli.opening import has_terminal, open_collection
lazy from swotup.cli.session import run_session


@click.command()
@decks_argument
@click.option("--search", default="", metavar="QUERY", help="Only the cards that this finds.")
@plain_option
def command(decks: tuple[str, ...], search: str, plain: bool) -> None:
    """Practise any cards, weakest first. No due date moves."""

    plain = plain or not has_terminal()
    with open_collection(sync=plain) as collection:
        run_session(collection, collection.practice(*decks, search=search), in_lines=plain)
