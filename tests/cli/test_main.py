import io
import json
import subprocess
import sys

import click
import pytest
from click.shell_completion import ShellComplete

from swotup import __version__
from swotup.cli.main import COMMANDS, swotup
from tests.support.studying import flashcards


def test_version(cli):
    assert cli("--version").stdout == f"swotup {__version__}\n"


@pytest.mark.parametrize("name", COMMANDS)
def test_every_command_has_help(cli, name):
    result = cli(name, "--help")
    assert (result.exit_code, result.stdout.split()[:3]) == (0, ["Usage:", "swotup", name])


def test_help_loads_nothing_heavy():
    script = """
import sys
from swotup.cli.main import COMMANDS, swotup
for arguments in (["--version"], ["--help"], *([name, "--help"] for name in COMMANDS)):
    swotup(arguments, standalone_mode=False)
sys.exit(" ".join({"textual", "sqlalchemy", "numpy"} & set(sys.modules)) or 0)
"""
    result = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert (result.returncode, result.stderr) == (0, "")


def test_exit_statuses(cli):
    missing = cli("study", "nowhere")
    assert (missing.exit_code, missing.stdout) == (1, "")
    assert 'No deck or YAML file is called "nowhere"' in missing.stderr
    assert cli("study", "--new", "many").exit_code == cli("studdy").exit_code == 2


def test_decks_as_json_and_without_a_terminal(cli, write_deck):
    write_deck("stats/week1", flashcards(25))
    [deck] = json.loads(cli("decks", "--json").stdout)
    assert (deck["name"], deck["cards"], deck["due"], deck["new"]) == ("stats/week1", 25, 0, 20)
    assert cli().stdout.splitlines()[1].split() == ["0", "20", "0", "25", "stats/week1"]


def test_a_name_that_the_output_cannot_spell_is_escaped(cli, write_deck, monkeypatch):
    write_deck("θ", flashcards(1))
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(io.BytesIO(), "latin-1"))
    assert cli("decks").exit_code == 0
    assert rb"\u03b8" in sys.stdout.buffer.getvalue()


def test_check_prints_every_problem_with_its_line(cli, tmp_path, home):
    path = tmp_path / "d.yaml"
    path.write_text(
        "- {q: one, anwser: 1}\n"
        "- {q: two, a: 2}\n"
        "- {q: 'x = {{x}}', given: {x: {from: 1, to: 3}}, require: [x > 5], formula: x}\n"
        "- {q: three, a: '$\\nosuch{x}$'}\n"
    )
    result = cli("check", path)
    assert result.exit_code == 1
    assert [line.split(": ")[0] for line in result.stdout.splitlines()] == [
        f"{path}:{line}" for line in (1, 3, 4)
    ]
    assert not home.exists()


def test_check_passes_a_clean_deck(cli, write_deck):
    write_deck("d", flashcards(2))
    result = cli("check")
    assert (result.exit_code, result.stdout) == (0, "")
    assert "no problems" in result.stderr


def test_the_shell_completes_commands_and_deck_names(write_deck):
    write_deck("stats/week1", flashcards(1))
    shell = ShellComplete(swotup, {}, "swotup", "_SWOTUP_COMPLETE")
    assert [item.value for item in shell.get_completions([], "st")] == ["study", "stats"]
    for name in COMMANDS:
        parameters = swotup.get_command(click.Context(swotup), name).params
        if parameters and parameters[0].name in ("deck", "decks"):
            offered = [item.value for item in shell.get_completions([name], "st")]
            assert offered == ["stats", "stats/week1"], name
