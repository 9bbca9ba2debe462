"""`swotup practice`."""

import click

from swotup.cli.arguments import decks_argument, plain_option
from swotup.cli.opening import has_terminal, open_collection


@click.command()
@decks_argument
@click.option("--search", default="", metavar="QUERY", help="Only the cards that this finds.")
@plain_option
def command(decks: tuple[str, ...], search: str, plain: bool) -> None:
    """Practise any cards, weakest first. No due date moves."""
    from swotup.cli.sitting import sit

    plain = plain or not has_terminal()
    with open_collection(sync=plain) as collection:
        sit(collection, collection.practice(*decks, search=search), in_lines=plain)
