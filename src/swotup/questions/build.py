"""Turns a card into a question. Each marker is imported when its kind is first asked."""

from collections.abc import Callable, Iterable, Mapping
from random import Random
from typing import Any, assert_never

from msgspec.structs import replace

from swotup.model.notes import (
    AllOf,
    AnyNote,
    Choice,
    Cloze,
    Code,
    Expression,
    Flashcard,
    Formula,
    Number,
    Occlusion,
    Order,
    Parts,
    Solver,
    Typed,
)
from swotup.model.sides import REVERSED, card_sides
from swotup.questions.question import InputMode, Question
lazy from swotup.cardtext.markdown import code_block
lazy from swotup.questions import calculations, typed
lazy from swotup.questions.algebra import make_expression_question
lazy from swotup.questions.choices import make_choice_question, make_order_question
lazy from swotup.questions.cloze import make_cloze_question
lazy from swotup.questions.markers.code import CodeMarker, unfenced
lazy from swotup.questions.occlusion import make_occlusion_question
lazy from swotup.questions.parts.build import make_parts_question
lazy from swotup.questions.units.registry import preload


def prepare_marking(note: AnyNote) -> None:
    """Starts loading in the background what converts the note's unit, if it has one."""
    if isinstance(note, Number | Formula) and note.unit:
        preload(note.unit)
    elif isinstance(note, Parts):
        for part in note.parts:
            prepare_marking(part.note)


def make_question(
    note: AnyNote,
    ordinal: int,
    rng: Random,
    *,
    draw: Mapping[str, Any] | None = None,
    rivals: Callable[[], Iterable[str]] = tuple,
) -> Question:
    """Returns the question that a card asks. Raises UserError if it cannot be asked.

    With the `draw` of an earlier question, it makes that question again. `rivals` returns the
    other answers in the deck, and is called only for a near miss.
    """
    question = _make_for_kind(note, ordinal, rng, draw, rivals)
    # A hint is written for the forward card, and would give away the answer to the reversed one.
    is_reversed = isinstance(note, Flashcard) and ordinal == REVERSED
    return replace(
        question,
        hint="" if is_reversed else question.hint or note.hint,
        explanation=question.explanation or note.explanation,
        plot=question.plot or note.plot,
    )


def _make_for_kind(
    note: AnyNote,
    ordinal: int,
    rng: Random,
    draw: Mapping[str, Any] | None,
    rivals: Callable[[], Iterable[str]],
) -> Question:
    match note:
        case Flashcard():
            _, front, back = card_sides(note, ordinal)
            question = Question(prompt=front, answer=back)
            return typed.with_typing(question, note, [back], rivals) if note.type_in else question
        case Cloze():
            return make_cloze_question(note, ordinal, rivals)
        case Occlusion():
            return make_occlusion_question(note, ordinal, rivals)
        case Typed():
            return typed.make_typed_question(note, rivals)
        case AllOf():
            return typed.make_list_question(note, rivals)
        case Code():
            return _make_code_question(note)
        case Choice():
            return make_choice_question(note, rng, draw)
        case Order():
            return make_order_question(note, rng, draw)
        case Number():
            return calculations.make_number_question(note)
        case Solver():
            return calculations.make_solver_question(note, rng, draw)
        case Formula():
            return calculations.make_formula_question(note, rng, draw)
        case Expression():
            return make_expression_question(note)
        case Parts():
            return make_parts_question(note, rng, draw, rivals, make_question)
        case _:
            assert_never(note)


def _make_code_question(note: Code) -> Question:
    marker = CodeMarker(note.accepted)
    return Question(
        prompt=note.question,
        answer=code_block(unfenced(note.accepted[0]), "python" if marker.is_python else ""),
        input_mode=InputMode.TEXT,
        marker=marker,
        instruction="Type the code",
        model_input=marker.model_input(),
    )
