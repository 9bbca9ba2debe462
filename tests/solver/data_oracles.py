"""pandas, SciPy and scikit-learn on tables, preprocessing, metrics and validation."""

from functools import cache

import numpy as np
import pandas as pd
from scipy import special, stats
from sklearn import inspection, metrics, model_selection, preprocessing
from sklearn.base import BaseEstimator
from sklearn.decomposition import PCA
from sklearn.dummy import DummyClassifier
from sklearn.impute import SimpleImputer
from sklearn.multiclass import OneVsRestClassifier
from sklearn.tree import DecisionTreeClassifier
from sklearn.utils import gen_batches

from tests.solver.drawing import oracle


def column(values):
    return np.array(values, dtype=float)[:, None]


@oracle(*({"ask": "per_group", "statistic": name} for name in ("count", "min", "max")))
def filter_group_aggregate(ask, i):
    values = pd.Series(i.values, dtype=float)
    if i.threshold is not None:
        values = values[values > i.threshold]
    if ask == "rows":
        return len(values)
    return (values.groupby(i.groups) if ask == "per_group" else values).agg(i.statistic)


@oracle()
def join_row_count(ask, i):
    joined = pd.DataFrame({"k": i.left}).merge(pd.DataFrame({"k": i.right}), how=i.how, on="k")
    return len(joined) if ask == "rows" else sorted(set(joined["k"]))


@oracle({"ask": "bins", "edges": [0, 2.5, 10]})
def bin_assignment(ask, i):
    return list(pd.cut(i.values, i.edges, labels=i.labels or range(1, len(i.edges))))


@oracle({"ask": "bins", "minutes": 45, "statistic": "max"})
def resample_aggregate(ask, i):
    series = pd.Series(i.values, pd.DatetimeIndex([f"2025-01-01 {time}" for time in i.times]))
    bins = series.resample(f"{i.minutes}min", label="right").agg(i.statistic)
    return bins if ask == "bins" else bins[pd.Timestamp(f"2025-01-01 {i.label}")]


@oracle({"ask": "series", "window": 4})
def rolling_window(ask, i):
    rolled = pd.Series(i.values).rolling(i.window).agg(i.statistic)
    return rolled if ask == "series" else rolled[i.row - 1]


@oracle()
def impute_missing(ask, i):
    strategy = i.strategy.replace("mode", "most_frequent")
    return SimpleImputer(strategy=strategy).fit(column(i.values)).statistics_


@oracle()
def z_score(ask, i):
    if ask == "std":
        return pd.Series(i.values).std(ddof=i.ddof)
    scores = stats.zscore(i.values, ddof=i.ddof)
    return scores if ask == "scores" else scores[i.values.index(i.x)]


@oracle()
def range_scaling(ask, i):
    x = column(i.values)
    scaler = preprocessing.MinMaxScaler().fit(x)
    if i.variant == "min-max":
        return scaler.transform(x)
    if i.variant != "range":
        x = preprocessing.StandardScaler(with_std=False).fit_transform(x)
    return x if i.variant == "centering" else x / scaler.data_range_


@oracle({"ask": "polynomial", "x": [2, 3], "degree": 3})
def feature_transform(ask, i):
    if ask == "angle":
        return special.sindg(i.angle), special.cosdg(i.angle)
    if ask == "interaction":
        return preprocessing.PolynomialFeatures(interaction_only=True).fit_transform([i.x])[0, -1]
    return preprocessing.PolynomialFeatures(i.degree).fit_transform([i.x])


def points_with(covariance):
    """Points whose sample covariance is exactly this."""
    root = np.linalg.cholesky(covariance).T
    return np.vstack([root, -root]) * np.sqrt(len(root) - 0.5)


@oracle()
def pca_components(ask, i):
    pca = PCA(svd_solver="full").fit(
        i.points or points_with(i.covariance or np.diag(i.eigenvalues))
    )
    if ask == "covariance":
        return pca.get_covariance()
    return {
        "eigenvalues": pca.explained_variance_,
        "direction": pca.components_[0],
        "share": pca.explained_variance_ratio_[0],
    }[ask]


@oracle()
def pca_projection(ask, i):
    pca = PCA(1).fit(i.mean + np.outer([-1, 0, 1], i.direction))
    return pca.transform([i.point])[0, 0] * np.sign(pca.components_[0] @ i.direction)


def labelled(i):
    if i.labels is None:
        counts = [i.tp, i.fp, i.fn, i.tn]
        return np.repeat([1, 0, 1, 0], counts), np.repeat([1, 1, 0, 0], counts)
    if hasattr(i, "scores"):
        return i.labels, (np.array(i.scores) >= i.threshold).astype(int)
    return i.labels, i.predictions


@oracle()
def accuracy_and_error(ask, i):
    y, predicted = labelled(i)
    return {
        "accuracy": metrics.accuracy_score,
        "error": metrics.zero_one_loss,
        "counts": lambda *pair: metrics.confusion_matrix(*pair).ravel()[[3, 1, 2, 0]],
        "per_class": lambda *pair: metrics.recall_score(*pair, average=None)[::-1],
        "balanced": metrics.balanced_accuracy_score,
        "baseline": lambda y, _: DummyClassifier().fit(y, y).score(y, y),
    }[ask](y, predicted)


@oracle({"ask": "f1", "threshold": 0.5})
def precision_recall_f1(ask, i):
    scores = metrics.precision_recall_fscore_support(
        *labelled(i), average="binary", zero_division=0
    )
    return scores[["precision", "recall", "f1"].index(ask)]


