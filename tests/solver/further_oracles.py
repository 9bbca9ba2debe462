"""scikit-learn, SciPy and real sliding windows on the calculations of the further topics."""

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from scipy import optimize, signal, special
from scipy.cluster import vq
from sklearn import metrics
from sklearn.naive_bayes import CategoricalNB, MultinomialNB
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor, NearestNeighbors
from sklearn.tree import DecisionTreeClassifier

from tests.solver.drawing import oracle, slopes


def cells_as_examples(table):
    """Returns the row and the column of each example that a table counts."""
    return [np.repeat(index.ravel(), np.ravel(table)) for index in np.indices(np.shape(table))]


@oracle({"ask": "gini", "children": [[2, 3, 1], [4, 0, 0]]})
def gini(ask, i):
    child, label = cells_as_examples(i.children or [i.counts])
    tree = DecisionTreeClassifier(criterion="gini").fit(child[:, None], label).tree_
    after = tree.impurity[tree.apply(child[:, None].astype(np.float32))].mean()
    return {"gini": tree.impurity[0], "split_gini": after, "gain": tree.impurity[0] - after}[ask]


@oracle({"ask": "gradient", "scores": [50, 48, 51, 20]})
def softmax(ask, i):
    def loss(scores):
        return -special.log_softmax(scores)[i.label - 1]

    if ask == "probabilities":
        return special.softmax(i.scores)
    return loss(i.scores) if ask == "loss" else slopes(loss, i.scores)


@oracle(
    {"ask": "posterior", "alpha": 0.5, "counts": [4, 6, 5]},
    {"ask": "posterior", "document": [2, 0, 1, 3]},
    {"ask": "likelihoods", "vocabulary": 4},
    {"ask": "scores", "vocabulary": 3},
)
def naive_bayes(ask, i):
    y = np.repeat(np.arange(len(i.counts)), i.counts)
    if i.words:
        x = (np.array(i.words) / np.array(i.counts)[:, None])[y]
        model, new = MultinomialNB(alpha=i.alpha).fit(x, y), [i.document]
        logs = model.feature_log_prob_[0]
    else:
        # The new example has the value 0 in every feature.
        x = np.vstack(
            [np.arange(n)[:, None] >= row for n, row in zip(i.counts, i.matches, strict=True)]
        )
        model = CategoricalNB(alpha=i.alpha, min_categories=i.values).fit(x.astype(int), y)
        new, logs = [[0] * len(i.values)], [table[0, 0] for table in model.feature_log_prob_]
    return {
        "posterior": lambda: model.predict_proba(new),
        "likelihoods": lambda: np.exp(logs),
        "scores": lambda: np.exp(model.predict_joint_log_proba(new)),
        "class": lambda: model.predict(new) + 1,
    }[ask]()


@oracle({"ask": "macro_f1", "classes": 4})
def multiclass_confusion(ask, i):
    actual, predicted = cells_as_examples(i.matrix)
    average, _, name = ("micro_f1" if ask == "accuracy" else ask).rpartition("_")
    return getattr(metrics, f"{name}_score")(actual, predicted, average=average or None)


@oracle({"ask": "neighbours", "metric": "manhattan", "k": 2}, {"ask": "mean", "x": [1, 2, 3]})
def k_nearest_neighbours(ask, i):
    settings = {"n_neighbors": i.k, "metric": i.metric, "algorithm": "kd_tree"}
    if ask == "class":
        return KNeighborsClassifier(**settings).fit(i.points, i.labels).predict([i.x]).tolist()
    if ask == "mean":
        return KNeighborsRegressor(**settings).fit(i.points, i.targets).predict([i.x])
    if ask == "distances":
        return metrics.pairwise_distances([i.x], i.points, metric=i.metric)
    return NearestNeighbors(**settings).fit(i.points).kneighbors([i.x])[1] + 1


@oracle({"ask": "centroids", "centroids": [2, 7]})
def k_means_step(ask, i):
    points = np.array(i.points, dtype=float)
    start = np.array(i.centroids, dtype=float).reshape(-1, points.shape[1])
    moved, clusters = vq.kmeans2(points, start, iter=1, minit="matrix")
    inertia = np.linalg.norm(points - moved[clusters]) ** 2
    return {"centroids": moved, "clusters": clusters + 1, "inertia": inertia}[ask]


@oracle({"ask": "pooled", "pool": 3, "pool_stride": 2})
def convolution_size(ask, i):
    if ask == "parameters":
        return np.zeros((i.filters, i.channels, i.kernel, i.kernel)).size + i.filters
    line = np.pad(np.ones(i.size[0]), i.padding)
    output = signal.correlate(line, np.ones(i.kernel), "valid")[:: i.stride]
    if ask == "pooled":
        output = sliding_window_view(output, i.pool)[:: i.pool_stride or i.pool]
    return len(output)


@oracle({"ask": "weights", "examples": 7}, {"ask": "alpha", "weights": [1, 2, 3, 4, 5]})
def adaboost_round(ask, i):
    """A round is the step that minimizes the exponential loss."""
    weights = np.array(i.weights or [1] * i.examples)
    margins = np.array([-1 if n in i.wrong else 1 for n in range(1, len(weights) + 1)])
    alpha = optimize.brentq(lambda a: slopes(lambda b: weights @ np.exp(-b * margins), a), -5, 5)
    losses = weights * np.exp(-alpha * margins)
    error = metrics.zero_one_loss(np.abs(margins), margins, sample_weight=weights)
    return {"weights": losses / losses.sum(), "alpha": alpha, "error": error}[ask]
