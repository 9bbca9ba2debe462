"""Linear regression: predicting, and fitting by least squares."""

from typing import Any

import numpy as np

from swotup.model.notes import Curve, Plot
from swotup.solver.aggregates import statistic_step
from swotup.solver.calculation import Drawn, calculation
from swotup.solver.inputs import choice, count, scalar, vector
from swotup.solver.linear import LAM, SIZES, THETA, X, design, draw_rows, features, with_ones
from swotup.solver.notation import MarkdownTable, dot, each, points, total
from swotup.solver.sampler import Sampler
from swotup.solver.solution import Array, WorkedSolution, need, required, same_length

MAX_FEATURES = 20


def _draw_prediction(d: Sampler) -> Drawn:
    m = d.size(2, 3, "x", "y", "examples")
    x, n = draw_rows(d, m, 1, 9)
    if d.has("degree"):
        x, n = d.distinct(m, -3, 4), d.fixed["degree"]
    if d.asks("change") or d.has("feature rise"):
        n = n if d.has("theta features x") else max(3, d.fixed.get("feature", 0))
        drawn: Drawn = {"feature": d.integer(1, n), "rise": d.integer(2, 6)}
    else:
        drawn = {"x": x}
    drawn["theta"] = d.numbers(n + 1, -2, 4, 0.5, zero=False)
    if d.asks("residuals"):
        drawn["y"] = _targets_near_the_model(d, {"x": x, **drawn, **d.fixed})
    return drawn


def _targets_near_the_model(d: Sampler, drawn: Drawn) -> list[int]:
    x, theta = np.array(drawn["x"], float), np.array(drawn["theta"], float)
    line = np.polyval(theta[::-1], x.ravel()) if d.has("degree") else design(x, theta) @ theta
    return [round(value) + d.number(-3, 3, zero=False) for value in line.clip(-1e9, 1e9).tolist()]


def _change(w: WorkedSolution, theta: Array, feature: int, rise: float) -> None:
    need(feature < len(theta), f"there is no feature {feature}: theta has {len(theta) - 1}.")
    w.given("Feature $x_{@}$ rises by @, and the others stay.", feature, rise, only="change")
    formula = r"\theta_{@} \cdot \Delta x = @ \cdot @"
    change = w.answer(
        "change", "Change", theta[feature] * rise, formula, feature, theta[feature], rise
    )
    w.mistake(
        "intercept added", "The intercept is in both predictions, and cancels.", change + theta[0]
    )
    message = "That is the weight before it: θ0, the intercept, comes first."
    w.mistake("weights counted from 1", message, theta[feature - 1] * rise)


