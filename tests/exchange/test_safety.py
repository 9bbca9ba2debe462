import io
import json
import subprocess
import sys
import zipfile
from compression import zstd
from contextlib import suppress
from random import Random

import pytest

from swotup import Collection
from swotup.errors import UserError
from swotup.exchange.source import MAX_TEXT_BYTES
from swotup.services.review.media import media_files, open_media
from swotup.services.transfer.exporter import export_decks
from swotup.services.transfer.importer import import_file


def zipped(members, compression=zipfile.ZIP_DEFLATED):
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", compression) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return data.getvalue()


def files(folder):
    return sorted(str(path.relative_to(folder)) for path in folder.rglob("*"))


@pytest.fixture
def package(tmp_path):
    """The members of a package with two decks and a picture."""
    decks = tmp_path / "maker" / "decks" / "top"
    decks.mkdir(parents=True)
    (decks / "a.yaml").write_text("mean: average")
    (decks / "b.yaml").write_text("'![](x.png)': curve")
    (decks / "x.png").write_bytes(b"picture")
    with Collection(tmp_path / "maker") as maker:
        export_decks(maker, "top", tmp_path / "made.apkg")
    with zipfile.ZipFile(tmp_path / "made.apkg") as archive:
        return {name: archive.read(name) for name in archive.namelist()}


HEADER = b"SQLite format 3\0\x10\0" + bytes(10)


