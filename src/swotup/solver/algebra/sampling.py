"""Decides whether two formulas are equal, from their values at random points.

No fixed tolerance suits both `1e12 + x` and an expanded `(x - 1)^9`. So where two values differ,
they are worked out again with every step nudged, which shows how much of the gap is rounding.
"""

import ast
import math
from collections.abc import Callable, Iterator, Mapping
from itertools import cycle, islice, pairwise
from random import Random
from statistics import median_low
from typing import Any, NamedTuple

from swotup.solver.algebra.reader import variables_in
from swotup.solver.expression.evaluator import OPERATORS, Evaluation
from swotup.solver.expression.functions import FUNCTIONS, Function

POINTS = 20
FEWEST_POINTS = 5
MAX_DRAWS = 400
MAX_SWEPT_VARIABLES = 8
MAX_ANGLE = 1e9
"""Beyond it, rounding has moved an angle too far for its sine to mean anything."""
NUDGE = 1e-13
NUDGED_RUNS = 6

# Each variable takes these in turn, which exposes a term that a far larger one hides, and a
# corner far from 0, as in |x + 20|.
_SWEEP = (1.3e-40, -1.7e-9, 2.3e-3, -170.3, 230.7, -1.9e5, 1.1e7, 1.3e40)
_CONSTANTS = {"e": math.e, "π": math.pi}

type Point = dict[str, float]


class Domain(NamedTuple):
    """The values that a variable takes. A bound may use the variables before it."""

    low: ast.expr | None = None
    high: ast.expr | None = None
    whole: bool = False


def _reciprocal(name: str) -> Function:
    return Function(lambda lib, x: 1 / getattr(lib, name)(x))


def _of_reciprocal(name: str) -> Function:
    return Function(lambda lib, x: getattr(lib, name)(1 / x))


def _plain(run: Callable[..., float]) -> Function:
    return Function(lambda lib, *values: run(*values))


_RECIPROCALS = {"sec": "cos", "csc": "sin", "cot": "tan"}
_RECIPROCALS |= {f"{name}h": f"{other}h" for name, other in _RECIPROCALS.items()}
_MAY_UNDERFLOW = frozenset(
    [OPERATORS[operator] for operator in (ast.Mult, ast.Div, ast.Pow)]
    + [FUNCTIONS[name] for name in ("exp", "sigmoid", "normal_cdf")]
)


class _Sample(Evaluation):
    """An evaluation in which an underflow is undefined, and `rng` nudges each inexact step."""

    functions = (
        FUNCTIONS
        | {name: _reciprocal(other) for name, other in _RECIPROCALS.items()}
        | {f"a{name}": _of_reciprocal(f"a{other}") for name, other in _RECIPROCALS.items()}
        | {name: _plain(getattr(math, name)) for name in ("asinh", "acosh", "atanh", "cbrt", "erf")}
        | {"log": _plain(math.log), "max": _plain(max), "min": _plain(min)}
    )

    _periodic = frozenset(map(functions.get, ("sin", "cos", "tan", "sec", "csc", "cot")))

    def __init__(self, point: Point, rng: Random | None = None) -> None:
        super().__init__(_CONSTANTS | point, None)
        self._rng = rng

    def apply(self, function: Function, *values: Any, spreading: int | None = None) -> Any:
        if function in self._periodic and abs(values[0]) > MAX_ANGLE:
            return math.nan
        result = super().apply(function, *values)
        if abs(result) < 1e-290 and function in _MAY_UNDERFLOW and all(values):
            return math.nan
        if self._rng and not all(x.is_integer() and abs(x) < 2**53 for x in (result, *values)):
            return result * (1 + self._rng.uniform(-NUDGE, NUDGE))
        return result


def value_at(tree: ast.expr, point: Point, rng: Random | None = None) -> float:
    """Returns a formula's value, or nan where it has none."""
    return float(_Sample(point, rng).value(tree))


