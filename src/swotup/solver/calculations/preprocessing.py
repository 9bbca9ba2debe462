"""Preparing features: filling gaps, scaling, and making new ones."""

from itertools import combinations_with_replacement
from math import comb
from typing import Any

import numpy as np

from swotup.solver.aggregates import aggregate, observed, statistic_step
from swotup.solver.calculation import Drawn, calculation
from swotup.solver.calculations.tables import GAP_AS_ZERO
from swotup.solver.inputs import MAX_VALUES, choice, column, count, scalar, vector
from swotup.solver.notation import each, total
from swotup.solver.sampler import Sampler
from swotup.solver.solution import Array, WorkedSolution, need, one_form, required

SCALINGS = {
    "min-max": ("min-max scaling, to the interval from 0 to 1", r"(x - x_{\min}) / \text{range}"),
    "range": ("range scaling: only divide by the range", r"x / \text{range}"),
    "centering": ("centering on the mean", r"x - \mu"),
    "mean-normalization": (
        "mean normalization: subtract the mean, and divide by the range",
        r"(x - \mu) / \text{range}",
    ),
}


def _draw_impute(d: Sampler) -> Drawn:
    strategy = d.variant("strategy", "mean", "median", "median", "mode")
    values = [*d.distinct(d.integer(3, 5), 2, 20), d.integer(25, 60)]
    if strategy == "mode":
        values += [values[0], *d.pick([values[0], values[1]], [values[1]])]
    return {"values": d.shuffled(values + [None] * d.integer(1, 2)), "strategy": strategy}


