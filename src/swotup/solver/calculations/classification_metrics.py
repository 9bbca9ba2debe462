"""Scores read from a confusion matrix."""

from typing import Any

import numpy as np

from swotup.solver.calculation import Drawn, calculation
from swotup.solver.inputs import count, counts, scalar, vector
from swotup.solver.notation import MarkdownTable
from swotup.solver.sampler import Sampler
from swotup.solver.solution import Array, WorkedSolution, need, one_form, required, same_length

CELLS = {
    "tp": count("true positives"),
    "fp": count("false positives"),
    "fn": count("false negatives"),
    "tn": count("true negatives"),
}
LABELS = counts("true labels, 0 or 1", 0, 1)
SWAPPED = (
    "FP and FN swapped",
    "You swapped FP and FN. FP is predicted 1 but truly 0; FN is predicted 0 but truly 1.",
)
STRICT = ("> instead of >=", "A score equal to the threshold counts as positive.")


def confusion(labels: Array, flagged: Array) -> list[int]:
    """Returns the counts TP, FP, FN and TN."""
    tn, fp, fn, tp = np.bincount((2 * labels + flagged).astype(int), minlength=4).tolist()
    return [tp, fp, fn, tn]


def draw_scored(d: Sampler, low: int, high: int) -> Drawn:
    """Draws labels and distinct scores, highest first, from a model no worse than chance."""
    m = d.size(low, high, "labels", "scores")
    labels = d.labels(m)
    if sum(labels[: m // 2]) < sum(labels[(m + 1) // 2 :]):
        labels.reverse()
    return {"labels": labels, "scores": sorted(d.distinct(m, 0.05, 0.95, 0.05), reverse=True)}


def _matrix_given(w: WorkedSolution, tp: int, fp: int, fn: int, tn: int | None) -> None:
    if tn is None:
        w.given("A classifier has TP = @, FP = @ and FN = @.", tp, fp, fn)
        return
    table = {"": ["Actual 1", "Actual 0"], "Predicted 1": [tp, fp], "Predicted 0": [fn, tn]}
    w.given("Class 1 is positive.\n\n@", MarkdownTable(table, upright=True))
    w.note("From the table: TP = @, FP = @, FN = @, TN = @.", tp, fp, fn, tn)


def _draw_cells(d: Sampler) -> Drawn:
    fp, fn = d.distinct(2, 2, 30)
    return {"tp": d.integer(10, 60), "fp": fp, "fn": fn, "tn": d.integer(40, 150)}


def _draw_accuracy(d: Sampler) -> Drawn:
    if d.has("labels predictions") or (d.asks("counts") and not d.has("tp fp fn tn")):
        m = d.size(8, 10, "labels", "predictions")
        return {"labels": d.labels(m), "predictions": d.labels(m)}
    return _draw_cells(d)


@calculation(
    _draw_accuracy,
    "tp=30 fp=10 fn=20 tn=140",
    "labels=1,0,1,1,0 predictions=1,1,0,1,0",
    asks={
        "accuracy": "the accuracy",
        "error": "the misclassification error, as a share",
        "counts": "TP, FP, FN and TN, in that order",
        "per_class": "the accuracy within actual class 1, then within actual class 0",
        "balanced": "the balanced accuracy",
        "baseline": "the accuracy of always predicting the larger class",
    },
    **CELLS,
    labels=LABELS._replace(about="or: true labels, 0 or 1"),
    predictions=counts("with labels: predicted labels", 0, 1),
)
def accuracy_and_error(
    w: WorkedSolution,
    tp: Any = None,
    fp: Any = None,
    fn: Any = None,
    tn: Any = None,
    labels: Array | None = None,
    predictions: Array | None = None,
) -> None:
    """Confusion counts, accuracy, balanced accuracy"""
    one_form(tp=tp, labels=labels)
    if labels is None:
        _matrix_given(w, *required(tp=tp, fp=fp, fn=fn, tn=tn))
    else:
        (guesses,) = required(predictions=predictions)
        same_length(labels=labels, predictions=guesses)
        columns = {"Example": range(1, len(labels) + 1), "Actual": labels, "Predicted": guesses}
        w.given("Class 1 is positive.\n\n@", MarkdownTable(columns))
        tp, fp, fn, tn = confusion(labels, guesses)
        w.note("Count the pairs (actual, predicted): TP (1, 1), FP (0, 1), FN (1, 0), TN (0, 0).")
    m = tp + fp + fn + tn
    need(m > 0, "the counts are all zero, so every share has a zero denominator.")
    later = "" if labels is None else "accuracy error per_class balanced baseline"
    w.answer("counts", "TP, FP, FN, TN", [tp, fp, fn, tn], whole=True, also=later)
    w.mistake(*SWAPPED, [tp, fn, fp, tn])
    accuracy = (tp + tn) / m
    w.answer("accuracy", "Accuracy", accuracy, r"\frac{TP + TN}{m} = \frac{@ + @}{@}", tp, tn, m)
    w.mistake("error as accuracy", "That is the error. Accuracy counts TP and TN.", 1 - accuracy)
    w.mistake("errors counted", "That counts the errors. Accuracy is the share right.", fp + fn)
    w.mistake("TN left out", "True negatives are right too: add TN to TP.", tp / m)
    w.answer("error", "Error", 1 - accuracy, r"\frac{FP + FN}{m} = \frac{@ + @}{@}", fp, fn, m)
    w.mistake("accuracy as error", "That is the accuracy. The error counts FP and FN.", accuracy)
    w.mistake("errors counted", "Divide the errors by the number of examples.", fp + fn)
    formula = r"\frac{\max(@,\ @)}{@}"
    w.answer("baseline", "Baseline", max(tp + fn, tn + fp) / m, formula, tp + fn, tn + fp, m)
    w.mistake("the model's accuracy", "That is the model's accuracy, not the baseline.", accuracy)
    if not (tp + fn and tn + fp):
        w.caveat("One class has no examples, so its accuracy has a zero denominator.")
        return
    rates = w.answer(
        "per_class",
        "Per class",
        np.array([tp / (tp + fn), tn / (tn + fp)]),
        r"[\frac{TP}{TP + FN},\ \frac{TN}{TN + FP}] = [\frac{@}{@},\ \frac{@}{@}]",
        tp,
        tp + fn,
        tn,
        tn + fp,
        also="balanced",
    )
    w.mistake(*SWAPPED, np.array([tp, tn]) / [tp + fp, tn + fn])
    w.answer("balanced", "Balanced accuracy", rates.mean(), r"\frac{@ + @}{2}", *rates)
    w.mistake("plain accuracy", "That is plain accuracy. Average the two classes' rates.", accuracy)


def _draw_precision(d: Sampler) -> Drawn:
    if not d.has("labels scores threshold"):
        return _draw_cells(d)
    drawn = draw_scored(d, 7, 8)
    return {**drawn, "threshold": d.pick(*drawn["scores"][2:-1] or [0.5])}


@calculation(
    _draw_precision,
    "tp=30 fp=10 fn=20",
    "labels=1,0,1,1,0 scores=0.9,0.7,0.6,0.3,0.2 threshold=0.6",
    asks={"f1": "the F1 score", "precision": "the precision", "recall": "the recall"},
    **CELLS,
    labels=LABELS._replace(about="or: true labels, 0 or 1"),
    scores=vector("with labels: the model's scores"),
    threshold=scalar("with scores: the least score that counts as positive"),
)
def precision_recall_f1(
    w: WorkedSolution,
    tp: Any = None,
    fp: Any = None,
    fn: Any = None,
    tn: int | None = None,
    labels: Array | None = None,
    scores: Any = None,
    threshold: float = 0.5,
) -> None:
    """Precision, recall and F1"""
    one_form(tp=tp, labels=labels)
    if labels is None:
        required(fp=fp, fn=fn)
        _matrix_given(w, tp, fp, fn, tn)
    else:
        required(scores=scores)
        same_length(labels=labels, scores=scores)
        w.given("@", MarkdownTable({"Score": scores, "Label": labels}))
        w.given("Predict 1, the positive class, when the score is at least @.", threshold)
        tp, fp, fn, _ = confusion(labels, scores >= threshold)
        w.note("At threshold @: TP = @, FP = @, FN = @.", threshold, tp, fp, fn)
        if not tp:
            w.caveat("No positive example is found.")
    need(tp + fp + fn, "tp, fp and fn are all zero, so every score has a zero denominator.")
    shares = {"precision": tp / max(tp + fp, 1), "recall": tp / max(tp + fn, 1)}

    def rate(name: str, cell: str, errors: int, other: str) -> Any:
        if not tp + errors:
            message = f"TP + {cell} is zero, so {name} has a zero denominator; it is taken as 0."
            w.caveat(message, only=f"{name} f1")
            return w.answer(name, name.title(), 0.0, also="f1")
        formula = rf"{name[0].upper()} = \frac{{TP}}{{TP + {cell}}} = \frac{{@}}{{@ + @}}"
        value = w.answer(name, name.title(), shares[name], formula, tp, tp, errors, also="f1")
        message = f"That is the {other}. {name.title()} divides by TP + {cell}."
        w.mistake(SWAPPED[0], message, shares[other])
        return value

    p, r = rate("precision", "FP", fp, "recall"), rate("recall", "FN", fn, "precision")
    if not p + r:
        w.answer("f1", "F1", 0.0, r"\frac{2 TP}{2 TP + FP + FN} = \frac{0}{@}", fp + fn)
        return
    formula = r"\frac{2PR}{P + R} = \frac{2 \cdot @ \cdot @}{@ + @}"
    f1 = w.answer("f1", "F1", 2 * p * r / (p + r), formula, p, r, p, r)
    w.mistake("arithmetic mean", "That is the plain mean. F1 is 2PR / (P + R).", (p + r) / 2)
    w.mistake("factor 2 left out", "You left out the 2 in 2PR / (P + R).", f1 / 2)
