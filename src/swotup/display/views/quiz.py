"""The result of a mock exam, as the screens and the line mode both show it."""

from datetime import date

from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from swotup.display.plots.charts import meter
from swotup.display.safe import plain
from swotup.display.text.render import render
from swotup.display.views import question as view
from swotup.display.views.question import BLANK_LINE, OUTCOME_HEADINGS
from swotup.model import formatting
from swotup.questions.question import Answer, InputMode, Outcome, Verdict
from swotup.services.quiz.quiz import Quiz
lazy from swotup.display.views.parts import answered_problem

_BAR_CELLS = 20


def list_line(quiz: Quiz) -> str:
    """Returns a mock exam's line in the list of past ones: its day, status and decks."""
    day, decks = date.fromordinal(quiz.day), quiz.decks
    if quiz.is_finished:
        status = str(quiz.score())
    elif quiz.is_handed_in:
        status = f"{len(quiz.unmarked)} for you to mark"
    else:
        status = f"unfinished, {quiz.count - len(quiz.blanks)} of {quiz.count}"
    scope = decks[0] if len(decks) == 1 else f"{len(decks)} decks"
    return f"{day.day:2} {day:%b %Y}  {status:<22}{scope}"


def summary(quiz: Quiz) -> list[RenderableType]:
    """Draws the score and the time taken, with a bar for each deck."""
    limit = f" of {formatting.duration(quiz.paper.minutes * 60)}" if quiz.paper.minutes else ""
    time = f"   Time: {formatting.duration(quiz.seconds)}{limit}   Seed: {quiz.paper.seed}"
    bars = Table.grid(padding=(0, 2))
    bars.add_column(no_wrap=True, overflow="ellipsis", max_width=36)
    for deck in quiz.decks:
        right, count = quiz.score(deck)
        bars.add_row(plain(deck), meter(right, count, _BAR_CELLS), f"{right:g}/{count:g}")
    return [Text.assemble((f"Score: {quiz.score()}", "bold"), plain(time, "dim")), BLANK_LINE, bars]


def question_review(quiz: Quiz, index: int, *, dark: bool = True) -> list[RenderableType]:
    """Draws one question with the answer given, its mark, the right answer and the working."""
    question, typed, mark = quiz.question(index), quiz.typed(index), quiz.marks.get(index)
    if question.parts:
        return _problem_review(quiz, index, dark)
    verdict = quiz.verdict(index)
    parts, answer = view.answered_card(question, None, typed, dark=dark)
    start = answer.start
    if question.input_mode is InputMode.ORDER:
        parts[start:start] = [*view.numbered_options(question), BLANK_LINE]
        start += len(question.options) + 1
    if not question.marker:
        parts[0] = view.render_prompt(question, dark=dark)
    if mark is None:
        heading = Text("A near miss. You wrote:" if verdict else "You wrote:", "bold yellow")
    elif not typed:
        heading = Text.assemble(OUTCOME_HEADINGS[Outcome.WRONG], ("  No answer", "dim"))
    else:
        outcome = OUTCOME_HEADINGS[Outcome.CORRECT if mark.right else Outcome.WRONG]
        heading = Text.assemble(outcome, ("  You gave:", "dim"))
    remark = [render(verdict.message, dark=dark)] if verdict and verdict.message else []
    parts[start:start] = [Text.assemble(heading, " ", plain(typed)), *remark, BLANK_LINE]
    return parts


def _problem_review(quiz: Quiz, index: int, dark: bool) -> list[RenderableType]:
    question, answers, mark = (
        quiz.question(index),
        quiz.marked_answers(index),
        quiz.marks.get(index),
    )
    for place, right in enumerate(mark.parts if mark else ()):
        if right != answers[place].is_right:
            outcome = Outcome.CORRECT if right else Outcome.WRONG
            answers[place] = Answer(answers[place].typed, Verdict(outcome, "As you marked it."))
    rows, verdicts = answered_problem(question, answers, dark=dark)
    if mark is None:
        answered = zip(question.parts, answers, strict=True)
        near = [part.label for part, one in answered if one.verdict and one.verdict.arguable]
        heading = f"A near miss in {' and '.join(near)}. Your mark is for that alone."
        rows.insert(verdicts.start, Text(heading, "bold yellow"))
    return rows
