import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from swotup import Collection
from swotup.services.backup.create import list_backups
from tests.support.studying import flashcards

PICTURE_CARD = '- {q: "Name it ![](media/cell.png)", a: cell}\n'


def reviews(cli):
    """Returns the number of reviews of each card, by deck."""
    found = {}
    for card in json.loads(cli("cards", "--json").stdout):
        found.setdefault(card["deck"], []).append(card["reviews"])
    return found


@pytest.fixture
def bio(cli, write_deck):
    path = write_deck("bio", flashcards(2, "bio"))
    cli("study", "bio", input="\n" * 4)
    return path


@pytest.fixture
def accident(cli, bio, write_deck):
    """Since the backup, chem has gained a card and two reviews, and bio was deleted."""
    write_deck("chem", flashcards(1, "chem"))
    cli("backup")
    write_deck("chem", flashcards(2, "chem"))
    cli("study", "chem", input="\n" * 4)
    bio.unlink()


def test_undelete_takes_the_only_deleted_deck_and_touches_nothing_else(cli, accident):
    assert "Brought back bio" in cli("deck", "undelete").stdout
    assert reviews(cli) == {"bio": [1, 1], "chem": [1, 1]}
    assert "not deleted" in cli("deck", "undelete", "bio").stderr


def test_restore_lists_what_it_discards_and_without_a_terminal_goes_on(cli, accident):
    listed = cli("restore", "--dry-run").stderr
    assert "  chem: 1 new or edited card, 2 reviews\n" in listed
    assert "swotup deck undelete" in listed
    assert reviews(cli) == {"chem": [1, 1]}
    assert cli("restore").stderr.startswith(listed)
    assert reviews(cli) == {"bio": [1, 1], "chem": [0]}


@pytest.mark.parametrize(("typed", "chem"), [("\n", [1, 1]), ("y\n", [0])])
def test_restore_asks_at_a_terminal(cli, accident, monkeypatch, typed, chem):
    monkeypatch.setattr("swotup.cli.commands.backup.has_terminal", lambda: True)
    cli("restore", input=typed)
    assert reviews(cli)["chem"] == chem


def test_restore_names_a_deck_that_it_did_not_bring_back(cli, bio):
    bio.unlink()
    cli("backup")
    assert "swotup deck undelete bio" in cli("restore").stderr


@pytest.mark.parametrize("harm", [Path.unlink, lambda path: path.write_text("")])
def test_a_deck_that_no_backup_holds_comes_back_as_it_last_was(cli, bio, home, harm):
    cli("add", "sets/new", "one", "1")
    cli("add", "sets/new", "two", "2")
    path = home / "decks/sets/new.yaml"
    text = path.read_text()
    harm(path)
    bio.unlink()
    assert cli("deck", "undelete").stdout == "bio\nsets/new\n"
    assert cli("deck", "undelete", "new").exit_code == 1
    cli("deck", "undelete", "sets/new")
    assert (path.read_text(), bio.exists()) == (text, False)


def test_cards_that_were_never_studied_are_backed_up(cli, home):
    cli("add", "bio", "one", "1")
    assert [backup.reason for backup in list_backups(home / "backups")] == ["decks"]
    shutil.rmtree(home / "decks")
    cli("restore")
    assert reviews(cli) == {"bio": [0]}


@pytest.mark.parametrize("source", ["copies", "backup"])
def test_pictures_come_back_with_their_deck(cli, write_deck, home, source):
    picture = write_deck("bio/cells", PICTURE_CARD).parent / "media/cell.png"
    picture.parent.mkdir()
    picture.write_bytes(b"cell")
    cli("decks" if source == "copies" else "backup")
    if source == "backup":
        shutil.rmtree(home / "backups/decks")
    shutil.rmtree(home / "decks/bio")
    assert "with 1 media file" in cli("deck", "undelete", "bio/cells").stdout
    assert picture.read_bytes() == b"cell"


