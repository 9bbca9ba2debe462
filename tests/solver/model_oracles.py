"""scikit-learn, SciPy and finite differences on linear models and networks."""

import re
from functools import cache
from itertools import product

import numpy as np
import pandas as pd
from scipy import optimize, special, stats
from sklearn import metrics
from sklearn.linear_model import LinearRegression, Perceptron, Ridge
from sklearn.neural_network import MLPRegressor

from tests.solver.drawing import oracle, slopes


def linear(theta, x):
    model = LinearRegression()
    model.intercept_, model.coef_ = theta[0], np.array(theta[1:])
    return model.predict(np.array(x))


@oracle({"ask": "predictions", "degree": 3}, {"ask": "residuals", "features": 3})
def linear_prediction(ask, i):
    if ask == "change":
        before = np.ones(len(i.theta) - 1)
        after = before + i.rise * np.eye(len(before))[i.feature - 1]
        return np.diff(linear(i.theta, [before, after]))
    predicted = np.polynomial.polynomial.polyval(i.x, i.theta) if i.degree else linear(i.theta, i.x)
    return predicted if ask == "predictions" else i.y - predicted


@oracle({"ask": "cost", "lam": 2})
def squared_error_cost(ask, i):
    m, mse = len(i.targets), metrics.mean_squared_error(i.targets, i.predictions)
    penalty = i.lam * np.linalg.norm(i.theta[1:]) ** 2 / (2 * m) if i.lam else 0
    return {"mse": mse, "sse": mse * m, "cost": mse / 2 + penalty}[ask]


@oracle(
    {"ask": "theta", "lam": 2},
    {"ask": "theta", "lam": 1, "method": "means"},
    {"ask": "slope", "method": "normal-equation"},
    {"ask": "theta", "x": [[1, 0], [2, 3], [4, 1], [5, 5]]},
)
def least_squares_fit(ask, i):
    model = (Ridge(i.lam) if i.lam else LinearRegression()).fit(
        np.reshape(i.x, (len(i.y), -1)), i.y
    )
    theta = [model.intercept_, *model.coef_]
    return {"theta": theta, "slope": theta[1], "intercept": theta[0]}[ask]


def correlated(r, m):
    """x and y with exactly this correlation."""
    x, other = np.linalg.qr(np.vander(np.linspace(-1, 1, m), 3, increasing=True))[0].T[1:]
    return x, r * x + np.sqrt(1 - r**2) * other


@oracle()
def r_squared(ask, i):
    if ask == "r2":
        return metrics.r2_score(i.targets, i.predictions)
    x, y = correlated(i.r, 5)
    return metrics.r2_score(y, np.polyval(np.polyfit(x, y, 1), x))


@oracle()
def adjusted_r_squared(ask, i):
    x, y = correlated(np.sqrt(i.r2), i.m)
    residuals = y - np.polyval(np.polyfit(x, y, 1), x)
    return 1 - np.var(residuals, ddof=i.p + 1) / np.var(y, ddof=1)


def as_function(source):
    """The polynomial as Python itself reads it."""
    code = compile(re.sub(r"(\d)([a-z(])", r"\1*\2", source).replace("^", "**"), "f", "eval")
    return lambda point: eval(code, dict(zip(sorted(code.co_names), point, strict=True)))


@oracle({"ask": "point", "f": "(x-2*y)^3/4 - (y+1)^2", "alpha": 0.01, "steps": 3})
def descent_on_a_function(ask, i):
    f, point = as_function(i.f), np.array(i.start, dtype=float)
    if ask == "gradient":
        return slopes(f, point)
    if ask == "limit":
        # At the limit a step lands as high as it began.
        point += 100
        return optimize.brentq(lambda rate: f(point - rate * slopes(f, point)) - f(point), 0.01, 9)
    for step in range(1, 100):
        before, point = f(point), point - i.alpha * slopes(f, point)
        if ask == "point" and step == i.steps:
            return point
        if ask == "stop" and before - f(point) < i.tolerance:
            return step
    return None


@oracle()
def numerical_gradient(ask, i):
    values = [as_function(i.f)([i.point[0] + side * i.eps]) for side in (-1, 0, 1)]
    return np.gradient(values, i.eps)[1]


def stepped(ask, i, cost):
    theta = i.theta
    for _ in range(i.steps):
        theta = theta - i.alpha * slopes(cost, theta)
    return slopes(cost, i.theta) if ask == "gradient" else theta


