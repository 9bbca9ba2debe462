"""The card that the form's boxes make so far, as the student would see it."""

from collections.abc import Iterator
from random import Random

from rich.console import RenderableType

from swotup.display.question import GAP, answer_rule, asked, hint_row, marked_options, solution
from swotup.display.render import render
from swotup.display.safe import plain
from swotup.model.errors import UserError
from swotup.model.faces import faces
from swotup.model.notes import AnyNote, Choice
from swotup.questions.pose import pose
from swotup.tui.card_fields import Boxes, Incomplete, note_from


def preview(
    typed: Boxes, base: AnyNote | None, variant: int | None, *, dark: bool
) -> tuple[list[RenderableType], int]:
    """That variant or else the first, and the number of cards."""
    try:
        note = note_from(typed, base)
        variants = [face.variant for face in faces(note)]
        shown = variant if variant in variants else variants[0]
        return list(_both_sides(note, shown, dark)), len(variants)
    except UserError as error:
        style = "dim" if isinstance(error, Incomplete) else "yellow"
        parts = [render(typed.question, dark=dark), GAP] if typed.question else []
        return [*parts, plain(str(error), style)], 1


def _both_sides(note: AnyNote, variant: int, dark: bool) -> Iterator[RenderableType]:
    question = pose(note, variant, Random(0))
    yield from (asked(question, dark=dark), GAP)
    if question.hint:
        yield from (hint_row(question), GAP)
    if isinstance(note, Choice):
        yield from marked_options(question, "")
    else:
        yield from (answer_rule(), render(question.answer, dark=dark))
    yield from solution(question, dark=dark)