class PointSampler:
    """Draws points for some formulas, the same ones each time, and compares the formulas there."""

    def __init__(self, domains: Mapping[str, Domain], *trees: ast.expr) -> None:
        used = (name for tree in trees for name in variables_in(tree) if name not in _CONSTANTS)
        self._domains = dict(domains) | {name: Domain() for name in used if name not in domains}
        for tree in trees:
            for name in _counts_in(tree) & self._domains.keys():
                # A typed p! must not narrow a probability to 0 and 1.
                if tree is trees[0] or not self._domains[name].high:
                    self._domains[name] = self._domains[name]._replace(whole=True)

    def equal(self, first: ast.expr, second: ast.expr) -> bool | None:
        """Returns whether the formulas agree wherever both have a value, or None if too few do."""
        agreed = []
        for point, a, b in islice(self._values(first, second), POINTS):
            if _differ(first, second, point, a, b):
                return False
            if math.isclose(a, b, rel_tol=1e-6):
                agreed.append(point)
        if len(agreed) < FEWEST_POINTS:
            return None
        return not any(
            _differ(first, second, point, value_at(first, point), value_at(second, point))
            for point in self._sweep(agreed)
        )

    def proportional(self, first: ast.expr, second: ast.expr) -> bool | None:
        """Returns whether one formula is the other times a constant other than 0."""
        ratio = self._typical(ast.BinOp(first, ast.Div(), second)) or 1.0
        return self.equal(first, ast.BinOp(ast.Constant(ratio), ast.Mult(), second))

    def equal_but_for_constant(self, first: ast.expr, second: ast.expr) -> bool | None:
        offset = self._typical(ast.BinOp(first, ast.Sub(), second))
        return self.equal(first, ast.BinOp(second, ast.Add(), ast.Constant(offset)))

    def is_rescaled(self, first: ast.expr, second: ast.expr) -> bool:
        """Returns whether one formula is the other times powers of variables."""
        ratio = ast.BinOp(first, ast.Div(), second)
        agreements, is_constant = [], True
        for (p, a, _), (q, b, _) in pairwise(islice(self._values(ratio), POINTS)):
            is_constant = is_constant and math.isclose(a, b)
            between = {name: math.sqrt(abs(p[name] * q[name])) for name in p}
            if not math.isnan(middle := value_at(ratio, between)):
                agreements.append(middle != 0 and math.isclose(middle * middle, abs(a * b)))
        return len(agreements) >= FEWEST_POINTS and all(agreements) and not is_constant

    def is_defined_less(self, first: ast.expr, second: ast.expr) -> bool:
        """Returns whether the second formula often lacks a value where the first has one."""
        points = islice(self._values(first), 2 * POINTS)
        return sum(math.isnan(value_at(second, point)) for point, _, _ in points) >= FEWEST_POINTS

    def depends_on(self, tree: ast.expr, name: str) -> bool:
        for point, a, _ in islice(self._values(tree), FEWEST_POINTS):
            for other in (point[name] + 1, -point[name]):
                b = value_at(tree, point | {name: other})
                if _differ(tree, ast.Constant(b), point, a, b) and not math.isclose(a, b):
                    return True
        return False

    def _typical(self, tree: ast.expr) -> float:
        values = [value for _, value, _ in islice(self._values(tree), FEWEST_POINTS)]
        return median_low(values) if values else 0.0

    def _values(
        self, first: ast.expr, second: ast.expr | None = None
    ) -> Iterator[tuple[Point, float, float]]:
        """Yields the points at which both formulas have a value, with those values."""
        rng, misses = Random(0), 0
        for number in range(MAX_DRAWS):
            point: Point = {}
            for name, domain in self._domains.items():
                point[name] = _draw(domain, point, rng, number)
            if any(map(math.isnan, point.values())) or math.isnan(a := value_at(first, point)):
                continue
            if not math.isnan(b := value_at(second, point) if second else a):
                yield point, a, b
            elif (misses := misses + 1) > 3 * POINTS:
                return

    def _sweep(self, points: list[Point]) -> Iterator[Point]:
        bases = cycle(points)
        real = [name for name, domain in self._domains.items() if not domain.whole]
        for name in real[:MAX_SWEPT_VARIABLES]:
            for value in _SWEEP:
                if self._allows(point := next(bases) | {name: value}):
                    yield point

    def _allows(self, point: Point) -> bool:
        bounds = ((name, *_bounds(domain, point)) for name, domain in self._domains.items())
        return all(low <= point[name] <= high for name, low, high in bounds)


def _bounds(domain: Domain, point: Point) -> tuple[float, float]:
    low = value_at(domain.low, point) if domain.low else -math.inf
    return low, value_at(domain.high, point) if domain.high else math.inf


def _draw(domain: Domain, point: Point, rng: Random, number: int) -> float:
    """Returns a variable's value at the point with that number, or nan if its range is empty."""
    low, high = _bounds(domain, point)
    if not low <= high:
        return math.nan
    if domain.whole:
        first = math.ceil(low) if domain.low else min(0, math.floor(min(high, 12)) - 1)
        # Small counts keep factorials finite.
        last = math.floor(min(high, first + (12 if number % 5 else 60)))
        return float(rng.randint(first, last)) if first <= last else math.nan
    if domain.low and domain.high:
        return rng.uniform(low, high)
    # Sizes are from 0.1 to 10, until it is clear that the formula is mostly undefined there.
    decades = 1 if number < 2 * POINTS else (1, 3, 1, 12)[number % 4]
    size: float = 10 ** rng.uniform(-decades, decades)
    if domain.low or domain.high:
        return low + size if domain.low else high - size
    # A third of the points are all positive, for formulas with many roots or logarithms.
    return -size if number % 3 and rng.random() < 0.6 else size


def _differ(first: ast.expr, second: ast.expr, point: Point, a: float, b: float) -> bool:
    """Returns whether the values `a` and `b` lie further apart than rounding explains."""
    gap = abs(a - b)
    if math.isnan(gap) or gap <= NUDGE * abs(a):
        return False
    rng = Random(0)
    return not any(
        4 * abs(value_at(tree, point, rng) - value) >= gap
        for _ in range(NUDGED_RUNS)
        for tree, value in ((first, a), (second, b))
    )


def _counts_in(tree: ast.expr) -> set[str]:
    """Returns the names that must be whole for a formula to have a value, as in n! and (-1)^n."""
    names = set()
    for node in ast.walk(tree):
        match node:
            case ast.Call(ast.Name("factorial" | "choose")):
                names.update(variables_in(node))
            case ast.BinOp(base, ast.Pow(), exponent):
                if not variables_in(base) and value_at(base, {}) < 0:
                    names.update(variables_in(exponent))
    return names
