"""The problems in parts of decks 05 to 08 agree with scikit-learn and finite differences."""

from random import Random

import numpy as np
import pytest
from scipy.special import expit
from sklearn import metrics
from sklearn.linear_model import Perceptron, Ridge, SGDRegressor

from swotup.questions.build import make_question
from swotup.questions.question import Outcome
from tests.course.bundled import note


def gradient(cost, point):
    point = np.array(point, float)
    nudges = 1e-6 * np.eye(len(point))
    return np.array([(cost(point + nudge) - cost(point - nudge)) / 2e-6 for nudge in nudges])


def descent_on_a_parabola(a, b, start, alpha):
    def slope(w):
        return gradient(lambda point: a * point[0] ** 2 - b * point[0], [w])[0]

    first = start - alpha * slope(start)
    curvature = slope(1) - slope(0)
    return [slope(start), first, first - alpha * slope(first), 2 / curvature]


def one_step_for_a_line(x, y, t0, t1, lam=0):
    def cost(theta):
        error = metrics.mean_squared_error(y, theta[0] + theta[1] * x)
        return (error + lam * theta[1] ** 2 / len(x)) / 2

    slopes = gradient(cost, [t0, t1])
    return [t0 + t1 * x - y, cost([t0, t1]), slopes, [t0, t1] - 0.1 * slopes]


def a_ridge_step(x, y, t0, t1, lam):
    flat = Ridge(alpha=1e12).fit(x.reshape(-1, 1), y)
    return [*one_step_for_a_line(x, y, t0, t1, lam), flat.intercept_]


def an_epoch_two_ways(x1, x2, y1, y2, w):
    model = SGDRegressor(penalty=None, fit_intercept=False, learning_rate="constant", eta0=0.1)
    model.partial_fit([[0]], [0]).coef_[:] = w
    stochastic = [model.partial_fit([[x]], [y]).coef_[0] for x, y in [(x1, y1), (x2, y2)]]
    slope = gradient(lambda v: metrics.mean_squared_error([y1, y2], v * [x1, x2]) / 2, [w])
    return [*stochastic, w - 0.1 * slope]


def a_perceptron_run(w, **points):
    model = Perceptron(fit_intercept=False).partial_fit([[0, 0, 0]], [1], classes=[-1, 1])
    model.coef_[:] = w
    answers = [model.decision_function([points["A"]])]
    for name, label in [("A", 1), ("B", -1), ("C", 1)]:
        answers.append(model.partial_fit([points[name]], [label]).coef_[0].copy())
    return answers


def from_score_to_update(theta, x, y):
    def loss(weights):
        return metrics.log_loss([y], [expit(weights @ x)], labels=[0, 1])

    return [theta @ x, expit(theta @ x), loss(theta), theta - 0.5 * gradient(loss, theta)]


def losses_and_the_band(w, b, xa, xb, xc):
    labels, scores = np.array([1, 1, -1]), np.array([xa, xb, xc]) @ w + b
    perceptron, hinge = (3 * metrics.hinge_loss(labels, s) for s in (scores + labels, scores))
    return [labels * scores, perceptron, hinge, 2 / np.linalg.norm(w)]


def examples(tp, fp, fn, tn):
    """Returns labels and predictions that have these counts."""
    counts = np.round([tp, fp, fn, tn]).astype(int)
    return np.repeat([1, 0, 1, 0], counts), np.repeat([1, 1, 0, 0], counts)


def from_counts_to_f1(total, spam, flagged, tp):
    labels = np.arange(total) < spam
    flags = (np.arange(total) >= spam - tp) & (np.arange(total) < spam - tp + flagged)
    _, fp, fn, _ = metrics.confusion_matrix(labels, flags).ravel()
    shares = metrics.precision_recall_fscore_support(labels, flags, average="binary")[:3]
    return [fp, fn, metrics.accuracy_score(labels, flags), *shares]


def screening_for_a_rare_disease(sens, spec, ill):
    tp, tn = sens * ill, spec * (10_000 - ill)
    fp = 10_000 - ill - tn
    sample = examples(tp, fp, ill - tp, tn)
    return [tp, fp, metrics.precision_score(*sample), metrics.accuracy_score(*sample)]


def judging_a_ranking(scores, labels, threshold, **_):
    _, fp, _, tp = metrics.confusion_matrix(labels, scores >= threshold).ravel()
    fpr, tpr, thresholds = metrics.roc_curve(labels, scores, drop_intermediate=False)
    at = list(thresholds).index(threshold)
    areas = metrics.roc_auc_score(labels, scores), metrics.average_precision_score(labels, scores)
    return [tp, fp, [fpr[at], tpr[at]], *areas]


def splitting_the_error(p, truth, noise):
    error = metrics.mean_squared_error([truth] * len(p), p) + noise
    return [np.mean(p) - truth, np.var(p), error, noise]


ORACLES = [
    descent_on_a_parabola,
    one_step_for_a_line,
    an_epoch_two_ways,
    a_perceptron_run,
    from_score_to_update,
    losses_and_the_band,
    from_counts_to_f1,
    screening_for_a_rare_disease,
    judging_a_ranking,
    splitting_the_error,
    a_ridge_step,
]


@pytest.mark.parametrize("oracle", ORACLES)
def test_each_calculated_part_accepts_the_oracles_answer(oracle):
    problem = note("problem-" + oracle.__name__.replace("_", "-"))
    for seed in range(4):
        question = make_question(problem, 0, Random(seed))
        given = {
            name: np.array(value) if isinstance(value, list) else value
            for name, value in question.draw["given"].items()
        }
        parts = [part for part in question.parts if not part.options]
        for part, value in zip(parts, oracle(**given), strict=True):
            typed = ", ".join(f"{number:.6f}" for number in np.ravel(value))
            assert part.marker.mark(typed).outcome == Outcome.CORRECT, (given, part.label, typed)
