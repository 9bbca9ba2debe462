"""Finds what is wrong with a problem in parts: by reading it, and by drawing it many times."""

from collections.abc import Callable, Iterator
from functools import partial
from random import Random
from typing import Any

from msgspec.structs import replace

from swotup.errors import UserError
from swotup.model.notes import MAX_PARTS, AnyNote, Cloze, Flashcard, Formula, Parts, part_label
from swotup.model.sides import all_sides
from swotup.questions.calculations import split_tolerance
from swotup.questions.parts.build import draw_problem
from swotup.questions.parts.values import ProblemValues, has_values, prepared, value_name
from swotup.solver.expression.evaluator import Budget
from swotup.solver.expression.syntax import is_name
from swotup.solver.formula import check
from swotup.solver.formula.draw import FormulaValues
from swotup.solver.formula.givens import input_names
from swotup.solver.formula.placeholders import placeholder_words

type Validate = Callable[[AnyNote], list[str]]


def syntax_problems(note: Parts, validate: Validate) -> list[str]:
    """Returns a problem's faults. `validate` judges a part of another kind, once it is filled."""
    if not 1 <= len(note.parts) <= MAX_PARTS:
        return [f"parts: list 1 to {MAX_PARTS} parts, not {len(note.parts)}."]
    # Converting the unit of a tolerance is too slow here.
    note = prepared(note, lambda formula: split_tolerance(formula)[0])
    if problems := list(_problems_as_written(note)):
        return problems
    notes = [part.note for part in note.parts]
    # The placeholders of a formula are checked without a draw.
    if any("{{" in str(one) for one in notes if not isinstance(one, Formula)):
        notes = [worked.note for worked in draw_problem(note, Random(0)).parts]
    return [
        f"part {part_label(place)}: {problem}"
        for place, one in enumerate(notes)
        if not isinstance(one, Formula)
        for problem in validate(one)
    ]


def _problems_as_written(note: Parts) -> Iterator[str]:
    known = [*input_names(note.given), *note.steps]
    if has_values(note):
        stem = Formula(question=note.question, hint=note.hint, formula="0")
        yield from check.syntax_problems(replace(stem, given=note.given, steps=note.steps))
    for place, part in enumerate(note.parts):
        problems = [*_unfit_as_part(part.note)]
        if isinstance(part.note, Formula):
            problems += check.syntax_problems(part.note, known)
        if name := value_name(part):
            if not is_name(name):
                problems.append(f'"{name}" cannot be a name. Use letters, digits and _.')
            elif name in known:
                problems.append(f'"{name}" is the name of two values. Rename one.')
            known.append(name)
        yield from (f"part {part_label(place)}: {problem}" for problem in problems)
    explanation = note.explanation if has_values(note) else ""
    end = Formula(formula="0", require=note.require, explanation=explanation)
    yield from check.syntax_problems(end, known)


def _unfit_as_part(note: AnyNote) -> Iterator[str]:
    if isinstance(note, Flashcard | Cloze):
        if not note.type_in:
            yield 'swotup must be able to mark a part. Use "typed", or add "type_in: true".'
        elif len(all_sides(note)) > 1:
            yield "a part asks one question. Write a part for each."
    elif isinstance(note, Formula) and note.given:
        yield 'all parts share their numbers. Move "given" up, beside "parts".'


def problems_in_draws(note: Parts, validate: Validate, deep_check: Validate) -> list[str]:
    """Returns what is wrong with a card, as many draws show it. Its syntax must be valid.

    `validate` checks the parts of every draw, and `deep_check` those of one.
    """
    try:
        note = prepared(note)
        draws = [draw_problem(note, Random(0))]
        draws += check.many_draws(note.given, partial(_checked_draw, note, validate))
    except UserError as error:
        return [str(error)]
    questions = " ".join([note.question, *(part.note.question for part in note.parts)])
    answers = [[worked.value for worked in problem.parts] for problem in draws]
    if not placeholder_words(questions) and any(values != answers[0] for values in answers):
        return [check.numbers_not_shown(input_names(note.given))]
    problems = []
    for place in range(len(note.parts)):
        scopes = (problem.parts[place].scope for problem in draws)
        formulas = [scope for scope in scopes if isinstance(scope, FormulaValues)]
        first = draws[0].parts[place].note
        found = check.useless_mistakes(formulas) if formulas else deep_check(first)
        problems += [f"part {part_label(place)}: {problem}" for problem in found]
    return problems


def _checked_draw(
    note: Parts, validate: Validate, given: dict[str, Any], budget: Budget
) -> ProblemValues:
    """Works the problem out, and raises a UserError if these numbers spoil a part or a text."""
    problem = ProblemValues(note, given, budget)
    problem.stem.filled(note.question)
    problem.end.filled(note.explanation)
    for place, worked in enumerate(problem.parts):
        if isinstance(worked.note, Formula):
            worked.scope.filled(f"{worked.note.question}\n\n{worked.note.explanation}")
        elif worked.note != worked.part.note:
            budget.spend(2000)
            if faults := validate(worked.note):
                raise UserError(f"part {part_label(place)}: {faults[0]}")
    return problem
