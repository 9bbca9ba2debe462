"""Turns a card into a question. Each marker is imported when its kind is first asked."""

from collections.abc import Callable, Iterable, Mapping
from random import Random
from typing import Any

from msgspec.structs import replace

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
from swotup.model.sides import REVERSED, card_sides
from swotup.questions.question import Question
lazy from swotup.questions import calculations
lazy from swotup.questions.cloze import pose_cloze
lazy from swotup.questions.markers.code import pose_code
lazy from swotup.questions.markers.text import pose_typed
lazy from swotup.questions.shuffling import pose_options


def make_question(
    note: AnyNote,
    ordinal: int,
    rng: Random,
    *,
    draw: Mapping[str, Any] | None = None,
    rivals: Callable[[], Iterable[str]] = tuple,
) -> Question:
    """Raises UserError if the card cannot be asked.

    The `draw` of an earlier question poses that question again. `rivals` gives the other answers
    in the deck, and is called only when a typo might be forgiven.
    """
    question = _bare(note, ordinal, rng, draw, rivals)
    # A hint is written for the way there, and would give the way back away.
    is_reversed = isinstance(note, Flashcard) and ordinal == REVERSED
    return replace(
        question,
        hint="" if is_reversed else question.hint or note.hint,
        explanation=question.explanation or note.explanation,
        plot=question.plot or note.plot,
    )


def _bare(
    note: AnyNote,
    ordinal: int,
    rng: Random,
    draw: Mapping[str, Any] | None,
    rivals: Callable[[], Iterable[str]],
) -> Question:
    match note:
        case Flashcard():
            _, front, back = card_sides(note, ordinal)
            return Question(prompt=front, answer=back)
        case Cloze():
            return pose_cloze(note, ordinal)
        case Typed():
            return pose_typed(note, rivals)
        case Code():
            return pose_code(note)
        case Choice() | Order():
            return pose_options(note, rng, draw)

    match note:
        case Number():
            return calculations.pose_number(note)
        case Solver():
            return calculations.pose_solver(note, rng, draw)
        case Formula():
            return calculations.pose_formula(note, rng, draw)
