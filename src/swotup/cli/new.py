"""`swotup new`."""

import click


@click.command()
@click.argument("name")
def command(name: str) -> None:
    """Make a deck with commented examples, and print its path.

    NAME may have folders, as in stats/week1.
    """
    from shlex import quote

    from swotup.cli.opening import open_collection
    from swotup.display.safe import clean
    from swotup.study.authoring import new_deck

    with open_collection() as collection:
        click.echo(clean(str(new_deck(collection, name))))
    deck = clean(quote(name))
    click.echo(f"Add cards with `swotup add {deck}` or `swotup edit {deck}`.", err=True)
