import csv
from pathlib import Path

import pytest

from swotup import Collection, Grade
from swotup.errors import UserError
from swotup.services.transfer.exporter import export_decks
from swotup.services.transfer.importer import import_file
from tests.exchange.anki_oracle import PNG, seen_here, seen_in_anki
from tests.support.studying import review

DECK = r"""
- question: Is `List<int>` **generic** & 2*3*4 < 25?
  answer: |
    Yes: $\frac{a}{b} < 1$

    - one
    - two
  tags: [types, week one]
- {question: recall, answer: TP / P, reverse: true}
- cloze: 'Call {{c1::`np::dot`}} on {{c2::`d = {1: {2: 3}}`::a map}} and ${{c3::\frac{a}{b^{2}}}}$'
- {question: Sparse?, typed: [L1, lasso], hint: A norm}
- {question: 'Curve ![](pictures/roc%20curve.png)', answer: ROC, explanation: Of a classifier}
"""


def study(collection, query, *grades):
    review(collection, collection.find(query)[0], *grades)


@pytest.fixture
def deck(write_deck, live):
    path = write_deck("stats/week1", DECK)
    (path.parent / "pictures").mkdir()
    (path.parent / "pictures" / "roc curve.png").write_bytes(PNG)
    live.library.refresh()
    return path


def test_anki_shows_the_same_cards_schedules_and_history(deck, live, anki, tmp_path):
    study(live, "generic", Grade.AGAIN, Grade.GOOD)
    study(live, "recall", Grade.EASY)
    live.suspend(live.find("Sparse"))
    live.postpone(3)
    [moved, buried] = (card.id for card in live.cards()[-2:])
    live.set_due([moved], 9)
    live.set_due([buried], 0)
    live.bury([buried])

    report = export_decks(live, "stats", tmp_path / "out.apkg")
    anki.take(tmp_path / "out.apkg")

    assert (report.cards, report.reviews, report.media, report.left_out) == (8, 3, 1, [])
    for card, theirs in zip(live.cards(), anki.cards(), strict=True):
        if card.kind == "flashcard":
            assert seen_in_anki(theirs.question()) == seen_here(card.question)
            shown = seen_here(card.question, card.answer, card.note.explanation)
            assert seen_in_anki(theirs.answer()) == shown
        assert anki.due(theirs) == card.due
        assert theirs.reps == len(anki.reviews(theirs)) == card.state.reviews
        assert (theirs.queue == -1) == card.state.suspended
        assert anki.col.decks.name(theirs.did) == "stats::week1"
    first = anki.cards()[0]
    assert (anki.reviews(first), first.note().tags) == ([1, 3], ["types", "week_one"])
    assert r"\(\frac{a}{b} &lt; 1\)" in first.answer()
    assert "[[type:Back]]" in anki.cards()[6].question()
    assert (Path(anki.col.media.dir()) / "roc curve.png").read_bytes() == PNG
    assert not anki.col.media.check().missing
    problems, sound = anki.col.fix_integrity()
    assert sound, problems


def test_braces_and_colons_do_not_end_a_gap_in_anki(deck, live, anki, tmp_path):
    export_decks(live, "stats", tmp_path / "out.apkg")
    anki.take(tmp_path / "out.apkg")

    assert [seen_in_anki(card.question()) for card in anki.cards()[3:6]] == [
        r"Call[...]ond={1:{2:3}}and\frac{a}{b^{2}}",
        r"Callnp::doton[amap]and\frac{a}{b^{2}}",
        r"Callnp::dotond={1:{2:3}}and[...]",
    ]


def test_a_later_export_updates_the_note(write_deck, collection, anki, tmp_path):
    for answer in ("a coefficient", "a coefficient of x"):
        write_deck("stats", f"beta: {answer}")
        export_decks(collection, "stats", tmp_path / "out.apkg")
        anki.take(tmp_path / "out.apkg")

    assert [card.note()["Back"] for card in anki.cards()] == ["a coefficient of x"]
    assert [m["name"] for m in anki.col.models.all() if "swotup" in m["name"]] == ["swotup"]


def test_one_card_in_two_decks_is_two_notes(write_deck, collection, anki, tmp_path):
    for name in ("one", "two"):
        write_deck(name, "beta: a coefficient")
        export_decks(collection, name, tmp_path / "out.apkg")
        anki.take(tmp_path / "out.apkg")

    assert anki.col.note_count() == 2


def test_reviews_at_one_moment_all_arrive(write_deck, collection, anki, tmp_path):
    write_deck("stats", "{a1: x, a2: x, a3: x}")
    collection.library.refresh()
    for question in ("a1", "a2", "a3"):
        study(collection, question, Grade.AGAIN, Grade.GOOD)

    export_decks(collection, "stats", tmp_path / "out.apkg")
    anki.take(tmp_path / "out.apkg")

    assert [anki.reviews(card) for card in anki.cards()] == [[1, 3]] * 3
    assert import_file(collection, tmp_path / "out.apkg").reviews == 0