@calculation(
    _draw_prediction,
    "theta=1,2,-0.5 x=[[3,4],[1,2]] y=6,1",
    "theta=1,0,2 x=2,3 degree=2",
    "theta=50,3,8 feature=2 rise=4",
    asks={
        "predictions": "the prediction for each example",
        "residuals": r"the residual $y - \hat{y}$ of each example",
        "change": "the change in the prediction",
    },
    theta=THETA,
    x=X,
    y=vector("the targets, for the residuals"),
    degree=count("makes the model a polynomial in one feature", 1, 12),
    feature=count("a feature that changes, counted from 1", 1, 100),
    rise=scalar("by how much it changes"),
    **SIZES,
)
def linear_prediction(
    w: WorkedSolution,
    theta: Array,
    x: Any = None,
    y: Array | None = None,
    degree: int | None = None,
    feature: int | None = None,
    rise: float = 1,
) -> None:
    """Predictions and residuals of a linear model"""
    need(len(theta) > 1, "theta needs the intercept and at least one weight.")
    term = rf" + \theta_{{@}} x{'^' if degree else '_'}{{@}}"
    later = range(2, len(theta))
    first = "x" if degree or not later else "x_1"
    model = r"A model predicts $\hat{y} = \theta_0 + \theta_1 @@$, with $\theta = @$."
    w.given(model, first, each(term, later, later, joint=""), theta)
    if feature:
        need(not degree, "a polynomial's change depends on x. Leave out feature or degree.")
        _change(w, theta, feature, rise)
        if x is None:
            return
    required(x=x)
    if degree:
        need(len(theta) == degree + 1, f"degree {degree} needs {degree + 1} values in theta.")
        need(x.size == len(x), "with a degree, x is one feature: a list such as 1,2,3.")
        matrix, columns = x.reshape(-1, 1) ** np.arange(degree + 1), {"$x$": x.ravel()}
    else:
        matrix = design(x, theta)
        columns = features(matrix)
    if y is not None:
        same_length(x=matrix, y=y)
        columns["$y$"] = y
    table = MarkdownTable(
        {"Example": range(1, len(matrix) + 1), **columns}, upright=len(matrix) < len(columns)
    )
    w.given("@", table, only="predictions residuals")
    for i, row in enumerate(matrix, 1):
        w.step(f"Example {i}", theta @ row, r"\hat{y} = @ + @", theta[0], dot(theta[1:], row[1:]))
    predictions = w.answer("predictions", "Predictions", matrix @ theta)
    mistakes = [
        ("intercept left out", "You left out the intercept θ0.", predictions - theta[0]),
        ("coefficients reversed", "You read θ backwards. θ0 comes first.", matrix @ theta[::-1]),
    ]
    for mistake in mistakes:
        w.mistake(*mistake)
    if y is not None:
        w.answer("residuals", "Residuals", y - predictions, r"y - \hat{y} = @ - @", y, predictions)
        w.mistake("residual reversed", "A residual is y - ŷ, not ŷ - y.", predictions - y)
        for name, message, wrong in mistakes:
            w.mistake(name, message, y - wrong)


def _draw_fit(d: Sampler) -> Drawn:
    m = d.size(3, 4, "x", "y")
    x, y = sorted(d.with_whole_mean(m, 0, 6)), sorted(d.with_whole_mean(m, 1, 12))
    y[:2] = d.shuffled(y[:2])
    return {"x": x, "y": d.pick(y, y, y[::-1])}


def _by_means(w: WorkedSolution, x: Array, y: Array, lam: float) -> Array:
    x_mean, y_mean = (
        w.step("Mean of x", *statistic_step("mean", x)),
        w.step("Mean of y", *statistic_step("mean", y)),
    )
    dx, dy = x - x_mean, y - y_mean
    w.note(r"Products: $\sum (x - \bar{x})(y - \bar{y}) = @ = @$", dot(dx, dy), dx @ dy)
    w.note(r"Squares: $\sum (x - \bar{x})^2 = @ = @$", total("@^2", dx), dx @ dx)
    below = r"(\text{squares} + \lambda)" if lam else r"\text{squares}"
    formula = rf"\theta_1 = \text{{products}} / {below} = \frac{{@}}{{@}}"
    slope = w.step("Slope", dx @ dy / (dx @ dx + lam), formula, dx @ dy, dx @ dx + lam)
    formula = r"\theta_0 = \bar{y} - \theta_1 \bar{x} = @ - @ \cdot @"
    arguments = y_mean - slope * x_mean, formula, y_mean, slope, x_mean
    return np.array([w.step("Intercept", *arguments, only="theta intercept"), slope])


def _by_normal_equation(w: WorkedSolution, x: Array, y: Array, lam: float) -> Array:
    matrix, n = with_ones(x), x.shape[1]
    left = r"X^T X + \lambda L" if lam else "X^T X"
    spared = r", and $L$ is the identity with 0 for the intercept" if lam else ""
    w.note(rf"Solve $({left}) \theta = X^T y$, where $X$ starts with a column of ones{spared}.")
    square, right = matrix.T @ matrix + lam * np.diag([0] + [1] * n), matrix.T @ y
    w.note(rf"$${left} = @,\quad X^T y = @$$", square, right[:, None])
    if n == 1:
        (a, b), (_, c) = square
        determinant = w.step("Determinant", a * c - b * b, r"@ \cdot @ - @^2", a, c, b)
        adjugate = np.array([[c, -b], [-b, a]])
        w.note(r"$$\theta = \frac{1}{@} @ @$$", determinant, adjugate, right[:, None])
    # Centering gives the same solution, and keeps its digits when x lies far from 0.
    centered = np.vstack([x - x.mean(0), np.sqrt(lam) * np.eye(n)])
    scale = np.abs(centered).max(0)
    scaled, _, rank, _ = np.linalg.lstsq(centered / scale, np.append(y - y.mean(), [0] * n), 1e-9)
    need(rank == n, "X^T X is singular: a feature follows from the others. Drop it, or give lam.")
    return np.append(y.mean() - x.mean(0) @ (scaled / scale), scaled / scale)


