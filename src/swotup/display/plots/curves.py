"""The points of a plot's curves, and the ranges that show them."""

import math
from typing import NamedTuple

from swotup.errors import UserError
from swotup.model.notes import Curve, Plot
from swotup.solver.expression.evaluator import Budget, check, evaluate

SAMPLES = 121
MAX_POINTS = 2000
MAX_VALUE = 1e100
WORK = 40_000
"""The evaluator's units for one curve: about 300 operations at each sample."""

type Point = tuple[float, float]
type Range = tuple[float, float]


class Trace(NamedTuple):
    curve: Curve
    points: list[Point]
    """y is nan where the curve has no value."""
    heights: Range
    """The part worth showing, which leaves out the climb to a pole."""


def x_range(plot: Plot) -> Range:
    """Returns the range of x: the plot's own, or that of its points, or -5 to 5."""
    listed = [x for curve in plot.curves for x, _ in curve.points if is_drawable(x)]
    return usable_range(plot.x) or ((min(listed), max(listed)) if listed else (-5.0, 5.0))


def usable_range(ends: Range | None) -> Range | None:
    """Returns the ends in order, or None if they are missing or too large to draw."""
    return (min(ends), max(ends)) if ends and all(map(is_drawable, ends)) else None


def is_drawable(value: float) -> bool:
    return abs(value) < MAX_VALUE


def trace_curve(curve: Curve, low: float, high: float) -> Trace:
    """Computes a curve's points for x from low to high. Raises UserError if there are none."""
    if len(curve.points) > MAX_POINTS:
        raise UserError(f"it has over {MAX_POINTS:,} points. List fewer.")
    step = (high - low) / (SAMPLES - 1)
    budget = Budget(WORK)
    if curve.formula:
        check(curve.formula, ["x"])
        places = (low + (high - low) * index / (SAMPLES - 1) for index in range(SAMPLES))
        points = [(x, _value(curve.formula, x, budget)) for x in places]
    else:
        points = [(x, y if is_drawable(y) else math.nan) for x, y in curve.points if is_drawable(x)]
    known = sorted((y, x) for x, y in points if not math.isnan(y))
    if not known:
        raise UserError(f"it has no value for x from {low:g} to {high:g}. Change it or the range.")
    ends = [known[0][0], known[-1][0]]
    if curve.formula:
        cut = len(known) // 20
        usual = known[cut][0], known[-1 - cut][0]
        for side, (y, x) in enumerate((known[0], known[-1])):
            # A peak is level at its top, and a pole is not.
            nearby = [at for at in (x - step / 3, x + step / 3) if low < at < high]
            steep = any(abs(_value(curve.formula, at, budget) - y) > abs(y) / 3 for at in nearby)
            if steep and abs(y - usual[side]) > 2 * (usual[1] - usual[0]) > 0 and len(nearby) == 2:
                ends[side] = usual[side]
    return Trace(curve, points, (ends[0], ends[1]))


def _value(formula: str, x: float, budget: Budget) -> float:
    value = evaluate(formula, {"x": x}, nan_if_undefined=True, budget=budget)
    if not isinstance(value, float):
        raise UserError("it gives a list. Write a formula that gives one number for each x.")
    return value if is_drawable(value) else math.nan
