"""The shapes of matrices, and the number of parameters in a network."""

from typing import Any

import numpy as np

from swotup.solver.calculation import Drawn, calculation
from swotup.solver.inputs import choice, count, counts
from swotup.solver.notation import total
from swotup.solver.sampler import Sampler
from swotup.solver.solution import Array, WorkedSolution, need, one_form, required

RUNNING = ("running statistics counted", "The running mean and variance are not learned.")


def _draw_counts(d: Sampler) -> Drawn:
    if d.asks("design") or d.has("examples features"):
        return {"examples": d.number(20, 500, 10), "features": d.integer(2, 15)}
    if d.asks("batch_norm") or d.has("channels"):
        return {"channels": d.pick(6, 12, 16, 24, 32, 48, 64, 84, 120), "norm": d.pick("1d", "2d")}
    layers = d.variant("layers", d.distinct(d.integer(3, 4), 2, 12))
    if d.asks("trainable") or d.has("frozen head"):
        frozen = d.integer(min(1, len(layers) - 2), len(layers) - 2)
        return {"layers": layers, "frozen": max(frozen, 0), "head": d.integer(2, 9)}
    if d.asks("shape"):
        return {"layers": layers, "layer": d.integer(1, len(layers) - 1)}
    return {"layers": layers}


def _answer_count(
    w: WorkedSolution, ask: str, label: str, layers: list[int], normalized: int
) -> None:
    """Adds the answer that counts the parameters of layers and of `normalized` features."""
    before, after = np.array(layers[:-1]), np.array(layers[1:])
    formula = r"\sum s_{l+1} (s_l + 1) = @"
    dense = after @ (before + 1)
    arguments: list[Any] = [total(r"@ \cdot @", after, before + 1)]
    if normalized:
        formula, arguments = r"@ + 2 \cdot @", [*arguments, normalized]
    value = w.answer(ask, label, int(dense) + 2 * normalized, formula, *arguments, whole=True)
    w.mistake("biases left out", "Each receiving unit has a bias too.", value - after.sum())
    message = "A bias unit receives no weights: add 1 on the input side only."
    w.mistake("bias on both sides", message, value + (before + 1).sum())
    w.mistake(*RUNNING, value + 2 * normalized, when=normalized)


def _answer_dense(
    w: WorkedSolution, layers: list[int], layer: Any, norm: Any, frozen: int, head: Any
) -> None:
    need(len(layers) > 1, "layers needs the input's size and at least one more.")
    w.given("A fully connected network with biases has layers of @ units, input first.", layers)
    if norm:
        w.given("Batch normalization follows each hidden layer.", only="parameters trainable")
    hidden = layers[1:-1] if norm else []
    _answer_count(w, "parameters", "Parameters", layers, sum(hidden))
    if layer:
        need(layer < len(layers), f"there is no matrix {layer}: the last is {len(layers) - 1}.")
        before, after = layers[layer - 1 : layer + 1]
        template = r"$\Theta^{(@)}$ maps layer @ to layer @: a row for each unit fed, bias first."
        w.given(template, layer, layer, layer + 1, only="shape")
        formula = r"[s_{l+1},\ s_l + 1] = [@,\ @ + 1]"
        w.answer("shape", "Shape", [after, before + 1], formula, after, before, whole=True)
        w.mistake("biases left out", "Add a column for the bias.", [after, before])
        w.mistake("bias on both sides", "A bias unit receives no weights.", [after + 1, before + 1])
        w.mistake("transposed", "The rows are the receiving units.", [before + 1, after])
    if frozen or head:
        need(frozen < len(layers) - 1, "that freezes every layer, and leaves nothing to train.")
        tuned = [*layers[frozen:-1], head or layers[-1]]
        first = "weight matrix is" if frozen == 1 else f"{frozen} weight matrices are"
        template = "To fine-tune it, the output layer is given @ units. The first @ frozen."
        w.given(template, tuned[-1], first, only="trainable")
        w.note("The weights that train lie between layers of @ units.", tuned, only="trainable")
        _answer_count(w, "trainable", "Trainable parameters", tuned, sum(hidden[frozen:]))


@calculation(
    _draw_counts,
    "layers=4,5,3 layer=1",
    "layers=8,6,4,10 frozen=1 head=3",
    "channels=16 norm=2d",
    "examples=100 features=3",
    asks={
        "parameters": "the number of learnable parameters",
        "shape": "its shape: rows, then columns",
        "design": "the shape of the design matrix, with the ones column: rows, then columns",
        "batch_norm": "the number of its learnable parameters",
        "trainable": "the number of parameters that are trained",
    },
    layers=counts("units in each layer, from the input on", 1, 1e6),
    layer=count("one weight matrix, counted from 1", 1),
    frozen=count("how many of the first weight matrices are frozen"),
    head=count("units in a new output layer", 1, 1e6),
    norm=choice("1d", "2d")._replace(about="batch normalization: 1d or 2d"),
    channels=count("or: the features or channels of one batch norm layer", 1),
    examples=count("or: the examples of a design matrix", 1),
    features=count("with examples: its features", 1),
)
def shapes_and_parameter_counts(
    w: WorkedSolution,
    layers: Array | None = None,
    layer: int | None = None,
    frozen: int = 0,
    head: int | None = None,
    norm: str | None = None,
    channels: Any = None,
    examples: Any = None,
    features: Any = None,
) -> None:
    """Shapes of matrices, and numbers of parameters"""
    one_form(layers=layers, channels=channels, examples=examples)
    if layers is not None:
        _answer_dense(w, layers.astype(int).tolist(), layer, norm, frozen, head)
    elif channels:
        w.given(f"A network has the layer `nn.BatchNorm{norm or '1d'}({channels})`.")
        w.note("Each @ learns one scale and one shift.", "channel" if norm == "2d" else "feature")
        w.answer("batch_norm", "Parameters", 2 * channels, r"2 \cdot @", channels, whole=True)
        w.mistake(*RUNNING, 4 * channels)
        w.mistake("shift left out", "There is a shift as well as a scale.", channels)
    else:
        m, n = required(examples=examples, features=features)
        w.given("A linear model with an intercept is fitted to @ examples with @ features.", m, n)
        w.answer("design", "Shape", [m, n + 1], r"[m,\ n + 1] = [@,\ @ + 1]", m, n, whole=True)
        w.mistake("ones column left out", "Add the column of ones for the intercept.", [m, n])
        w.mistake("transposed", "The rows are the examples.", [n + 1, m])
