"""A calculation with its numbers drawn: what the solver hands to the marker."""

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


class Step(Struct, frozen=True):
    """One line of a worked solution, as an exercise whose prompt lacks only the value."""

    exercise: Exercise
    solved: str
    """The line with its value."""
    rounded: Value = None
    """The value that follows from rounding each earlier step to three decimals."""
