"""Batch normalization, in training and in evaluation."""

from typing import Any

import numpy as np

from swotup.solver.aggregates import statistic_step
from swotup.solver.calculation import Drawn, calculation
from swotup.solver.inputs import InputSpec, count, scalar, vector
from swotup.solver.notation import MarkdownTable, total
from swotup.solver.sampler import Sampler
from swotup.solver.solution import Array, WorkedSolution, need, one_form, single

EPS = scalar("ε, added to the variance", 0)
BY_VARIANCE = ("divided by the variance", "Divide by the square root of the variance.")
SHIFT_FIRST = ("shifted before scaling", "Scale by γ first, then add β.")


def _draw_scale(d: Sampler) -> Drawn:
    return {"gamma": d.pick(0.5, 1.5, 2, 3), "beta": d.number(-2, 3, zero=False)}


def _draw_training(d: Sampler) -> Drawn:
    if d.asks("channel_variance"):
        channels = [d.with_whole_mean(4, 0, 9) for _ in range(2)]
        return {"batch": [[[channel[i : i + 2]] for channel in channels] for i in (0, 2)]}
    m, scale = d.integer(3, 4), {name: [value] for name, value in _draw_scale(d).items()}
    n = d.size(1, 2, "gamma", "beta")
    if n == 1:
        return {"batch": d.with_whole_mean(m, 1, 12), **scale}
    columns = [d.with_whole_mean(m, 1, 12) for _ in range(n)]
    drawn = {"batch": [list(row) for row in zip(*columns, strict=True)], **scale}
    return drawn if d.has("batch") else {**drawn, "example": d.integer(1, m)}


def _batch_given(w: WorkedSolution, batch: Array) -> Array:
    """States the batch, and returns it with a column for each feature or channel."""
    m = len(batch)
    if batch.ndim == 1:
        w.given("One feature takes the values @ in a training batch.", batch)
        return batch[:, None]
    parts = np.moveaxis(batch, 1, 0)
    if batch.ndim == 2:
        columns = {f"Feature {j}": part for j, part in enumerate(parts, 1)}
        w.given("@", MarkdownTable({"Example": range(1, m + 1), **columns}))
    else:
        columns = {f"Channel {j}": part.reshape(m, -1) for j, part in enumerate(parts, 1)}
        w.given(
            "A batch of images has shape (@), channels second. Its pixels are:", list(batch.shape)
        )
        w.given("@", MarkdownTable({"Image": range(1, m + 1), **columns}, upright=True))
        w.note("Each channel pools its pixels over all the images.")
    return parts.reshape(len(parts), -1).T


@calculation(
    _draw_training,
    "batch=2,4,9 gamma=2 beta=1",
    "batch=[[1,10],[3,20],[8,60]] eps=1e-5",
    asks={
        "output": "the output of batch normalization",
        "normalized": r"the normalized $\hat{x}$, before the scale and shift",
        "mean": "the batch mean that batch normalization uses for each feature",
        "variance": "the batch variance that batch normalization uses for each feature",
        "channel_variance": "the variance that batch normalization uses for each channel",
    },
    batch=InputSpec("one feature, a row an example, or an N, C, H, W tensor", (1, 2, 3, 4)),
    gamma=vector("the scale γ: one value, or one for each feature"),
    beta=vector("the shift β, likewise"),
    eps=EPS,
    example=count("one example to normalize, counted from 1", 1),
)
def batch_norm_training(
    w: WorkedSolution,
    batch: Array,
    gamma: Any = 1,
    beta: Any = 0,
    eps: float = 0,
    example: Any = None,
) -> None:
    """Batch normalization in training"""
    x, gamma, beta = _batch_given(w, batch), np.atleast_1d(gamma), np.atleast_1d(beta)
    m, n = x.shape
    need({len(gamma), len(beta)} <= {1, n}, f"gamma and beta need one value each, or {n}.")
    need(
        eps or np.ptp(x, axis=0).all(), "a feature is constant, so its variance is zero. Give eps."
    )
    need(
        not example or (batch.ndim < 3 and example <= m),
        f"example must be one of the {m} rows of a table.",
    )
    final, spread = "output normalized", "variance" if batch.ndim < 3 else "channel_variance"
    w.given("The variance divides by the number of values (ddof 0).", only=f"{final} {spread}")
    w.given(r"Take $\epsilon = @$.", eps, only="normalized")
    w.given(
        r"Take $\gamma = @$, $\beta = @$ and $\epsilon = @$.",
        single(gamma),
        single(beta),
        eps,
        only="output",
    )
    if example:
        w.given("Answer for example @ only.", example, only=final)
    names = [""] if n == 1 else [f" {j}" for j in range(1, n + 1)]
    mean = np.array(
        [
            w.step(f"Mean{j}", *statistic_step("mean", one))
            for j, one in zip(names, x.T, strict=True)
        ]
    )
    w.answer("mean", "Mean", single(mean), shown=n > 1)
    w.mistake("sum for mean", "That is the sum. Divide it by the batch size.", single(mean * m))
    centered = x - mean
    variance = np.array(
        [
            w.step(f"Variance{j}", one @ one / m, "(@) / @", total("@^2", one), m)
            for j, one in zip(names, centered.T, strict=True)
        ]
    )
    w.answer(spread, "Variance", single(variance), shown=n > 1)
    by_ddof = ("ddof 1", "Batch normalization divides by m, not by m - 1.")
    w.mistake(*by_ddof, single(variance * m / (m - 1)))
    w.mistake(
        "std for variance", "That is the standard deviation. Square it.", single(variance**0.5)
    )

    def asked(values: Array) -> Any:
        return single(values[example - 1]) if example else values[:, 0] if n == 1 else values

    std = w.carry(np.sqrt(variance + eps))
    w.step("Divisor", single(std), r"\sqrt{\sigma^2 + \epsilon}")
    if batch.ndim > 2:
        w.note("Below, each column is a channel, and each row a pixel.")
    normal = w.carry(centered / std)
    formula = r"\hat{x} = \frac{x - \mu}{\sqrt{\sigma^2 + \epsilon}} = @ / @"
    w.answer(
        "normalized",
        "Normalized",
        asked(normal),
        formula,
        asked(centered),
        single(std),
        also="output",
    )
    mistakes = [
        (*by_ddof, centered / np.sqrt(variance * m / (m - 1) + eps)),
        (*BY_VARIANCE, centered / (variance + eps)),
    ]
    if n > 1:
        across = (x - x.mean(1, keepdims=True)) / np.sqrt(x.var(1, keepdims=True) + eps)
        mistakes.append(("across the features", "Normalize each feature over the batch.", across))
    for name, message, wrong in mistakes:
        w.mistake(name, message, asked(wrong))
    formula = r"\gamma \hat{x} + \beta = @ \cdot @ + @"
    w.answer(
        "output",
        "Output",
        asked(gamma * normal + beta),
        formula,
        single(gamma),
        asked(normal),
        single(beta),
    )
    for name, message, wrong in mistakes:
        w.mistake(name, message, asked(gamma * wrong + beta))
    w.mistake(*SHIFT_FIRST, asked(gamma * (normal + beta)), when=((gamma - 1) * beta).any())


