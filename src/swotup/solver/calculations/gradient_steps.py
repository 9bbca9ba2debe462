"""Steps of training, for each linear model."""

from collections.abc import Callable
from typing import Any

import numpy as np

from swotup.solver.calculation import Drawn, calculation
from swotup.solver.inputs import count, counts, scalar, vector
from swotup.solver.linear import (
    ALPHA,
    LAM,
    SIZES,
    THETA,
    X,
    design,
    draw_rows,
    features,
    sigmoid,
    without_bias,
)
from swotup.solver.notation import MarkdownTable, dot
from swotup.solver.sampler import Sampler
from swotup.solver.solution import Array, WorkedSolution, need, same_length

STEP_ASKS = {
    "theta": r"$\theta$ after step <steps> of gradient descent, intercept first",
    "gradient": r"the gradient of $J$ at this $\theta$, intercept first",
}
STEPS = count("the number of steps", 1, 1000)
STEPS_SHOWN = 5
NO_MEAN = ("1/m left out", "You summed over the examples. Divide the sum by m.")


def _batch(w: WorkedSolution, x: Array, y: Array, theta: Array) -> Array:
    """Adds the examples to the question, and returns their design matrix."""
    matrix = design(x, theta)
    same_length(x=matrix, y=y)
    w.given("@", MarkdownTable({**features(matrix), "$y$": y}, upright=len(y) < matrix.shape[1]))
    return matrix


def _gradient(w: WorkedSolution, matrix: Array, errors: Array, theta: Array, lam: float) -> Array:
    """Shows each partial derivative, and returns them all."""
    m = len(errors)
    slopes = (matrix.T @ errors + lam * without_bias(theta)) / m
    rule = r"\sum_i e_i x_{ij} + \lambda \theta_j" if lam else r"\sum_i e_i x_{ij}"
    spared = r" and no penalty on $\theta_0$" if lam else ""
    w.note(rf"Each slope is $g_j = \frac{{1}}{{m}} ({rule})$, with $x_0 = 1${spared}.")
    for j, slope in enumerate(slopes):
        penalty = (lam, theta[j]) if lam and j else ()
        inner = r"@ + @ \cdot @" if penalty else "@"
        terms = dot(errors, matrix[:, j])
        w.note(f"$g_{{@}} = ({inner}) / @ = @$", j, terms, *penalty, m, slope)
    return slopes  # type: ignore[no-any-return]


def _descend(
    w: WorkedSolution,
    theta: Array,
    alpha: float,
    slopes: Array,
    mistakes: list[tuple[str, str, Any]],
) -> Array:
    """Adds the answers for the gradient and the new θ, and returns that θ.

    Each mistake holds a wrong gradient.
    """
    slopes = w.answer("gradient", "Gradient", slopes)
    for mistake in mistakes:
        w.mistake(*mistake)
    formula = r"\theta - \alpha g = @ - @ \cdot @"
    new: Array = w.answer("theta", "New θ", theta - alpha * slopes, formula, theta, alpha, slopes)
    for name, message, wrong in mistakes:
        w.mistake(name, message, theta - alpha * wrong)
    w.mistake("stepped uphill", "You added the gradient. Subtract it.", theta + alpha * slopes)
    return new


def _descend_further(
    w: WorkedSolution,
    start: Array,
    theta: Array,
    alpha: float,
    steps: int,
    matrix: Array,
    errors_at: Callable[[Array], Array],
    lam: float = 0,
) -> None:
    """Goes on from `theta`, which is `start` after one step, and makes the last θ the answer."""
    m, reused = len(matrix), start + steps * (theta - start)

    def slopes_at(point: Array, errors: Array) -> Array:
        return (matrix.T @ errors + lam * without_bias(point)) / m  # type: ignore[no-any-return]

    for step in range(2, steps + 1):
        before, errors = theta, w.carry(errors_at(theta))
        slopes = w.carry(slopes_at(theta, errors))
        theta = w.carry(theta - alpha * slopes)
        need(np.abs(theta).max() < 1e12, f"θ diverges by step {step}. Use a smaller alpha.")
        if step == STEPS_SHOWN < steps:
            w.note("The steps go on in the same way. The last one is:")
        if step < STEPS_SHOWN or step == steps:
            w.step(f"Step {step}, errors at the new θ", errors, "e = h - y")
            rule = r"(X^T e + \lambda [0, \theta_1, \dots]) / m" if lam else "X^T e / m"
            w.step(f"Step {step}, gradient", slopes, f"g = {rule}")
            arguments = r"@ - @ \cdot @", before, alpha, slopes
            w.answer("theta", f"θ after step {step}", before - alpha * slopes, *arguments)
    message = "You kept the first gradient. Work it out again at each new θ."
    w.mistake("first gradient reused", message, reused)
    w.mistake("one step short", f"That is θ after step {steps - 1}. Take one more.", before)
    summed = start
    for _ in range(steps):
        summed = summed - alpha * m * slopes_at(summed, errors_at(summed))
    w.mistake(*NO_MEAN, summed, when=m > 1)


