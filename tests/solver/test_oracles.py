"""Every answer of every calculation agrees with an independent implementation."""

from importlib import import_module
from itertools import cycle, islice
from random import Random
from types import SimpleNamespace

import numpy as np
import pytest
lazy import sklearn

from swotup.solver import catalogue
from tests.solver.drawing import ORACLES, draw_count

DRAWS = draw_count(quick=60, full=200)


def cards(calculation, variants):
    """Yields the ask and fixed inputs of each plain ask, and then of each variant."""
    for ask in calculation.asks:
        yield ask, {}
    for variant in variants:
        yield variant["ask"], {name: value for name, value in variant.items() if name != "ask"}


def about(cell):
    return cell if cell is None or isinstance(cell, str) else pytest.approx(cell, 1e-6, 1e-6)


def flat(value):
    cells = np.ravel(np.array(value, dtype=object)).tolist()
    return [None if cell != cell else cell for cell in cells]


@pytest.mark.parametrize("name", catalogue.all_calculations())
def test_drawn_answers_agree_with_the_oracle(name):
    import_module("tests.solver.data_oracles")
    import_module("tests.solver.further_oracles")
    import_module("tests.solver.model_oracles")
    calculation, rng = catalogue.find(name), Random(name)
    oracle, variants = ORACLES[name]
    with sklearn.config_context(assume_finite=True, skip_parameter_validation=True):
        for ask, fixed in islice(cycle(cards(calculation, variants)), DRAWS):
            exercise = catalogue.draw(name, rng, ask=ask, fixed=fixed)
            drawn = exercise.draw["inputs"]
            expected = oracle(ask, SimpleNamespace(**calculation.defaults | drawn))
            value, expected = flat(exercise.value), flat(expected)
            if exercise.either_sign and np.dot(value, expected) < 0:
                value = [-entry for entry in value]
            assert value == list(map(about, expected)), (ask, drawn)
