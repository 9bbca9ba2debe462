import os
import sys
from random import Random

import pytest
from hypothesis import given
from hypothesis import strategies as st

from swotup import Collection
from swotup.deckfile.read import read_deck
from swotup.model.notes import Number
from swotup.questions.calculations import number_value
from swotup.questions.validate import validate


def long_deck(ending):
    card = "  - question: Number {}?\n    answer: " + "long " * 200 + "\n"
    first = "title: Long\ncards:\n  - {q: a, a: b, id: first}\n  - {q: twice, a: b}\n"
    return first + "".join(map(card.format, range(20))) + ending


@pytest.mark.parametrize(
    "ending",
    [
        "  - {q: twice, a: b}\n  - cloze: '{{c1::x}} {{c2::y}}'\n",
        "  - {q: c, a: d, id: first}\n",
        "  - q: a: b\n",
    ],
)
def test_a_deck_is_indexed_as_it_reads(collection, write_deck, ending):
    for text in (long_deck(ending), long_deck("  - {q: more, a: e}\n" + ending)):
        data = write_deck("long", text).read_bytes()
        whole, cards = read_deck(data), collection.cards()
        notes = {card.position: (card.note, card.line) for card in cards}
        assert notes == dict(enumerate((parsed.note, parsed.line) for parsed in whole.entries))
        [deck] = collection.decks()
        assert (deck.title, deck.cards, deck.problems) == ("Long", len(cards), (*whole.problems,))


def test_progress_is_reported_by_deck(home, clock, write_deck):
    for name in "abc":
        write_deck(name, f"{name}: answer")
    reports = []
    Collection(clock=clock, progress=lambda *report: reports.append(report)).close()
    assert reports == [(0, 3), (1, 3), (2, 3), (3, 3)]


def test_a_calculation_is_checked_again_when_it_changes(collection, write_deck):
    for number, problems in (("2/3", 0), ("2/", 1)):
        write_deck("d", f"- {{q: a, number: 1/3}}\n- {{q: b, number: {number}}}\n")
        assert len(collection.decks()[0].problems) == problems


@given(st.from_regex(r"-?[0-9]{1,14}(\.[0-9]{1,14})?", fullmatch=True))
def test_a_number_that_passes_its_check_has_its_value(written):
    note = Number(question="?", number=written)
    if not validate(note):
        assert number_value(note) == pytest.approx(float(written))


@pytest.mark.skipif(sys.platform != "linux", reason="only there can a name be any bytes")
def test_a_file_name_in_another_encoding_is_a_problem_of_that_deck(collection, write_deck):
    write_deck("good", "a: b").with_name(os.fsdecode(b"caf\xe9.yaml")).write_text("c: d")
    misnamed, good = collection.decks()
    assert (misnamed.name, good.cards) == ("caf?", 1)
    assert "Rename it" in misnamed.problems[0].message


def test_a_formula_card_takes_a_bare_vector_and_a_constant(collection, write_deck):
    write_deck("d", "- q: g is {{g}}\n  given: {g: 9.5}\n  formula: [g - 1, max(g, 10)]\n")
    assert collection.make_question(collection.cards()[0], Random(0)).model_input == "[8.5, 10]"
