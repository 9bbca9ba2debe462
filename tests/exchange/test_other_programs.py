"""Shapes in which people and other programs keep their cards."""

import pytest

from swotup.errors import UserError
from swotup.services.transfer.importer import import_file
from tests.exchange.anki_oracle import seen_here


@pytest.mark.parametrize(
    ("heading", "keys"),
    [
        ("correct_option", "BAC"),
        ("Correct Index", "102"),
        ("ans", "213"),
        ("my_answer", ["(b)", "Option A", "c."]),
        ("Answer", ["3", "2", "9"]),
        ("answer", ["B. 3", "A) 2", "C. 9"]),
    ],
)
def test_the_right_choice_is_found_however_it_is_named(bring, pairs, heading, keys):
    rows = ["1+2?,1,3,2", "1+1?,2,1,3", "3*3?,1,,9"]
    lines = (f"{row},{key}" for row, key in zip(rows, keys, strict=True))
    bring("\n".join([f"question,option_a,option_b,option_c,{heading}", *lines]))
    assert pairs() == [("1+2?", "3"), ("1+1?", "2"), ("3*3?", "9")]


def test_a_letter_follows_its_heading(bring, pairs):
    bring("Question,Option B,Option A,Answer\nSky?,red,blue,A")
    assert pairs() == [("Sky?", "blue")]


def test_a_number_beside_wrong_answers_is_no_place(bring, pairs):
    bring("question,correct answer,wrong1,wrong2\n1+1?,2,3,4\n0+1?,1,5,6")
    assert pairs() == [("1+1?", "2"), ("0+1?", "1")]


def test_no_right_choice_is_made_up(bring, pairs):
    with pytest.raises(UserError, match="right choice"):
        bring("question,option 1,option 2\nSky?,red,blue")
    report = bring("question,A,B,answer\nSky?,red,blue,B\nGrass?,red,green,E")
    assert pairs() == [("Sky?", "blue")]
    assert "names none of its choices" in report.left_out[0]


def test_bookkeeping_stays_off_the_card_and_other_columns_keep_their_heading(bring, collection):
    report = bring(
        "term,meaning,front,seen,ease,Protons,Topic\n"
        "Ne,neon,Ne,2024-05-01T10:00:00,2.5,10,Noble gases\n"
        "Ar,argon,Ar,2024-05-02 11:00,2.3,18,Noble gases"
    )
    note = collection.cards()[0].note
    assert (note.explanation, note.tags) == ("Protons: 10", ("Noble-gases",))
    assert len(report.left_out) == 3


@pytest.mark.parametrize("separator", ["/////", "-----", "~", " / ", "<=>", "@@", ","])
def test_a_made_up_separator_is_found(bring, pairs, separator):
    bring(f"C# or C++{separator}either/or\nC# and C++{separator}both", "set.txt")
    assert pairs() == [("C# or C++", "either/or"), ("C# and C++", "both")]


@pytest.mark.parametrize(
    "text",
    [
        "- {english: sky, spanish: cielo}\n- {english: sea, spanish: mar}",
        "units:\n- words:\n  - {word: sky, meaning: cielo}\n  - {word: sea, meaning: mar}",
        "Nature:\n  sky: cielo\nWater:\n  sea: mar",
        "Nature:\n- {q: sky, a: cielo}\nWater:\n- {q: sea, a: mar}",
        "- [sky, cielo]\n- [sea, mar]",
        "cards:\n  c1: {front: sky, back: cielo}\n  c2: {front: sea, back: mar}",
        "- {front: <div>sky</div>, back: cielo&nbsp;}\n- {front: sea, back: mar}",
        "cards:\n- spec: {front: sky, back: cielo}\n- spec: {front: sea, back: mar}",
        "- {q: sky, options: [mar, cielo], correct: 1}\n- {q: sea, options: [mar, x], correct: 0}",
        "- {q: sky, answers: [{text: mar, correct: false}, {text: cielo, correct: true}]}\n"
        "- {q: sea, answers: [{text: mar, correct: true}, {text: sol, correct: false}]}",
    ],
)
def test_yaml_with_other_keys_is_read_as_a_table(bring, pairs, text):
    assert bring(text, "words.yaml").left_out == []
    assert pairs() == [("sky", "cielo"), ("sea", "mar")]


