"""`swotup bury`, `due`, `postpone`, `spread` and `undo`."""

import click

from swotup.cli.arguments import decks_argument
from swotup.cli.commands.cards import QueryCommand, join_query
from swotup.cli.opening import open_collection
from swotup.cli.output import result
from swotup.errors import UserError
lazy from swotup.services.collection import Collection

_query_argument = click.argument("query", nargs=-1, required=True)


@click.command(cls=QueryCommand)
@_query_argument
@click.option("--off", is_flag=True, help="Bring buried cards back.")
def bury_command(query: tuple[str, ...], off: bool) -> None:
    """Bury the cards that QUERY finds until tomorrow. QUERY is as for `swotup cards`."""
    with open_collection() as collection:
        result(collection.bury(_find(collection, query), buried=not off))


@click.command(cls=QueryCommand)
@click.argument("when")
@_query_argument
def due_command(when: str, query: tuple[str, ...]) -> None:
    """Set the due date of the cards that QUERY finds. QUERY is as for `swotup cards`.

    WHEN is a number of days (0 is today), or a date such as Friday, "1 Feb" or 2027-02-01.
    """
    with open_collection() as collection:
        result(collection.set_due(_find(collection, query), when))


@click.command()
@click.argument("days", type=int)
@decks_argument
def postpone_command(days: int, decks: tuple[str, ...]) -> None:
    """Move every due date later by DAYS, for a holiday. Overdue cards count as due today."""
    with open_collection() as collection:
        result(collection.postpone(days, *decks))


@click.command()
@click.argument("days", type=int)
@decks_argument
def spread_command(days: int, decks: tuple[str, ...]) -> None:
    """Share the cards that are due among DAYS days, most at risk first, with no new cards."""
    with open_collection() as collection:
        result(collection.spread(days, *decks))


@click.command()
@click.option("--skip", is_flag=True, help="Leave that change as it is, to reach the one before.")
def undo_command(skip: bool) -> None:
    """Take back the latest bury, due, postpone, spread, or deck rename, merge or delete."""
    with open_collection() as collection:
        result(collection.undo(skip=skip))


def _find(collection: Collection, words: tuple[str, ...]) -> list[str]:
    query = join_query(words)
    if not query.strip():
        raise UserError('The search is empty. "*" finds every card.')
    if found := collection.find(query):
        return found
    raise UserError("No card matches.")
