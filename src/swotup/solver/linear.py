"""What the linear models share: the design matrix, the sigmoid and the penalty."""

from typing import Any

import numpy as np

from swotup.solver.dice import Dice
from swotup.solver.inputs import scalar, vector
from swotup.solver.working import Array, need

THETA = vector("the parameters, intercept first")
LAM = scalar("the regularization strength λ", 0)


def sigmoid(z: Any) -> Any:
    return 1 / (1 + np.exp(-z))


def with_ones(x: Array) -> Array:
    """With a leading 1 in each row."""
    return np.concatenate([np.ones((*x.shape[:-1], 1)), x], axis=-1)


def without_bias(weights: Array) -> Array:
    """With 0 for the first entry of each row, which no penalty touches."""
    penalized = weights.copy()
    penalized[..., 0] = 0
    return penalized


def design(x: Array, theta: Array) -> Array:
    """The design matrix. A flat `x` is one feature if `theta` has one, and else one example."""
    if x.ndim == 1:
        x = x[:, None] if theta.shape[-1] == 2 else x[None]
    n = x.shape[1]
    need(
        theta.shape[-1] == n + 1,
        f"theta has length {theta.shape[-1]}, but rows of x with length {n} need {n + 1}: "
        "the intercept, then a weight for each feature. Leave the ones column out of x.",
    )
    return with_ones(x)


def features(matrix: Array) -> dict[str, Array]:
    """The columns of a design matrix after the ones, under their headings."""
    if matrix.shape[1] == 2:
        return {"$x$": matrix[:, 1]}
    return {f"$x_{{{j}}}$": matrix[:, j] for j in range(1, matrix.shape[1])}


def draw_rows(d: Dice, m: int, low: int, high: int) -> tuple[list[Any], int]:
    """Examples that fit a fixed `theta` or `x`, and their number of features."""
    n = 1
    if d.has("theta"):
        n = max(np.shape(d.fixed["theta"])[-1] - 1, 1)
    elif np.ndim(d.fixed.get("x", 0)) == 2:
        n = len(d.fixed["x"][0])
    return [list(row) for row in zip(*(d.distinct(m, low, high) for _ in range(n)), strict=True)], n
