import pytest
from bs4 import BeautifulSoup
from PIL import Image

from swotup import Collection
from swotup.model.notes import Mask, Shape
from swotup.services.transfer.exporter import export_decks
from swotup.services.transfer.importer import import_file
from tests.support.studying import review

SHAPES = (
    "c1::image-occlusion:rect:left=.04:top=.06:width=.14:height=.08",
    "c3::image-occlusion:ellipse:left=.5:top=.5:rx=.1:ry=.05",
    "c3::image-occlusion:polygon:left=.2:top=.3:points=.1,.2 .3,.4 .2,.6",
    "c4::image-occlusion:rect:left=.5:top=.1:angle=2500:width=.1:height=.1",
    r"c0::image-occlusion:text:left=.05:top=.07:text=ratio 1\:2:scale=1",
    "c0::image-occlusion:text:left=.9:top=.9:text=front:scale=1",
)
DECK = """
- picture: my heart.png
  question: Name the part.
  explanation: From the front.
  type_in: true
  masks:
    - {label: 'a::orta }}', box: [0.4, 0.05, 0.15, 0.06], number: 1}
    - {label: valve, ellipse: [0.1, 0.2, 0.3, 0.4], number: 2}
    - {label: apex, polygon: [[0.6, 0.6], [0.9, 0.7], [0.7, 0.9]], number: 5}
"""


def shapes_in_anki(anki, note_id):
    note = anki.col.get_image_occlusion_note(note_id).note
    return {
        each.ordinal: [(s.shape, {p.name: p.value for p in s.properties}) for s in each.shapes]
        for each in note.occlusions
    }


@pytest.mark.parametrize("legacy", [False, True])
def test_shapes_and_history_come_in_and_go_back(anki, live, home, tmp_path, legacy):
    Image.new("RGB", (200, 100)).save(picture := tmp_path / "heart.png")
    listed = "<br>".join(f"{{{{{shape}:oi=1}}}}" for shape in SHAPES)
    anki.col.add_image_occlusion_note(0, str(picture), listed, "The <b>heart</b>", "Extra", ["t"])
    anki.answer(studied := anki.cards()[1], 1, 3, 4)

    report = import_file(live, anki.export(legacy=legacy))

    cards = live.cards()
    note = cards[0].note
    assert (report.left_out, [card.state.reviews for card in cards]) == ([], [0, 3, 0])
    assert cards[1].due == anki.due(anki.col.get_card(studied.id))
    polygon = Shape("polygon", (0.2, 0.3, 0.4, 0.5, 0.3, 0.7))
    # A quarter turn of 20 by 10 pixels.
    turned = Shape("polygon", (0.5, 0.1, 0.5, 0.3, 0.45, 0.3, 0.45, 0.1))
    assert note.masks == (
        Mask((Shape("box", (0.04, 0.06, 0.14, 0.08)),), ("ratio 1:2",), 1),
        Mask((Shape("ellipse", (0.5, 0.5, 0.2, 0.1)), polygon), (), 3),
        Mask((turned,), (), 4),
    )
    assert (note.question, note.hide_all, note.tags) == ("The **heart**", True, ("t",))
    assert note.explanation == "Extra\n\nWritten on the picture: front"
    assert (home / "decks" / note.picture).read_bytes() == picture.read_bytes()

    export_decks(live, cards[0].deck, tmp_path / "back.apkg")
    anki.col.remove_notes([studied.nid])
    anki.take(tmp_path / "back.apkg")
    assert [(card.ord, card.reps) for card in anki.cards()] == [(0, 0), (2, 3), (3, 0)]
    assert [form for form, _ in shapes_in_anki(anki, anki.cards()[0].nid)[3]] == [
        "ellipse",
        "polygon",
    ]


def test_our_masks_are_a_real_occlusion_note_in_anki(anki, live, write_deck, tmp_path):
    picture = write_deck("bio", DECK).with_name("my heart.png")
    Image.new("RGB", (200, 100)).save(picture)
    live.library.refresh()
    review(live, live.cards()[2].id, 3)

    assert export_decks(live, "bio", tmp_path / "out.apkg").left_out == []
    anki.take(tmp_path / "out.apkg")

    cards = anki.cards()
    assert [(card.ord, card.reps) for card in cards] == [(0, 0), (1, 0), (4, 1)]
    assert cards[0].note_type()["originalStockKind"] == 6
    theirs = anki.col.get_image_occlusion_note(cards[0].nid).note
    assert (theirs.header, theirs.back_extra) == ("Name the part.", "From the front.")
    assert (theirs.image_data, theirs.occlude_inactive) == (picture.read_bytes(), True)
    [(form, values)] = shapes_in_anki(anki, cards[0].nid)[2]
    assert (form, [float(values[name]) for name in ("left", "top", "rx", "ry")]) == (
        "ellipse",
        [0.1, 0.2, 0.15, 0.2],
    )
    for card, label in zip(cards, ("a::orta }}", "valve", "apex"), strict=True):
        front, back = (BeautifulSoup(s, "html.parser") for s in (card.question(), card.answer()))
        assert (label in front.get_text(), label in back.get_text()) == (False, True)
        assert "apex" not in back.get_text() or label == "apex"
    with Collection(tmp_path / "other") as other:
        import_file(other, anki.export())
        note, ours = other.cards()[0].note, live.cards()[0].note
    assert (note.masks, note.question, note.type_in) == (ours.masks, ours.question, True)
