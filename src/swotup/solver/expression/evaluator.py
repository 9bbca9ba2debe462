"""The one evaluator for formulas, plots and typed answers.

Decks come from strangers, so it walks the syntax tree itself: values are floats and small arrays
of floats, and only listed functions can be called. An undefined step becomes nan, which spreads
to the result unless it is in a branch that is not taken.
"""

import ast
import math
from collections.abc import Callable, Collection, Mapping
from functools import reduce
from typing import Any

lazy import numpy as np

from swotup.errors import UserError, closest_match, did_you_mean
from swotup.solver.expression.functions import (
    FUNCTIONS,
    Function,
    check_size,
    first_size,
    floor,
    noise,
    remainder,
    whole,
)
from swotup.solver.expression.syntax import names_in, parse

CONSTANTS = {"e": math.e, "pi": math.pi}

_UNDEFINED = "the value is undefined, as for a division by zero, ln(0) or sqrt(-1)."
_MISFIT = "the sizes of the vectors and matrices do not fit the operation."


class Undefined(UserError):
    """The formula is sound, but has no value for these numbers."""


class TooMuchWork(UserError):
    """The evaluations have used up their `Budget`."""


class Budget:
    """Bounds the work of many evaluations together. A unit is about one scalar operation."""

    def __init__(self, units: int) -> None:
        self.units = units

    def spend(self, units: int) -> None:
        self.units -= units
        if self.units < 0:
            raise TooMuchWork("this takes too much work. Use smaller vectors or fewer steps.")


def evaluate(
    source: str,
    names: Mapping[str, Any] = frozendict(),
    *,
    nan_if_undefined: bool = False,
    budget: Budget | None = None,
) -> Any:
    """Evaluates a formula to a float or an array of floats. True is 1 and false is 0."""
    walk = Evaluation(names, budget)
    value = walk.value(parse(source))
    if not nan_if_undefined and _has_nan(value):
        raise Undefined(walk.cause)
    return value


def check(source: str, known: Collection[str] = ()) -> None:
    """Raises UserError for bad syntax or an unknown name, without working anything out."""
    for name in names_in(source):
        if name not in known and name not in CONSTANTS:
            raise _unknown(name, known)


def _unknown(name: str, known: Collection[str]) -> UserError:
    if name in FUNCTIONS:
        return UserError(f"{name} needs brackets, as in {name}(2).")
    close = closest_match(name, [*known, *FUNCTIONS], cutoff=0.7)
    return UserError(f'"{name}" is unknown. {did_you_mean(close)}'.rstrip())


def _has_nan(value: Any) -> bool:
    return math.isnan(value) if isinstance(value, float) else bool(np.isnan(value).any())


def _equal(a: Any, b: Any) -> Any:
    """Compares within rounding noise, so that 0.1 + 0.2 equals 0.3."""
    return (abs(a - b) <= 1e-13 * abs(a)) * 1.0


def _run(function: Function, lib: Any, values: Any) -> Any:
    """Applies a function, and zeroes a result that is only noise, such as 0.1 + 0.2 - 0.3."""
    result = function.run(lib, *values)
    if function.scale:
        return result * (abs(result) > noise(function.scale(lib, *values))) + 0.0
    return result


def _operator(run: Callable[..., Any]) -> Function:
    return Function(lambda lib, *values: run(*values))


OPERATORS: dict[type[ast.AST], Function] = {
    ast.Add: Function(lambda lib, a, b: a + b, scale=first_size),
    ast.Sub: Function(lambda lib, a, b: a - b, scale=first_size),
    ast.Mult: _operator(lambda a, b: a * b),
    ast.Div: _operator(lambda a, b: a / b),
    ast.FloorDiv: Function(lambda lib, a, b: floor(lib, a / b)),
    ast.Mod: Function(remainder, scale=first_size),
    ast.Pow: Function(lambda lib, a, b: lib.pow(a, b)),
    ast.MatMult: FUNCTIONS["dot"],
    ast.UAdd: _operator(lambda a: a),
    ast.USub: _operator(lambda a: -a),
    ast.Not: _operator(lambda a: a == 0),
    ast.Eq: _operator(_equal),
    ast.NotEq: _operator(lambda a, b: 1 - _equal(a, b)),
    ast.Lt: _operator(lambda a, b: (a < b) * (1 - _equal(a, b))),
    ast.Gt: _operator(lambda a, b: (a > b) * (1 - _equal(a, b))),
    ast.LtE: _operator(lambda a, b: (a < b) + _equal(a, b) > 0),
    ast.GtE: _operator(lambda a, b: (a > b) + _equal(a, b) > 0),
}
_TRUTH = _operator(lambda a: a != 0)
_STACK = Function(lambda np, *rows: np.array(rows, dtype=float), elementwise=False)


