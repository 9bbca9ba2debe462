from random import Random

import numpy as np
import pytest
from msgspec.structs import replace

from swotup.errors import UserError
from swotup.model.notes import Curve, Formula, Given, MistakeRule, Plot
from swotup.questions.build import make_question
from swotup.questions.validate import deep_check, validate

PRECISION = Formula(
    question="TP = {{tp}} and FP = {{ fp }}. Precision?",
    given={"tp": Given("20", "90"), "fp": Given("2", "40")},
    require=("tp != fp",),
    steps={"flagged": "tp + fp"},
    formula="tp / flagged",
    mistakes=(MistakeRule("fp / flagged", "{{fp}} are the false alarms."),),
    explanation="Of {{flagged}} flagged, {{tp}} are right.",
)


def card(formula="a", question="{{a}}", a=Given("1", "9"), more=(), **options):  # noqa: B008
    return Formula(question=question, given={"a": a, **dict(more)}, formula=formula, **options)


def drawn(note, name="a"):
    return [make_question(note, 0, Random(seed)).draw["given"][name] for seed in range(60)]


def with_numbers(note, **given):
    return make_question(note, 0, Random(0), draw={"given": given})


def test_the_text_the_solution_and_the_mistake_use_the_drawn_numbers():
    question = with_numbers(PRECISION, tp=30, fp=10)
    assert question.prompt == "TP = 30 and FP = 10. Precision?"
    assert question.explanation == "Of 40 flagged, 30 are right."
    assert question.steps == (
        "`flagged` = `tp + fp` = `30 + 10` = 40",
        "Answer = `tp / flagged` = `30 / 40` = 0.75",
    )
    assert question.marker.mark("3/4").outcome == "correct"
    assert question.marker.mark("0.25").message == "10 are the false alarms."


@pytest.mark.parametrize(
    ("given", "values"),
    [
        (Given("1", "3"), {1, 2, 3}),
        (Given("-0.1", "0.3"), {-0.1, 0, 0.1, 0.2, 0.3}),
        (Given("0", "1", "0.4"), {0, 0.4, 0.8}),
        (Given("1e-19", "3e-19"), {1e-19, 2e-19, 3e-19}),
        (Given("1.0", "1.2"), {1, 1.1, 1.2}),
        (Given("0.98", "1.00"), {0.98, 0.99, 1}),
        (Given("0.10", "0.12"), {0.1, 0.11, 0.12}),
        (Given("1e3", "3e3"), {1000, 2000, 3000}),
        (Given(one_of=("1/4", "010", "5%", "pi/pi")), {0.25, 10, 0.05, 1}),
    ],
)
def test_inputs_come_from_their_range_or_list(given, values):
    assert set(drawn(card(a=given))) == values


def test_a_written_zero_counts_as_a_decimal_place():
    assert any(value % 1 for value in drawn(card(a=Given("1.0", "5.0"))))


def test_words_may_hold_digits_and_brackets():
    words = ("HCl(aq)", "2-butanol", "e", "St. Louis")
    assert set(drawn(card(more={"w": Given(one_of=words)}), "w")) == set(words)


def test_decimals_are_asked_for_unless_every_draw_is_whole():
    assert with_numbers(card("a (a - 1) / 2"), a=4.0).instruction == "A number"
    assert with_numbers(card("a / 2"), a=4.0).instruction == "A number, to 3 decimals if not whole"


def test_a_constant_is_never_rounded():
    question = with_numbers(card("h * f", steps={"h": "6.626e-34", "f": "a * 1e14 / 3"}), a=2.0)
    assert question.steps[0] == "`h` = 6.626e-34"
    assert "`6.626e-34 * 6.66667e13`" in question.steps[-1]


def test_a_range_may_depend_on_an_earlier_input():
    note = card("a - b", more={"b": Given("3", "a")})
    assert all(3 <= b <= a for a, b in zip(drawn(note), drawn(note, "b"), strict=True))


def test_require_rules_numbers_out_before_a_step_can_fail():
    note = card("s", steps={"s": "12 / (a - 2)"}, require=("a != 2", "s > 3"))
    assert set(drawn(note)) == {3, 4, 5}
    assert deep_check(note) == []


def test_numbers_on_which_a_mistake_gives_the_answer_are_not_drawn():
    note = card("a^2", a=Given("0", "4"), mistakes=(MistakeRule("2 * a", "Square it."),))
    assert set(drawn(note)) == {1, 3, 4}


