import codecs
import os

import pytest

from swotup.deckfile import files
from swotup.errors import UserError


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


def test_text_that_an_old_encoding_lacks_turns_the_file_into_utf8(tmp_path):
    path = tmp_path / "deck.yaml"
    path.write_bytes("el niño pequeño: boy\n".encode("cp1252"))
    loaded = files.load(path)
    assert loaded.encoded(loaded.text + "猫: cat").decode() == "el niño pequeño: boy\n猫: cat"