@oracle(
    {"ask": "theta", "lam": 2, "features": 2},
    {"ask": "theta", "batch": 2},
    {"ask": "theta", "steps": 7, "lam": 1},
    {"ask": "gradient", "steps": 2},
)
def linear_regression_step(ask, i):
    rows = np.array(i.batch) - 1 if i.batch else slice(None)
    x, y = np.array(i.x)[rows], np.array(i.y)[rows]

    def cost(theta):
        squares = np.sum((theta[0] + x @ theta[1:] - y) ** 2) + i.lam * np.sum(theta[1:] ** 2)
        return squares / (2 * len(y))

    return stepped(ask, i, cost)


def log_loss(y, p):
    return -np.sum(special.xlogy(y, p) + special.xlogy(1 - np.array(y), 1 - p)) / len(y)


@oracle({"ask": "theta", "features": 2, "examples": 3}, {"ask": "theta", "steps": 3})
def logistic_regression_step(ask, i):
    return stepped(ask, i, lambda theta: log_loss(i.y, special.expit(theta[0] + i.x @ theta[1:])))


@oracle()
def perceptron_step(ask, i):
    model, x = Perceptron(eta0=i.alpha), np.array([i.x], dtype=float)
    model.classes_ = np.array([-1, 1])
    model.coef_, model.intercept_ = np.array([i.w], dtype=float), np.array([i.b], dtype=float)
    if ask == "update":
        model.partial_fit(x, [i.y])
        return [*model.coef_[0], *model.intercept_]
    return model.decision_function(x) if ask == "score" else model.predict(x)


def distance_to_plane(w, height):
    """From the origin to w·x = height: the length of the shortest solution."""
    return np.linalg.norm(np.linalg.lstsq([w], [height])[0])


@oracle()
def margin_losses(ask, i):
    if ask in ("margin", "band"):
        return distance_to_plane(i.w, 1) + (ask == "band") * distance_to_plane(i.w, -1)
    f = linear([i.b, *i.w], i.x)
    if ask == "distance":
        return [distance_to_plane(i.w, -score) for score in f]
    return (
        metrics.hinge_loss(i.y, f) if ask == "hinge" else len(f) * metrics.hinge_loss(i.y, f + i.y)
    )


@oracle({"ask": "boundary", "threshold": 0.8}, {"ask": "label", "threshold": 0.6})
def logistic_prediction(ask, i):
    if ask == "sigmoid":
        return special.expit(i.z)
    if ask == "boundary":
        intercept, weight = i.theta
        return optimize.brentq(
            lambda x: special.expit(intercept + weight * x) - i.threshold, -99, 99
        )
    if ask == "class":
        return 1 + np.argmax([special.expit(linear(row, [i.x])) for row in i.theta])
    p = special.expit(linear(i.theta, [i.x])[0])
    return {"probability": p, "negative": 1 - p, "label": int(p >= i.threshold)}[ask]


def penalty(weights, lam, m):
    return lam / (2 * m) * sum(np.linalg.norm(np.array(one)[:, 1:]) ** 2 for one in weights)


@oracle({"ask": "loss", "labels": 0})
def cross_entropy(ask, i):
    if ask == "likelihood":
        return stats.bernoulli.pmf(i.labels, i.probabilities).prod()
    m = len(i.labels)
    if ask == "penalty":
        return penalty(i.weights, i.lam, m)
    outputs = zip(
        np.reshape(i.labels, (m, -1)).T, np.reshape(i.probabilities, (m, -1)).T, strict=True
    )
    loss = sum(metrics.log_loss(y, p, labels=[0, 1]) for y, p in outputs)
    return loss if ask == "loss" else loss + penalty(i.weights, i.lam, m)


def network(weights, activation, x):
    model = MLPRegressor(activation=activation.replace("sigmoid", "logistic"))
    model.coefs_ = [np.array(one, dtype=float)[:, 1:].T for one in weights]
    model.intercepts_ = [np.array(one, dtype=float)[:, 0] for one in weights]
    model.n_layers_, model.out_activation_ = len(weights) + 1, model.activation
    return model.predict(np.array(x, dtype=float))


