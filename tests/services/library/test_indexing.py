import os
import subprocess
import sys
from itertools import pairwise
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from swotup import Collection
from swotup.deckfile import pieces
from swotup.deckfile.read import read_deck
from swotup.model.notes import Number
from swotup.questions.calculations import number_value
from swotup.questions.validate import validate
from swotup.services import bulk_work

LINES = [
    *("  - {q: a, a: b}", "  - q: é\n    a: |\n      - x\n\n      y", "  - c: d", "", "# note"),
    *("  - q: 'open", "  - close'\n    a: b", "  - {q: a, a: b, id: x}", "tags: [late]", "---"),
    *("  - q: e\u2028\n    a: f", "  - q: g\r    a: h", "- q: i\n  a: j", "    hint: k", "  - ["),
]
HEADS = ["", "cards:\n", "title: T\ntags:\n  - t\ncards:\n", "- u: v\n---\ncards:\n", "w: x\n"]


def cards_of(file, lines_left_out=0):
    return [(entry.note, entry.line + lines_left_out) for entry in file.entries]


@settings(max_examples=400)
@given(
    st.sampled_from(HEADS),
    st.lists(st.sampled_from(LINES[:5] * 8 + LINES), min_size=3, max_size=9),
    st.sampled_from(["\n", "\r\n"]),
)
def test_pieces_that_are_accepted_read_as_the_whole_deck(head, lines, newline):
    data = (head + "\n".join(lines)).replace("\n", newline).encode()
    read = [(piece, read_deck(piece.data)) for piece in pieces.cut(data, size=5)]
    ids = [pieces.written_ids(piece.data, file) for piece, file in read]
    if read and None not in ids and sum(map(len, ids)) == len(frozenset().union(*ids)):
        whole = read_deck(data)
        joined = [card for piece, file in read for card in cards_of(file, piece.lines_left_out)]
        assert (joined, []) == (cards_of(whole), whole.problems)


def long_deck(ending="", cards=700):
    card = "  - question: Number {}?\n    answer: " + "long " * 200 + "\n"
    first = "title: Long\ncards:\n  - {q: a, a: b, id: first}\n  - {q: twice, a: b}\n"
    return first + "".join(map(card.format, range(cards))) + ending


@pytest.mark.parametrize(
    "ending",
    [
        "  - {q: twice, a: b}\n  - cloze: '{{c1::x}} {{c2::y}}'\n",
        "  - {q: c, a: d, id: first}\n",
        "  - q: a: b\n",
    ],
)
def test_a_long_deck_is_indexed_as_it_reads_whole(collection, write_deck, ending):
    for text in (long_deck(ending), long_deck("  - {q: more, a: e}\n" + ending)):
        data = write_deck("long", text).read_bytes()
        assert len(pieces.cut(data)) > 2
        whole, cards = read_deck(data), collection.cards()
        notes = {card.position: (card.note, card.line) for card in cards}
        assert notes == dict(enumerate(cards_of(whole)))
        [deck] = collection.decks()
        assert (deck.title, deck.cards, deck.problems) == ("Long", len(cards), (*whole.problems,))


def test_progress_moves_in_small_steps_within_one_deck(home, clock, write_deck):
    write_deck("long", long_deck(cards=3000))
    shares = [0]
    Collection(clock=clock, progress=lambda done, total: shares.append(done / total)).close()
    steps = [after - before for before, after in pairwise(shares)]
    assert shares[-1] == 1
    assert 0 <= min(steps) <= max(steps) < 0.1


def test_a_script_with_no_main_guard_runs_once(write_deck, tmp_path):
    write_deck("long", long_deck(cards=3000))
    script = tmp_path / "script.py"
    script.write_text("import swotup\nprint(len(swotup.Collection().find('deck:long')))\n")
    assert subprocess.check_output([sys.executable, script]).split() == [b"3002"]


def test_work_that_a_worker_cannot_do_is_done_here():
    with bulk_work.shared(int, ["1", "2", "three"]) as results:
        assert [next(results), next(results)] == [1, 2]
        with pytest.raises(ValueError, match="three"):
            next(results)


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
