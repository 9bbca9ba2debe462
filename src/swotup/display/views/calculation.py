"""The solver's catalogue and worked solutions, for the command line and the screens."""

import re
from collections.abc import Iterable

from rich.console import RenderableType
from rich.table import Table
from rich.text import Text

from swotup.display.safe import plain
from swotup.display.text.render import render, render_line
from swotup.display.views.question import BLANK_LINE
from swotup.solver.calculation import Calculation
from swotup.solver.catalogue import SolveResult
from swotup.solver.formatting import typed_form
lazy from swotup.display.plots.plot import render_plot

ANSWER_DECIMALS = 4


def calculation_table(kinds: Iterable[Calculation]) -> Table:
    """Draws the name and summary of each calculation."""
    return _grid((kind.name, plain(kind.summary)) for kind in kinds)


def reference(kind: Calculation) -> list[RenderableType]:
    """Draws the inputs that a calculation takes and the answers that it gives."""
    # The sentences after the first tell a student how to answer.
    answers = ((name, render_line(words.split(". ")[0])) for name, words in kind.asks.items())
    return [
        _heading("Inputs"),
        _grid((name, plain(kind.describe(name))) for name in kind.inputs),
        BLANK_LINE,
        _heading("Answers"),
        _grid(answers),
    ]


def manual(kind: Calculation) -> list[RenderableType]:
    """Draws a calculation's help page, up to the heading of its examples."""
    parts = [Text.assemble((kind.name, "bold"), f": {kind.summary}"), BLANK_LINE, *reference(kind)]
    if kind.settings:
        settings = _grid((name, plain(setting.about)) for name, setting in kind.settings.items())
        parts += [BLANK_LINE, _heading("Settings for cards only"), settings]
    return [*parts, BLANK_LINE, _heading("Examples")]


def command_line(kind: Calculation, example: str) -> str:
    """Returns the `swotup solve` command for an example, quoted for a shell."""
    words = (
        word if re.fullmatch(r"[\w=,.:+-]+", word) else f'"{word}"' for word in example.split()
    )
    return f"swotup solve {kind.name} {' '.join(words)}"


def answer_table(solution: SolveResult) -> Table:
    return _grid(
        (name, plain(typed_form(value, ANSWER_DECIMALS), "bold green"))
        for name, value in solution.answers.items()
    )


def solution_steps(solution: SolveResult, *, dark: bool = True) -> list[RenderableType]:
    """Draws a worked solution: what is given, the steps and the plot."""
    parts: list[RenderableType] = [_heading("Given")]
    parts += (render(given, dark=dark) for given in solution.givens)
    parts += [
        BLANK_LINE,
        _heading("Working"),
        *(render(step, dark=dark) for step in solution.steps),
    ]
    if solution.plot:
        parts += [BLANK_LINE, render_plot(solution.plot)]
    return parts


def _heading(title: str) -> Text:
    return Text(title, "bold")


def _grid(rows: Iterable[tuple[str, Text]]) -> Table:
    grid = Table.grid(padding=(0, 2))
    grid.add_column(style="cyan", no_wrap=True)
    grid.add_column(overflow="fold")
    for name, text in rows:
        grid.add_row(Text(name), text)
    return grid
