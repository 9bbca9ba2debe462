"""A calculation with its numbers drawn: what the solver hands to the marker."""

from collections.abc import Callable
from typing import Any

from msgspec import Struct

from swotup.model.notes import Plot

type Cell = int | float | str | None
"""An int is a count, a str is a label, and None is a missing value."""
type Value = Cell | list[Cell] | list[list[Cell]]

DECIMALS = 3
NOISE = 1e-12


class Mistake(Struct, frozen=True):
    name: str
    """Short and the same on every draw: "ln instead of log2"."""
    message: str
    value: Value


class Exercise(Struct, frozen=True, kw_only=True):
    prompt: str
    """Markdown: the numbers, the convention and what is asked."""
    value: Value
    steps: tuple[str, ...] = ()
    mistakes: tuple[Mistake, ...] = ()
    unit: str = ""
    either_sign: bool = False
    """The negated vector is right too."""
    plot: Plot | None = None
    draw: dict[str, Any] = {}


def tolerance(answer: float) -> float:
    """How far from `answer` a typed number may lie."""
    size = abs(answer)
    if isinstance(answer, int):
        return 0.0
    if size < NOISE:
        return 0.002
    whole = abs(size - round(size)) < NOISE * max(size, 1)
    return min(0.002 if whole else max(0.002, 0.001 * size), 0.05 * size)


def agrees(answer: Value, other: Value, allowed: Callable[[float], float] = tolerance) -> bool:
    """Whether `other` has the shape of `answer`, and every entry within what is `allowed`."""
    if isinstance(answer, list):
        return (
            isinstance(other, list)
            and len(answer) == len(other)
            and all(agrees(a, b, allowed) for a, b in zip(answer, other, strict=True))
        )
    if isinstance(answer, int | float) and isinstance(other, int | float):
        return abs(answer - other) <= allowed(answer)
    return answer == other


def too_close(answer: Value, mistake: Value, allowed: Callable[[float], float] = tolerance) -> bool:
    """The redraw rule: a named mistake within three tolerances cannot be told from the answer."""
    return agrees(answer, mistake, lambda entry: 3 * allowed(entry))