@calculation(
    _draw_fit,
    "x=1,2,3,6 y=2,5,4,9",
    "x=1,2,3 y=2,5,5 lam=1",
    asks={
        "theta": "the intercept, then the slope",
        "slope": "the slope",
        "intercept": "the intercept",
    },
    x=X._replace(about="the feature's values, or a row for each example"),
    y=vector("the targets"),
    lam=LAM,
    method=choice("means", "normal-equation"),
)
def least_squares_fit(
    w: WorkedSolution, x: Array, y: Array, lam: float = 0, method: str | None = None
) -> None:
    """The least-squares or ridge line"""
    same_length(x=x, y=y)
    x = x.reshape(len(y), -1)
    need(x.shape[1] <= MAX_FEATURES, f"x has more than {MAX_FEATURES} features. Use fewer.")
    message = "X^T X is singular: a feature is constant. Leave the ones column out of x."
    need(lam or np.ptp(x, axis=0).all(), message)
    is_line = x.shape[1] == 1
    normal = method == "normal-equation" or not is_line or (lam and not method)
    w.given("@", MarkdownTable({**features(with_ones(x)), "$y$": y}))
    model = r"\theta_0 + \theta_1 x" if is_line else r"\theta^T x"
    w.given(
        rf"Fit $\hat{{y}} = {model}$ by {'the normal equation' if normal else 'least squares'}."
    )
    if lam:
        penalty = r"\theta_1^2" if is_line else r"\sum_{j \ge 1} \theta_j^2"
        cost = rf"\sum (\hat{{y}} - y)^2 + \lambda {penalty}"
        w.given(rf"Use ridge: minimize ${cost}$ with $\lambda = @$.", lam)
    theta = _by_normal_equation(w, x, y, lam) if normal else _by_means(w, x[:, 0], y, lam)
    if not is_line:
        w.answer("theta", "θ", theta)
        return
    x = x[:, 0]
    dx, dy, m = x - x.mean(), y - y.mean(), len(y)
    inverted = dx @ dy / (dy @ dy)
    mistakes = [
        (
            "no ones column",
            "That line has no intercept. Center x and y, or add the ones column.",
            [0, x @ y / (x @ x + lam)],
        ),
        (
            "Syy for Sxx",
            "The slope divides by the spread of x, not of y.",
            [y.mean() - inverted * x.mean(), inverted],
        ),
    ]
    if lam:
        a, b, c = m + lam, x.sum(), x @ x + lam
        penalized = np.array([[c, -b], [-b, a]]) @ [y.sum(), x @ y] / (a * c - b * b)
        mistakes.append(
            ("intercept penalized", "Add λ to the slope's entry only.", list(penalized))
        )
    parts: dict[str, tuple[str, Any]] = {
        "theta": ("θ", slice(None)),
        "slope": ("Slope", 1),
        "intercept": ("Intercept", 0),
    }
    for ask, (label, part) in parts.items():
        w.answer(ask, label, theta[part], shown=ask == "theta" or normal)
        for name, message, wrong in mistakes:
            w.mistake(name, message, np.array(wrong)[part])
    ends = np.array([x.min(), x.max()])
    line = Curve("fitted line", points=points(ends, theta[0] + theta[1] * ends))
    data = Curve("data", points=points(x, y), dots=True)
    w.plot = Plot((line, data), x_label="x", y_label="y")
