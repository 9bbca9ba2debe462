"""Inverted dropout."""

from typing import Any

from swotup.solver.calculation import Drawn, calculation
from swotup.solver.inputs import choice, count, counts, scalar, vector
from swotup.solver.notation import MarkdownTable
from swotup.solver.sampler import Sampler
from swotup.solver.solution import WorkedSolution, need, one_form, required, same_length


def _draw_dropout(d: Sampler) -> Drawn:
    p = d.pick(0.1, 0.2, 0.25, 0.4, 0.6, 0.75)
    if d.asks("active"):
        return {"units": d.number(20, 500, 20), "p": p}
    n, mode = d.size(4, 4, "activations", "mask"), d.pick("training", "training", "evaluation")
    return {"activations": d.distinct(n, 1, 12), "mask": d.labels(n), "p": p, "mode": mode}


@calculation(
    _draw_dropout,
    "activations=2,4,6,8 mask=1,0,1,1 p=0.2",
    "units=200 p=0.3",
    asks={
        "output": "the layer's outputs in <mode> mode",
        "active": "the expected number of active units in <mode> mode",
    },
    p=scalar("the probability of dropping a unit", 0, 1),
    activations=vector("the layer's activations"),
    mask=counts("1 keeps a unit, and 0 drops it", 0, 1),
    mode=choice("training", "evaluation"),
    units=count("or: the number of units", 1),
)
def dropout_output(
    w: WorkedSolution,
    p: float,
    activations: Any = None,
    mask: Any = None,
    mode: str = "training",
    units: Any = None,
) -> None:
    """Dropout, in training and evaluation"""
    one_form(activations=activations, units=units)
    need(p < 1, "p is 1, which drops every unit and makes the denominator 1 - p zero.")
    n, training = units or len(activations), mode == "training"
    w.given("A layer of @ units has inverted dropout with drop probability $p = @$.", n, p)
    off = ("dropout at evaluation", "Dropout is off in evaluation.")
    if training:
        w.answer("active", "Active units", n * (1 - p), r"n (1 - p) = @ \cdot @", n, 1 - p)
        w.mistake(
            "p as the keep rate", "p is the share dropped; 1 - p stays.", n * p, when=p != 0.5
        )
    else:
        w.note("In evaluation, dropout does nothing: training has already rescaled.")
        w.answer("active", "Active units", float(n))
        w.mistake(*off, n * (1 - p))
    if activations is None:
        return
    if training:
        required(mask=mask)
    columns = {"Unit": range(1, n + 1), "Activation": activations}
    if mask is not None:
        same_length(activations=activations, mask=mask)
        columns["Training mask (1 keeps)"] = mask
    w.given("@", MarkdownTable(columns), only="output")
    if not training:
        w.answer("output", "Outputs", activations)
        message = "Inverted dropout rescales in training, so evaluation needs no factor."
        w.mistake("scaled at evaluation", message, activations * (1 - p))
        if mask is not None:
            w.mistake(*off, activations * mask / (1 - p))
        return
    kept = w.step("Masked", activations * mask, r"a \odot \text{mask}")
    w.answer("output", "Outputs", kept / (1 - p), "@ / (1 - @)", kept, p)
    w.mistake("not rescaled", "Divide the kept activations by 1 - p.", kept)
    w.mistake("divided by p", "Divide by the share kept, 1 - p.", kept / p, when=p != 0.5)
