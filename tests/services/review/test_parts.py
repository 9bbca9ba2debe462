import re
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from swotup import Grade
from swotup.deckfile.read import read_note, read_text
from swotup.deckfile.write import deck_text
from swotup.questions.build import make_question
from swotup.questions.sheet import AnswerSheet
from swotup.questions.validate import deep_check
from swotup.tui.screens.card_form.fields import as_yaml
from swotup.tui.screens.quiz import QuizScreen
from swotup.tui.screens.study import StudyScreen
from tests.support.screens import screen_text, showing

SPAM = """
- question: '{{tp}} spam and {{fp}} genuine messages are flagged; {{fn}} spam are missed.'
  given: {tp: 30, fp: 10, fn: 20}
  steps: {flagged: tp + fp}
  parts:
    - {question: Precision?, name: p, formula: tp / flagged, hint: Of those flagged.}
    - {question: Recall?, name: r, formula: tp / (tp + fn)}
    - {question: F1?, formula: 2 * p * r / (p + r), marks: 2}
"""
VERBS = """
cards:
- question: Conjugate préférer.
  parts:
    - {question: je, typed: préfère}
    - {question: tu, typed: préfères}
    - {question: il, answer: préfère, type_in: true}
"""
MIXED = """
- question: A {{thing}} of {{m}} kg accelerates at {{a}} m/s².
  given:
    row: {one_of: [{thing: cart, m: 20}, {thing: sledge, m: 50}]}
    a: {from: 2, to: 9}
    v: [1, -2]
  require: [f > 0]
  parts:
    - {question: Force?, name: f, formula: m * a, unit: N, tolerance: 0.001 kN}
    - {question: Twice that?, number: '2 * {{f}}', marks: 0.5}
    - {question: What moves?, choices: ['the {{thing}}', the road], answer: 'the {{thing}}'}
    - {question: Name both., all_of: ['{{thing}}', road]}
    - {question: Speed after t?, expression: '{{a}} * t'}
    - {question: Scaled?, formula: 'f * outer(v, v)'}
    - {solver: entropy, with: {counts: ['{{m}}', '{{m}}']}}
"""


def outcomes(deck, *answers):
    sheet = AnswerSheet(make_question(read_note(deck), 0, Random(0)).parts)
    return [sheet.submit(typed).outcome for typed in answers]


@pytest.fixture
def spam(write_deck):
    write_deck("spam", SPAM)


def test_each_part_is_asked_in_turn_and_all_right_is_good(spam, collection):
    session = collection.study()
    card = session.next()
    assert card.kind == "parts"
    for left, asked, typed in ((3, "Precision?", "0.75"), (2, "Recall?", "0.6"), (1, "F1?", "2/3")):
        assert card.parts_left == left
        assert card.question.startswith("30 spam") and asked in card.question
        assert card.suggested == Grade.AGAIN
        assert session.submit(typed).outcome == "correct"
    assert (card.parts_left, card.suggested) == (0, Grade.GOOD)


def test_an_error_is_carried_forward_but_the_card_is_not_good(spam, collection):
    session = collection.study()
    card = session.next()
    verdicts = [session.submit(typed) for typed in ("0.4", "0.6", "0.48")]
    assert [verdict.outcome for verdict in verdicts] == ["wrong", "correct", "correct"]
    assert verdicts[2].message == "That follows from your answer to (a)."
    assert card.suggested == Grade.AGAIN


@pytest.mark.parametrize(
    ("answers", "last"),
    [
        (("0", "0.6", "0"), "wrong"),
        (("0", "0", "0"), "wrong"),
        (("1", "1", "1"), "wrong"),
        (("0.4", "0.6", "0.9"), "wrong"),
        (("0.4", "0.6", "0.667"), "correct"),
        (("1", "0.6", "0.75"), "correct"),
    ],
)
def test_only_what_really_follows_earns_the_marks(answers, last):
    assert outcomes(SPAM, *answers)[-1] == last


@given(st.integers(5, 95), st.integers(5, 95))
def test_the_harmonic_mean_of_any_two_answers_follows(p, r):
    typed = f"{p / 100}", f"{r / 100}", f"{2 / (100 / p + 100 / r):.5f}"
    sheet = AnswerSheet(make_question(read_note(SPAM), 0, Random(0)).parts)
    for text in typed:
        while sheet.submit(text).outcome == "retry":
            pass
    assert sheet.answers[-1].is_right


@pytest.mark.parametrize("seed", range(3))
def test_parts_of_every_kind_share_one_row_and_are_drawn_again(seed):
    note = read_note(MIXED)
    question = make_question(note, 0, Random(seed))
    thing, m, a = re.match(r"A (\w+) of (\d+) kg accelerates at (\d)", question.stem).groups()
    assert (thing, m) in (("cart", "20"), ("sledge", "50"))
    assert make_question(note, 0, Random(99), draw=question.draw).prompt == question.prompt
    f = int(m) * int(a) + 500
    typed = [f"{f / 1000} kN", f"{2 * f}", f"the {thing}", f"road, {thing}", f"{a}t"]
    typed += [f"{f}, {-2 * f}; {-2 * f}, {4 * f}", "1"]
    sheet = AnswerSheet(question.parts)
    assert [sheet.submit(text).outcome for text in typed] == ["wrong"] + ["correct"] * 6


