"""How well a regression fits: squared errors and R²."""

from typing import Any

import numpy as np

from swotup.solver.aggregates import statistic_step
from swotup.solver.calculation import Drawn, calculation
from swotup.solver.inputs import count, scalar, vector
from swotup.solver.linear import LAM, THETA
from swotup.solver.notation import MarkdownTable, total
from swotup.solver.sampler import Sampler
from swotup.solver.solution import Array, WorkedSolution, need, one_form, required, same_length

FIT = {"targets": vector("the true values"), "predictions": vector("the predicted values")}


def _draw_fit(d: Sampler) -> Drawn:
    m = d.size(3, 4, "targets", "predictions")
    targets = d.fixed.get("targets") or d.with_whole_mean(m, 3, 15)
    return {"targets": targets, "predictions": [round(y + d.number(-3, 3), 6) for y in targets]}


def _errors(w: WorkedSolution, targets: Array, predictions: Array) -> Array:
    same_length(targets=targets, predictions=predictions)
    w.given("@", MarkdownTable({"Target": targets, "Prediction": predictions}))
    errors: Array = w.step("Errors", predictions - targets, r"\hat{y} - y")
    w.too_easy_if(np.count_nonzero(errors) < 2)
    return errors


def _draw_cost(d: Sampler) -> Drawn:
    if not d.has("lam theta"):
        return _draw_fit(d)
    return {**_draw_fit(d), "theta": d.numbers(3, -3, 3, zero=False), "lam": d.pick(0.5, 1, 2)}


@calculation(
    _draw_cost,
    "targets=3,5,8 predictions=4,5,6",
    "targets=3,5,8 predictions=4,5,6 theta=2,1,-3 lam=0.5",
    asks={
        "mse": "the mean squared error, with the factor $1/m$",
        "sse": "the sum of squared errors",
        "cost": "the cost $J$, with the factor $1/(2m)$",
    },
    **FIT,
    theta=THETA._replace(about="for a ridge penalty: the parameters, intercept first"),
    lam=LAM,
)
def squared_error_cost(
    w: WorkedSolution, targets: Array, predictions: Array, theta: Any = None, lam: Any = None
) -> None:
    """SSE, MSE and the cost J, also with ridge"""
    errors, m = _errors(w, targets, predictions), len(targets)
    sse = w.answer("sse", "SSE", errors @ errors, "@", total("@^2", errors), also="mse cost")
    late = ("squared after summing", "Square each error first, then add them.")
    w.mistake(*late, errors.sum() ** 2, when=m > 1)
    w.mistake("errors not squared", "You added the errors' sizes. Square them.", abs(errors).sum())
    w.answer("mse", "MSE", sse / m, r"\frac{SSE}{m} = \frac{@}{@}", sse, m)
    w.mistake("1/m and 1/2m swapped", "You divided by 2m. The MSE divides by m.", sse / (2 * m))
    w.mistake(*late, errors.mean() ** 2, when=m > 1)
    w.mistake("sum for mean", "That is the sum. Divide it by m.", sse, when=m > 1)
    if theta is None and not lam:
        cost = w.answer(
            "cost", "Cost", sse / (2 * m), r"J = \frac{SSE}{2m} = \frac{@}{@}", sse, 2 * m
        )
        w.mistake(*late, errors.mean() ** 2 / 2, when=m > 1)
    else:
        required(theta=theta, lam=lam)
        need(len(theta) > 1, "theta needs the intercept and at least one weight.")
        w.given(
            r"Ridge adds $\lambda \sum_{j=1}^n \theta_j^2$ to the squared errors, with "
            r"$\theta = @$, intercept first, and $\lambda = @$.",
            theta,
            lam,
            only="cost",
        )
        penalty = lam * theta[1:] @ theta[1:]
        w.step("Penalty", penalty, r"@ \cdot (@)", lam, total("@^2", theta[1:]))
        formula = r"J = \frac{SSE + \text{penalty}}{2m} = \frac{@ + @}{@}"
        cost = w.answer("cost", "Cost", (sse + penalty) / (2 * m), formula, sse, penalty, 2 * m)
        message = "You penalized the intercept. The penalty starts at θ1."
        w.mistake("intercept penalized", message, cost + lam * theta[0] ** 2 / (2 * m), when=lam)
        w.mistake("penalty left out", "You left out the penalty.", sse / (2 * m), when=lam)
    w.mistake("1/m and 1/2m swapped", "You divided by m. This cost divides by 2m.", 2 * cost)