def test_numbers_that_would_fail_a_student_who_rounds_are_not_drawn():
    note = card("1 / s", a=Given(one_of=("4", "8", "70")), steps={"s": "1 / a"})
    assert set(drawn(note)) == {4, 8}


def test_matrices_are_drawn_solved_and_marked():
    note = card(
        "solve(a, b)",
        "Solve {{a}} for {{b}}.",
        Given("-4", "4", size=("2", "2")),
        {"b": Given("1", "5", size=("2",))},
        require=("det(a) != 0",),
    )
    for seed in range(20):
        question = make_question(note, 0, Random(seed))
        x, y = np.linalg.solve(*question.draw["given"].values())
        assert question.marker.mark(f"{x:.4f}, {y:.4f}").outcome == "correct"
        assert question.marker.mark(f"{x:.4f}, {y + 100:.4f}").message == "Entry 2 is off."
        assert r"\begin{bmatrix}" in question.prompt


@pytest.mark.parametrize(
    ("text", "shown"),
    [
        ("{{a}}^2 and 5 - {{a}}, at {{a}}", "(-12)^2 and 5 - (-12), at -12"),
        (r"$\frac{{a}}{{a + 1}} + x^{{2}}$", r"$\frac{-12}{-11} + x^{{2}}$"),
        ("`{{other}}` {{a / 7}}", "`{{other}}` -1.714"),
    ],
)
def test_values_keep_their_meaning_in_the_text(text, shown):
    assert with_numbers(card(question=text), a=-12.0).prompt == shown


def test_a_tiny_answer_is_not_zero():
    marker = with_numbers(card("6.6e-34 * a"), a=5e14).marker
    assert (marker.mark("3.3e-19").outcome, marker.mark("0").outcome) == ("correct", "wrong")


def test_a_plot_is_drawn_with_the_numbers_of_the_question():
    note = card(plot=Plot((Curve("slope {{a}}", "a*x"),), x=(0, 1)))
    assert with_numbers(note, a=3.0).plot.curves == (Curve("slope 3", "(3)*x"),)


@pytest.mark.parametrize(
    ("change", "problem"),
    [
        ({"formula": "tp / flaged"}, 'formula: "flaged" is unknown. Did you mean "flagged"?'),
        ({"question": "{{tn}}"}, 'question: {{tn}}: "tn" is unknown.'),
        ({"steps": {"flagged": "later", "later": "1"}}, 'steps: flagged: "later" is unknown.'),
        ({"steps": {"flagged": "1", "tp": "2"}}, '"tp" is both given and a step.'),
        ({"steps": {"flagged": "1", "a b": "2"}}, '"a b" cannot be a name.'),
        ({"question": "{{tp}}" + " word" * 5000}, "question: a text with values in it holds"),
        ({"given": {"tp": Given("1"), "fp": Given("1", "2")}}, "given: tp: write either"),
        ({"require": ("tp >",)}, "require: this is not complete arithmetic."),
    ],
)
def test_reading_finds_bad_names_and_syntax(change, problem):
    [found] = validate(replace(PRECISION, **change))
    assert found.startswith(problem)


@pytest.mark.parametrize(
    ("note", "problem"),
    [
        (card(require=("a > 9",)), 'no draw meets "a > 9"'),
        (card("1 / (a - 4)"), "divides by zero. That is with a = 4. Rule"),
        (card(a=Given("5", "1")), "from (5) is above to (1)"),
        (card(a=Given("1", "5", "0")), "step must be above 0"),
        (card(a=Given("1", "5", size=("1e9",))), "1 to 100 entries"),
        (card(a=Given(one_of=("red", "blue"))), "is the word"),
        (card(mistakes=(MistakeRule("a + 0", "No."),)), "never gives a value"),
        (card(question="Find {a}."), "Write them in as {{a}}"),
    ],
)
def test_drawing_many_times_finds_the_rest(note, problem):
    assert validate(note) == []
    [found] = deep_check(note)
    assert problem in found


def test_the_work_of_one_card_is_bounded():
    heavy = "+".join(["sum(sort(ones(9999)))"] * 40)
    with pytest.raises(UserError, match="too much work"):
        make_question(card(steps={f"s{i}": heavy for i in range(90)}), 0, Random(0))
