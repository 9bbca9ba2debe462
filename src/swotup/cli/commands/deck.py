"""`swotup deck`: commands that act on a whole deck."""

import click

from swotup.cli.arguments import complete_decks
from swotup.cli.opening import open_collection
from swotup.cli.output import result, tell
from swotup.model.formatting import plural
lazy from swotup.services.backup.undelete import (
    deleted_decks,
    find_holders,
    undelete,
    undelete_media,
)


@click.group()
def deck_command() -> None:
    """Act on a whole deck, or a folder, by its exact name. `swotup undo` takes it back."""


@deck_command.command("rename")
@click.argument("old", shell_complete=complete_decks)
@click.argument("new")
def rename_command(old: str, new: str) -> None:
    """Rename a deck or a folder, with its history, exams, settings and media."""
    with open_collection() as collection:
        result(collection.rename_deck(old, new))


@deck_command.command("merge")
@click.argument("source", metavar="FROM", shell_complete=complete_decks)
@click.argument("into", shell_complete=complete_decks)
def merge_command(source: str, into: str) -> None:
    """Move all cards of a deck or a folder into another, with their history."""
    with open_collection() as collection:
        result(collection.merge_decks(source, into))


@deck_command.command("delete")
@click.argument("name", shell_complete=complete_decks)
def delete_command(name: str) -> None:
    """Delete a deck or a folder. Its history stays, and so does a copy.

    The files of bundled and linked decks stay too: those are hidden or unlinked.
    """
    with open_collection() as collection:
        result(collection.delete_deck(name))
    tell("`swotup undo` brings it back.")


@deck_command.command("undelete")
@click.argument("name", required=False)
def undelete_command(name: str | None) -> None:
    """Bring back a deleted deck, with its progress and media, or a deck's deleted media.

    Nothing else is touched. Without NAME, it takes the only deleted deck, or else lists them.
    """
    with open_collection() as collection:
        if name is None:
            holders = find_holders(collection, deleted_decks(collection))
            gone = [deck for deck, holder in holders.items() if holder is None]
            if len(gone) != 1:
                for deck, holder in holders.items():
                    result(f"{deck}  (its cards are in {holder})" if holder else deck)
                tell("Name one: swotup deck undelete NAME" if holders else "No deck is deleted.")
                return
            [name] = gone
        if media := undelete_media(collection, name):
            result(f"Brought back {plural(media, 'media file')} of {name}.")
            return
        path, media = undelete(collection, name)
    with_media = f", with {plural(media, 'media file')}" if media else ""
    result(f"Brought back {name}{with_media}: {path}")
