"""Renaming, merging and deleting decks and folders, and undoing that."""

from datetime import date
from pathlib import Path

import pytest

from swotup import Collection, UserError
from swotup.services.backup.undelete import undelete
from swotup.services.exams.exams import upcoming
from swotup.services.review.limits import stray_limits
from tests.support.studying import assert_cache_equals_replay, flashcards, sit

CELLS = """\
    # From the first lecture.
    title: Cells
    tags: [week1]
    cards:
      # Often asked.
      - question: Where is ATP made?
        id: a
        answer: Mitochondria  # not ribosomes

      - lesson: Membranes
        text: Two layers. ![](media/wall.png)
    # Ask the tutor.
      - question: What is this? ![](media/cell.png)
        answer: A cell
    """
GENES = "cards:\n  - question: What pairs with A?\n    id: a\n    answer: T  # U in RNA\n"
EXAM = date(2027, 3, 1)


@pytest.fixture
def bio(collection, write_deck, home):
    write_deck("bio/cells", CELLS)
    write_deck("bio/genes", GENES)
    (home / "decks/bio/media").mkdir()
    for name in ("cell", "wall"):
        (home / f"decks/bio/media/{name}.png").write_bytes(name.encode())
    sit(collection)
    collection.change_settings(
        decks={"bio": {"new_cards_per_day": 5}, "bio/cells": {"new_cards_per_day": 3}},
        hidden_decks=["bio/genes"],
    )
    collection.set_exam(EXAM, "bio")
    return collection


def everything(collection):
    decks = collection.home.decks
    return (
        {path.relative_to(decks): path.read_bytes() for path in decks.rglob("*.*")},
        [(card.deck, card.question, card.state) for card in collection.cards()],
        [(exam.scope, [deck.name for deck in exam.decks]) for exam in upcoming(collection)],
        collection.settings,
    )


def reviews(collection):
    return sorted((card.deck, card.answer, card.state.reviews) for card in collection.cards())


def test_a_renamed_folder_takes_everything_along(bio, home):
    (home / "decks/bio/notes.txt").write_text("mine")
    bio.rename_deck("bio", "year1/biology")
    files, cards, exams, settings = everything(bio)
    assert {str(path.parent) for path in files} == {"year1/biology", "year1/biology/media"}
    assert len(files) == 5
    assert [state.reviews for _, _, state in cards] == [1, 1, 1]
    assert exams == [(("year1/biology",), ["year1/biology/cells"])]
    assert settings.hidden_decks == ("year1/biology/genes",)
    assert sorted(settings.decks) == ["year1/biology", "year1/biology/cells"]


def test_a_moved_deck_keeps_its_own_pictures_where_their_names_are_taken(bio, home):
    (home / "decks/media").mkdir()
    for name in ("cell", "wall"):
        (home / f"decks/media/{name}.png").write_bytes(b"another")
    bio.rename_deck("bio/cells", "cells")
    text = (home / "decks/cells.yaml").read_text()
    paths = [part.partition(")")[0] for part in text.split("![](")[1:]]
    assert [(home / "decks" / path).read_bytes() for path in paths] == [b"wall", b"cell"]
    assert not (home / "decks/bio/media").exists()
    assert [(card.state.reviews, card.change) for card in bio.cards()] == [(1, None)] * 3


def test_a_new_deck_with_the_old_name_and_ids_takes_no_history(bio, write_deck):
    bio.rename_deck("bio/genes", "dna")
    write_deck("bio/genes", "- {id: a, question: Who was Mendel, answer: A monk}")
    assert {("dna", "T", 1), ("bio/genes", "A monk", 0)} <= set(reviews(bio))


def test_a_merge_keeps_comments_lessons_tags_and_both_cards_of_one_id(bio, home):
    bio.merge_decks("bio/cells", "bio/genes")
    text = (home / "decks/bio/genes.yaml").read_text()
    assert text.startswith(GENES)
    for kept in ("first lecture", "Often asked", "not ribosomes", "Ask the tutor", "Two layers"):
        assert kept in text
    assert "---" not in text
    assert reviews(bio) == [("bio/genes", name, 1) for name in ("A cell", "Mitochondria", "T")]
    assert len(bio.find("tag:week1")) == 2
    assert bio.settings.decks["bio/genes"].new_cards_per_day == 3


@pytest.mark.parametrize(
    "layout",
    [
        "# mine\nuno: one\ndos: two\n",
        "[{q: uno, a: one}, {q: dos, a: two}]  # mine",
        "- {q: uno, a: one}\r\n# mine\r\n---\r\n- {q: dos, a: two}\r\n",
        "\ufeffcards:\n- {q: uno, a: one}\n- {q: dos, a: two}\ntitle: Spanish  # mine\n",
    ],
)
@pytest.mark.parametrize("target", ["", "tres: three\n", "lenient: true\ncards:\n  - tres: 3\n"])
def test_any_layouts_can_be_merged(collection, write_deck, layout, target):
    write_deck("one", layout)
    path = write_deck("two", target)
    count = len(sit(collection))
    collection.merge_decks("one", "two")
    assert [(card.deck, card.state.reviews) for card in collection.cards()] == [("two", 1)] * count
    assert "# mine" in path.read_text()


