"""`swotup decks`."""

from collections.abc import Sequence
from typing import Any

import click

from swotup.cli.arguments import json_option
from swotup.cli.opening import open_collection
from swotup.cli.output import print_json, result, tell
from swotup.model import formatting
lazy from swotup.services.review.limits import stray_limits

_COUNTS = ("due", "new", "seen", "cards")


@click.command()
@click.option("--forget", metavar="DECK", help="Unlink a linked or missing deck or folder.")
@json_option
def decks_command(forget: str | None = None, as_json: bool = False) -> None:
    """List the decks, with each one's part of today's reviews and new cards."""
    with open_collection() as collection:
        if forget is not None:
            names = ", ".join(collection.library.forget(forget))
            tell(f"Forgot {names}. Study the path again to get its history back.")
            return
        overview = collection.overview()
        rows = []
        for deck in collection.library.decks.values():
            counts = overview.listed([deck])
            rows.append(
                {"name": deck.name, "title": deck.title, "path": deck.path}
                | {name: getattr(counts, name) for name in _COUNTS}
                | {
                    "hidden": collection.library.is_hidden(deck.name),
                    "problems": len(deck.problems),
                    "missing": False,
                }
            )
        for name, path in collection.library.missing.items():
            rows.append(
                {"name": name, "title": name, "path": path}
                | dict.fromkeys(_COUNTS, 0)
                | {"hidden": collection.library.is_hidden(name), "problems": 0, "missing": True}
            )
        for warning in stray_limits(collection):
            tell(warning)
    if as_json:
        print_json(rows)
    else:
        _print_table(rows)


def _print_table(rows: Sequence[dict[str, Any]]) -> None:
    click.secho("".join(f"{name.title():>8}" for name in _COUNTS) + "  Deck", bold=True)
    for row in rows:
        remarks = ["hidden"] if row["hidden"] else []
        if row["missing"]:
            remarks.append(f"missing from {row['path']}; --forget drops it")
        if row["problems"]:
            remarks.append(f"{formatting.plural(row['problems'], 'problem')}: see swotup check")
        numbers = "".join(f"{row[name]:>8,}" for name in _COUNTS)
        title = "" if row["missing"] or not row["title"] else f": {' '.join(row['title'].split())}"
        result(f"{numbers}  {row['name']}{''.join(f' ({r})' for r in remarks)}{title}")
    totals = "".join(f"{sum(row[name] for row in rows):>8,}" for name in _COUNTS)
    click.secho(f"{totals}  Total", bold=True)
