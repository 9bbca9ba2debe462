"""Draws plots. Lines carry letters and dots differ in shape, so they need no colour."""

from collections.abc import Mapping
from functools import partial
from itertools import groupby

from rich.console import Console, ConsoleOptions, RenderableType, RenderResult
from rich.style import Style
from rich.text import Text

from swotup.display.plots.canvas import BLANK, Cell, Frame, merge_dots
from swotup.display.plots.curves import Trace, trace_curve, usable_range, x_range
from swotup.display.plots.scales import Scale, exact_scale, rounded_scale
from swotup.display.safe import clean, plain
from swotup.display.text.drawing import FAINT, STRONG, Drawing, Lines, indented, wrapped
from swotup.display.text.render import drawing_warnings, render_line
from swotup.errors import UserError
from swotup.model.notes import Plot

MAX_CURVES = 8
MAX_COLUMNS = 61
LEAST_COLUMNS = 10

_COLOURS = tuple(
    Style(color=name) for name in ("cyan", "magenta", "green", "yellow", "blue", "red")
)
_LETTERS = "ABCDEFGH"
_DOTS = "●×○▲+■◇□"
_ROWS = {3: 9, 4: 10, 5: 9, 6: 11}
"""The height, by the number of ticks, that gives each tick a row of its own."""
_FEW_ROWS = {3: 7, 4: 7, 5: 9, 6: 6}
_SHORT_WINDOW_ROWS = 30

type Cells = dict[Cell, tuple[str, Style]]


def render_plot(plot: Plot) -> RenderableType:
    traces, problems = trace_plot(plot)

    def draw(rows: Mapping[int, int], width: int) -> Lines:
        notes = [line for problem in problems for line in wrapped(plain(problem), width)]
        return (_figure(plot, traces, width, rows) if traces else []) + notes

    return _ByHeight(Drawing(partial(draw, _FEW_ROWS)), Drawing(partial(draw, _ROWS)))


class _ByHeight:
    """Shows one drawing in a short window, where the other's x axis would fall below the fold."""

    def __init__(self, short: Drawing, tall: Drawing) -> None:
        self._short, self._tall = short, tall

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        is_short = console.is_terminal and options.size.height < _SHORT_WINDOW_ROWS
        yield self._short if is_short else self._tall


def plot_problems(plot: Plot) -> list[str]:
    """Returns a message for each curve or label that cannot be shown."""
    traces, problems = trace_plot(plot)
    if traces:
        frame = Frame(*plot_scales(plot, traces), MAX_COLUMNS, _ROWS[5])
        problems += [
            f"{_name(one.curve.label)} lies outside the plot. Widen the range of x or y."
            for one in traces
            if not any(map(frame.contains, one.points)) and (one.curve.dots or not frame.line(one))
        ]
    labels = (plot.x_label, plot.y_label, *(curve.label for curve in plot.curves))
    return problems + [problem for label in labels for problem in drawing_warnings(label)]


def _name(label: str) -> str:
    return f'the curve "{clean(label)}"'


def trace_plot(plot: Plot) -> tuple[list[Trace], list[str]]:
    """Returns the curves that can be drawn, and why any other cannot."""
    traces, problems = [], []
    x = exact_scale(*x_range(plot), most_ticks=2)
    for curve in plot.curves[:MAX_CURVES]:
        try:
            traces.append(trace_curve(curve, x.low, x.high))
        except UserError as error:
            problems.append(f"{_name(curve.label)} cannot be drawn: {error}")
    if not 0 < len(plot.curves) <= MAX_CURVES:
        problems.append(f"a plot shows 1 to {MAX_CURVES} curves, not {len(plot.curves)}.")
    return traces, problems


def plot_scales(plot: Plot, traces: list[Trace], ticks: int = 2) -> tuple[Scale, Scale]:
    heights = [height for one in traces for height in one.heights]
    y = usable_range(plot.y) or (min(heights), max(heights))
    return exact_scale(*x_range(plot), ticks), rounded_scale(*y)


