"""Seeded draws, and their comparison with an oracle."""

from itertools import cycle
from random import Random
from types import SimpleNamespace

import numpy as np
import pytest
import sklearn

from swotup.solver import catalogue

DRAWS = 200
ORACLES = {}


def oracle(*ordinals):
    """Registers `function(ask, inputs)`, under the kind that it is named for.

    Each ordinal is the `with` of a card. It comes on top of the plain draws of every ask.
    """

    def register(function):
        ORACLES[function.__name__.replace("_", "-")] = function, ordinals
        return function

    return register


def cards(name):
    """(ask, with) for each ask, and for each ordinal."""
    ordinals = [dict(ordinal) for ordinal in ORACLES[name][1]]
    return [(ask, {}) for ask in catalogue.find(name).asks] + [(v.pop("ask"), v) for v in ordinals]


def check(name):
    kind, rng = catalogue.find(name), Random(name)
    with sklearn.config_context(assume_finite=True, skip_parameter_validation=True):
        for _, (ask, fixed) in zip(range(DRAWS), cycle(cards(name))):
            exercise = catalogue.draw(name, rng, ask=ask, fixed=fixed)
            drawn = exercise.draw["inputs"]
            expected = ORACLES[name][0](ask, SimpleNamespace(**kind.defaults | drawn))
            value, expected = flat(exercise.value), flat(expected)
            if exercise.either_sign and np.dot(value, expected) < 0:
                value = [-entry for entry in value]
            assert value == list(map(about, expected)), (ask, drawn)


def about(cell):
    return cell if cell is None or isinstance(cell, str) else pytest.approx(cell, 1e-6, 1e-6)


def flat(value):
    cells = np.ravel(np.array(value, dtype=object)).tolist()
    return [None if cell != cell else cell for cell in cells]


def slopes(cost, point, step=1e-5):
    """The gradient by central finite differences."""
    point = np.array(point, dtype=float)
    nudges = step * np.eye(point.size).reshape(-1, *point.shape)
    found = [(cost(point + nudge) - cost(point - nudge)) / (2 * step) for nudge in nudges]
    return np.reshape(found, point.shape)
