from random import Random

import pytest

from swotup.deckfile.read import read_note
from swotup.model.notes import Cloze, Flashcard
from swotup.questions.build import make_question

LAYERS = "all_of: [ectoderm, mesoderm, [endoderm, entoderm]]"


def ask(note, ordinal=0):
    return make_question(note, ordinal, Random(0))


def mark(card, typed, *, final=False):
    return ask(read_note(f"question: q\n{card}")).marker.mark(typed, final=final)


@pytest.mark.parametrize(
    ("card", "typed", "outcome"),
    [
        (LAYERS, "Mesoderm, entoderm, and ectoderm.", "correct"),
        (LAYERS, "mesoderm endoderm ectoderm", "correct"),
        (LAYERS, "mesoderm; ectoderm and endoderm (entoderm)", "correct"),
        (LAYERS, "mesoderm, endoderm, ectodrem", "retry"),
        (f"{LAYERS}\nlenient: true", "mesoderm, endoderm, ectodrem", "correct"),
        (LAYERS, "mesoderm, endoderm, entoderm", "wrong"),
        (LAYERS, "mesoderm, endoderm, ectoderm, dermis", "wrong"),
        (LAYERS, "mesoderm, endoderm, not ectoderm", "wrong"),
        (LAYERS, " , ", "retry"),
        ("all_of: [sulfate, sulfite]\nlenient: true", "sulfate, sulfate", "wrong"),
        ("all_of: [Trinidad and Tobago, Cuba]", "cuba and trinidad and tobago", "correct"),
        ("all_of: ['Washington, D.C.', Lima]", "Lima, Washington, D.C.", "correct"),
        ("all_of: [New York, York]", "york new york", "correct"),
        ("all_of: [1, 2, 12]", "1,2,12", "correct"),
        ("all_of: [mais, ou, et]", "ou, et, mais", "correct"),
        ("all_of: [CO, Co]", "Co, CO", "correct"),
    ],
)
def test_a_list_is_marked_in_any_order(card, typed, outcome):
    assert mark(card, typed).outcome == outcome


def test_a_lists_verdict_says_what_is_missing_and_what_is_wrong():
    verdict = mark(LAYERS, "dermis, ectoderm")
    assert verdict.message == "1 of 3 right.\nWrong: dermis\nMissing: mesoderm, endoderm"
    near = "mesoderm, endoderm, ectodrem"
    assert mark(LAYERS, near).message == "ectodrem: Close. Check the spelling."
    assert mark(LAYERS, near, final=True).arguable


@pytest.mark.parametrize(
    ("answer", "typed"),
    [
        ("le **chien**\n![](media/chien.mp3)", "le chien"),
        (r"$\alpha$ decay", "α decay"),
        ("`df.head(3)`", "df.head( 3 )"),
        ("to catch *(a bus)*", "to catch"),
    ],
)
def test_a_flashcard_is_typed_without_its_markup(answer, typed):
    question = ask(Flashcard(question="q", answer=answer, type_in=True))
    assert question.answer == answer
    assert question.marker.mark(typed).outcome == "correct"
    assert question.marker.mark(question.model_input).outcome == "correct"


@pytest.mark.parametrize(
    "answer", ["![](media/heart.png)", "one\ntwo", "- a\n- b", r"$\frac{a}{b}$", "word " * 50]
)
def test_an_answer_that_cannot_be_typed_stays_self_marked(answer):
    assert ask(Flashcard(question="q", answer=answer, type_in=True)).marker is None


def test_the_way_back_is_typed_too():
    marker = ask(Flashcard(question="chien", answer="dog", reverse=True, type_in=True), 1).marker
    assert [marker.mark(typed).outcome for typed in ("chien", "dog")] == ["correct", "wrong"]


def test_gaps_of_one_number_are_typed_in_order():
    note = Cloze(text="Je {{c1::ne}} {{c2::sais::savoir}} {{c1::pas}}.", type_in=True)
    outcomes = [
        ask(note, 1).marker.mark(typed).outcome for typed in ("ne, pas", "ne pas", "pas, ne", "ne")
    ]
    assert outcomes == ["correct", "correct", "wrong", "retry"]
    assert ask(note, 2).marker.mark("sais").outcome == "correct"


def test_another_word_in_place_of_the_article_is_named_as_that():
    assert mark("typed: le pain", "du pain").message == "Close. Check the article."
    assert "no other words" in mark("typed: le pain", "le pain frais").message
