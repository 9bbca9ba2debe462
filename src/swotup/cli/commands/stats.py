"""`swotup stats`."""

import click
lazy from rich.rule import Rule

from swotup.cli.arguments import decks_argument, json_option
from swotup.cli.opening import open_collection
from swotup.cli.output import print_json, result
lazy from swotup.display.console import stdout
lazy from swotup.display.views import stats as view


@click.command()
@decks_argument
@json_option
def stats_command(decks: tuple[str, ...], as_json: bool) -> None:
    """Show your streak, retention, forecast, weak spots and mock-exam scores."""
    with open_collection() as collection:
        stats = collection.statistics(*decks)
    if as_json:
        print_json(stats)
        return

    console = stdout()
    if view.is_empty(stats):
        console.print(view.NOTHING_YET)
        return
    for title, section in view.SECTIONS.items():
        if lines := list(section(stats, view.Space(console.width - 1))):
            console.print(Rule(title, style="dim", align="left"))
            console.print(*(line.text for line in lines), sep="\n")
            result("")
