import os
from datetime import date
from unicodedata import normalize

import pytest

from swotup import Collection
from swotup.services.library import discovery
from tests.support.studying import flashcards, sit


def names(collection):
    collection.library.refresh()
    return list(collection.library.decks)


@pytest.fixture
def drive(tmp_path):
    folder = tmp_path / "drive"
    folder.mkdir()
    (folder / "bio.yaml").write_text("cell: unit of life\n")
    return folder


def test_an_unplugged_deck_is_missing_and_keeps_its_name(collection, cli, drive, write_deck):
    collection.set_exam(date(2028, 1, 1), drive / "bio.yaml")
    sit(collection)
    away = drive.rename(drive.with_name("away"))
    assert "bio (missing from" in cli("decks").stdout
    assert "bio is missing" in cli("check").stdout
    (away / "rows.csv").write_text("question,answer\na,b\n")
    for command in (
        ("add", "Bio", "q", "a"),
        ("new", "bio"),
        ("study", "bio"),
        ("import", away / "rows.csv", "--name", "bio"),
    ):
        assert "bio is missing" in cli(*command).stderr
    write_deck("bio", flashcards(1))
    away.rename(drive)
    assert [(c.deck, c.state.reviews) for c in collection.cards()] == [("bio", 1), ("bio.yaml", 0)]
    assert not collection.library.missing


@pytest.mark.parametrize("is_symlink", [False, True])
def test_a_missing_folder_can_be_forgotten(collection, drive, home, is_symlink):
    if is_symlink:
        (home / "decks" / "drive").symlink_to(drive)
    sit(collection, drive)
    drive.rename(drive.with_name("away"))
    assert (names(collection), list(collection.library.missing)) == ([], ["drive/bio"])
    assert collection.library.forget("drive") == ["drive/bio"]
    assert (collection.library.missing, collection.settings.linked_decks) == ({}, ())


def test_a_deck_deleted_from_a_linked_folder_is_not_missing(collection, drive):
    (drive / "chem.yaml").write_text("Na: sodium\n")
    sit(collection, drive)
    (drive / "bio.yaml").unlink()
    assert (names(collection), collection.library.missing) == (["drive/chem"], {})


def test_only_studying_links_a_path(cli, drive, home, tmp_path):
    for command in (
        ("stats", drive),
        ("check", drive),
        ("exam", drive),
        ("add", drive / "bio.yaml", "DNA", "genes"),
        ("export", drive, tmp_path / "out.csv"),
    ):
        assert cli(*command).exit_code == 0
    assert "DNA" in (tmp_path / "out.csv").read_text()
    with Collection(home) as collection:
        assert (names(collection), collection.settings.linked_decks) == ([], ())
        collection.practice(drive)
        assert names(collection) == ["drive/bio"]


@pytest.mark.parametrize(
    ("hidden", "old", "new", "expected"),
    [("a/x", "a/x.yaml", "a/z.yaml", "a/z"), ("a", "a", "b", "b"), ("a/x", "a", "b", "b/x")],
)
def test_a_renamed_hidden_deck_stays_hidden(
    collection, write_deck, home, hidden, old, new, expected
):
    write_deck("a/x", flashcards(2))
    write_deck("a/y", flashcards(2, "other"))
    names(collection)
    collection.library.set_hidden(hidden, True)
    (home / "decks" / old).rename(home / "decks" / new)
    names(collection)
    assert collection.settings.hidden_decks == (expected,)


def test_odd_directory_entries_are_passed_over(collection, write_deck, home):
    write_deck("d", flashcards(1))
    decks = home / "decks"
    (decks / "self.yaml").symlink_to("self.yaml")
    (decks / "nowhere.yaml").symlink_to("gone")
    (decks / "through.yaml").symlink_to("d.yaml/x")
    os.mkfifo(decks / "pipe.yaml")
    for n in range(12):
        (decks / f"f{n}").mkdir()
        for other in range(12):
            (decks / f"f{n}" / f"to{other}").symlink_to(decks / f"f{other}")
    assert names(collection) == ["d"]


def test_decomposed_names_meet_their_synced_progress(tmp_path, clock):
    for form in ("NFC", "NFD"):
        folder, file = (tmp_path / form / normalize(form, name) for name in ("été", "thé.yaml"))
        folder.mkdir(parents=True)
        (folder / "a.yaml").write_text("chaud: hot\n")
        file.write_text("vert: green\n")
        with Collection(tmp_path / form / "home", clock) as collection:
            collection.sync(tmp_path / "shared")
            assert len(sit(collection, folder, file)) == (2 if form == "NFC" else 0)


def test_many_decks_are_searched_only_after_a_change(collection, write_deck, home, monkeypatch):
    paths = [write_deck(f"many/{n}", f"q{n}: a\n") for n in range(110)]
    for path in (*paths, paths[0].parent, home / "decks"):
        os.utime(path, (0, 0))
    names(collection)
    with monkeypatch.context() as patch:
        patch.delattr(discovery, "discover")
        assert not collection.library.poll()
    write_deck("many/new", "new: a\n")
    assert collection.library.poll()


def test_add_takes_exact_names_and_refuses_a_duplicate(cli, write_deck, collection):
    write_deck("week10", "title: Trees\ncards:\n" + flashcards(1))
    for name in ("week1", "trees"):
        assert "new deck" in cli("add", name, "oak", "Quercus").stderr
    again = cli("add", "Week1", " oak", "Quercus ", "--tag", "t")
    assert again.exit_code == 1
    assert "week1 has this card already, at line" in again.stderr
    assert [deck.cards for deck in collection.decks()] == [1, 1, 1]


@pytest.mark.parametrize("name", ["aux.verbs", "fr/CON.1", "nul .x", "com¹", "conin$", "c:x"])
def test_a_name_that_windows_reserves_is_refused(cli, name):
    assert "cannot name a deck" in cli("new", name).stderr
