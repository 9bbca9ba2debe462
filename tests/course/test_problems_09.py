"""The problems in parts of decks 09 to 12 agree with SciPy, scikit-learn and finite differences."""

from itertools import product
from random import Random

import numpy as np
import pytest
from scipy import special, stats
from sklearn.dummy import DummyRegressor
from sklearn.impute import SimpleImputer
from sklearn.metrics import log_loss, mutual_info_score, zero_one_loss
from sklearn.model_selection import GridSearchCV, KFold
from sklearn.preprocessing import MinMaxScaler
from sklearn.tree import DecisionTreeClassifier

from swotup.questions.build import make_question
from swotup.questions.question import Outcome
from tests.course.bundled import PATHS, note, notes


def slope(function, at):
    return (function(at + 1e-6) - function(at - 1e-6)) / 2e-6


def gain(feature, labels):
    return mutual_info_score(labels, feature) / np.log(2)


def parameters(inputs, units):
    return np.empty((int(units), int(inputs))).size + int(units)


def scale_without_a_leak(train, x):
    column = np.reshape(train, (-1, 1))
    [fill] = SimpleImputer().fit(column).statistics_
    return fill, *MinMaxScaler().fit(column).transform([[fill], [x]]).ravel()


def cost_of_a_search(m, share, k, c):
    rest = np.arange(round(m * (1 - share / 100)))
    training, held_out = next(KFold(int(k)).split(rest))
    grid = {"constant": range(int(c))}
    search = GridSearchCV(DummyRegressor(strategy="constant"), grid, cv=int(k)).fit(rest, rest)
    return len(held_out), len(training), len(search.cv_results_["params"]) * search.n_splits_ + 1


def compare_by_folds(first, second):
    means = np.mean([first, second], axis=1)
    return *means, means.argmax() + 1


def importance_of_twins(base, alone, together):
    area, pair = np.mean(base - np.array([alone, together]), axis=1)
    return area, pair, pair - area - 0.02


def two_criteria(a, b, c):
    sizes = np.array([a, b, c], int)
    side, y = np.repeat([0, 1, 1], sizes)[:, None], np.repeat([1, 1, 0], sizes)
    tree = DecisionTreeClassifier(criterion="entropy").fit(side, y)
    reduction = zero_one_loss(y, np.ones_like(y)) - zero_one_loss(y, tree.predict(side))
    before, gained = tree.tree_.impurity[0], gain(side.ravel(), y)
    return reduction, before, before - gained, gained


def root_split(y, **features):
    columns = [features[name] for name in "ABC"]
    tree = DecisionTreeClassifier(criterion="entropy").fit(np.transpose(columns), y).tree_
    return tree.impurity[0], *(gain(column, y) for column in columns), tree.feature[0] + 1


def work_out_a_bagged_prediction(p):
    return np.mean(p), np.mean(p).round(), np.round(p).sum()


def out_of_bag(N, B):
    out = stats.binom.pmf(0, N, 1 / N)
    return out, stats.binom.mean(N, 1 - out), stats.binom.mean(B, out)


def bagging_against_a_forest(v, rho, r, B):
    def variance_of_mean(variance, correlation):
        return np.mean(variance * np.where(np.eye(int(B)), 1, correlation))

    bagged = variance_of_mean(v, rho)
    return bagged, v * rho, bagged - variance_of_mean(v + 1, r)


def size_a_network(side, h, K):
    return side**2, [h, side**2 + 1], parameters(side**2, h) + parameters(h, K)


def design_a_gate(w):
    def middle_bias(table):
        sums = w * np.array([0, 1, 1, 2])
        return np.mean([b for b in np.arange(-99.5, 99) if np.array_equal(b + sums > 0, table)])

    return (
        middle_bias([0, 0, 0, 1]),
        middle_bias([0, 1, 1, 1]),
        [-middle_bias([0, 0, 0, 1]), -w, -w],
    )


def one_training_step(x1, x2, y, alpha, **given):
    u, v, w = (np.array([given[f"{row}{i}"] for i in range(3)], float) for row in "uvw")
    x = np.array([1, x1, x2])

    def forward(u=u, v=v, w=w):
        hidden = special.expit([u @ x, v @ x])
        return hidden, special.expit(w @ [1, *hidden])

    def derivative(row, weights, index):
        def loss(nudge):
            _, output = forward(**{row: weights + nudge * np.eye(3)[index]})
            return log_loss([y], [output], labels=[0, 1])

        return slope(loss, 0)

    # A unit's error term is the derivative for its bias.
    errors = [derivative("u", u, 0), derivative("v", v, 0)]
    return *forward(), derivative("w", w, 0), errors, u[1] - alpha * derivative("u", u, 1)


def accumulate_and_update(theta, a, delta, lam, alpha):
    total = np.dot(a, delta)
    gradient = slope(lambda weight: total * weight / 3 + lam / 6 * weight**2, theta)
    return total, gradient, theta - alpha * gradient


def gradient_in_a_chain(g, n, w, a):
    factor = w * slope(special.expit, special.logit(a))
    return factor, np.prod([g] + [factor] * int(n)), np.prod([g] + [w] * int(n))


def dropout_in_both_modes(a, w, p, mask):
    def outputs(kept):
        return np.where(kept, a, 0) / (1 - p)

    masks = product([0, 1], repeat=4)
    expected = sum(stats.bernoulli.pmf(kept, 1 - p).prod() * outputs(kept) for kept in masks)
    return outputs(mask), outputs(mask) @ w, expected @ w


def batch_norm_through(x, gamma, beta, old):
    running = np.average([old, np.mean(x)], weights=[9, 1])
    return np.mean(x), np.var(x), gamma * stats.zscore(x)[0] + beta, running


def fine_tune_a_network(n, h1, h2, K):
    layers = [parameters(n, h1), parameters(h1, h2), parameters(h2, K)]
    return layers[2], sum(layers[1:]), sum(layers[1:]) / sum(layers)


PROBLEMS = [one.id for deck in list(PATHS)[8:12] for one in notes(deck) if one.kind == "parts"]


@pytest.mark.parametrize("card_id", PROBLEMS)
def test_an_independent_answer_to_each_calculated_part_is_marked_correct(card_id):
    oracle = globals()[card_id.removeprefix("problem-").replace("-", "_")]
    for seed in range(2):
        question = make_question(note(card_id), 0, Random(seed))
        calculated = [part for part in question.parts if not part.options]
        for part, value in zip(calculated, oracle(**question.draw["given"]), strict=True):
            typed = ", ".join(f"{number:.5f}" for number in np.ravel(value))
            assert part.marker.mark(typed).outcome == Outcome.CORRECT, (part.label, question.draw)
