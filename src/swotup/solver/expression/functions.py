"""The functions that a formula may call. NumPy loads only once a vector is involved."""

import math
import sys
from collections.abc import Callable
from typing import Any, NamedTuple

from swotup.errors import UserError

MAX_ENTRIES = 10_000
MAX_FACTORIAL = 170
MAX_CONDITION = 1e12


class Function(NamedTuple):
    """A function or operator of formulas, which takes from `least` to `most` arguments."""

    run: Callable[..., Any]
    """Takes the module that suits the values, math or NumPy, and then the values."""
    least: int = 1
    most: int = 1
    elementwise: bool = True
    keeps_nan: bool = False
    """Though not elementwise, it passes an undefined entry on by itself."""
    scale: Callable[..., Any] | None = None
    """Gives the size of terms that may cancel. A result that is noise beside it becomes 0."""
    work: int = 0
    """What it costs beyond an ordinary operation, in a budget's units."""


def noise(x: Any) -> Any:
    """Returns how far binary rounding may have moved a value of this size: always far below 1."""
    return 1e-14 * abs(x) / (1 + 1e-11 * abs(x))


def floor(lib: Any, x: Any) -> Any:
    """Rounds down, ignoring noise: 0.3 / 0.1 gives 3, though it is 2.9999999999999996."""
    return lib.floor(x + noise(x))


def remainder(lib: Any, a: Any, b: Any) -> Any:
    # A float this large has lost its last digits, and with them the remainder.
    if (abs(a) if lib is math else abs(lib.asarray(a)).max()) > 2**53:
        raise OverflowError
    rest = a % b
    return rest * (abs(b - rest) > noise(a))


def first_size(lib: Any, x: Any, *others: Any) -> Any:
    """Returns the magnitude of the first argument, for use as a function's `scale`."""
    return abs(x)


def _largest(np: Any, x: Any, *axis: Any) -> Any:
    return np.max(np.abs(x))


def check_size(entries: float) -> None:
    if entries > MAX_ENTRIES:
        raise UserError(f"a vector or matrix holds at most {MAX_ENTRIES:,} entries.")


def _sign(lib: Any, x: Any) -> Any:
    return (x > 0) * 1.0 - (x < 0) * 1.0


def _round(lib: Any, x: Any, decimals: Any = 0.0) -> Any:
    """Rounds halves away from zero, as at school."""
    scale = lib.pow(10.0, decimals)
    return _sign(lib, x) * lib.floor(abs(x) * scale * (1 + 1e-14) + 0.5) / scale


def whole(x: Any) -> int:
    """Returns `x` as an int, or raises ValueError if it is not a whole number."""
    if not isinstance(x, float) or not abs(x - round(x)) <= noise(x):
        raise ValueError(x)
    return round(x)


def _factorial(lib: Any, n: Any) -> float:
    return float(math.factorial(min(whole(n), MAX_FACTORIAL + 1)))


def _choose(lib: Any, n: Any, k: Any) -> float:
    # The result is at least (n / k)^k, and working out a huge one in full takes long.
    fewer = min(k, n - k)
    if fewer > 0 and fewer * math.log2(n / fewer) > sys.float_info.max_exp:
        raise OverflowError
    return float(math.comb(whole(n), whole(k)))


def _extreme(name: str) -> Function:
    """Builds min or max: over one vector, or entry by entry over several values."""

    def run(np: Any, *values: Any) -> Any:
        check_size(np.broadcast(*values).size)
        return getattr(np, name)(np.broadcast_arrays(*values), axis=0 if len(values) > 1 else None)

    return Function(run, most=20, elementwise=False, keeps_nan=True)


def _statistic(name: str, scale: Callable[..., Any] | None = None, **options: int) -> Function:
    """Builds a NumPy statistic: over all entries, or along the axis given second."""

    def run(np: Any, x: Any, axis: Any = None) -> Any:
        along = None if axis is None else whole(axis)
        if np.size(x, along) <= options.get("ddof", 0):
            raise ZeroDivisionError
        return getattr(np, name)(x, axis=along, **options)

    return Function(run, most=2, elementwise=False, scale=scale)


def _product(np: Any, a: Any, b: Any) -> Any:
    check_size(math.prod(np.shape(a)[:-1]) * math.prod(np.shape(b)[1:]))
    return np.dot(a, b)


def _outer(np: Any, a: Any, b: Any) -> Any:
    check_size(np.size(a) * np.size(b))
    return np.outer(a, b)