@pytest.mark.parametrize(
    ("file", "content", "told"),
    [
        ("a.apkg", b"<html>Sign in</html>", "not an Anki package"),
        ("a.apkg", zipped({"collection.anki2": "x"})[:40], "damaged"),
        ("a.apkg", zipped({"collection.anki2": "x"}), "damaged"),
        ("a.apkg", zipped({"collection.anki21b": "x"}), "damaged"),
        (
            "a.apkg",
            zipped({"collection.anki21b": zstd.compress(HEADER + b"\xff" * 4)}),
            "more than",
        ),
        (
            "a.apkg",
            zipped({"collection.anki21b": zstd.compress(HEADER + bytes(10**7))}),
            "more than",
        ),
        ("a.zip", zipped({"notes.txt": "x"}), "no Anki collection"),
        ("a.xlsx", zipped({"xl/workbook.xml": "x"}), "damaged"),
        ("a.csv", b"%PDF-1.7\na,b", "PDF"),
        ("a.json", b'[{"front": "a",\n"back"}]', "line 2 is not valid JSON"),
        ("a.csv", bytes(range(256)), "not a text file"),
        ("a.csv", b"a,b\n" * 1_000_001, "1,000,000 lines"),
        ("a.csv", b"\n", "empty"),
        ("a.csv", b"question,answer\n", "no cards"),
        ("a.txt", b"Just a letter\nto a friend", "--separator"),
        ("a.yaml", b"a: [b\nc: d", "line"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_damaged_or_foreign_file_changes_nothing(bring, home, file, content, told):
    before = files(home)
    with pytest.raises(UserError, match=told):
        bring(content, file)
    assert files(home) == before


def test_an_oversized_text_is_refused_unread(collection, tmp_path):
    with (tmp_path / "huge.csv").open("wb") as file:
        file.truncate(MAX_TEXT_BYTES + 1)
    with pytest.raises(UserError, match="larger than"):
        import_file(collection, tmp_path / "huge.csv")


def test_a_media_bomb_is_refused(bring, package):
    with pytest.raises(UserError, match="media unpack"):
        bring(zipped(package | {"0": bytes(110 * 10**6)}), "a.apkg")


def test_damage_found_late_leaves_no_deck(bring, package, collection, home):
    data = zipped(package, zipfile.ZIP_STORED).replace(b"picture", b"pictura")
    with pytest.raises(UserError, match="damaged"):
        bring(data, "a.apkg")
    assert (files(home / "decks"), collection.cards()) == ([], [])


def test_names_in_a_file_cannot_leave_the_decks_folder(bring, package, home):
    bring("#deck column:1\n..::..::/etc::CON\tq\ta", "a.txt")
    bring(zipped(package | {"media": json.dumps({"0": "../../x.png"})}), "a.apkg", "../up")
    assert [name.replace("\\", "/") for name in files(home / "decks") if "." in name] == [
        "_/_/etc/_CON.yaml",
        "_/up/a.yaml",
        "_/up/b.yaml",
    ]


def test_a_deck_with_a_syntax_error_is_not_added_to(bring, write_deck):
    path = write_deck("cards", "a: [b\nc: d")
    with pytest.raises(UserError, match="cannot add to"):
        bring("odds,3:1")
    assert path.read_text() == "a: [b\nc: d"


def test_an_import_is_preceded_by_a_backup(bring, write_deck, home):
    write_deck("mine", "a: b")
    bring("odds,3:1")
    assert any("import" in path.name for path in (home / "backups").iterdir())


KILLED = """
import os, sys
from pathlib import Path
from swotup import Collection
from swotup.services.library import discovery
from swotup.services.transfer.importer import import_file

def watch(event, arguments):
    if moment == "moving" and event == "os.rename" and str(arguments[1]).endswith("b.yaml"):
        os._exit(9)

def progress(done, total):
    if moment == "indexing" and done == total and staged.exists():
        os._exit(9)

moment, discovery.BUNDLED = sys.argv[1], Path("no-course")
sys.addaudithook(watch)
collection = Collection()
staged = collection.home.decks / ".importing"
import_file(collection, Path(sys.argv[2]), progress=progress)
"""


@pytest.mark.parametrize(("moment", "cards"), [("indexing", 0), ("moving", 2)])
def test_a_killed_import_is_all_or_nothing(package, home, tmp_path, moment, cards):
    killed = subprocess.run([sys.executable, "-c", KILLED, moment, tmp_path / "made.apkg"])
    assert killed.returncode == 9
    assert files(home / "decks" / ".importing")

    with Collection(home) as collection:
        assert len(collection.cards()) == cards
    assert len(files(home / "decks")) == (5 if cards else 0)


def test_a_deck_edited_during_an_import_loses_nothing(collection, write_deck, pairs, tmp_path):
    write_deck("cards", "old: card")
    (tmp_path / "cards.csv").write_text("odds,3:1")

    def edit(done, total):
        if (collection.home.decks / ".importing").exists():
            write_deck("cards", "old: card\nmine: too")

    import_file(collection, tmp_path / "cards.csv", progress=edit)

    assert {("mine", "too"), ("odds", "3:1")} <= set(pairs())


def test_only_media_inside_the_decks_folder_can_be_opened(collection, write_deck, tmp_path):
    names = ["../../outside.png", (tmp_path / "outside.png").as_posix(), "run.sh", "inside.png"]
    links = " ".join(f"![]({name})" for name in names)
    folder = write_deck("shared", f"Which?: '{links} `![](code.png)`'").parent
    for path in (tmp_path / "outside.png", *(folder / n for n in (*names[2:], "code.png"))):
        path.write_bytes(b"x")

    [card] = collection.cards()

    assert media_files(collection, card) == [folder / "inside.png"]
    assert media_files(collection, card, answered=False) == []
    with pytest.raises(UserError, match="not a picture"):
        open_media(folder / "run.sh")


PIECES = [
    *',;\t"\n\n\n|:[]`$<>\\# ab1',
    "Q:",
    "A:",
    "C:",
    "---",
    "```",
    "{{c1::",
    "}}",
    "<br>",
    "<b>",
]
PIECES += ["question", "answer", "tags", "#html:true\n", "#tags column:2\n", "![](", ")", "\x85"]


@pytest.mark.parametrize("file", ["any.csv", "any.md"])
def test_any_text_gives_sound_decks_or_a_refusal(bring, collection, tmp_path, file):
    rng = Random(1)
    for number in range(25):
        with suppress(UserError):
            bring("".join(rng.choices(PIECES, k=60)) + "\nQ: a,1\nA: b,2", file, f"deck{number}")
    indexed = [(card.line, card.note) for card in collection.cards()]
    collection.home.decks.rename(tmp_path / "decks")

    with Collection(tmp_path) as other:
        assert [(card.line, card.note) for card in other.cards()] == indexed
    assert len(indexed) > 20
