"""Runs a sitting on the screen or in lines."""

from swotup.cli.output import tell
from swotup.model import formatting
from swotup.services.collection import Collection
from swotup.services.review.session import Session
lazy from swotup.cli.plain_study import study_in_lines
lazy from swotup.tui.app import run
lazy from swotup.tui.screens.study import StudyScreen


def run_session(collection: Collection, session: Session, *, in_lines: bool) -> None:
    if in_lines:
        study_in_lines(collection, session)
    else:
        run(collection, lambda: StudyScreen(session))
    for deck in session.queue.decks:
        if errors := [problem for problem in deck.problems if not problem.warning]:
            rest = f" ({formatting.plural(len(errors) - 1, 'more problem')})" if errors[1:] else ""
            tell(f"{errors[0].describe(deck.path)}{rest}")
            if not deck.cards:
                tell("If the deck was written for another program, try `swotup import`.")
