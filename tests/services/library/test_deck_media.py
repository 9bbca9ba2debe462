import shutil
import zipfile

import pytest

from swotup.services.backup.create import Reason, back_up
from swotup.services.editing.bulk_actions import BulkActions
from swotup.services.library.deck_media import typed_path
from swotup.services.review.media import media_files
from tests.support.studying import review

DECK = """
- {question: 'Which organ? ![](media/a.png)', answer: heart}
- {question: 'Which call?', choices: ['![](calls/b%20c.wav)', none], answer: none}
- {picture: map.png, masks: [{label: Peru, box: [0.1, 0.1, 0.2, 0.2]}]}
"""
FILES = {"media/a.png": b"heart", "calls/b c.wav": b"wren", "map.png": b"map"}


def put(folder, files):
    for name, data in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(data)


def held(folder):
    found = (path for path in folder.rglob("*") if path.is_file() and path.suffix != ".yaml")
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in found}


def shown(collection):
    collection.library.refresh()
    return [f.read_bytes() for card in collection.cards() for f in media_files(collection, card)]


@pytest.fixture
def deck(write_deck):
    path = write_deck("bio/all", DECK)
    put(path.parent, FILES)
    return path


@pytest.mark.parametrize("there", [{}, FILES, dict.fromkeys(FILES, b"something else")])
def test_moved_cards_show_the_same_files_and_undo_leaves_no_copies(deck, collection, home, there):
    put(home / "decks/other", there)
    ids, actions = [card.id for card in collection.cards()], BulkActions(collection)
    review(collection, ids[2], 3)

    actions.move(ids, "other/new")
    assert shown(collection) == list(FILES.values())
    assert [(c.id, c.deck, c.change) for c in collection.cards()] == [
        (card_id, "other/new", None) for card_id in ids
    ]
    actions.undo()
    assert (held(home / "decks/other"), held(deck.parent)) == (there, FILES)


@pytest.mark.parametrize("transfer", [shutil.move, shutil.copy])
def test_media_follow_a_deck_file_into_another_folder(deck, collection, home, transfer):
    (home / "decks/year2").mkdir()
    transfer(deck, home / "decks/year2/renamed.yaml")
    collection.library.refresh()
    assert held(home / "decks/year2") == held(deck.parent) == FILES


def test_another_picture_of_the_same_name_is_kept_and_warned_of(deck, collection, home):
    put(home / "decks/year2", {"map.png": b"another map"})
    shutil.move(deck, home / "decks/year2")
    collection.library.refresh()
    assert held(home / "decks/year2") == FILES | {"map.png": b"another map"}
    [caution] = collection.library.decks["year2/all"].cautions
    assert "map.png is not the file that this card had" in caution


def test_the_copy_of_a_bundled_deck_gets_its_media(collection, home, tmp_path):
    put(tmp_path / "no-course/bio", FILES | {"all.yaml": DECK.encode()})
    collection.library.refresh()
    BulkActions(collection).tag([collection.cards()[0].id], ["hard"])
    assert held(home / "decks/bio") == FILES


def test_add_copies_each_picture_once_and_none_for_a_refused_card(cli, collection, home, tmp_path):
    put(tmp_path, {"a/my cell.png": b"one", "b/my cell.png": b"two", "c.png": b"3", "d.txt": b""})
    for question, file in ("1?", "a"), ("2?", "b"), ("3?", "a"):
        added = cli("add", "bio/x", question, "cell", "--picture", tmp_path / file / "my cell.png")
        assert added.exit_code == 0
    for answer, file, why in ("x", "d.txt", "not a picture"), ("x", "e.png", "no file"):
        assert why in cli("add", "bio/x", "4?", answer, "--picture", tmp_path / file).stderr
    (home / "decks/bio/broken.yaml").write_text("- question: [")
    assert cli("add", "bio/broken", "5?", "x", "--picture", tmp_path / "c.png").exit_code
    assert shown(collection) == [b"one", b"two", b"one"]
    assert len(held(home / "decks/bio")) == 2


@pytest.mark.parametrize(
    "typed", ["{}/a b.png", "'{}/a b.png'", r"{}/a\ b.png", "file://{}/a%20b.png"]
)
def test_a_dropped_file_is_found_however_the_terminal_quotes_it(tmp_path, typed):
    put(tmp_path, {"a b.png": b""})
    assert typed_path(typed.format(tmp_path)) == tmp_path / "a b.png"


def test_check_names_missing_files_and_undelete_brings_them_back(deck, cli):
    assert cli("check").stdout == ""
    for name in FILES:
        (deck.parent / name).unlink()
    checked = cli("check")
    lines = checked.stdout.splitlines()
    assert [name in line for name, line in zip(FILES, lines, strict=True)] == [True] * 3
    assert (["warning" in line for line in lines], checked.exit_code) == ([True, True, False], 1)
    assert "3 media files" in cli("deck", "undelete", "bio/all").stdout
    assert held(deck.parent) == FILES


@pytest.mark.parametrize("can_link", [True, False])
def test_a_daily_backup_holds_no_media_yet_restores_them(deck, cli, home, monkeypatch, can_link):
    def refuse(*_):
        raise OSError

    if not can_link:
        monkeypatch.setattr("os.link", refuse)
    cli("decks")
    [backup] = (home / "backups").glob("*.zip")
    with zipfile.ZipFile(backup) as archive:
        assert not [name for name in archive.namelist() if name.endswith((".png", ".wav"))]
    shutil.rmtree(deck.parent)
    cli("restore", "--yes")
    assert held(deck.parent) == FILES


def test_a_manual_backup_holds_the_media_that_linked_decks_name(collection, tmp_path, clock):
    put(tmp_path / "class", FILES | {"all.yaml": DECK.encode(), "holiday.png": b"private"})
    collection.library.link([tmp_path / "class"])
    with zipfile.ZipFile(back_up(collection.home, clock.now(), Reason.MANUAL)) as archive:
        linked = {name for name in archive.namelist() if name.startswith("linked/")}
    assert linked == {f"linked/1/{name}" for name in (*FILES, "all.yaml")}
