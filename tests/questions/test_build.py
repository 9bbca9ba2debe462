import json
import subprocess
import sys
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from swotup.display.text.render import render_line
from swotup.errors import UserError
from swotup.model.notes import (
    Choice,
    Cloze,
    Flashcard,
    Formula,
    Given,
    Number,
    Order,
    Solver,
    Typed,
)
from swotup.questions.build import make_question
from swotup.questions.validate import deep_check, validate

SEVERAL = Choice(choices=("Off", "On", "0.50", "hot, dry"), answers=("Off", "hot, dry"))
STEPS = Order(items=("forward", "loss", "backward", "update"))
DOUBLE = Formula(question="Twice {{n}}?", given={"n": Given("1", "999")}, formula="2 * n")


def orders(note):
    return {make_question(note, 0, Random(seed)).options for seed in range(40)}


def test_the_way_back_swaps_the_sides_and_drops_the_hint():
    note = Flashcard(question="chat", answer="cat", hint="It purrs.", reverse=True)
    there, back = (make_question(note, ordinal, Random(0)) for ordinal in (0, 1))
    assert (there.prompt, there.answer, there.hint) == ("chat", "cat", "It purrs.")
    assert (back.prompt, back.answer, back.hint) == ("cat", "chat", "")


def test_a_cloze_hides_one_number_and_then_shows_it_in_place():
    question = make_question(
        Cloze(text="{{c1::P}} and {{c2::R::a metric}}, `f({{c2::x}})`"), 2, Random(0)
    )
    assert question.prompt == "P and **[a metric]**, `f([...])`"
    assert question.revealed_prompt == "P and **R**, `f(x)`"
    assert question.answer == "R, `x`"


@pytest.mark.parametrize("gap", [*"?(/=|+!", "...", ".py", "f(", "50%", "-1"])
def test_a_filled_gap_shows_no_stars(gap):
    question = make_question(Cloze(text="Type {{c1::" + gap + "}} here"), 1, Random(0))
    assert render_line(question.revealed_prompt).plain == f"Type {gap} here"


@pytest.mark.parametrize(
    ("text", "filled"),
    [
        ("$1 - {{c1::a/b}}$", r"$1 - {\boldsymbol{a/b}}$"),
        (r"$\begin{matrix} {{c1::1 & 2}} \end{matrix}$", r"$\begin{matrix} 1 & 2 \end{matrix}$"),
        (r"$\text{a {{c1::b}} c}$", r"$\text{a }{\boldsymbol{\text{b}}}\text{ c}$"),
        (r"{{c1::a}} $b\cdot{{c2::x}} + {{c2::\pi }}$", r"**a** $b\cdot{x} + {\pi }$"),
        (r"${{c1::\left( a}} \right)$", r"$\left( a \right)$"),
    ],
)
def test_a_filled_gap_in_math_stands_out_where_it_can_be_one_group(text, filled):
    assert make_question(Cloze(text=text), 1, Random(0)).revealed_prompt == filled


@pytest.mark.parametrize("note", [SEVERAL, STEPS, DOUBLE, Solver(solver="entropy")])
def test_a_saved_draw_poses_the_same_question(note):
    first = make_question(note, 0, Random(1))
    again = make_question(note, 0, Random(2), draw=json.loads(json.dumps(first.draw)))
    assert replace(again, marker=None, stepwise=None) == replace(first, marker=None, stepwise=None)
    assert again.marker.mark(first.model_input).outcome == "correct"
    assert len({repr(make_question(note, 0, Random(seed)).draw) for seed in range(9)}) > 1


@pytest.mark.parametrize("note", [SEVERAL, DOUBLE, Solver(solver="entropy")])
def test_the_draw_of_another_card_is_refused(note):
    with pytest.raises(UserError):
        make_question(note, 0, Random(0), draw={"order": [0, 1]})


def test_items_are_never_shown_in_the_right_order():
    assert orders(Order(items=("a", "b"))) == {("b", "a")}


def test_options_that_depend_on_their_place_keep_it():
    assert orders(Choice(choices=("True", "False"), answers=("True",))) == {("True", "False")}
    last = Choice(choices=("x", "y", "None of the above"), answers=("x",))
    assert orders(last) == {("x", "y", "None of the above"), ("y", "x", "None of the above")}
    numbers = Choice(choices=("2", "8", "16"), answers=("8",))
    assert {options[1] for options in orders(numbers)} == {"2"}


@pytest.mark.parametrize(
    ("note", "typed", "outcome", "message"),
    [
        (SEVERAL, "4,1", "correct", ""),
        (SEVERAL, "４，１", "correct", ""),
        (SEVERAL, "14", "correct", ""),
        (SEVERAL, "hot, dry and off", "correct", ""),
        (SEVERAL, "1 3", "wrong", "Missed: hot, dry\nNot right: 0.50"),
        (SEVERAL, "1 5", "retry", "Pick options by their numbers, from 1 to 4."),
        (STEPS, "1 -> 2 -> 3 -> 4", "correct", ""),
        (STEPS, "4123", "wrong", "Out of place: update"),
        (STEPS, "1 2 3", "retry", "Give each number from 1 to 4 once, in the right order."),
    ],
)
def test_options_are_answered_by_number_or_by_text(note, typed, outcome, message):
    verdict = make_question(note, 0, Random(0), draw={"order": [0, 1, 2, 3]}).marker.mark(typed)
    assert (verdict.outcome, verdict.message) == (outcome, message)


@given(st.lists(st.text("12a ,", min_size=1, max_size=3), min_size=2, max_size=12), st.integers())
def test_the_model_answer_to_any_options_is_correct(texts, seed):
    choice = Choice(choices=tuple(dict.fromkeys(texts)), answers=tuple(texts[:2]))
    for note in (choice, Order(items=tuple(texts))):
        question = make_question(note, 0, Random(seed))
        assert question.marker.mark(question.model_input).outcome == "correct"


@pytest.mark.parametrize(
    ("note", "problem"),
    [
        (Cloze(text="none"), "no gap"),
        (Cloze(text="{{c1:: }}"), "is empty"),
        (Cloze(text="{{c1::open"), "not closed"),
        (Typed(accepted=("a",), reject=("a",)), "both accepted and rejected"),
        (Choice(choices=("a", "b"), answers=("c",)), "not among the choices"),
        (Choice(choices=("a", "a"), answers=("a",)), "listed twice"),
        (Order(items=("a",)), "list 2 to 100"),
        (Number(number="1,585"), "Write 1585 or 1.585"),
        (Number(number="5 kg"), 'under "unit"'),
        (Number(number=[["1"], ["2", "3"]]), "rows of one length"),
        (Number(number="1", tolerance="-1"), "no tolerance"),
        (Number(number="1", tolerance="det(inv(eye(100)))"), "no tolerance"),
        (Solver(solver="entrpy"), "entropy"),
    ],
)
def test_a_card_that_cannot_be_asked_is_reported(note, problem):
    [found] = validate(note)
    assert problem in found


@pytest.mark.parametrize("note", [SEVERAL, STEPS, DOUBLE, Solver(solver="entropy")])
def test_a_sound_card_has_no_problems(note):
    assert validate(note) == deep_check(note) == []


def test_cards_without_vectors_do_not_load_numpy():
    notes = [Flashcard(answer="a"), Cloze(text="{{c1::a}}"), Number(number=["1", "2/3"]), DOUBLE]
    script = f"""
import random, sys
from swotup.model.notes import *
from swotup.questions import build, validate
for note in {notes!r}:
    assert not validate.validate(note)
    build.make_question(note, 1, random.Random(0))
assert "numpy" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", script], check=True)
