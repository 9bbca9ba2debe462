"""Judging models: validation scores, permutation importance, bias and variance."""

from typing import Any

from swotup.solver.aggregates import statistic_step
from swotup.solver.calculation import Drawn, calculation
from swotup.solver.inputs import scalar, vector
from swotup.solver.notation import MarkdownTable, total
from swotup.solver.sampler import Sampler
from swotup.solver.solution import Array, WorkedSolution, one_form, same_length


def _draw_choice(d: Sampler) -> Drawn:
    if d.asks("mean") and not d.has("training validation test"):
        return {"scores": d.distinct(d.pick(4, 5, 5), 0.65, 0.95, 0.01)}
    m = d.size(5, 6, "validation", "training", "test")
    best = d.integer(min(1, m - 1), max(m - 2, 0))
    lowest = d.number(0.3, 0.6, 0.01)

    def valley(floor: int) -> list[float]:
        return [
            round(lowest + 0.09 * abs(i - floor) + d.number(0, 0.07, 0.01), 2) for i in range(m)
        ]

    return {
        "training": sorted(d.distinct(m, 0.02, 0.29, 0.01), reverse=True),
        "validation": valley(best),
        "test": valley(best + d.pick(-1, 1)),
    }


@calculation(
    _draw_choice,
    "scores=0.8,0.84,0.78,0.9,0.83",
    "training=5,3,1 validation=6,4,7 test=5,4.5,4",
    asks={
        "mean": "the cross-validation score",
        "chosen": "the degree to choose",
        "reported": "the error to report for the chosen model",
    },
    scores=vector("the score of each fold"),
    validation=vector("or: validation errors, from degree 1 up"),
    training=vector("with validation: the training errors"),
    test=vector("with validation: the test errors"),
)
def validation_choice(
    w: WorkedSolution,
    scores: Any = None,
    validation: Any = None,
    training: Any = None,
    test: Any = None,
) -> None:
    """A cross-validation score; choosing a model"""
    one_form(scores=scores, validation=validation)
    if scores is not None:
        w.given("The folds of a cross-validation, weighted equally, score @.", scores)
        w.answer("mean", "Mean score", *statistic_step("mean", scores))
        w.mistake("best fold", "That is the best fold. Average all of them.", scores.max())
        return
    sets = {"training": training, "validation": validation, "test": test}
    sets = {name: errors for name, errors in sets.items() if errors is not None}
    columns = {f"{name.title()} error": errors for name, errors in sets.items()}
    w.given("@", MarkdownTable({"Degree": range(1, same_length(**sets) + 1), **columns}))
    w.given("A tie goes to the simpler model.")
    best = validation.argmin()
    w.note("Choose on the validation set, where the least error is @.", validation[best])
    w.answer("chosen", "Degree", best + 1, whole=True, also="reported")
    mistakes = [
        (
            f"chosen on {name} error",
            f"You chose by the {name} error. Choose by validation.",
            errors.argmin(),
        )
        for name, errors in sets.items()
        if name != "validation"
    ]
    for name, message, wrong in mistakes:
        w.mistake(name, message, wrong + 1)
    if test is not None:
        w.answer("reported", "Its test error", test[best])
        for name, message, wrong in mistakes:
            w.mistake(name, message, test[wrong])
        message = "That error picked the model, so it flatters it. Report the test error."
        w.mistake("validation error reported", message, validation[best])


def _draw_importance(d: Sampler) -> Drawn:
    base = d.variant("base", d.number(0.7, 0.92, 0.01))
    drop = d.pick(-0.03, 0.06, 0.1, 0.15, 0.2, 0.3)
    noise = d.distinct(d.integer(3, 4), -0.04, 0.04, 0.01)
    return {"base": base, "shuffled": [round(base - drop + shift, 6) for shift in noise]}


@calculation(
    _draw_importance,
    "base=0.9 shuffled=0.7,0.74,0.75",
    asks={"importance": "the feature's permutation importance, as a difference"},
    base=scalar("the score before shuffling; higher is better"),
    shuffled=vector("the score after each shuffle"),
)
def permutation_importance(w: WorkedSolution, base: float, shuffled: Array) -> None:
    """The drop in score when a feature is shuffled"""
    w.given(
        "A model scores @; higher is better. With one feature shuffled, it scores @.",
        base,
        shuffled,
    )
    mean = w.step("Mean shuffled score", *statistic_step("mean", shuffled))
    drop = w.answer("importance", "Importance", base - mean, "@ - @", base, mean)
    if drop < 0:
        w.remark("It is negative: by chance, shuffling helped. The model gains nothing from it.")
    w.mistake("sign reversed", "Subtract the shuffled score from the baseline.", -drop)
    w.mistake("shuffled score", "That is the shuffled score. Subtract it from the baseline.", mean)
    w.mistake("divided by the baseline", "Give the difference, not a ratio.", drop / base)


def _draw_bias(d: Sampler) -> Drawn:
    predictions = d.with_whole_mean(d.integer(3, 5), 4, 14)
    truth = sum(predictions) // len(predictions) + d.pick(-1, 1) * d.number(1.5, 4, 0.5)
    return {"predictions": predictions, "truth": truth, "noise": d.pick(0.25, 0.5, 1, 2)}


@calculation(
    _draw_bias,
    "predictions=4,6,8 truth=8 noise=0.5",
    asks={
        "error": "the expected squared error on a new noisy target",
        "bias_squared": "the squared bias",
        "variance": "the variance",
    },
    predictions=vector("each model's prediction at one input"),
    truth=scalar("the true value there"),
    noise=scalar("the variance of the noise", 0),
)
def bias_variance(w: WorkedSolution, predictions: Array, truth: float, noise: float = 0) -> None:
    """Squared bias, variance and expected error"""
    n = len(predictions)
    w.given("Models trained on different data predict @ at one input.", predictions)
    w.given("The true value there is @, and the noise variance is @.", truth, noise)
    w.given("The variance divides by the number of models (ddof 0).", only="error variance")
    mean = w.step("Mean prediction", *statistic_step("mean", predictions))
    bias, spread = mean - truth, predictions - mean
    squared = w.answer(
        "bias_squared", "Squared bias", bias**2, "(@ - @)^2", mean, truth, also="error"
    )
    unsquared = ("bias not squared", "Square the bias.")
    for wrong in (bias, -bias):
        w.mistake(*unsquared, wrong)
    variance = spread @ spread / n
    variance = w.answer(
        "variance", "Variance", variance, "(@) / @", total("@^2", spread), n, also="error"
    )
    by_ddof = ("ddof 1", "Divide by the number of models, not by one less.")
    w.mistake(*by_ddof, variance * n / (n - 1))
    message = "Measure the spread around the mean prediction, not around the truth."
    w.mistake("spread around the truth", message, variance + squared)
    formula = r"\text{bias}^2 + \text{variance} + \text{noise} = @ + @ + @"
    error = w.answer(
        "error", "Expected error", squared + variance + noise, formula, squared, variance, noise
    )
    for wrong in (bias, -bias):
        w.mistake(*unsquared, wrong + variance + noise)
    w.mistake(*by_ddof, error + variance / (n - 1))
    w.mistake("noise left out", "Add the noise variance.", error - noise, when=noise)
