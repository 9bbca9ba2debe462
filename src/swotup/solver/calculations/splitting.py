"""Counting examples, folds, fits and updates."""

from typing import Any

import numpy as np

from swotup.model.formatting import plural as counted
from swotup.solver.calculation import Drawn, calculation
from swotup.solver.inputs import count, vector
from swotup.solver.notation import each
from swotup.solver.sampler import Sampler
from swotup.solver.solution import Array, WorkedSolution, need, required

FOLDED = "fold_training folds time_training"
TEST_FOLDED = ("test data folded", "Take the test set out before you make the folds.")


def _draw(d: Sampler) -> Drawn:
    examples, k = 20 * d.integer(6, 60), d.pick(3, 4, 5, 5)
    if d.asks("classifiers"):
        return {"classes": d.integer(4, 12)}
    if d.asks("fits"):
        return {"k": d.pick(3, 5, 5, 10), "candidates": d.integer(3, 12)}
    if d.asks("updates") or d.has("batch epochs"):
        return {"examples": examples, "batch": d.pick(16, 32, 64), "epochs": d.integer(2, 10)}
    if d.asks("time_training"):
        return {"examples": (d.fixed.get("k", k) + 1) * d.number(10, 60, 5), "k": k}
    if d.asks("folds"):
        return {"examples": d.fixed.get("k", k) * d.integer(5, 30) + d.integer(1, 2), "k": k}
    if d.asks("fold_training") or d.has("k"):
        return {
            "examples": d.fixed.get("k", k) * d.number(20, 200, 20),
            "shares": d.pick([80, 20], [75, 25]),
            "k": k,
        }
    return {"examples": examples, "shares": d.pick([60, 20, 20], [80, 15, 5], [70, 15, 15])}


def _sizes(w: WorkedSolution, examples: int, shares: Array) -> list[int]:
    percents = shares * (100 if shares.sum() < 2 else 1)
    need(len(shares) in (2, 3), "shares needs two or three values, such as 60,20,20.")
    need(abs(percents.sum() - 100) < 1e-6, f"shares sum to {percents.sum():g}%, not to 100%.")
    sets = "training, validation and test" if len(shares) == 3 else "training and test"
    w.given(f"They are split @ into {sets} sets.", each("@", percents, joint="/"))
    exact = (examples * percents / 100).round(6)
    held = np.ceil(exact[1:]).astype(int).tolist()
    sizes = [examples - sum(held), *held]
    need(sizes[0] > 0, "these shares leave no example to train on.")
    if (exact % 1).any():
        w.caveat("The shares do not divide exactly, so each held-out set is rounded up.")
    later = f"updates {FOLDED}"
    w.answer(
        "sizes", "Set sizes", sizes, r"@ \cdot @", examples, percents / 100, whole=True, also=later
    )
    w.mistake("shares for sizes", "Those are the shares. Give the numbers of examples.", percents)
    return sizes


