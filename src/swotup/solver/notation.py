"""Numbers set into Markdown and LaTeX. Each `@` in a template stands for the next argument."""

import math
import re
from typing import Any, NamedTuple

import numpy as np

from swotup.cardtext.markdown import literal
from swotup.solver.exercise import DECIMALS, NOISE

MOST_TERMS = 12
MOST_COLUMNS = 10
SMALL = 0.01
"""Below this, three decimals say too little and significant figures are shown."""

_BAR = re.compile(r"(?<!\\)\|")
_OPERATORS = ("+", "-", r"\cdot", r"\times", "/")


class Tiny(float):
    """A product that may be truly tiny, where any other number that small is rounding noise."""


class Terms(NamedTuple):
    template: str
    columns: tuple[Any, ...]
    joint: str


class Table(NamedTuple):
    """Named sequences of one length, laid on their side when they are short."""

    columns: dict[str, Any]
    upright: bool = False


def each(template: str, *columns: Any, joint: str = r",\ ") -> Terms:
    """The template once for each entry of the columns. A single number is repeated."""
    return Terms(template, columns, joint)


def total(template: str, *columns: Any) -> Terms:
    return Terms(template, columns, " + ")


def dot(left: Any, right: Any) -> Terms:
    return total(r"@ \cdot @", left, right)


def points(x: Any, y: Any) -> tuple[tuple[float, float], ...]:
    """As a plot's curve takes them."""
    return tuple(zip(np.asarray(x, float).tolist(), np.asarray(y, float).tolist(), strict=True))


def fill(template: str, *arguments: Any, in_math: bool = False, decimals: int = DECIMALS) -> str:
    text, *rest = template.split("@")
    for argument, after in zip(arguments, rest, strict=True):
        mathematical = in_math or bool(text.replace("$$", "$").replace(r"\$", "").count("$") % 2)
        if isinstance(argument, Terms):
            text = _with_terms(text, argument, mathematical, decimals) + after
            continue
        shown = _show(argument, mathematical, decimals)
        if (
            mathematical
            and isinstance(argument, int | float)
            and (
                (shown[0] == "-" and text.rstrip().endswith(_OPERATORS))
                or (after[:1] == "^" and (shown[0] == "-" or "^" in shown))
            )
        ):
            shown = f"({shown})"
        text += shown + after
    return text


def number(value: float, in_math: bool = False, decimals: int = DECIMALS) -> str:
    if math.isnan(value):
        return r"\text{missing}" if in_math else "missing"
    size = abs(value)
    if size < NOISE and not (size and isinstance(value, Tiny)):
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
    if isinstance(value, Table):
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
    for index in range(min(length, MOST_TERMS)):
        row = [c[index] if isinstance(c, list | range) else c for c in columns]
        text += fill(lead + terms.template, *row, in_math=in_math, decimals=decimals)
        lead = terms.joint
    if length > MOST_TERMS:
        text += terms.joint + (r"\dots" if in_math else "…")
    return text


def _table(table: Table, decimals: int) -> str:
    rows = [
        [name, *(_BAR.sub(r"\\|", _show(cell, False, decimals)) for cell in cells)]
        for name, cells in table.columns.items()
    ]
    if table.upright or len(rows[0]) > MOST_COLUMNS + 1:
        rows = [list(row) for row in zip(*rows, strict=True)]
    rows.insert(1, ["---"] + ["---:"] * (len(rows[0]) - 1))
    return "\n".join("| " + " | ".join(row) + " |" for row in rows)