def test_other_kinds_become_readable_notes(write_deck, collection, anki, tmp_path):
    write_deck(
        "kinds",
        """
        - {question: Convex?, choices: [Hinge, Zero-one], answer: Hinge}
        - {question: Steps?, order: [Forward, Backward]}
        - {question: 'Twice {{n}}?', given: {n: {from: 100, to: 999}}, formula: 2 * n}
        - solver: entropy
        """,
    )
    export_decks(collection, "kinds", tmp_path / "out.apkg")
    anki.take(tmp_path / "out.apkg")

    choice, order, *worked = (card.note() for card in anki.cards())
    assert "Zero-one" in choice["Front"] and choice["Back"] == "Hinge"
    assert seen_in_anki(order["Front"]).endswith("BackwardForward")
    assert seen_in_anki(order["Back"]) == "ForwardBackward"
    assert len({note["Front"] for note in worked}) == 6
    for note in worked[:3]:
        assert int(seen_in_anki(note["Back"])) == 2 * int(seen_in_anki(note["Front"])[5:8])
    assert all(note["Extra"] for note in worked[3:])


def test_reviews_made_in_anki_come_home_to_their_cards(deck, live, anki, tmp_path):
    study(live, "generic", Grade.GOOD)
    export_decks(live, "stats", tmp_path / "out.apkg")
    anki.take(tmp_path / "out.apkg")
    anki.answer(anki.cards()[2], 4)
    text = deck.read_text()

    report = import_file(live, anki.export())

    assert (report.cards, report.reviews, deck.read_text()) == (0, 1, text)
    assert [card.due for card in live.cards()] == [anki.due(card) for card in anki.cards()]


@pytest.mark.parametrize("file", ["out.csv", "out.apkg"])
def test_an_export_imports_again_elsewhere(deck, live, tmp_path, file):
    export_decks(live, "stats", tmp_path / file)

    with Collection(tmp_path / "other") as other:
        import_file(other, tmp_path / file)
        theirs = [(c.kind, seen_here(c.question), seen_here(c.answer)) for c in other.cards()]
    assert theirs == [(c.kind, seen_here(c.question), seen_here(c.answer)) for c in live.cards()]


@pytest.mark.parametrize("text", ["=1+1", "-5", "+1", "@sum", "'=1", "'tis", "<b>x</b>&nbsp;"])
def test_a_cell_is_never_a_formula_and_comes_back_as_it_was(write_deck, collection, tmp_path, text):
    write_deck("sums", f'question one: "{text}"')
    export_decks(collection, "sums", tmp_path / "out.csv")
    with (tmp_path / "out.csv").open(encoding="utf-8-sig", newline="") as file:
        [row] = csv.DictReader(file)

    import_file(collection, tmp_path / "out.csv", "again")

    assert row["answer"][0] not in "=+-@"
    assert [card.answer for card in collection.cards("deck:again")] == [text]


def test_a_picture_outside_the_decks_folder_is_not_packed(write_deck, collection, tmp_path):
    (tmp_path / "private.png").write_bytes(PNG)
    write_deck("shared", "'![](../../private.png)': what")

    report = export_decks(collection, "shared", tmp_path / "out.apkg")

    assert report.media == 0
    assert "private.png" in report.left_out[0]


@pytest.mark.parametrize(("file", "told"), [("out.pdf", ".apkg"), ("no/out.csv", "Cannot write")])
def test_a_file_that_cannot_be_written_is_refused(write_deck, collection, tmp_path, file, told):
    write_deck("stats", "mean: average")
    with pytest.raises(UserError, match=told):
        export_decks(collection, "stats", tmp_path / file)


def test_a_deck_that_lies_elsewhere_takes_reviews_but_no_cards(live, anki, tmp_path):
    (tmp_path / "far.yaml").write_text("- {question: recall, answer: TP / P, reverse: true}")
    live.decks_to_study(tmp_path / "far.yaml")
    live.library.link([tmp_path / "far.yaml"])
    export_decks(live, tmp_path / "far.yaml", tmp_path / "out.apkg")
    anki.take(tmp_path / "out.apkg")
    anki.answer(anki.cards()[1], 4)
    anki.col.set_deck([anki.cards()[1].id], anki.col.decks.id("moved"))

    import_file(live, anki.export())

    assert [card.state.reviews for card in live.cards()] == [0, 1]
    anki.add("Basic", "new", "note", deck="far")
    with pytest.raises(UserError, match="--name"):
        import_file(live, anki.export())
