"""The card that the form's boxes make so far, as the student would see it."""

from collections.abc import Iterator
from random import Random

from rich.console import RenderableType

from swotup.display.safe import plain
from swotup.display.text.render import render
from swotup.display.views.question import (
    BLANK_LINE,
    answer_rule,
    hint_row,
    marked_options,
    render_prompt,
    solution_rows,
)
from swotup.errors import UserError
from swotup.model.notes import AnyNote, Choice, Formula, Number
from swotup.model.sides import all_sides
from swotup.questions.build import make_question
from swotup.tui.screens.card_form.fields import FormValues, Incomplete, note_from


def render_preview(
    typed: FormValues, base: AnyNote | None, ordinal: int | None, *, dark: bool
) -> tuple[list[RenderableType], int]:
    """Renders the card with that ordinal, or else the first, and counts the note's cards."""
    try:
        note = note_from(typed, base)
        ordinals = [sides.ordinal for sides in all_sides(note)]
        shown = ordinal if ordinal in ordinals else ordinals[0]
        return list(_both_sides(note, shown, dark)), len(ordinals)
    except UserError as error:
        style = "dim" if isinstance(error, Incomplete) else "yellow"
        parts = [render(typed.question, dark=dark), BLANK_LINE] if typed.question else []
        return [*parts, plain(str(error), style)], 1


def _both_sides(note: AnyNote, ordinal: int, dark: bool) -> Iterator[RenderableType]:
    question = make_question(note, ordinal, Random(0))
    yield from (render_prompt(question, dark=dark), BLANK_LINE)
    if isinstance(note, Number | Formula) or getattr(note, "type_in", False):
        yield from (plain(question.instruction, "dim"), BLANK_LINE)
    if question.hint:
        yield from (hint_row(question.hint), BLANK_LINE)
    if isinstance(note, Choice):
        yield from marked_options(question, "")
    else:
        yield from (answer_rule(), render(question.answer, dark=dark))
    yield from solution_rows(question, dark=dark)
