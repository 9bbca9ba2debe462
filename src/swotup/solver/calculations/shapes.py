"""The shapes of matrices, the number of parameters in a network, and convolution sizes."""

from typing import Any

import numpy as np

from swotup.solver.calculation import Drawn, calculation
from swotup.solver.inputs import choice, count, counts
from swotup.solver.notation import each, total
from swotup.solver.sampler import Sampler
from swotup.solver.solution import Array, WorkedSolution, need, one_form, required, single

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


def _draw_convolution(d: Sampler) -> Drawn:
    drawn = {"size": [d.integer(12, 64)], "kernel": d.pick(3, 5, 7)}
    if d.asks("parameters"):
        return {**drawn, "channels": d.pick(3, 4, 8, 16), "filters": d.pick(6, 10, 12, 32)}
    drawn |= {"stride": d.pick(1, 2, 2, 3), "padding": d.integer(0, 2)}
    return {**drawn, "pool": d.pick(2, 2, 3)} if d.asks("pooled") else drawn


def _slide(
    w: WorkedSolution, ask: str, sides: Array, window: int, stride: int, padding: int
) -> Array:
    """Adds the answer for the places that a sliding window takes along each side."""
    title = "After the convolution" if ask == "output" else "After pooling"
    room = sides + 2 * padding - window
    need(room.min() >= 0, f"a window of {window} is larger than its input. Use a smaller one.")
    formula = r"\lfloor (@ + 2 \cdot @ - @) / @ \rfloor + 1"
    terms = each(formula, sides, padding, window, stride)
    places: Array = room // stride + 1
    formula = "@" if len(sides) == 1 else "[@]"
    w.answer(ask, title, single(places), formula, terms, whole=True, also="pooled")
    w.mistake("+ 1 left out", "Add 1 for the window's first place.", single(places - 1))
    message = "Round down: a window that sticks out is dropped."
    w.mistake("rounded up", message, single(-(-room // stride) + 1), when=(room % stride).any())
    once = (room - padding) // stride + 1
    message = "Padding goes on both sides: add it twice."
    w.mistake("padding counted once", message, single(once), when=(once < places - 1).any())
    w.mistake("stride left out", "Divide by the stride.", single(room + 1), when=stride > 1)
    return places


@calculation(
    _draw_convolution,
    "size=32 kernel=5 stride=1 padding=0 pool=2",
    "size=28,20 kernel=3 padding=1 channels=3 filters=16",
    "size=13 pool=3 pool_stride=2",
    asks={
        "output": "the side length of the convolution's output",
        "pooled": "the side length after pooling",
        "parameters": "the number of the convolution's parameters, biases included",
    },
    size=counts("the input's side, or its height and width", 1),
    kernel=count("the side of each filter", 1, 1000),
    stride=count("the convolution's step", 1),
    padding=count("the zeros added on each side"),
    channels=count("for the parameters: the input's channels", 1, 100_000),
    filters=count("for the parameters: the number of filters", 1, 100_000),
    pool=count("the side of a pooling window that follows", 1),
    pool_stride=count("its step; the window's side if left out", 1),
)
def convolution_size(
    w: WorkedSolution,
    size: Array,
    kernel: int | None = None,
    stride: int = 1,
    padding: int = 0,
    channels: int | None = None,
    filters: int | None = None,
    pool: int | None = None,
    pool_stride: int | None = None,
) -> None:
    """Convolution and pooling: sizes and parameters"""
    need(len(size) <= 2, "size is one side, or a height and a width. Give channels by itself.")
    w.given("An input has height @ and width @.", size[0], size[-1])
    w.note(
        r"A window of side $k$, with stride $s$ and padding $p$, takes "
        r"$\lfloor (n + 2p - k) / s \rfloor + 1$ places along a side $n$.",
        only="output pooled",
    )
    if stride > 1 or padding or channels or filters or not pool:
        required(kernel=kernel)
    if kernel:
        template = "A convolution has @ × @ filters, stride @, and padding @ on each side."
        w.given(template, kernel, kernel, stride, padding)
        size = _slide(w, "output", size, kernel, stride, padding)
    if pool:
        step = pool_stride or pool
        template = "Pooling follows, with a @ × @ window, stride @ and no padding."
        w.given(template, pool, pool, step, only="pooled")
        _slide(w, "pooled", size, pool, step, 0)
    if kernel and (channels or filters):
        c, f = required(channels=channels, filters=filters)
        w.given("Input channels: @. Filters: @, each with a bias.", c, f, only="parameters")
        formula = (
            r"(k^2 \cdot \text{channels} + 1) \cdot \text{filters} = (@^2 \cdot @ + 1) \cdot @"
        )
        weights = (kernel**2 * c + 1) * f
        w.answer("parameters", "Parameters", weights, formula, kernel, c, f, whole=True)
        w.mistake("biases left out", "Each filter has a bias too.", weights - f)
        message = "A filter has weights for every channel of the input."
        w.mistake("channels left out", message, (kernel**2 + 1) * f, when=c > 1)
        message = "A filter has one bias, not one for each channel."
        w.mistake("a bias for each channel", message, (kernel**2 + 1) * c * f, when=c > 1)
