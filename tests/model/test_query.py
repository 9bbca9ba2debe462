import pytest
from hypothesis import given
from hypothesis import strategies as st

from swotup.errors import UserError
from swotup.model.query import And, Not, Or, WithId, Words, parse, with_ids


def test_and_binds_tighter_than_or():
    a, b, c = (Words((word,)) for word in "abc")
    assert parse("a b or -c") == Or((And((a, b)), Not(c)))
    assert parse("a (b or c)") == parse("a and(b OR c)") == And((a, Or((b, c))))


@pytest.mark.parametrize(
    ("query", "hint"),
    [
        ('"half a', "never closed"),
        ("(a or b", "never closed"),
        ("(", "never closed"),
        ("a)", "no ( before"),
        ("()", "missing between"),
        ("a or", "each side"),
        ("and a", "each side"),
        ("a or or b", "each side"),
        ("a -", "needs a word"),
        ("deck:", "deck:ml"),
        ("is:late", "due, new, suspended"),
        ("kind:essay", "flashcard, cloze"),
        ("prop:lapses", "prop:lapses>3"),
        ("rated:7", "not a filter"),
        pytest.param("(" * 100, "deep", id="nested"),
        pytest.param("a " * 100_000, "about 200 words", id="wordy"),
        pytest.param("a(" * 100_000, "about 200 words", id="brackets"),
        pytest.param("a" * 100_000, "up to 2,000 characters", id="long"),
    ],
)
def test_a_malformed_query_gets_a_hint(query, hint):
    with pytest.raises(UserError) as error:
        parse(query)
    assert hint in str(error.value)


@given(st.lists(st.text('a,:*"\\ ()“-', min_size=1), min_size=1))
def test_any_ids_can_be_named(ids):
    assert parse(with_ids(ids)) == WithId(tuple(ids))
