"""Backpropagation: through one hidden layer, and through a deep chain."""

from typing import Any

import numpy as np

from swotup.solver.calculation import Drawn, calculation
from swotup.solver.inputs import MAX_VALUES, InputSpec, count, counts, matrices, scalar
from swotup.solver.linear import LAM, check_layers, sigmoid, weights_given, with_ones, without_bias
from swotup.solver.notation import TinyFloat, dot, each
from swotup.solver.sampler import Sampler
from swotup.solver.solution import Array, WorkedSolution, need, one_form, required, single

NO_SLOPE = ("hidden a(1 - a) left out", "Multiply the hidden error by the slope a(1 - a).")
EXTRA_SLOPE = ("extra a(1 - a) at the output", "With cross-entropy the output error is just a - y.")
GRADIENTS = "gradient gradient_1 gradient_2"


def _draw_backprop(d: Sampler) -> Drawn:
    if d.asks("slope"):
        return {"z": d.number(-3, 3, 0.1, zero=False)}
    m = d.size(1, 1, "x", "y", "examples")
    n = 2 if m == 1 else 1
    if d.has("x"):
        n = len(d.fixed["x"][0])
    weights = d.variant("weights", [d.matrix(2, n + 1, -1, 1, 0.5), d.matrix(1, 3, -2, 2)])
    n = max(len(weights[0][0]) - 1, 1)
    y = [d.numbers(len(weights[-1]), 0, 1) for _ in range(m)]
    drawn = {"weights": weights, "x": d.matrix(m, n, -2, 2), "y": y}
    if d.asks("gradient"):
        layer = d.pick(1, 1, len(weights))
        matrix = weights[layer - 1]
        drawn["weight"] = [layer, d.integer(1, len(matrix)), d.integer(0, len(matrix[0]) - 1)]
    return drawn


def _squeezed(rows: Array) -> Any:
    """Drops the brackets around a single example, and around its single unit."""
    return single(rows[0]) if len(rows) == 1 else rows


def _gradients(
    w: WorkedSolution,
    weights: list[Array],
    inputs: list[Array],
    errors: list[Array],
    mistakes: list[Any],
    lam: float,
    weight: Any,
) -> None:
    """Adds the answers for each layer's gradient and for one weight's.

    Each mistake is a name, a message, the wrong errors, and the last layer that they affect.
    """
    m = len(inputs[0])
    bias = ("bias column penalized", "The bias weights, in column 0, have no penalty.")
    for layer, (matrix, a, delta) in enumerate(zip(weights, inputs, errors, strict=True), 1):
        penalty = lam * without_bias(matrix)
        right = (delta.T @ a + penalty) / m
        wrong = [
            (*mistake, (deltas[layer - 1].T @ a + penalty) / m)
            for *mistake, deltas, last_layer in mistakes
            if layer <= last_layer
        ]
        rule = rf"D^{{({layer})}} = \frac{{1}}{{m}} (\sum \delta^{{({layer + 1})}} a^{{({layer})T}}"
        w.answer(
            f"gradient_{layer}",
            f"Gradient of layer {layer}",
            right,
            rule + (r" + \lambda \Theta)" if lam else ")"),
        )
        penalized, unpenalized = (delta.T @ a + lam * matrix) / m, delta.T @ a / m
        for mistake in wrong:
            w.mistake(*mistake)
        w.mistake(*bias, penalized, when=lam)
        if weight is None or weight[0] != layer:
            continue
        i, j = int(weight[1]) - 1, int(weight[2])
        need(0 <= i < len(matrix) and j < a.shape[1], f"matrix {layer} has no such row and column.")
        source, target = ("input", "hidden") if layer == 1 else ("hidden unit", "output")
        role = f"weight from {source} {j} to" if j else "bias of"
        template = rf"Take $\Theta^{{(@)}}_{{@@}}$, the {role} {target} unit @."
        w.given(template, layer, i + 1, j, i + 1, only="gradient")
        extra = (lam, matrix[i, j]) if lam and j else ()
        formula = (
            rf"\frac{{1}}{{m}} (\sum \delta^{{({layer + 1})}}_{{{i + 1}}} a^{{({layer})}}_{{{j}}}"
        )
        formula += r" + \lambda \Theta) = (@ + @ \cdot @) / @" if extra else ") = (@) / @"
        w.answer("gradient", "Gradient", right[i, j], formula, dot(delta[:, i], a[:, j]), *extra, m)
        for name, message, values in wrong:
            w.mistake(name, message, values[i, j])
        w.mistake(*bias, penalized[i, j], when=lam and not j)
        w.mistake(
            "penalty left out", "Add λΘ before you divide by m.", unpenalized[i, j], when=extra
        )


