"""Decision trees: entropy, Gini impurity, and the worth of a split."""

from typing import Any

import numpy as np

from swotup.solver.calculation import Drawn, calculation
from swotup.solver.inputs import counts, names, scalar, vector
from swotup.solver.notation import MarkdownTable, each, total
from swotup.solver.sampler import Sampler
from swotup.solver.solution import Array, WorkedSolution, need, one_form, required, same_length

LN = ("ln instead of log2", "You used ln. Entropy in bits uses log2.")
LOG10 = ("log10 instead of log2", "You used log10. Entropy in bits uses log2.")
UNWEIGHTED = (
    "children not weighted",
    "You averaged the children equally. Weight each by its size.",
)
CHILDREN = counts("class counts, a row for each child", depths=(2,))


def _terms(shares: Array) -> Array:
    """Returns -p log2 p for each share p, which is 0 at p = 0."""
    terms: Array = -shares * np.log2(np.where(shares > 0, shares, 1))
    return terms


def _entropies(tallies: Array) -> Any:
    return _terms(tallies / tallies.sum(-1, keepdims=True)).sum(-1)


def _draw_entropy(d: Sampler) -> Drawn:
    if d.asks("surprise") or d.has("p"):
        return {"p": d.pick(0.125, 0.25, 0.0625, *d.numbers(6, 0.05, 0.95, 0.05))}
    return {"counts": d.distinct(d.pick(2, 2, 3), 1, 12)}


@calculation(
    _draw_entropy,
    "counts=9,5",
    "probabilities=0.5,0.25,0.25",
    "p=0.125",
    asks={"entropy": "the entropy in bits", "surprise": "its surprise in bits"},
    counts=counts("examples in each class"),
    probabilities=vector("or: the probability of each outcome", 0, 1),
    p=scalar("or: one outcome's probability, for its surprise", 0, 1),
)
def entropy(
    w: WorkedSolution,
    counts: Array | None = None,
    probabilities: Array | None = None,
    p: float | None = None,
) -> None:
    """Entropy and surprise, in bits"""
    one_form(counts=counts, probabilities=probabilities, p=p)
    if p is not None:
        need(p > 0, "p is zero, and an impossible outcome has no finite surprise.")
        w.given("An outcome has probability @.", p)
        formula = r"\log_2 \frac{1}{p} = \log_2 \frac{1}{@}"
        w.answer("surprise", "Surprise", -np.log2(p), formula, p, unit="bits")
        w.mistake(LN[0], "You used ln. Surprise in bits uses log2.", -np.log(p))
        w.mistake("sign lost", "Surprise is log2(1/p), which is never negative.", np.log2(p))
        w.mistake("surprise times p", "That is a term of the entropy. Drop p.", -p * np.log2(p))
        return
    if counts is not None:
        n = counts.sum()
        need(n > 0, "the counts are all zero, so there are no shares. Give a count above 0.")
        w.given("A node holds these numbers of examples in its classes: @.", counts)
        shares = w.step("Shares", counts / n, "p = [@]", each(r"\frac{@}{@}", counts, n))
    else:
        (shares,) = required(probabilities=probabilities)
        need(abs(shares.sum() - 1) < 0.0021, f"probabilities sum to {shares.sum():g}, not to 1.")
        w.given("The outcomes have probabilities @.", shares)
    seen = shares[shares > 0]
    if len(seen) < len(shares):
        w.note(r"An outcome that never occurs adds nothing: $0 \log_2 0 = 0$.")
    terms = w.step("Terms", _terms(seen), r"-p \log_2 p = [@]", each(r"-@ \log_2 @", seen, seen))
    formula = r"H = -\sum_k p_k \log_2 p_k = @"
    h = w.answer("entropy", "Entropy", terms.sum(), formula, total("@", terms), unit="bits")
    w.mistake(*LN, h * np.log(2))
    w.mistake(*LOG10, h * np.log10(2))
    for term in terms:
        w.mistake("one term only", "That is one class's term. Add the terms of all classes.", term)
    w.mistake(
        "surprises not weighted",
        "You added the surprises. Weight each by its probability.",
        -np.log2(seen).sum(),
    )
    w.mistake("sign lost", "You lost the minus sign. Entropy is never negative.", -h)


def _split_given(w: WorkedSolution, children: Array) -> tuple[Array, Any]:
    """States the split, and returns the children's sizes and their total."""
    sizes = children.sum(1)
    need(len(children) > 1, "children needs a row for each child, such as [[2,3],[4,0]].")
    need(sizes.all(), "a child is empty: its counts are all zero. Leave that row out.")
    classes = {f"Class {k}": tally for k, tally in enumerate(children.T, 1)}
    table = MarkdownTable({"Child": range(1, len(sizes) + 1), **classes})
    w.given("A split gives children with these class counts:\n\n@", table)
    return sizes, sizes.sum()


