from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from swotup.model.notes import Number
from swotup.questions.build import make_question
from swotup.questions.markers.number import NumberMarker
from swotup.solver.exercise import Exercise, Mistake

PAIR = ["0.5", "-1.25"]
SQUARE = [["1", "2"], ["3", "4"]]


def asked(number, **options):
    return make_question(Number(number=number, **options), 0, Random(0))


def outcomes(question, *typed):
    return {text: question.marker.mark(text).outcome for text in typed}


def marker(value, **options):
    return NumberMarker(Exercise(prompt="", value=value, **options))


@pytest.mark.parametrize(
    ("number", "typed"),
    [
        ("0.75", ["0.752", "3 out of 4", "75 percent", "P(A|B) = 0.75", "recall is 0.75", "≈0.75"]),
        ("0.75", ["30/40 = 0.75", "0.75.", "0.75,", "0·75", r"\frac{3}{4}", "3/4 (0.75)", "３/４"]),
        ("0.75", ["7.5 e-1", "7.5×10⁻¹", "7.5x10^-1", "√0.5625", "np.float64(0.75)", "|-0.75|"]),
        ("-1.5", ["-1 1/2", "-1½", "minus 1.5", "- 1,5"]),
        ("3", ["three", "log₂8", "log_2(8)", "ln8/ln2", "0.1*30", "3!/2", "choose(3, 1)"]),
        ("7850", ["7 850", "7'850", "7.85e3", "7.85 thousand"]),
        ("0", ["0.1 + 0.2 - 0.3", "sin(pi)"]),
        ("1.6e-19", ["1.602e-19", "1.6*10^-19"]),
        ("2.998e8", ["299792458", "3e8"]),
        ("18446744073709551616", ["2^64", "18446744073709551616"]),
        (PAIR, ["(0.5, -1.25)", "θ₀ = 0.5 θ₁ = -1.25", "w2=-1.25, w1=0.5", "0.5 and -1.25"]),
        (PAIR, ["[0.5,-1.25]ᵀ", "[[0.5],[-1.25]]", "1 - 0.5, 2 - 3.25", "[2, -5]/4", "¼(2, -5)"]),
        (["1", "200", "300"], ["1 200 300", "1,200,300"]),
        (SQUARE, ["1 2; 3 4", "[[1 2]\n [3 4]]", "1,2,3,4", "(1,2),(3,4)", "1/2 [[2,4],[6,8]]"]),
        ("1, 2", ["1 2", "1, and 2"]),
        (
            "90",
            ["90°", "90 degrees", "90 deg", "90º", "45° + 45°", "degrees(pi/2)", "asin(1)*180°/pi"],
        ),
        ("0.5", ["sin(30°)", "sin 30°", "cos(60 degrees)", "(5 - 2)!/12"]),
    ],
)
def test_right_answers_pass_however_they_are_typed(number, typed):
    assert outcomes(asked(number), *typed) == dict.fromkeys(typed, "correct")


@pytest.mark.parametrize(
    ("number", "typed"),
    [
        ("0.75", ["0.755", "30/40 = 0.6", "-0.75"]),
        ("3", ["3.001", "3!", "300"]),
        ("1.6e-19", ["0", "1.6e-18", "1.6"]),
        ("18446744073709551616", ["18446744073709551615"]),
        ("0.96", ["1"]),
        ("1.5708", ["90°"]),
        (PAIR, ["w2=0.5, w1=-1.25", "[0.5, -5]/4"]),
    ],
)
def test_wrong_answers_fail(number, typed):
    assert outcomes(asked(number), *typed) == dict.fromkeys(typed, "wrong")


@pytest.mark.parametrize(
    ("number", "typed"),
    [
        ("0.75", ["x > 0.75", "not 0.75", "x=0.6, y=0.75", "log(2)", "0.75 km", "1+" * 100 + "1"]),
        ("2.2", ["[2,2]", "3!!"]),
        (PAIR, ["0.5 - 1.25", "0,5,-1,25", "0.5,,-1.25"]),
        ([["1", "2", "3"], ["4", "5", "6"]], ["1 2; 3 4; 5 6", "1 2, 3 4, 5 6", "[[1,2],[3,4]]"]),
    ],
)
def test_unreadable_input_is_a_retry_even_on_the_last_try(number, typed):
    reader = asked(number).marker
    for text in typed:
        verdict = reader.mark(text, final=True)
        assert (verdict.outcome, verdict.near) == ("retry", False), text
        assert verdict.message == reader.unreadable(text) != ""