@calculation(
    _draw_backprop,
    "weights=[[[0,1],[1,-1]],[[0,2,-1]]] x=1 y=1 weight=1,1,1",
    "z=0.5",
    asks={
        "gradient": "the derivative of the cost with respect to that weight",
        "output_error": r"the output error $\delta^{(3)}$",
        "hidden_error": r"the hidden errors $\delta^{(2)}$",
        "gradient_1": r"the gradient of $\Theta^{(1)}$, row by row",
        "gradient_2": r"the gradient of $\Theta^{(2)}$, row by row",
        "slope": "the sigmoid's derivative there",
    },
    weights=matrices("two matrices: a row a unit, bias first"),
    x=InputSpec("a row for each example", (2,)),
    y=InputSpec("a row of targets for each example", (2,), 0, 1),
    lam=LAM,
    weight=counts("one weight: matrix and row from 1, column from 0"),
    z=scalar("or: a score, for the sigmoid's slope"),
    examples=count("examples to draw", 1, 3),
)
def backprop_gradient(
    w: WorkedSolution,
    weights: Any = None,
    x: Any = None,
    y: Any = None,
    lam: float = 0,
    weight: Any = None,
    z: Any = None,
) -> None:
    """Error terms and gradients in a tiny network"""
    one_form(weights=weights, z=z)
    if weights is None:
        w.given("A sigmoid unit has the score $z = @$.", z)
        a = w.step("Activation", sigmoid(z), r"a = \frac{1}{1 + e^{@}}", -z)
        w.answer("slope", "Derivative", a * (1 - a), r"a (1 - a) = @ \cdot @", a, 1 - a)
        w.mistake("sigmoid for its slope", "That is the sigmoid a. Its slope is a(1 - a).", a)
        w.mistake("z for a", "Use the activation in a(1 - a), not the score z.", z * (1 - z))
        return
    required(x=x, y=y)
    need(len(weights) == 2, "weights needs two matrices: into the hidden layer, then out of it.")
    need(weight is None or (len(weight) == 3 and weight[0] in (1, 2)), "write weight like 1,2,0.")
    check_layers(weights, x.shape[1])
    m, outputs = len(x), len(weights[1])
    need(y.size == m * outputs, f"y needs {m * outputs} targets: one an output for each row of x.")
    need(m * max(map(len, weights)) <= MAX_VALUES, "too many activations to show. Use fewer rows.")
    y = y.reshape(m, outputs)
    weights_given(w, weights)
    examples = each(r"x = @,\ y = @", list(x), list(map(single, y)), joint=r";\ ")
    w.given("All units are sigmoid, and the cost is the mean cross-entropy on $@$.", examples)
    if lam:
        w.given(
            r"The penalty $\frac{\lambda}{2m} \sum \Theta^2$ spares the biases; $\lambda = @$.",
            lam,
            only=GRADIENTS,
        )

    def forward(layer: int, title: str, before: Array) -> Array:
        matrix = weights[layer - 2]
        z = with_ones(before) @ matrix.T
        for example, unit in np.ndindex(z.shape):
            row, prefix = matrix[unit], f"Example {example + 1}: " if m > 1 else ""
            terms, score = dot(row[1:], before[example]), z[example, unit]
            w.note("@$z_{@}^{(@)} = @ + @ = @$", prefix, unit + 1, layer, row[0], terms, score)
        z = w.carry(z)
        w.step(title, _squeezed(sigmoid(z)), rf"a^{{({layer})}} = \sigma(@)", _squeezed(z))
        activations: Array = w.carry(sigmoid(z))
        return activations

    hidden = forward(2, "Hidden layer", x)
    output = forward(3, "Output", hidden)
    last = output - y
    formula = r"\delta^{(3)} = a^{(3)} - y = @ - @"
    w.answer(
        "output_error",
        "Output error",
        _squeezed(last),
        formula,
        _squeezed(output),
        _squeezed(y),
        also=f"hidden_error {GRADIENTS}",
    )
    damped = last * output * (1 - output)
    w.mistake(*EXTRA_SLOPE, _squeezed(damped))
    w.mistake("sign reversed", "The output error is a - y, not y - a.", _squeezed(-last))
    slopes, onward = w.carry(hidden * (1 - hidden)), weights[1][:, 1:]
    back = w.carry(last @ onward)
    needed = "gradient_1" if weight is None or weight[0] == 2 else "gradient gradient_1"
    sums = each("@", [dot(column, last[0]) for column in onward.T])
    w.step(
        "Passed back, without the bias",
        single(back),
        r"\Theta^{(2)T} \delta^{(3)}" + (" = [@]" if m == 1 else ""),
        *([sums] if m == 1 else []),
        only=f"hidden_error {needed}",
    )
    formula = (
        r"\delta^{(2)} = @ \odot a (1 - a) = @ \odot @" if m == 1 else r"\delta^{(2)} = @ \odot @"
    )
    arguments = [single(back)] * (2 if m == 1 else 1)
    w.answer(
        "hidden_error",
        "Hidden errors",
        single(back * slopes),
        formula,
        *arguments,
        single(slopes),
        also=needed,
    )
    w.mistake(*NO_SLOPE, single(back))
    w.mistake(*EXTRA_SLOPE, single(damped @ onward * slopes))
    mistakes = [(*NO_SLOPE, [back, last], 1), (*EXTRA_SLOPE, [damped @ onward * slopes, damped], 2)]
    errors = [w.carry(back * slopes), last]
    _gradients(w, weights, [with_ones(x), with_ones(hidden)], errors, mistakes, lam, weight)


