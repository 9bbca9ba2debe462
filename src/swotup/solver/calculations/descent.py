"""Gradients of a polynomial, and descending along them."""

from typing import Any

import numpy as np

from swotup.model.notes import Curve, Plot
from swotup.solver.calculation import Drawn, calculation
from swotup.solver.inputs import InputSpec, count, scalar, vector
from swotup.solver.linear import ALPHA
from swotup.solver.notation import MarkdownTable, each, points
from swotup.solver.polynomial import Polynomial, parse_polynomial
from swotup.solver.sampler import Sampler
from swotup.solver.solution import LARGEST, Array, WorkedSolution, need, required, single

MAX_STEPS = 200
FUNCTION = InputSpec("a polynomial, such as (w-3)^2 or x^2+3*x*y", text=True, longest=200)


def _function_given(w: WorkedSolution, f: str, name: str, point: Array) -> tuple[Polynomial, str]:
    """Adds the polynomial to the question, and returns it with its variables in LaTeX."""
    function = parse_polynomial(f)
    variables = ", ".join(function.variables)
    need(len(point) == len(function.variables), f"{name} needs one value for each of: {variables}.")
    symbols = r",\ ".join(function.symbols())
    w.given("Let $J(@) = @$.", symbols, function.latex())
    return function, symbols if len(point) == 1 else f"[{symbols}]"


def _variable_count(d: Sampler, most: int, point: str) -> int:
    if d.has("f"):
        return len(parse_polynomial(d.fixed["f"]).variables)
    return d.size(1, most, point, "variables")


def _draw_descent(d: Sampler) -> Drawn:
    n = _variable_count(d, 1 if d.asks("stop limit") else 2, "start")
    a, b, c = d.integer(1, 4), d.number(-8, 8, zero=False), d.integer(1, 9)
    f = f"{a}w^2 + {b}w + {c}" if n == 1 else f"{a}x^2 + {d.pick(-1, 1)}x*y + {d.integer(1, 3)}y^2"
    drawn: Drawn = {"f": f, "start": d.numbers(n, -3, 4, zero=False)}
    if d.asks("stop") or d.has("tolerance"):
        a = d.pick(1, 2, 4, 5)
        quick = {"f": f"{a}w^2 + {c}"} if n == 1 else {}
        return {**drawn, **quick, "alpha": d.pick(0.4, 0.45, 0.6) / a, "tolerance": 0.001}
    if d.asks("point"):
        drawn |= {
            "alpha": d.pick(0.05, 0.1, 0.1, 0.2),
            "steps": d.pick(1, 2, 2, 3 if n == 1 else 1),
        }
    return drawn


def _plot(f: Polynomial, path: list[Array]) -> Plot:
    axes = np.array(path).T
    if len(axes) == 1:
        margin = np.ptp(axes) / 2 + 1
        grid = np.linspace(axes.min() - margin, axes.max() + margin, 40)
        line, marks, labels = (grid, f([grid])), (axes[0], f(axes)), (f.variables[0], "J")
    else:
        line = marks = (axes[0], axes[1])
        labels = f.variables[0], f.variables[1]
    curves = (
        Curve("J" if len(axes) == 1 else "path", points=points(*line)),
        Curve("start", points=points(*marks)[:1], dots=True),
        Curve("after each step", points=points(*marks)[1:], dots=True),
    )
    return Plot(curves, x_label=labels[0], y_label=labels[1])


def _answer_rate_limit(w: WorkedSolution, f: Polynomial) -> None:
    a = f.terms[(2,)]
    w.note(
        r"Each step multiplies the distance from the minimum by $1 - 2 \cdot @ \cdot \alpha$, "
        "which must lie between -1 and 1.",
        a,
        only="limit",
    )
    w.answer("limit", "Limit of α", 1 / a, r"\frac{2}{2 \cdot @}", a)
    message = "That rate lands on the minimum in one step. Up to twice as much still converges."
    w.mistake("one-step rate", message, 1 / (2 * a))
    w.mistake("factor 2 left out", "The derivative of aw² is 2aw, not aw.", 2 / a)


def _answer_stop(
    w: WorkedSolution, f: Polynomial, advance: Any, start: Array, tolerance: float
) -> list[Array]:
    """Adds the answer for the step at which the descent stops, and returns the path to it."""
    w.given("It stops after the first step that lowers $J$ by less than @.", tolerance, only="stop")
    path, costs = [start], [w.carry(f(start))]
    while len(path) == 1 or round(costs[-2] - costs[-1], 12) >= tolerance:
        need(len(path) <= MAX_STEPS, f"J is still falling after {MAX_STEPS} steps.")
        path.append(w.carry(advance(path[-1])))
        costs.append(w.carry(f(path[-1])))
        need(abs(costs[-1]) < LARGEST, "J grows too large in size: the descent diverges.")
    drops, shown = -np.diff(costs), [f"{cost:.6f}" for cost in costs]
    table = {"Step": range(len(path)), "Point": path, "$J$": shown, "Decrease": ["", *drops]}
    w.note("@", MarkdownTable(table, upright=True), only="stop")
    if drops[-1] < -1e-12:
        w.caveat("The last step raised J: the learning rate is too large.", only="stop")
    w.too_easy_if(len(drops) > 6)
    w.answer("stop", "Last step", len(drops), whole=True)
    message = "Count the step that makes the small decrease, too."
    w.mistake("last step not counted", message, len(drops) - 1)
    return path


