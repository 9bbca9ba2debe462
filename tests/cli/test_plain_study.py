import json
import os
import subprocess
import sys

import pytest

from tests.support.studying import flashcards

MIXED = """
- {q: Capital of Peru?, a: Lima, hint: On the coast}
- {q: Three quarters?, number: 0.75, explanation: Three of four.}
- {q: Sparse weights?, choices: [L1, L2], answer: L1}
"""


def cards(cli):
    return json.loads(cli("cards", "--json").stdout)


def test_each_card_reads_an_answer_and_a_grade(cli, write_deck):
    write_deck("d", MIXED)
    result = cli("study", input="\n4\nmost\n3/4\n\nL2\n\n\n3\n")
    assert result.exit_code == 0
    for expected in (
        "Lima",
        "Try again",
        "Correct",
        "Three of four.",
        "Wrong",
        "Done!",
        "tomorrow",
    ):
        assert expected in result.stdout
    assert [(card["reviews"], card["ease"]) for card in cards(cli)] == [
        (1, 2.65),
        (1, 2.5),
        (2, 2.5),
    ]


def test_the_end_of_input_stops_with_everything_saved(cli, write_deck):
    write_deck("d", flashcards(3))
    assert cli("study", "--plain", input="\n\n\n").exit_code == 0
    assert [card["reviews"] for card in cards(cli)] == [1, 0, 0]


def test_hints_undo_suspending_and_a_bad_grade(cli, write_deck):
    write_deck("d", MIXED)
    result = cli("study", input="?\n\n7\n\n\nu\n\ns\n")
    assert "Hint: On the coast" in result.stdout
    assert "Enter for Hard" in result.stdout
    assert "Type 1 to 4" in result.stderr
    assert (cards(cli)[0]["reviews"], cards(cli)[0]["suspended"]) == (0, True)


def test_card_text_is_never_markup_or_an_escape(cli, write_deck):
    write_deck("d", "- q: a[i] [/] [red]2*3*4 :smile:!\n  a: List<int> __init__\n")
    write_deck(
        "e\x1b[2J", '- {q: "title \\x1b]0;x\\x07", a: "\\u009b2J"}\n- {q: one, a: "\x1b[2J"}'
    )
    result = cli("study", input="\n" * 8)
    assert "a[i] [/] [red]2*3*4 :smile:" in result.stdout
    assert "List<int> __init__" in result.stdout
    for shown in (result, cli("decks"), cli("cards"), cli("check")):
        assert not set("\x1b\x07\x9b") & set(shown.stdout + shown.stderr)


@pytest.mark.skipif(sys.platform == "win32", reason="LC_ALL means nothing there")
def test_an_ascii_locale_gets_ascii_and_may_still_type_accents(home, write_deck):
    write_deck("é", "- {q: 'θ → ?', typed: été}\n- {q: two}\n")
    (home / "settings.toml").write_text('hidden_decks = ["ml"]')
    shown = subprocess.run(
        [sys.executable, "-m", "swotup", "study", "--plain"],
        input="été\n\n".encode(),
        capture_output=True,
        env={**os.environ, "LC_ALL": "C", "PYTHONIOENCODING": "", "PYTHONUTF8": ""},
    )
    assert (shown.stdout + shown.stderr).isascii()
    assert rb"\u03b8" in shown.stdout
    assert b"Correct" in shown.stdout
    assert rb"\xe9.yaml:2" in shown.stderr


def test_good_cards_are_studied_and_the_problem_is_named(cli, write_deck):
    write_deck("d", "- {q: one, a: 1}\n- {q: two, anwser: 2}\n")
    result = cli("study", input="\n\n")
    assert "Done!" in result.stdout
    assert 'd.yaml:2: unknown key "anwser"' in result.stderr


def test_nothing_due_says_when_the_next_card_is(cli, write_deck):
    write_deck("d", flashcards(2))
    cli("study", "--new", "1", input="\n\n")
    shown = cli("study", "--new", "1").stdout
    assert "Nothing is due now." in shown
    assert "Next: 1 card tomorrow." in shown
    assert "question 1" in cli("study", "--new", "1", input="y\n").stdout
