"""Finds what is wrong with a formula card: by reading it, and by drawing it many times."""

from collections.abc import Collection, Iterator
from random import Random

from swotup.errors import UserError
from swotup.model.notes import Formula
from swotup.solver.expression.evaluator import Budget, TooMuchWork, Undefined, check
from swotup.solver.expression.syntax import is_name
from swotup.solver.formatting import EXACT, typed_form
from swotup.solver.formula.draw import ANSWER, WORK, FormulaValues, Unmet, draw, draw_inputs
from swotup.solver.formula.givens import EmptyRange
from swotup.solver.formula.placeholders import places
from swotup.solver.tolerance import leeway

MAX_PARTS = 100
STRESS_DRAWS = 200


def read_problems(note: Formula) -> list[str]:
    """Bad syntax and unknown names. Nothing is drawn."""
    if len(note.given) + len(note.steps) + len(note.require) + len(note.mistakes) > MAX_PARTS:
        return [f"a card holds at most {MAX_PARTS} inputs, steps, conditions and mistakes."]
    problems = list(_name_problems(note))
    for key, source, known, is_text in _sources(note):
        try:
            list(places(source, known)) if is_text else check(source, known)
        except UserError as error:
            problems.append(f"{key}: {error}")
    try:
        leeway(note.tolerance)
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
        if any(bool(bound) == bool(given.one_of) for bound in (given.low, given.high)):
            yield f"given: {name}: write either from and to, or one_of."


def _sources(note: Formula) -> Iterator[tuple[str, str, Collection[str], bool]]:
    """Each formula and text: its key, the names that it may use, and whether it is text."""
    known: list[str] = []
    for name, given in note.given.items():
        for source in filter(None, (given.low, given.high, given.step, *given.size)):
            yield f"given: {name}", source, known, False
        known.append(name)
    for name, source in note.steps.items():
        yield f"steps: {name}", source, known, False
        known.append(name)
    for condition in note.require:
        yield "require", condition, known, False
    yield "formula", note.formula, known, False
    known.append(ANSWER)
    for key in ("question", "hint", "explanation"):
        yield key, getattr(note, key), known, True
    for slip in note.mistakes:
        yield "mistakes", slip.formula, known, False
        yield "mistakes", slip.say, known, True


def drawn_problems(note: Formula) -> list[str]:
    """What goes wrong in many draws of a card that reads well."""
    rng, budget = Random(0), Budget(WORK)
    try:
        first = draw(note, rng)
        first.exercise()
    except UserError as error:
        return [str(error)]
    sheets = [first]
    for _ in range(STRESS_DRAWS if note.given else 0):
        given = {}
        try:
            given = draw_inputs(note, rng, budget)
            sheets.append(sheet := FormulaValues(note, given, budget))
            for text in (note.question, note.hint, note.explanation):
                sheet.filled(text)
        except Unmet, EmptyRange:
            continue
        except TooMuchWork:
            break
        except UserError as error:
            numbers = ", ".join(f"{k} = {typed_form(v, EXACT)}" for k, v in given.items())
            remedy = " Rule such numbers out with require." if isinstance(error, Undefined) else ""
            return [f"{error}{f' That is with {numbers}.' if given else ''}{remedy}"]
    shows_numbers = note.plot or any(places(note.question, [*note.given, *note.steps, ANSWER]))
    if not shows_numbers and any(sheet.value != first.value for sheet in sheets):
        example = "{{" + next(iter(note.given)) + "}}"
        return [f"question: it shows none of the drawn numbers. Write them in as {example}."]
    return [
        f'mistakes: "{slip.formula}" never gives a value that can be told from the answer. '
        "Change it, or leave it out."
        for index, slip in enumerate(note.mistakes)
        if all(sheet.slips[index] is None for sheet in sheets)
    ]
