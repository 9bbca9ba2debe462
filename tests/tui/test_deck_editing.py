import shlex
import sys

import pytest

from tests.support.terminal import Terminal

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")

# Saves a mistake the first time, and fixes it the second.
EDITOR = """\
import pathlib, sys
deck = pathlib.Path(sys.argv[1])
deck.write_text("x: y\\nodds: 3 to 1" if "3: 1" in deck.read_text() else "x: y\\nodds: 3: 1")
"""
PROGRAM = """\
from swotup import Collection
from swotup.services.library import discovery
from swotup.tui.external_editor import edit_deck
from swotup.tui.app import run
from swotup.tui.base import Page

class Editing(Page):
    TITLE = "Ready"
    def key_e(self):
        edit_deck(self, "mine")

discovery.BUNDLED /= "none"
run(Collection(), Editing)
"""


@pytest.fixture
def press_e(write_deck):
    write_deck("mine", "x: y\n")
    started = []

    def start(editor):
        terminal = Terminal([sys.executable, "-c", PROGRAM], VISUAL=editor)
        started.append(terminal)
        terminal.wait_for("Ready")
        terminal.send("e")
        return terminal

    yield start
    for terminal in started:
        terminal.child.close(force=True)


def test_the_screen_comes_back_and_offers_to_reopen_at_the_error(press_e, home):
    terminal = press_e(shlex.join([sys.executable, "-c", EDITOR]))
    terminal.wait_for("Line 2: a colon")
    terminal.send("y")
    terminal.wait_for("mine: 2 cards.")
    assert (home / "decks" / "mine.yaml").read_text() == "x: y\nodds: 3 to 1"


def test_the_screen_comes_back_when_the_editor_is_missing(press_e):
    terminal = press_e("nope")
    terminal.wait_for('"nope" was not found')
    assert "Ready" in terminal.text
