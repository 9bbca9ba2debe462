import math
import subprocess
import sys
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from swotup.deckfile.read import read_note, read_text
from swotup.deckfile.write import note_fields, pairs
from swotup.display.text.render import drawing_warnings, render_line
from swotup.model.notes import Expression, Flashcard, MistakeRule, Variable
from swotup.questions.algebra import make_expression_question
from swotup.questions.validate import deep_check, validate
from swotup.solver.algebra.card import AlgebraCard
from swotup.solver.algebra.sampling import value_at

CORRECT = r"""
m*v^2/2 ; ½mv² ; KE = 1/2mv^2 ; 0,5 v v m ; \frac{1}{2} m v^{2}
PV = nRT ; nRT = VP ; 2PV - 2nRT = 0
TP/(TP+FP) ; 1 - FP/(FP+TP)
1 - SS_res/SS_tot ; R^2 = (SS_tot-SS_res)/SS_tot
G*m1*m2/r^2 ; Gm_1m_2/r^2 ; Gm₁m₂/r²
lambda*e^(-lambda*x) ; λexp(-λx) ; lambda/np.exp(x lambda)
(y_hat-y)*x ; x(ŷ-y) ; x(yhat-y) ; x(\hat{y}-y)
2*sin(x)*cos(x) ; f'(x) = sin 2x ; dy/dx = sin2x ; 2 sin x cos x
1-cos(3x)^2 ; sin^2 3x ; sin²(3x)
asin(x/a) ; sin^-1(x/a) ; sin⁻¹(x/a) ; arcsin(x/a)
a*cos(t) ; acos(t)
A*sin(omega*t+phi) ; Asin(ωt+φ)
abs(abs(x)-1) ; ||x|-1|
I^2*R*E ; ERI²
(x-a)^600 ; (a-x)^600
(x-1)^7 ; x^7-7x^6+21x^5-35x^4+35x^3-21x^2+7x-1
mass*speed ; speed mass
sigmoid(z)*(1-sigmoid(z)) ; e^-z/(1+e^-z)^2
log(x)/log(b) ; log_b x ; log2(x)/log2(b)
choose(n,k) p^k ; C(n,k)p^k ; p^k n!/(k!(n-k)!)
(-1)^n ; cos(pi n)
(19601-13860*sqrt(2))^(7/4) ; (5sqrt2-7)^7
h/mv ; h/(m*v)
x ; x+y-y
0 ; sin(x)^2+cos(x)^2-1
tan(x+y) ; (tan x+tan y)/(1-tan x tan y)
(x_bar-mu)/(sigma/sqrt(n)) ; √n(x̄-μ)/σ
"""
WRONG = """
sqrt(x^2) ; x
E = 6.6e-34 f ; E = 6.6e-35 f
1e12 + x ; 1e12 + 2x
1/sqrt(1-v^2/9e16) ; 1
exp(-1000x^2) ; 0 ; exp(-2000x^2)
sqrt(x-100) ; sqrt(x-101) ; sqrt(100-x)
abs(x+20) ; x+20
(x-a)^599 ; (a-x)^599
1/3 ; 0.333333333
0 ; 1e-20
x = y ; x^2 = y^2 ; 0 = 0 ; x = -y
"""
RETRY = """
x^2 + x ; X^2+X ; x + y ; x^ ; (x ; 1/0 ; x(x+2) = x^2+x ; x < 1 ; 2 3 ;
b/(2a) ; b/2a
e^(-k*t) ; e^-kt
log10(x) ; log(x)
PV = nRT ; P = nRT/V ; nRT
"""


def cases(table, outcome):
    rows = (line.split(";") for line in table.strip().split("\n"))
    return [(answer.strip(), typed.strip(), outcome) for answer, *row in rows for typed in row]


def ask(expression, question="?", **keys):
    note = Expression(question=question, expression=expression, **keys)
    assert validate(note) == []
    return make_expression_question(note)