@oracle(
    {"ask": "output", "layers": [3, 1]},
    {"ask": "output", "layers": [2, 2, 2, 1], "activation": "tanh"},
)
def forward_pass(ask, i):
    if ask == "truth_table":
        return network(i.weights, i.activation, list(product([0, 1], repeat=2))).round()
    output = network(i.weights[:1] if ask == "hidden" else i.weights, i.activation, [i.x])
    return output.argmax() + 1 if ask == "class" else output


@cache
def fitted_layers(*layers):
    """Each layer's weights as scikit-learn makes them, under a row of its biases."""
    model = MLPRegressor(hidden_layer_sizes=layers[1:-1])
    model.partial_fit(np.ones((2, layers[0])), np.ones((2, layers[-1])))
    return [np.vstack(pair) for pair in zip(model.intercepts_, model.coefs_, strict=True)]


@oracle({"ask": "parameters", "norm": "1d"})
def shapes_and_parameter_counts(ask, i):
    if ask == "design":
        return np.insert(np.zeros((i.examples, i.features)), 0, 1, axis=1).shape
    if ask == "batch_norm":
        return sum(part.size for part in (np.ones(i.channels), np.zeros(i.channels)))
    layers = fitted_layers(*i.layers[:-1], i.head or i.layers[-1])
    if ask == "shape":
        return layers[i.layer - 1].T.shape
    scales_and_shifts = 2 * sum(layer.shape[1] for layer in layers[:-1]) if i.norm else 0
    return sum(layer.size for layer in layers[i.frozen :]) + scales_and_shifts


@oracle({"ask": "gradient", "lam": 0.5, "examples": 2}, {"ask": "gradient_1", "lam": 1})
def backprop_gradient(ask, i):
    if ask == "slope":
        return slopes(lambda z: special.expit(z[0]), [i.z])

    def cost(*weights):
        a = np.array(i.x)
        for matrix in map(np.array, weights):
            a = special.expit(matrix[:, 0] + a @ matrix[:, 1:].T)
        return log_loss(i.y, a) + penalty(weights, i.lam, len(a))

    first, second = i.weights
    found = (
        slopes(lambda one: cost(one, second), first),
        slopes(lambda one: cost(first, one), second),
    )
    if ask == "gradient":
        layer, row, column = i.weight
        return found[layer - 1][row - 1, column]
    # For one example, a unit's error is the gradient of its bias.
    errors = {"hidden_error": found[0][:, 0], "output_error": found[1][:, 0]}
    return (errors | {"gradient_1": found[0], "gradient_2": found[1]})[ask]


@oracle({"ask": "factor", "slope": 1})
def gradient_through_depth(ask, i):
    def chain(x):
        for _ in range(i.depth):
            x = i.slope * np.tanh(i.weight * x)
        return x[0]

    return slopes(chain, [0], step=1e-9)


@oracle()
def dropout_output(ask, i):
    if ask == "active":
        return stats.binom.mean(i.units, 1 - i.p)
    if i.mode == "evaluation":
        return i.activations
    # The one scale with which the expectation over all masks is the activation itself.
    masks = np.array(list(product([0, 1], repeat=len(i.mask))))
    expected_mask = stats.bernoulli.pmf(masks, 1 - i.p).prod(1) @ masks
    return np.multiply(i.activations, i.mask) / expected_mask


@oracle({"ask": "output", "batch": [[1, 8], [2, 3], [6, 4]]})
def batch_norm_training(ask, i):
    batch = np.array(i.batch, dtype=float)
    if ask == "channel_variance":
        return batch.var(axis=(0, 2, 3))
    if ask in ("mean", "variance"):
        return batch.mean(0) if ask == "mean" else batch.var(0)
    normal = stats.zscore(batch, axis=0, ddof=0)
    normal = normal[i.example - 1] if i.example else normal
    return normal if ask == "normalized" else np.multiply(i.gamma, normal) + i.beta


@oracle({"ask": "output", "eps": 0.5})
def batch_norm_inference(ask, i):
    if ask == "output":
        spread = np.sqrt(i.variance + i.eps)
        return i.gamma * stats.zmap(i.x, [i.mean - spread, i.mean + spread]) + i.beta
    batch = pd.Series(i.batch)
    history = [i.mean, batch.mean()] if ask == "running_mean" else [i.variance, batch.var()]
    return pd.Series(history).ewm(alpha=i.momentum, adjust=False).mean().iloc[-1]
