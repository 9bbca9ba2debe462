"""Ensembles: bootstrap samples, averages, votes and boosting."""

from math import comb
from typing import Any

import numpy as np

from swotup.solver.aggregates import statistic_step
from swotup.solver.calculation import Drawn, calculation
from swotup.solver.inputs import MAX_VALUES, count, counts, scalar, vector
from swotup.solver.notation import TinyFloat, each, total
from swotup.solver.sampler import Sampler
from swotup.solver.solution import Array, WorkedSolution, need, one_form, required


@calculation(
    lambda d: {"n": d.integer(4, 15)},
    "n=10",
    "n=10 draws=5",
    asks={
        "left_out": "the chance that a given example is left out",
        "included": "the chance that a given example is in the sample",
        "distinct": "the expected number of distinct examples in the sample",
    },
    n=count("examples in the data", 1),
    draws=count("draws in the sample; n if left out", 1),
)
def bootstrap_inclusion(w: WorkedSolution, n: int, draws: int | None = None) -> None:
    """The chance of being out of bag"""
    k = draws or n
    w.given("A bootstrap sample makes @ draws, with replacement, from @ examples.", k, n)
    out = TinyFloat(np.exp(k * np.log1p(-1 / n)))
    formula = r"(1 - \frac{1}{N})^K = (1 - \frac{1}{@})^{@}"
    out = w.answer("left_out", "Left out", out, formula, n, k, also="included distinct")
    mistakes = [
        (
            "without replacement",
            "An example can be drawn twice. Multiply the chances.",
            1 - k / n,
            k <= n,
        ),
        ("complement", "That is the complement: mind in and out.", 1 - out, True),
        ("1/e for a small N", "1/e is only the limit for a large N.", np.exp(-1), k == n <= 20),
    ]
    for name, message, wrong, applies in mistakes:
        w.mistake(name, message, wrong, when=applies)
    for ask, label, scale, formula, arguments in (
        ("included", "Included", 1, "1 - @", (out,)),
        ("distinct", "Distinct examples", n, r"@ \cdot (1 - @)", (n, out)),
    ):
        w.answer(ask, label, scale * (1 - out), formula, *arguments)
        for name, message, wrong, applies in mistakes:
            w.mistake(name, message, scale * (1 - wrong), when=applies)


def _draw_ensemble(d: Sampler) -> Drawn:
    if d.asks("variance") or d.has("variance members correlation"):
        correlation = d.number(0.1, 0.6, 0.1)
        return {
            "variance": d.integer(2, 12),
            "members": d.pick(4, 5, 10, 20, 25),
            "correlation": correlation,
        }
    # An unsure majority against a sure minority, so that hard and soft votes often differ.
    minority = d.integer(1, 2)
    outputs = d.numbers(minority + 1, 0.55, 0.75, 0.05) + d.numbers(minority, 0.05, 0.35, 0.05)
    return {"outputs": d.shuffled(d.pick(outputs, [round(1 - p, 2) for p in outputs]))}


def _combine(w: WorkedSolution, outputs: Array) -> None:
    if outputs.min() < 0 or outputs.max() > 1:
        w.given("The members of an ensemble predict @.", outputs)
        w.answer("mean", "Mean", *statistic_step("mean", outputs))
        return
    w.given("An ensemble's members give class 1 the probabilities @.", outputs)
    w.given("A probability of at least 0.5 means class 1.", only="vote soft")
    votes = (outputs >= 0.5).astype(int)
    hard, soft = int(votes.mean() >= 0.5), int(round(outputs.mean(), 10) >= 0.5)
    w.answer("mean", "Mean probability", *statistic_step("mean", outputs), also="soft")
    w.too_easy_if(abs(outputs.mean() - 0.5) < 0.005)
    by_vote = ("hard vote for mean", "You counted votes. Average the probabilities.")
    w.mistake(*by_vote, votes.mean())
    w.answer("soft", "Class by mean probability", soft, whole=True)
    w.mistake(*by_vote, hard, when=hard != soft)
    w.note("The members vote @: @ of @ for class 1.", votes, votes.sum(), len(votes))
    if votes.mean() == 0.5:
        w.caveat("The vote is tied; class 1 is taken.")
    w.answer("vote", "Class by hard vote", hard, whole=True)
    message = "You averaged the probabilities. In a hard vote, each member names a class."
    w.mistake("mean for hard vote", message, soft, when=hard != soft)


