import pytest
from hypothesis import given
from hypothesis import strategies as st

from swotup.cardtext import cloze
from swotup.errors import UserError


@pytest.mark.parametrize(
    "hidden",
    [
        "`np::dot`",
        "`d = {1: {2: 3}}`",
        "d = {1: {2: 3}}",
        r"$\frac{1}{\sqrt{2}}$",
        r"$\{x\}$",
        "a[::-1]",
        "`}}`",
        "{",
        "two\nlines",
    ],
)
def test_code_and_math_are_hidden_whole_with_no_hint(hidden):
    text = f"Use {{{{c1::{hidden}}}}} here."
    assert cloze.blank(text, 1) == "Use [...] here."
    assert cloze.answers(text, 1) == [hidden]


def test_a_hint_follows_the_second_separator():
    assert cloze.blank("{{c1::`a::b`::a name}} {{c2::x}}", 1) == "[a name] x"


def test_gaps_nest_and_are_shared():
    text = "{{c1::a {{c2::b}}}} {{c2,3::c}}"
    assert cloze.numbers(text) == (1, 2, 3)
    assert [cloze.blank(text, n) for n in (1, 2, 3)] == ["[...] c", "a [...] [...]", "a b [...]"]
    assert cloze.blank(text, -1) == "a b c"


@pytest.mark.parametrize(
    "text", ["{{c0::a}}", "{{c501::a}}", "{{c1::" * 50, "{{c1::a}}" * 1001, "a" * 100_001]
)
def test_text_past_a_limit_is_refused(text):
    with pytest.raises(UserError, match=r"at most|numbered from"):
        cloze.numbers(text)


WORDS = st.text("ab [].", min_size=1)


@given(st.lists(st.tuples(WORDS, st.integers(1, 3), WORDS), min_size=1))
def test_filling_every_gap_gives_the_sentence_back(pieces):
    text = "".join(f"{lead}{{{{c{number}::{word}}}}}" for lead, number, word in pieces)
    assert cloze.blank(text, -1) == "".join(lead + word for lead, _, word in pieces)
    assert cloze.answers(text, 2) == [word for _, number, word in pieces if number == 2]
