"""A study session in plain lines, for screen readers and pipes."""

import sys
from contextlib import suppress

from msgspec.structs import replace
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
from swotup.services.review.session import Session, StaleCard
lazy from swotup.display.views import lesson as lesson_view
lazy from swotup.display.views import parts as parts_view
lazy from swotup.services.lessons import take_unread

_HINT = "?"
_STEPS = "g"
_BURY = "-"
_GRADE_HELP = (
    "Type 1 to 4, or nothing. s suspends; u undoes the last grade; - buries until tomorrow; "
    "d and a date sets the due date."
)
_GRADES = {key: grade for grade in Grade for key in (str(grade.value), grade.name.lower())}


class _BuryAsked(Exception):
    """The student typed - in place of an answer."""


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


def print_heading(console: Console, heading: str, stem: str = "") -> None:
    """Prints the line that opens a card, and the stem of a problem in parts."""
    print_all(console, view.BLANK_LINE, plain(heading, "dim"))
    if stem:
        print_all(console, render(stem))


def print_question(console: Console, question: Question) -> str:
    """Prints a question, a part or a step, and returns the prompt for its answer."""
    if question.label:
        print_all(console, view.BLANK_LINE)
    print_all(console, view.render_prompt(question), *view.numbered_options(question))
    if question.instruction and question.input_mode is InputMode.TEXT:
        print_all(console, plain(question.instruction, "dim"))
    return INSTRUCTIONS[question.input_mode].line_prompt


def _print_answer(console: Console, question: Question) -> None:
    answer = render(question.revealed_prompt or question.answer)
    heading = f"Answer to {question.label}:" if question.label else "Answer:"
    print_all(console, plain(heading, "bold"), answer, *view.solution_rows(question))


def study_in_lines(collection: Collection, session: Session) -> None:
    """Runs the session on stdin and stdout, until it or the input ends."""
    console = stdout()
    while True:
        with suppress(EOFError, KeyboardInterrupt):
            while attempt := session.next():
                if attempt.lesson:
                    for _, lesson in take_unread(collection, attempt.card):
                        print_all(console, view.BLANK_LINE, *lesson_view.lesson_rows(lesson))
                try:
                    _ask(console, session, attempt)
                except _BuryAsked:
                    _bury(console, session)
                else:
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
    """Asks the card, a part at a time, and prints the right answers."""
    question, sheet = attempt.current_question, attempt.sheet
    mark = "changed, " if attempt.changed_from else ""
    heading = f"{attempt.card.deck} ({mark}{session_view.left_to_do(session)})"
    print_heading(console, heading, question.stem)
    shown = 0
    while sheet.left:
        _read_answer(console, attempt)
        for part in sheet.questions[shown : len(sheet.answers)]:
            _print_answer(console, part)
        shown = len(sheet.answers)
    if question.parts:
        total = parts_view.marks_row(question, sheet.answers)
        closing = view.solution_rows(replace(question, steps=()))
        print_all(console, view.BLANK_LINE, total, *closing)
    if attempt.missed_part and not attempt.steps:
        print_all(console, view.BLANK_LINE, *parts_view.about_steps(attempt))


def _read_answer(console: Console, attempt: Attempt) -> None:
    """Prints the current part, and reads lines until it is answered or the card is given up."""
    part, left = attempt.sheet.current, attempt.sheet.left
    prompt = print_question(console, part)
    while attempt.sheet.left == left:
        offers = {_HINT: "for a hint"} if attempt.can_hint else {}
        if part.stepwise:
            offers[_STEPS] = "for step by step"
        listed = ", ".join(f"{key} {what}" for key, what in offers.items())
        typed = read_line(console, f"{prompt} ({listed})" if offers else prompt)
        if typed == _HINT and _HINT in offers:
            print_all(console, view.hint_row(attempt.hint()))
        elif typed == _STEPS and _STEPS in offers:
            _go_through_steps(console, attempt)
        elif typed == _BURY and not part.marker:
            raise _BuryAsked
        elif typed and part.marker:
            print_all(console, *view.verdict_rows(attempt.submit(typed)))
        else:
            attempt.reveal()


def _go_through_steps(console: Console, attempt: Attempt) -> None:
    attempt.start_steps()
    print_all(console, plain(f"An empty line shows a step, and {_STEPS} leaves the steps.", "dim"))
    while (steps := attempt.steps) and steps.left:
        step, left = steps.current, steps.left
        prompt = print_question(console, step)
        while steps.left == left:
            typed = read_line(console, prompt)
            if typed == _STEPS:
                attempt.stop_steps()
                return
            if typed:
                print_all(console, *view.verdict_rows(attempt.submit(typed)))
            else:
                attempt.skip()
        if not steps.answers[-1].is_right:
            print_all(console, render(step.revealed_prompt))
    print_all(console, view.BLANK_LINE, *parts_view.about_steps(attempt))


def _bury(console: Console, session: Session) -> None:
    session.bury()
    print_all(console, plain("Buried until tomorrow."))


def _print_grades(console: Console, collection: Collection, session: Session) -> None:
    choices = ", ".join(
        f"{grade.value} {grade.name.title()}{f' ({when})' if when else ''}"
        for grade, when in session_view.next_intervals(collection, session).items()
    )
    print_all(console, plain(choices))


def _read_grade(
    console: Console, collection: Collection, session: Session, attempt: Attempt
) -> None:
    """Reads lines until one grades the card or puts it off, or undoes the last grade."""
    if earlier := attempt.changed_from:
        offer = "Grade it to carry on, or type n to start it afresh."
        print_all(console, *session_view.change_notice(earlier, attempt.card.question, offer))
    if collection.is_leech(attempt.card):
        offer = "Type s to suspend it, or reword it with swotup edit."
        print_all(console, session_view.leech_warning(attempt.card, offer))
    if attempt.lesson and attempt.suggested is Grade.AGAIN:
        print_all(console, lesson_view.lesson_pointer(attempt.lesson))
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
            elif typed == _STEPS and attempt.part_to_walk:
                _go_through_steps(console, attempt)
            elif typed == "l" and attempt.lesson:
                print_all(console, view.BLANK_LINE, *lesson_view.lesson_rows(attempt.lesson))
            elif typed == _BURY:
                _bury(console, session)
            elif typed.startswith("d "):
                print_all(console, plain(f"It is due on {session.set_due(typed[2:]).due}."))
            elif typed == "s":
                session.suspend()
            elif typed != "u" or not session.undo():
                tell(_GRADE_HELP)
        except UserError as error:
            # A person can free the disk and grade again; a pipe would run on, out of step.
            if not isinstance(error, StaleCard) and not sys.stdin.isatty():
                raise
            tell(str(error))
