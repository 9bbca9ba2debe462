"""A mock exam in plain lines: one line a question, or a part."""

import sys
from contextlib import suppress

from rich.console import Console

from swotup.cli.plain_study import print_all, print_heading, print_question, read_line
from swotup.display.console import stderr, stdout
from swotup.display.safe import plain
from swotup.display.text.render import render
from swotup.display.views import quiz as view
from swotup.display.views.question import BLANK_LINE
from swotup.model import formatting
from swotup.services.quiz.quiz import Quiz

type _Place = tuple[int, int]
"""The index of a question, and of one of its parts."""

_BACK = ":back"
_YES_OR_NO = {"y": True, "yes": True, "n": False, "no": False, "": False}


def quiz_in_lines(quiz: Quiz) -> None:
    """Runs the quiz on stdin and stdout, from where it was left, and prints the results."""
    console = stdout()
    with suppress(EOFError, KeyboardInterrupt):
        if not quiz.is_handed_in:
            _ask_all(console, quiz)
        for index in quiz.unmarked:
            _self_mark(console, quiz, index)
    quiz.pause()
    if quiz.is_finished:
        _print_results(console, quiz)
    elif quiz.answers:
        print_all(stderr(), BLANK_LINE, plain("Saved. Run the same command to go on."))


def _ask_all(console: Console, quiz: Quiz) -> None:
    quiz.start()
    print_all(
        console, plain(f"An empty line skips a question or a part, and {_BACK} goes back.", "dim")
    )
    places = [(i, part) for i in range(quiz.count) for part in range(len(quiz.parts(i)))]
    waiting = [place for place in places if not _was_reached(quiz, *place)]
    shown = None
    while quiz.seconds_left != 0 and (
        waiting := waiting or _blanks_to_retry(console, quiz, places)
    ):
        index, part = place = waiting[0]
        typed = _ask(console, quiz, index, part, goes_on=shown == (index, part - 1))
        shown = place
        if typed == _BACK:
            if place != places[0]:
                waiting.insert(0, places[places.index(place) - 1])
        elif quiz.seconds_left != 0:
            quiz.answer(index, typed or quiz.typed(index, part), part=part)
            if reason := quiz.unreadable(index, part):
                print_all(console, plain("That cannot be read.", "yellow"), render(reason))
            # A pipe cannot heed that, and its next line is meant for the next question.
            if not (reason and typed and sys.stdin.isatty()):
                del waiting[0]
    if quiz.seconds_left == 0:
        print_all(console, BLANK_LINE, plain("Time is up.", "bold"))
    quiz.hand_in()


def _was_reached(quiz: Quiz, index: int, part: int) -> bool:
    """Returns whether a question or part was answered or passed by, before a pause."""
    return index in quiz.answers and part <= quiz.typed(index).count("\n")


def _ask(console: Console, quiz: Quiz, index: int, part: int, goes_on: bool) -> str:
    """Reads the answer to one part. With `goes_on`, its heading and stem are printed already."""
    question, left = quiz.parts(index)[part], quiz.seconds_left
    if not goes_on:
        clock = "" if left is None else f" ({formatting.duration(left)} left)"
        heading = (
            f"Question {index + 1} of {quiz.count}{clock}, {formatting.marks(quiz.worth(index))}"
        )
        print_heading(console, heading, quiz.question(index).stem)
    prompt, typed = print_question(console, question), quiz.typed(index, part)
    kept = f" (Enter keeps {typed})" if typed else ""
    return read_line(console, f"{prompt if question.marker else 'Your answer'}{kept}")


def _blanks_to_retry(console: Console, quiz: Quiz, places: list[_Place]) -> list[_Place]:
    """Offers to hand in despite blank answers, and returns their places if the user declines."""
    if not (quiz.blanks and sys.stdin.isatty()):
        return []
    prompt = f"{formatting.plural(len(quiz.blanks), 'question')} left blank. Hand in? (y/n)"
    if _YES_OR_NO.get(read_line(console, prompt).lower()):
        return []
    return [place for place in places if not quiz.typed(*place)]


def _self_mark(console: Console, quiz: Quiz, index: int) -> None:
    print_all(
        console,
        BLANK_LINE,
        plain(f"Mark question {index + 1}", "dim"),
        *view.question_review(quiz, index),
    )
    right = None
    while right is None:
        right = _YES_OR_NO.get(read_line(console, "Were you right? (y/n)").lower())
    quiz.mark(index, right)


def _print_results(console: Console, quiz: Quiz) -> None:
    for index in range(quiz.count):
        heading = plain(f"Question {index + 1}, from {quiz.paper.items[index].deck}", "dim")
        print_all(console, BLANK_LINE, heading, *view.question_review(quiz, index))
        if index in quiz.misses and (page := quiz.lesson(index)):
            print_all(
                console, plain(f'Its lesson: "{page.lesson.title}", in swotup read {page.deck}')
            )
    print_all(console, BLANK_LINE, *view.summary(quiz))
    if quiz.misses:
        print_all(
            stderr(), BLANK_LINE, plain("swotup quiz --drill studies what you missed.", "dim")
        )