@pytest.mark.parametrize("deck", [SPAM, VERBS, MIXED])
def test_a_problem_is_sound_and_is_written_as_it_was_read(deck):
    note = read_note(deck)
    assert deep_check(note) == []
    assert read_note(deck_text([note])) == note
    assert read_note(as_yaml(note).yaml) == note


def test_the_decks_options_reach_the_parts_but_another_parts_form_is_no_typo():
    assert outcomes(VERBS, "prefere") == ["retry"]
    assert outcomes("lenient: true" + VERBS, *["prefere", "preferes", "prefere"]) == ["correct"] * 3
    table = VERBS.replace("préfère}", "préférons}").replace("préfères", "préférions")
    assert outcomes("lenient: true" + table, "préférions") == ["wrong"]


@pytest.mark.parametrize(
    ("old", "new", "problem"),
    [
        ("(p + r)", "(p + q)", 'part (c): formula: "q" is unknown'),
        ("tp / flagged", "r", 'part (a): formula: "r" is unknown'),
        ("name: r", "name: tp", "name of two values"),
        ("formula: tp / (tp + fn)", "answer: much", "part (b): swotup must be able to mark"),
        ("formula: tp / (tp + fn)", "parts: [a]", "a part cannot have parts"),
        ("marks: 2", "marks: -1", '"marks" is a number above 0'),
        ("marks: 2", "given: {z: 1}", 'Move "given" up'),
        ("fn: 20", "fn: 20, row: {one_of: [{a: 1}, {b: 2}]}", "row 2 must have the same names"),
    ],
)
def test_a_faulty_problem_says_what_to_fix(old, new, problem):
    assert problem in read_text(SPAM.replace(old, new)).problems[0].message


def test_the_word_parts_can_still_be_a_question():
    assert read_note("- parts: Teile").answer == "Teile"


def test_steps_count_as_a_hint_and_their_last_is_the_answer(spam, collection):
    session = collection.study()
    card = session.next()
    card.start_steps()
    assert card.question.endswith("`30 + 10` = ?")
    for typed in ("40", "0.75", "0.6", "0.667"):
        assert session.submit(typed).outcome == "correct"
    assert card.suggested == Grade.HARD


def test_line_mode_reads_a_line_a_part_and_goes_through_steps(spam, cli):
    out = cli("study", "--plain", input="0.4\n\ng\n50\n0.75\n3\n").stdout
    assert "0 of 4 marks" in out and "g goes through (a) step by step" in out
    assert "The first step that you missed was step 1" in out
    assert (
        "Good" in cli("practice", "--plain", input="0.75\n0.6\n0.667\n\n").stdout.split("for ")[-1]
    )


def test_a_mock_exam_keeps_each_part_and_gives_credit_by_marks(spam, collection):
    quiz = collection.quiz()
    quiz.answer(0, "0.6", part=1)
    [quiz] = collection.past_quizzes()
    assert [quiz.typed(0, part) for part in range(3)] == ["", "0.6", ""]
    quiz.answer(0, "0.4\n0.6\n0.48")
    quiz.hand_in()
    assert collection.past_quizzes()[0].score() == (3, 4)
    quiz.mark(0, True)
    assert quiz.score() == (4, 4)


def test_a_mock_exam_leaves_only_the_near_miss_to_the_student(write_deck, cli):
    write_deck("verbs", VERBS)
    cli("quiz", "--plain", input="prefere\n")
    out = cli("quiz", "--plain", input="mange\npréfère\ny\n").stdout
    assert "A near miss in (a)" in out and "Score: 2 of 3" in out


async def test_the_screen_keeps_the_stem_and_points_to_the_steps(spam, collection):
    async with showing(collection, lambda: StudyScreen(collection.study())) as pilot:
        await pilot.press(*"0.4", "enter", "ctrl+g")
        assert "Step 1" in screen_text(pilot)
        await pilot.press("escape", *".6", "enter")
        text = screen_text(pilot)
        assert all(one in text for one in ("30 spam", "✗ (a) Precision?", "✓ (b)", "(c) F1?"))
        await pilot.press("enter")
        assert "g goes through (a) step by step" in screen_text(pilot)
        await pilot.press("g", *"4", "enter")
        assert "✗ Step 1" in screen_text(pilot)


async def test_the_exam_screen_moves_by_part(spam, collection):
    quiz = collection.quiz()
    async with showing(collection, lambda: QuizScreen(quiz)) as pilot:
        await pilot.press("1", "enter", "2", "shift+tab")
        assert "part 1 of 3" in screen_text(pilot)
        assert quiz.typed(0) == "1\n2"