@calculation(
    _draw_ensemble,
    "outputs=0.6,0.55,0.1",
    "variance=4 members=10 correlation=0.3",
    asks={
        "mean": "the ensemble's output, by averaging",
        "vote": "the class, 0 or 1, by a hard majority vote",
        "soft": "the class, 0 or 1, by the mean probability",
        "variance": "the variance of their average",
    },
    outputs=vector("each member's probability or prediction"),
    variance=scalar("or: the variance of one member", 0),
    members=count("with variance: the number of members", 1),
    correlation=scalar("with variance: their pairwise correlation", -1, 1),
)
def ensemble_average(
    w: WorkedSolution,
    outputs: Any = None,
    variance: Any = None,
    members: Any = None,
    correlation: float = 0,
) -> None:
    """Averaging, voting, an average's variance"""
    one_form(outputs=outputs, variance=variance)
    if outputs is not None:
        _combine(w, outputs)
        return
    required(members=members)
    rho = correlation
    need(
        1 + (members - 1) * rho >= 0,
        f"{members} members cannot all have so negative a correlation.",
    )
    w.given(
        "@ models each have variance @, and each pair has correlation @.", members, variance, rho
    )
    formula = r"\rho \sigma^2 + \frac{1 - \rho}{B} \sigma^2 = @ \cdot @ + \frac{@}{@} \cdot @"
    value = variance * (rho + (1 - rho) / members)
    w.answer("variance", "Variance", value, formula, rho, variance, 1 - rho, members, variance)
    message = "That holds for independent models only. The share ρ of the variance stays."
    w.mistake("correlation ignored", message, variance / members, when=rho)
    message = "The standard deviation falls with √B; the variance falls with B."
    w.mistake("divided by the root", message, variance / members**0.5)


