"""A mistake is named, and what a card fixes stays fixed."""

import math
import re
from pathlib import Path
from random import Random

import pytest

from swotup.errors import UserError
from swotup.model.notes import Solver
from swotup.questions.build import make_question
from swotup.solver import catalogue
from swotup.solver.inputs import parse_pairs
from tests.solver.drawing import draw_count

TEXT = Path(__file__).with_name("mistakes.txt").read_text(encoding="utf-8")
CASES = re.findall(r"^(\w\S*) (\S+) (.+)\n((?: {4}.+\n)+)", TEXT, re.MULTILINE)


def question_for(name, ask="", line="", seed=0):
    return make_question(Solver(solver=name, ask=ask, fixed=parse_pairs(line)), 0, Random(seed))


@pytest.mark.parametrize("name", catalogue.all_calculations())
def test_each_mistake_is_named(name):
    cases = [case for case in CASES if case[0] == name]
    assert cases
    for _, ask, line, mistakes in cases:
        marker = question_for(name, ask, line).marker
        expected = dict(mistake.strip().split(" | ") for mistake in mistakes.splitlines())
        assert {typed: marker.mark(typed).mistake for typed in expected} == expected


def test_entropy_in_nats_is_told_to_use_log2():
    verdict = question_for("entropy", line="counts=9,5").marker.mark("0.652")
    assert verdict.message == "You used ln. Entropy in bits uses log2."


def test_the_wrong_entry_of_a_vector_is_pointed_out():
    marker = question_for("linear-regression-step", line="x=1,2 y=2,4 theta=0,1 alpha=0.1").marker
    assert re.search(r"\b(2|2nd|second)\b", marker.mark("0.15, 7").message, re.IGNORECASE)


def test_a_gain_worked_on_paper_to_three_decimals_is_accepted():
    def entropy(counts):
        shares = [round(count / sum(counts), 3) for count in counts if count]
        return round(sum(round(-p * round(math.log2(p), 3), 3) for p in shares), 3)

    draws, refused = draw_count(quick=200, full=1000), 0
    for seed in range(draws):
        question = question_for("information-gain", seed=seed)
        children = question.draw["inputs"]["children"]
        parent = [sum(counts) for counts in zip(*children, strict=True)]
        after = sum(round(round(sum(c) / sum(parent), 3) * entropy(c), 3) for c in children)
        refused += question.marker.mark(f"{entropy(parent) - after:.3f}").outcome != "correct"
    assert refused < 0.005 * draws


def test_a_fixed_input_stays_while_the_others_change():
    draws = [
        question_for("precision-recall-f1", "recall", "tp=30", seed).draw for seed in range(10)
    ]
    assert {draw["inputs"]["tp"] for draw in draws} == {30}
    assert len({draw["inputs"]["fn"] for draw in draws}) > 3


def drawn(name, ask, **fixed):
    return [catalogue.draw(name, Random(seed), ask=ask, fixed=fixed) for seed in range(30)]


def test_draws_are_like_real_data():
    assert max(abs(r) for one in drawn("linear-prediction", "residuals") for r in one.value) < 4
    assert min(one.value for one in drawn("roc-auc", "auc")) > 0.5
    for one in drawn("bootstrap-inclusion", "left_out"):
        assert re.search(r"makes (\d+) draws, with replacement, from \1 ", one.prompt)


def test_a_logic_network_with_a_hidden_layer_is_not_always_the_same_gate():
    tables = {tuple(one.value) for one in drawn("forward-pass", "truth_table", hidden="2")}
    assert tables > {(0, 1, 1, 0), (1, 0, 0, 1)}


def test_decimals_are_asked_for_only_if_the_answer_has_some():
    assert "decimals" not in question_for("entropy", line="counts=5,5").prompt
    assert "Give 3 decimals" in question_for("entropy", line="counts=9,5").prompt


def test_backpropagation_names_the_weight_and_shows_the_weighted_sums():
    fixed = parse_pairs("weights=[[[0,1],[1,-1]],[[0,2,-1]]] x=3 y=1 weight=1,2,0")
    exercise = catalogue.draw("backprop-gradient", Random(0), fixed=fixed)
    assert "the bias of hidden unit 2" in exercise.prompt
    assert r"$z_{2}^{(2)} = 1 + (-1) \cdot 3 = -2$" in exercise.steps


def test_a_setting_shapes_the_draw():
    question = question_for("forward-pass", "truth_table", "gate=xor")
    assert question.marker.mark("0 1 1 0").outcome == "correct"


@pytest.mark.parametrize(
    ("ask", "fixed", "cause"),
    [
        ("recal", {}, 'Did you mean "recall"'),
        ("", {"tp": "-1"}, "negative"),
        ("", {"true": "1"}, "unknown input"),
    ],
)
def test_a_card_that_cannot_be_drawn_says_why(ask, fixed, cause):
    with pytest.raises(UserError, match=cause):
        catalogue.validate("precision-recall-f1", ask, fixed)


@pytest.mark.parametrize(
    ("name", "line", "label", "points"),
    [
        ("roc-auc", "labels=1,0,1 scores=3,2,1", "ROC", [(0, 0), (0, 0.5), (1, 0.5), (1, 1)]),
        ("least-squares-fit", "x=0,1,2 y=1,4,4", "fitted line", [(0, 1.5), (2, 4.5)]),
        (
            "descent-on-a-function",
            "f=w^2 start=4 alpha=0.25 steps=2",
            "after each step",
            [(2, 4), (1, 1)],
        ),
    ],
)
def test_the_plot_shows_the_students_own_numbers(name, line, label, points):
    curves = {curve.label: curve.points for curve in question_for(name, line=line).plot.curves}
    assert list(curves[label]) == points
