import io
import re
import subprocess
import sys
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st
from rich.cells import cell_len
from rich.console import Console

from swotup.cardtext.markdown import literal
from swotup.display.text.render import drawing_warnings, render, render_line

PIECES = [
    *"*_`$|\\[](){}<>#!~-+^&. \n\n1éж語",
    *["**", "$$", "```", "~~~", "- ", "1. ", "\n|-|-|\n", "![", "](", "  ", "\x1b[31m", "\x1b"],
]
texts = st.lists(st.sampled_from(PIECES), max_size=30).map("".join)


def shown(text, width=80, **options):
    console = Console(file=io.StringIO(), width=width, **options)
    console.print(render(text))
    return "\n".join(line.rstrip() for line in console.file.getvalue().splitlines())


@pytest.mark.parametrize(
    "text",
    [
        *["2*3*4", "List<int>", "__init__", "a[i]", "[/]", "$5 or $6", "a\nb\n\n\nc", "a**b**c"],
        *["# of folds", "> 5", "- 5", "1945.", r"\\server \.", "*args, **kwargs", "**/*.py"],
        *["$HOME/$USER", "df$x + df$y", "f[0](x)", "&amp;", "  if a*b:\n      c", "---"],
    ],
)
def test_text_that_only_looks_like_markup_shows_as_typed(text):
    assert shown(text) == text
    assert literal(text) == text


def test_markup_is_drawn():
    text = "*a* **b** `c` ![](cell%201.png)\n- x\n- y\n\n|n|v|\n|-|-:|\n|$a|b$|5|\n|c|100|\n|1|2|3|"
    assert shown(text).split("\n") == [
        *["a b c [picture: cell 1.png]", "• x", "• y", ""],
        *["n      v", "───  ───", "a|b    5", "c    100", "|1|2|3|"],
    ]


def test_an_option_is_one_line():
    assert render_line("**a**\n$x^2$\n\n```\nb\nc\n```").plain == "a x² b c"


@pytest.mark.parametrize("text", ["un**[...]**able", "`f([...])`", r"$a + \boxed{\text{...}}$"])
def test_a_gap_is_reversed_with_no_colour(text):
    output = shown(text, force_terminal=True, color_system="standard", no_color=True)
    assert re.search(r"\x1b\[1;7m\[\.\.\.\]", output)


def test_a_short_formula_is_not_split_between_lines():
    assert shown("word " * 7 + "$a + b + c$", 40).split("\n")[1] == "a + b + c"


def test_an_unknown_command_shows_its_source_and_is_reported():
    assert shown(r"$\foo{x}$") == r"$\foo{x}$"
    assert r"\foo is unknown" in drawing_warnings(r"$\foo{x}$")[0]
    assert drawing_warnings(r"$\alpha$ and `$\foo$`") == []


@given(texts, st.integers(12, 80))
def test_no_letter_vanishes_and_no_line_overflows(text, width):
    output = shown(text, width)
    assert all(Counter(output)[letter] >= text.count(letter) for letter in "éж語")
    assert max(map(cell_len, output.split("\n"))) <= width
    assert not re.search("[\x00-\x09\x0b-\x1f]", output + render_line(text).plain)


@given(texts.map(lambda text: text.replace("\x1b", "")))
def test_literal_text_shows_exactly(text):
    assert shown(literal(text), 400).split() == text.split()


@pytest.mark.parametrize("opening", ["- ", "![", "*a ", "$" + "{" * 500, "$" + "(" * 500])
def test_deep_nesting_keeps_its_text(opening):
    assert "ж" in shown(opening * (1 if "$" in opening else 300) + "ж$")


def test_emphasis_may_nest_deeper_than_the_stack():
    assert shown("**a " * 1500 + "b** " * 1500).count("b") == 1500


def test_code_may_start_with_a_blank_line():
    assert shown("```\n\na\nb\n```") == "\n  a\n  b"


def test_plain_text_loads_no_parser():
    code = (
        "import sys; from swotup.display.text.render import render; render('Why?');"
        "sys.exit(bool({'markdown_it', 'pygments', 'pylatexenc'} & set(sys.modules)))"
    )
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0
