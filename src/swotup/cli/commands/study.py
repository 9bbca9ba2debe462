"""`swotup study` and `swotup practice`."""

import click

from swotup.cli.arguments import decks_argument, plain_option
from swotup.cli.opening import has_terminal, open_collection
from swotup.cli.output import tell
from swotup.model import formatting
lazy from swotup.cli.plain_study import study_in_lines
lazy from swotup.services.collection import Collection
lazy from swotup.services.review.session import Session
lazy from swotup.tui.app import run
lazy from swotup.tui.screens.study import StudyScreen


@click.command()
@decks_argument
@click.option(
    "--new", type=click.IntRange(0, 10**9), metavar="N", help="Today's limit of new cards."
)
@plain_option
def study_command(decks: tuple[str, ...], new: int | None, plain: bool) -> None:
    """Study today's due and new cards.

    A DECK is a name, a folder, a part of a name, or the path of a YAML file or folder.
    """
    plain = plain or not has_terminal()
    with open_collection(sync=plain) as collection:
        run_session(collection, collection.study(*decks, new_limit=new), in_lines=plain)


@click.command()
@decks_argument
@click.option("--search", default="", metavar="QUERY", help="Only the cards that this finds.")
@plain_option
def practice_command(decks: tuple[str, ...], search: str, plain: bool) -> None:
    """Practise any cards, weakest first. No due date moves."""
    plain = plain or not has_terminal()
    with open_collection(sync=plain) as collection:
        run_session(collection, collection.practice(*decks, search=search), in_lines=plain)


def run_session(collection: Collection, session: Session, *, in_lines: bool) -> None:
    """Runs a session in plain lines or on the screen, then reports errors in its decks."""
    if in_lines:
        for deck in session.queue.decks:
            for caution in deck.cautions:
                tell(caution)
        study_in_lines(collection, session)
    else:
        run(collection, lambda: StudyScreen(session))
    for deck in session.queue.decks:
        if errors := [problem for problem in deck.problems if not problem.warning]:
            others = len(errors) - 1
            rest = f" ({formatting.plural(others, 'more problem')})" if others else ""
            tell(f"{errors[0].describe(deck.path)}{rest}")
            if not deck.cards:
                tell("If the deck was written for another program, try `swotup import`.")
