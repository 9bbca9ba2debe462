"""GIFT, Aiken and Moodle XML."""

import base64
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from swotup.errors import UserError
from swotup.exchange.media_collector import MediaCollector
from swotup.exchange.moodle import gift
from swotup.exchange.result import ImportData
from swotup.model.notes import Choice, Cloze, Number, Order, Typed
from swotup.services.caches import rebuild_caches


@pytest.fixture
def notes(bring, collection):
    def run(text, file):
        assert bring(text, file).left_out == []
        return list({card.note: None for card in collection.cards()})

    return run


def choice(question, choices, answers, **more):
    return Choice(question=question, choices=tuple(choices), answers=tuple(answers), **more)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("::T:: Q? {~a=b~c}", choice("Q?", "abc", "b")),
        ("Q? {~%50%a ~%50%b ~%-100%c}", choice("Q?", "abc", "ab")),
        ("Q? {=a ~%50%b}", choice("Q?", "ab", "a")),
        ("Q? {\n=x = 2\n\n// no\n~x = 3\n}", choice("Q?", ["x = 2", "x = 3"], ["x = 2"])),
        ("Q? {=y=2 ~x=3}", choice("Q?", ["y=2", "x=3"], ["y=2"])),
        ("[html]<p>A <b>b</b>?</p>{=1 &lt; 2 ~c}", choice("A **b**?", ["1 < 2", "c"], ["1 < 2"])),
        (r"$x^{2} \neq 1$\: ok? {=a ~b}", choice(r"$x^{2} \neq 1$: ok?", "ab", "a")),
        (
            "Ice sinks.{F#It floats.#Yes.####Less dense.}",
            choice(
                "Ice sinks.",
                ["True", "False"],
                ["False"],
                explanation="Less dense.\n\nFalse: Yes.\n\nTrue: It floats.",
            ),
        ),
        (
            "$CATEGORY: $course$/top/Cell biology\n\n// [tag:easy]\nA {=b =c =%50%d} e.",
            Typed(
                question="A _____ e.",
                accepted=("b", "c"),
                reject=("d",),
                tags=("Cell-biology", "easy"),
            ),
        ),
        ("g? {#9.81:0.05}", Number(question="g?", number="9.81", tolerance="0.05")),
        ("g? {#9,7..9,9}", Number(question="g?", number="9.8", tolerance="0.1")),
        ("Year? {#=%50%1945:2 =1945:0}", Number(question="Year?", number="1945")),
    ],
)
def test_gift_questions_become_cards_of_their_kind(notes, text, expected):
    assert notes(text, "quiz.txt") == [expected]


def test_gift_matching_is_a_problem_with_its_distractors(bring, collection):
    bring("Match. {=Na -> sodium =K -> potassium = -> tin}", "q.gift")
    [card] = collection.cards()
    assert rebuild_caches(collection) == 0
    metals = ("sodium", "potassium", "tin")
    assert [part.note for part in card.note.parts] == [
        choice("Na", metals, ["sodium"]),
        choice("K", metals, ["potassium"]),
    ]


@pytest.mark.parametrize(
    ("text", "told"),
    [
        ("Discuss. {}", "essay"),
        ("Read $x^{2}$ first.", "description"),
        ("Q? {~a ~b}", "marked as right"),
        ("Q? {=a ~b", "braces"),
        ("Q? {=a ~b}\nR? {=c ~d}", "blank line"),
        ("Root of 4? {#=2 =-2}", "several right"),
        ("Metres? {#1,000}", "not a plain number"),
    ],
)
def test_gift_that_cannot_be_asked_is_named(bring, text, told):
    report = bring(f"Fine. {{T}}\n\n{text}", "q.gift")
    [line] = report.left_out
    assert (report.cards, line[:6], told in line) == (1, "Line 3", True)


@given(st.lists(st.text("ab~=#{}:", min_size=1), min_size=3, max_size=5, unique=True))
def test_escaped_signs_are_text(texts):
    question, right, *wrong = (re.sub("[~=#{}:]", r"\\\g<0>", text) for text in texts)
    collector = MediaCollector(ImportData(), lambda _: None)
    note, _ = gift._question(f"{question} {{={right} ~{' ~'.join(wrong)}}}", collector)
    assert note == choice(texts[0], texts[1:], texts[1:2])


def test_a_table_with_braces_is_no_gift(bring, pairs):
    bring("length\t${#list}\nswitch\t{=on}", "shell.txt")
    assert pairs() == [("length", "${#list}"), ("switch", "{=on}")]


@pytest.mark.parametrize("file", ["q.txt", "q.md"])
@pytest.mark.parametrize(
    "layout",
    [
        "{}\nA. red\nB. dark blue\nANSWER: B\n",
        "1. {}\n\na) red\nb) dark\n   blue\n\nAnswer: b) dark blue\n\n",
        "Q: {}\nA: red\nB: dark blue\nAnswer: B\n\n",
        "### 2. {}\n- A) red\n- B) dark blue\n\n**Correct answer:** Dark blue\n",
    ],
)
def test_aiken_as_people_type_it(notes, file, layout):
    assert notes(layout.format("Sky: which?") + layout.format("Sea?"), file) == [
        choice(question, ["red", "dark blue"], ["dark blue"])
        for question in ("Sky: which?", "Sea?")
    ]