def _folds(w: WorkedSolution, examples: int, pool: int, k: int) -> None:
    need(k <= pool, f"{pool} examples cannot fill {k} folds.")
    rest = " on all but the test set" if pool < examples else ""
    w.given(f"Run @-fold cross-validation{rest}.", k, only="fold_training folds")
    if pool % k:
        w.given("The first folds take the spare examples, one each.", only="fold_training folds")

    def folds(m: int) -> list[int]:
        return [m // k + (fold < m % k) for fold in range(k)]

    w.note(
        r"The folds share $@ = @ \cdot @ + @$ examples.",
        pool,
        k,
        *divmod(pool, k),
        only="fold_training folds",
    )
    w.answer("folds", "Fold sizes", folds(pool), whole=True)
    w.mistake(*TEST_FOLDED, folds(examples), when=pool < examples)
    w.mistake(
        "spare examples dropped", "Every example is in a fold.", [pool // k] * k, when=pool % k
    )
    held = folds(pool)[0]
    w.answer("fold_training", "Training size", pool - held, "@ - @", pool, held, whole=True)
    w.mistake(*TEST_FOLDED, examples - folds(examples)[0], when=pool < examples)
    message = "That is the fold held out. The model trains on all the others."
    w.mistake("fold size as training size", message, held, when=k > 2)
    block = pool // (k + 1)
    if not block:
        return
    w.given(
        "In time order, they are cut into @ blocks, the first taking any spare examples. Each of @ "
        "splits validates on one block, with an expanding training window.",
        k + 1,
        k,
        only="time_training",
    )
    w.note(
        r"A block holds @ examples. Each split trains on all the blocks before its own.",
        block,
        only="time_training",
    )
    sizes = list(range(pool - k * block, pool, block))
    w.answer("time_training", "Training sizes in time order", sizes, whole=True)
    w.mistake("window slides", "The window expands: it keeps all the earlier blocks.", [block] * k)
    w.mistake(
        "future used", "A split trains only on the blocks before its own.", [pool - block] * k
    )


def _updates(w: WorkedSolution, m: int, batch: int, epochs: int) -> None:
    template = "Training runs for @, in mini-batches of @. The last partial batch is kept."
    w.given(template, counted(epochs, "epoch"), batch, only="updates")
    formula = r"\lceil m / b \rceil = \lceil @ / @ \rceil"
    batches = w.step("Batches in an epoch", -(-m // batch), formula, m, batch, only="updates")
    w.answer("updates", "Updates", epochs * batches, r"@ \cdot @", epochs, batches, whole=True)
    message = "The last, smaller batch makes an update too: round up."
    w.mistake("partial batch dropped", message, epochs * (m // batch), when=m % batch)
    w.mistake(
        "one epoch only", "That is one epoch. Multiply by the epochs.", batches, when=epochs > 1
    )


@calculation(
    _draw,
    "examples=1000 shares=80,20 k=5 candidates=6",
    "examples=1000 batch=64 epochs=10",
    "classes=4",
    asks={
        "sizes": "the number of examples in each set",
        "fold_training": "how many examples the first fold's model trains on",
        "folds": "the size of each fold",
        "fits": "the number of models trained, without a final refit",
        "time_training": "the training size of each split, in order",
        "updates": "the number of weight updates",
        "classifiers": "the number of binary classifiers that one-versus-all trains",
    },
    examples=count("examples in all", 1),
    shares=vector("training, validation and test shares, such as 60,20,20", 0, 100),
    k=count("folds", 2, 1000),
    candidates=count("settings compared by cross-validation", 1),
    batch=count("examples in a mini-batch", 1),
    epochs=count("passes over the training set", 1, 1e5),
    classes=count("classes, for one-versus-all", 3, 1e6),
)
def split_and_batch_counts(
    w: WorkedSolution,
    examples: Any = None,
    shares: Array | None = None,
    k: int | None = None,
    candidates: int | None = None,
    batch: int | None = None,
    epochs: int = 1,
    classes: int | None = None,
) -> None:
    """Set sizes, folds, fits and updates"""
    if shares is not None or batch:
        required(examples=examples)
    if examples:
        w.given("There are @ examples.", examples, only=f"sizes updates {FOLDED}")
        sizes = [examples, 0] if shares is None else _sizes(w, examples, shares)
        if k:
            _folds(w, examples, examples - sizes[-1], k)
        if batch:
            _updates(w, sizes[0], batch, epochs)
    if k and (examples or candidates):
        n = candidates or 1
        w.given("@-fold cross-validation scores @.", k, counted(n, "candidate"), only="fits")
        w.answer("fits", "Fits", k * n, r"k \cdot \text{candidates} = @ \cdot @", k, n, whole=True)
        message = "Each candidate is trained once for every fold."
        w.mistake("one candidate only", message, k, when=n > 1)
        w.mistake("one fit a candidate", message, n)
    if classes:
        w.given("A problem has @ classes.", classes, only="classifiers")
        w.note("Each class gets one classifier, against all the rest.", only="classifiers")
        w.answer("classifiers", "Classifiers", classes, whole=True)
        pairs = classes * (classes - 1) // 2
        w.mistake("one for each pair", "That is one-versus-one.", pairs, when=classes > 3)
        w.mistake("one class left out", "The last class needs its own classifier too.", classes - 1)
