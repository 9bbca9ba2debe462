"""How far a typed number may lie from the answer: by the standard rule, or by a card's own."""

from collections.abc import Callable
lazy from decimal import ROUND_HALF_UP, Context, Decimal

from swotup.errors import UserError
from swotup.solver.exercise import NOISE, Value
from swotup.solver.expression.evaluator import Budget, evaluate

type Tolerance = Callable[[float], float]
"""Gives the distance from an answer within which a typed number is correct."""

ASTRONOMICAL = 1e12
_UNITS_OF_PURE_NUMBERS = ("", "%", "°", "bits")


def ordinary_tolerance(answer: float) -> float:
    """Returns the tolerance for an answer of ordinary size. A count must be exact."""
    size = abs(answer)
    if isinstance(answer, int):
        return 0.0
    if size < NOISE:
        return 0.002
    whole = abs(size - round(size)) < NOISE * max(size, 1)
    return min(0.002 if whole else max(0.002, 0.001 * size), 0.05 * size)


def default_tolerance(answer: float) -> float:
    """Returns the tolerance for any answer: 1.6e-19 is not zero, and 6.022e23 is not a count."""
    if isinstance(answer, float):
        if 0 < abs(answer) < NOISE:
            return 0.05 * abs(answer)
        if abs(answer) >= ASTRONOMICAL:
            return 0.001 * abs(answer)
    return ordinary_tolerance(answer)


def measured_tolerance(answer: float) -> float:
    """Returns the tolerance for an answer with a unit: 26 g is not 0.025 kg, nor 1 mm zero."""
    third_decimal = 0.0005 if abs(answer) >= 0.01 else 0
    return min(default_tolerance(answer), max(0.005 * abs(answer), third_decimal))


def round_to_figures(value: float, figures: int) -> Decimal:
    """Rounds to so many significant figures, a half away from zero, keeping closing zeros."""
    return Decimal(f"{Context(figures, ROUND_HALF_UP).create_decimal(f'{value:.14e}'):e}")


def parse_tolerance(written: str, unit: str = "") -> Tolerance:
    """Parses a card's `tolerance`: an amount, a percentage, or blank for the default."""
    text = written.replace("+/-", "").replace("+-", "").strip("± ")
    if not text:
        return default_tolerance if unit in _UNITS_OF_PURE_NUMBERS else measured_tolerance
    try:
        amount = evaluate(text.removesuffix("%").replace(",", "."), budget=Budget(10))
    except UserError:
        amount = None
    if not isinstance(amount, float) or amount < 0:
        raise UserError(f'"{written}" is no tolerance. Write an amount, such as 0.05, or 2%.')
    if text.endswith("%"):
        return lambda answer: abs(answer) * amount / 100
    return lambda answer: amount


def agrees(answer: Value, other: Value, tolerance: Tolerance = ordinary_tolerance) -> bool:
    """Returns whether `other` has the shape of `answer`, with every entry within tolerance."""
    if isinstance(answer, list):
        return (
            isinstance(other, list)
            and len(answer) == len(other)
            and all(agrees(a, b, tolerance) for a, b in zip(answer, other, strict=True))
        )
    if isinstance(answer, int | float) and isinstance(other, int | float):
        return abs(answer - other) <= tolerance(answer)
    return answer == other


def too_close(answer: Value, mistake: Value, tolerance: Tolerance = ordinary_tolerance) -> bool:
    """Returns whether a mistake's value is within three tolerances: too near to tell apart."""
    return agrees(answer, mistake, lambda entry: 3 * tolerance(entry))
