"""Finds what is wrong with a formula card: by reading it, and by drawing it many times."""

from collections.abc import Callable, Collection, Iterator
from random import Random

from swotup.errors import UserError
from swotup.model.notes import Formula
from swotup.solver.expression.evaluator import Budget, TooMuchWork, Undefined, check
from swotup.solver.expression.syntax import is_name
from swotup.solver.formatting import EXACT, typed_form
from swotup.solver.formula.draw import (
    ANSWER,
    WORK,
    FormulaValues,
    UnmetCondition,
    draw,
    draw_inputs,
)
from swotup.solver.formula.givens import EmptyRange
from swotup.solver.formula.placeholders import find_placeholders
from swotup.solver.tolerance import parse_tolerance

MAX_PARTS = 100
CHECK_DRAWS = 200

type _Checker = Callable[[str, Collection[str]], object]


def syntax_problems(note: Formula) -> list[str]:
    """Returns a formula card's syntax errors and unknown names, without drawing it."""
    if len(note.given) + len(note.steps) + len(note.require) + len(note.mistakes) > MAX_PARTS:
        return [f"a card holds at most {MAX_PARTS} inputs, steps, conditions and mistakes."]
    problems = list(_name_problems(note))
    for key, source, known, check_source in _sources(note):
        try:
            check_source(source, known)
        except UserError as error:
            problems.append(f"{key}: {error}")
    try:
        parse_tolerance(note.tolerance)
    except UserError as error:
        problems.append(str(error))
    return problems


def _name_problems(note: Formula) -> Iterator[str]:
    for name in (*note.given, *note.steps):
        if not is_name(name):
            yield f'"{name}" cannot be a name. Start with a letter; use letters, digits and _.'
    for name, given in note.given.items():
        if name in note.steps:
            yield f'"{name}" is both given and a step. Rename one.'
        is_range = given.low and given.high and not given.one_of
        is_list = given.one_of and not given.low and not given.high
        if not (is_range or is_list):
            yield f"given: {name}: write either from and to, or one_of."


def _sources(note: Formula) -> Iterator[tuple[str, str, Collection[str], _Checker]]:
    """Yields each formula and text with its key, the names it may use, and its checker."""
    known: list[str] = []
    for name, given in note.given.items():
        for source in filter(None, (given.low, given.high, given.step, *given.size)):
            yield f"given: {name}", source, known, check
        known.append(name)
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
    rng, budget = Random(0), Budget(WORK)
    try:
        first = draw(note, rng)
        first.exercise()
    except UserError as error:
        return [str(error)]
    draws = [first]
    for _ in range(CHECK_DRAWS if note.given else 0):
        given = {}
        try:
            given = draw_inputs(note, rng, budget)
            draws.append(values := FormulaValues(note, given, budget))
            for text in (note.question, note.hint, note.explanation):
                values.filled(text)
        except UnmetCondition, EmptyRange:
            continue
        except TooMuchWork:
            break
        except UserError as error:
            numbers = ", ".join(f"{k} = {typed_form(v, EXACT)}" for k, v in given.items())
            remedy = " Rule such numbers out with require." if isinstance(error, Undefined) else ""
            context = f" That is with {numbers}." if given else ""
            return [f"{error}{context}{remedy}"]
    shows_numbers = note.plot or find_placeholders(
        note.question, [*note.given, *note.steps, ANSWER]
    )
    if not shows_numbers and any(values.value != first.value for values in draws):
        example = "{{" + next(iter(note.given)) + "}}"
        return [f"question: it shows none of the drawn numbers. Write them in as {example}."]
    return [
        f'mistakes: "{rule.formula}" never gives a value that can be told from the answer. '
        "Change it, or leave it out."
        for index, rule in enumerate(note.mistakes)
        if all(values.mistake_values[index] is None for values in draws)
    ]
