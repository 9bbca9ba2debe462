"""Several classes: softmax, naive Bayes, and the scores of a confusion matrix."""

from typing import Any

import numpy as np

from swotup.solver.calculation import Drawn, calculation
from swotup.solver.inputs import count, counts, scalar, vector
from swotup.solver.notation import SMALL, MarkdownTable, TinyFloat, each, total
from swotup.solver.sampler import Sampler
from swotup.solver.solution import Array, WorkedSolution, need, one_form, required, same_length

LARGE_SCORE = 10


def _softmax(z: Array) -> Array:
    powers: Array = np.exp(z - z.max())
    return powers / powers.sum()  # type: ignore[no-any-return]


def _draw_softmax(d: Sampler) -> Drawn:
    scores = d.variant("scores", d.distinct(max(3, min(d.size(3, 3, "label"), 9)), -1, 3, 0.5))
    if d.asks("probabilities"):
        return {"scores": scores}
    return {"scores": scores, "label": d.integer(1, len(scores))}


@calculation(
    _draw_softmax,
    "scores=2,1,0",
    "scores=2,1,0 label=2",
    asks={
        "probabilities": "the softmax probabilities",
        "loss": "the cross-entropy of the softmax output, with ln",
        "gradient": "the gradient of the softmax cross-entropy with respect to the scores",
    },
    scores=vector("a score (logit) for each class"),
    label=count("for the loss: the true class, counted from 1", 1),
)
def softmax(w: WorkedSolution, scores: Array, label: int | None = None) -> None:
    """Softmax, its cross-entropy and gradient"""
    need(len(scores) > 1, "scores needs a value for each of at least two classes.")
    w.given("A model gives its classes the scores $z = @$.", scores)
    z = scores
    if abs(z.max()) > LARGE_SCORE:
        z = w.step("Less the largest score, which changes no probability", z - z.max(), "z")
    powers = w.step("Exponentials", np.exp(z), "e^z = [@]", each("e^{@}", z))
    s = w.step("Their sum", powers.sum(), "S = @", total("@", powers))
    formula = r"p = e^z / S = @ / @"
    p = w.answer("probabilities", "Probabilities", powers / s, formula, powers, s, also="gradient")
    message = "You divided the scores by their sum. Take exponentials first."
    w.mistake("exponentials left out", message, scores / scores.sum())
    message = "That is a sigmoid of each score. Divide each exponential by the sum of all."
    w.mistake("sigmoid for softmax", message, 1 / (1 + np.exp(-scores)))
    w.mistake("sign reversed", "Softmax uses e^z, not e^(-z).", _softmax(-scores))
    if label is None:
        return
    need(label <= len(z), f"there is no class {label}: scores has {len(z)}. Count from 1.")
    w.given("The true class is class @, counted from 1.", label, only="loss gradient")
    y, true = np.arange(1, len(z) + 1) == label, z[label - 1]
    if p[label - 1] >= SMALL:
        arguments = "p_{@} = @ / @", label, powers[label - 1], s
        share = w.step("True class", powers[label - 1] / s, *arguments, only="loss")
        loss = w.answer("loss", "Cross-entropy", -np.log(share), r"-\ln @", share)
    else:
        # So small a probability loses its digits when it is rounded, or is even stored as 0.
        formula = r"-\ln p_{@} = \ln S - z_{@} = \ln @ - @"
        loss = w.answer("loss", "Cross-entropy", np.log(s) - true, formula, label, label, s, true)
    w.mistake("log2 instead of ln", "You used log2. This loss uses ln.", loss / np.log(2))
    w.mistake("log10 instead of ln", "You used log10. This loss uses ln.", loss / np.log(10))
    message = "Only the true class has a term. Softmax needs no ln(1 - p) for the others."
    w.mistake("other classes added", message, loss - np.log(1 - p[~y]).sum())
    w.mistake("sign lost", "The loss is -ln p, which is never negative.", -loss)
    w.answer("gradient", "Gradient", p - y, "p - y = @ - @", p, y.astype(int))
    w.mistake("sign reversed", "The gradient is p - y, not y - p.", y - p)


def _draw_bayes(d: Sampler) -> Drawn:
    classes = d.size(2, 2, "counts", "matches", "words")
    sizes = d.variant("counts", d.distinct(classes, 3, 10))
    if d.has("words document vocabulary"):
        n = len(d.fixed["words"][0]) if d.has("words") else d.size(3, 3, "document", "vocabulary")
        words = [d.numbers(n, 0, 6) for _ in range(classes)]
        return {"counts": sizes, "words": words, "document": d.shuffled([1, 1, *[0] * n][:n])}
    n = len(d.fixed["matches"][0]) if d.has("matches") else d.size(2, 2, "values")
    matches = [[d.integer(0, size) for _ in range(n)] for size in sizes]
    return {"counts": sizes, "matches": matches, "values": d.numbers(n, 2, 3)}


