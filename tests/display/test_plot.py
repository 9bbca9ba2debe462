import io
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from rich.console import Console

from swotup.display.plots.plot import plot_problems, render_plot
from swotup.model.notes import Curve, Plot


def drawn(plot, width=80):
    console = Console(file=io.StringIO(), width=width)
    console.print(render_plot(plot), crop=False)
    return console.file.getvalue().splitlines()


def test_a_point_lies_level_with_its_ticks():
    lines = drawn(Plot((Curve("p", points=((4, 0.75),), dots=True),), (0, 10), (0, 1)))
    row = next(line for line in lines[1:] if "●" in line)
    assert row.startswith("0.75 ┤")
    assert lines[-1][row.index("●")] == "4"


def test_lines_carry_the_letters_of_the_legend():
    legend, *rows = drawn(Plot((Curve("high", "1"), Curve("low", "0")), (0, 1)))
    assert legend == "─A─ high   ─B─ low"
    assert [re.findall("[AB]", row) for row in (rows[0], rows[-3])] == [["A", "A"], ["B", "B"]]


def test_a_pole_does_not_flatten_the_curve():
    assert float(drawn(Plot((Curve("t", "tan(x)"),), (-3, 3)))[1].split()[0]) <= 20


@pytest.mark.parametrize(
    ("formula", "words"),
    [("y", "unknown"), ("ln(-x)", "no value"), ("[x, x]", "list"), ("x + 9", "outside")],
)
def test_a_curve_that_cannot_show_is_reported(formula, words):
    (problem,) = plot_problems(Plot((Curve("c", formula), Curve("fine", "x")), (0, 1), (0, 1)))
    assert words in problem


pairs = st.tuples(st.floats(), st.floats())


@given(st.lists(pairs, max_size=4), st.none() | pairs, st.none() | pairs, st.integers(5, 120))
def test_any_numbers_fit_the_width(points, x, y, width):
    plot = Plot((Curve("a", points=tuple(points)), Curve("b", "1/x")), x, y, "x", "y")
    assert max(map(len, drawn(plot, width))) <= width
