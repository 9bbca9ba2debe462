"""A neural network's forward pass."""

from collections.abc import Callable
from itertools import pairwise
from typing import Any

import numpy as np

from swotup.solver.calculation import Drawn, calculation
from swotup.solver.inputs import choice, count, counts, matrices, vector
from swotup.solver.linear import check_layers, sigmoid, weights_given, with_ones
from swotup.solver.notation import MarkdownTable, dot
from swotup.solver.sampler import Sampler
from swotup.solver.solution import Array, WorkedSolution, required, single

ACTIVATIONS: dict[str, Callable[[Array], Array]] = {
    "sigmoid": sigmoid,
    "relu": lambda z: np.maximum(z, 0),
    "tanh": np.tanh,
    "identity": lambda z: z,
}
AND, OR, NOR, NAND = [-3, 2, 2], [-1, 2, 2], [1, -2, -2], [3, -2, -2]
GATES = {
    "and": [[AND]],
    "or": [[OR]],
    "nor": [[NOR]],
    "nand": [[NAND]],
    "xnor": [[AND, NOR], [OR]],
    "xor": [[OR, NAND], [AND]],
}
FIRST_ONLY, SECOND_ONLY = [-1, 2, -2], [-1, -2, 2]
TWO_LAYERS = [
    GATES["xnor"],
    GATES["xor"],
    [[FIRST_ONLY, SECOND_ONLY], [OR]],
    [[OR, NAND], [NAND]],
    [[AND, FIRST_ONLY], [OR]],
    [[NOR, FIRST_ONLY], [OR]],
]
BINARY_INPUTS = np.array([[0, 0], [0, 1], [1, 0], [1, 1]])


def _draw_forward(d: Sampler) -> Drawn:
    if d.asks("truth_table") or d.has("gate hidden"):
        scale = d.pick(5, 10, 15, 20)
        gate = GATES[d.variant("gate", *GATES)]
        if d.has("hidden") and not d.has("gate"):
            gate = d.pick(*TWO_LAYERS)
        weights = [(scale * np.array(layer)).tolist() for layer in gate]
        if d.asks("truth_table output"):
            return {"weights": weights}
        return {"weights": weights, "x": d.numbers(2, 0, 1)}
    layers = d.variant("layers", [d.size(2, 2, "x"), 2, 3 if d.asks("class") else 1])
    n = len(d.fixed["weights"][0][0]) - 1 if d.has("weights") else layers[0]
    activation = d.variant("activation", "sigmoid", "sigmoid", "relu")
    step = 0.5 if activation in ("sigmoid", "tanh") else 1
    weights = [
        d.matrix(after, before + 1, -2 * step, 3 * step, step) for before, after in pairwise(layers)
    ]
    x = d.numbers(max(n, 1), -2, 2, zero=False)
    return {"weights": weights or [[[0]]], "x": x, "activation": activation}


def _forward(
    weights: list[Array],
    a: Array,
    g: Callable[[Array], Array],
    *,
    bias: int = 1,
    hidden: bool = True,
) -> Array:
    """Returns the network's output. `bias=0` and `hidden=False` reproduce two common mistakes."""
    for depth, matrix in enumerate(weights, 1):
        z = matrix[:, 1:] @ a + matrix[:, 0] * (bias if depth > 1 else 1)
        a = g(z) if hidden or depth == len(weights) else z
    return a


def _transposed(matrix: Array) -> Array:
    block = matrix[:, 1:]
    return np.hstack([matrix[:, :1], block.T]) if len(block) == block.shape[1] else matrix


def _truth_table(w: WorkedSolution, weights: list[Array], g: Callable[[Array], Array]) -> None:
    w.given("Read an output of at least 0.5 as 1, and any other as 0.")
    a, columns = BINARY_INPUTS, {"$x_1$": BINARY_INPUTS[:, 0], "$x_2$": BINARY_INPUTS[:, 1]}
    for depth, matrix in enumerate(weights, 2):
        z = with_ones(a) @ matrix.T
        a = w.carry(g(z))
        columns |= {f"$z^{{({depth})}}$": z.round(1), f"$a^{{({depth})}}$": a.round(2)}
    w.note("@", MarkdownTable(columns, upright=True))
    table = (a[:, 0] >= 0.5).astype(int)
    w.answer("truth_table", "Outputs", table, whole=True)
    w.mistake("outputs inverted", "A positive z gives 1, and a negative z gives 0.", 1 - table)


