import json
import shlex
import sys
from pathlib import Path

import pytest

from swotup.services.editing.external_editor import editor_command
from swotup.services.library import discovery


@pytest.fixture
def editor(tmp_path, monkeypatch):
    """An editor that saves each of these texts in turn."""

    def install(*texts):
        script, queue = tmp_path / "my editor.py", tmp_path / "queue.json"
        queue.write_text(json.dumps(texts))
        script.write_text(
            "import json, pathlib, sys\n"
            "queue, deck = map(pathlib.Path, sys.argv[1:])\n"
            "texts = json.loads(queue.read_text())\n"
            "if texts: deck.write_text(texts.pop(0))\n"
            "queue.write_text(json.dumps(texts))\n"
        )
        monkeypatch.setenv("VISUAL", shlex.join([sys.executable, str(script), str(queue)]))

    return install


def cards(cli):
    listed = json.loads(cli("cards", "--json").stdout)
    return [(card["deck"], card["question"], card["answer"]) for card in listed]


def test_a_new_deck_is_clean_and_takes_cards(cli):
    path = Path(cli("new", "stats/week1").stdout.strip())
    text = path.read_text()
    assert (path.parent / text.partition("$schema=")[2].split()[0]).exists()
    assert cli("check").exit_code == 0
    assert cli("add", "stats/week1", "ratio: the # of?", "-1").exit_code == 0
    assert cards(cli) == [("stats/week1", "ratio: the # of?", "-1")]
    assert path.read_text().startswith(text)


def test_new_never_overwrites_a_deck(cli, write_deck):
    path = write_deck("mine", "a: b\n")
    result = cli("new", "Mine.yaml")
    assert (result.exit_code, path.read_text()) == (1, "a: b\n")
    assert "already" in result.stderr


def test_add_makes_the_deck_and_says_so(cli):
    result = cli("add", "geo", "{{c1::Lima}} is in {{c2::Peru}}")
    assert result.stderr == "Added 2 cards to the new deck geo.\n"
    assert [answer for _, _, answer in cards(cli)] == ["Lima", "Peru"]


def test_add_needs_both_sides_and_one_deck(cli, write_deck):
    write_deck("term/one", "a: b\n")
    write_deck("term/two", "c: d\n")
    assert cli("add", "one", "question").exit_code == 2
    assert cli("add", "one", "question", " ").exit_code == 1
    assert "term/one, term/two" in cli("add", "term", "q", "a").stderr
    assert len(cards(cli)) == 2


def test_edit_offers_to_reopen_at_the_first_problem(cli, write_deck, editor):
    write_deck("mine", "x: y\n")
    editor("x: y\nodds: 3: 1\n", "x: y\nodds: 3 to 1\n")
    result = cli("edit", "mine", input="y\n")
    assert "mine.yaml:2: " in result.stdout
    assert "Reopen at line 2?" in result.stderr
    assert (result.exit_code, cards(cli)[1]) == (0, ("mine", "odds", "3 to 1"))


def test_edit_fails_while_a_problem_is_left(cli, write_deck, editor):
    write_deck("mine", "x: y\n")
    editor("odds: 3: 1\n")
    assert cli("edit", "mine").exit_code == 1


def test_a_bundled_deck_is_copied_only_if_it_is_changed(cli, editor, home):
    discovery.BUNDLED.mkdir()
    (discovery.BUNDLED / "course.yaml").write_text("x: y\n")
    editor()
    assert cli("edit", "course").exit_code == 0
    assert list((home / "decks").iterdir()) == []
    editor("x: z\n")
    cli("edit", "course")
    assert (discovery.BUNDLED / "course.yaml").read_text() == "x: y\n"
    assert cards(cli) == [("course", "x", "z")]


def test_a_missing_editor_gets_a_message(cli, write_deck, monkeypatch):
    write_deck("mine", "x: y\n")
    monkeypatch.setenv("VISUAL", "no-such-editor --wait")
    result = cli("edit", "mine")
    assert result.exit_code == 1
    assert '"no-such-editor --wait" was not found' in result.stderr


@pytest.mark.skipif(sys.platform == "win32", reason="programs there are found by extension")
@pytest.mark.parametrize(
    ("name", "arguments"),
    [("nano", ["+7", "d.yaml"]), ("code", ["--wait", "--goto", "d.yaml:7"]), ("odd", ["d.yaml"])],
)
def test_each_editor_is_told_the_line_in_its_own_way(tmp_path, monkeypatch, name, arguments):
    (tmp_path / name).touch(0o755)
    monkeypatch.setenv("VISUAL", str(tmp_path / name))
    assert editor_command(Path("d.yaml"), 7)[1:] == arguments