def _cross(np: Any, a: Any, b: Any) -> Any:
    if np.shape(a) != (3,) or np.shape(b) != (3,):
        raise ValueError
    return a[[1, 2, 0]] * b[[2, 0, 1]] - a[[2, 0, 1]] * b[[1, 2, 0]]


def _normal_cdf(lib: Any, z: Any) -> Any:
    erfc = math.erfc if lib is math else lib.vectorize(math.erfc)
    return erfc(-z / math.sqrt(2)) / 2


def _require_invertible(np: Any, matrix: Any) -> Any:
    if np.linalg.cond(matrix) > MAX_CONDITION:
        raise np.linalg.LinAlgError
    return matrix


def _softmax(np: Any, x: Any) -> Any:
    powers = np.exp(x - np.max(x, axis=-1, keepdims=True))
    return powers / np.sum(powers, axis=-1, keepdims=True)


def _count(n: Any, power: int = 1) -> int:
    check_size(abs(whole(n)) ** power)
    return whole(n)


def _from_library(name: str, scale: Callable[..., Any] | None = None) -> Function:
    """Builds a function that math and NumPy both have under this name."""
    return Function(lambda lib, x: getattr(lib, name)(x), scale=scale)


def _on_arrays(
    run: Callable[..., Any], count: int = 1, scale: Callable[..., Any] | None = None
) -> Function:
    return Function(run, count, count, elementwise=False, scale=scale)


def _noise_squared(np: Any, x: Any, *axis: Any) -> Any:
    return noise(_largest(np, x)) * _largest(np, x)


def _without_noise(np: Any, result: Any) -> Any:
    return np.where(abs(result) > noise(_largest(np, result)), result, 0.0)


FUNCTIONS: dict[str, Function] = {
    **{name: _from_library(name) for name in ("sqrt", "exp", "asin", "acos", "atan")},
    **{name: _from_library(name, first_size) for name in ("sin", "cos", "tan", "log2", "log10")},
    **{name: _from_library(name) for name in ("sinh", "cosh", "tanh", "radians", "degrees")},
    "floor": Function(floor),
    "ceil": Function(lambda lib, x: -floor(lib, -x)),
    "ln": _from_library("log", first_size),
    "log": Function(lambda lib, x, base: lib.log(x) / lib.log(base), 2, 2),
    "percent": Function(lambda lib, x: x / 100),
    "abs": Function(lambda lib, x: abs(x)),
    "sign": Function(_sign),
    "round": Function(_round, most=2),
    "sigmoid": Function(lambda lib, x: lib.exp((x - abs(x)) / 2) / (1 + lib.exp(-abs(x)))),
    "relu": Function(lambda lib, x: (x + abs(x)) / 2),
    "normal_cdf": Function(_normal_cdf),
    "factorial": Function(_factorial),
    "choose": Function(_choose, 2, 2, work=50),
    "where": Function(lambda np, test, yes, no: np.where(test, yes, no), 3, 3),
    "max": _extreme("max"),
    "min": _extreme("min"),
    **{name: _statistic(name, _largest) for name in ("sum", "cumsum", "mean", "median", "std")},
    **{name: _statistic(name) for name in ("prod", "argmax", "argmin", "all", "any")},
    "var": _statistic("var", _noise_squared),
    "sample_var": _statistic("var", _noise_squared, ddof=1),
    "sample_std": _statistic("std", _largest, ddof=1),
    "len": _on_arrays(lambda np, x: len(x)),
    "sort": _on_arrays(lambda np, x: np.sort(x)),
    "unique": _on_arrays(lambda np, x: np.unique(x)),
    "softmax": _on_arrays(_softmax),
    "norm": _on_arrays(lambda np, x: np.linalg.norm(x)),
    "dot": _on_arrays(_product, 2, lambda np, a, b: np.dot(abs(a), abs(b))),
    "cross": _on_arrays(_cross, 2, lambda np, a, b: _largest(np, a) * _largest(np, b)),
    "outer": _on_arrays(_outer, 2),
    "transpose": _on_arrays(lambda np, x: np.transpose(x)),
    "trace": _on_arrays(lambda np, x: np.trace(x), scale=_largest),
    "det": _on_arrays(lambda np, x: np.linalg.det(x), scale=lambda np, x: np.prod(abs(x).sum(1))),
    "inv": _on_arrays(lambda np, x: _without_noise(np, np.linalg.inv(_require_invertible(np, x)))),
    "solve": _on_arrays(
        lambda np, a, b: _without_noise(np, np.linalg.solve(_require_invertible(np, a), b)), 2
    ),
    "eye": _on_arrays(lambda np, n: np.eye(_count(n, 2))),
    "ones": _on_arrays(lambda np, n: np.ones(_count(n))),
}
