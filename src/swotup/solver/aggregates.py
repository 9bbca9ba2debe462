"""The statistics that summarize a column (mean, sum, median...), and their worked steps."""

from collections.abc import Callable
from typing import Any

import numpy as np

from swotup.solver.notation import total
from swotup.solver.solution import Array


def _median(values: Array) -> Any:
    ordered = np.sort(values)
    return (ordered[len(values) // 2] + ordered[(len(values) - 1) // 2]) / 2


def _mode(values: Array) -> Any:
    distinct, tally = np.unique(values, return_counts=True)
    return distinct[tally.argmax()]


_STATISTICS: dict[str, Callable[[Array], Any]] = {
    "mean": lambda values: values.sum() / len(values),
    "sum": np.sum,
    "count": len,
    "median": _median,
    "min": np.min,
    "max": np.max,
    "mode": _mode,
}


def observed(values: Array) -> Array:
    """Returns the values that are not missing."""
    return values[~np.isnan(values)]


def aggregate(statistic: str, values: Array) -> Any:
    """Returns the named statistic. With no values it is None, or 0 for a sum or a count."""
    return _STATISTICS[statistic](values) if len(values) or statistic in ("sum", "count") else None


def statistic_step(statistic: str, values: Array) -> tuple[Any, ...]:
    """Returns a statistic's value, formula and arguments, to pass to `WorkedSolution.step`."""
    value = aggregate(statistic, values)
    if not len(values) or (len(values) == 1 and statistic != "count"):
        return (value,)
    if statistic == "mean":
        return value, "(@) / @", total("@", values), len(values)
    if statistic == "sum":
        return value, "@", total("@", values)
    return value, rf"\text{{{statistic} of }} @", np.sort(values)
