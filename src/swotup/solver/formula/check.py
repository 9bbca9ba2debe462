"""Finds what is wrong with a formula card: by reading it, and by drawing it many times."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from functools import partial
from random import Random
from typing import Any

from swotup.errors import UserError
from swotup.model.notes import Formula, Given
from swotup.solver.expression.evaluator import Budget, TooMuchWork, Undefined, check
from swotup.solver.expression.syntax import is_name
from swotup.solver.formatting import EXACT, typed_form
from swotup.solver.formula.draw import (
    ANSWER,
    WORK,
    FormulaValues,
    WorkOut,
    draw,
    draw_inputs,
)
from swotup.solver.formula.givens import EmptyRange, columns, input_names
from swotup.solver.formula.placeholders import find_placeholders
from swotup.solver.formula.scope import UnmetCondition
from swotup.solver.tolerance import parse_tolerance

MAX_FORMULAS = 100
CHECK_DRAWS = 200

type _Checker = Callable[[str, Collection[str]], object]


def syntax_problems(note: Formula, outer: Sequence[str] = ()) -> list[str]:
    """Returns a formula's syntax errors and unknown names. A part knows its card's `outer` ones."""
    if len(note.given) + len(note.steps) + len(note.require) + len(note.mistakes) > MAX_FORMULAS:
        return [f"a card holds at most {MAX_FORMULAS} inputs, steps, conditions and mistakes."]
    problems = list(_name_problems(note, outer))
    for key, source, known, check_source in _sources(note, outer):
        try:
            check_source(source, known)
        except UserError as error:
            problems.append(f"{key}: {error}")
    try:
        parse_tolerance(note.tolerance)
    except UserError as error:
        problems.append(str(error))
    return problems


def _name_problems(note: Formula, outer: Sequence[str]) -> Iterator[str]:
    inputs, seen = input_names(note.given), set(outer)
    for name in (*inputs, *note.steps):
        if not is_name(name):
            yield f'"{name}" cannot be a name. Start with a letter; use letters, digits and _.'
        elif name in inputs and name in note.steps:
            if name not in seen:
                yield f'"{name}" is both given and a step. Rename one.'
        elif name in seen:
            yield f'"{name}" is the name of two values. Rename one.'
        seen.add(name)
    for name, given in note.given.items():
        names = set(columns(given))
        rows = [row.keys() if isinstance(row, dict) else set() for row in given.one_of]
        if odd := next((place for place, row in enumerate(rows, 1) if row != names), 0):
            yield f"given: {name}: row {odd} must have the same names as the first row."
        elif {} in given.one_of or (names and given.size):
            yield f"given: {name}: a row holds named values, and takes no size."
        is_range = given.low and given.high and not given.one_of
        is_list = given.one_of and not given.low and not given.high
        if not (is_range or is_list):
            yield f"given: {name}: write either from and to, or one_of."


def _sources(
    note: Formula, outer: Sequence[str]
) -> Iterator[tuple[str, str, Collection[str], _Checker]]:
    """Yields each formula and text with its key, the names it may use, and its checker."""
    known = list(outer)
    for name, given in note.given.items():
        for source in filter(None, (given.low, given.high, given.step, *given.size)):
            yield f"given: {name}", source, known, check
        known += columns(given) or [name]
    for name, source in note.steps.items():
        yield f"steps: {name}", source, known, check
        known.append(name)
    for condition in note.require:
        yield "require", condition, known, check
    yield "formula", note.formula, known, check
    known.append(ANSWER)
    for key in ("question", "hint", "explanation"):
        yield key, getattr(note, key), known, find_placeholders
    for rule in note.mistakes:
        yield "mistakes", rule.formula, known, check
        yield "mistakes", rule.say, known, find_placeholders


def problems_in_draws(note: Formula) -> list[str]:
    """Returns the problems that show in many draws. The card's syntax must be valid."""
    try:
        first = draw(note, Random(0))
        first.exercise()
        draws = [first, *many_draws(note.given, partial(_with_texts_filled, note))]
    except UserError as error:
        return [str(error)]
    inputs = input_names(note.given)
    shows_numbers = note.plot or find_placeholders(note.question, [*inputs, *note.steps, ANSWER])
    if not shows_numbers and any(values.value != first.value for values in draws):
        return [numbers_not_shown(inputs)]
    return useless_mistakes(draws)


def _with_texts_filled(note: Formula, given: dict[str, Any], budget: Budget) -> FormulaValues:
    values = FormulaValues(note, given, budget)
    for text in (note.question, note.hint, note.explanation):
        values.filled(text)
    return values


def many_draws[V](inputs: Mapping[str, Given], work_out: WorkOut[V]) -> Iterator[V]:
    """Yields the draws that `check` makes. One that fails raises a UserError with its numbers."""
    rng, budget = Random(0), Budget(WORK)
    for _ in range(CHECK_DRAWS if inputs else 0):
        given = {}
        try:
            given = draw_inputs(inputs, rng, budget)
            yield work_out(given, budget)
        except UnmetCondition, EmptyRange:
            continue
        except TooMuchWork:
            break
        except UserError as error:
            numbers = ", ".join(f"{k} = {typed_form(v, EXACT)}" for k, v in given.items())
            remedy = " Rule such numbers out with require." if isinstance(error, Undefined) else ""
            context = f" That is with {numbers}." if given else ""
            raise UserError(f"{error}{context}{remedy}") from None


def numbers_not_shown(inputs: Sequence[str]) -> str:
    """Returns the problem of a card whose answer varies though its question does not."""
    example = "{{" + inputs[0] + "}}"
    return f"question: it shows none of the drawn numbers. Write them in as {example}."


def useless_mistakes(draws: Sequence[FormulaValues]) -> list[str]:
    """Returns a problem for each mistake that no draw of a formula tells from the answer."""
    return [
        f'mistakes: "{rule.formula}" never gives a value that can be told from the answer. '
        "Change it, or leave it out."
        for index, rule in enumerate(draws[0].note.mistakes)
        if all(values.mistake_values[index] is None for values in draws)
    ]