def _categories_given(
    w: WorkedSolution, sizes: Array, matches: Array, values: Array | None
) -> Array:
    """States a table of categorical features, and returns how many values each can take."""
    same_length(counts=sizes, matches=matches)
    n = matches.shape[1]
    if values is None or len(values) == 1:
        values = np.full(n, 2 if values is None else values[0])
    need(len(values) == n, f"values needs one number, or one for each of the {n} features.")
    need((matches <= sizes[:, None]).all(), "matches holds a count above the size of its class.")
    columns = {f"Same $x_{{{j}}}$": column for j, column in enumerate(matches.T, 1)}
    table = {"Class": range(1, len(sizes) + 1), "Examples": sizes, **columns}
    w.given("Training examples, and how many share each feature's value with a new example:")
    w.given("@", MarkdownTable(table, upright=True))
    w.given("The features have these numbers of possible values: @.", values)
    return values


def _words_given(w: WorkedSolution, sizes: Array, words: Array, document: Array) -> None:
    same_length(counts=sizes, words=words)
    n = words.shape[1]
    need(len(document) == n, f"document needs a count for each of the {n} words.")
    columns = {f"Word {j}": column for j, column in enumerate(words.T, 1)}
    table = {"Class": range(1, len(sizes) + 1), "Documents": sizes, **columns}
    w.given("Training documents, and how often they use each word of the vocabulary:")
    w.given("@", MarkdownTable(table, upright=True))
    w.given("A new document has the word counts @.", document, only="posterior scores class")


@calculation(
    _draw_bayes,
    "counts=9,5 matches=[[2,3],[3,4]] values=3,2",
    "counts=3,1 words=[[5,1,0],[1,0,2]] document=2,0,1 alpha=1",
    asks={
        "posterior": "the posterior probability of each class",
        "likelihoods": "the likelihoods in class 1, one for each column of counts",
        "scores": "each class's prior times its likelihoods",
        "class": "the predicted class",
    },
    counts=counts("training examples in each class", 1),
    matches=counts("a row a class: examples with the new one's value", depths=(2,)),
    values=counts("with matches: each feature's possible values; 2 if left out", 2),
    words=counts("or: a row a class, with each word's count", depths=(2,)),
    document=counts("with words: each word's count in the new text"),
    alpha=scalar("the smoothing added to each count", 0),
    vocabulary=count("words to draw", 2, 6),
)
def naive_bayes(
    w: WorkedSolution,
    counts: Array,
    matches: Any = None,
    values: Array | None = None,
    words: Any = None,
    document: Any = None,
    alpha: float = 1,
) -> None:
    """Naive Bayes with Laplace smoothing"""
    one_form(matches=matches, words=words)
    need(len(counts) > 1, "counts needs the sizes of at least two classes.")
    if words is None:
        seen, sizes, uses = matches, counts, np.ones(matches.shape[1])
        kinds = _categories_given(w, counts, matches, values)
        meaning = "the class's examples, and $V$ the feature's possible values"
    else:
        _words_given(w, counts, words, *required(document=document))
        seen, sizes, uses = words, words.sum(1), document
        kinds = np.full(len(uses), len(uses))
        need(alpha or sizes.all(), "a class has no words, so it needs alpha above 0.")
        meaning = "all the words in the class, and $V$ the words of the vocabulary"
    w.given(
        r"Use naive Bayes. Smooth the likelihoods with $\alpha = @$, but not the priors.", alpha
    )
    rule = r"\frac{n + \alpha}{N + \alpha V}"
    w.note(f"A count $n$ gives the likelihood ${rule}$, where $N$ counts {meaning}.")
    tables = (seen + alpha) / (sizes[:, None] + alpha * kinds)
    mistakes = [
        ("smoothing left out", "Add α to each count, and αV below.", seen / sizes[:, None]),
        (
            "αV left out",
            "Add αV to the denominator too: one α for each possible value.",
            (seen + alpha) / sizes[:, None],
        ),
    ]
    for k, row in enumerate(tables):
        fractions = each(r"\frac{@ + @}{@ + @}", seen[k], alpha, sizes[k], alpha * kinds)
        if k:
            w.step(f"Class {k + 1}", row, "[@]", fractions)
            continue
        w.answer("likelihoods", "Class 1", row, "[@]", fractions, also="posterior scores class")
        for name, message, wrong in mistakes:
            w.mistake(name, message, wrong[0], when=alpha)
    priors = w.step(
        "Priors", counts / counts.sum(), "[@]", each(r"\frac{@}{@}", counts, counts.sum())
    )
    tables = w.carry(tables)
    scores = priors * (tables**uses).prod(1)
    need(w.rounding or scores.any(), "every class scores zero. Give alpha, or fewer features.")
    power = r" \cdot @^{@}" if uses.max() > 1 else r" \cdot @"
    for k, row in enumerate(tables if uses.any() else []):
        columns = [row[uses > 0], uses[uses > 0]][: power.count("@")]
        factors = each(power, *columns, joint="")
        w.step(f"Score of class {k + 1}", TinyFloat(scores[k]), "@@", priors[k], factors)
    shown = list(map(TinyFloat, scores))
    w.answer("scores", "Scores", shown)
    wrong_scores = [
        (name, message, priors * (wrong**uses).prod(1))
        for name, message, wrong in mistakes
        if alpha
    ]
    if np.ptp(counts):
        wrong_scores.append(("priors left out", "Multiply by each class's prior.", scores / priors))
    for mistake in wrong_scores:
        w.mistake(*mistake)
    _largest_class(w, scores / scores.sum())
    scores = w.carry(scores)
    s = TinyFloat(scores.sum())
    w.answer("posterior", "Posterior", scores / s, "@ / @", shown, s)
    for name, message, wrong in wrong_scores:
        w.mistake(name, message, wrong / wrong.sum())
    w.mistake("not normalized", "Divide the scores by their sum, so that they add to 1.", scores)


