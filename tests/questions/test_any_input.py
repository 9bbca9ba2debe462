"""Whatever a deck holds or a student types, there is a result or a UserError."""

from contextlib import suppress
from random import Random

from swotup.errors import UserError
from swotup.model.notes import (
    Choice,
    Cloze,
    Code,
    Formula,
    Given,
    MistakeRule,
    Number,
    Order,
    Typed,
)
from swotup.model.sides import all_sides
from swotup.questions.build import make_question
from swotup.questions.validate import deep_check, validate
from swotup.solver.expression.functions import FUNCTIONS

ROUNDS = 40
SIGNS = [*"+-*/^%@()[]{},;:=<>!|.'\"`$\\ \n_?²½√°−α\0\u0301٣", ", ", "::", "{{c1::", "{{c2::", "}}"]
WORDS = ["0", "1", "2", "0.5", "1,585", "1e308", "1e-320", "e", "a", "x1=", "the ", " if ", "ln"]
LEAVES = ["0", "1", "2", "-3", "0.5", "1e300", "a", "a", "v", "m", "[]", "[1, 2]"]
OPERATORS = ["+", "-", "*", "/", "^", "%", "//", "@", "<", "==", "and", "or"]


def junk(rng):
    return "".join(rng.choice(rng.choice([SIGNS, WORDS])) for _ in range(rng.randint(1, 9)))


def formula(rng, depth=2):
    if not depth or rng.random() < 0.2:
        return rng.choice(LEAVES)
    a, b, c = (formula(rng, depth - 1) for _ in range(3))
    name = rng.choice(list(FUNCTIONS))
    arguments = [a, b, c][: rng.randint(FUNCTIONS[name].least, min(FUNCTIONS[name].most, 3))]
    call, operation = f"{name}({', '.join(arguments)})", f"({a} {rng.choice(OPERATORS)} {b})"
    rare = [f"{a}[{b}]", f"{a}[{b}:{c}]", f"[{a}, {b}]", f"({a} if {b} else {c})", junk(rng)]
    return rng.choice([call, call, operation, operation, rng.choice(rare)])


def notes(rng):
    texts = tuple(junk(rng) for _ in range(3))
    yield Cloze(text=f"{texts[0]}{{{{c1::{texts[1]}}}}}{texts[2]}")
    yield Typed(accepted=texts[:2], reject=texts[2:], case=rng.random() < 0.5)
    yield Code(accepted=texts[:1])
    yield Choice(choices=texts, answers=texts[: rng.randint(1, 2)])
    yield Order(items=texts)
    yield Number(number=rng.choice([*texts, "0.5", ["1", "2"], [["1", "2"], ["0", "0.5"]]]))
    yield Number(number="2", unit=texts[0], tolerance=rng.choice(["", texts[1]]))
    yield Formula(
        question=f"{{{{a}}}} {texts[0]}",
        given={
            "a": rng.choice([Given("-2", "2"), Given(one_of=texts), Given("0", formula(rng, 0))]),
            "v": Given("0", "2", size=("2",)),
            "m": Given("0", "2", size=("2", "2")),
        },
        steps={"s": formula(rng, 1)},
        formula=formula(rng),
        mistakes=(MistakeRule(formula(rng, 1), "{{s}}"),),
    )


def try_out(note, rng):
    if validate(note):
        return 0
    if isinstance(note, Formula):
        with suppress(UserError):
            question = make_question(note, 0, rng)
            assert question.marker.mark(question.model_input).outcome == "correct", note
        return 1
    assert deep_check(note) == []
    question = make_question(note, all_sides(note)[0].ordinal, rng)
    if marker := question.marker:
        assert marker.mark(question.model_input).outcome == "correct", note
        for typed in (junk(rng), junk(rng), formula(rng, 1)):
            verdict = marker.mark(typed, final=True)
            assert (verdict.outcome == "retry") == bool(marker.unreadable(typed)), (note, typed)
            assert "nan" not in marker.preview(typed)
    return 1


def test_any_valid_card_can_be_asked_and_any_input_marked():
    rng = Random(0)
    asked = sum(try_out(note, rng) for _ in range(ROUNDS) for note in notes(rng))
    assert asked > 4 * ROUNDS
