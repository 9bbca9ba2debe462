"""Turns number, solver and formula cards into questions."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from random import Random
from typing import Any

from msgspec.structs import replace

from swotup.errors import UserError
from swotup.model.formatting import plural
from swotup.model.notes import Formula, Number, Solver, YamlValue
from swotup.questions.markers.number import NumberMarker, Strictness, describe_shape, with_unit
from swotup.questions.markers.numerals import MAX_CHARACTERS, read_number, tidy
from swotup.questions.markers.vectors import loose_split
from swotup.questions.question import Answer, InputMode, Marker, Question
from swotup.solver.exercise import NOISE, Exercise, Step
from swotup.solver.formatting import EXACT, cells, markdown_form, shape_of, typed_form
from swotup.solver.formula import draw as formula
from swotup.solver.formula.givens import MAX_ENTRIES
from swotup.solver.tolerance import agrees, parse_tolerance, round_to_figures
lazy from swotup.questions.units.convert import find_conversion
lazy from swotup.questions.units.syntax import split_unit
lazy from swotup.solver import catalogue

_DRIFT = 0.02
"""The most, as a share of a step's value, that rounding the earlier steps may excuse."""
_COUNT = re.compile(r"[-+]?[0-9]+(?:[ ,_'][0-9]{3})*")
_UNIT_ASKED_FOR = re.compile(r"\b(?:how many|in) ([a-z]{3,})\b(?:(?<=s)|(?=[?.,)]))", re.IGNORECASE)
_UNIT_NAMES = {"%": "percent", "°": "degrees"}
_PERCENT_ASKED_FOR = re.compile(r"\b(?:what|which|in|as a|how many) (?:per ?cent|%)", re.IGNORECASE)
_SCIENTIFIC = re.compile(r"[-+]?[0-9.,]+(?:[eE]\+?| ?[*x] ?10 ?\^ ?\(?)[0-9]+\)?")


def make_number_question(note: Number) -> Question:
    value, written = number_value(note), note.number
    exercise = Exercise(prompt=note.question, value=value, unit=note.unit)
    if "%" not in str(written):
        exercise = _with_implied_unit(exercise)
    # 2.998e8 is a measurement, though it is a whole number.
    is_measured = (
        isinstance(value, float) and abs(value) >= 1000 and _SCIENTIFIC.fullmatch(tidy(written))
    )
    tolerance = tolerance_in_card_unit(note) or (
        "0.1%" if is_measured and not note.sig_figs else ""
    )
    question = _exercise_question(exercise, tolerance, _strictness(note))
    exact = typed_form(value, EXACT)
    if not isinstance(written, str) or isinstance(value, list):
        is_short = len(exact) <= 8 * len(cells(value))
        return replace(question, answer=_answer_text(exercise, EXACT)) if is_short else question
    if read_number(tidy(written), _units(note))[0].decimals is None:
        return replace(question, answer=f"{written} = {question.answer}")
    shown = written if exercise.unit in written else with_unit(written, exercise.unit)
    return replace(question, answer=shown if value else question.answer)


def make_solver_question(note: Solver, rng: Random, draw: Mapping[str, Any] | None) -> Question:
    if draw:
        exercise = catalogue.redraw(note.solver, draw)
    else:
        exercise = catalogue.draw(note.solver, rng, ask=note.ask, fixed=note.fixed)
    prompt = f"{note.question}\n\n{exercise.prompt}".strip()
    question = _exercise_question(replace(exercise, prompt=prompt), asks_digits=False)
    return _with_steps(question, partial(catalogue.steps_to_ask, note.solver, exercise.draw))


def make_formula_question(note: Formula, rng: Random, draw: Mapping[str, Any] | None) -> Question:
    note = replace(note, tolerance=tolerance_in_card_unit(note))
    sheet = formula.redraw(note, draw) if draw else formula.draw(note, rng)
    return worked_formula_question(sheet, sheet.is_whole() and formula.is_always_whole(note))


def worked_formula_question(sheet: formula.FormulaValues, is_count: bool) -> Question:
    """Returns the question of a formula card or part whose numbers are drawn."""
    note = sheet.note
    question = _exercise_question(
        _with_implied_unit(sheet.exercise()),
        note.tolerance,
        _strictness(note),
        asks_digits=not is_count,
    )
    if sheet.has_working():
        question = _with_steps(question, sheet.steps_to_ask)
    return replace(
        question, hint=sheet.filled(note.hint), explanation=sheet.filled(note.explanation)
    )


def _with_steps(question: Question, steps: Callable[[], Sequence[Step]]) -> Question:
    """Lets the question be asked step by step. Its steps are worked out only when it is."""

    def stepwise() -> list[Question]:
        listed = steps()
        # The last step is marked as the question is, with its unit, tolerance and mistakes.
        questions = [*map(_step_question, listed[:-1]), question]
        return [
            replace(
                one,
                prompt=step.exercise.prompt,
                revealed_prompt=step.solved,
                label=f"Step {number}",
                is_step=True,
            )
            for number, (one, step) in enumerate(zip(questions, listed, strict=True), 1)
        ]

    return replace(question, stepwise=stepwise)


def _step_question(step: Step) -> Question:
    """Returns a step's question, which also accepts what the rounded numbers in it give."""

    def after_rounding(_: Sequence[Answer]) -> list[tuple[Marker, str]]:
        if not agrees(step.exercise.value, step.rounded, lambda cell: _DRIFT * abs(cell)):
            return []
        return [(NumberMarker(replace(step.exercise, value=step.rounded)), "")]

    return replace(_exercise_question(step.exercise), carried=after_rounding)


