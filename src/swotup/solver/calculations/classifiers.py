"""Linear classifiers: what they predict, and their losses."""

from typing import Any

import numpy as np

from swotup.solver.aggregates import statistic_step
from swotup.solver.calculation import Drawn, calculation
from swotup.solver.inputs import InputSpec, rows, scalar, vector
from swotup.solver.linear import design, features, sigmoid, with_ones
from swotup.solver.notation import MarkdownTable, dot, total
from swotup.solver.sampler import Sampler
from swotup.solver.solution import (
    Array,
    WorkedSolution,
    need,
    one_form,
    required,
    same_length,
    single,
)

FLIPPED = ("sign of z flipped", "You used 1 / (1 + e^z). The sigmoid has e^(-z).")


def _draw_margin(d: Sampler) -> Drawn:
    n = len(d.fixed["x"][0]) if d.has("x") else d.size(2, 2, "w")
    w, b = d.numbers(n, -2, 2, 0.5, zero=False), d.number(-2, 2, 0.5, zero=False)
    if d.asks("margin band"):
        return {"w": d.numbers(n, -4, 4, zero=False)}
    m = d.size(2, 2, "x", "y") if d.asks("distance") else d.size(3, 3, "x", "y")
    drawn = {"w": w, "b": b, "x": d.matrix(m, n, -2, 3)}
    return drawn if d.asks("distance") else {**drawn, "y": d.labels(m, negative=-1)}


def _losses(worked: WorkedSolution, f: Array, y: Array) -> None:
    same_length(x=f, y=y)
    need((abs(y) == 1).all(), "each label in y must be -1 or 1. Write class 0 as -1.")
    m, both = len(y), "hinge perceptron"
    margins = worked.step("Times the labels", y * f, "y f", only=both)
    hinge, plain = np.maximum(0, 1 - margins), np.maximum(0, -margins)
    worked.step("Losses", hinge, r"\max(0,\ 1 - y f)", only="hinge")
    worked.answer("hinge", "Mean hinge loss", *statistic_step("mean", hinge))
    worked.mistake(
        "perceptron loss", "That is max(0, -yf). The hinge is max(0, 1 - yf).", plain.mean()
    )
    unclipped = ("not clipped at 0", "A loss is never negative: take the max with 0.")
    worked.mistake(*unclipped, 1 - margins.mean())
    worked.mistake("sum for mean", "That is the sum. Divide it by m.", hinge.sum(), when=m > 1)
    worked.step("Losses", plain, r"\max(0,\ -y f)", only="perceptron")
    worked.answer("perceptron", "Perceptron loss", *statistic_step("sum", plain))
    worked.mistake("hinge loss", "That is the hinge. Here each loss is max(0, -yf).", hinge.sum())
    worked.mistake(*unclipped, -margins.sum())
    worked.mistake("mean for sum", "That is the mean. Give the sum.", plain.mean(), when=m > 1)


@calculation(
    _draw_margin,
    "w=3,-4 b=1 x=[[1,1],[2,1],[0,1]] y=1,1,-1",
    asks={
        "hinge": "the hinge loss, as a mean over the points",
        "perceptron": "the perceptron loss, as a sum over the points",
        "distance": "each point's distance from the boundary",
        "margin": "the margin: the distance from the boundary to those points",
        "band": "the full width of the band between the two classes",
    },
    w=vector("the weights"),
    b=scalar("the bias"),
    x=InputSpec("a row for each point", (2,)),
    y=vector("their labels, -1 or 1", -1, 1),
)
def margin_losses(
    worked: WorkedSolution, w: Array, b: Any = None, x: Any = None, y: Any = None
) -> None:
    """Hinge and perceptron loss; the SVM margin"""
    need(w.any(), "w is zero, so there is no boundary.")
    pointwise = "hinge perceptron distance"
    worked.given(r"A classifier has $f(x) = w \cdot x + b$ with $w = @$.", w, only="margin band")
    worked.given("For the margin, the nearest points have $y f(x) = 1$.", only="margin band")
    formula = r"\|w\| = \sqrt{@}"
    norm = worked.step(
        "Norm", np.sqrt(w @ w), formula, total("@^2", w), only="distance margin band"
    )
    for ask, top, other in (("margin", 1, "full band"), ("band", 2, "margin on one side")):
        worked.answer(
            ask, ask.title(), top / norm, r"\frac{@}{\|w\|} = \frac{@}{@}", top, top, norm
        )
        worked.mistake("margin and band swapped", f"That is the {other}.", (3 - top) / norm)
        worked.mistake("norm squared", "Take the square root of the sum of squares.", top / norm**2)
    if x is None and y is None:
        return
    required(b=b, x=x)
    need(x.shape[1] == len(w), f"w has length {len(w)}, but the rows of x have {x.shape[1]}.")
    worked.given(
        r"The scores are $f(x) = w \cdot x + b$, with $w = @$ and $b = @$.", w, b, only=pointwise
    )
    labelled = {} if y is None else {"$y$": y}
    columns = {"Point": range(1, len(x) + 1), **features(with_ones(x)), **labelled}
    worked.given("@", MarkdownTable(columns, upright=True), only=pointwise)
    f = x @ w + b
    for i, point in enumerate(x, 1):
        worked.step(f"Point {i}", f[i - 1], "f = @ + @", dot(w, point), b)
    worked.answer(
        "distance", "Distances", abs(f) / norm, r"\frac{|f|}{\|w\|} = @ / @", abs(f), norm
    )
    worked.mistake("not divided by the norm", "Divide each |f| by the length of w.", abs(f))
    worked.mistake("sign kept", "A distance is never negative.", f / norm, when=(f < 0).any())
    if y is not None:
        _losses(worked, f, y)


