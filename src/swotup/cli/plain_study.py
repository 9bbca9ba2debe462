"""A study session in plain lines, for screen readers and pipes."""

import sys
from contextlib import suppress

from rich.console import Console, RenderableType

from swotup.cli.output import tell
from swotup.display.console import stdout
from swotup.display.safe import plain
from swotup.display.text.render import render
from swotup.display.views import question as view
from swotup.display.views import session as session_view
from swotup.errors import UserError
from swotup.model.state import Grade
from swotup.questions.question import INSTRUCTIONS, InputMode, Question
from swotup.services.collection import Collection
from swotup.services.review.attempt import Attempt
from swotup.services.review.session import CardChanged, Session

_HINT = "?"
_GRADES = {key: grade for grade in Grade for key in (str(grade.value), grade.name.lower())}


def print_all(console: Console, *parts: RenderableType) -> None:
    for part in parts:
        console.print(part)


def read_line(console: Console, prompt: str) -> str:
    """Prints the prompt, and returns the line typed. Raises EOFError at the end of the input."""
    console.print(
        plain(f"{prompt}: ", "bold"), end="" if sys.stdin.isatty() else "\n", soft_wrap=True
    )
    console.file.flush()
    line = sys.stdin.buffer.readline()
    if not line:
        raise EOFError
    return line.decode(sys.stdin.encoding, "replace").strip()


def print_question(console: Console, heading: str, question: Question) -> str:
    """Prints the question, and returns the prompt for its answer."""
    print_all(
        console,
        view.BLANK_LINE,
        plain(heading, "dim"),
        view.render_prompt(question),
        *view.numbered_options(question),
    )
    if question.instruction and question.input_mode is InputMode.TEXT:
        print_all(console, plain(question.instruction, "dim"))
    return INSTRUCTIONS[question.input_mode].line_prompt


def _print_answer(console: Console, question: Question) -> None:
    answer = render(question.revealed_prompt or question.answer)
    print_all(console, plain("Answer:", "bold"), answer, *view.solution_rows(question))


def study_in_lines(collection: Collection, session: Session) -> None:
    """Runs the session on stdin and stdout, until it or the input ends."""
    console = stdout()
    while True:
        with suppress(EOFError, KeyboardInterrupt):
            while attempt := session.next():
                _ask(console, session, attempt)
                _read_grade(console, collection, session, attempt)
        print_all(console, view.BLANK_LINE, *session_view.closing_summary(collection, session))
        if session.current or not _wants_more(console, session.queue.more()):
            return
        session.queue.extend()


def _wants_more(console: Console, more: str) -> bool:
    if more:
        with suppress(EOFError, KeyboardInterrupt):
            return read_line(console, f"Go on with {more}? (y/N)").lower() in ("y", "yes")
    return False


def _ask(console: Console, session: Session, attempt: Attempt) -> None:
    """Prints the question, reads answers until it is revealed, and prints the right one."""
    question = attempt.current_question
    mark = "changed, " if attempt.changed_from else ""
    heading = f"{attempt.card.deck} ({mark}{session_view.left_to_do(session)})"
    prompt = print_question(console, heading, question)
    while not attempt.revealed:
        offers_hint = question.hint and not attempt.hinted
        typed = read_line(console, f"{prompt} ({_HINT} for a hint)" if offers_hint else prompt)
        if offers_hint and typed == _HINT:
            attempt.hint()
            print_all(console, view.hint_row(question))
        elif typed and question.marker:
            print_all(console, *view.verdict_rows(attempt.submit(typed)))
        else:
            attempt.reveal()
    _print_answer(console, question)


def _print_grades(console: Console, collection: Collection, session: Session) -> None:
    choices = ", ".join(
        f"{grade.value} {grade.name.title()}{f' ({when})' if when else ''}"
        for grade, when in session_view.next_intervals(collection, session).items()
    )
    print_all(console, plain(choices))


def _read_grade(
    console: Console, collection: Collection, session: Session, attempt: Attempt
) -> None:
    """Reads lines until one grades or suspends the card, or undoes the last grade."""
    if earlier := attempt.changed_from:
        offer = "Grade it to carry on, or type n to start it afresh."
        print_all(console, *session_view.change_notice(earlier, offer))
    if collection.is_leech(attempt.card):
        offer = "Type s to suspend it, or reword it with swotup edit."
        print_all(console, session_view.leech_warning(attempt.card, offer))
    _print_grades(console, collection, session)
    while session.current is attempt:
        typed = read_line(console, f"Grade (Enter for {attempt.suggested.name.title()})").lower()
        try:
            if not typed or typed in _GRADES:
                session.grade(_GRADES.get(typed))
            elif typed == "n" and attempt.changed_from:
                session.start_afresh()
                print_all(console, plain("It is a new card now."))
                _print_grades(console, collection, session)
            elif typed == "s":
                session.suspend()
            elif typed != "u" or not session.undo():
                tell("Type 1 to 4, or nothing. s suspends; u undoes the last grade.")
        except UserError as error:
            # A person can free the disk and grade again; a pipe would run on, out of step.
            if not isinstance(error, CardChanged) and not sys.stdin.isatty():
                raise
            tell(str(error))
