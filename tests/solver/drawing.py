"""How many seeded draws the tests make, and the oracles that they are compared with."""

import os

import numpy as np

ORACLES = {}


def draw_count(*, quick, full):
    """Returns `quick`, or `full` if the environment sets SWOTUP_FULL_DRAWS."""
    return full if os.environ.get("SWOTUP_FULL_DRAWS") else quick


def oracle(*variants):
    """Registers `function(ask, inputs)` for the calculation that it is named after.

    Each variant is an ask with fixed inputs, checked besides the plain draws of every ask.
    """

    def register(function):
        ORACLES[function.__name__.replace("_", "-")] = function, variants
        return function

    return register


def slopes(cost, point, step=1e-5):
    """Returns the gradient by central finite differences."""
    point = np.array(point, dtype=float)
    nudges = step * np.eye(point.size).reshape(-1, *point.shape)
    found = [(cost(point + nudge) - cost(point - nudge)) / (2 * step) for nudge in nudges]
    return np.reshape(found, point.shape)
