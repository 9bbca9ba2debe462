"""Principal component analysis in two dimensions."""

from typing import Any

import numpy as np

from swotup.solver.calculation import Drawn, calculation
from swotup.solver.inputs import InputSpec, vector
from swotup.solver.notation import MarkdownTable, dot, total
from swotup.solver.sampler import Sampler
from swotup.solver.solution import Array, WorkedSolution, need, one_form, same_length

UNCENTERED = ("not centered", "You left the data uncentered. Subtract the mean first.")
BY_M = ("divided by m", "You divided by m. This covariance divides by m - 1.")


def _eigen(covariance: Array) -> tuple[Array, Array]:
    """Returns the eigenvalues, largest first, and the first direction, larger entry positive."""
    values, vectors = np.linalg.eigh(covariance)
    first = vectors[:, 1]
    return values[::-1], first * np.sign(first[np.abs(first).argmax()])


def _draw_components(d: Sampler) -> Drawn:
    if d.asks("share") and d.pick(True, False):
        return {"eigenvalues": sorted(d.distinct(d.integer(3, 4), 0.5, 9, 0.5), reverse=True)}
    if not d.asks("covariance") and d.pick(True, False):
        a, c = d.numbers(2, 4, 9)
        b = d.number(-3, 3, zero=False)
        return {"covariance": [[a, b], [b, c]]}
    m = d.integer(3, 4)
    columns = d.with_whole_mean(m, 1, 7), d.with_whole_mean(m, 0, 6)
    return {"points": [list(point) for point in zip(*columns, strict=True)]}


def _covariance(w: WorkedSolution, points: Array) -> tuple[Array, list[tuple[str, str, Array]]]:
    """Adds the answer for the covariance matrix. Returns it, and the mistaken matrices."""
    m = len(points)
    need(m > 1 and points.shape[1] == 2, "points needs two or more rows, each with two values.")
    need(np.ptp(points, axis=0).any(), "the points are all the same, so they have no variance.")
    w.given(
        "@", MarkdownTable({"Point": range(1, m + 1), "$x_1$": points[:, 0], "$x_2$": points[:, 1]})
    )
    w.given("Center the data without scaling it. The covariance divides by $m - 1$.")
    centered = points - w.step("Mean", points.mean(0))
    w.note(
        "@",
        MarkdownTable(
            {
                "Point": range(1, m + 1),
                "Centered $z_1$": centered[:, 0],
                "Centered $z_2$": centered[:, 1],
            }
        ),
    )
    products = centered.T @ centered
    formula = r"C = \frac{Z^T Z}{m - 1} = \frac{1}{@} @"
    later = "eigenvalues direction share"
    matrix = w.answer(
        "covariance", "Covariance", products / (m - 1), formula, m - 1, products, also=later
    )
    mistakes = [(*UNCENTERED, points.T @ points / (m - 1)), (*BY_M, products / m)]
    for mistake in mistakes:
        w.mistake(*mistake)
    return matrix, mistakes


def _share(w: WorkedSolution, eigenvalues: Array) -> None:
    top = eigenvalues.max()
    need(top > 0, "there is no variance, so its shares have a zero denominator.")
    formula = r"\frac{\lambda_1}{\sum \lambda} = @ / (@)"
    w.answer(
        "share", "Explained share", top / eigenvalues.sum(), formula, top, total("@", eigenvalues)
    )
    roots = np.sqrt(np.abs(eigenvalues))
    message = "You used square roots. The eigenvalues are the variances themselves."
    w.mistake("roots of the eigenvalues", message, roots.max() / roots.sum())


