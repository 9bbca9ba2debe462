"""Every answer of every calculation agrees with an independent implementation."""

from importlib import import_module

import pytest

from swotup.solver import catalogue
from tests.solver.drawing import check


@pytest.mark.parametrize("name", catalogue.all_calculations())
def test_drawn_answers_agree_with_the_oracle(name):
    import_module("tests.solver.data_oracles")
    import_module("tests.solver.model_oracles")
    check(name)
