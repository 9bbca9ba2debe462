import zipfile

import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from swotup import Collection, Grade, UserError
from swotup.deckfile.identity.versions import merge_note
from swotup.model.notes import Flashcard
from swotup.services.editing import notes
from swotup.services.transfer.exporter import export_decks
from swotup.services.transfer.importer import import_file
from swotup.storage import meta
from swotup.tui.screens.home import HomeScreen
from swotup.tui.screens.import_ import ImportScreen
from tests.support.screens import screen_text, settle, showing
from tests.support.studying import by_question, review

FIRST = {
    "Which organelle makes ATP?": "Ribosome",
    "Where is DNA kept?": "Nucleus",
    "How many chromosomes do humans have?": "48",
    "What stiffens a plant cell?": "Its wall",
    "Is this off the syllabus?": "It is",
}
SECOND = {
    "Which organelle makes ATP?": "Mitochondrion",
    "Where is DNA kept?": "Nucleus",
    "How many chromosomes do humans have?": "46",
    "What stiffens a plant cell?": "Its wall",
    "What is a gene?": "A unit of heredity",
}
ATP, DNA, CHROMOSOMES, WALL, DROPPED = FIRST
ROWS = {
    "csv": "{0},{1}\n",
    "md": "Q: {0}\nA: {1}\n\n",
    "yaml": "- {{id: '{0:.9}', question: '{0}', answer: '{1}'}}\n",
}


@pytest.fixture(params=ROWS)
def version(request, bring):
    def run(cards, stem):
        text = "".join(ROWS[request.param].format(*card) for card in cards.items())
        return bring(text, f"{stem}.{request.param}", "bio")

    return run


def change(collection, question, /, **fields):
    card = by_question(collection)[question]
    notes.edit(collection, card, replace(card.note, **fields))


@pytest.mark.parametrize("stem", ["bio-v2", "download"])
def test_a_newer_version_corrects_adds_and_lists(version, collection, pairs, stem):
    version(FIRST, "bio-v1")
    studied = review(collection, by_question(collection)[CHROMOSOMES].id, Grade.EASY)

    report = version(SECOND, stem)

    assert dict(pairs()) == {DROPPED: "It is"} | SECOND
    card = collection.card(studied.id)
    assert (card.answer, card.state.reviews, card.changed_from.answer) == ("46", 1, "48")
    assert (report.cards, len(report.updated), report.conflicts) == (1, 2, [])
    assert report.removed == [f'bio: "{DROPPED}" → "It is"']


def test_edits_stay_and_deleted_or_moved_cards_do_not_come_back(version, collection, pairs):
    version(FIRST, "bio")
    change(collection, ATP, answer="Mito")
    change(collection, DNA, answer="In the nucleus")
    notes.delete(collection, [by_question(collection)[WALL].id])
    notes.move(collection, [by_question(collection)[CHROMOSOMES].id], "hard")
    change(collection, CHROMOSOMES, hint="Pairs", tags=("mine",))

    report = version(SECOND | {WALL: "Cellulose"}, "bio")

    found = {card.question: (card.deck, card.answer) for card in collection.cards()}
    assert len(pairs()) == 5
    assert found[ATP] == ("bio", "Mito")
    assert found[DNA] == ("bio", "In the nucleus")
    assert found[CHROMOSOMES] == ("hard", "46")
    assert by_question(collection)[CHROMOSOMES].note.hint == "Pairs"
    assert report.conflicts == [f'bio: "{ATP}" → "Mito" (the file has "Mitochondrion")']


def test_overwrite_takes_the_files_version(bring, collection, pairs, tmp_path):
    bring("odds,3:1\nmean,2")
    change(collection, "odds", answer="three")
    import_file(collection, tmp_path / "cards.csv", overwrite=True)
    assert pairs() == [("odds", "3:1"), ("mean", "2")]


def test_another_file_in_the_deck_corrects_and_removes_nothing(bring, pairs):
    bring("dog,chien\ncat,chat\ntaxi,taxi", "french.csv", "words")
    other = bring("dog,perro\ncat,gato\ntaxi,taxi", "spanish.csv", "words")
    assert (other.cards, other.updated, other.removed) == (2, [], [])

    later = bring("dog,le chien\ncat,chat\ntaxi,taxi", "french (1).csv", "words")
    assert (len(later.updated), later.removed) == (1, [])
    assert [answer for _, answer in pairs()] == ["le chien", "chat", "taxi", "perro", "gato"]