@calculation(
    _draw_impute,
    "values=4,?,10,3,40 strategy=median",
    asks={"fill": "the value that fills the gaps under <strategy> imputation"},
    values=column("the column"),
    strategy=choice("mean", "median", "mode"),
)
def impute_missing(w: WorkedSolution, values: Array, strategy: str = "mean") -> None:
    """The value that fills a column's gaps"""
    seen = observed(values)
    need(len(seen), "every value is missing, so there is nothing to fill the gaps from.")
    w.given("A column holds: @.", values)
    if strategy == "mode":
        w.given("The mode is the most frequent value; of several, the smallest.")
    w.note("Use only the @ observed values.", len(seen))
    if strategy == "median" and len(seen) % 2 == 0:
        w.note("Their number is even, so the median is the mean of the middle two.")
    w.answer("fill", "Fill value", *statistic_step(strategy, seen))
    if strategy == "mean":
        w.mistake(*GAP_AS_ZERO, seen.sum() / len(values), when=len(seen) < len(values))
        return
    w.mistake(f"mean for {strategy}", f"That is the mean, not the {strategy}.", seen.mean())
    middle = aggregate("mean", seen[(len(seen) - 1) // 2 : len(seen) // 2 + 1])
    message = "You took the middle of the unsorted list. Sort it first."
    w.mistake("not sorted", message, middle, when=strategy == "median")


def _draw_z(d: Sampler) -> Drawn:
    values = d.with_whole_mean(d.integer(3, 4) if d.asks("scores") else d.integer(4, 5), 1, 15)
    drawn = {"values": values, "ddof": d.pick(0, 1, 1)}
    return {**drawn, "x": d.pick(*d.fixed.get("values", values))} if d.asks("z") else drawn


@calculation(
    _draw_z,
    "values=2,4,4,10 ddof=1 x=10",
    asks={
        "z": "the z-score of <x>",
        "scores": "the z-score of each value",
        "std": "the standard deviation",
    },
    values=vector("the column"),
    ddof=count("1 divides by m - 1, and 0 by m", 0, 1),
    x=scalar("one value to standardize"),
)
def z_score(w: WorkedSolution, values: Array, ddof: int = 1, x: float | None = None) -> None:
    """Standard deviation and z-scores"""
    m = len(values)
    need(np.ptp(values), "the values are constant, so the standard deviation is zero.")
    name, divisor = ("sample", "m - 1") if ddof else ("population", "m")
    w.given("A column holds: @.", values)
    w.given(f"Use the {name} standard deviation, which divides by ${divisor}$ (ddof {ddof}).")
    mean = w.step("Mean", *statistic_step("mean", values))
    squares = ((values - mean) ** 2).sum()
    formula = rf"\frac{{\sum (x - \mu)^2}}{{{divisor}}} = (@) / @"
    variance = w.step(
        "Variance", squares / (m - ddof), formula, total("@^2", values - mean), m - ddof
    )
    formula = r"\sigma = \sqrt{@}"
    std = w.answer("std", "Standard deviation", variance**0.5, formula, variance, also="z scores")
    other = np.sqrt(squares / (m - 1 + ddof))
    other_ddof = ("the other ddof", f"You used ddof {1 - ddof}. Divide the squares by {divisor}.")
    w.mistake(*other_ddof, other)
    w.mistake("variance for std", "That is the variance. Take its square root.", variance)

    def standardize(ask: str, label: str, x: Any) -> None:
        formula = r"\frac{x - \mu}{\sigma} = (@ - @) / @"
        w.answer(ask, label, (x - mean) / std, formula, x, mean, std)
        w.mistake(*other_ddof, (x - mean) / other)
        w.mistake("variance for std", "Divide by σ, not by the variance.", (x - mean) / variance)
        w.mistake("mean not subtracted", "Subtract the mean before you divide.", x / std)

    standardize("scores", "z-scores", values)
    if x is not None:
        standardize("z", "z-score", x)


@calculation(
    lambda d: {"values": d.with_whole_mean(4, 2, 30), "variant": d.pick(*SCALINGS)},
    "values=2,4,6,12 variant=min-max",
    asks={"scaled": "the new values, in order"},
    values=vector("the column"),
    variant=choice(*SCALINGS),
)
def range_scaling(w: WorkedSolution, values: Array, variant: str = "min-max") -> None:
    """Min-max and range scaling, and centering"""
    name, rule = SCALINGS[variant]
    w.given(f"A column holds: @.\n\nApply {name}.", values)
    low, high, mean = values.min(), values.max(), values.mean()
    if variant in ("centering", "mean-normalization"):
        mean = w.step("Mean", *statistic_step("mean", values))
    shift = {"min-max": low, "range": 0}.get(variant, mean)
    swapped = values - (mean if variant == "min-max" else low)
    message = f"Subtract the {'minimum' if variant == 'min-max' else 'mean'} from each value."
    if variant == "centering":
        w.answer("scaled", "Centered", values - mean, f"{rule} = @ - @", values, mean)
        w.mistake("mean and min swapped", message, swapped)
        return
    need(high > low, "the values are constant, so their range is zero.")
    spread = w.step("Range", high - low, r"x_{\max} - x_{\min} = @ - @", high, low)
    w.answer(
        "scaled", "Scaled", (values - shift) / spread, f"{rule} = @ / @", values - shift, spread
    )
    w.mistake("divided by the max", "You took x / max. Use the range, max - min.", values / high)
    if variant == "range":
        message = "That is min-max scaling. Here, only divide by the range."
        w.mistake("min subtracted", message, (values - low) / spread)
        return
    w.mistake("max for range", "Divide by max - min, not by the max.", (values - shift) / high)
    w.mistake("mean and min swapped", message, swapped / spread)


def _draw_transform(d: Sampler) -> Drawn:
    if d.asks("angle") or d.has("angle"):
        return {"angle": 90 * d.integer(0, 3) + d.number(10, 80, 5)}
    if d.asks("interaction"):
        return {"x": d.distinct(2, 3, 15)}
    n = d.size(1, 2 if d.fixed.get("degree", 2) == 2 else 1, "x")
    return {"x": d.distinct(n, 3, 9), "degree": d.pick(3, 4) if n == 1 else 2}


@calculation(
    _draw_transform,
    "x=3,5 degree=2",
    "angle=210",
    asks={
        "polynomial": "the polynomial features up to degree <degree>, in that order",
        "interaction": "their interaction feature",
        "angle": "its two encoded features: the sine, then the cosine",
    },
    x=vector("one example's features"),
    degree=count("the highest degree", 1, 12),
    angle=scalar("or: an angle in degrees", -1e6, 1e6),
)
def feature_transform(
    w: WorkedSolution, x: Any = None, degree: int | None = None, angle: float | None = None
) -> None:
    """Polynomial, interaction and angle features"""
    one_form(x=x, angle=angle)
    if angle is not None:
        w.given("A wind direction is @ degrees.", angle)
        turn = w.step("In radians", np.deg2rad(angle), r"@ \cdot \pi / 180", angle)
        encoded = np.array([np.sin(turn), np.cos(turn)])
        w.answer("angle", "Sine and cosine", encoded, r"[\sin @,\ \cos @]", turn, turn)
        message = "You took the degrees as radians. Multiply by π/180 first."
        w.mistake("degrees as radians", message, [np.sin(angle), np.cos(angle)])
        w.mistake("cosine first", "The sine comes first, then the cosine.", encoded[::-1])
        return
    n = len(x)
    symbols = ["x"] if n == 1 else [f"x_{{{j}}}" for j in range(1, n + 1)]
    w.given("An example has $@$.", each("@ = @", symbols, x))
    added = ("sum for product", "You added the features. An interaction multiplies them.")
    if n == 1:
        required(degree=degree)
    else:
        factors = each("@", x, joint=r" \cdot ")
        w.answer("interaction", "Interaction", x.prod(), "@", factors)
        w.mistake(*added, x.sum())
    if degree is None:
        return
    need(comb(n + degree, degree) <= MAX_VALUES, f"that makes over {MAX_VALUES:,} features.")
    terms = [
        list(term)
        for k in range(1, degree + 1)
        for term in combinations_with_replacement(range(n), k)
    ]

    def term_latex(term: list[int]) -> str:
        powers = {symbols[j]: term.count(j) for j in term}
        return " ".join(name if k == 1 else f"{name}^{{{k}}}" for name, k in powers.items())

    order = ["1", *map(term_latex, terms)]
    w.given("Ascending order, with the constant first, is $@$.", order, only="polynomial")
    products = np.array([1, *(x[term].prod() for term in terms)])
    spelt = [each("@", x[term], joint=r" \cdot ") for term in terms]
    w.answer("polynomial", "Features", products, "@", ["1", *spelt])

    def summed(powers: bool) -> list[Any]:
        wrong = (
            x[term].sum() if (len(set(term)) == 1) == powers else x[term].prod() for term in terms
        )
        return [1, *wrong]

    message = "You multiplied by the exponent. A power multiplies x by itself."
    w.mistake("multiple for power", message, summed(powers=True), when=degree > 1)
    w.mistake(*added, summed(powers=False), when=n > 1 and degree > 1)
