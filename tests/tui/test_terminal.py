import re
import sys
from datetime import date

import pytest

from swotup import Collection
from tests.support.terminal import swotup_in_terminal

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="pexpect needs a pseudo-terminal")


def test_from_the_home_screen_through_a_calculation_to_tomorrow(home, clock, write_deck):
    write_deck("d", "- {solver: entropy, with: {counts: [9, 5]}}\n- {q: Capital of Peru?, a: Lima}")
    (home / "settings.toml").write_text('hidden_decks = ["ml"]')
    with swotup_in_terminal(NO_COLOR="1", PYTHONIOENCODING="ascii") as terminal:
        terminal.wait_for("Today: 2 cards")
        terminal.wait_for("› All decks")
        terminal.send("\r")
        terminal.wait_for("Type your answer")
        # All at once: no key typed ahead may be lost, or land on the wrong card.
        terminal.send("0.95\x7f4\r\r ")
        terminal.wait_for("Lima")
        terminal.send("3")
        terminal.wait_for("Next: 2 cards tomorrow")
        terminal.send("\r")
        terminal.wait_for("All done for today")
        terminal.send("q")
        assert terminal.exit_status() == 0
    colours = re.findall(rb"[34]8;2;(\d+);(\d+);(\d+)", terminal.raw)
    assert all(len(set(colour)) == 1 for colour in colours)
    with Collection(home, clock) as collection:
        tomorrow = date(2027, 1, 5)
        cards = collection.cards("deck:d")
        assert [(card.due, card.state.reviews) for card in cards] == [(tomorrow, 1)] * 2
        assert collection.history(cards[0].id)[0].body.typed == "0.94"