@pytest.mark.parametrize("source", ["copies", "backup"])
@pytest.mark.parametrize("with_folder", [False, True])
def test_a_linked_deck_comes_back_with_its_history(cli, home, tmp_path, source, with_folder):
    path = tmp_path / "class/week1.yaml"
    path.parent.mkdir()
    path.write_text(flashcards(1))
    cli("study", path.parent, input="\n\n")
    if source == "backup":
        shutil.rmtree(home / "backups/decks")
    shutil.rmtree(path.parent) if with_folder else path.unlink()
    cli("decks")
    assert cli("deck", "undelete").exit_code == 0
    assert (reviews(cli), path.exists()) == ({"class/week1": [1]}, True)


def test_a_deck_on_a_drive_that_is_gone_comes_into_the_home_once_forgotten(cli, home, tmp_path):
    path = tmp_path / "drive/week1.yaml"
    path.parent.mkdir()
    path.write_text(flashcards(1))
    cli("study", path, input="\n\n")
    shutil.rmtree(path.parent)
    assert "--forget week1" in cli("deck", "undelete", "week1").stderr
    cli("decks", "--forget", "week1")
    cli("deck", "undelete", "week1")
    assert (reviews(cli), path.parent.exists()) == ({"week1": [1]}, False)


def test_restore_overwrites_nothing_through_a_link(cli, bio, home, tmp_path):
    (tmp_path / "class").mkdir()
    (home / "decks/shared").symlink_to(tmp_path / "class")
    (home / "decks/single.yaml").symlink_to(tmp_path / "single.yaml")
    outside = [tmp_path / "class/a.yaml", tmp_path / "single.yaml"]
    for count, command in ((1, "backup"), (2, "restore")):
        for path in outside:
            path.write_text(flashcards(count, path.stem))
        result = cli(command)
    assert "shared/a is outside" in result.stderr
    assert reviews(cli) == {"bio": [1, 1], "shared/a": [0, 0], "single": [0, 0]}


@pytest.mark.parametrize("is_seen", [False, True])
def test_a_renamed_deck_is_one_deck_after_a_restore(cli, bio, is_seen):
    cli("backup")
    bio.rename(bio.with_stem("biology")).write_text(flashcards(3, "bio"))
    if is_seen:
        assert cli("deck", "undelete").stdout == "bio  (its cards are in biology)\n"
    undo = cli("restore").stderr.split()[-1]
    assert reviews(cli) == {"biology": [1, 1]}
    cli("restore", undo)
    assert reviews(cli) == {"biology": [1, 1, 0]}


def test_copies_thin_to_the_newest_and_one_a_day(home, clock, write_deck):
    with Collection(home, clock) as collection:
        for count in range(1, 41):
            write_deck("d", flashcards(count))
            collection.library.refresh()
            clock.advance(days=count % 4 == 0)
        kept = sorted(collection.library.copies.folder("d").glob("*.yaml"))
    assert [path.read_text().count("\n") for path in kept] == [16, 20, 24, 28, 32, *range(36, 41)]


@pytest.mark.parametrize("commands", [["check"], ["check bio"], ["backup", "restore"]])
@pytest.mark.parametrize(
    "harm",
    [
        "UPDATE cards SET note = replace(note, 'answer 1', 'wrong'), due_day = 900000, seen = 1",
        "DELETE FROM cards WHERE position = 1; DELETE FROM texts",
        "UPDATE cards SET deck = 99, suspended = 1",
    ],
)
def test_a_wrong_cache_is_rebuilt(cli, bio, home, commands, harm):
    bio.write_text(flashcards(3, "bio"))
    right = cli("cards", "--json").stdout
    assert "Rebuilt" not in cli("check").stderr
    with closing(sqlite3.connect(home / "swotup.db")) as connection:
        connection.executescript(harm)
    for command in commands:
        assert cli(*command.split()).exit_code == 0
    assert cli("cards", "--json").stdout == right


def test_a_bulk_action_outlives_the_database(cli, home, write_deck):
    write_deck("d", flashcards(1))
    with Collection(home) as collection:
        collection.back_up()
        [card] = collection.find()
        collection.suspend([card] * 5200)
    (home / "swotup.db").unlink()
    assert "5,200 events" in cli("restore").stdout
