"""Lessons, and the sheet of their formulas, for the screens and the command line."""

from collections.abc import Sequence
from random import Random

from rich.console import RenderableType

from swotup.cardtext.spans import MATH, spans
from swotup.display.safe import plain
from swotup.display.text.render import render
from swotup.display.views.question import BLANK_LINE
from swotup.errors import UserError
from swotup.model.notes import Lesson, Solver
from swotup.services.lessons import BookPage
lazy from swotup.display.plots.plot import render_plot
lazy from swotup.questions.build import make_question

NO_LESSONS = 'These decks have no lessons. In a deck, "- lesson: TITLE" with "text:" makes one.'


def lesson_rows(lesson: Lesson, *, dark: bool = True) -> list[RenderableType]:
    """Draws a lesson: its title, text, plot and worked example."""
    rows: list[RenderableType] = [plain(lesson.title, "bold magenta")]
    if lesson.text:
        rows += [BLANK_LINE, render(lesson.text.rstrip(), dark=dark)]
    if lesson.plot:
        rows += [BLANK_LINE, render_plot(lesson.plot)]
    if lesson.example:
        rows += [BLANK_LINE, plain("Worked example", "bold")]
        rows += [render(text, dark=dark) for text in _worked(lesson.example)]
    return rows


def formula_sheet(pages: Sequence[BookPage], *, dark: bool = True) -> list[RenderableType]:
    """Draws each lesson's displayed formulas under its title. Returns no rows if there are none."""
    rows: list[RenderableType] = []
    for _, lesson in pages:
        math = (lesson.text[start:end] for start, end, kind in spans(lesson.text) if kind == MATH)
        if formulas := [text for text in math if text.startswith(("$$", r"\["))]:
            rows += [BLANK_LINE, plain(lesson.title, "bold")]
            rows.append(render("\n\n".join(dict.fromkeys(formulas)), dark=dark))
    return [plain("Formula sheet", "bold magenta"), *rows] if rows else []


def lesson_pointer(lesson: Lesson, key: str = "l") -> RenderableType:
    """Draws the line that leads from a missed card to its lesson."""
    return plain(f'{key} opens the lesson "{lesson.title}".', "dim")


def _worked(example: Solver) -> list[str]:
    """Returns a calculation's question, steps and answer, with the same numbers each time."""
    try:
        question = make_question(example, 0, Random(0))
    except UserError as error:
        return [str(error)]
    return [question.prompt, "", *question.steps, "", f"**Answer:** {question.answer}"]
