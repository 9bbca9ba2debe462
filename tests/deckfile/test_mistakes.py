from textwrap import indent

import pytest
from hypothesis import given
from hypothesis import strategies as st

from swotup.deckfile.read import read_deck, read_text

BEFORE, AFTER = "- question: one\n  answer: 1\n", "- question: two\n  answer: 2\n"
# The card, the line of its mistake, and what the message must say.
MISTAKES = [
    ('- question: q\n  answer: "\\beta"', 2, "single quotes: answer: '\\beta'"),
    ('- question: q\n  answer: "$\\nabla f$"', 2, "single quotes"),
    ('- question: q\n  answer: "a \\times b"', 2, "single quotes"),
    ('- question: q\n  answer: "\\sigma"', 2, "single quotes: answer: '\\sigma'"),
    ('- question: q\n  answer: "C:\\temp"', 2, "single quotes"),
    ("- question: What is the # of folds?\n  answer: k", 1, "question: 'What is the # of folds?'"),
    ("- question: q\n  answer: # of folds", 2, "answer: '# of folds'"),
    ("- question: q\n  answer: ratio: TP over P", 2, "answer: 'ratio: TP over P'"),
    ("- question: q\n  answer: *args", 2, "answer: '*args'"),
    ("- question: q\n  answer: **bold** word", 2, "answer: '**bold** word'"),
    ("- question: q\n  answer: `len` it", 2, "answer: '`len` it'"),
    ("- question: q\n  answer: @property", 2, "answer: '@property'"),
    ("- question: q\n  answer: &x is an address", 2, "answer: '&x is an address'"),
    ("- question: q\n  answer: != 0", 2, "answer: '!= 0'"),
    ("- question: q\n  answer: > 5", 2, "answer: '> 5'"),
    ("- question: q\n  answer: {x}", 2, "answer: '{x}'"),
    ("- question: q\n  answer: [0, 1]", 2, "answer: '[0, 1]'"),
    ("- question: q\n  answer: [0, 1)", 2, "answer: '[0, 1)'"),
    ("- question: q\n  answer: 'it's'", 2, "answer: 'it''s'"),
    ("- question: q\n  answer: 'tis", 2, "quote does not close"),
    ("- question: q\n  code: [x for x in y]", 2, "code: '[x for x in y]'"),
    ("- cloze: {{c1::Lima}} is big", 1, "- cloze: '{{c1::Lima}} is big'"),
    ("- cloze: {{c1::Lima}}", 1, "- cloze: '{{c1::Lima}}'"),
    ("- cloze: no gap", 1, "no gap"),
    ("-question: q\n  answer: a", 1, "needs a space"),
    ("- question: q\n  typed:\n    -L1\n    -lasso", 3, "needs a space"),
    ("- question: q\n  typed:\n    - L1\n    -lasso", 4, "needs a space"),
    ("- question: q\n\tanswer: a", 2, "tab"),
    ("- question: q\n  answer:a", 2, "space after its colon"),
    ("- question: q\n  answer:\xa0a", 2, "no-break"),
    ("- question: q\n answer: a", 2, "lines up"),
    ("- question: q\n   answer: a", 2, "lines up"),
    ("- question: q\n  answer: a\x1b[0m", 2, "U+001B"),
    ("- question: q\n  anwser: a", 2, 'unknown key "anwser". Did you mean "answer"?'),
    ("- question: q", 1, "no answer"),
    ("- question: q\n  answer:", 2, "empty"),
    ("- answer: a\n  hint: h", 1, "no question"),
    ("- just words", 1, "not a card"),
    ("- question: q\n  typed: a\n  number: 1", 3, 'both "typed" and "number"'),
    ("- question: q\n  answer: a\n  reverse: maybe", 3, "true or false"),
    ("- question: q\n  choices: [f(x, y), g]\n  answer: g", 2, "comma"),
    ("- {question: q, answer: Well, no}", 1, "comma"),
    ("- question: q\n  choices: [a, b]\n  answer: c", 1, "not among the choices"),
    ("- question: q\n  choices: [5, 7]\n  answer: 1", 1, "not among the choices"),
    ("- question: q\n  answer: a\n  plot: {x: [0, far], curves: {f: x}}", 3, "two numbers"),
]


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(("head", "margin"), [("# A list\n", ""), ("cards:\n", "  ")])
def test_a_mistake_gets_its_line_and_remedy_and_costs_one_card(head, margin, newline):
    for card, line, remedy in MISTAKES:
        text = head + indent(f"{BEFORE}{card}\n{AFTER}", margin).replace(f"{margin}\t", "\t")
        deck = read_deck(text.replace("\n", newline).encode())
        assert [entry.note.question for entry in deck.entries] == ["one", "two"], card
        assert [(p.line, p.warning) for p in deck.problems] == [(line + 3, False)], card
        assert remedy in deck.problems[0].message, card