def _largest_class(w: WorkedSolution, shares: Array) -> None:
    if (shares >= shares.max() - 1e-9).sum() > 1:
        w.caveat("Several classes tie for the largest score; the first is taken.", only="class")
    w.too_easy_if(np.diff(np.sort(shares))[-1] < 0.02)
    w.answer("class", "Class with the largest score", shares.argmax() + 1, whole=True)


def _draw_confusion(d: Sampler) -> Drawn:
    k = d.size(3, 3, "classes")
    hits = d.shuffled([d.integer(25, 45), *d.numbers(k - 1, 4, 18)])
    return {
        "matrix": [[hits[i] if i == j else d.integer(0, 8) for j in range(k)] for i in range(k)]
    }


@calculation(
    _draw_confusion,
    "matrix=[[30,5,5],[4,12,4],[1,3,6]]",
    asks={
        "macro_f1": "the macro F1: the mean of the classes' F1 scores",
        "macro_precision": "the macro-averaged precision",
        "macro_recall": "the macro-averaged recall",
        "precision": "the precision of each class",
        "recall": "the recall of each class",
        "f1": "the F1 score of each class",
        "weighted_f1": "the mean F1 score, weighted by the size of each actual class",
        "accuracy": "the accuracy, which is also the micro-averaged F1",
    },
    matrix=counts("a row for each actual class, a column for each predicted", depths=(2,)),
    classes=count("classes to draw", 2, 5),
)
def multiclass_confusion(w: WorkedSolution, matrix: Array) -> None:
    """Per-class, macro and micro precision, recall, F1"""
    k, m = len(matrix), matrix.sum()
    need(k == matrix.shape[1] > 1, "matrix must be square: a row and a column for each class.")
    need(m, "the counts are all zero, so every score has a zero denominator.")
    columns = {f"Predicted {j}": column for j, column in enumerate(matrix.T, 1)}
    table = {"": [f"Actual {i}" for i in range(1, k + 1)], **columns}
    w.given("@", MarkdownTable(table, upright=True))
    hits, flagged, actual = matrix.diagonal(), matrix.sum(0), matrix.sum(1)
    accuracy = hits.sum() / m
    w.answer("accuracy", "Accuracy", accuracy, r"\frac{@}{@}", total("@", hits), m)
    w.mistake("error as accuracy", "That is the error. Accuracy counts the diagonal.", 1 - accuracy)
    if not (flagged.all() and actual.all()):
        w.caveat(
            "A class is absent or never predicted. A score with a zero denominator counts as 0."
        )
    scores = {
        "precision": (hits, flagged, "TP over its column's sum", "recall"),
        "recall": (hits, actual, "TP over its row's sum", "precision"),
        "f1": (2 * hits, flagged + actual, "2 TP over its row's sum plus its column's", ""),
    }
    shares = {name: above / np.maximum(below, 1) for name, (above, below, *_) in scores.items()}
    p, r, f1 = shares.values()
    for name, (above, below, meaning, other) in scores.items():
        title, fractions = (
            f"{name.title()} of each class, {meaning}",
            each(r"\frac{@}{@}", above, below),
        )
        later = f"macro_{name} weighted_{name}"
        values = w.answer(name, title, shares[name], "[@]", fractions, also=later)
        if other:
            slip = ("rows and columns swapped", f"That is {other}. A class's {name} is {meaning}.")
        else:
            slip = ("arithmetic mean", "That is the plain mean of P and R. F1 is 2PR / (P + R).")
        wrong = shares.get(other, (p + r) / 2)
        w.mistake(*slip, wrong)
        label = f"Macro {name if other else 'F1'}"
        w.answer(f"macro_{name}", label, values.mean(), "(@) / @", total("@", values), k)
        w.mistake(*slip, wrong.mean(), when=other)
        message = "That pools all examples: the micro average. Average the classes' own scores."
        w.mistake("micro for macro", message, accuracy)
    message = "That is the F1 of macro precision and macro recall. Average each class's F1."
    of_means = 2 * p.mean() * r.mean() / (p.mean() + r.mean())
    w.mistake("F1 of the macro averages", message, of_means, when=abs(of_means - f1.mean()) > 0.006)
    terms = total(r"@ \cdot @", actual, values)
    w.answer("weighted_f1", "Weighted F1", actual @ values / m, "(@) / @", terms, m)
    w.mistake("classes not weighted", "That is the macro F1. Weight by the row sums.", f1.mean())
