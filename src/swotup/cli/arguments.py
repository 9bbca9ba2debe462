"""Arguments that several commands take."""

import click
from click.shell_completion import CompletionItem

lazy from swotup.cardtext.encoding import clean
lazy from swotup.errors import UserError
lazy from swotup.services.library.discovery import discover
lazy from swotup.services.paths import DataDir


def complete_decks(
    _context: click.Context, _param: click.Parameter, typed: str
) -> list[CompletionItem]:
    """Completes a deck or folder name without opening the database, or else a path."""
    home = DataDir()
    try:
        decks = discover(home.decks, home.load_settings().linked_decks)
    except UserError:
        decks = {}
    names = {*decks, *(name.rpartition("/")[0] for name in decks if "/" in name)}
    # The shell prints these as they are, and takes each line for a new one.
    names = {name for name in names if clean(name) == name and "\n" not in name}
    found = [CompletionItem(name) for name in sorted(names) if name.startswith(typed)]
    return found or [CompletionItem(typed, type="file")]


decks_argument = click.argument(
    "decks", nargs=-1, metavar="[DECK]...", shell_complete=complete_decks
)
plain_option = click.option("--plain", is_flag=True, help="In lines, for screen readers and pipes.")
force_option = click.option(
    "--force", is_flag=True, help="Overwrite FILE even if swotup did not write it."
)
json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON.")
