"""Formats values as a student could type them, or for card text, without loading NumPy."""

import math
from typing import Any

from swotup.solver.exercise import DECIMALS

EXACT = 12
"""As many decimals as a float can be trusted with."""


def cells(value: Any) -> list[Any]:
    """Returns the entries of a number, a vector or a matrix, row by row."""
    return [cell for part in value for cell in cells(part)] if isinstance(value, list) else [value]


def shape_of(value: Any) -> tuple[int, ...]:
    return (len(value), *shape_of(value[0])) if isinstance(value, list) and value else ()


def typed_form(value: Any, decimals: int = DECIMALS) -> str:
    """Formats a value as a student would type it. Below 0.01, `decimals` counts figures."""
    if isinstance(value, list):
        return f"[{', '.join(typed_form(part, decimals) for part in value)}]"
    if value is None:
        return "missing"
    if isinstance(value, int | str) or not value:
        return str(value or 0)
    if not 0.01 <= abs(value) < (1e15 if decimals > DECIMALS else 1e12):
        figures = decimals if abs(value) < 1 else max(decimals, 6)
        digits, _, power = f"{value:.{figures}g}".partition("e")
        return f"{digits}e{int(power)}" if power else digits
    places = max(min(decimals + 1, 13 - math.floor(math.log10(abs(value)))), 1)
    # 0.0625 is shown whole, and 0.9403 as 0.940.
    if places <= decimals or math.isclose(round(value, places), value, rel_tol=1e-12):
        return f"{value:.{places}f}".rstrip("0").rstrip(".")
    return f"{value:.{decimals}f}"


def latex_form(value: Any, decimals: int = DECIMALS) -> str:
    """Formats a number, a vector or a matrix as LaTeX."""
    if len(shape_of(value)) == 2:
        rows = (" & ".join(latex_form(cell, decimals) for cell in row) for row in value)
        return r"\begin{bmatrix} " + r" \\ ".join(rows) + r" \end{bmatrix}"
    if isinstance(value, list):
        return "[" + r",\ ".join(latex_form(cell, decimals) for cell in value) + "]"
    text = typed_form(value, decimals)
    if not isinstance(value, int | float):
        return rf"\text{{{text}}}"
    digits, _, power = text.partition("e")
    return rf"{digits} \times 10^{{{power}}}" if power else digits


def markdown_form(value: Any, decimals: int = DECIMALS) -> str:
    """Formats a value for Markdown text, where a matrix becomes a math block."""
    if len(shape_of(value)) == 2:
        return f"\n\n$${latex_form(value, decimals)}$$\n\n"
    return typed_form(value, decimals)
