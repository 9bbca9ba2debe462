from textwrap import dedent

import pytest

from swotup.cardtext.encoding import decode
from swotup.deckfile.files import MAX_CARD_CHARACTERS, MAX_DEPTH
from swotup.deckfile.read import read_deck, read_text
from swotup.model.notes import (
    Choice,
    Curve,
    Flashcard,
    Formula,
    Given,
    MistakeRule,
    Plot,
    Solver,
    Typed,
)
from swotup.model.sides import all_sides

SPANISH = [
    Flashcard(question="¿Qué año es?", answer="What year is it?"),
    Flashcard(question="el niño pequeño", answer="the “small” boy"),
]
CLEAN = """\
cards:
  - question: ¿Qué año es?
    answer: What year is it?
  - question: el niño pequeño
    answer: the “small” boy
"""


def notes(text):
    deck = read_text(dedent(text)) if isinstance(text, str) else read_deck(text)
    assert deck.problems == []
    return [entry.note for entry in deck.entries]


@pytest.mark.parametrize("text", ["no", "010", "1.10", "12:30", "null", "~", "1e3", "-1", "C#"])
def test_every_value_is_the_text_as_typed(text):
    assert notes(f"- question: {text}\n  answer: {text}") == [Flashcard(question=text, answer=text)]


def test_choices_that_look_like_flags_and_numbers_stay_text():
    [note] = notes("- {question: Which, choices: [Off, On, 0.50], answer: Off}")
    assert note == Choice(question="Which", choices=("Off", "On", "0.50"), answers=("Off",))


@pytest.mark.parametrize(
    ("choices", "answer"),
    [("[Paris, Lima]", "lima"), ("[Paris, Lima]", "B"), ("{x: Paris, y: Lima}", "Y")],
)
def test_the_right_choice_may_be_named_by_letter_or_in_another_case(choices, answer):
    [note] = notes(f"- {{question: Which, options: {choices}, answer: {answer}}}")
    assert (note.choices, note.answers) == (("Paris", "Lima"), ("Lima",))


@pytest.mark.parametrize(
    "data",
    [
        *(CLEAN.encode(codec) for codec in ("utf-8", "utf-8-sig", "utf-16", "utf-16-be")),
        CLEAN.replace("\n", "\r\n").encode(),
        CLEAN.replace("\n", "\r").encode(),
        CLEAN.replace("  - question: el", "---\ncards:\n  - question: el").encode(),
        CLEAN.replace("cards", "Flashcards").replace("question", "Front").replace("answer", "A"),
        f"```yaml\n{CLEAN}```\n",
        CLEAN.removeprefix("cards:\n"),
        "¿Qué año es?: What year is it?\nel niño pequeño: the “small” boy",
        "title: x\ncards:\n ¿Qué año es?: What year is it?\n el niño pequeño: the “small” boy",
        "- ¿Qué año es?: What year is it?\n-\n- el niño pequeño: the “small” boy",
        "q: ¿Qué año es?\na: What year is it?\n---\nq: el niño pequeño\na: the “small” boy",
    ],
    ids=range(14),
)
def test_a_deck_reads_the_same_however_it_was_saved_or_laid_out(data):
    assert notes(data) == SPANISH


@pytest.mark.parametrize("question", ["café", "naïve Bayes", "perché"])
def test_a_short_windows_file_is_not_taken_for_a_rare_encoding(question):
    [entry] = read_deck(f"{question}: an answer".encode("cp1252")).entries
    assert entry.note.question == question


def test_an_old_encoding_gives_the_same_cards_and_is_named_since_it_is_a_guess():
    deck = read_deck(CLEAN.encode("cp1252"))
    assert [entry.note for entry in deck.entries] == SPANISH
    [problem] = deck.problems
    assert problem.warning
    assert "was read as Windows-1252" in problem.message


def test_plain_text_is_not_taken_for_an_escaped_encoding():
    assert decode(b"a: x~{ab~}")[0] == "a: x~{ab~}"


def test_words_that_are_also_keys_can_be_learnt_in_a_plain_map():
    found = notes("title: Words\ndog: perro\nnotes: apuntes\ncards: cartas\ntags: etiquetas")
    assert [note.answer for note in found] == ["perro", "apuntes", "cartas", "etiquetas"]


def test_deck_tags_join_those_of_each_card():
    deck = read_text("cards:\n- {q: a, a: b, tags: x y}\ntags: [all, x]\ntitle: T")
    assert (deck.title, deck.entries[0].note.tags) == ("T", ("all", "x", "y"))
    assert deck.entries[0].line == 2


def test_comments_and_honest_escapes_are_no_mistakes():
    found = notes(r"""
        - question: the  # of folds
          answer: "two\nlines, \\beta"
          reverse: true # both ways
        """)
    assert found == [Flashcard(question="the", answer="two\nlines, \\beta", reverse=True)]


def test_an_answer_that_lists_points_becomes_a_list_in_markdown():
    assert notes("- q: Name two\n  a:\n  - red\n  - blue")[0].answer == "- red\n- blue"


def test_options_of_the_richer_kinds_reach_their_notes():
    typed, solver, formula = notes("""
        - {q: Penalty, typed: [L1, lasso], reject: L2, case: yes}
        - {solver: precision-recall-f1, ask: recall, with: {tp: 30}}
        - question: Twice {{n}}?
          given: {n: {from: 3, to: 9, step: 2}}
          formula: 2 * n
          mistakes: [{formula: n ^ 2, say: 'No, that is the square.'}]
          plot: {x: [0, 1], curves: {f: 2*x, g: [[0, 1], [1, 2]], h: {dots: [[0, 0.5]]}}}
        """)
    assert typed == Typed(question="Penalty", accepted=("L1", "lasso"), reject=("L2",), case=True)
    assert solver == Solver(solver="precision-recall-f1", ask="recall", fixed={"tp": "30"})
    curves = Curve("f", "2*x"), Curve("g", "", ((0, 1), (1, 2))), Curve("h", "", ((0, 0.5),), True)
    assert formula == Formula(
        question="Twice {{n}}?",
        given={"n": Given("3", "9", "2")},
        formula="2 * n",
        mistakes=(MistakeRule("n ^ 2", "No, that is the square."),),
        plot=Plot(curves, x=(0, 1)),
    )


@pytest.mark.parametrize("code", ["`np::dot`", "`d = {1: {2: 3}}`"])
def test_a_gap_hides_a_code_span_whole(code):
    [note] = notes(f"- cloze: 'Use {{{{c1::{code}}}}} here'")
    assert [(face.front, face.back) for face in all_sides(note)] == [("Use [...] here", code)]


def test_a_card_that_is_too_long_or_too_deep_is_refused_alone():
    long, deep = "x" * MAX_CARD_CHARACTERS, "[" * 5000
    deck = read_text(f"- {{q: a, a: {long}}}\n- q: b\n  a: {deep}{']' * 5000}\n- {{q: c, a: d}}")
    assert [entry.note.question for entry in deck.entries] == ["c"]
    assert "100,000 characters" in deck.problems[0].message
    assert f"{MAX_DEPTH} deep" in deck.problems[1].message


def test_a_file_that_is_not_text_is_a_problem():
    deck = read_deck(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\xff\xfe")
    assert deck.broken
    assert "not a text file" in deck.problems[0].message
