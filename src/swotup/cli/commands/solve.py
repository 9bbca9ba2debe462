"""`swotup solve`: lists the calculations, or works one through. It opens no collection."""

import click

from swotup.cli.arguments import json_option
from swotup.cli.output import print_json, result, tell
lazy from swotup.display.console import stdout
lazy from swotup.display.views.calculation import (
    answer_table,
    calculation_table,
    command_line,
    manual,
    solution_steps,
)
lazy from swotup.solver import catalogue
lazy from swotup.solver.calculation import Calculation
lazy from swotup.solver.inputs import parse_pairs


def _complete_calculations(
    _context: click.Context, _param: click.Parameter, typed: str
) -> list[str]:
    return [name for name in catalogue.all_calculations() if name.startswith(typed)]


def _complete_inputs(context: click.Context, _param: click.Parameter, typed: str) -> list[str]:
    calculation = catalogue.all_calculations().get(context.params.get("name", ""))
    return [
        f"{name}=" for name in (calculation.inputs if calculation else ()) if name.startswith(typed)
    ]


@click.command()
@click.argument("name", metavar="[KIND]", required=False, shell_complete=_complete_calculations)
@click.argument("inputs", nargs=-1, metavar="[NAME=VALUE]...", shell_complete=_complete_inputs)
@json_option
def solve_command(name: str | None, inputs: tuple[str, ...], as_json: bool) -> None:
    """List the calculations, show the inputs of one, or work it through on your numbers.

    A value is a number, a list such as 1,2,3, or rows such as "[[1,2],[3,4]]".

    \b
    swotup solve entropy
    swotup solve entropy counts=9,5
    """
    if name is None:
        _print_catalogue(list(catalogue.all_calculations().values()), as_json)
    elif not inputs:
        _print_manual(catalogue.find(name), as_json)
    else:
        _print_solution(catalogue.solve(name, parse_pairs(" ".join(inputs))), as_json)


def _as_json(calculation: Calculation) -> dict[str, object]:
    return {
        "name": calculation.name,
        "summary": calculation.summary,
        "inputs": {name: calculation.describe(name) for name in calculation.inputs},
        "answers": list(calculation.asks),
        "examples": calculation.examples,
    }


def _print_catalogue(calculations: list[Calculation], as_json: bool) -> None:
    if as_json:
        print_json([_as_json(calculation) for calculation in calculations])
        return

    stdout().print(calculation_table(calculations))
    tell("\n`swotup solve KIND` shows the inputs of one, with an example.")


def _print_manual(calculation: Calculation, as_json: bool) -> None:
    if as_json:
        print_json(_as_json(calculation))
        return

    stdout().print(*manual(calculation), sep="\n")
    # The terminal wraps these itself, so that each can be copied as one line.
    for example in calculation.examples:
        result(command_line(calculation, example))


def _print_solution(solution: catalogue.SolveResult, as_json: bool) -> None:
    if as_json:
        print_json({"answers": solution.answers, "steps": solution.steps})
        for caveat in solution.caveats:
            tell(caveat)
        return

    stdout().print(*solution_steps(solution), "", answer_table(solution), sep="\n")