@pytest.mark.parametrize(
    ("answer", "typed", "outcome"),
    cases(CORRECT, "correct") + cases(WRONG, "wrong") + cases(RETRY, "retry"),
)
def test_what_students_type_is_marked_fairly(answer, typed, outcome):
    question = ask(answer)
    verdict = question.marker.mark(typed)
    assert verdict.outcome == outcome
    assert question.marker.mark(question.model_input).outcome == "correct"
    assert drawing_warnings(f"{question.answer}\n\n{verdict.read_as}") == []


def random_formula(rng, depth):
    """Returns a formula in x and y as Python, and its derivative by x."""
    if not depth:
        return rng.choice([("x", "1"), ("x", "1"), ("y", "0"), (str(rng.randint(2, 5)), "0")])
    (u, du), (v, dv) = random_formula(rng, depth - 1), random_formula(rng, rng.randrange(depth))
    return rng.choice(
        [
            (f"({u}+{v})", f"({du}+{dv})"),
            (f"({u}*{v})", f"({du}*{v}+{u}*{dv})"),
            (f"({u}/{v})", f"({du}/{v}-{u}*{dv}/{v}**2)"),
            (f"(-{u}**2)", f"(-2*{u}*{du})"),
            (f"sin({u})", f"(cos({u})*{du})"),
            (f"atan({u})", f"({du}/(1+{u}**2))"),
            (f"exp({u})", f"(exp({u})*{du})"),
        ]
    )


@pytest.mark.parametrize("seed", range(40))
def test_values_agree_with_python_and_derivatives_with_finite_differences(seed):
    source, slope = random_formula(Random(seed), 2)

    def python(x):
        return eval(source, {**vars(math), "x": x, "y": 0.9})

    def ours(text):
        return value_at(AlgebraCard(Expression(expression=text)).written, {"x": 0.7, "y": 0.9})

    assert ours(source) == pytest.approx(python(0.7))
    difference = (python(0.7 + 1e-6) - python(0.7 - 1e-6)) / 2e-6
    assert ours(slope) == pytest.approx(difference, rel=1e-5, abs=1e-6)


@pytest.mark.parametrize("seed", range(40))
def test_identities_are_correct_and_small_changes_are_not(seed):
    rng = Random(seed)
    u, v = (random_formula(rng, 2)[0] for _ in range(2))
    marker = ask(f"({u}+{v}+z)^2").marker
    assert marker.mark(f"{u}^2+2{u}*({v}+z)+({v}+z)^2").outcome == "correct"
    assert marker.mark(f"({u}+{v}+1.000001z)^2").outcome == "wrong"


@settings(max_examples=150, derandomize=True)
@given(
    st.lists(st.sampled_from([*"xe2.,()[]|^/*-=!_' ²√\\", "sin", "log_", "frac", "max", "9e99"]))
)
def test_any_text_gets_a_verdict_and_a_drawing(pieces):
    question, typed = ask("x^2"), "".join(pieces)
    assert bool(question.marker.unreadable(typed)) == (not question.marker.mark(typed).read_as)
    assert drawing_warnings(question.typed_math(typed)) == []


@pytest.mark.parametrize("typed", ["x" * 501, "x" * 300, "(" * 99 + "x" + ")" * 99, "-" * 99 + "x"])
def test_text_past_the_limits_is_refused(typed):
    assert "at most" in ask("x").marker.mark(typed).message


def test_ranges_decide_where_formulas_are_compared():
    assert ask("sqrt(x^2)", variables={"x": Variable("0")}).marker.mark("x").outcome == "correct"
    ordered = {"n": Variable("1", "9"), "k": Variable("0", "n")}
    assert ask("abs(n-k)", variables=ordered).marker.mark("n-k").outcome == "correct"
    chance = {"p": Variable("0", "1")}
    assert ask("p", variables=chance).marker.mark("p^2 p!").outcome != "correct"
    whole = {"n": Variable(whole=True)}
    assert ask("cos(2 pi n)", variables=whole).marker.mark("1").outcome == "correct"
    assert ask("e*V", variables={"e": Variable()}).marker.mark("exp(1)V").outcome == "wrong"


