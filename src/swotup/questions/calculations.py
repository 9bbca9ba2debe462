"""Number, solver and formula cards as questions."""

import re
from collections.abc import Mapping
from random import Random
from typing import Any

from msgspec.structs import replace

from swotup.errors import UserError
from swotup.model.notes import Formula, Number, Solver, YamlValue
from swotup.questions.markers.number import NumberMarker, describe
from swotup.questions.markers.numerals import CURRENCIES, MAX_CHARACTERS, read_number, tidy
from swotup.questions.markers.vectors import loose_split
from swotup.questions.question import InputMode, Question
from swotup.solver.exercise import NOISE, Exercise
from swotup.solver.formatting import EXACT, cells, markdown, shape_of, typed_form
from swotup.solver.formula import draw as formula
from swotup.solver.formula.givens import MAX_ENTRIES
from swotup.solver.tolerance import leeway
lazy from swotup.solver import catalogue

_COUNT = re.compile(r"[-+]?[0-9]+(?:[ ,_'][0-9]{3})*")
_UNIT_ASKED_FOR = re.compile(r"\b(?:how many|in) ([a-z]{3,})\b(?:(?<=s)|(?=[?.,)]))", re.IGNORECASE)
_UNIT_NAMES = {"%": "percent", "°": "degrees"}
_PERCENT_ASKED_FOR = re.compile(r"\b(?:what|which|in|as a|how many) (?:per ?cent|%)", re.IGNORECASE)
_SCIENTIFIC = re.compile(r"[-+]?[0-9.,]+(?:[eE]\+?| ?[*x] ?10 ?\^ ?\(?)[0-9]+\)?")


def pose_number(note: Number) -> Question:
    value, written = number_value(note), note.number
    exercise = Exercise(prompt=note.question, value=value, unit=note.unit)
    if "%" not in str(written):
        exercise = _with_implied_unit(exercise)
    # 2.998e8 is a measurement, though it is a whole number.
    is_measured = (
        isinstance(value, float) and abs(value) >= 1000 and _SCIENTIFIC.fullmatch(tidy(written))
    )
    question = _question(exercise, note.tolerance or ("0.1%" if is_measured else ""))
    exact = typed_form(value, EXACT)
    if not isinstance(written, str) or isinstance(value, list):
        is_short = len(exact) <= 8 * len(cells(value))
        return replace(question, answer=_answer(exercise, EXACT)) if is_short else question
    if read_number(tidy(written), _units(note))[0].decimals is None:
        return replace(question, answer=f"{written} = {question.answer}")
    shown = written if exercise.unit in written else _with_unit(written, exercise.unit)
    return replace(question, answer=shown if value else question.answer)


def pose_solver(note: Solver, rng: Random, draw: Mapping[str, Any] | None) -> Question:

    if draw:
        exercise = catalogue.redraw(note.solver, draw)
    else:
        exercise = catalogue.draw(note.solver, rng, ask=note.ask, fixed=note.fixed)
    prompt = f"{note.question}\n\n{exercise.prompt}".strip()
    return _question(replace(exercise, prompt=prompt), asks_digits=False)


def pose_formula(note: Formula, rng: Random, draw: Mapping[str, Any] | None) -> Question:
    sheet = formula.redraw(note, draw) if draw else formula.draw(note, rng)
    counts = sheet.is_whole() and formula.is_always_whole(note)
    question = _question(
        _with_implied_unit(sheet.exercise()), note.tolerance, asks_digits=not counts
    )
    return replace(
        question, hint=sheet.filled(note.hint), explanation=sheet.filled(note.explanation)
    )


def number_value(note: Number) -> Any:
    """The answer of a number card, in which an int is a count. Raises UserError."""
    tree = note.number
    if isinstance(tree, str) and len(tree) <= MAX_CHARACTERS:
        entries = loose_split(tidy(tree))
        tree = entries if entries[1:] else tree
    if len(cells(tree)) > MAX_ENTRIES:
        raise UserError(f"number: an answer holds at most {MAX_ENTRIES} entries.")
    return _value(tree, _units(note), 0)


def _with_implied_unit(exercise: Exercise) -> Exercise:
    """To "What percentage ...?" with the answer 75, a student may well type 75%."""
    is_percentage = _PERCENT_ASKED_FOR.search(exercise.prompt) and any(
        abs(entry) > 1 for entry in cells(exercise.value)
    )
    return replace(exercise, unit=exercise.unit or "%") if is_percentage else exercise


def _units(note: Number) -> list[str]:
    return [note.unit] if note.unit else []


def _value(tree: YamlValue, units: list[str], depth: int) -> Any:
    if isinstance(tree, list | tuple) and depth < 2:
        value = [_value(part, units, depth + 1) for part in tree]
        if len(set(map(shape_of, value))) == 1:
            return value
    if not isinstance(tree, str) or len(tree) > MAX_CHARACTERS:
        raise UserError("number: write a number, a list of numbers, or rows of one length.")
    text = tidy(tree)
    try:
        first, *others = read_number(text, units)
    except UserError as error:
        raise UserError(
            f'number: "{tree}" cannot be read: {error} A unit goes under "unit".'
        ) from None
    if others:
        either = " or ".join(typed_form(reading.value, EXACT) for reading in (first, *others))
        raise UserError(f'number: "{tree}" could mean two things. Write {either}.')
    if _COUNT.fullmatch(text):
        return round(first.value)
    # A pasted 1.1102230246251565e-16 is a computer's zero, but 1.6e-19 is meant.
    is_noise = abs(first.value) < NOISE and re.search(r"[1-9][0-9]{11}", text)
    return 0.0 if is_noise else float(first.value)


def _question(exercise: Exercise, tolerance: str = "", *, asks_digits: bool = True) -> Question:
    units = _UNIT_ASKED_FOR.findall(exercise.prompt)[-2:]
    marker = NumberMarker(exercise, leeway(tolerance), units)
    decimals, entries = marker.decimals(), cells(exercise.value)
    noun, precision = "number", ""
    if any(isinstance(entry, str) for entry in entries):
        noun = "value"
    elif tolerance:
        precision = f", within {tolerance.strip('± ')}"
    elif asks_digits and any(isinstance(entry, float) for entry in entries):
        small = any(0 < abs(entry) < 0.01 and entry != round(entry, 3) for entry in entries)
        large = any(abs(entry) >= 1e12 for entry in entries)
        precision = ", to 3 decimals if not whole"
        if small or large:
            precision = f", to {4 if large else 3} significant figures"
    what = describe(shape_of(exercise.value), noun)
    unit = f", in {_UNIT_NAMES.get(exercise.unit, exercise.unit)}" if exercise.unit else ""
    return Question(
        prompt=exercise.prompt,
        answer=_answer(exercise, decimals),
        entry=InputMode.TEXT,
        marker=marker,
        instruction=f"{what[0].upper()}{what[1:]}{unit}{precision}",
        model_input=typed_form(exercise.value, decimals),
        steps=exercise.steps,
        plot=exercise.plot,
        draw=exercise.draw,
    )


def _answer(exercise: Exercise, decimals: int) -> str:
    return _with_unit(markdown(exercise.value, decimals), exercise.unit).strip()


def _with_unit(shown: str, unit: str) -> str:
    if unit in CURRENCIES and re.fullmatch(r"-?[0-9.,]+", shown):
        return f"-{unit}{shown[1:]}" if shown[0] == "-" else unit + shown
    return f"{shown}{'' if unit in ('', '%', '°') else ' '}{unit}"
