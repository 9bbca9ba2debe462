"""Whatever is typed, or fixed by a card, gives a sound result or a message."""

import json
import re
from random import Random

import pytest

from swotup.errors import UserError
from swotup.solver import catalogue
from swotup.solver.inputs import parse_pairs

ROUNDS = 150
SCALARS = ("0", "1", "2", "3", "7", "-1", "0.5", "100", "1e9", "-1e12", "1e-300", "?", "")
WORDS = ("x", "a|b@$")
LISTS = ("0,0", "1,1", "1,0", "1,2", "1,-1,1", "0,0,0", "1,2,3", "?,?", "0.5,0.5", "1e12,-1e12,3")
MATRICES = ("[[1]]", "[[0,0],[0,0]]", "[[1,2],[2,4]]", "[[1],[2]]", "[[1,2,3]]")
ODD_SHAPES = ("[[1,2],[3]]", "[[", "[]", "[[[1,2]],[[3,4]]]", "[[[1]],[[1]]]", "[[[[1,2]]]]")
TIMES_AND_FORMULAS = ("09:00", "w", "w^8", "0*w", "1/w", "x*y")
VALUES = SCALARS + WORDS + LISTS + MATRICES + ODD_SHAPES + TIMES_AND_FORMULAS


def typed_at_random(calculation, rng, *, card):
    known = calculation.inputs | calculation.settings if card else calculation.inputs
    typed = parse_pairs(rng.choice(calculation.examples))
    typed = {name: value for name, value in typed.items() if rng.random() < (0.3 if card else 0.9)}
    for name in rng.choices(list(known), k=rng.randint(0, 2)):
        typed[name] = rng.choice(known[name].options or VALUES)
    return typed


def assert_sound(value, texts):
    json.dumps(value, allow_nan=False)
    assert not re.search(r"\b(nan|inf)\b", " ".join(texts))


def try_at_random(name, rng):
    calculation, card = catalogue.find(name), rng.random() < 0.2
    typed = typed_at_random(calculation, rng, card=card)
    ask = rng.choice(["", *calculation.asks])
    try:
        if card:
            exercise = catalogue.draw(name, rng, ask=ask, fixed=typed)
            assert_sound(exercise.value, [exercise.prompt, *exercise.steps])
            assert catalogue.redraw(name, exercise.draw) == exercise
        else:
            solution = catalogue.solve(name, typed)
            assert_sound(solution.answers, solution.givens + solution.steps)
    except UserError as error:
        assert str(error).startswith(f"{name}: ")
    except Exception as error:
        error.add_note(f"{card=} {ask=} {typed}")
        raise


@pytest.mark.parametrize("name", catalogue.all_calculations())
def test_any_inputs_give_a_sound_result_or_a_message(name):
    rng = Random(name)
    for _ in range(ROUNDS):
        try_at_random(name, rng)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        ("entropy counts=9,-5", "counts: -5 is negative"),
        ("entropy counts=0,0", "all zero"),
        ("entropy probabilities=0.5,0.4", "sum to 0.9"),
        ("entropy cuonts=1,2", 'Did you mean "counts"'),
        ("entrpy counts=1,2", 'Did you mean "entropy"'),
        ("entropy counts=1,2 counts=3,4", "given twice"),
        ("entropy 9,5", "name=value"),
        ("information-gain children=[[1,2],[3]]", "rows differ in length"),
        ("precision-recall-f1 tp=0 fp=0 fn=0", "zero denominator"),
        ("precision-recall-f1 tp=3", "no value for fp, fn"),
        ("roc-auc labels=1,1 scores=0.2,0.3", "both classes"),
        ("roc-auc labels=1,0,1 scores=0.2,0.3", "labels has 3 and scores has 2"),
        ("r-squared targets=0.1,0.1,0.1 predictions=1,2,3", "constant"),
        ("z-score values=0.1,0.1,0.1", "constant"),
        ("least-squares-fit x=2,2,2 y=1,2,3", "singular"),
        ("least-squares-fit x=[[0.1,0.3],[0.2,0.6],[0.7,2.1]] y=1,2,4", "singular"),
        ("linear-regression-step x=[[1,1],[1,2]] y=2,4 theta=0,1 alpha=0.1", "ones column"),
        ("adjusted-r-squared r2=0.5 m=4 p=3", "denominator"),
        ("cross-entropy labels=1 probabilities=0", "infinite"),
        ("descent-on-a-function f=w^2 start=1 alpha=5 steps=100", "diverges"),
        ("descent-on-a-function f=ln(w) start=1", "no variable|polynomial"),
        ("forward-pass weights=[[1,2]] x=1,2,3", "need 4"),
        ("forward-pass gate=and", 'unknown input "gate"'),
        ("gini counts=0,0", "all zero"),
        ("softmax scores=2,1,0 label=4", "no class 4"),
        ("naive-bayes counts=3,2 matches=[[4],[1]]", "above the size"),
        ("naive-bayes counts=3,2 matches=[[0,1],[1,0]] alpha=0", "scores zero"),
        ("k-nearest-neighbours points=1,2 x=1 k=3", "only 2 points"),
        ("k-means-step points=[[1,2],[3,4]] centroids=[[1,2,3]]", "length 2"),
        ("multiclass-confusion matrix=[[1,2,3],[4,5,6]]", "square"),
        ("convolution-size size=4 kernel=5", "larger than its input"),
        ("adaboost-round examples=3 wrong=1,2,3", "infinite"),
        ("linear-regression-step x=1,9 y=2,4 theta=0,1 alpha=1 steps=50", "diverges"),
        ("entropy counts=" + "1," * 2001, "more than 2,000 values"),
        ("entropy counts=" + "[" * 5000, "nest"),
    ],
    ids=lambda text: text[:50],
)
def test_the_message_names_the_cause(call, cause):
    name, _, line = call.partition(" ")
    with pytest.raises(UserError, match=cause):
        catalogue.solve(name, parse_pairs(line))


@pytest.mark.parametrize(
    "line",
    [
        "counts=[9, 5]",
        "Counts = 9, 5",
        "counts=9 5",
        '"counts=9,5"',
        "counts=(9,5,)",
        "counts=9.0,5",
    ],
)
def test_a_list_may_be_spelt_in_any_usual_way(line):
    assert catalogue.solve("Entropy", parse_pairs(line)).answers == {
        "entropy": pytest.approx(0.940286, abs=1e-6)
    }


def test_softmax_takes_scores_whose_exponentials_overflow():
    answers = catalogue.solve("softmax", parse_pairs("scores=1000,1000,0 label=3")).answers
    assert answers["probabilities"] == [0.5, 0.5, 0]
    assert answers["loss"] == pytest.approx(1000.693147)


def test_descent_on_a_constant_stays_put():
    solution = catalogue.solve("descent-on-a-function", parse_pairs("f=0*w start=3 alpha=0.4"))
    assert solution.answers == {"gradient": 0, "point": 3}


def test_a_fit_far_from_the_origin_keeps_its_digits():
    line = "x=1000000001,1000000002,1000000004 y=1,3,7 method=normal-equation"
    assert catalogue.solve("least-squares-fit", parse_pairs(line)).answers[
        "slope"
    ] == pytest.approx(2)