def test_all_mistakes_are_reported_together():
    deck = read_text("".join(f"{card}\n{BEFORE}" for card, _, _ in MISTAKES))
    assert len(deck.problems) == len(deck.entries) == len(MISTAKES)
    assert deck.broken


def test_only_a_syntax_error_may_hide_cards():
    assert read_text("- question: a: b").broken
    assert not read_text("- question: a\n  anwser: b").broken


def test_a_plain_map_survives_a_syntax_error():
    deck = read_text("title: T\nuno: one\ndos: two: 2\n`tres`: three\ncuatro: four\n")
    assert [(entry.line, entry.note.answer) for entry in deck.entries] == [(2, "one"), (5, "four")]
    assert [problem.line for problem in deck.problems] == [3, 4]


@pytest.mark.parametrize(
    "text",
    [
        "- question: q\n  answer: a\n  hint: h\n  Back: b",
        "x: 1\nodds: 2\ny: 3\nodds: 4",
        "- {q: a, a: b}\n- {q: c, a: d, id: x}\n\n- {q: e, a: f, id: x}",
    ],
)
def test_a_repeat_names_both_lines(text):
    [problem] = read_text(text).problems
    assert problem.line == 4
    assert all(f" {line}" in problem.message for line in (2, 4))


def test_an_unknown_key_warns_and_its_card_is_used():
    deck = read_text("deck_name: D\ncards:\n- {q: a, a: b, type: basic}")
    assert [(problem.line, problem.warning) for problem in deck.problems] == [(1, True), (3, True)]
    assert len(deck.entries) == 1


def test_a_misspelt_cards_key_is_an_error_that_hides_nothing():
    deck = read_text(f"crads:\n{BEFORE}")
    assert 'Did you mean "cards"' in deck.problems[0].message
    assert len(deck.entries) == 1


PIECES = [
    *"\n\n\n \t\r-:#'\"[]{},|>*&!?\\%xé\0\ufeff\x85",
    *("\n  ", "\n- ", ": ", "---\n", "cards:", "question: ", "answer: ", "tags: ", "choices: "),
    *("plot: ", "curves: ", "given: ", "formula: ", "mistakes: ", "number: ", "cloze: ", "1"),
    BEFORE,
]


@given(st.lists(st.sampled_from(PIECES), max_size=30).map("".join))
def test_any_text_gives_cards_or_problems(text):
    deck = read_text(text)
    assert deck.problems or not deck.broken
    assert all(problem.line >= 1 and problem.message for problem in deck.problems)


def test_reading_stops_after_a_thousand_invalid_cards():
    deck = read_text("- {q: a, a: b}\n" + "- cloze: no gap\n" * 1500)
    assert (len(deck.entries), len(deck.problems), deck.broken) == (1, 1001, True)
    assert "too many errors" in deck.problems[-1].message


def test_a_misspelt_key_stays_an_error_however_often_it_comes():
    deck = read_text("- {q: a, a: b, revers: true}\n" * 1500)
    assert not deck.entries
    assert 'Did you mean "reverse"?' in deck.problems[-1].message


def test_reading_stops_before_the_decks_tags_fill_the_memory():
    deck = read_text(f"tags: {'t' * 10_000}\ncards:\n" + "- one: two\n" * 1000)
    assert deck.broken
    assert 200 < len(deck.entries) < 300
    assert "tags are too long" in deck.problems[0].message


def test_problems_past_the_first_thousand_are_counted_and_good_cards_kept():
    deck = read_deck(b"- no card\n" * 1500 + b"- one: two")
    assert (len(deck.entries), len(deck.problems), deck.problems[-1].warning) == (1, 1002, False)
    assert deck.problems[-1].message.startswith("499 more problems")
