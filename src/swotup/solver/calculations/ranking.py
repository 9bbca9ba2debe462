"""How well scores rank the classes: ROC and precision-recall curves."""

from typing import Any

import numpy as np

from swotup.model.notes import Curve, Plot
from swotup.solver.calculation import Drawn, calculation
from swotup.solver.calculations.classification_metrics import LABELS, STRICT, confusion, draw_scored
from swotup.solver.inputs import scalar, vector
from swotup.solver.notation import MarkdownTable, points, total
from swotup.solver.sampler import Sampler
from swotup.solver.solution import Array, WorkedSolution, need, same_length

SCORED = {
    "labels": LABELS,
    "scores": vector("the model's scores"),
    "threshold": scalar("for one point: the least score that counts as positive"),
}


def _sweep(w: WorkedSolution, labels: Array, scores: Array) -> tuple[Array, Array, Array]:
    """States the scores. Returns each threshold, from the highest down, with its TP and FP."""
    same_length(labels=labels, scores=scores)
    w.given("@", MarkdownTable({"Score": scores, "Label": labels}))
    w.given("Class 1 is positive, and is predicted when the score is at least the threshold.")
    cuts = np.unique(scores)[::-1]
    flagged = scores >= cuts[:, None]
    return cuts, flagged @ labels, flagged @ (1 - labels)


def _counts_at(
    w: WorkedSolution, labels: Array, scores: Array, threshold: float, only: str
) -> list[int]:
    cells = confusion(labels, scores >= threshold)
    w.note("At threshold @: TP = @, FP = @, FN = @, TN = @.", threshold, *cells, only=only)
    return cells


def _with_threshold(d: Sampler, drawn: Drawn) -> Drawn:
    scores = sorted(d.fixed.get("scores", drawn["scores"]))
    return {**drawn, "threshold": d.pick(*scores[1:-2] or scores)}


def _draw_roc(d: Sampler) -> Drawn:
    drawn = draw_scored(d, 5, 8)
    if not d.asks("auc"):
        return _with_threshold(d, drawn)
    labels, scores = drawn["labels"], drawn["scores"]
    changes = [i for i in range(1, len(labels)) if labels[i] != labels[i - 1]]
    if changes and d.integer(0, 1):
        tied = d.pick(*changes)
        scores[tied] = scores[tied - 1]
    return drawn


@calculation(
    _draw_roc,
    "labels=1,0,1,0 scores=0.9,0.8,0.4,0.1 threshold=0.4",
    asks={
        "auc": "the area under the ROC curve. A tied pair counts one half",
        "point": "the ROC point at threshold <threshold>: the false, then the true positive rate",
        "fpr": "the false positive rate at threshold <threshold>",
    },
    **SCORED,
)
def roc_auc(w: WorkedSolution, labels: Array, scores: Array, threshold: Any = None) -> None:
    """A ROC point, and the area under the curve"""
    _, hits, alarms = _sweep(w, labels, scores)
    p, n = hits[-1], alarms[-1]
    need(p and n, "labels needs both classes, or a rate has a zero denominator.")
    curves = [
        Curve("ROC", points=((0.0, 0.0), *points(alarms / n, hits / p))),
        Curve("chance", points=((0.0, 0.0), (1.0, 1.0))),
    ]
    positives, negatives = scores[labels == 1], scores[labels == 0]
    wins, ties = (positives[:, None] > negatives).sum(1), (positives[:, None] == negatives).sum(1)
    w.note("The AUC is the share of positive-negative pairs in the right order.", only="auc")
    pairs = {"Positive's score": positives, "Negatives below": wins, "Negatives tied": ties}
    w.note("@", MarkdownTable(pairs), only="auc")
    formula = r"\frac{\text{right} + \text{tied} / 2}{P \cdot N} = \frac{@ + @ / 2}{@ \cdot @}"
    auc = (wins.sum() + ties.sum() / 2) / (p * n)
    w.answer("auc", "AUC", auc, formula, wins.sum(), ties.sum(), p, n)
    if auc < 0.5:
        w.remark("Below 0.5 is worse than chance: the reversed scores would reach @.", 1 - auc)
    w.too_easy_if(auc == 1 or auc < 0.5 or min(p, n) < 2)
    w.mistake(
        "ties counted as 0", "A tied pair counts one half.", wins.sum() / (p * n), when=ties.any()
    )
    w.mistake(
        "scores thresholded",
        "You cut the scores at 0.5 first. The AUC compares the scores themselves.",
        ((positives >= 0.5).mean() + (negatives < 0.5).mean()) / 2,
    )
    w.mistake("order reversed", "Count the pairs whose positive scores higher.", 1 - auc)
    if threshold is not None:
        tp, fp, _, tn = _counts_at(w, labels, scores, threshold, "")
        w.too_easy_if(not fp or not tn)
        formula = r"\frac{FP}{FP + TN} = \frac{@}{@ + @}"
        fpr = w.answer("fpr", "FPR", fp / n, formula, fp, fp, tn, also="point")
        flagged = ("FP over the flagged", "The FPR divides by all negatives, FP + TN, not FP + TP.")
        wrong, strict = np.divide(fp, fp + tp), (negatives > threshold).mean()
        w.mistake(*flagged, wrong)
        w.mistake(*STRICT, strict, when=threshold in negatives)
        tpr = w.step("TPR", tp / p, r"\frac{TP}{TP + FN} = \frac{@}{@}", tp, p)
        w.answer("point", "FPR and TPR", [fpr, tpr])
        w.mistake(*flagged, [wrong, tpr])
        w.mistake(*STRICT, [strict, (positives > threshold).mean()], when=threshold in scores)
        w.mistake("axes swapped", "The false positive rate comes first.", [tpr, fpr])
        curves.append(Curve(f"threshold {threshold:g}", points=points([fpr], [tpr]), dots=True))
    w.plot = Plot(tuple(curves), (0, 1), (0, 1), "false positive rate", "true positive rate")