def test_two_files_may_both_number_their_cards(bring, pairs):
    bring("- {id: 1, q: Capital of Peru, a: Lima}", "week1.yaml", "geo")
    bring("- {id: 1, q: Longest river, a: Nile}", "week2.yaml", "geo")
    bring("- {id: 1, q: Longest river, a: Amazon}", "week2.yaml", "geo")
    assert pairs() == [("Capital of Peru", "Lima"), ("Longest river", "Amazon")]


def test_a_row_that_only_takes_anothers_place_is_new(bring):
    bring("odds,3:1\nmean,2\nCapital of Spain?,Madrid")
    report = bring("odds,3:1\nmean,2\nCapital of Italy?,Rome")
    assert (report.cards, len(report.removed), report.updated) == (1, 1, [])


def test_a_note_that_moves_to_another_file_of_a_folder_is_not_doubled(collection, pairs, tmp_path):
    folder = tmp_path / "notes"
    folder.mkdir()
    (folder / "a.md").write_text("Q: odds\nA: even\n\nQ: mean\nA: average")
    import_file(collection, folder)
    (folder / "a.md").write_text("Q: odds\nA: even")
    (folder / "b.md").write_text("Q: mean\nA: average")
    assert import_file(collection, folder).removed == []

    (folder / "b.md").write_text("Q: mean\nA: the average")
    import_file(collection, folder)
    assert pairs() == [("odds", "even"), ("mean", "the average")]


def test_a_card_moved_to_a_linked_deck_is_listed_and_left_alone(bring, collection, tmp_path):
    bring("odds,3:1\nmean,2")
    (tmp_path / "far.yaml").write_text("- {q: far, a: away}\n")
    collection.library.link([tmp_path / "far.yaml"])
    notes.move(collection, [by_question(collection)["mean"].id], "far")
    assert bring("odds,3:1\nmean,2.5").conflicts == ['far: "mean" → "2" (the file has "2.5")']


def test_what_the_last_release_imported_takes_part(version, collection, pairs):
    version(FIRST, "bio")
    change(collection, DNA, answer="In the nucleus")
    with collection.database.write() as transaction:
        meta.put(transaction, "origins of bio", "")

    version(FIRST, "bio")
    version(SECOND, "bio")

    assert dict(pairs()) == {DROPPED: "It is"} | SECOND | {DNA: "In the nucleus"}


def test_a_package_corrects_its_notes(anki, live):
    note = anki.add("Basic", "Chromosomes", "48")
    import_file(live, anki.export())
    note["Front"], note["Back"] = "How many do humans have?", "46"
    anki.col.update_note(note)

    import_file(live, anki.export())

    assert [(card.question, card.answer) for card in live.cards()] == [tuple(note.fields)]


TEXT = st.sampled_from(["a", "b"])
NOTE = st.builds(Flashcard, question=TEXT, answer=TEXT, hint=TEXT, tags=st.tuples(TEXT))


@given(NOTE, NOTE, NOTE)
def test_a_merge_keeps_each_edit_and_never_mixes_sides(base, mine, theirs):
    merged = merge_note(base, mine, theirs).note
    old, own, new, result = ((n.question, n.answer) for n in (base, mine, theirs, merged))
    assert result == (new if own == old else own)
    assert mine.hint in (base.hint, merged.hint)


def test_a_dry_run_shows_the_cards_and_changes_nothing(cli, home, tmp_path):
    (tmp_path / "a.csv").write_text("area,$\\pi r^2$\nodds,3:1")
    shown = cli("import", tmp_path / "a.csv", "--dry-run").stdout
    assert "Would import 2 cards." in shown
    assert "table, in utf-8" in shown
    assert "r²" in shown
    assert not any((home / "decks").iterdir())


