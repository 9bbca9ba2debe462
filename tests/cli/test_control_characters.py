"""Escape sequences and bidi overrides in cards and names never reach the terminal."""

import os
import re

import pytest

from swotup.cli.arguments import complete_decks
from swotup.model.notes import Flashcard
from swotup.tui.screens.card_form.fields import form_values, note_from

pytestmark = pytest.mark.skipif(os.name == "nt", reason="such file names are Unix's")

CONTROL = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
NAME = "d\x1b]0;x\x07\u202e"
ESCAPED = r"x\x1b]0;t\x07 \u009b2J \u202e \x7f &#x202e; &#27; &#x9b; *y*"
DECK = f"""
title: "{ESCAPED}"
cards:
  - {{question: "1 {ESCAPED}", answer: "{ESCAPED}", tags: ["{ESCAPED}"], id: "{ESCAPED}"}}
  - {{question: "2 {ESCAPED}", choices: ["{ESCAPED}", b], answer: b, hint: "{ESCAPED}"}}
  - {{question: "3 {ESCAPED}", typed: "{ESCAPED}", "{ESCAPED}": unknown}}
  - {{question: faulty, choices: [a, b], answer: "{ESCAPED}"}}
"""


@pytest.mark.parametrize(
    "command",
    [
        *("decks", "decks --json", "cards", "cards --json", "stats", "stats --json", "check"),
        *("study --plain", "quiz --plain", "quiz --paper out.md", f"export {NAME} out.csv"),
        *(f"add {NAME} a b", f"study {NAME}x", f"import {NAME}.csv", "exam 2099-01-01"),
    ],
)
def test_commands_print_and_write_only_text(cli, write_deck, tmp_path, monkeypatch, command):
    monkeypatch.chdir(tmp_path)
    write_deck(NAME, DECK)
    result = cli(*command.split(), input="1\n3\n" * 4)
    written = "".join(path.read_text("utf-8") for path in tmp_path.glob("out.*"))
    assert written or "out." not in command
    assert result.stdout + result.stderr
    assert not CONTROL.findall(result.stdout + result.stderr + written)


def test_shell_completion_leaves_out_names_that_are_not_text(write_deck):
    for name in (NAME, "d\nplain,x", "dé"):
        write_deck(name, "a: b")
    assert [item.value for item in complete_decks(None, None, "d")] == ["dé"]


def test_the_card_form_spells_out_a_bidi_override_and_keeps_it():
    note = Flashcard(question="a\u202eb", answer="one\ntwo\u2066")
    boxes = form_values(note)
    assert not CONTROL.findall("".join(box for box in boxes if isinstance(box, str)))
    assert note_from(boxes) == note
