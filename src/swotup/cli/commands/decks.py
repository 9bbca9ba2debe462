"""`swotup decks`."""

from collections.abc import Sequence
from typing import Any

import click

from swotup.cli.arguments import json_option
from swotup.cli.opening import open_collection
from swotup.cli.output import print_json, result
from swotup.model import formatting

_COUNTS = ("due", "new", "seen", "cards")


@click.command()
@json_option
def decks_command(as_json: bool = False) -> None:
    """List the decks, with the cards due today and the new ones that today would bring."""
    with open_collection() as collection:
        overview = collection.overview()
        rows = []
        for deck in collection.library.decks.values():
            counts = overview.counts([deck])
            rows.append(
                {"name": deck.name, "title": deck.title, "path": deck.path}
                | {name: getattr(counts, name) for name in _COUNTS}
                | {
                    "hidden": collection.library.is_hidden(deck.name),
                    "problems": len(deck.problems),
                }
            )
    if as_json:
        print_json(rows)
    else:
        _print_table(rows)


def _print_table(rows: Sequence[dict[str, Any]]) -> None:
    click.secho("".join(f"{name.title():>8}" for name in _COUNTS) + "  Deck", bold=True)
    for row in rows:
        remarks = ["hidden"] if row["hidden"] else []
        if row["problems"]:
            remarks.append(f"{formatting.plural(row['problems'], 'problem')}: see swotup check")
        numbers = "".join(f"{row[name]:>8,}" for name in _COUNTS)
        result(f"{numbers}  {row['name']}{''.join(f' ({r})' for r in remarks)}")
