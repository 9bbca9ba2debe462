from random import Random

import pytest

from swotup.model.notes import Code, Typed
from swotup.questions.build import make_question


def mark(answer, typed, rivals=(), **options):
    note = Typed(accepted=(answer,), lenient=True, **options)
    return make_question(note, 0, Random(0), rivals=lambda: rivals).marker.mark(typed)


@pytest.mark.parametrize(
    ("answer", "typed"),
    [
        ("overfitting", "over fitting"),
        ("overfitting", "ovrefitting"),
        ("probability", "probabilities"),
        ("PC", "PCs"),
        ("Straße", "STRASSE"),
        ("cœur", "coeur"),
        ("July 4, 1776", "july 4 1776"),
        ("1,000 km", "1000km"),
        ("σ²", "sigma^2"),
        (r"$\frac{a}{b + c}$", "a/(b+c)"),
        ("**bold** type", "bold type"),
        ("COVID-19", "covid 19"),
        ("H₂O", "h2o"),
        ("F1 score", "F-1 score"),
        ("?", "?"),
    ],
)
def test_a_lenient_card_takes_the_same_answer_in_another_spelling(answer, typed):
    assert mark(answer, typed).outcome == "correct"


@pytest.mark.parametrize(
    ("answer", "typed"),
    [
        ("vitamin A", "vitamins"),
        ("Henry VIII", "Henry VII"),
        ("it", "its"),
        ("3.14", "314"),
        ("1 1/2", "11/2"),
        ("10⁴", "104"),
        ("slope -1", "slope 1"),
        ("n!", "n"),
        ("n-1", "n1"),
        ("f'(x)", "f(x)"),
        ("2*3*4", "234"),
        ("Cl-", "Cl"),
        ("йод", "иод"),
        ("が", "か"),
        ("?", "!"),
    ],
)
def test_a_small_difference_that_changes_the_meaning_is_wrong(answer, typed):
    assert mark(answer, typed).outcome == "wrong"


@pytest.mark.parametrize(
    ("typed", "outcome"),
    [
        ("recall (sensitivity)", "correct"),
        ("Sensitivty (the recall).", "correct"),
        ("recall/sensitivity", "correct"),
        ("recall, sensitivity or TPR", "correct"),
        ("recall (TP/P)", "correct"),
        ("recall (precision)", "wrong"),
        ("precision or recall", "wrong"),
        ("recall (not sensitivity)", "wrong"),
        ("recall (sensitivety)", "wrong"),
        ("recall/", "wrong"),
    ],
)
def test_answers_given_together_pass_if_each_is_right(typed, outcome):
    note = Typed(
        accepted=("recall", "sensitivity", "TPR", "TP/P"), reject=("sensitivety",), lenient=True
    )
    assert make_question(note, 0, Random(0)).marker.mark(typed).outcome == outcome


def test_a_wrong_answer_shows_what_was_typed():
    assert mark("lasso", " the  *ridge* ").read_as == r"the \*ridge\*"
    assert (
        make_question(Code(accepted=("x",)), 0, Random(0)).marker.mark("a*b*c").read_as == "`a*b*c`"
    )


def test_a_name_for_the_right_expression_is_offered_one_retry():
    marker = make_question(Code(accepted=("split(x, k=2)",)), 0, Random(0)).marker
    for typed in ("parts = split(x,k=2)", "a, b = split(x, k=2)"):
        assert (marker.mark(typed).outcome, marker.mark(typed).near) == ("retry", True)
        assert marker.mark(typed, final=True).outcome == "wrong"
    assert marker.mark("parts = split(x, k=3)").outcome == "wrong"


def test_a_forgiven_typo_shows_the_spelling():
    assert mark("gradient descent", "gradiant descent").message == "Spelled: gradient descent"


def test_a_typo_that_spells_a_rival_or_a_rejected_answer_is_wrong():
    assert mark("alkane", "alkene").outcome == "correct"
    assert mark("alkane", "alkene", rivals=["ester", "An alkene."]).outcome == "wrong"
    assert mark("alkane", "Alkenes", reject=("alkene",)).outcome == "wrong"
    assert mark("HTTP", "https", rivals=["HTTPS"]).outcome == "wrong"


def test_a_right_answer_needs_no_look_at_the_deck():
    def rivals():
        raise AssertionError

    marker = make_question(Typed(accepted=("alkane",)), 0, Random(0), rivals=rivals).marker
    assert marker.mark("Alkane").outcome == "correct"


def test_case_and_accents_count_where_the_card_says_so():
    assert mark("Cobalt", "cobalt", case=True).message == "Letter case counts on this card."
    assert mark("español", "espanol", accents=True).message == "Accents count on this card."
    assert mark("año", "AN\u0303O", accents=True).outcome == "correct"


@pytest.mark.parametrize(
    ("answer", "typed", "outcome"),
    [
        ('df[df["x"] > 5]', "df[(df['x']>5)]", "correct"),
        ('df[df["x"] > 5]', "df[df[“x”]>5]", "correct"),
        ('df[df["x"] > 5]', "df[df['X']>5]", "wrong"),
        ('df[df["x"] > 5]', "df[df['x']>5", "retry"),
        ("f(a=1, b=2)", "f(b=2,a=1)", "correct"),
        ("class A(B, x=1, y=2):", "class A(B, y=2, x=1):", "correct"),
        ("x == 5", "x = 5", "wrong"),
        ("f(1, 2)", "f(2, 1)", "wrong"),
        ("x = 1", "x = True", "wrong"),
        ("print('a b')", "print('a  b')", "wrong"),
        ("for i in x:\n    f(i)", "for i in x: f(i)", "correct"),
        ("if a:\n    b\nc", "if a: b; c", "wrong"),
        ("return -x", "return - x", "correct"),
        ("SELECT * FROM t WHERE a = 'X';", "select * from t where a='X'", "correct"),
        ("SELECT * FROM t WHERE a = 'X';", "select * from t where a='x'", "wrong"),
        ("int x = 5;", "int x=5;", "correct"),
        ("ls -la", "ls-la", "wrong"),
        ("git commit -m 'x'", 'git  commit -m "x"', "correct"),
        ("echo '$x'", 'echo "$x"', "wrong"),
    ],
)
def test_code_is_compared_by_its_structure(answer, typed, outcome):
    question = make_question(Code(accepted=(answer,)), 0, Random(0))
    assert question.marker.mark(typed).outcome == outcome
    assert question.marker.mark(question.model_input).outcome == "correct"


def test_code_is_never_run(tmp_path):
    code = f"open({str(tmp_path / 'made')!r}, 'w')"
    assert (
        make_question(Code(accepted=(code,)), 0, Random(0)).marker.mark(code).outcome == "correct"
    )
    assert not (tmp_path / "made").exists()


def test_one_small_difference_in_code_is_named():
    verdict = make_question(Code(accepted=("x > 5",)), 0, Random(0)).marker.mark("x>=5")
    assert verdict.message == "You have `>=` where the answer has `>`."
    verdict = make_question(Code(accepted=("df.sum(0)",)), 0, Random(0)).marker.mark("df")
    assert verdict.message == "`.sum(0)` is missing."