def _draw_depth(d: Sampler) -> Drawn:
    slope = d.variant("slope", 0.25, 0.2, 0.9, 0.8)
    if slope > 0.5:
        return {"weight": d.number(1.3, 2, 0.1), "slope": slope, "depth": d.integer(5, 12)}
    return {"weight": d.number(1.2, 3.2, 0.2), "slope": slope, "depth": d.integer(4, 7)}


@calculation(
    _draw_depth,
    "weight=1.2 slope=0.25 depth=6",
    asks={
        "factor": "the factor by which the gradient is multiplied on its way through all of them"
    },
    weight=scalar("each layer's weight"),
    slope=scalar("the slope of each layer's activation"),
    depth=count("layers, each giving one factor", 1, 1000),
)
def gradient_through_depth(w: WorkedSolution, weight: float, slope: float, depth: int) -> None:
    """Vanishing and exploding gradients"""
    w.given(
        "A chain has @ layers of one unit. Each has weight @ and activation slope @.",
        depth,
        weight,
        slope,
    )
    one = w.step("One layer's factor", weight * slope, r"@ \cdot @", weight, slope)
    w.answer("factor", "Factor", TinyFloat(one**depth), "@^{@}", one, depth)
    if abs(one) != 1:
        w.remark(
            "With more such layers the gradient @.", "vanishes" if abs(one) < 1 else "explodes"
        )
    w.mistake("multiplied by the depth", "The factors multiply: raise to the power.", one * depth)
    message = "Each layer's factor is its weight times its slope."
    w.mistake("slope left out", message, weight**depth, when=slope != 1)
    w.mistake(
        "one factor short", f"There are {depth} factors, one for each layer.", one ** (depth - 1)
    )
