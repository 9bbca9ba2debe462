"""Runs a sitting on the screen or in lines."""

from swotup.cli.output import tell
from swotup.model import wording
from swotup.study.collection import Collection
from swotup.study.session import Session


def sit(collection: Collection, session: Session, *, in_lines: bool) -> None:
    if in_lines:
        from swotup.cli.lines import study_in_lines

        study_in_lines(collection, session)
    else:
        from swotup.tui.launch import run
        from swotup.tui.study_screen import StudyScreen

        run(collection, lambda: StudyScreen(session))
    for deck in session.agenda.decks:
        if errors := [problem for problem in deck.problems if not problem.warning]:
            rest = f" ({wording.count(len(errors) - 1, 'more problem')})" if errors[1:] else ""
            tell(f"{errors[0].describe(deck.path)}{rest}")
            if not deck.cards:
                tell("If the deck was written for another program, try `swotup import`.")