def _draw_children(d: Sampler) -> Drawn:
    children = [[d.integer(4, 12), d.integer(0, 3)], [d.integer(1, 4), d.integer(5, 12)]]
    return {"children": d.shuffled(children + d.matrix(d.pick(0, 0, 1), 2, 1, 6))}


def _draw_gain(d: Sampler) -> Drawn:
    if d.asks("threshold") or d.has("feature labels"):
        m = d.size(4, 5, "feature", "labels")
        return {"feature": sorted(d.distinct(m, 1, 20)), "labels": list(map(str, d.labels(m)))}
    return _draw_children(d)


def _best_split(w: WorkedSolution, feature: Array, labels: list[str]) -> Array:
    """Adds the answer for the best threshold, and returns the class counts on each side of it."""
    same_length(feature=feature, labels=labels)
    distinct = np.unique(feature)
    need(len(distinct) > 1, "feature is constant, so no threshold can split it.")
    classes = sorted(set(labels))
    need(len(classes) <= 50, "labels has more than 50 classes. Use fewer.")
    w.given("@", MarkdownTable({"x": feature, "Label": labels}))
    w.given(r"Split at the best midpoint $t$ between neighbours; $x \le t$ goes left.")
    cuts = (distinct[1:] + distinct[:-1]) / 2
    members = np.array([[label == name for name in classes] for label in labels], dtype=float)
    left = (feature <= cuts[:, None]) @ members
    splits = np.stack([left, members.sum(0) - left], axis=1)
    sides = w.carry(_entropies(splits))
    after = (splits.sum(2) * sides).sum(1) / len(labels)
    table = {"t": cuts, "Left entropy": sides[:, 0], "Right entropy": sides[:, 1]}
    w.note("@", MarkdownTable({**table, "Weighted by size": after}))
    best = after.argmin()
    if (after < after[best] + 1e-9).sum() > 1:
        w.caveat("Several thresholds tie for the best gain; the lowest is taken.")
    w.answer("threshold", "Threshold with the least weighted entropy", cuts[best], also="gain")
    w.mistake("not a midpoint", "Put the threshold midway between two values.", distinct[best])
    chosen: Array = splits[best]
    return chosen


@calculation(
    _draw_gain,
    "children=[[2,3],[4,0],[3,2]]",
    "feature=1,3,6,8,9 labels=0,0,1,0,1",
    asks={
        "gain": "the information gain in bits",
        "split_entropy": "the entropy after the split, in bits",
        "threshold": "the threshold with the highest information gain",
    },
    children=CHILDREN,
    feature=vector("or: a numeric feature to split"),
    labels=names("with feature: each example's class"),
)
def information_gain(
    w: WorkedSolution,
    children: Array | None = None,
    feature: Array | None = None,
    labels: list[str] | None = None,
) -> None:
    """A split's entropy and gain; the best threshold"""
    one_form(children=children, feature=feature)
    if children is None:
        children = _best_split(w, *required(feature=feature, labels=labels))
        sizes, n = children.sum(1), children.sum()
    else:
        sizes, n = _split_given(w, children)

    def node(title: str, tally: Array, only: str = "") -> Any:
        seen, size = tally[tally > 0], tally.sum()
        terms = each(r"\frac{@}{@} \log_2 \frac{@}{@}", seen, size, seen, size, joint=" - ")
        shares = w.carry(seen / size)
        value = w.carry(-shares * w.carry(np.log2(shares))).sum()
        return w.step(title, value, "H = -@", terms, only=only)

    h = np.array([node(f"Child {k}", tally) for k, tally in enumerate(children, 1)])
    after = w.answer(
        "split_entropy",
        "Split entropy",
        w.carry(w.carry(sizes / n) * h).sum(),
        r"\sum_k \frac{n_k}{n} H_k = @",
        total(r"\frac{@}{@} \cdot @", sizes, n, h),
        also="gain",
        unit="bits",
    )
    summed = ("children summed", "You added the children's entropies. Weight each by its size.")
    w.mistake(*UNWEIGHTED, h.mean())
    w.mistake(*summed, h.sum())
    w.mistake(*LN, after * np.log(2))
    before = node("Parent", children.sum(0))
    formula = r"\text{parent} - \text{split} = @ - @"
    gain = w.answer("gain", "Gain", before - after, formula, before, after, unit="bits")
    w.mistake(*UNWEIGHTED, before - h.mean(), when=h.any())
    w.mistake(*summed, before - h.sum(), when=h.any())
    w.mistake(
        "split entropy as the gain",
        "That is the entropy after the split. Subtract it from the parent's.",
        after,
    )
    w.mistake(*LN, gain * np.log(2))


def _draw_misclassification(d: Sampler) -> Drawn:
    if d.asks("node_error"):
        return {"counts": d.distinct(d.pick(2, 2, 3), 2, 30)}
    return _draw_children(d)