def _draw_linear(d: Sampler) -> Drawn:
    x, n = draw_rows(d, d.size(2, 3, "x", "y", "examples"), 1, 4)
    return {
        "x": x,
        "y": d.numbers(len(x), 1, 9),
        "theta": d.numbers(n + 1, -1, 2, zero=False),
        "alpha": d.pick(0.05, 0.1) if d.has("steps") else d.pick(0.1, 0.1, 0.05, 0.2),
    }


@calculation(
    _draw_linear,
    "x=[[1],[2]] y=2,4 theta=0,1 alpha=0.1",
    "x=1,2,3 y=2,4,7 theta=0,0 alpha=0.1 steps=3",
    asks=STEP_ASKS,
    x=X,
    y=vector("the targets"),
    theta=THETA,
    alpha=ALPHA,
    steps=STEPS,
    lam=LAM,
    batch=counts("the rows to use, counted from 1; all if left out", 1),
    **SIZES,
)
def linear_regression_step(
    w: WorkedSolution,
    x: Array,
    y: Array,
    theta: Array,
    alpha: float,
    steps: int = 1,
    lam: float = 0,
    batch: Array | None = None,
) -> None:
    """Gradient steps: batch, stochastic or ridge"""
    matrix = _batch(w, x, y, theta)
    cost = r"J = \frac{1}{2m} \sum (h - y)^2"
    if lam:
        cost += r" + \frac{\lambda}{2m} \sum_{j=1}^n \theta_j^2"
    model = rf"Linear regression with ${cost}$, $\theta = @$ and $\alpha = @$."
    if lam:
        w.given(model + r" Take $\lambda = @$.", theta, alpha, lam)
    else:
        w.given(model, theta, alpha)
    if batch is not None:
        need(batch.max() <= len(y), f"batch names row {batch.max():g}, but x has {len(y)} rows.")
        plural = "s" if len(batch) > 1 else ""
        w.given(f"Use only example{plural} @, so $m = @$.", batch, len(batch))
        matrix, y = matrix[batch.astype(int) - 1], y[batch.astype(int) - 1]
    m = len(y)
    h = w.step("Predictions", matrix @ theta, r"h = X\theta")
    errors = w.step("Errors", h - y, "e = h - y = @ - @", h, y)
    slopes = _gradient(w, matrix, errors, theta, lam)
    mistakes = [("factor 2/m", "You used 2/m. The half in the cost cancels the 2.", 2 * slopes)]
    if m == 2:
        message = "That gradient is twice too large. Its factor is 1/m, not 1 or 2/m."
        mistakes = [(NO_MEAN[0], message, 2 * slopes)]
    elif m > 2:
        mistakes.append((*NO_MEAN, m * slopes))
    if lam:
        message = "You penalized the intercept. The penalty starts at θ1."
        mistakes.append(("intercept penalized", message, (matrix.T @ errors + lam * theta) / m))
    new = _descend(w, theta, alpha, slopes, mistakes)
    if steps > 1:
        _descend_further(w, theta, new, alpha, steps, matrix, lambda t: matrix @ t - y, lam)
        return
    moving = theta.copy()
    for j in range(len(theta)):
        moving[j] -= alpha / m * (matrix[:, j] @ (matrix @ moving - y) + (j > 0) * lam * moving[j])
    w.mistake(
        "not simultaneous",
        "You used the new θ0 for the next weight. Take every slope at the old θ.",
        moving,
    )


def _draw_logistic(d: Sampler) -> Drawn:
    x, n = draw_rows(d, d.size(2, 2, "x", "y", "examples"), -2, 3)
    return {
        "x": x,
        "y": d.labels(len(x)),
        "theta": d.numbers(n + 1, -1, 1, 0.5),
        "alpha": d.pick(0.2, 0.5, 1),
    }