def test_a_card_that_both_decks_have_is_one_card_until_the_merge_is_undone(collection, write_deck):
    write_deck("one", flashcards(1) + flashcards(3, "other"))
    write_deck("two", flashcards(2))
    sit(collection)
    before = everything(collection)
    collection.merge_decks("one", "two")
    assert [card.state.reviews for card in collection.cards()] == [2, 1, 1, 1, 1]
    collection.undo()
    assert everything(collection) == before


@pytest.mark.parametrize(
    "change",
    [
        ("rename_deck", "bio", "biology"),
        ("rename_deck", "bio", "Bio"),
        ("rename_deck", "bio/cells", "cells"),
        ("rename_deck", "bio/genes", "chem/dna"),
        ("merge_decks", "bio", "chem"),
        ("merge_decks", "bio", "chem/cells"),
        ("merge_decks", "bio", "bio/cells"),
        ("merge_decks", "chem/cells", "bio/cells"),
        ("delete_deck", "bio"),
        ("delete_deck", "bio/cells"),
    ],
)
def test_a_later_run_undoes_each_change_exactly(bio, write_deck, home, clock, change):
    write_deck("chem/cells", flashcards(2))
    before = everything(bio)
    getattr(bio, change[0])(*change[1:])
    assert everything(bio) != before
    assert_cache_equals_replay(bio)
    with Collection(home, clock) as later:
        later.undo()
        assert everything(later) == before


def test_undelete_brings_back_a_deleted_deck_exactly(bio, home):
    before = everything(bio)
    bio.delete_deck("bio/cells")
    assert [path.name for path in (home / "decks/bio").iterdir()] == ["genes.yaml"]
    undelete(bio, "bio/cells")
    assert everything(bio) == before


def test_a_deck_that_was_renamed_and_deleted_is_the_only_one_to_undelete(bio, cli):
    bio.rename_deck("bio/cells", "cells")
    bio.delete_deck("cells")
    assert stray_limits(bio) == []
    assert "Brought back cells, with 2 media files" in cli("deck", "undelete").stdout


def test_undo_overwrites_no_later_edit(bio, write_deck):
    bio.merge_decks("bio/cells", "bio/genes")
    path = write_deck("bio/genes", "new: card\n")
    with pytest.raises(UserError, match="changed since"):
        bio.undo()
    assert path.read_text() == "new: card\n"
    bio.undo(skip=True)
    with pytest.raises(UserError, match="nothing to undo"):
        bio.undo()


def test_a_merge_that_is_cut_short_can_be_run_again(bio, monkeypatch):
    def killed(*_):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr("swotup.deckfile.files.remove", killed)
        with pytest.raises(KeyboardInterrupt):
            bio.merge_decks("bio/cells", "bio/genes")
    bio.merge_decks("bio/cells", "bio/genes")
    assert reviews(bio) == [("bio/genes", name, 1) for name in ("A cell", "Mitochondria", "T")]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (("delete", "cell"), "exactly"),
        (("delete", ""), "exactly"),
        (("rename", "bio/cells", "bio/GENES"), "deck merge"),
        (("rename", "bio/cells", "../out"), "cannot name"),
        (("merge", "bio/cells", "bio/cells"), "itself"),
        (("merge", "bio/cells", "bio"), "is a folder"),
        (("merge", "bio/cells", "genes"), "exactly"),
    ],
)
def test_unclear_commands_change_nothing(bio, cli, arguments, message):
    before = everything(bio)
    assert message in cli("deck", *arguments).stderr
    assert everything(bio) == before


def test_the_files_of_bundled_and_linked_decks_stay(collection, tmp_path):
    for name in ("no-course/ml/trees", "class/week1", "class/week2"):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / f"{name}.yaml").write_text(flashcards(1, name))
    paths = [Path(deck.path) for deck in collection.decks_to_study("ml", tmp_path / "class")]
    for name, message in (("ml", "comes with swotup"), ("class/week1", "is linked")):
        with pytest.raises(UserError, match=message):
            collection.rename_deck(name, "mine")
        assert "hidden" in collection.delete_deck(name)
    collection.delete_deck("class")
    assert (collection.decks(), collection.settings.linked_decks) == ([], ())
    assert all(path.exists() for path in paths)
    for _ in range(3):
        collection.undo()
    assert len(collection.decks()) == 3


@pytest.mark.parametrize(
    "change",
    [("rename_deck", "one", "three"), ("merge_decks", "one", "two"), ("delete_deck", "one")],
)
def test_a_computer_with_its_own_copy_keeps_its_progress_and_exam(tmp_path, clock, change):
    with Collection(tmp_path / "a", clock) as here, Collection(tmp_path / "b", clock) as there:
        for computer in (here, there):
            for name in ("one", "two"):
                (computer.home.decks / f"{name}.yaml").write_text(flashcards(2, name))
        sit(here)
        here.set_exam(EXAM, "one")
        getattr(here, change[0])(*change[1:])
        exam = everything(here)[2]
        for _ in range(2):
            for computer in (here, there):
                computer.sync(tmp_path / "shared")
            (there.home.decks / "one.yaml").write_text(flashcards(2, "one") + "# edited\n")
            assert [card.state.reviews for card in there.cards()] == [1] * 4
        assert "one" in everything(there)[2][0][1]
        assert everything(here)[2] == exam
