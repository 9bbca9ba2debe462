"""Finds what keeps a note from being asked. Each problem says how to fix it."""

import re
from collections import Counter
from random import Random
from typing import assert_never

from msgspec.structs import replace

from swotup.cardtext import cloze
from swotup.errors import UserError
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
from swotup.questions.build import make_question
from swotup.questions.question import MAX_TYPED_CHARACTERS
lazy from swotup.questions.algebra import expression_problems, markable_card
lazy from swotup.questions.calculations import number_value, split_tolerance, tolerance_in_card_unit
lazy from swotup.questions.parts import check as parts_check
lazy from swotup.solver import catalogue
lazy from swotup.solver.formula.check import problems_in_draws, syntax_problems
lazy from swotup.solver.tolerance import parse_tolerance

MAX_LISTED = 100
MAX_MASKS = 200
MAX_MASK_NUMBERS = 10_000
SOLVER_DRAWS = 20

_PLAIN_NUMBER = re.compile(r"-?(?:0|[1-9][0-9]{0,11})(?:\.[0-9]{1,12}|/[1-9][0-9]{0,11})?")


def validate(note: AnyNote) -> list[str]:
    """Returns a note's problems. It is quick enough to run on every note that is read."""
    try:
        match note:
            case Flashcard():
                pass
            case Cloze():
                _check_gaps(note)
            case Occlusion():
                _check_masks(note)
            case Typed() | Code():
                _check_accepted(note)
            case AllOf():
                _check_items(note)
            case Choice():
                _check_choices(note)
            case Order():
                _check_listed("order", note.items, least=2)
            case Number():
                _check_number(note)
            case Solver():
                catalogue.validate(note.solver, note.ask, note.fixed)
            case Formula():
                return syntax_problems(_without_tolerance_unit(note))
            case Expression():
                markable_card(note)
            case Parts():
                return parts_check.syntax_problems(note, validate)
            case _:
                assert_never(note)
    except UserError as error:
        return [str(error)]
    return []


def deep_check(note: AnyNote) -> list[str]:
    """Returns the problems that show only when a valid note's numbers are drawn many times."""
    match note:
        case Number() | Formula():
            try:
                note = replace(note, tolerance=tolerance_in_card_unit(note))
            except UserError as error:
                return [str(error)]
            return problems_in_draws(note) if isinstance(note, Formula) else []
        case Expression():
            return expression_problems(note)
        case Parts():
            return parts_check.problems_in_draws(note, validate, deep_check)
        case Solver():
            try:
                for seed in range(SOLVER_DRAWS):
                    make_question(note, 0, Random(seed))
            except UserError as error:
                return [str(error)]
            return []
        case Flashcard() | Cloze() | Occlusion() | Typed() | AllOf() | Code() | Choice() | Order():
            return []
        case _:
            assert_never(note)


def _check_gaps(note: Cloze) -> None:
    gaps = list(cloze.gaps(cloze.parse(note.text)))
    if not gaps:
        raise UserError("the cloze has no gap. Mark one like this: {{c1::the answer}}.")
    for gap in gaps:
        if not cloze.render(gap.parts).strip():
            raise UserError(f"the gap c{gap.numbers[0]} is empty. Put its answer after the ::.")


def _check_masks(note: Occlusion) -> None:
    if not 1 <= len(note.masks) <= MAX_MASKS:
        raise UserError(f"masks: list 1 to {MAX_MASKS} masks, not {len(note.masks)}.")
    shapes = [shape for mask in note.masks for shape in mask.shapes]
    if sum(len(shape.numbers) for shape in shapes) > MAX_MASK_NUMBERS:
        raise UserError(f"masks: their shapes hold at most {MAX_MASK_NUMBERS:,} numbers in all.")
    for number, times in Counter(mask.number for mask in note.masks).items():
        if number and times > 1:
            raise UserError(f'two masks have the number {number}. Join them under "shapes".')
    for mask in note.masks:
        if mask.labels:
            _check_listed("label", mask.labels)


def _check_listed(key: str, listed: tuple[str, ...], least: int = 1) -> None:
    if not least <= len(listed) <= MAX_LISTED:
        raise UserError(f"{key}: list {least} to {MAX_LISTED} entries, not {len(listed)}.")
    if not all(map(str.strip, listed)):
        raise UserError(f"{key}: an entry is empty. Fill it in, or remove it.")


def _check_accepted(note: Typed | Code) -> None:
    _check_listed(note.kind, note.accepted)
    if max(map(len, note.accepted)) > MAX_TYPED_CHARACTERS:
        raise UserError(
            f"{note.kind}: an answer holds at most {MAX_TYPED_CHARACTERS:,} characters. "
            'Use "answer" for a longer one.'
        )
    if isinstance(note, Typed) and note.reject:
        _check_listed("reject", note.reject)
        for text in note.reject:
            if text in note.accepted:
                raise UserError(f'"{text}" is both accepted and rejected. Remove one.')


def _check_items(note: AllOf) -> None:
    for item in note.items:
        _check_listed("all_of", item)
    names = tuple(name for item in note.items for name in dict.fromkeys(item))
    _check_listed("all_of", tuple(item[0] for item in note.items), least=2)
    if len(names) > MAX_LISTED or len(", ".join(names)) > MAX_TYPED_CHARACTERS:
        raise UserError(
            f"all_of: a list holds at most {MAX_LISTED} answers and "
            f"{MAX_TYPED_CHARACTERS:,} characters. Split it."
        )
    if note.reject:
        _check_listed("reject", note.reject)
    [(commonest, times)] = Counter([*names, *set(note.reject)]).most_common(1)
    if times > 1:
        raise UserError(f'"{commonest}" is listed twice. Remove one.')


def _check_choices(note: Choice) -> None:
    _check_listed("choices", note.choices, least=2)
    _check_listed("answer", note.answers)
    [(commonest, times)] = Counter(note.choices).most_common(1)
    if times > 1:
        raise UserError(f'the choice "{commonest}" is listed twice. Remove one.')
    for answer in note.answers:
        if answer not in note.choices:
            raise UserError(f'the answer "{answer}" is not among the choices. Copy it exactly.')


def _without_tolerance_unit(note: Formula) -> Formula:
    """Drops the unit of a tolerance such as `1 cm`, since converting it is too slow here."""
    if note.unit and note.tolerance:
        return replace(note, tolerance=split_tolerance(note)[0])
    return note


def _check_number(note: Number) -> None:
    # Nothing can be wrong with most number cards, and working one out is slow.
    if not (note.unit or note.tolerance) and _PLAIN_NUMBER.fullmatch(str(note.number)):
        return
    number_value(note)
    parse_tolerance(split_tolerance(note)[0])
