"""A sitting in plain lines, for screen readers and pipes."""

import sys
from contextlib import suppress

from rich.console import Console, RenderableType

from swotup.cli.output import tell
from swotup.display.console import stdout
from swotup.display.safe import plain
from swotup.display.text.render import render
from swotup.display.views import question as view
from swotup.display.views import session as sitting
from swotup.errors import UserError
from swotup.model.state import Grade
from swotup.questions.question import InputMode, Question
from swotup.services.collection import Collection
from swotup.services.review.attempt import Attempt
from swotup.services.review.session import CardChanged, Session

_HINT = "?"
_GRADES = {key: grade for grade in Grade for key in (str(grade.value), grade.name.lower())}
_HOW = {
    InputMode.REVEAL: "Enter shows the answer",
    InputMode.TEXT: "Your answer",
    InputMode.PICK_ONE: "Its number",
    InputMode.PICK_SEVERAL: "The numbers of all that apply",
    InputMode.ORDER: "The numbers, in the right order",
}


def say(console: Console, *parts: RenderableType) -> None:
    for part in parts:
        console.print(part)


def read_line(console: Console, prompt: str) -> str:
    """Raises EOFError at the end of the input."""
    console.print(
        plain(f"{prompt}: ", "bold"), end="" if sys.stdin.isatty() else "\n", soft_wrap=True
    )
    console.file.flush()
    line = sys.stdin.buffer.readline()
    if not line:
        raise EOFError
    return line.decode(sys.stdin.encoding, "replace").strip()


def put_question(console: Console, heading: str, question: Question) -> str:
    """Prints it, and returns the prompt for its answer."""
    say(
        console,
        view.GAP,
        plain(heading, "dim"),
        view.asked(question),
        *view.numbered_options(question),
    )
    if question.instruction and question.entry is InputMode.TEXT:
        say(console, plain(question.instruction, "dim"))
    return _HOW[question.entry]


def put_answer(console: Console, question: Question) -> None:
    answer = render(question.revealed_prompt or question.answer)
    say(console, plain("Answer:", "bold"), answer, *view.solution(question))


def study_in_lines(collection: Collection, session: Session) -> None:
    console = stdout()
    while True:
        with suppress(EOFError, KeyboardInterrupt):
            while showing := session.next():
                _ask(console, session, showing)
                _grade(console, collection, session, showing)
        say(console, view.GAP, *sitting.ending(collection, session))
        if session.current or not _wants_more(console, session.queue.more()):
            return
        session.queue.extend()


def _wants_more(console: Console, more: str) -> bool:
    if more:
        with suppress(EOFError, KeyboardInterrupt):
            return read_line(console, f"Go on with {more}? (y/N)").lower() in ("y", "yes")
    return False


def _ask(console: Console, session: Session, showing: Attempt) -> None:
    question = showing.current_question
    prompt = put_question(console, f"{showing.card.deck} ({sitting.left_to_do(session)})", question)
    while not showing.revealed:
        offers_hint = question.hint and not showing.hinted
        typed = read_line(console, f"{prompt} ({_HINT} for a hint)" if offers_hint else prompt)
        if offers_hint and typed == _HINT:
            showing.hint()
            say(console, view.hint_row(question))
        elif typed and question.marker:
            say(console, *view.verdict_rows(showing.submit(typed)))
        else:
            showing.reveal()
    put_answer(console, question)


def _grade(console: Console, collection: Collection, session: Session, showing: Attempt) -> None:
    if collection.is_leech(showing.card):
        offer = "Type s to suspend it, or reword it with swotup edit."
        say(console, sitting.leech_warning(showing.card, offer))
    choices = ", ".join(
        f"{grade.value} {grade.name.title()}{f' ({when})' if when else ''}"
        for grade, when in sitting.next_intervals(collection, session).items()
    )
    say(console, plain(choices))
    while session.current is showing:
        typed = read_line(console, f"Grade (Enter for {showing.suggested.name.title()})").lower()
        try:
            if not typed or typed in _GRADES:
                session.grade(_GRADES.get(typed))
            elif typed == "s":
                session.suspend()
            elif typed != "u" or not session.undo():
                tell("Type 1 to 4, or nothing. s suspends; u undoes the last grade.")
        except UserError as error:
            # A person can free the disk and grade again; a pipe would run on, out of step.
            if not isinstance(error, CardChanged) and not sys.stdin.isatty():
                raise
            tell(str(error))
