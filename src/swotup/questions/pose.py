"""Turns a card into a question. Each marker is imported when its kind is first asked."""

from collections.abc import Callable, Iterable, Mapping
from random import Random
from typing import Any

from msgspec.structs import replace

from swotup.model.faces import REVERSED, face
from swotup.model.notes import (
    AnyNote,
    Choice,
    Cloze,
    Code,
    Flashcard,
    Formula,
    Number,
    Order,
    Solver,
    Typed,
)
from swotup.questions.question import Question


def pose(
    note: AnyNote,
    variant: int,
    rng: Random,
    *,
    draw: Mapping[str, Any] | None = None,
    rivals: Callable[[], Iterable[str]] = tuple,
) -> Question:
    """Raises UserError if the card cannot be asked.

    The `draw` of an earlier question poses that question again. `rivals` gives the other answers
    in the deck, and is called only when a typo might be forgiven.
    """
    question = _bare(note, variant, rng, draw, rivals)
    # A hint is written for the way there, and would give the way back away.
    is_reversed = isinstance(note, Flashcard) and variant == REVERSED
    return replace(
        question,
        hint="" if is_reversed else question.hint or note.hint,
        explanation=question.explanation or note.explanation,
        plot=question.plot or note.plot,
    )


def _bare(
    note: AnyNote,
    variant: int,
    rng: Random,
    draw: Mapping[str, Any] | None,
    rivals: Callable[[], Iterable[str]],
) -> Question:
    match note:
        case Flashcard():
            _, front, back = face(note, variant)
            return Question(prompt=front, answer=back)
        case Cloze():
            from swotup.questions.gaps import pose_cloze

            return pose_cloze(note, variant)
        case Typed():
            from swotup.questions.text_marker import pose_typed

            return pose_typed(note, rivals)
        case Code():
            from swotup.questions.code_marker import pose_code

            return pose_code(note)
        case Choice() | Order():
            from swotup.questions.shuffling import pose_options

            return pose_options(note, rng, draw)
    from swotup.questions import calculations

    match note:
        case Number():
            return calculations.pose_number(note)
        case Solver():
            return calculations.pose_solver(note, rng, draw)
        case Formula():
            return calculations.pose_formula(note, rng, draw)
