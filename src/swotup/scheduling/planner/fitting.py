"""Fits FSRS's weights to one student.

The weights move from their defaults against a normal prior, so a short log moves them little.
"""

from collections.abc import Sequence
from itertools import accumulate

import numpy as np

from swotup.model.state import PACKED_REVIEW, Grade
from swotup.scheduling.fsrs import DEFAULT_WEIGHTS, HIGHEST_WEIGHTS, LOWEST_WEIGHTS
from swotup.scheduling.planner.histories import Array, Histories

MIN_TESTS = 64
_MAX_REVIEWS = 8000
_MAX_REVIEWS_PER_CARD = 40
_HELD_OUT_SHARE = 0.25
_STEPS = 5
_NUDGE = 1e-4

# A point has a standard normal prior in each of these directions of the log weights: one for each
# weight, and one that moves the four starting stabilities together.
_PRIOR_DEVIATIONS = np.array([0.5] * 4 + [0.1, 0.3, 0.25, 0.3, 0.2] + [0.3] * 12)
_DIRECTIONS = np.column_stack([np.diag(_PRIOR_DEVIATIONS), [0.8] * 4 + [0] * 17])


def fit_weights(packed: Sequence[bytes]) -> tuple[float, ...] | None:
    """Returns weights fitted to the packed histories, or None if the defaults are as good.

    A fit to the earlier reviews is judged on the later ones. A long log is used only in part.
    """
    cut = [history[: _MAX_REVIEWS_PER_CARD * PACKED_REVIEW.size] for history in packed]
    kept = sum(size <= _MAX_REVIEWS * PACKED_REVIEW.size for size in accumulate(map(len, cut)))
    histories = Histories(cut[:kept])
    tests = histories.oldest_first(histories.tested)
    if len(tests) < MIN_TESTS:
        return None
    earlier, later = np.split(tests, [round(len(tests) * (1 - _HELD_OUT_SHARE))])
    start = np.zeros(_DIRECTIONS.shape[1])
    fitted = _fit(histories, earlier, start)
    predicted = _predicted(histories, np.stack([start, fitted]))[:, later]
    by_default, by_fit = _log_loss(predicted, histories.grade[later] > Grade.AGAIN)
    if by_fit >= by_default:
        return None
    return tuple(_weights(_fit(histories, tests, fitted)).round(4).tolist())


def _fit(histories: Histories, tests: Array, point: Array) -> Array:
    """Returns the point that best predicts the tests, by Fisher scoring with a line search."""
    passed = histories.grade[tests] > Grade.AGAIN
    identity = np.eye(len(point))
    for _ in range(_STEPS):
        predicted = _predicted(histories, np.vstack([point, point + _NUDGE * identity]))[:, tests]
        chance = predicted[0]
        slopes = (predicted[1:] - chance) / _NUDGE
        scaled = slopes / (chance * (1 - chance))
        curvature = np.einsum("it,jt->ij", scaled, slopes) + identity
        step = np.linalg.solve(curvature, (scaled * (passed - chance)).sum(axis=1) - point)
        tried = point + np.array([[1], [0.5], [0.2], [0]]) * step
        loss = _log_loss(_predicted(histories, tried)[:, tests], passed)
        loss += (tried**2).sum(axis=1) / 2
        point = tried[loss.argmin()]
        if loss[-1] - loss.min() < 0.5:
            break
    return point


def _weights(points: Array) -> Array:
    scaled = DEFAULT_WEIGHTS * np.exp(np.clip(points @ _DIRECTIONS.T, -20, 20))
    weights: Array = np.clip(scaled, LOWEST_WEIGHTS, HIGHEST_WEIGHTS)
    return weights


def _predicted(histories: Histories, points: Array) -> Array:
    """Returns the chance of a pass at each review, in one row for each point."""
    return histories.replay(list(_weights(points).T[..., None])).predicted.clip(1e-4, 1 - 1e-4)


def _log_loss(predicted: Array, passed: Array) -> Array:
    loss: Array = -np.log(np.where(passed, predicted, 1 - predicted)).sum(axis=-1)
    return loss