def test_gaps_in_yaml_for_anki_are_hidden(bring, collection):
    bring("- {front: 'a {{c1::b}}', back: c}\n- {text: 'd {{c1::e}}'}", "notes.yaml")
    assert [card.note.text for card in collection.cards()] == ["a {{c1::b}}", "d {{c1::e}}"]


def test_lists_in_an_unquoted_export_stay_in_their_card(bring, pairs):
    report = bring("Gas?\nA. iron\nB. neon\tB\nstages\ttwo:\n1. in\n2. out\nx\ty\nlone", "set.txt")
    assert pairs() == [
        ("Gas?\nA. iron\nB. neon", "B"),
        ("stages", "two:\n1. in\n2. out"),
        ("x", "y"),
    ]
    assert len(report.left_out) == 1


def test_yaml_of_something_else_is_refused(bring):
    with pytest.raises(UserError, match="no cards"):
        bring("steps:\n- {name: build, run: make, shell: sh}", "ci.yaml")


def test_cards_of_one_line(bring, pairs):
    bring("- sky :: cielo\nSee `a::b`\n\nQ: A tree?\nA: Use\nstd::map\n\nWhy?::Order", "n.md")
    assert pairs() == [("sky", "cielo"), ("A tree?", "Use\nstd::map"), ("Why?", "Order")]


def test_custom_note_types_show_what_anki_shows(anki, live):
    def add(css, fields, front, back, cloze=False):
        name = f"type {len(anki.cards())}"
        anki.note_type(name, list(fields), (front, back), cloze=cloze)
        anki.col.models.update_dict(anki.col.models.by_name(name) | {"css": css})
        anki.add(name, *fields.values())

    hide = ".x, #y {display: none} .mobile .z {display: none} @media print {.z {display: none}}"
    sides = {"F": "sky", "B": "cielo"}
    add(hide, sides, '<p class="z">{{F}}</p><div class="a x"><div>!</div>{{B}}</div>', "{{F}}")
    add("", sides, "{{F}}<details><summary>Peek</summary>{{B}}</details>", "{{B}}")
    add(hide, sides, '<p id=y>{{F}}</p><a href="https://a.b"><img src="_logo.png"></a>', "{{B}}")
    add("", sides, "<pre>{{F}}</pre><script>markdownit()</script>", "<pre>{{B}}</pre>")
    twice = '<p class="x">{{cloze:T}}</p>{{cloze:T}}<p id="y">{{Tags}}</p>'
    add(hide, {"T": "a {{c1::b}}"}, twice, twice, cloze=True)
    options = {"Question": "Odd?", "Q_1": "1", "Q_2": "2", "Q_3": "3", "Answers": "1 0 1"}
    add("", options, "{{Question}}", "{{Question}}")
    add("", {"Image": "i", "Question Mask": "q", "Answer Mask": "a"}, "{{Image}}", "{{Image}}")
    for legacy in (False, True):
        report = import_file(live, anki.export(legacy=legacy), f"deck{legacy}")
        *plain, cloze, choice = (card.note for card in live.cards(f"deck:deck{legacy}"))
        assert [(note.question, note.answer) for note in plain] == [("sky", "cielo")] * 4
        assert (cloze.text, cloze.explanation) == ("a {{c1::b}}", "")
        assert (choice.choices, choice.answers) == (("1", "2", "3"), ("1", "3"))
        assert "image occlusion" in report.left_out[0]


def test_image_occlusion_in_a_text_export_is_reported(bring, pairs):
    report = bring("#html:true\nsky\tcielo\n{{c1::image-occlusion:rect:left=.1}}\tpicture", "a.txt")
    assert pairs() == [("sky", "cielo")]
    assert "image occlusion" in report.left_out[0]


def test_an_exported_note_with_an_empty_second_field_keeps_its_card(bring, pairs):
    bring("#notetype column:1\nBasic\tsky\tcielo\t\nWords\tsea\t\tmar", "a.txt")
    assert pairs() == [("sky", "cielo"), ("sea", "mar")]


def test_a_backslash_before_a_dash_outlasts_bold(bring, pairs):
    bring("#html:true\n\\-<b> a</b>\t<b>\\- b</b>", "a.txt")
    assert [seen_here(side) for side in pairs()[0]] == ["\\-a", "\\-b"]
