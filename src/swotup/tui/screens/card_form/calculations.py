"""Converts between the boxes of number and formula cards and their notes' fields."""

import re
from typing import Any

from swotup.deckfile.kinds import MAX_SIG_FIGS
from swotup.errors import UserError
from swotup.model.notes import AnyNote, Formula, Given, MistakeRule, Number

_FLAGS = {"required": "unit_required", "only": "same_unit"}
_FIGURES = re.compile(r"([0-9]{1,3}) ?(?:s\.? ?f\.?|(?:sig\w*\.? ?)?fig\w*\.?)", re.IGNORECASE)
_DEFINITION = re.compile(r"(\w+)\s*[=:](?!=)\s*(.*)")
_RANGE = re.compile(r"(?:from )?(.+?)(?: to |\.\.)(.+?)(?:,? step (.+))?")
_NUMERAL = re.compile(r"-?[0-9]*\.?[0-9]+(?:[eE][-+]?[0-9]+)?")
_CONDITION = re.compile(r"[<>≤≥≠]|[=!]=")


def measure_boxes(note: Number | Formula) -> dict[str, str]:
    """Returns the text of the unit and tolerance boxes."""
    flags = [word for word, field in _FLAGS.items() if getattr(note, field)]
    figures = f"{note.sig_figs} s.f." if note.sig_figs else ""
    return {"unit": ", ".join([note.unit, *flags]), "tolerance": note.tolerance or figures}


def measure_fields(unit: str, tolerance: str) -> dict[str, Any]:
    """Reads boxes such as `N, required` and `3 s.f.`. Raises UserError."""
    words = [word.strip() for word in unit.split(",")]
    unit = ", ".join(word for word in words if word and word not in _FLAGS)
    figures = _FIGURES.fullmatch(tolerance.strip())
    if figures and not 1 <= int(figures[1]) <= MAX_SIG_FIGS:
        raise UserError(f"Ask for 1 to {MAX_SIG_FIGS} significant figures.")
    return {
        "unit": unit,
        "tolerance": "" if figures else tolerance.strip(),
        "sig_figs": int(figures[1]) if figures else 0,
        **{field: bool(unit) and word in words for word, field in _FLAGS.items()},
    }


def formula_boxes(note: Formula) -> dict[str, str]:
    """Returns the text of the boxes for values and mistakes."""
    givens = [f"{name} = {_given_text(given)}" for name, given in note.given.items()]
    steps = [f"{name} = {source}" for name, source in note.steps.items()]
    return {
        "values": "\n".join([*givens, *steps, *note.require]),
        "mistakes": "\n".join(f"{rule.formula}: {rule.say}" for rule in note.mistakes),
    }


def formula_fields(
    values: tuple[str, ...], mistakes: tuple[str, ...], base: AnyNote | None
) -> dict[str, Any]:
    """Reads the lines of values, each an input, a step or a condition. Raises UserError.

    A constant is an input, unless it is a step of `base`.
    """
    old_steps = base.steps if isinstance(base, Formula) else {}
    given, steps, require = {}, {}, []
    for line in values:
        if definition := _DEFINITION.fullmatch(line):
            name, source = definition.groups()
            if name in given or name in steps:
                raise UserError(f'"{name}" has two lines. Keep one.')
            drawn = _read_given(source)
            if drawn and not (name in old_steps and len(drawn.one_of) == 1):
                given[name] = drawn
            else:
                steps[name] = source
        elif _CONDITION.search(line):
            require.append(line)
        else:
            raise UserError(
                "Write each value like m = 2 to 9, k = 2 or 5, g = 9.81 or w = m * g, "
                "and a condition like m > k."
            )
    rules = []
    for line in mistakes:
        formula, _, say = map(str.strip, line.partition(": "))
        if not say:
            raise UserError("Write each mistake like m * v^2: You left out the half.")
        rules.append(MistakeRule(formula, say))
    return {"given": given, "steps": steps, "require": tuple(require), "mistakes": tuple(rules)}


def _given_text(given: Given) -> str:
    if given.one_of:
        return " or ".join(map(str, given.one_of))
    return f"{given.low} to {given.high}" + (f" step {given.step}" if given.step else "")


def _read_given(source: str) -> Given | None:
    """Returns the range or the choice of numbers that the text gives, or None for a formula."""
    if span := _RANGE.fullmatch(source):
        low, high, step = map(str.strip, span.groups(""))
        return Given(low, high, step)
    choices = tuple(re.split(r",? or |, ", source))
    return Given(one_of=choices) if all(map(_NUMERAL.fullmatch, choices)) else None