@calculation(
    _draw_descent,
    "f=(w-3)^2 start=0 alpha=0.1 steps=2",
    "f=x^2+3*x*y+4y^2 start=1,-1 alpha=0.1",
    "f=w^2 start=1 alpha=0.4 tolerance=0.001",
    asks={
        "point": "the point after step <steps>",
        "gradient": "the gradient of $J$ there",
        "stop": "the number of steps that it takes",
        "limit": "the learning rate from which gradient descent on $J$ no longer converges",
    },
    f=FUNCTION,
    start=vector("the starting point, its variables in alphabetical order"),
    alpha=ALPHA,
    steps=count("steps to take", 1, MAX_STEPS),
    tolerance=scalar("stop when a step lowers f by less than this", 1e-12),
    variables=count("variables to draw", 1, 2),
)
def descent_on_a_function(
    w: WorkedSolution,
    f: str,
    start: Array,
    alpha: Any = None,
    steps: int = 1,
    tolerance: Any = None,
) -> None:
    """Gradient descent on a polynomial"""
    function, symbols = _function_given(w, f, "start", start)
    partials = [function.derivative(j) for j in range(len(start))]

    def gradient(point: Array) -> Array:
        return np.array([partial(point) for partial in partials])

    w.given("Take the point $@ = @$.", symbols, single(start), only="gradient")
    rules = [partial.latex() for partial in partials]
    w.note("Differentiate: $g = @$", rules if len(rules) > 1 else rules[0])
    first = gradient(start)
    w.answer("gradient", "Gradient", single(first), "g(@)", each("@", start))
    w.mistake("value for gradient", "That is J itself. Differentiate it first.", function(start))
    w.mistake("sign reversed", "The gradient points uphill; that is its negative.", single(-first))
    if max(function.terms, default=()) == (2,) and function.terms[(2,)] > 0:
        _answer_rate_limit(w, function)
    if alpha is None:
        if steps > 1 or tolerance:
            required(alpha=alpha)
        return
    at_once = ", and updates all variables at once" if len(start) > 1 else ""
    template = rf"Gradient descent starts at $@ = @$ with $\alpha = @${at_once}."
    w.given(template, symbols, single(start), alpha, only="point stop")
    path, uphill, unscaled = [start], start, start
    for step in range(1, steps + 1):
        here, slope = path[-1], w.carry(gradient(path[-1]))
        after = here - alpha * slope
        need(
            abs(function(after)) < LARGEST, f"the descent diverges: J is too large at step {step}."
        )
        formula = r"@ - \alpha g = @ - @ \cdot @"
        arguments = symbols, single(here), alpha, single(slope)
        w.step(f"Step {step}", single(after), formula, *arguments, only="point")
        path.append(w.carry(after))
        uphill, unscaled = uphill + alpha * gradient(uphill), unscaled - gradient(unscaled)
    w.answer("point", "Point", single(path[-1]), shown=False)
    if function(path[-1]) > function(start):
        w.remark("J has risen: the learning rate is too large.")
    w.mistake("stepped uphill", "You added the gradient. Subtract it.", single(uphill))
    message = "Multiply the gradient by the learning rate."
    w.mistake("alpha left out", message, single(unscaled), when=alpha != 1)
    message = "You kept the first gradient. Work it out again at each new point."
    w.mistake("gradient reused", message, single(start - steps * alpha * first), when=steps > 1)
    if tolerance is not None:
        path = _answer_stop(
            w, function, lambda point: point - alpha * gradient(point), start, tolerance
        )
    w.plot = _plot(function, path)


def _draw_check(d: Sampler) -> Drawn:
    n = _variable_count(d, 1, "point")
    f = f"{d.integer(1, 3)}w^3 + {d.number(-5, 5, zero=False)}w{d.pick('', '^2')}"
    return {"f": f, "point": d.numbers(n, -2, 3, zero=False), "eps": d.pick(0.1, 0.2, 0.5)}


@calculation(
    _draw_check,
    "f=w^3-2w point=2 eps=0.1",
    asks={"estimate": "the central-difference estimate of the gradient"},
    f=FUNCTION,
    point=vector("the point, its variables in alphabetical order"),
    eps=scalar("the small step ε", 1e-6),
)
def numerical_gradient(w: WorkedSolution, f: str, point: Array, eps: float) -> None:
    """Gradient checking by central differences"""
    function, symbols = _function_given(w, f, "point", point)
    w.given(r"Check its gradient at $@ = @$, with $\epsilon = @$.", symbols, single(point), eps)
    w.note(r"Go $\epsilon$ to each side, and divide the difference in $J$ by $2 \epsilon$.")
    nudges = eps * np.eye(len(point))
    above, below = (function((point + sign * nudges).T) for sign in (1, -1))
    estimate = (above - below) / (2 * eps)
    # Three decimals would hide the very difference that is being measured.
    digits = "{:.10g}".format
    for nudge, high, low, slope in zip(nudges, above, below, estimate, strict=True):
        ends = (", ".join(map(digits, end)) for end in (point + nudge, point - nudge))
        formula = r"\frac{J(@) - J(@)}{2 \epsilon} = \frac{@ - @}{@}"
        less = digits(low) if low >= 0 else f"({digits(low)})"
        w.step("Slope", slope, formula, *ends, digits(high), less, 2 * eps)
    w.answer("estimate", "Estimate", single(estimate), shown=len(point) > 1)
    w.mistake("divided by eps", "The two points lie 2ε apart. Divide by 2ε.", single(2 * estimate))
    message = "That is the one-sided difference. Go ε to each side."
    w.mistake("one-sided difference", message, single((above - function(point)) / eps))
    exact = np.array([function.derivative(j)(point) for j in range(len(point))])
    message = "That is the exact derivative. Work out the estimate."
    w.mistake("exact derivative", message, single(exact), when=eps >= 0.1)