def test_typed_cards_stay_typed_through_a_correction(cli, bring, collection, tmp_path):
    (tmp_path / "cards.csv").write_text("dog,chien\ncat,chta")
    cli("import", tmp_path / "cards.csv", "--type-in")
    bring("dog,chien\ncat,chat")
    found = [(card.answer, card.note.type_in) for card in collection.cards()]
    assert found == [("chien", True), ("chat", True)]


async def test_the_screen_changes_columns_and_unticks_cards(collection, pairs, tmp_path):
    (tmp_path / "a.csv").write_text("dog,chien\ncat,chat")
    async with showing(collection, ImportScreen) as pilot:
        pilot.app.focused.value = str(tmp_path / "a.csv")
        for keys in ("enter", "shift+tab shift+tab 2 comma 1 enter", "space enter"):
            assert not pairs()
            await pilot.press(*keys.split())
            await settle(pilot)
    assert pairs() == [("chat", "cat")]


DECK = """# For week 1.
title: Cells
cards:
  - question: What is this? ![](media/cell.png)
    answer: A cell  # check this
  - question: Which is the heart?
    choices: ['![](pictures/heart.png)', Neither]
    answer: '![](pictures/heart.png)'
"""


def test_a_zip_carries_a_folder_whole(collection, write_deck, tmp_path):
    folder = write_deck("school/bio/cells", DECK).parent
    write_deck("school/bio/more/genes", "gene: unit")
    for name in ("media/cell.png", "pictures/heart.png"):
        (folder / name).parent.mkdir()
        (folder / name).write_text(name)

    assert export_decks(collection, "school/bio", tmp_path / "bio.zip").media == 2
    with Collection(tmp_path / "friend") as friend:
        report = import_file(friend, tmp_path / "bio.zip")

    assert (report.decks, report.left_out) == ({"bio/cells": 2, "bio/more/genes": 1}, [])
    text = (friend.home.decks / "bio/cells.yaml").read_text()
    assert text.startswith(DECK.partition("    choices")[0])
    assert text.count("media/heart.png") == 2
    assert (friend.home.decks / "bio/media/heart.png").read_text() == "pictures/heart.png"


@pytest.mark.parametrize(
    ("member", "size", "message"),
    [
        ("word/document.xml", 1, "Word document. Save"),
        ("notes.pdf", 1, "holds notes.pdf, but no Anki collection or YAML deck"),
        ("big.yaml", 51 * 10**6, "over 50 MB"),
    ],
)
def test_another_zip_says_what_it_is(collection, tmp_path, member, size, message):
    with zipfile.ZipFile(tmp_path / "a.docx", "w", zipfile.ZIP_DEFLATED, compresslevel=1) as file:
        file.writestr(member, "a" * size)
    with pytest.raises(UserError, match=message):
        import_file(collection, tmp_path / "a.docx")


def test_a_zip_cannot_write_outside_the_decks_folder(collection, tmp_path):
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as file:
        for name in ("../../out.yaml", "/top.yaml"):
            file.writestr(name, "odds: even")
    import_file(collection, tmp_path / "a.zip")
    assert list(collection.library.decks) == ["top"]
    assert not list(tmp_path.rglob("out.yaml"))


def test_progress_can_be_left_out_of_a_package(cli, collection, write_deck, tmp_path):
    write_deck("stats", "mean: average")
    review(collection, collection.cards()[0].id, Grade.EASY)
    assert (
        "Your reviews and due dates are in it" in cli("export", "stats", tmp_path / "a.apkg").stdout
    )

    cli("export", "stats", tmp_path / "a.apkg", "--no-progress")

    with Collection(tmp_path / "friend") as friend:
        import_file(friend, tmp_path / "a.apkg")
        assert [(card.state.reviews, card.due) for card in friend.cards()] == [(0, None)]


async def test_the_home_screen_exports(collection, write_deck, tmp_path):
    write_deck("stats", "mean: average")
    collection.library.refresh()
    async with showing(collection, HomeScreen) as pilot:
        await pilot.press("down", "E")
        pilot.app.focused.value = str(tmp_path / "stats.zip")
        await pilot.press("enter")
        await settle(pilot)
        assert "Exported 1 card." in screen_text(pilot)
    assert zipfile.ZipFile(tmp_path / "stats.zip").read("stats.yaml") == b"mean: average"
