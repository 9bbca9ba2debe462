"""`swotup new`."""

lazy from shlex import quote

import click

from swotup.cli.output import result, tell
lazy from swotup.cli.opening import open_collection
lazy from swotup.services.editing.notes import new_deck


@click.command()
@click.argument("name")
def command(name: str) -> None:
    """Make a deck with commented examples, and print its path.

    NAME may have folders, as in stats/week1.
    """

    with open_collection() as collection:
        result(str(new_deck(collection, name)))
    deck = quote(name)
    tell(f"Add cards with `swotup add {deck}` or `swotup edit {deck}`.")
