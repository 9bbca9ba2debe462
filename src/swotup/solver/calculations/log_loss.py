"""Cross-entropy: of one classifier, or of a network's outputs with their weight penalty."""

from typing import Any

import numpy as np

from swotup.solver.calculation import Drawn, calculation
from swotup.solver.inputs import InputSpec, counts, matrices
from swotup.solver.linear import LAM, weights_given
from swotup.solver.notation import MarkdownTable, TinyFloat, each, total
from swotup.solver.sampler import Sampler
from swotup.solver.solution import Array, WorkedSolution, need, required

SUM_FOR_MEAN = ("sum for mean", "That is the sum. Divide it by the number of examples.")
BIAS = ("bias weights penalized", "Leave the bias weights, in column 0, out of the penalty.")


def _draw(d: Sampler) -> Drawn:
    network = d.asks("cost penalty") or d.has("lam weights")
    shape = np.shape(d.fixed.get("labels", d.fixed.get("probabilities", [])))
    if shape == (0,):
        shape = (2, 2) if network else (d.integer(2, 3),)
    labels = np.array([d.labels(shape[-1]) for _ in range(shape[0] if len(shape) > 1 else 1)])
    labels = np.reshape(d.fixed.get("labels", labels), shape)
    hits = np.reshape(d.numbers(labels.size, 0.3, 0.95, 0.05), shape)
    probabilities = np.where(labels, hits, 1 - hits).round(2)
    drawn = {"labels": labels.tolist(), "probabilities": probabilities.tolist()}
    if network:
        outputs = shape[1] if len(shape) > 1 else 1
        drawn |= {"weights": [d.matrix(outputs, 3, -2, 2)], "lam": d.pick(0.1, 0.2, 0.5)}
    return drawn


def _penalty(w: WorkedSolution, weights: list[Array], lam: float, m: int) -> tuple[Any, Any]:
    """Adds the answer for the penalty. Returns it, and what the bias weights would add to it."""
    weights_given(w, weights, only="cost penalty")
    w.given(
        r"The L2 penalty has the factor $\lambda / (2m)$, and spares the biases; $\lambda = @$.",
        lam,
        only="cost penalty",
    )
    penalized = np.concatenate([matrix[:, 1:].ravel() for matrix in weights])
    need(len(penalized), "weights has only column 0, which holds the bias weights.")
    extra = lam / (2 * m) * sum(matrix[:, 0] @ matrix[:, 0] for matrix in weights)
    formula = r"\frac{\lambda}{2m} \sum \Theta^2 = \frac{@}{@} (@)"
    value = lam / (2 * m) * penalized @ penalized
    penalty = w.answer(
        "penalty", "Penalty", value, formula, lam, 2 * m, total("@^2", penalized), also="cost"
    )
    w.mistake(*BIAS, value + extra)
    w.mistake("1/m and 1/2m swapped", "You divided by m. The penalty divides by 2m.", 2 * value)
    return penalty, extra


@calculation(
    _draw,
    "labels=1,0,1 probabilities=0.9,0.2,0.6",
    "labels=[[1,0]] probabilities=[[0.8,0.3]] weights=[[1,2],[1,-1]] lam=1",
    asks={
        "loss": "the cross-entropy with natural logs, as a mean over the examples",
        "likelihood": "the likelihood of the labels",
        "cost": "the mean cross-entropy (with ln) plus the penalty",
        "penalty": "the penalty",
    },
    labels=counts("0 or 1; a row an example for several outputs", 0, 1, (1, 2)),
    probabilities=InputSpec("the predicted probability of each 1", (1, 2), 0, 1),
    weights=matrices("for a penalty: weight matrices, biases in column 0"),
    lam=LAM,
)
def cross_entropy(
    w: WorkedSolution, labels: Array, probabilities: Array, weights: Any = None, lam: Any = None
) -> None:
    """Log loss, likelihood and a network's cost"""
    need(labels.shape == probabilities.shape, "labels and probabilities must have the same shape.")
    m, hits = len(labels), np.where(labels, probabilities, 1 - probabilities).ravel()
    need(hits.all(), "a true label has probability zero, so its loss is infinite.")
    columns = {"Example": range(1, m + 1), "Label $y$": labels, "Predicted $h$": probabilities}
    w.given("@", MarkdownTable(columns, upright=labels.ndim == 2), only="loss likelihood cost")
    if labels.ndim == 2:
        w.given("Sum the loss over each example's sigmoid outputs.", only="loss cost")
    else:
        w.given("$h$ is the predicted probability of class 1.", only="loss likelihood cost")
    if weights is not None or lam:
        w.given("There are $m = @$ examples.", m, only="penalty")
        required(weights=weights, lam=lam)
        penalty, extra = _penalty(w, weights, lam, m)
    w.note(
        "Each true label's probability is $h$ where $y = 1$, and $1 - h$ where $y = 0$: @.", hits
    )
    ignored = ("label 0 ignored", "Where y = 0, use 1 - h in place of h.")
    zeros = not labels.all()
    product = each("@", hits, joint=r" \cdot ")
    w.answer("likelihood", "Likelihood", TinyFloat(hits.prod()), "@", product)
    w.mistake(*ignored, probabilities.prod(), when=zeros)
    w.mistake("sum for product", "Multiply the probabilities.", hits.sum(), when=len(hits) > 1)
    terms = w.step("Losses", -np.log(hits), "[@]", each(r"-\ln @", hits))
    loss = w.answer(
        "loss", "Cross-entropy", terms.sum() / m, "(@) / @", total("@", terms), m, also="cost"
    )
    mistakes = [
        ("log10 instead of ln", "You used log10. This loss uses ln.", loss / np.log(10), True),
        ("log2 instead of ln", "You used log2. This loss uses ln.", loss / np.log(2), True),
        (*ignored, -np.log(probabilities).sum() / m, zeros),
        (*SUM_FOR_MEAN, loss * m, m > 1),
    ]
    for name, message, wrong, applies in mistakes:
        w.mistake(name, message, wrong, when=applies)
    if weights is not None:
        cost = w.answer("cost", "Cost", loss + penalty, "J = @ + @", loss, penalty)
        for name, message, wrong, applies in mistakes:
            w.mistake(name, message, wrong + penalty, when=applies)
        w.mistake(*BIAS, cost + extra, when=lam)
        w.mistake("penalty left out", "You left out the penalty.", loss, when=lam)