@calculation(
    _draw_misclassification,
    "children=[[24,6],[1,19]]",
    "counts=24,6",
    asks={
        "split_error": "the misclassification rate after the split",
        "reduction": "how much the split lowers the misclassification rate",
        "node_error": "the misclassification rate before any split",
    },
    children=CHILDREN,
    counts=counts("or: the class counts of one node"),
)
def split_misclassification(
    w: WorkedSolution, children: Array | None = None, counts: Array | None = None
) -> None:
    """Error rate of a node and of a split"""
    one_form(children=children, counts=counts)
    if children is None:
        (parent,) = required(counts=counts)
        need(parent.any(), "the counts are all zero. Give a count above 0.")
        w.given("A node holds these numbers of examples in its classes: @.", parent)
    else:
        sizes, _ = _split_given(w, children)
        parent = w.step("Parent's counts", children.sum(0), only="node_error reduction")
    w.given("A node predicts its majority class.")
    right, n = parent.max(), parent.sum()
    formula = r"1 - \frac{\text{majority}}{n} = 1 - \frac{@}{@}"
    before = w.answer(
        "node_error", "Node error", 1 - right / n, formula, right, n, also="reduction"
    )
    inverted = ("1 - correct/wrong", "Divide the majority by all examples, not by the wrong ones.")
    odds = ("wrong/correct", "Divide the wrong examples by all examples, not by the right ones.")
    w.mistake(*inverted, 1 - right / (n - right))
    w.mistake(*odds, (n - right) / right)
    w.mistake("accuracy as error", "That is the share classified correctly.", right / n)
    if children is None:
        return
    wrong = sizes - children.max(1)
    errors = w.step("Child errors", wrong / sizes, "E = [@]", each(r"\frac{@}{@}", wrong, sizes))
    after = w.answer(
        "split_error",
        "Split error",
        w.carry(sizes / n) @ errors,
        r"\sum_k \frac{n_k}{n} E_k = @",
        total(r"\frac{@}{@} \cdot @", sizes, n, errors),
        also="reduction",
    )
    w.mistake(*UNWEIGHTED, errors.mean())
    w.mistake(*odds, sizes / n @ (wrong / (sizes - wrong)))
    w.answer("reduction", "Reduction", before - after, "@ - @", before, after)
    w.mistake(*UNWEIGHTED, before - errors.mean())
    w.mistake("split error as the reduction", "Subtract that from the parent's error.", after)


def _gini_step(tally: Array) -> tuple[Any, ...]:
    """Returns a node's Gini impurity, with its formula and the formula's arguments."""
    n = tally.sum()
    squares = each(r"(\frac{@}{@})^2", tally, n, joint=" - ")
    return 1 - (tally / n) @ (tally / n), "G = 1 - @", squares


@calculation(
    lambda d: {"counts": d.distinct(d.pick(2, 3), 1, 12)} if d.asks("gini") else _draw_children(d),
    "counts=9,5",
    "children=[[2,3],[4,0],[3,2]]",
    asks={
        "gini": "the Gini impurity before any split",
        "split_gini": "the Gini impurity after the split",
        "gain": "how much the split lowers the Gini impurity",
    },
    counts=counts("examples in each class"),
    children=CHILDREN._replace(about="or: class counts, a row for each child"),
)
def gini(w: WorkedSolution, counts: Any = None, children: Array | None = None) -> None:
    """Gini impurity of a node and of a split"""
    one_form(counts=counts, children=children)
    if children is None:
        need(counts.any(), "the counts are all zero. Give a count above 0.")
        w.given("A node holds these numbers of examples in its classes: @.", counts)
    else:
        sizes, n = _split_given(w, children)
        counts = w.step("Parent's counts", children.sum(0), only="gini gain")
    w.note(r"Gini impurity is $G = 1 - \sum_k p_k^2$, where $p_k$ is the share of class $k$.")
    before = w.answer("gini", "Gini impurity", *_gini_step(counts), also="gain")
    w.mistake("not taken from 1", "That is the sum of the squares. Take it from 1.", 1 - before)
    w.mistake("entropy for Gini", "That is the entropy. Gini has no logarithm.", _entropies(counts))
    message = "That is the misclassification rate. Gini squares the share of every class."
    w.mistake("error rate for Gini", message, 1 - counts.max() / counts.sum())
    if children is None:
        return
    g = np.array([w.step(f"Child {k}", *_gini_step(tally)) for k, tally in enumerate(children, 1)])
    formula, terms = r"\sum_k \frac{n_k}{n} G_k = @", total(r"\frac{@}{@} \cdot @", sizes, n, g)
    after = w.answer("split_gini", "Split", w.carry(sizes / n) @ g, formula, terms, also="gain")
    w.mistake(*UNWEIGHTED, g.mean())
    w.mistake("children summed", "You added the impurities. Weight each by its size.", g.sum())
    w.answer("gain", "Gain", before - after, r"\text{parent} - \text{split} = @ - @", before, after)
    w.mistake(*UNWEIGHTED, before - g.mean())
    w.mistake("split impurity as the gain", "Subtract that from the parent's impurity.", after)
