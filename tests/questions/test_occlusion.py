import csv

import pytest

from swotup import Collection
from swotup.deckfile.read import read_note
from swotup.deckfile.write import note_fields, pairs
from swotup.errors import UserError
from swotup.services.transfer.exporter import export_decks

AORTA = "{label: aorta, box: [0.4, 0.05, 0.15, 0.06]}"
VENTRICLE = "{label: [left ventricle, LV], ellipse: [0.7, 0.6, 0.25, 0.06]}"
BARE = "{polygon: [[0.1, 0.1], [0.3, 0.1], [0.2, 0.4]]}"
PAIR = "{shapes: [{box: [0, 0, 0.1, 0.1]}, {ellipse: [0.9, 0.9, 0.1, 0.1]}], number: 1}"


def note(*masks, more=""):
    return f"{{picture: my heart (1).png, masks: [{', '.join(masks)}]{more}}}"


@pytest.fixture
def write(tmp_path):
    with Collection(tmp_path) as collection:

        def write(*masks, more=""):
            collection.home.decks.mkdir(exist_ok=True)
            (collection.home.decks / "heart.yaml").write_text(f"- {note(*masks, more=more)}\n")
            collection.library.refresh()
            return collection

        yield write


def test_a_note_with_every_shape_is_written_as_it_was_read():
    read = read_note(note(AORTA, VENTRICLE, BARE, PAIR, more=", hide_all: no, type_in: yes"))
    assert [len(mask.shapes) for mask in read.masks] == [1, 1, 1, 2]
    assert not read.hide_all
    assert read_note(pairs(note_fields(read), "")) == read


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (note("{label: a, box: [40, 5, 150, 60]}"), "not pixels"),
        (note("{label: a, box: [0.1, 0.1, 0.2]}"), "left, top, width and height"),
        (note("{label: a, box: [0.1, nan, 0.2, 0.2]}"), "left, top, width and height"),
        (note("{label: a, box: [0.1, 0.1, 0, 0.2]}"), "covers nothing"),
        (note("{polygon: [[0, 0], [1, 1]]}"), "three corners"),
        (note("{label: a}"), "a mask needs"),
        (note(PAIR, PAIR), "have the number 1"),
        (note(), "a list of masks"),
        (f"{{masks: [{AORTA}]}}", "need a picture"),
    ],
)
def test_a_faulty_mask_is_explained(text, message):
    with pytest.raises(UserError, match=message):
        read_note(text)


def test_a_typed_mask_takes_each_of_its_labels_and_buries_its_siblings(write):
    session = write(VENTRICLE, AORTA, more=", type_in: true").study("heart")
    question = session.next().current_question
    assert "ventricle" not in question.prompt
    assert [shape.form for shape in question.overlay.asked] == ["ellipse"]
    assert [shape.form for shape in question.overlay.others] == ["box"]
    assert session.submit("LV").outcome == "correct"
    session.grade()
    assert session.next() is None


@pytest.mark.parametrize("more", ["", ", id: heart"])
def test_moving_and_adding_masks_keeps_each_history(write, more):
    collection = write(AORTA, VENTRICLE, BARE, more=more)
    before = {card.answer: card.id for card in collection.cards("deck:heart")}
    write(
        "{label: atrium, box: [0, 0, 0.1, 0.1]}",
        BARE,
        VENTRICLE,
        AORTA.replace("0.4", "0.5"),
        more=more,
    )
    after = {card.answer: card.id for card in collection.cards("deck:heart")}
    assert after.pop("atrium") not in before.values()
    assert after == before


def test_a_table_gets_a_row_for_each_mask(write, tmp_path):
    export_decks(write(AORTA, VENTRICLE), "heart", tmp_path / "out.csv")
    _, *rows = csv.reader((tmp_path / "out.csv").read_text().splitlines(keepends=True))
    assert [row[1] for row in rows] == ["aorta", "left ventricle"]
    assert "48% across and 8% down" in rows[0][0]