def _draw_logistic(d: Sampler) -> Drawn:
    if d.asks("sigmoid"):
        return {"z": d.number(-3, 3, 0.1, zero=False)}
    if d.asks("boundary"):
        return {"theta": [d.number(-9, 9, zero=False), d.number(-4, 4, 0.5, zero=False)]}
    n = np.shape(d.fixed["theta"])[-1] - 1 if d.has("theta") else d.size(2, 2, "x")
    x = d.fixed.get("x") or d.numbers(max(n, 1), -2, 3, zero=False)
    if d.asks("class"):
        return {"theta": d.matrix(3, n + 1, -1.5, 1.5, 0.5), "x": x}
    # The intercept is set last, to put the score where the sigmoid is not yet flat.
    weights = d.numbers(len(x), -1.5, 1.5, 0.1, zero=False)
    z = d.number(-0.8, 0.8, 0.1, zero=False) * (1 if d.asks("label") else 3)
    return {"theta": [round(z - float(np.dot(weights, x)), 6), *weights], "x": x}


def _one_versus_all(w: WorkedSolution, theta: Array, x: Array) -> None:
    w.given("One-versus-all logistic regression has a row for each class, intercept first:")
    w.given(r"$$\Theta = @,\quad x = @$$", theta, x)
    z = (theta @ design(x[None], theta)[0]).round(10)
    for k, row in enumerate(theta, 1):
        w.step(f"Class {k}", z[k - 1], "z = @ + @", row[0], dot(row[1:], x))
    w.step("Probabilities", sigmoid(z), r"\sigma(z)")
    if (z == z.max()).sum() > 1:
        w.caveat("Several classes tie for the highest probability; the first is taken.")
    w.answer("class", "Most probable class", z.argmax() + 1, whole=True)
    w.mistake(*FLIPPED, z.argmin() + 1)


def _boundary(w: WorkedSolution, theta: Array, threshold: float) -> None:
    if not theta[1]:
        w.caveat("The weight is zero, so there is no boundary.")
        return
    formula = r"z = \ln \frac{@}{1 - @}"
    cut = np.log(threshold / (1 - threshold))
    cut = w.step("Score on the boundary", cut, formula, threshold, threshold, only="boundary")
    formula = r"x = \frac{z - \theta_0}{\theta_1} = \frac{@ - @}{@}"
    w.answer("boundary", "Boundary", (cut - theta[0]) / theta[1], formula, cut, *theta)
    w.mistake(
        "sign of the intercept", "Moving θ0 across flips its sign.", (cut + theta[0]) / theta[1]
    )
    message = "The threshold applies to the probability, not to the score z."
    w.mistake("threshold on the score", message, (threshold - theta[0]) / theta[1])


@calculation(
    _draw_logistic,
    "theta=-3,1.5 x=2.5",
    "theta=[[1,-1],[0,0.5],[-2,1]] x=2",
    "z=1.2",
    asks={
        "probability": "the probability of class 1",
        "negative": "the probability of class 0",
        "label": "the predicted label, 0 or 1",
        "boundary": "the value of $x$ on the decision boundary",
        "class": "the predicted class, counted from 1",
        "sigmoid": r"the sigmoid $\sigma(z)$",
    },
    theta=rows("the parameters, intercept first; a row a class for one-versus-all"),
    x=vector("one example, without the leading 1"),
    threshold=scalar("the least probability that gives class 1", 0, 1),
    z=scalar("or: a score, for its sigmoid"),
)
def logistic_prediction(
    w: WorkedSolution, theta: Any = None, x: Any = None, threshold: float = 0.5, z: Any = None
) -> None:
    """Probability, label, boundary; one-versus-all"""
    one_form(theta=theta, z=z)
    rule = r"\frac{1}{1 + e^{-z}} = \frac{1}{1 + e^{@}}"
    if theta is None:
        w.given("A unit's score is $z = @$.", z)
        w.mistake(*FLIPPED, 1 - w.answer("sigmoid", "Sigmoid", sigmoid(z), rule, -z))
        return
    if theta.ndim == 2 and len(theta) > 1:
        _one_versus_all(w, *required(theta=theta, x=x))
        return
    theta = theta.ravel()
    need(0 < threshold < 1, "threshold must lie strictly between 0 and 1.")
    w.given(r"Logistic regression has $\theta = @$, intercept first.", theta)
    w.given("It predicts 1 when the probability is at least @.", threshold, only="label boundary")
    if len(theta) == 2:
        _boundary(w, theta, threshold)
    if x is None:
        return
    w.given("An example has $x = @$.", single(x), only="probability negative label")
    z = round(theta @ design(x[None], theta)[0], 10)
    z = w.step("Score", z, r"z = \theta^T x = @ + @", theta[0], dot(theta[1:], x))
    p = w.answer("probability", "Probability", sigmoid(z), rule, -z, also="negative label")
    w.mistake(*FLIPPED, 1 - p)
    w.mistake("sigmoid left out", "That is the score. Pass it through the sigmoid.", z)
    w.answer("negative", "Probability of class 0", 1 - p, "1 - @", p)
    w.mistake("class 1 for class 0", "That is the probability of class 1. Take it from 1.", p)
    label, by_score = int(p >= threshold), int(z >= threshold)
    w.note("@ is @ the threshold @.", p, "at least" if label else "below", threshold)
    w.answer("label", "Label", label, whole=True)
    message = "Compare the probability with the threshold, not the score z."
    w.mistake("threshold on the score", message, by_score, when=by_score != label)
