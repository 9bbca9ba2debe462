"""What linear models and networks share: the design matrix, the sigmoid and the weights."""

from typing import Any

import numpy as np

from swotup.solver.inputs import count, rows, scalar, vector
from swotup.solver.notation import MAX_TERMS, each
from swotup.solver.sampler import Sampler
from swotup.solver.solution import Array, WorkedSolution, need

THETA = vector("the parameters, intercept first")
LAM = scalar("the regularization strength λ", 0)
ALPHA = scalar("the learning rate", 0)
X = rows("a row for each example, without the ones column")
SIZES = {"features": count("features to draw", 1, 5), "examples": count("examples to draw", 1, 8)}


def sigmoid(z: Any) -> Any:
    return 1 / (1 + np.exp(-z))


def with_ones(x: Array) -> Array:
    """Returns `x` with a leading 1 in each row."""
    return np.concatenate([np.ones((*x.shape[:-1], 1)), x], axis=-1)


def without_bias(weights: Array) -> Array:
    """Returns the weights with 0 for each row's bias, which is never penalized."""
    penalized = weights.copy()
    penalized[..., 0] = 0
    return penalized


def design(x: Array, theta: Array) -> Array:
    """Returns the design matrix. A flat `x` is one feature if `theta` has one, else one example."""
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
    """Returns a design matrix's feature columns by heading, without the column of ones."""
    if matrix.shape[1] == 2:
        return {"$x$": matrix[:, 1]}
    return {f"$x_{{{j}}}$": matrix[:, j] for j in range(1, matrix.shape[1])}


def draw_rows(d: Sampler, m: int, low: int, high: int) -> tuple[list[Any], int]:
    """Draws `m` examples that fit a fixed `theta` or `x`. Returns them and the feature count."""
    n = d.size(1, 1, "features")
    if d.has("theta"):
        n = max(np.shape(d.fixed["theta"])[-1] - 1, 1)
    elif np.ndim(d.fixed.get("x", 0)) == 2:
        n = len(d.fixed["x"][0])
    columns = [d.distinct(m, low, high) for _ in range(n)]
    return [list(row) for row in zip(*columns, strict=True)], n


def weights_given(w: WorkedSolution, weights: list[Array], only: str = "") -> None:
    """Adds a network's weight matrices to the question."""
    need(len(weights) <= MAX_TERMS, f"weights has more than {MAX_TERMS} matrices. Use fewer.")
    named = each(r"\Theta^{(@)} = @", range(1, len(weights) + 1), weights, joint=r",\quad ")
    w.given("Each row of weights feeds one unit, bias first:\n\n$$@$$", named, only=only)


def check_layers(weights: list[Array], inputs: int) -> None:
    """Raises a UserError unless each weight matrix fits the layer before it."""
    for depth, matrix in enumerate(weights, 1):
        need(
            matrix.shape[1] == inputs + 1,
            f"the rows of weight matrix {depth} have length {matrix.shape[1]}, but need "
            f"{inputs + 1}: the bias, then a weight for each of its inputs.",
        )
        inputs = len(matrix)
