"""Every calculation, as a student meets it: marked fairly, and readable at 80 by 24."""

import io
import json
import re
from itertools import cycle
from random import Random

import pytest
from rich.console import Console

from swotup.display.text.render import drawing_warnings, render
from swotup.model.notes import Solver
from swotup.questions.build import make_question
from swotup.solver import catalogue
from swotup.solver.formatting import typed_form
from tests.solver.drawing import draw_count

DRAWS = draw_count(quick=100, full=1000)
PANE_COLUMNS, PANE_ROWS = 74, 17
SOURCE = re.compile(r"\\|[$`@]|[_^]\{|<\w+>|\bnan\b|[-+] -\d")


@pytest.mark.parametrize("name", catalogue.all_calculations())
def test_the_answer_passes_no_mistake_does_and_rounding_is_forgiven(name):
    notes = cycle(Solver(solver=name, ask=ask) for ask in catalogue.find(name).asks)
    rng, refused = Random(name), 0
    for _ in range(DRAWS):
        question = make_question(next(notes), 0, rng)
        mark = question.marker.mark
        assert mark(question.model_input).outcome == "correct", question.draw
        for mistake in question.marker._exercise.mistakes:
            verdict = mark(typed_form(mistake.value))
            assert verdict.outcome == "wrong" and verdict.mistake, (mistake, question.draw)
        rounded = typed_form(catalogue.rounded_answer(name, question.draw))
        refused += rounded != question.model_input and mark(rounded).outcome != "correct"
    assert refused < 0.005 * DRAWS


def lines(text):
    console = Console(file=io.StringIO(), width=PANE_COLUMNS, color_system=None)
    console.print(render(text), crop=False)
    return console.file.getvalue().splitlines()


@pytest.mark.parametrize("name", catalogue.all_calculations())
def test_each_question_fits_the_screen_and_is_asked_again_from_its_saved_numbers(name):
    for ask in catalogue.find(name).asks:
        exercise = catalogue.draw(name, Random(ask), ask=ask)
        assert catalogue.redraw(name, json.loads(json.dumps(exercise.draw))) == exercise
        solution = "\n\n".join(exercise.steps)
        assert drawing_warnings(exercise.prompt) == drawing_warnings(solution) == []
        prompt = lines(exercise.prompt)
        assert len(prompt) <= PANE_ROWS
        assert [line for line in prompt + lines(solution) if SOURCE.search(line)] == []
