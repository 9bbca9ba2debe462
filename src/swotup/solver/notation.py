"""Writes numbers into Markdown and LaTeX templates, where each `@` takes the next argument."""

import math
import re
from typing import Any, NamedTuple

import numpy as np

from swotup.cardtext.markdown import literal
from swotup.solver.exercise import DECIMALS, NOISE

MAX_TERMS = 12
MAX_COLUMNS = 10
SMALL = 0.01
"""Below this, three decimals say too little and significant figures are shown."""

_BAR = re.compile(r"(?<!\\)\|")
_OPERATORS = ("+", "-", r"\cdot", r"\times", "/")


class TinyFloat(float):
    """A number that may really be tiny. Any other float that small is shown as 0."""


class Terms(NamedTuple):
    """A template to repeat for each entry of the columns, with `joint` between the repeats."""

    template: str
    columns: tuple[Any, ...]
    joint: str


class MarkdownTable(NamedTuple):
    """Named columns of equal length. Short ones are shown as rows, unless `upright`."""

    columns: dict[str, Any]
    upright: bool = False


def each(template: str, *columns: Any, joint: str = r",\ ") -> Terms:
    """Repeats the template for each entry of the columns. A single number is used in all."""
    return Terms(template, columns, joint)


def total(template: str, *columns: Any) -> Terms:
    """Repeats the template for each entry of the columns, written as a sum."""
    return Terms(template, columns, " + ")


def dot(left: Any, right: Any) -> Terms:
    """Writes out the dot product of two vectors, term by term."""
    return total(r"@ \cdot @", left, right)


def points(x: Any, y: Any) -> tuple[tuple[float, float], ...]:
    """Pairs x and y values as the points of a plot's curve."""
    return tuple(zip(np.asarray(x, float).tolist(), np.asarray(y, float).tolist(), strict=True))


def fill(template: str, *arguments: Any, in_math: bool = False, decimals: int = DECIMALS) -> str:
    """Replaces each `@` with the next argument, in brackets where its sign could mislead."""
    text, *rest = template.split("@")
    for argument, after in zip(arguments, rest, strict=True):
        dollars = text.replace("$$", "$").replace(r"\$", "").count("$")
        mathematical = in_math or dollars % 2 == 1
        if isinstance(argument, Terms):
            text = _with_terms(text, argument, mathematical, decimals) + after
            continue
        shown = _show(argument, mathematical, decimals)
        if mathematical and isinstance(argument, int | float):
            negative, raised = shown.startswith("-"), after.startswith("^")
            after_operator = text.rstrip().endswith(_OPERATORS)
            if (negative and (after_operator or raised)) or (raised and "^" in shown):
                shown = f"({shown})"
        text += shown + after
    return text


def number(value: float, in_math: bool = False, decimals: int = DECIMALS) -> str:
    """Formats a number for a worked solution, as LaTeX if `in_math`."""
    if math.isnan(value):
        return r"\text{missing}" if in_math else "missing"
    size = abs(value)
    if size < NOISE and not (size and isinstance(value, TinyFloat)):
        return "0"
    if size < SMALL or size >= 1e15:
        digits, _, power = f"{value:.{decimals}g}".partition("e")
        if power and in_math:
            return rf"{digits} \times 10^{{{int(power)}}}"
        return f"{digits}e{int(power)}" if power else digits
    longer = f"{value:.{decimals + 1}f}"
    if abs(float(longer) - value) < 1e-9:
        return longer.rstrip("0").rstrip(".")
    return f"{value:.{decimals}f}"


def _show(value: Any, in_math: bool, decimals: int) -> str:
    if isinstance(value, np.ndarray | np.integer):
        value = value.tolist()
    if isinstance(value, int | float):
        return number(value, in_math, decimals)
    if value is None:
        return number(math.nan, in_math)
    if isinstance(value, str):
        return value if in_math else literal(value)
    if isinstance(value, Terms):
        return _with_terms("", value, in_math, decimals)
    if isinstance(value, MarkdownTable):
        return _table(value, decimals)
    if in_math and value and isinstance(value[0], list):
        rows = (" & ".join(number(cell, True, decimals) for cell in row) for row in value)
        return r"\begin{bmatrix} " + r" \\ ".join(rows) + r" \end{bmatrix}"
    cells = [_show(cell, in_math, decimals) for cell in value]
    return "[" + r",\ ".join(cells) + "]" if in_math else ", ".join(cells)


def _with_terms(text: str, terms: Terms, in_math: bool, decimals: int) -> str:
    # A negative first term needs to see the sign before it, to take its brackets.
    text, lead = (text[:-2], text[-2:]) if text.endswith(("+ ", "- ")) else (text, "")
    columns = [c.tolist() if isinstance(c, np.ndarray) else c for c in terms.columns]
    length = max(len(c) for c in columns if isinstance(c, list | range))
    for index in range(min(length, MAX_TERMS)):
        row = [c[index] if isinstance(c, list | range) else c for c in columns]
        text += fill(lead + terms.template, *row, in_math=in_math, decimals=decimals)
        lead = terms.joint
    if length > MAX_TERMS:
        text += terms.joint + (r"\dots" if in_math else "…")
    return text


def _table(table: MarkdownTable, decimals: int) -> str:
    rows = [
        [name, *(_BAR.sub(r"\\|", _show(cell, False, decimals)) for cell in cells)]
        for name, cells in table.columns.items()
    ]
    if table.upright or len(rows[0]) > MAX_COLUMNS + 1:
        rows = [list(row) for row in zip(*rows, strict=True)]
    rows.insert(1, ["---"] + ["---:"] * (len(rows[0]) - 1))
    return "\n".join("| " + " | ".join(row) + " |" for row in rows)