def test_a_mistake_is_named_and_a_rejected_form_gets_a_retry():
    mistakes = (MistakeRule("x^2+1", "The middle term is missing."),)
    marker = ask("x^2+2x+1", mistakes=mistakes, reject=("(x+1)^2",)).marker
    assert marker.mark("1+xx").message == "The middle term is missing."
    assert marker.mark("(1+x)(x+1)").outcome == "retry"
    assert marker.mark("1+x*2+x²").outcome == "correct"


def test_integrals_may_differ_by_a_constant():
    marker = ask("sin(x)^2/2 + C", "Integrate sin x cos x.").marker
    assert marker.mark("-cos(x)^2/2 + c").outcome == "correct"
    assert marker.mark("sin(x)^2 + C").outcome == "wrong"
    assert marker.mark("sin(x)^2/2").near
    assert marker.mark("sin(x)^2/2", final=True).outcome == "wrong"
    assert ask("A + B + C").marker.mark("A + B + 1 + C").outcome == "wrong"


def test_drawn_values_stand_for_their_names():
    question = make_expression_question(Expression(expression="a x^{{n}}"), {"a": -3, "n": 2})
    assert question.marker.mark("-3x²").outcome == "correct"
    assert render_line(question.answer).plain == "-3x²"


def test_an_unfinished_answer_is_drawn_as_far_as_it_goes():
    assert render_line(ask("x").typed_math("sqrt(x^2 + ")).plain == "√(x²)"


@pytest.mark.parametrize(
    ("keys", "problem"),
    [
        ({"expression": "b/2a"}, "two ways"),
        ({"expression": "sqrt(-1-x^2)"}, "too few points"),
        ({"expression": "E[X^2]-E[X]^2"}, "not a known function"),
        ({"expression": "x+x = 2x"}, "always equal"),
        ({"expression": "2x", "mistakes": (MistakeRule("x+x", "No."),)}, "equals the answer"),
        ({"expression": "2x", "reject": ("x*2",)}, "the answer itself"),
        ({"expression": "2x", "reject": ("x",)}, "not equal"),
        ({"expression": "x", "variables": {"x": Variable("5", "1")}}, "too few points"),
    ],
)
def test_check_reports_a_card_that_cannot_be_marked_fairly(keys, problem):
    note = Expression(**keys)
    [found] = validate(note) or deep_check(note)
    assert problem in found


@pytest.mark.parametrize("variables", ["[lr, g]", "{lr: {from: 0, whole: true}, g: }"])
def test_a_card_is_written_as_it_was_read(variables):
    note = read_note(f"question: Step?\nexpression: lr g\nvariables: {variables}\nreject: [g+g]")
    assert list(note.variables) == ["lr", "g"]
    assert read_note(pairs(note_fields(note), "")) == note


def test_decks_that_use_expression_as_a_word_keep_their_cards():
    deck = read_text("- expression: Ausdruck\n- {question: a, answer: b, expression: c}", validate)
    assert [type(entry.note) for entry in deck.entries] == [Flashcard, Flashcard]


def test_other_kinds_load_no_algebra():
    code = "import sys, swotup.questions.validate; sys.exit('swotup.solver.algebra' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


@pytest.mark.parametrize(
    ("answer", "typed", "outcome"),
    [
        ("ln|x|", "ln(x)", "retry"),
        ("ln|x - 2| + C", "ln(x - 2) + C", "retry"),
        ("-ln|cos(x)|", "ln(sec x)", "retry"),
        ("-ln|cos(x)|", "ln|sec x|", "correct"),
        ("ln|x|", "ln(x^2)/2", "correct"),
        ("ln(x*y)", "ln x + ln y", "correct"),
    ],
)
def test_an_answer_must_have_a_value_wherever_bars_give_one(answer, typed, outcome):
    assert ask(answer).marker.mark(typed).outcome == outcome
