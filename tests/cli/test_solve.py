import json
import re
import shlex
from pathlib import Path

import pytest

from swotup.solver import catalogue

PAGE = (Path(__file__).parents[2] / "docs" / "calculations.md").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("call", "answers"),
    [
        ("entropy counts=9,5", {"entropy": 0.9403}),
        ("gini counts=9,5", {"gini": 90 / 196}),
        ("softmax scores=2,1,0", {"probabilities": [0.6652, 0.2447, 0.0900]}),
        ("information-gain children=[[2,3],[4,0],[3,2]]", {"gain": 0.2467}),
        ("precision-recall-f1 tp=30 fp=10 fn=20", {"precision": 0.75, "recall": 0.6, "f1": 2 / 3}),
        ("roc-auc labels=1,0,1,0 scores=0.9,0.8,0.4,0.1", {"auc": 0.75}),
        ("r-squared targets=1,2,4 predictions=1.5,2,3.5", {"r2": 25 / 28}),
        ("linear-regression-step x=[[1],[2]] y=2,4 theta=0,1 alpha=0.1", {"theta": [0.15, 1.25]}),
    ],
)
def test_json_holds_the_answers_and_the_steps(cli, home, call, answers):
    printed = json.loads(cli("solve", *call.split(), "--json").stdout)
    assert list(printed) == ["answers", "steps"]
    for name, value in answers.items():
        assert printed["answers"][name] == pytest.approx(value, abs=1e-4)
    assert printed["steps"]
    assert not home.exists()


def test_the_list_has_one_line_for_each_calculation(cli):
    assert [line.split()[0] for line in cli("solve").stdout.splitlines()] == list(
        catalogue.all_calculations()
    )
    assert len(json.loads(cli("solve", "--json").stdout)) == 53


@pytest.mark.parametrize("name", catalogue.all_calculations())
def test_each_example_runs_as_it_is_printed(cli, name):
    examples = re.findall(r"^swotup (solve .*)", cli("solve", name).stdout, re.MULTILINE)
    assert examples
    for example in examples:
        run = cli(*shlex.split(example))
        assert (run.exit_code, run.stderr) == (0, "")
        assert "Working" in run.stdout
        assert not re.search(r"\\[A-Za-z]|\$", run.stdout)


def test_bad_input_gets_a_message_and_status_1(cli):
    run = cli("solve", "entropy", "counts=9,-5", "--json")
    assert (run.exit_code, run.stdout) == (1, "")
    assert "-5 is negative" in run.stderr


def test_an_answer_by_convention_comes_with_its_cause(cli):
    run = cli("solve", "precision-recall-f1", "tp=0", "fp=0", "fn=4", "--json")
    assert json.loads(run.stdout)["answers"]["precision"] == 0
    assert "zero denominator" in run.stderr


def test_a_users_names_show_as_typed(cli):
    run = cli("solve", "join-row-count", "left=*a*,b|c,$d$,@", "right=@,<i>", "how=outer")
    assert "Keys: $d$, *a*, <i>, @, b|c" in run.stdout
    assert re.search(r"Key +\$d\$ +\*a\* +<i> +@ +b\|c", run.stdout)


def test_the_manual_lists_every_calculation_as_the_code_has_it():
    def names(these):
        return ", ".join(f"`{name}`" for name in these)

    rows = [
        f"| `{kind.name}` | {kind.summary} | {names(kind.inputs)} | {names(kind.asks)} |"
        for kind in catalogue.all_calculations().values()
    ]
    table = PAGE.partition("## The calculations")[2].partition("\n## ")[0]
    assert re.findall(r"^\| `.*", table, re.MULTILINE) == rows


def test_the_manuals_worked_example_is_what_the_command_prints(cli):
    call, printed = re.search(r"```console\n\$ swotup (.*?)\n(.*?)```", PAGE, re.DOTALL).groups()
    assert cli(*shlex.split(call)).stdout == printed
