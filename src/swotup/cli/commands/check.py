"""`swotup check`."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import click

from swotup.cli.arguments import decks_argument
from swotup.cli.opening import open_collection
from swotup.cli.output import result, tell
from swotup.model.formatting import plural
lazy from swotup.display.views.deck_check import check_file
lazy from swotup.services.caches import rebuild_caches
lazy from swotup.services.library import discovery
lazy from swotup.services.paths import DataDir


@click.command()
@decks_argument
def check_command(decks: tuple[str, ...]) -> None:
    """Print every problem as file:line: what, and how to fix it.

    What the database holds of these decks is rebuilt from their files and the log.
    The exit status is 1 if there is an error; warnings alone leave it 0.
    """
    paths = list(dict.fromkeys(_deck_paths(decks)))
    errors = warnings = notes = 0
    for path in paths:
        problems, usable = check_file(path)
        notes += usable
        for problem in problems:
            result(problem.describe(path))
            errors += not problem.warning
            warnings += problem.warning
    found = f"{plural(errors, 'error')}, {plural(warnings, 'warning')}"
    usable_notes = f"{plural(len(paths), 'deck')}, {plural(notes, 'usable card')}"
    click.echo(f"{usable_notes}: {found if errors or warnings else 'no problems'}.", err=True)
    if errors:
        raise click.exceptions.Exit(1)


def _deck_paths(arguments: Sequence[str]) -> Iterator[str]:
    """Yields the files that DECK arguments mean. A path is not linked into the collection."""
    home = DataDir()
    known = discovery.discover(home.decks, home.load_settings().linked_decks)
    names = []
    for argument in arguments:
        if path := discovery.argument_as_path(argument, known):
            place = path if path.is_dir() else Path(argument).expanduser()
            yield from (file for _, file in discovery.decks_at(place))
        else:
            names.append(argument)
    if names or not arguments:
        with open_collection() as collection:
            decks = collection.decks(*names)
            for name in () if names else collection.library.missing:
                result(f"warning: {collection.library.describe_missing(name)}")
            if wrong := rebuild_caches(collection, decks if names else None):
                tell(f"Rebuilt {plural(wrong, 'card')} from the decks and the log.")
        yield from (deck.path for deck in decks)