def _draw_ap(d: Sampler) -> Drawn:
    drawn = draw_scored(d, 5, 7)
    return _with_threshold(d, drawn) if d.asks("point") else drawn


@calculation(
    _draw_ap,
    "labels=1,0,1,1,0 scores=0.9,0.8,0.6,0.4,0.1 threshold=0.6",
    asks={
        "ap": "the average precision, as a step sum without interpolation",
        "point": "the recall, then the precision, at threshold <threshold>",
    },
    **SCORED,
)
def average_precision(
    w: WorkedSolution, labels: Array, scores: Array, threshold: Any = None
) -> None:
    """A precision-recall point; average precision"""
    cuts, hits, alarms = _sweep(w, labels, scores)
    p = hits[-1]
    need(p, "labels has no positive example, so recall has a zero denominator.")
    recall, precision = hits / p, w.carry(hits / (hits + alarms))
    w.note(
        "@", MarkdownTable({"Threshold": cuts, "Recall": recall, "Precision": precision}), only="ap"
    )
    found = np.diff(hits, prepend=0)
    rising = found > 0
    terms = total(r"\frac{@}{@} \cdot @", found[rising], p, precision[rising])
    formula = r"\sum_k (R_k - R_{k-1}) P_k = @"
    ap = w.answer("ap", "Average precision", found @ precision / p, formula, terms)
    w.too_easy_if(ap > 0.999 or p < 2)
    trapezoids = found @ (precision + np.append(1, precision[:-1])) / (2 * p)
    w.mistake("trapezoids", "You joined the points with slopes. Use flat steps.", trapezoids)
    message = "Average the precision only at the ranks of the positives."
    w.mistake("mean over all ranks", message, precision.mean())
    w.plot = Plot(
        (Curve("precision", points=points(recall, precision)),),
        (0, 1),
        (0, 1),
        "recall",
        "precision",
    )
    if threshold is None:
        return
    tp, fp, fn, _ = _counts_at(w, labels, scores, threshold, "")
    need(tp + fp, "no score reaches the threshold, so precision has a zero denominator.")
    point = np.array([tp / p, tp / (tp + fp)])
    formula = r"[\frac{TP}{TP + FN},\ \frac{TP}{TP + FP}] = [\frac{@}{@},\ \frac{@}{@}]"
    w.answer("point", "Recall and precision", point, formula, tp, tp + fn, tp, tp + fp)
    w.mistake("axes swapped", "The recall comes first.", point[::-1])
    above = labels[scores > threshold]
    w.mistake(*STRICT, above.sum() / np.array([p, len(above)]), when=threshold in scores)
