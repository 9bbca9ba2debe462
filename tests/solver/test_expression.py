import math
import statistics
from pathlib import Path

import numpy as np
import pytest

from swotup.errors import UserError
from swotup.solver.expression.evaluator import evaluate
from swotup.solver.expression.functions import FUNCTIONS

NAMES = {"v": np.array([1.0, 2.0, 6.0]), "A": np.array([[2.0, 1.0], [1.0, 1.0]]), "lambda": 2}


@pytest.mark.parametrize(
    ("source", "value"),
    [
        ("2*3^2", 18),
        ("-2^2", -4),
        ("2^3^2", 512),
        ("2(3 + 1)lambda", 16),
        ("log(8, 2) + ln(e)", 4),
        ("round(2.5) + round(1.005, 2)", 4.01),
        ("choose(5, 2) * factorial(3)", 60),
        ("5! / (lambda! (5 - lambda)!) + 2^3! - 3!", 68),
        ("choose(1000, 500)", float(math.comb(1000, 500))),
        ("lambda != 2", 0),
        ("sin(30°) + (7 % -4) + 5%", -0.45),
        ("normal_cdf(v - 2)", [statistics.NormalDist().cdf(z) for z in (-1, 0, 4)]),
        ("cross(v, [3, -1, 2])", np.cross([1, 2, 6], [3, -1, 2])),
        ("sigmoid(-2)", 1 / (1 + math.exp(2))),
        ("1 if lambda > 1 else 1/0", 1),
        ("1 < lambda < 2", 0),
        ("sample_var(v)", statistics.variance([1, 2, 6])),
        ("std(v)", statistics.pstdev([1, 2, 6])),
        ("v[-1] + sum(v[v < 3])", 9),
        ("max(v, 2)", [2, 2, 6]),
        ("where(v > 1, ln(v - 1), 0)", [0, 0, math.log(5)]),
        ("inv(A)", [[1, -1], [-1, 2]]),
        ("A @ [1, 2]", [4, 3]),
        ("softmax([[0, 0], [2000, 2000]])", [[0.5, 0.5], [0.5, 0.5]]),
        ("6.6e-34 * 2 - 6.6e-34", 6.6e-34),
    ],
)
def test_formulas_have_their_textbook_values(source, value):
    np.testing.assert_allclose(evaluate(source, NAMES), value, rtol=1e-12)


@pytest.mark.parametrize(
    ("source", "value"),
    [
        ("0.1 + 0.2 - 0.3", 0),
        ("0.1 + 0.2 == 0.3", 1),
        ("sum([0.1, 0.2, -0.3])", 0),
        ("det([[1, 2, 3], [4, 5, 6], [7, 8, 9]])", 0),
        ("var([0.1, 0.1, 0.1])", 0),
        ("cos(pi / 2)", 0),
        ("floor(0.3 / 0.1)", 3),
        ("ceil(0.1 * 3 * 10)", 3),
        ("0.3 // 0.1", 3),
        ("0.3 % 0.1", 0),
        ("10^15 + 1 - 10^15", 1),
    ],
)
def test_binary_rounding_does_not_show(source, value):
    assert evaluate(source) == value


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("1/0", "divides by zero"),
        ("v / 0", "undefined"),
        ("(-8)^0.5", "undefined"),
        ("9^9^9", "too large"),
        ("factorial(10^9)", "too large"),
        ("choose(10^300, 500)", "too large"),
        ("!3", "stray sign"),
        ("cross(v, [1, 2])", "do not fit"),
        ("7^30 % 13", "too large"),
        ("inv([[1, 2], [2, 4]])", "singular"),
        ("v + [1, 2]", "do not fit"),
        ("v[3]", "index"),
        ("ones(10^9)", "at most"),
        ("outer(ones(9999), ones(9999))", "at most"),
        ("-" * 200 + "1", "nests at most"),
        ("1+" * 600 + "1", "at most"),
        ("log(2)", "ln, log2 or log10"),
        ("lamda", 'Did you mean "lambda"'),
        ("v.tofile", "no meaning"),
        ("open('x')", "no meaning"),
        ("__import__(1)", "unknown"),
        ("[x for x in v]", "unknown"),
    ],
)
def test_a_formula_without_a_value_names_the_cause(source, cause):
    with pytest.raises(UserError, match=cause):
        evaluate(source, NAMES)


def test_the_manual_lists_every_function():
    manual = (Path(__file__).parents[2] / "docs" / "formulas.md").read_text(encoding="utf-8")
    assert [name for name in FUNCTIONS if f"`{name}`" not in manual] == []