@calculation(
    _draw_forward,
    "weights=[[[0,1,-1],[1,0.5,2]],[[-1,2,1]]] x=1,2",
    "weights=-30,20,20",
    asks={
        "output": "the network's output",
        "hidden": "the activations of the first hidden layer",
        "class": "the predicted class, counted from 1",
        "truth_table": "the outputs for the inputs (0, 0), (0, 1), (1, 0) and (1, 1)",
    },
    weights=matrices("a matrix a layer: a row a unit, bias first"),
    x=vector("the input; leave it out for a truth table"),
    activation=choice(*ACTIVATIONS),
    layers=counts("units in each layer, from the input on", 1, 6),
    gate=choice(*GATES),
    hidden=count("2 draws a logic network with two hidden units", 2, 2),
)
def forward_pass(
    w: WorkedSolution, weights: list[Array], x: Any = None, activation: str = "sigmoid"
) -> None:
    """A network's activations, output or truth table"""
    g = ACTIVATIONS[activation]
    if weights[0].shape[1] != 3 or len(weights[-1]) != 1:
        required(x=x)
    check_layers(weights, 2 if x is None else len(x))
    weights_given(w, weights)
    name = "ReLU" if activation == "relu" else activation
    if x is None:
        w.given(f"Every unit applies the {name} function.")
        _truth_table(w, weights, g)
        return
    w.given(f"Every unit applies the {name} function. The input is $x = @$.", x)
    swapped = [_transposed(matrix) for matrix in weights]
    transposed = ("weights transposed", "You read down the columns. Each row feeds one unit.")
    has_block = any(len(matrix) == matrix.shape[1] - 1 > 1 for matrix in weights)
    a, deep = x, len(weights) > 1
    for depth, matrix in enumerate(weights, 2):
        z = matrix @ with_ones(a)
        for i, row in enumerate(matrix):
            w.note("$z_{@}^{(@)} = @ + @ = @$", i + 1, depth, row[0], dot(row[1:], a), z[i])
        z, formula = w.carry(z), rf"a^{{({depth})}} = \text{{{name}}}(@)"
        w.too_easy_if(not g(z).any())
        if depth > len(weights):
            a = g(z)
            w.answer("output", "Output", single(a), formula, single(z), also="class")
        elif depth > 2:
            a = w.step("Next layer", g(z), formula, z)
        else:
            a = w.answer("hidden", "Hidden layer", g(z), formula, z, also="output class")
            w.mistake("activation skipped", f"Apply the {name} to each z.", z, when=(z != a).any())
            w.mistake(
                "bias left out", "Add each row's first weight, the bias.", g(z - matrix[:, 0])
            )
            w.mistake(*transposed, _forward(swapped[:1], x, g), when=len(matrix) == len(x) > 1)
    message = "The hidden layer has a bias unit too: put a 1 in front of it."
    w.mistake("hidden bias left out", message, single(_forward(weights, x, g, bias=0)), when=deep)
    skipped = single(_forward(weights, x, g, hidden=False))
    message = f"Apply the {name} in the hidden layer too."
    w.mistake("hidden activation skipped", message, skipped, when=deep and activation != "identity")
    w.mistake(*transposed, single(_forward(swapped, x, g)), when=has_block)
    w.mistake("activation skipped", f"That is z. Apply the {name}.", single(z), when=(z != a).any())
    if len(a) > 1:
        if (a >= a.max() - 1e-9).sum() > 1:
            w.caveat("Several outputs tie for the largest; the first is taken.", only="class")
        w.answer("class", "Class with the largest output", a.argmax() + 1, whole=True)
        w.mistake("counted from 0", "Count the classes from 1.", a.argmax())