@calculation(
    _draw_logistic,
    "x=[[1],[2]] y=0,1 theta=0,0.5 alpha=0.5",
    asks=STEP_ASKS,
    x=X,
    y=counts("the labels, 0 or 1", 0, 1),
    theta=THETA,
    alpha=ALPHA,
    steps=STEPS,
    **SIZES,
)
def logistic_regression_step(
    w: WorkedSolution, x: Array, y: Array, theta: Array, alpha: float, steps: int = 1
) -> None:
    """Gradient steps on the mean log loss"""
    matrix = _batch(w, x, y, theta)
    w.given(
        r"Logistic regression; $J$ is the mean log loss, $\theta = @$ and $\alpha = @$.",
        theta,
        alpha,
    )
    m = len(y)
    z = w.step("Scores", matrix @ theta, r"z = X\theta")
    h = w.step("Probabilities", sigmoid(z), r"h = \frac{1}{1 + e^{-z}}")
    errors = w.step("Errors", h - y, "e = h - y")
    slopes = _gradient(w, matrix, errors, theta, 0)
    wrong_errors = [
        ("sigmoid left out", "You used the scores. Pass them through the sigmoid.", z - y),
        ("labels for probabilities", "You rounded h to 0 or 1. Use h itself.", (z >= 0) - y),
        ("extra h(1 - h)", "Drop the factor h(1 - h): log loss cancels it.", errors * h * (1 - h)),
    ]
    if m > 1:
        wrong_errors.append((*NO_MEAN, m * errors))
    mistakes = [(name, message, matrix.T @ wrong / m) for name, message, wrong in wrong_errors]
    new = _descend(w, theta, alpha, slopes, mistakes)
    if steps > 1:
        _descend_further(w, theta, new, alpha, steps, matrix, lambda t: sigmoid(matrix @ t) - y)


def _draw_perceptron(d: Sampler) -> Drawn:
    n = d.size(2, 3, "w", "x")
    w, x = d.numbers(n, -3, 3, zero=False), d.numbers(n, -3, 4, zero=False)
    b = d.number(-3, 3, zero=False)
    w, x = d.fixed.get("w", w), d.fixed.get("x", x)
    same_length(w=w, x=x)
    score = np.dot(w, x) + d.fixed.get("b", b)
    mostly_wrong = d.pick(-1, -1, -1, 1) * (1 if score > 0 else -1)
    return {"w": w, "b": b, "x": x, "y": mostly_wrong, "alpha": d.pick(0.1, 0.5, 1)}


@calculation(
    _draw_perceptron,
    "w=1,-2 b=1 x=2,3 y=1 alpha=0.5",
    asks={
        "update": "the weights and then $b$ after the perceptron has seen this point",
        "score": "the score $f(x)$",
        "class": "the predicted class, -1 or 1",
    },
    w=vector("the weights"),
    b=scalar("the bias"),
    x=vector("the point"),
    y=scalar("its label, -1 or 1", -1, 1),
    alpha=ALPHA,
)
def perceptron_step(
    worked: WorkedSolution, w: Array, b: float, x: Array, y: float, alpha: float = 1
) -> None:
    """A perceptron's score, class and update"""
    same_length(w=w, x=x)
    need(abs(y) == 1, "y must be -1 or 1. Write class 0 as -1.")
    worked.given(r"A perceptron has $f(x) = w \cdot x + b$, $w = @$ and $b = @$.", w, b)
    worked.given("The point is $x = @$.", x, only="score class")
    worked.given(
        r"It sees $x = @$ with label $y = @$, and learns at rate $\alpha = @$ when $y f(x) \le 0$.",
        x,
        y,
        alpha,
        only="update",
    )
    f = round(w @ x + b, 10)
    worked.answer("score", "Score", f, "f(x) = @ + @", dot(w, x), b, also="class update")
    worked.mistake("bias left out", "You left out the bias b.", f - b)
    if f == 0:
        worked.caveat("The score is exactly 0, where conventions differ. Here the class is -1.")
    worked.answer("class", "Class, from the score's sign", 1 if f > 0 else -1, whole=True)
    old, change = np.append(w, b), alpha * y * np.append(x, 1)
    if y * f > 0:
        worked.note("$y f(x) = @ > 0$: the point is classified correctly.", y * f)
        worked.answer("update", "w and b stay", old)
        message = "The point is classified correctly, so nothing changes."
        worked.mistake("updated on a correct point", message, old + change)
        return
    new = old + change
    worked.note(r"$y f(x) = @ \le 0$, so the perceptron learns.", y * f)
    worked.step("Weights", new[:-1], r"w + \alpha y x = @ + @ \cdot @ \cdot @", w, alpha, y, x)
    worked.step("Bias", new[-1], r"b + \alpha y = @ + @ \cdot @", b, alpha, y)
    worked.answer("update", "New w and b", new)
    worked.mistake("update subtracted", "You subtracted αyx. Add it.", old - change)
    worked.mistake("b not updated", "The bias moves too, by αy.", np.append(new[:-1], b))