def _draw_inference(d: Sampler) -> Drawn:
    running = {"mean": d.integer(2, 8), "variance": d.pick(2, 4, 5, 9, 16)}
    if d.asks("output") and not d.has("batch momentum"):
        return {**running, "x": d.distinct(d.integer(2, 3), 0, 12), **_draw_scale(d)}
    return {**running, "batch": d.with_whole_mean(3, 1, 12), "momentum": d.pick(0.1, 0.1, 0.2)}


def _answer_running_statistics(
    w: WorkedSolution, batch: Array, mean: float, variance: float, momentum: float
) -> None:
    m = len(batch)
    need(m > 1, "batch needs two or more values, or its variance has a zero denominator.")
    w.given(
        "It trains on the batch @. The momentum @ weights the new batch, as in PyTorch.",
        batch,
        momentum,
    )
    w.given(
        "The running variance takes the batch's sample variance (ddof 1).", only="running_variance"
    )

    def update(ask: str, old: float, new: Any) -> None:
        formula = r"(1 - @) \cdot @ + @ \cdot @"
        value = (1 - momentum) * old + momentum * new
        w.answer(f"running_{ask}", f"Running {ask}", value, formula, momentum, old, momentum, new)
        message = "The momentum weights the new batch here, not the old value."
        w.mistake("momentum swapped", message, old + new - value, when=momentum != 0.5)

    center = w.step("Batch mean", *statistic_step("mean", batch))
    update("mean", mean, center)
    squares = ((batch - center) ** 2).sum()
    sample = w.step(
        "Batch variance", squares / (m - 1), "(@) / @", total("@^2", batch - center), m - 1
    )
    update("variance", variance, sample)
    wrong = (1 - momentum) * variance + momentum * squares / m
    w.mistake("ddof 0", "For the running variance, divide the squares by m - 1.", wrong)


@calculation(
    _draw_inference,
    "mean=4 variance=9 x=1,10 gamma=2 beta=1",
    "mean=4 variance=9 batch=2,5,11 momentum=0.1",
    asks={
        "output": "the outputs in evaluation mode",
        "running_mean": "the new running mean",
        "running_variance": "the new running variance",
    },
    mean=scalar("the running mean"),
    variance=scalar("the running variance", 0),
    x=vector("inputs, in evaluation mode"),
    gamma=scalar("the scale γ"),
    beta=scalar("the shift β"),
    eps=EPS,
    batch=vector("or: a training batch, which updates the statistics"),
    momentum=scalar("with batch: the weight of the new batch", 0, 1),
)
def batch_norm_inference(
    w: WorkedSolution,
    mean: float,
    variance: float,
    x: Any = None,
    gamma: float = 1,
    beta: float = 0,
    eps: float = 0,
    batch: Array | None = None,
    momentum: float = 0.1,
) -> None:
    """Batch normalization's running statistics"""
    one_form(x=x, batch=batch)
    w.given("A batch norm layer has running mean @ and running variance @.", mean, variance)
    if batch is not None:
        _answer_running_statistics(w, batch, mean, variance, momentum)
        return
    need(variance + eps, "variance and eps are both zero, which makes the denominator zero.")
    template = r"It evaluates the batch @, with $\gamma = @$, $\beta = @$ and $\epsilon = @$."
    w.given(template, x, gamma, beta, eps)
    w.note("Evaluation uses the running statistics, not the batch's own.")
    formula = r"\hat{x} = \frac{x - \mu}{\sqrt{\sigma^2 + \epsilon}} = @ / \sqrt{@}"
    normal = w.step(
        "Normalized", (x - mean) / np.sqrt(variance + eps), formula, x - mean, variance + eps
    )
    formula = r"\gamma \hat{x} + \beta = @ \cdot @ + @"
    w.answer("output", "Outputs", gamma * normal + beta, formula, gamma, normal, beta)
    message = "You used this batch's mean and variance. Use the running ones."
    w.mistake(
        "batch statistics used", message, gamma * (x - x.mean()) / np.sqrt(x.var() + eps) + beta
    )
    w.mistake(*SHIFT_FIRST, gamma * (normal + beta), when=(gamma - 1) * beta)
    w.mistake(*BY_VARIANCE, gamma * (x - mean) / (variance + eps) + beta)