@oracle()
def roc_auc(ask, i):
    if ask == "auc":
        return metrics.roc_auc_score(i.labels, i.scores)
    fpr, tpr, cuts = metrics.roc_curve(i.labels, i.scores, drop_intermediate=False)
    at = list(cuts).index(i.threshold)
    return fpr[at] if ask == "fpr" else (fpr[at], tpr[at])


@oracle({"ask": "ap", "scores": [0.9, 0.7, 0.7, 0.4, 0.4, 0.1]})
def average_precision(ask, i):
    if ask == "ap":
        return metrics.average_precision_score(i.labels, i.scores)
    precision, recall, cuts = metrics.precision_recall_curve(i.labels, i.scores)
    at = list(cuts).index(i.threshold)
    return recall[at], precision[at]


@cache
def one_versus_all(classes):
    y = np.arange(classes).repeat(3)
    return len(OneVsRestClassifier(DummyClassifier()).fit(y[:, None], y).estimators_)


@oracle({"ask": "time_training", "examples": 103}, {"ask": "updates", "shares": [80, 15, 5]})
def split_and_batch_counts(ask, i):
    if ask == "classifiers":
        return one_versus_all(i.classes)
    if ask == "fits":
        folds = list(model_selection.KFold(i.k).split(range(20)))
        return len(model_selection.ParameterGrid({"fold": folds, "C": range(i.candidates)}))
    rest, held = np.arange(i.examples), []
    for share in reversed((i.shares or [100])[1:]):
        rest, part = model_selection.train_test_split(rest, test_size=i.examples * share // 100)
        held.insert(0, len(part))
    if ask == "sizes":
        return [len(rest), *held]
    if ask == "updates":
        return sum(1 for _ in range(i.epochs) for _ in gen_batches(len(rest), i.batch))
    if ask == "time_training":
        return [len(train) for train, _ in model_selection.TimeSeriesSplit(i.k).split(rest)]
    splits = list(model_selection.KFold(i.k).split(rest))
    return [len(test) for _, test in splits] if ask == "folds" else len(splits[0][0])


@oracle()
def validation_choice(ask, i):
    if ask == "mean":
        return pd.Series(i.scores).mean()
    best = pd.Series(i.validation).idxmin()
    return best + 1 if ask == "chosen" else i.test[best]


class Fitted(BaseEstimator):
    def fit(self, x, y):
        return self


@oracle()
def permutation_importance(ask, i):
    scores, x = iter([i.base, *i.shuffled]), column([1, 2, 3])
    return inspection.permutation_importance(
        Fitted(), x, x, scoring=lambda *_: next(scores), n_repeats=len(i.shuffled)
    ).importances_mean


@oracle()
def bias_variance(ask, i):
    error = metrics.mean_squared_error([i.truth] * len(i.predictions), i.predictions)
    variance = np.var(i.predictions)
    return {"error": error + i.noise, "variance": variance, "bias_squared": error - variance}[ask]


@oracle({"ask": "entropy", "probabilities": [0.5, 0.3, 0.2, 0]})
def entropy(ask, i):
    if ask == "surprise":
        return -stats.bernoulli.logpmf(1, i.p) / np.log(2)
    return stats.entropy(i.counts or i.probabilities, base=2)


@oracle({"ask": "gain", "labels": list("aabcb")})
def information_gain(ask, i):
    if i.feature:
        stump = DecisionTreeClassifier(criterion="entropy", max_depth=1)
        tree = stump.fit(column(i.feature), i.labels).tree_
        after = tree.impurity[1:] @ tree.n_node_samples[1:] / len(i.feature)
        return tree.threshold[0] if ask == "threshold" else tree.impurity[0] - after
    gain = metrics.mutual_info_score(None, None, contingency=np.array(i.children)) / np.log(2)
    return gain if ask == "gain" else stats.entropy(np.sum(i.children, 0), base=2) - gain


def majority_error(nodes):
    labels = [np.repeat(range(len(counts)), counts) for counts in nodes]
    predicted = [np.full(len(part), np.bincount(part).argmax()) for part in labels]
    return metrics.zero_one_loss(np.concatenate(labels), np.concatenate(predicted))


@oracle()
def split_misclassification(ask, i):
    if ask == "node_error":
        return majority_error([i.counts])
    after = majority_error(i.children)
    return after if ask == "split_error" else majority_error([np.sum(i.children, 0)]) - after


@oracle({"ask": "left_out", "n": 1000})
def bootstrap_inclusion(ask, i):
    out = stats.binom.pmf(0, i.draws or i.n, 1 / i.n)
    return {"left_out": out, "included": 1 - out, "distinct": i.n * (1 - out)}[ask]


@oracle({"ask": "variance", "correlation": 0})
def ensemble_average(ask, i):
    if ask == "variance":
        covariance = i.variance * np.where(np.eye(i.members), 1, i.correlation)
        weights = np.full(i.members, 1 / i.members)
        return weights @ covariance @ weights
    if ask == "vote":
        return stats.mode(np.round(i.outputs)).mode
    return np.mean(i.outputs) if ask == "mean" else np.round(np.mean(i.outputs))


@oracle({"ask": "accuracy", "voters": 7})
def majority_vote_accuracy(ask, i):
    return stats.binom.sf(i.voters // 2, i.voters, i.p)