class Evaluation:
    """One evaluation of a syntax tree. `cause` says why its value is undefined, if it is."""

    functions: Mapping[str, Function] = FUNCTIONS

    def __init__(self, names: Mapping[str, Any], budget: Budget | None) -> None:
        self.names, self.budget = names, budget
        self.cause = _UNDEFINED

    def value(self, node: ast.expr) -> Any:
        if self.budget:
            self.budget.spend(1)
        match node:
            case ast.Constant(value=number):
                return number
            case ast.Name(id=name):
                found = self.names.get(name, CONSTANTS.get(name))
                if found is None:
                    raise _unknown(name, self.names)
                if isinstance(found, str):
                    raise UserError(f'{name} is the word "{found}", and not a number.')
                return float(found) if isinstance(found, int | float) else found
            case ast.BinOp(left, op, right):
                return self.apply(OPERATORS[type(op)], self.value(left), self.value(right))
            case ast.UnaryOp(op, operand):
                return self.apply(OPERATORS[type(op)], self.value(operand))
            case ast.Compare(left, ops, others):
                sides = [self.value(side) for side in (left, *others)]
                tests = (
                    self.apply(OPERATORS[type(op)], *sides[i : i + 2]) for i, op in enumerate(ops)
                )
                return reduce(lambda a, b: self.where(a, b, 0.0), tests)
            case ast.BoolOp(op, operands):
                truths = (self.apply(_TRUTH, self.value(operand)) for operand in operands)
                if isinstance(op, ast.And):
                    return reduce(lambda a, b: self.where(a, b, 0.0), truths)
                return reduce(lambda a, b: self.where(a, 1.0, b), truths)
            case ast.IfExp(test, yes, no) | ast.Call(ast.Name("where"), [test, yes, no]):
                return self.where(self.value(test), self.value(yes), self.value(no))
            case ast.Call(ast.Name(name), arguments):
                return self.apply(self.functions[name], *map(self.value, arguments))
            case ast.Attribute(operand, name):
                return self.apply(FUNCTIONS[name], self.value(operand))
            case ast.List(entries) | ast.Tuple(entries):
                return self.apply(_STACK, *map(self.value, entries))
            case ast.Subscript(array, index):
                return self.subscript(self.value(array), index)
        raise UserError("a colon belongs in a slice, as in x[1:].")

    def where(self, test: Any, yes: Any, no: Any) -> Any:
        if isinstance(test, float):
            if math.isnan(test):
                return test
            return yes if test else no
        # Only the test spreads its nan: the branch that is not taken may be undefined.
        return self.apply(FUNCTIONS["where"], test, yes, no, spreading=1)

    def subscript(self, array: Any, index: ast.expr) -> Any:
        try:
            picked = array[self.index(index)]
            return self.apply(Function(lambda np, x: picked, elementwise=False), array)
        except ValueError, IndexError, OverflowError, TypeError:
            if isinstance(array, float) and math.isnan(array):
                return array
            raise UserError("an index must be a whole number that fits, counted from 0.") from None

    def index(self, node: ast.expr) -> Any:
        match node:
            case ast.Tuple(axes):
                return tuple(map(self.index, axes))
            case ast.Slice(low, high, step):
                return slice(*(end and whole(self.value(end)) for end in (low, high, step)))
            case ast.Compare() | ast.BoolOp():
                return self.value(node) == 1
        return whole(self.value(node))

    def apply(self, function: Function, *values: Any, spreading: int | None = None) -> Any:
        """Applies a function, giving nan where it is undefined or where an argument is nan.

        With `spreading`, only that many leading arguments pass their nan entries on.
        """
        scalar = function.elementwise and all(isinstance(value, float) for value in values)
        if self.budget:
            self.budget.spend(function.work)
        try:
            if not scalar:
                return self.apply_to_arrays(function, values, values[:spreading])
            if any(map(math.isnan, values)):
                return math.nan
            result = float(_run(function, math, values))
            if math.isinf(result):
                raise OverflowError
        except OverflowError:
            self.cause = "the value is too large."
        except ZeroDivisionError:
            self.cause = "that divides by zero."
        except ValueError:
            self.cause = _UNDEFINED
        else:
            return result
        return math.nan

    def apply_to_arrays(self, function: Function, values: Any, spreading: Any) -> Any:
        if self.budget:
            # Inverting a matrix costs more than its entries do.
            self.budget.spend(15 + int(sum(map(np.size, values)) ** 1.5) // 150)
        try:
            if function.elementwise:
                check_size(np.broadcast(*values).size)
            elif not function.keeps_nan and any(map(_has_nan, values)):
                return math.nan
            with np.errstate(all="ignore"):
                result = np.asarray(_run(function, np, values), dtype=float)
        except np.linalg.LinAlgError:
            self.cause = "the matrix is singular, or not square."
            return math.nan
        except ValueError, TypeError, IndexError:
            raise UserError(_MISFIT) from None
        check_size(result.size)
        if result.ndim > 2:
            raise UserError("a value is a number, a vector or a matrix, and nests no deeper.")
        if result.size == 0:
            self.cause = "a vector is empty."
            return math.nan
        undefined = np.isinf(result)
        for value in spreading if function.elementwise else ():
            undefined = undefined | np.isnan(value)
        result = np.where(undefined, np.nan, result)
        return result if result.ndim else float(result)
