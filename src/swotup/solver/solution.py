"""The sheet on which a calculation writes its question, steps, answers and mistakes.

Text is kept as templates and set only when it is shown, as most draws are never shown.
"""

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from swotup.errors import UserError
from swotup.model.notes import Plot
from swotup.solver.exercise import DECIMALS, NOISE, Mistake, Value
from swotup.solver.notation import Tiny, fill

type Array = NDArray[Any]
GIVEN_DECIMALS = 6
LARGEST = 1e15


class MissingInput(UserError):
    """The inputs are too few. A card draws the rest; `solve` asks for them."""


class Line(NamedTuple):
    template: str
    arguments: tuple[Any, ...]
    only: str
    """The answers that it serves, separated by spaces. Empty: every later answer."""


class Answer(NamedTuple):
    raw: Any
    whole: bool
    unit: str
    either_sign: bool
    lines_before: int
    slips: list[tuple[str, str, Any]]

    def value(self) -> Value:
        value: Value = plain(self.raw, self.whole)
        return value

    def mistakes(self) -> list[Mistake]:
        """Those that a student could type in the answer's place."""
        length = _length(self.raw)
        return [
            Mistake(name, message, plain(value, self.whole))
            for name, message, value in self.slips
            if _length(value) == length and _is_sound(value)
        ]


class WorkedSolution:
    """With `rounding`, each step hands on three decimals only, as a student's paper does."""

    def __init__(self, *, rounding: bool = False) -> None:
        self.rounding = rounding
        self.answers: dict[str, Answer] = {}
        self.caveats: list[str] = []
        self.flaws = 0
        self.plot: Plot | None = None
        self._givens: list[Line] = []
        self._lines: list[Line] = []
        self._slips: list[tuple[str, str, Any]] = []

    def given(self, template: str, *arguments: Any, only: str = "") -> None:
        """A paragraph of the question."""
        self._givens.append(Line(template, arguments, only))

    def note(self, template: str, *arguments: Any, only: str = "") -> None:
        """A paragraph of the solution."""
        self._lines.append(Line(template, arguments, only))

    def caveat(self, message: str, *, only: str = "") -> None:
        """An answer exists by convention only, or not at all. Such numbers are never drawn."""
        self.caveats.append(message)
        self.flaws += 1
        self.note("@", message, only=only)

    def dull(self, condition: Any) -> None:
        """Under this condition the numbers are sound, but too easy to be drawn."""
        self.flaws += bool(condition)

    def written(self, value: Any) -> Any:
        """The value as it is carried into the next step."""
        if self.rounding:
            if isinstance(value, float):
                return np.float64(round(float(value), DECIMALS))
            if isinstance(value, np.ndarray):
                return value.round(DECIMALS)
        return value

    def step(
        self, title: str, value: Any, formula: str = "", *arguments: Any, only: str = ""
    ) -> Any:
        """Shows `title: formula = value`, and returns the value."""
        if not self.rounding and not _is_sound(value):
            raise UserError(
                f"{title}: the result is too large or not defined. Use inputs of an ordinary size."
            )
        if not formula:
            template = "@: @"
        elif isinstance(value, np.ndarray) and value.ndim == 2:
            template = f"@:\n\n$${formula} = @$$"
        else:
            template = f"@: ${formula} = @$"
        self.note(template, title, *arguments, value, only=only)
        return self.written(value)

    def answer(
        self,
        name: str,
        label: str,
        value: Any,
        formula: str = "",
        *arguments: Any,
        also: str = "",
        whole: bool = False,
        unit: str = "",
        either_sign: bool = False,
        shown: Any = True,
    ) -> Any:
        """A step that can be asked for. It shows for itself, and for the answers in `also`.

        It need not be `shown` where the step before it has given the same value.
        """
        carried = self.step(label, value, formula, *arguments, only=f"{name} {also}")
        if not shown:
            self._lines.pop()
        self._slips = []
        self.answers[name] = Answer(value, whole, unit, either_sign, len(self._lines), self._slips)
        return carried

    def remark(self, template: str, *arguments: Any) -> None:
        """What the latest answer means."""
        name = next(reversed(self.answers))
        self.note(template, *arguments, only=name)
        self.answers[name] = self.answers[name]._replace(lines_before=len(self._lines))

    def mistake(self, name: str, message: str, value: Any, *, when: Any = True) -> None:
        """A wrong way to the latest answer. `when` says whether these inputs invite it."""
        if when:
            self._slips.append((name, message, value))

    def question(self, ask: str = "") -> list[str]:
        return _set(self._givens, ask, GIVEN_DECIMALS)

    def solution(self, ask: str = "") -> list[str]:
        lines = self._lines[: self.answers[ask].lines_before] if ask else self._lines
        return _set(lines, ask, DECIMALS)


def need(condition: Any, message: str) -> None:
    if not condition:
        raise UserError(message)


def required(**inputs: Any) -> tuple[Any, ...]:
    """The inputs of one form of a calculation, none of which may be left out."""
    if missing := [name for name, value in inputs.items() if value is None]:
        raise MissingInput(f"no value for {', '.join(missing)}.")
    return tuple(inputs.values())


def one_form(**inputs: Any) -> None:
    given = [name for name, value in inputs.items() if value is not None]
    if not given:
        raise MissingInput(f"no value for {' or '.join(inputs)}.")
    need(len(given) == 1, f"give only one of {' and '.join(given)}.")


def same_length(**inputs: Any) -> int:
    lengths = {name: len(value) for name, value in inputs.items()}
    if len(set(lengths.values())) > 1:
        found = " and ".join(f"{name} has {length}" for name, length in lengths.items())
        raise UserError(f"the lengths must match, but {found}.")
    return next(iter(lengths.values()))


def plain(value: Any, whole: bool = False) -> Any:
    """As JSON holds it: without NumPy's types or binary noise, and with None for a gap."""
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, list):
        return [plain(cell, whole) for cell in value]
    if value is None or isinstance(value, str):
        return value
    if math.isnan(value):
        return None
    if whole and abs(value - round(value)) < 1e-9:
        return round(value)
    return float(f"{value:.12g}") if abs(value) >= NOISE or isinstance(value, Tiny) else 0.0


def with_gaps(values: Array) -> list[Any]:
    """A list in which a missing entry is meant. In an array it counts as a failure."""
    return [None if math.isnan(value) else value for value in values.tolist()]


def single(values: Array) -> Any:
    """The only entry or row, where there is just one."""
    return values[0] if len(values) == 1 else values


def _length(value: Any) -> int | None:
    return len(value) if isinstance(value, list | np.ndarray) else None


def _is_sound(value: Any) -> bool:
    if isinstance(value, np.ndarray):
        return all(-LARGEST < cell < LARGEST for cell in value.ravel().tolist())
    if isinstance(value, list):
        return all(map(_is_sound, value))
    return value is None or isinstance(value, str) or bool(abs(value) < LARGEST)


def _set(lines: list[Line], ask: str, decimals: int) -> list[str]:
    return [
        fill(line.template, *line.arguments, decimals=decimals)
        for line in lines
        if not ask or not line.only or ask in line.only.split()
    ]