def _draw_r2(d: Sampler) -> Drawn:
    if d.asks("from_correlation"):
        return {"r": d.pick(-1, 1) * d.number(0.3, 0.95, 0.05)}
    return _draw_fit(d)


@calculation(
    _draw_r2,
    "targets=1,2,4 predictions=1.5,2,3.5",
    "r=-0.8",
    asks={"r2": "$R^2$", "from_correlation": "$R^2$ on the training data"},
    **FIT,
    r=scalar("or: the correlation behind a least-squares line", -1, 1),
)
def r_squared(
    w: WorkedSolution, targets: Any = None, predictions: Any = None, r: Any = None
) -> None:
    """The coefficient of determination"""
    one_form(targets=targets, r=r)
    if r is not None:
        w.given(
            "A line with an intercept is fitted by least squares to data with correlation $r = @$.",
            r,
        )
        w.answer("from_correlation", "R²", r**2, "r^2 = @^2", r)
        for unsquared in (r, -r):
            w.mistake("r not squared", "That is the correlation. Square it.", unsquared)
        w.mistake("sign kept", "A square is never negative.", -(r**2), when=r < 0)
        return
    errors = _errors(w, *required(targets=targets, predictions=predictions))
    need(np.ptp(targets), "the targets are constant, so R² has a zero denominator.")
    sse = w.step("Squared errors", errors @ errors, "SSE = @", total("@^2", errors))
    spread = targets - w.step("Mean target", *statistic_step("mean", targets))
    formula = r"SST = \sum (y - \bar{y})^2 = @"
    sst = w.step("Total squares", spread @ spread, formula, total("@^2", spread))
    w.answer("r2", "R²", 1 - sse / sst, r"1 - \text{SSE} / \text{SST} = 1 - \frac{@}{@}", sse, sst)
    if sse > sst:
        w.remark("It is negative: the model does worse than always predicting the mean.")
    w.mistake("not subtracted from 1", "That is SSE / SST. Subtract it from 1.", sse / sst)
    guessed = predictions - predictions.mean()
    w.mistake(
        "squared correlation",
        "That is the squared correlation, which equals R² only for a least-squares fit.",
        (guessed @ spread) ** 2 / (guessed @ guessed * sst),
    )
    message = "SST squares the targets' distances from their mean, not the targets."
    w.mistake("SST not centered", message, 1 - sse / (targets @ targets))


@calculation(
    lambda d: {
        "r2": d.number(0.4, 0.9, 0.01),
        "m": d.fixed.get("p", 6) + d.integer(4, 18),
        "p": d.integer(2, 6),
    },
    "r2=0.8 m=20 p=4",
    asks={"adjusted": "the adjusted $R^2$"},
    r2=scalar("the plain R²", high=1),
    m=count("samples", 1),
    p=count("predictors, without the intercept"),
)
def adjusted_r_squared(w: WorkedSolution, r2: float, m: int, p: int) -> None:
    """R² adjusted for the number of predictors"""
    need(m > p + 1, "m must be above p + 1, or the denominator m - p - 1 is zero or negative.")
    w.given("A model with @ predictors and an intercept has $R^2 = @$ on @ samples.", p, r2, m)
    ratio = (m - 1) / (m - p - 1)
    ratio = w.step("Correction", ratio, r"\frac{m - 1}{m - p - 1} = \frac{@}{@}", m - 1, m - p - 1)
    formula = r"1 - (1 - R^2) \cdot @ = 1 - @ \cdot @"
    w.answer("adjusted", "Adjusted R²", 1 - (1 - r2) * ratio, formula, ratio, 1 - r2, ratio)
    message = "The denominator is m - p - 1: the intercept costs one too."
    w.mistake("denominator m - p", message, 1 - (1 - r2) * (m - 1) / (m - p))
    w.mistake("fraction inverted", "m - 1 goes on top.", 1 - (1 - r2) / ratio)
    w.mistake("R² scaled", "Scale 1 - R², not R², and subtract that from 1.", r2 * ratio)