@calculation(
    _draw_components,
    "points=[[1,2],[3,3],[5,7]]",
    "covariance=[[5,2],[2,2]]",
    "eigenvalues=6,3,1",
    asks={
        "eigenvalues": "the eigenvalues of the covariance matrix, largest first",
        "direction": "the first principal direction as a unit vector, with either sign",
        "share": "the share of the variance that the first component explains",
        "covariance": "the covariance matrix, row by row",
    },
    points=InputSpec("a row of two values for each point", (2,)),
    covariance=InputSpec("or: a 2 by 2 covariance matrix", (2,)),
    eigenvalues=vector("or: the covariance matrix's eigenvalues", 0),
)
def pca_components(
    w: WorkedSolution, points: Any = None, covariance: Any = None, eigenvalues: Any = None
) -> None:
    """Eigenvalues, direction, explained variance"""
    one_form(points=points, covariance=covariance, eigenvalues=eigenvalues)
    if eigenvalues is not None:
        w.given("A covariance matrix has the eigenvalues @.", eigenvalues)
        _share(w, eigenvalues)
        return
    mistakes: list[tuple[str, str, Array]] = []
    if points is not None:
        covariance, mistakes = _covariance(w, points)
    else:
        need(covariance.shape == (2, 2), "covariance must have 2 rows of 2 values.")
        need(covariance[0, 1] == covariance[1, 0], "covariance must be symmetric.")
        w.given("The data has the covariance matrix\n\n$$C = @$$", covariance)
    (a, b), (_, c) = covariance
    values, direction = _eigen(covariance)
    need(values[1] > -1e-9 * values[0], "this is no covariance matrix: an eigenvalue is negative.")
    w.too_easy_if(not b or values[1] < 0.01)
    w.note(
        r"Solving $\det(C - \lambda I) = 0$ gives "
        r"$\lambda = (C_{11} + C_{22})/2 \pm \sqrt{((C_{11} - C_{22})/2)^2 + C_{12}^2}$."
    )
    formula = r"\lambda = \frac{@ + @}{2} \pm \sqrt{@^2 + @^2}"
    values = w.answer(
        "eigenvalues", "Eigenvalues", values, formula, a, c, (a - c) / 2, b, also="direction share"
    )
    wrong = [(name, message, *_eigen(matrix)) for name, message, matrix in mistakes]
    for name, message, wrong_values, _ in wrong:
        w.mistake(name, message, wrong_values)
    w.mistake("diagonal as eigenvalues", "Those are the features' variances.", sorted([a, c])[::-1])
    _share(w, values)
    for name, message, wrong_values, _ in wrong[:1]:
        w.mistake(name, message, wrong_values[0] / wrong_values.sum())
    if values[0] - values[1] < 1e-9 * values[0]:
        w.caveat("The eigenvalues are equal, so no direction comes first.")
        return
    if a >= c:
        rule, along = r"[\lambda_1 - C_{22},\ C_{12}]", np.array([values[0] - c, b])
    else:
        rule, along = r"[C_{12},\ \lambda_1 - C_{11}]", np.array([b, values[0] - a])
    w.step("An eigenvector", along, f"u = {rule}")
    length = w.step("Its length", np.hypot(*along), r"\sqrt{@^2 + @^2}", *along)
    direction = w.answer(
        "direction", "Direction", along / length, "u / @", length, either_sign=True
    )
    for sign in (1, -1):
        for name, message, _, wrong_direction in wrong[:1]:
            w.mistake(name, message, sign * wrong_direction)
        message = "That is the direction of the smaller eigenvalue."
        w.mistake("second direction", message, sign * direction[::-1] * [1, -1])
        w.mistake("not a unit vector", "Divide the eigenvector by its length.", sign * along)


def _draw_projection(d: Sampler) -> Drawn:
    n = d.size(2, 2, "point", "mean", "direction")
    direction = d.numbers(n, -3, 3, zero=False)
    if n == 2:
        first, second = d.shuffled(list(d.pick((3.0, 4.0), (0.6, 0.8), (5, 12), (1, 2), (1, 1))))
        direction = [first, d.pick(-1, 1) * second]
    return {"point": d.numbers(n, -3, 12), "mean": d.numbers(n, 1, 6), "direction": direction}


@calculation(
    _draw_projection,
    "point=7,5 mean=2,3 direction=3,4",
    asks={"score": "the point's score: its coordinate along the unit direction"},
    point=vector("the point"),
    mean=vector("the mean of the data"),
    direction=vector("the principal direction, of any length"),
)
def pca_projection(w: WorkedSolution, point: Array, mean: Array, direction: Array) -> None:
    """A point's score on a principal direction"""
    same_length(point=point, mean=mean, direction=direction)
    length = np.sqrt(direction @ direction)
    need(length, "direction is zero, so it points nowhere.")
    w.given(
        r"The data has mean $\mu = @$, and a principal direction along $v = @$.", mean, direction
    )
    w.given("A point is $x = @$.", point)
    centered = w.step("Centered", point - mean, r"x - \mu = @ - @", point, mean)
    unit, is_unit = direction, abs(length - 1) < 1e-9
    if not is_unit:
        length = w.step("Length of v", length, r"\sqrt{@}", total("@^2", direction))
        unit = w.step("Unit direction", direction / length, "@ / @", direction, length)
    w.answer("score", "Score", unit @ centered, "@", dot(unit, centered))
    w.mistake(*UNCENTERED, unit @ point)
    message = "Divide v by its length first."
    w.mistake("direction not normalized", message, direction @ centered, when=not is_unit)
