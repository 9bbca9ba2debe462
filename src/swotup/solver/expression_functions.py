"""The functions that a formula may call. NumPy loads only once a vector is involved."""

import math
from collections.abc import Callable
from typing import Any, NamedTuple

from swotup.model.errors import UserError

MAX_ENTRIES = 10_000
MAX_FACTORIAL = 170
MAX_CONDITION = 1e12


class Function(NamedTuple):
    run: Callable[..., Any]
    """Takes the module that suits the values, math or NumPy, and then the values."""
    least: int = 1
    most: int = 1
    elementwise: bool = True
    keeps_nan: bool = False
    """Though not elementwise, it passes an undefined entry on by itself."""


def check_size(entries: float) -> None:
    if entries > MAX_ENTRIES:
        raise UserError(f"a vector or matrix holds at most {MAX_ENTRIES:,} entries.")


def _sign(lib: Any, x: Any) -> Any:
    return (x > 0) * 1.0 - (x < 0) * 1.0


def _round(lib: Any, x: Any, decimals: Any = 0.0) -> Any:
    """Halves go away from zero, as at school."""
    scale = lib.pow(10.0, decimals)
    return _sign(lib, x) * lib.floor(abs(x) * scale * (1 + 1e-14) + 0.5) / scale


def whole(x: Any) -> int:
    if not isinstance(x, float) or not x.is_integer():
        raise ValueError(x)
    return int(x)


def _factorial(lib: Any, n: Any) -> float:
    return float(math.factorial(min(whole(n), MAX_FACTORIAL + 1)))


def _choose(lib: Any, n: Any, k: Any) -> float:
    if min(k, n - k) > 520:
        raise OverflowError
    return float(math.comb(whole(n), whole(k)))


def _extreme(name: str) -> Function:
    """The extreme entry of one vector, or the extreme of several values, entry by entry."""

    def run(np: Any, *values: Any) -> Any:
        check_size(np.broadcast(*values).size)
        return getattr(np, name)(np.broadcast_arrays(*values), axis=0 if values[1:] else None)

    return Function(run, most=20, elementwise=False, keeps_nan=True)


def _statistic(name: str, **options: int) -> Function:
    """Over all entries, or along the axis given second."""

    def run(np: Any, x: Any, axis: Any = None) -> Any:
        along = None if axis is None else whole(axis)
        if np.size(x, along) <= options.get("ddof", 0):
            raise ZeroDivisionError
        return getattr(np, name)(x, axis=along, **options)

    return Function(run, most=2, elementwise=False)


def _product(np: Any, a: Any, b: Any) -> Any:
    check_size(math.prod(np.shape(a)[:-1]) * math.prod(np.shape(b)[1:]))
    return np.dot(a, b)


def _outer(np: Any, a: Any, b: Any) -> Any:
    check_size(np.size(a) * np.size(b))
    return np.outer(a, b)


def _regular(np: Any, matrix: Any) -> Any:
    if np.linalg.cond(matrix) > MAX_CONDITION:
        raise np.linalg.LinAlgError
    return matrix


def _softmax(np: Any, x: Any) -> Any:
    powers = np.exp(x - np.max(x))
    return powers / np.sum(powers, axis=-1, keepdims=True)


def _count(n: Any, power: int = 1) -> int:
    check_size(abs(whole(n)) ** power)
    return whole(n)


def _same(name: str) -> Function:
    return Function(lambda lib, x: getattr(lib, name)(x))


def _on_arrays(run: Callable[..., Any], count: int = 1) -> Function:
    return Function(run, count, count, elementwise=False)


FUNCTIONS: dict[str, Function] = {
    **{name: _same(name) for name in ("sqrt", "exp", "log2", "log10", "floor", "ceil")},
    **{name: _same(name) for name in ("sin", "cos", "tan", "asin", "acos", "atan")},
    **{name: _same(name) for name in ("sinh", "cosh", "tanh", "radians", "degrees")},
    "ln": _same("log"),
    "log": Function(lambda lib, x, base: lib.log(x) / lib.log(base), 2, 2),
    "abs": Function(lambda lib, x: abs(x)),
    "sign": Function(_sign),
    "round": Function(_round, most=2),
    "sigmoid": Function(lambda lib, x: lib.exp((x - abs(x)) / 2) / (1 + lib.exp(-abs(x)))),
    "relu": Function(lambda lib, x: (x + abs(x)) / 2),
    "factorial": Function(_factorial),
    "choose": Function(_choose, 2, 2),
    "where": Function(lambda np, test, yes, no: np.where(test, yes, no), 3, 3),
    "max": _extreme("max"),
    "min": _extreme("min"),
    **{name: _statistic(name) for name in ("sum", "prod", "mean", "median", "var", "std")},
    **{name: _statistic(name) for name in ("argmax", "argmin", "cumsum", "all", "any")},
    "sample_var": _statistic("var", ddof=1),
    "sample_std": _statistic("std", ddof=1),
    "len": _on_arrays(lambda np, x: len(x)),
    "sort": _on_arrays(lambda np, x: np.sort(x)),
    "unique": _on_arrays(lambda np, x: np.unique(x)),
    "softmax": _on_arrays(_softmax),
    "norm": _on_arrays(lambda np, x: np.linalg.norm(x)),
    "dot": _on_arrays(_product, 2),
    "outer": _on_arrays(_outer, 2),
    "transpose": _on_arrays(lambda np, x: np.transpose(x)),
    "trace": _on_arrays(lambda np, x: np.trace(x)),
    "det": _on_arrays(lambda np, x: np.linalg.det(x)),
    "inv": _on_arrays(lambda np, x: np.linalg.inv(_regular(np, x))),
    "solve": _on_arrays(lambda np, a, b: np.linalg.solve(_regular(np, a), b), 2),
    "eye": _on_arrays(lambda np, n: np.eye(_count(n, 2))),
    "ones": _on_arrays(lambda np, n: np.ones(_count(n))),
}