def _figure(plot: Plot, traces: list[Trace], width: int, rows: Mapping[int, int]) -> Lines:
    y = plot_scales(plot, traces)[1]
    margin = max(map(len, y.labels())) + 1
    columns = min(MAX_COLUMNS, width - margin - 2)
    if columns < LEAST_COLUMNS:
        return wrapped(Text("[plot: widen the window]"), width)
    x = plot_scales(plot, traces, max(3, columns // 8))[0]
    frame = Frame(x, y, columns, rows[len(y.ticks)])
    signs = _signs(traces)
    cells = _cells(frame, traces, signs)
    labels = {
        frame.cell((x.low, at))[1]: text for at, text in zip(y.ticks, y.labels(), strict=True)
    }
    lines = _heading(plot, traces, signs, width)
    for row in reversed(range(frame.rows)):
        axis = labels[row] + " ┤" if row in labels else "│"
        line = Text.styled(axis.rjust(margin + 1), FAINT)
        drawn = (cells.get((column, row), (" ", FAINT)) for column in range(columns))
        for style, run in groupby(drawn, lambda cell: cell[1]):
            line.append("".join(character for character, _ in run), style)
        line.rstrip()
        lines.append(line)
    return lines + _x_axis(frame, render_line(plot.x_label), margin, width)


def _signs(traces: list[Trace]) -> list[str]:
    """Returns the letter or dot that marks each curve. A lone line needs no letter."""
    several = sum(not one.curve.dots for one in traces) > 1
    dots, letters = iter(_DOTS), iter(_LETTERS if several else "")
    return [next(dots) if one.curve.dots else next(letters, "") for one in traces]


def _colour(index: int) -> Style:
    return _COLOURS[index % len(_COLOURS)]


def _cells(frame: Frame, traces: list[Trace], signs: list[str]) -> Cells:
    cells = _zero_lines(frame)
    lines = {index: frame.line(one) for index, one in enumerate(traces) if not one.curve.dots}
    inked: dict[Cell, str] = {}
    for index, line in lines.items():
        for cell, character in line.items():
            inked[cell] = merge_dots(inked.get(cell, BLANK), character)
            cells[cell] = inked[cell], _colour(index)
    taken: set[Cell] = set()
    for index, one in enumerate(traces):
        if one.curve.dots:
            dots = {frame.cell(point) for point in one.points if frame.contains(point)}
            cells |= dict.fromkeys(dots, (signs[index], _colour(index)))
            taken |= dots
    for index, line in lines.items():
        if signs[index]:
            others = {cell for other in lines.values() if other is not line for cell in other}
            for cell in _letter_places(sorted(line.keys() - taken), others):
                cells[cell] = signs[index], _colour(index) + STRONG
                taken.add(cell)
    return cells


def _letter_places(line: list[Cell], others: set[Cell]) -> list[Cell]:
    """Picks a cell in each half of a line for its letter, away from the other lines."""

    def crowding(cell: Cell) -> int:
        column, row = cell
        near = ((column + across, row + up) for across in (-1, 0, 1) for up in (-1, 0, 1))
        return len(others.intersection(near))

    line = [cell for cell in line if cell not in others] or line
    halves = line[: len(line) // 2], line[len(line) // 2 :]
    return [
        min(half, key=lambda cell: (crowding(cell), abs(cell[0] - half[len(half) // 2][0])))
        for half in halves
        if half
    ]


def _zero_lines(frame: Frame) -> Cells:
    cells: Cells = {}
    if frame.y.low < 0 < frame.y.high:
        row = frame.cell((frame.x.low, 0))[1]
        cells |= {(column, row): ("┈", FAINT) for column in range(frame.columns)}
    if frame.x.low < 0 < frame.x.high:
        column = frame.cell((0, frame.y.low))[0]
        cells |= {(column, row): ("┊", FAINT) for row in range(frame.rows)}
    return cells


def _heading(plot: Plot, traces: list[Trace], signs: list[str], width: int) -> Lines:
    """Draws the name of the y axis and the legend, in one line if they fit."""
    entries = [Text.assemble(("↑ ", FAINT), render_line(plot.y_label))] if plot.y_label else []
    for index, (one, sign) in enumerate(zip(traces, signs, strict=True)):
        key = sign if one.curve.dots else f"─{sign or '─'}─"
        entries.append(Text.assemble((key, _colour(index)), " ", render_line(one.curve.label)))
    lines: Lines = []
    for entry in entries:
        if lines and lines[-1].cell_len + 3 + entry.cell_len <= width:
            lines[-1].append("   ").append_text(entry)
        else:
            lines += wrapped(entry, width)
    return lines


def _x_axis(frame: Frame, name: Text, margin: int, width: int) -> Lines:
    rule, numbers = ["─"] * frame.columns, ""
    for tick, label in zip(frame.x.ticks, frame.x.labels(), strict=True):
        column = frame.cell((tick, frame.y.low))[0]
        start = min(margin + 1 + column - (len(label) - 1) // 2, width - len(label))
        if start > len(numbers):
            rule[column] = "┬"
            numbers = numbers.ljust(start) + label
    axis = Text.styled(" " * margin + "└" + "".join(rule), FAINT)
    lines = [axis, Text.styled(numbers, FAINT)]
    if name and axis.cell_len + 2 + name.cell_len <= width:
        axis.append("→ ", FAINT).append_text(name)
    elif name:
        indent = margin + 1 + max(0, frame.columns - name.cell_len) // 2
        lines += indented(wrapped(name, width - indent), Text(" " * indent))
    return lines