@calculation(
    lambda d: {"voters": d.pick(3, 3, 5), "p": d.number(0.55, 0.9, d.pick(0.01, 0.05))},
    "voters=5 p=0.7",
    asks={"accuracy": "the chance that the majority is right"},
    voters=count("an odd number of voters", 1, 501),
    p=scalar("the chance that one voter is right", 0, 1),
)
def majority_vote_accuracy(w: WorkedSolution, voters: int, p: float) -> None:
    """The chance that a majority is right"""
    need(voters % 2, "voters must be odd, so that no vote is tied.")
    w.given(
        "@ independent classifiers vote on two classes. Each is right with chance @.", voters, p
    )
    k = np.arange(voters // 2 + 1, voters + 1)
    ways = np.array([float(comb(voters, right)) for right in k.tolist()])
    w.note(
        r"Add $\binom{B}{k} p^k (1 - p)^{B - k}$ for each majority $k$, from @ up.",
        k[0],
    )
    spelt = each(r"@ \cdot @^{@} \cdot @^{@}", ways, p, k, 1 - p, voters - k)
    terms = w.step("Terms", ways * p**k * (1 - p) ** (voters - k), "[@]", spelt)
    w.answer("accuracy", "Accuracy", terms.sum(), "@", total("@", terms))
    w.mistake("all right", "That is the chance that all are right. A majority will do.", p**voters)
    w.mistake("smallest majority only", "Add the larger majorities too.", terms[0])
    message = "Multiply each term by the number of ways to choose who is right."
    w.mistake("binomial coefficients left out", message, (terms / ways).sum())


def _draw_boosting(d: Sampler) -> Drawn:
    m = d.size(4, 5, "weights", "examples")
    m = max(m, min(max(d.fixed.get("wrong", [0])), 9))
    drawn = {"wrong": sorted(d.distinct(d.pick(1, 2, 2), 1, m))}
    if d.has("examples"):
        return drawn
    cuts = sorted(d.distinct(m - 1, 0.05, 0.95, 0.05))
    return {**drawn, "weights": np.diff([0, *cuts, 1]).round(2).tolist()}


@calculation(
    _draw_boosting,
    "examples=5 wrong=2",
    "weights=0.1,0.2,0.3,0.4 wrong=1,2",
    asks={
        "weights": "the examples' new weights, scaled to add up to 1",
        "error": r"the weighted error $\epsilon$",
        "alpha": r"the learner's weight $\alpha$",
    },
    wrong=counts("the misclassified examples, counted from 1", 1),
    weights=vector("each example's present weight", 0),
    examples=count("or: the number of examples, equally weighted", 2, MAX_VALUES),
)
def adaboost_round(
    w: WorkedSolution, wrong: Array, weights: Any = None, examples: int | None = None
) -> None:
    """AdaBoost: error, learner's weight, new weights"""
    one_form(weights=weights, examples=examples)
    if examples:
        w.given("AdaBoost starts with equal weights on @ examples.", examples)
        weights = w.step("Weights", np.full(examples, 1 / examples), "w")
    else:
        need(weights.any(), "the weights are all zero. Give a weight above 0.")
        w.given("In a round of AdaBoost, the examples have the weights $w = @$.", weights)
        if abs(weights.sum() - 1) > 1e-9:
            weights = w.step(
                "Scaled to add up to 1", weights / weights.sum(), "w / @", weights.sum()
            )
    m = len(weights)
    need(wrong.max() <= m, f"wrong names example {wrong.max():g}, but there are only {m}.")
    need(
        len(set(wrong)) == len(wrong), "wrong names an example twice. List each one's number once."
    )
    missed = np.isin(np.arange(1, m + 1), wrong)
    need(weights[missed].any(), "the weighted error is 0, so α is infinite and boosting stops.")
    need(weights[~missed].any(), "the weighted error is 1, so α is infinite. Flip the learner.")
    plural = "s" if len(wrong) > 1 else ""
    w.given(f"The new learner misclassifies only example{plural} @, counted from 1.", wrong)
    rule = r"\alpha = \frac{1}{2} \ln \frac{1 - \epsilon}{\epsilon}"
    w.given(f"Use the two-class form, with ${rule}$.", only="alpha weights")
    arguments = weights[missed].sum(), r"\epsilon = @", total("@", weights[missed])
    error = w.answer("error", "Weighted error", *arguments, also="alpha weights")
    counted = ("errors not weighted", "You counted the errors. Add up their weights.")
    w.mistake(*counted, missed.mean(), when=np.ptp(weights))
    if error > 0.5 - 1e-9:
        w.caveat("This learner is no better than chance, so AdaBoost would flip it or stop.")
    formula = r"\alpha = \frac{1}{2} \ln \frac{@}{@}"
    alpha = np.log((1 - error) / error) / 2
    alpha = w.answer("alpha", "Learner's weight", alpha, formula, 1 - error, error, also="weights")
    w.mistake("half left out", "You left out the factor 1/2.", 2 * alpha)
    w.mistake("log10 instead of ln", "You used log10. AdaBoost uses ln.", alpha / np.log(10))
    w.mistake("fraction inverted", "The share that is right, 1 - ε, goes on top.", -alpha)
    up = w.step("Factor if wrong", np.exp(alpha), r"e^{\alpha}")
    down = w.step("Factor if right", np.exp(-alpha), r"e^{-\alpha}")
    factors = np.where(missed, up, down)
    raw = w.step("Reweighted", weights * factors, "[@]", each(r"@ \cdot @", weights, factors))
    z = w.step("Their sum", raw.sum(), "Z")
    w.answer("weights", "New weights", raw / z, "@ / @", raw, z)
    w.mistake("not normalized", "Divide by their sum Z, so that the weights add up to 1.", raw)
    for name, message, other in (
        ("factors swapped", "Wrong examples gain weight, and right ones lose it.", 1 / factors),
        ("right ones not shrunk", "Multiply the right examples by e^(-α) too.", factors**missed),
    ):
        w.mistake(name, message, weights * other / (weights @ other))
