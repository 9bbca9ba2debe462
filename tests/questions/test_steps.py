from random import Random

import pytest

from swotup.deckfile.read import read_note
from swotup.model.notes import Solver
from swotup.questions.build import make_question
from swotup.questions.sheet import AnswerSheet
from swotup.solver import catalogue
from swotup.solver.formatting import typed_form


def spoiled(value):
    if isinstance(value, list):
        return [*value[:-1], spoiled(value[-1])]
    # Never 100 times the value, which would be a retry as a percentage.
    return "zebra" if isinstance(value, str) else 1000 * abs(value or 0) + 7


@pytest.mark.parametrize("name", catalogue.all_calculations())
def test_every_calculation_is_walked_rightly_and_with_a_planted_mistake(name):
    for seed, ask in enumerate(catalogue.find(name).asks):
        question = make_question(Solver(solver=name, ask=ask), 0, Random(seed))
        values = [step.exercise.value for step in catalogue.steps_to_ask(name, question.draw)]
        assert values[-1] == catalogue.solve(name, question.draw["inputs"]).answers[ask]
        steps = question.stepwise()
        assert all(step.prompt.rstrip("$").endswith("?") for step in steps)
        for planted in (None, *range(len(steps))):
            sheet = AnswerSheet(steps)
            for place, step in enumerate(steps):
                wrong = typed_form(spoiled(values[place]))
                sheet.submit(wrong if place == planted else step.model_input)
            rights = [answer.is_right for answer in sheet.answers]
            assert rights == [place != planted for place in range(len(steps))], ask


def steps_of(text):
    return make_question(read_note(text), 0, Random(0)).stepwise()


def test_the_steps_of_entropy_take_the_textbook_values_and_name_a_mistake():
    steps = steps_of("solver: entropy\nwith: {counts: [9, 5]}")
    sheet = AnswerSheet(steps)
    assert sheet.submit("9/14, 5/14").outcome == "correct"
    assert sheet.submit("0.410, 0.531").outcome == "correct"
    assert "0.940" not in sheet.current.prompt
    assert sheet.submit("0.652").mistake == "ln instead of log2"


def test_a_formula_card_asks_its_steps_but_not_its_constants():
    first, last = steps_of(
        "question: Q\ngiven: {m: 2, h: 5}\nsteps: {g: 9.8, w: m * g}\nformula: w * h\nunit: J"
    )
    assert first.prompt == "`w` = `m * g` = `2 * 9.8` = ?"
    assert first.marker.mark("19.6").outcome == last.marker.mark("98 J").outcome == "correct"


def test_a_step_accepts_what_the_rounded_numbers_in_it_give():
    card = "question: Q\nsteps: {a: 1 / 7, b: 10 * a - 1.2, c: 30 * a - 4}\nformula: 0 * c + 1"
    sheet = AnswerSheet(steps_of(card))
    outcomes = [sheet.submit(typed).outcome for typed in ("0.143", "0.23", "0.29", "1")]
    assert outcomes == ["correct"] * 4


def test_a_value_that_is_only_looked_up_has_no_steps():
    note = read_note("question: Q\ngiven: {mass: 18}\nformula: mass")
    assert make_question(note, 0, Random(0)).stepwise is None