@pytest.mark.parametrize("typed", ["0.9", "0.9435", "94"])
def test_a_near_miss_is_offered_one_retry(typed):
    reader = asked("0.9403").marker
    assert reader.mark(typed).near
    assert reader.mark(typed, final=True).outcome == "wrong"
    assert reader.unreadable(typed) == ""


@pytest.mark.parametrize(
    ("number", "options", "right", "not_right"),
    [
        ("9.81", {"unit": "m/s²"}, ["9.81 m/s^2", "9.81m/s2"], ["9.81 km/s²"]),
        ("5", {"unit": "m"}, ["5m"], ["5 mm", "5 ms"]),
        ("90", {"unit": "°"}, ["90°", "90 degrees"], ["1.571"]),
        ("37", {"unit": "°C"}, ["37°C", "37 degrees C", "37 C", "37°"], ["37 K", "37°F"]),
        ("75", {"unit": "%"}, ["75", "75%"], ["0.75", "0.75%"]),
        ("75", {"question": "What percentage passed?"}, ["75", "75%"], ["0.75%"]),
        ("10", {"question": "How many folds?"}, ["10 folds"], ["10 thousand"]),
        ("100", {"tolerance": "5%"}, ["95", "105"], ["94.9"]),
        ("9.81", {"tolerance": "± 0,05"}, ["9.76"], ["9.75"]),
        ("3.14159", {"tolerance": "0"}, ["3.14159"], ["3.1416"]),
    ],
)
def test_units_and_tolerances(number, options, right, not_right):
    found = outcomes(asked(number, **options), *right, *not_right)
    assert [text for text, outcome in found.items() if outcome == "correct"] == right


@pytest.mark.parametrize(
    ("value", "typed", "message"),
    [
        ([1, 2, 3], "1 9 3", "Entry 2 is off."),
        ([1, 2, 3], "8 2 9", "Entries 1 and 3 are off."),
        ([1, 2, 3], "3 1 2", "Right numbers, in the wrong order."),
        ([[1, 2], [3, 4]], "1 2; 9 4", "Off: row 2, column 1."),
        ([[1, 2], [3, 4]], "1 3; 2 4", "Rows and columns are swapped."),
        (0.35, "-0.35", "The sign is the wrong way round."),
    ],
)
def test_a_wrong_answer_says_what_is_off(value, typed, message):
    assert marker(value).mark(typed).message == message


def test_a_named_mistake_is_wrong_even_where_it_would_be_a_near_miss():
    reader = marker(0.675, mistakes=(Mistake("mean", "That is the mean.", 0.7),))
    verdict = reader.mark("0.7")
    assert (verdict.outcome, verdict.mistake) == ("wrong", "mean")
    assert verdict.message == "That is the mean."


def test_a_direction_may_point_either_way_but_not_half_of_it():
    reader = marker([0.6, 0.8], either_sign=True)
    assert reader.mark("-0.6, -0.8").outcome == "correct"
    assert reader.mark("-0.6, 0.8").outcome == "wrong"


def test_labels_and_missing_values_are_entries():
    assert marker(["spam", "Ham"]).mark("Spam, 'ham'").outcome == "correct"
    assert marker("B").mark("class B").outcome == "correct"
    assert marker("spam").mark("not spam").outcome == "wrong"
    assert marker([1.5, None]).mark("1.5, NaN").outcome == "correct"
    assert marker([1.5, None]).mark("1.5, 0").outcome == "wrong"


def test_a_currency_stands_before_its_amount():
    assert [asked(number, unit="$").answer for number in ("12.5", "-3")] == ["$12.5", "-$3"]


def test_an_ambiguous_comma_is_shown_as_it_was_taken():
    assert marker(1585).mark("1,585").read_as == "1585"
    assert marker(1.585).mark("1,585").read_as == "1.585"


@pytest.mark.parametrize(
    ("number", "typed", "shown"),
    [
        ("1", "log2(3)", "1.584963"),
        ("1", "0.75", ""),
        ("1", "3/", ""),
        ("1", "9^9^9", ""),
        (PAIR, "1/2", "0.5"),
        (PAIR, "1/2, 2^3", "0.5, 8"),
    ],
)
def test_arithmetic_shows_its_value_while_it_is_typed(number, typed, shown):
    assert asked(number).marker.preview(typed) == shown


REALS = st.floats(-1e30, 1e30, allow_subnormal=False).map(repr)


@given(REALS | st.lists(REALS, min_size=1, max_size=4), st.sampled_from(["", "0.0001", "1%"]))
def test_the_model_answer_is_marked_correct(number, tolerance):
    question = asked(number, tolerance=tolerance)
    assert question.marker.mark(question.model_input).outcome == "correct"
