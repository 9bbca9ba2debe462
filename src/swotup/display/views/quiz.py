"""The result of a mock exam, as the screens and the line mode both show it."""

from datetime import date

from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from swotup.display.plots.charts import meter
from swotup.display.safe import plain
from swotup.display.text.render import render
from swotup.display.views.question import GAP, asked, numbered_options, revealed
from swotup.model import formatting
from swotup.questions.question import InputMode
from swotup.services.quiz.quiz import Quiz

_BAR_CELLS = 20


def listing(quiz: Quiz) -> str:
    """One line for a list of past exams."""
    day, decks = date.fromordinal(quiz.day), quiz.decks
    if quiz.is_finished:
        standing = str(quiz.score())
    elif quiz.is_handed_in:
        standing = f"{len(quiz.unmarked)} for you to mark"
    else:
        standing = f"unfinished, {quiz.count - len(quiz.blanks)} of {quiz.count}"
    scope = decks[0] if len(decks) == 1 else f"{len(decks)} decks"
    return f"{day.day:2} {day:%b %Y}  {standing:<22}{scope}"


def summary(quiz: Quiz) -> list[RenderableType]:
    limit = f" of {formatting.duration(quiz.paper.minutes * 60)}" if quiz.paper.minutes else ""
    time = f"   Time: {formatting.duration(quiz.seconds)}{limit}   Seed: {quiz.paper.seed}"
    bars = Table.grid(padding=(0, 2))
    bars.add_column(no_wrap=True, overflow="ellipsis", max_width=36)
    for deck in quiz.decks:
        right, count = quiz.score(deck)
        bars.add_row(plain(deck), meter(right, count, _BAR_CELLS), f"{right}/{count}")
    return [Text.assemble((f"Score: {quiz.score()}", "bold"), plain(time, "dim")), GAP, bars]


def review(quiz: Quiz, index: int, *, dark: bool = True) -> list[RenderableType]:
    """A question with the answer given, the mark, the right answer and the working."""
    question, typed, mark = quiz.question(index), quiz.typed(index), quiz.marks.get(index)
    verdict = quiz.verdict(index)
    parts, answer = revealed(question, None, typed, dark=dark)
    news = answer.start
    if question.entry is InputMode.ORDER:
        parts[news:news] = [*numbered_options(question), GAP]
        news += len(question.options) + 1
    if not question.marker:
        parts[0] = asked(question, dark=dark)
    if mark is None:
        heading = Text("You wrote:", "bold yellow")
    elif not typed:
        heading = Text.assemble(("✗ Wrong", "bold red"), ("  No answer", "dim"))
    else:
        outcome = ("✓ Correct", "bold green") if mark.right else ("✗ Wrong", "bold red")
        heading = Text.assemble(outcome, ("  You gave:", "dim"))
    remark = [render(verdict.message, dark=dark)] if verdict and verdict.message else []
    parts[news:news] = [Text.assemble(heading, " ", plain(typed)), *remark, GAP]
    return parts
