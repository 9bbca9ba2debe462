import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from swotup.display.text.formula import display_formula, inline_formula


def one_line(latex):
    return inline_formula(latex, latex).plain


def drawn(latex, width=80):
    return [line.plain for line in display_formula(latex, latex, width)]


@pytest.mark.parametrize(
    ("latex", "expected"),
    [
        (r"\frac{TP}{TP+FP}", "TP/(TP + FP)"),
        (r"\frac{1}{2m}\sum_i x_i", "(1/(2m)) ∑ᵢ xᵢ"),
        (r"\frac{a}{b}^2", "(a/b)²"),
        (r"e^{-x^2}", "e^(-x²)"),
        (r"\sqrt{2}x", "(√2)x"),
        (r"x_b y", "x_b y"),
        (r"\ce{2H2 + O2 -> 2H2O(l)}", "2H₂ + O₂ → 2H₂O(l)"),
        (r"\ce{NH4+ + SO4^{2-} <=> Ca(OH)2}", "NH₄⁺ + SO₄²⁻ ⇌ Ca(OH)₂"),
        (r"\ce{A ->[heat] B}", r"\ce{A ->[heat] B}"),
        (r"\overline{AB}", "overline(AB)"),
        (r"||a|-|b|| \le 1", "||a| - |b|| ≤ 1"),
        (r"\begin{bmatrix}1&2\\3&4\end{bmatrix}", "[1, 2; 3, 4]"),
    ],
)
def test_one_line_keeps_the_meaning(latex, expected):
    assert one_line(latex) == expected


def test_display_math_is_stacked_where_it_fits():
    assert drawn(r"\sum_{i=1}^m \frac{a+b}{c}") == [" m  a + b", " ∑  ─────", "i=1   c"]
    assert drawn(r"\frac{a+b}{c}", 4) == ["(a + b)/c"]


def test_a_power_of_a_matrix_stays_off_the_baseline():
    assert drawn(r"\begin{bmatrix}1\\2\end{bmatrix}^q x") == ["     q", "⎡ 1 ⎤ x", "⎣ 2 ⎦"]


def combined(parts):
    forms = [
        (r"\frac{%s}{%s}", "(%s)/(%s)"),
        ("%s+%s", "%s+%s"),
        ("(%s)-(%s)", "(%s)-(%s)"),
        (r"\left(%s\right)\frac{%s}{7}", "(%s)*(%s)/7"),
        (r"\frac{3}{%s}(%s)", "3/(%s)*(%s)"),
    ]
    return st.builds(
        lambda form, a, b: (form[0] % (a[0], b[0]), form[1] % (a[1], b[1])),
        st.sampled_from(forms),
        parts,
        parts,
    )


@given(st.recursive(st.sampled_from([(name, name) for name in "abc"]), combined, max_leaves=8))
def test_one_line_has_the_value_of_the_formula(pair):
    def value(source):
        try:
            return eval(source, {"a": 2.3, "b": 3.7, "c": 11.9})
        except ZeroDivisionError:
            return None

    flat = re.sub(r"(?<=[\w)])(?=[\w(])", "*", one_line(pair[0]))
    assert value(flat) == pytest.approx(value(pair[1]))


PIECES = r"""ж 1 ( ) [ ] | { } {ж} {(ж)} ^ _ ' & \\ + - , \frac \sqrt \left( \right] \sum \int \hat
\mathbf \text{ж} \begin{cases} \end{cases} \underbrace \binom \mathrm \not = \boxed"""


@given(st.lists(st.sampled_from(PIECES.split()), max_size=8).map(" ".join))
def test_no_letter_or_round_bracket_is_lost(latex):
    flat, tall = one_line(latex), "".join(drawn(latex))
    assert flat.count("ж") == tall.count("ж") == latex.count("ж")
    for forms in ("(⎛⁽₍", ")⎞⁾₎"):
        assert sum(map(flat.count, forms)) >= latex.count(forms[0])
        assert sum(map(tall.count, forms)) >= latex.count(forms[0])