def number_value(note: Number) -> Any:
    """Returns the answer of a number card, in which an int is a count. Raises UserError."""
    written = note.number
    if isinstance(written, str) and len(written) <= MAX_CHARACTERS:
        entries = loose_split(tidy(written))
        written = entries if len(entries) > 1 else written
    if len(cells(written)) > MAX_ENTRIES:
        raise UserError(f"number: an answer holds at most {MAX_ENTRIES} entries.")
    return _read_value(written, _units(note), 0)


def split_tolerance(note: Number | Formula) -> tuple[str, str]:
    """Splits a tolerance such as `1 cm` into its amount and its unit, which may be ""."""
    if not note.unit or note.tolerance.endswith("%") or not re.search(r"[^\W\d]", note.tolerance):
        return note.tolerance, ""
    return split_unit(tidy(note.tolerance))


def tolerance_in_card_unit(note: Number | Formula) -> str:
    """Returns the card's tolerance, converted if it has a unit of its own."""
    amount, unit = split_tolerance(note)
    if not unit:
        return note.tolerance
    conversion = find_conversion(unit, note.unit)
    if conversion is None:
        raise UserError(f"tolerance: {unit} does not convert to {note.unit}.")
    return typed_form(parse_tolerance(amount)(1.0) * conversion.scale, EXACT)


def _strictness(note: Number | Formula) -> Strictness:
    return Strictness(note.sig_figs, note.unit_required, note.same_unit, not note.tolerance)


def _with_implied_unit(exercise: Exercise) -> Exercise:
    """Adds the unit % if the prompt asks for a percentage, so that 75% is accepted for 75."""
    is_percentage = _PERCENT_ASKED_FOR.search(exercise.prompt) and any(
        abs(entry) > 1 for entry in cells(exercise.value)
    )
    return replace(exercise, unit=exercise.unit or "%") if is_percentage else exercise


def _units(note: Number) -> list[str]:
    return [note.unit] if note.unit else []


def _read_value(written: YamlValue, units: list[str], depth: int) -> Any:
    if isinstance(written, list | tuple) and depth < 2:
        value = [_read_value(part, units, depth + 1) for part in written]
        if len(set(map(shape_of, value))) == 1:
            return value
    if not isinstance(written, str) or len(written) > MAX_CHARACTERS:
        raise UserError("number: write a number, a list of numbers, or rows of one length.")
    text = tidy(written)
    try:
        first, *others = read_number(text, units)
    except UserError as error:
        raise UserError(
            f'number: "{written}" cannot be read: {error} A unit goes under "unit".'
        ) from None
    if others:
        either = " or ".join(typed_form(reading.value, EXACT) for reading in (first, *others))
        raise UserError(f'number: "{written}" could mean two things. Write {either}.')
    if _COUNT.fullmatch(text):
        return round(first.value)
    # A pasted 1.1102230246251565e-16 is a computer's zero, but 1.6e-19 is meant.
    is_noise = abs(first.value) < NOISE and re.search(r"[1-9][0-9]{11}", text)
    return 0.0 if is_noise else float(first.value)


def _exercise_question(
    exercise: Exercise,
    tolerance: str = "",
    strictness: Strictness | None = None,
    *,
    asks_digits: bool = True,
) -> Question:
    strictness = strictness or Strictness()
    figures = strictness.sig_figs
    allowed = parse_tolerance(tolerance or ("0" if figures else ""), exercise.unit)
    nouns = _UNIT_ASKED_FOR.findall(exercise.prompt)[-2:]
    marker = NumberMarker(exercise, allowed, nouns, strictness)
    decimals, entries = marker.decimals(), cells(exercise.value)
    noun, precision = "number", ""
    if any(isinstance(entry, str) for entry in entries):
        noun = "value"
    elif figures:
        precision = f", to {plural(figures, 'significant figure')}"
    elif tolerance:
        precision = f", within {tolerance.strip('± ')}"
    elif asks_digits and any(isinstance(entry, float) for entry in entries):
        small = any(0 < abs(entry) < 0.01 and entry != round(entry, 3) for entry in entries)
        large = any(abs(entry) >= 1e12 for entry in entries)
        precision = ", to 3 decimals if not whole"
        if small or large:
            precision = f", to {4 if large else 3} significant figures"
    what = describe_shape(shape_of(exercise.value), noun)
    unit = f", in {_UNIT_NAMES.get(exercise.unit, exercise.unit)}" if exercise.unit else ""
    answer, model_input = _answer_text(exercise, decimals), typed_form(exercise.value, decimals)
    if figures and isinstance(exercise.value, float) and exercise.value:
        model_input = f"{round_to_figures(exercise.value, figures):g}".replace("e+", "e")
        answer = with_unit(model_input, exercise.unit)
    if unit and strictness.unit_required:
        model_input = with_unit(model_input, exercise.unit)
        unit = f"{unit}, with the unit" if strictness.same_unit else ", with a unit"
    return Question(
        prompt=exercise.prompt,
        answer=answer,
        input_mode=InputMode.TEXT,
        marker=marker,
        instruction=f"{what[0].upper()}{what[1:]}{unit}{precision}",
        model_input=model_input,
        steps=exercise.steps,
        plot=exercise.plot,
        draw=exercise.draw,
    )


def _answer_text(exercise: Exercise, decimals: int) -> str:
    return with_unit(markdown_form(exercise.value, decimals), exercise.unit).strip()
