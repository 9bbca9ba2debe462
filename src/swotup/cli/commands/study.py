"""`swotup study`."""

import click

from swotup.cli.arguments import decks_argument, plain_option
from swotup.cli.opening import has_terminal, open_collection
lazy from swotup.cli.session import run_session


@click.command()
@decks_argument
@click.option(
    "--new", type=click.IntRange(0, 10**9), metavar="N", help="Today's limit of new cards."
)
@plain_option
def command(decks: tuple[str, ...], new: int | None, plain: bool) -> None:
    """Study today's due and new cards.

    A DECK is a name, a folder, a part of a name, or the path of a YAML file or folder.
    """

    plain = plain or not has_terminal()
    with open_collection(sync=plain) as collection:
        run_session(collection, collection.study(*decks, new_limit=new), in_lines=plain)
