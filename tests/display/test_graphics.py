import base64
import io
import re

import pytest
from hypothesis import given, seed
from hypothesis import strategies as st
from PIL import Image

from swotup.display.graphics import Graphics, Probe
from swotup.display.sprites import make_sprite

OK = "\x1b_Gi=31;OK\x1b\\"
KEY_STARTS = ("\x1b", "\x1bP", "\x1b[", "\x1b[6")
"""Keys start so too, and cannot be held back."""
XTERM = "\x1bP>|XTerm(379)\x1b\\\x1b[6;17;8t\x1b[?63;1;2;4;6c"


@pytest.fixture(autouse=True)
def no_multiplexer(monkeypatch):
    for name in ("TMUX", "KONSOLE_VERSION"):
        monkeypatch.delenv(name, raising=False)


@pytest.mark.parametrize(
    ("answers", "method"),
    [
        ("", "blocks"),
        ("\x1b[?64;1;2;6;44c", "blocks"),
        (XTERM, "sixel"),
        (f"{OK}\x1bP>|kitty(0.41.1)\x1b\\\x1b[?62;c", "kitty"),
        (f"{OK}\x1bP>|kitty(0.26.5)\x1b\\\x1b[?62;c", "blocks"),
        (f"{OK}\x1bP>|WezTerm 2024\x1b\\\x1b[?65;4;6c", "sixel"),
    ],
)
def test_the_answers_decide_unless_the_setting_does(answers, method):
    probe = Probe()
    assert probe.take_answers(f"a{answers}\x1b[A") == "a\x1b[A"
    assert probe.graphics("auto", true_colour=True).method == method
    assert probe.graphics("kitty", true_colour=True).method == "kitty"


@seed(1)
@given(st.integers(0, len(XTERM)).filter(lambda at: not XTERM[:at].endswith(KEY_STARTS)))
def test_an_answer_that_comes_in_pieces_types_nothing(at):
    probe = Probe()
    assert probe.take_answers(XTERM[:at]) + probe.take_answers(XTERM[at:]) == ""
    assert probe.is_answered


def test_each_method_fits_the_room_and_keeps_the_shape(tmp_path):
    Image.new("RGB", (900, 300), "red").save(path := tmp_path / "a.png")
    blocks, sixel, kitty = (
        make_sprite(path, None, (30, 20), Graphics(method, 10, 20), False)
        for method in ("blocks", "sixel", "kitty")
    )
    assert {(each.columns, each.rows) for each in (blocks, sixel, kitty)} == {(30, 5)}
    assert blocks.paint(0, 3, 5) == "\x1b[38;2;255;0;0;48;2;255;0;0m▀" * 2
    assert re.search(r'q"1;1;20;20#\d+;2;100;0;0', sixel.paint(0, 3, 5))
    sent = base64.b64decode("".join(re.findall(";([^\x1b]*)", kitty.setup)))
    assert Image.open(io.BytesIO(sent)).size == (300, 100)
    # Row 1 and column 2, by the table in kitty's protocol.
    assert kitty.paint(1, 2, 3).endswith("\U0010eeee\u030d\u030e")
