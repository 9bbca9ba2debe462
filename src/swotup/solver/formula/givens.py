"""Draws the inputs of a formula card."""

import math
import re
from collections.abc import Mapping
from random import Random
from typing import Any

lazy import numpy as np

from swotup.errors import UserError
from swotup.model.notes import Given, YamlValue
from swotup.solver.expression.evaluator import CONSTANTS, Budget, evaluate
from swotup.solver.expression.syntax import names_in
from swotup.solver.formatting import EXACT, shape_of, typed_form

MAX_ENTRIES = 100

_DECIMAL = re.compile(r"-?[0-9]+(?:\.[0-9]{1,6})?(?:[eE][-+]?[0-9]{1,3})?")


class EmptyRange(UserError):
    """A range's lower bound is above its upper one, perhaps only for this draw."""


def input_names(inputs: Mapping[str, Given]) -> list[str]:
    """Returns the names that the inputs define. A row defines its columns, and not its own key."""
    return [name for key, given in inputs.items() for name in columns(given) or [key]]


def columns(given: Given) -> list[str]:
    """Returns the names of the values in a `one_of` that lists rows, and otherwise nothing."""
    return list(given.one_of[0]) if given.one_of and isinstance(given.one_of[0], dict) else []


def draw_given(given: Given, names: Mapping[str, Any], rng: Random, budget: Budget) -> Any:
    """Draws one input or row, as JSON holds it. Its bounds may use the `names` drawn before it."""

    def number(source: str) -> float:
        value = evaluate(source, names, budget=budget)
        if not isinstance(value, float):
            raise UserError(f'"{source}" must be one number.')
        return value

    if columns(given):
        row = rng.choice(given.one_of)
        return {name: _parse_option(cell, budget) for name, cell in row.items()}
    size = [number(source) for source in given.size]
    if len(size) > 2 or math.prod(size) > MAX_ENTRIES or any(n < 1 or n % 1 for n in size):
        raise UserError(
            f"size is a length or [rows, columns], with 1 to {MAX_ENTRIES} entries in all."
        )
    budget.spend(int(math.prod(size)))
    if given.one_of:
        value = _filled(size, lambda: _parse_option(rng.choice(given.one_of), budget))
        if size and len(shape_of(value)) > len(size):
            raise UserError("with a size, one_of lists single numbers.")
        return value
    low, high = number(given.low), number(given.high)
    usual = min(_last_place(given.low, low), _last_place(given.high, high))
    step = number(given.step) if given.step else usual
    if step <= 0:
        raise UserError("step must be above 0.")
    if low > high:
        raise EmptyRange(f"from ({low:g}) is above to ({high:g}). Swap them.")
    last = math.floor(min((high - low) / step, 1e15) + 1e-9)
    return _filled(size, lambda: _on_grid(low, step, rng.randint(0, last)))


def _parse_option(tree: YamlValue, budget: Budget) -> Any:
    """Parses an entry of `one_of`: a number, a vector, a matrix, or a word that is only shown."""
    if isinstance(tree, list | tuple):
        value = [_parse_option(part, budget) for part in tree]
        if len(set(map(shape_of, value))) != 1 or len(shape_of(value)) > 2:
            raise UserError("one_of lists numbers, vectors, or matrices with rows of one length.")
        return value
    text = str(tree)
    budget.spend(len(text))
    return to_lists(evaluate(text, budget=budget)) if _is_arithmetic(text) else text


def _is_arithmetic(text: str) -> bool:
    """Returns True for text like `pi/6`, but not for `HCl(aq)`, `2-butanol` or the letter `e`."""
    try:
        return text != "e" and all(name in CONSTANTS for name in names_in(text))
    except UserError:
        return False


def to_lists(value: Any) -> Any:
    """Converts a value from the evaluator to plain numbers and lists."""
    return value.tolist() if hasattr(value, "tolist") else value


def to_array(value: Any) -> Any:
    """Converts lists to the NumPy arrays that the evaluator takes."""
    if not isinstance(value, list):
        return value
    try:
        return np.array(value, dtype=float)
    except ValueError, TypeError:
        raise UserError("a vector or matrix holds numbers only.") from None


def _last_place(source: str, bound: float) -> float:
    """Returns the value of the last written digit: 1 for 20, 0.01 for 0.05, 0.1 for 5.0."""
    written = source if _DECIMAL.fullmatch(source) else typed_form(bound, EXACT)
    digits, _, power = written.lower().partition("e")
    places = min(len(digits.partition(".")[2]), 6) - int(power or 0)
    return 10.0 ** -max(min(places, 300), -300 if power else 0)


def _on_grid(low: float, step: float, index: int) -> float:
    value = low + step * index
    return 0.0 if abs(value) < step * 1e-9 else float(f"{value:.14g}")


def _filled(size: list[float], entry: Any) -> Any:
    return [_filled(size[1:], entry) for _ in range(int(size[0]))] if size else entry()