def test_a_missing_aiken_key_spoils_no_other_question(bring, pairs):
    text = "One?\nA. a\nB. b\nTwo?\nA. c\nB. d\nANSWER: B\nThree?\nA. e\nB. f\nANSWER: D"
    assert sorted(line[:6] for line in bring(text, "q.txt").left_out) == ["Line 1", "Line 8"]
    assert pairs() == [("Two?", "d")]


def test_choices_stand_among_other_notes(notes):
    code = "Prints?\n\n```\nx = 1\n\nprint(x)\n```"
    text = f"# Quiz\n\nQ: Cat?\nA: Chat\n\n{code}\n\nA. 1\nB. x\nAnswer: A\nExplanation: It is 1."
    first, second = notes(text, "q.md")
    assert (first, second.answer) == (choice(code, "1x", "1", explanation="It is 1."), "Chat")


def bank(kind, text, inside="", files=""):
    return (
        f'<?xml version="1.0"?>\n<!-- a bank -->\n<quiz><question type="{kind}">'
        '<name><text>Named</text></name><questiontext format="html">'
        f"<text><![CDATA[<p>{text}</p>]]></text>{files}</questiontext>{inside}</question></quiz>"
    )


def answers(*listed):
    return "".join(
        f'<answer fraction="{percent}"><text>{text}</text>{"".join(more)}</answer>'
        for percent, text, *more in listed
    )


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (
            bank(
                "multichoice",
                "Q?",
                "<single>false</single>" + answers((50, "a"), (50, "b"), (0, "c")),
            ),
            choice("Q?", "abc", "ab"),
        ),
        (
            bank(
                "truefalse",
                "Q.",
                answers((0, "true", "<feedback><text>No.</text></feedback>"), (100, "false")),
            ),
            choice("Q.", ["True", "False"], ["False"], explanation="True: No."),
        ),
        (
            bank("shortanswer", "Q?", "<usecase>1</usecase>" + answers((100, "Co"), (0, "*"))),
            Typed(question="Q?", accepted=("Co",), case=True),
        ),
        (
            bank(
                "numerical",
                "How far?",
                answers((100, "1500", "<tolerance>5</tolerance>"))
                + "<units><unit><multiplier>0.001</multiplier><unit_name>km</unit_name></unit>"
                "<unit><multiplier>1</multiplier><unit_name>m</unit_name></unit></units>",
            ),
            Number(question="How far?", number="1500", tolerance="5", unit="m"),
        ),
        (
            bank("ordering", "Sort.", answers((1, "a"), (2, "b"))),
            Order(question="Sort.", items=("a", "b")),
        ),
        (
            bank("cloze", "{1:SA:=Lima} is in {1:SHORTANSWER:~%100%Peru}."),
            Cloze(text="{{c1::Lima}} is in {{c2::Peru}}.", type_in=True),
        ),
        (
            bank(
                "gapselect",
                "A [[2]].",
                "<selectoption><text>b</text></selectoption><selectoption><text>c</text></selectoption>",
            ),
            Cloze(text="A {{c1::c::b / c}}."),
        ),
    ],
    ids=lambda value: getattr(value, "kind", ""),
)
def test_xml_questions_become_cards_of_their_kind(notes, text, expected):
    assert notes(text, "bank.xml") == [expected]


def test_embedded_questions_of_several_types_are_parts(bring, collection):
    bring(bank("cloze", "It is {1:MC:a~=b} at {2:NUMERICAL:=23.8:0.1}."), "bank.xml")
    note = collection.cards()[0].note
    first, second = (part.note for part in note.parts)
    assert note.question == "It is (a) _____ at (b) _____."
    assert (first.answers, second.number, second.tolerance) == (("b",), "23.8", "0.1")


def test_an_embedded_picture_is_saved(notes, home):
    file = f'<file name="a b.png" encoding="base64">{base64.b64encode(b"dots").decode()}</file>'
    text = bank("shortanswer", '<img src="@@PLUGINFILE@@/a%20b.png">', answers((100, "x")), file)
    [note] = notes(text, "bank.xml")
    [saved] = (home / "decks" / "media").iterdir()
    assert (saved.read_bytes(), saved.name in note.question) == (b"dots", True)


@pytest.mark.parametrize(
    ("text", "told"),
    [
        (bank("essay", "Discuss."), 'Question 1, "Named": .* type "essay"'),
        ('<!DOCTYPE quiz [<!ENTITY a "aa">]><quiz>&a;</quiz>', "entities"),
        ("<quiz>" + "<a>" * 200, "nests"),
        ("<quiz><question>", "damaged"),
        ('<?xml version="1.0"?><feed/>', "XML format"),
    ],
)
def test_xml_without_cards_says_why(bring, text, told):
    with pytest.raises(UserError, match=told):
        bring(text, "bank.xml")
