import codecs
import os

import pytest

from swotup.deckfile import files
from swotup.errors import UserError
from swotup.services.editing import notes


def test_a_change_made_meanwhile_is_not_overwritten(tmp_path):
    path = tmp_path / "deck.yaml"
    path.write_bytes(b"theirs: 1")
    for expected in (b"old: 1", None):
        with pytest.raises(UserError, match="Nothing was written"):
            files.save(path, b"mine: 1", expected)
    assert [(file, file.read_bytes()) for file in tmp_path.iterdir()] == [(path, b"theirs: 1")]


@pytest.mark.skipif(os.name == "nt", reason="links and modes are Unix's")
def test_a_link_stays_a_link_and_a_private_file_private(tmp_path):
    real, link = tmp_path / "real.yaml", tmp_path / "link.yaml"
    real.write_bytes(b"a: 1")
    real.chmod(0o600)
    link.symlink_to(real)
    files.save(link, b"a: 2", b"a: 1")
    assert (link.is_symlink(), real.read_bytes()) == (True, b"a: 2")
    assert real.stat().st_mode & 0o777 == 0o600


@pytest.mark.parametrize(
    ("mark", "codec"),
    [
        (b"", "cp1252"),
        (codecs.BOM_UTF8, "utf-8"),
        (codecs.BOM_UTF16_LE, "utf-16-le"),
        (codecs.BOM_UTF16_BE, "utf-16-be"),
    ],
)
def test_a_file_keeps_its_encoding(tmp_path, mark, codec):
    path, text = tmp_path / "deck.yaml", "el niño pequeño: the small boy\r\n"
    path.write_bytes(mark + text.encode(codec))
    loaded = files.load(path)
    assert loaded.encoded(loaded.text + "año: year") == mark + f"{text}año: year".encode(codec)


STRAY_BYTE = "café: coffee\nélève: pupil\n".encode() + b"it\x92s: it is\n"


@pytest.mark.parametrize("data", [STRAY_BYTE, "el niño pequeño: boy\n".encode("cp1252")])
def test_a_guessed_encoding_is_never_saved_as_another(cli, write_deck, data):
    path = write_deck("d", "")
    path.write_bytes(data)
    refused = cli("add", "d", "θ", "猫")
    assert (refused.exit_code, path.read_bytes()) == (1, data)
    assert "Save it as UTF-8" in refused.stderr


def test_guessed_letters_do_not_move_to_another_deck(collection, write_deck):
    path, other = write_deck("d", ""), write_deck("other", "a b: c\n")
    path.write_bytes(STRAY_BYTE)
    collection.library.refresh()
    with pytest.raises(UserError, match="Save it as UTF-8"):
        notes.move(collection, [card.id for card in collection.cards("coffee")], "other")
    assert (path.read_bytes(), other.read_text()) == (STRAY_BYTE, "a b: c\n")


def test_a_guess_is_told_before_studying_even_after_an_edit(cli, write_deck):
    write_deck("d", "").write_bytes("one: uno\nboy: el niño pequeño\n".encode("cp1252"))
    assert cli("add", "d", "two", "dos").exit_code == 0
    told = cli("study", "d").stderr
    assert told.startswith("d:2: warning: this line is not UTF-8")
    assert "which is a guess: niño." in told
