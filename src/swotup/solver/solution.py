"""The worked solution into which a calculation writes its question, steps, answers and mistakes.

Text is kept as templates and formatted only when it is shown, as most draws are never shown.
"""

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from swotup.errors import UserError
from swotup.model.notes import Plot
from swotup.solver.exercise import DECIMALS, NOISE, Exercise, Mistake, Step, Value
from swotup.solver.formatting import cells
from swotup.solver.formula.givens import MAX_ENTRIES
from swotup.solver.notation import MarkdownTable, TinyFloat, fill

type Array = NDArray[Any]
GIVEN_DECIMALS = 6
LARGEST = 1e15


class MissingInput(UserError):
    """The inputs are too few. A card draws the rest; `solve` asks for them."""


class _Paragraph(NamedTuple):
    template: str
    arguments: tuple[Any, ...]
    only: str
    """The answers that it serves, separated by spaces. Empty: every later answer."""

    def serves(self, ask: str) -> bool:
        return not ask or not self.only or ask in self.only.split()

    def result(self) -> Any:
        """Returns the value that the line ends in, or None if it has none that could be typed."""
        is_equation = self.template.endswith(("= @$", "= @$$"))
        if not (is_equation or self.template == "@: @"):
            return None
        value = self.arguments[-1]
        if isinstance(value, tuple) or (is_equation and isinstance(value, str)):
            return None
        return value if len(cells(json_value(value))) <= MAX_ENTRIES else None

    def tabulates(self, value: Value) -> bool:
        """Returns whether the line holds a table with this value as a column."""
        tables = (one for one in self.arguments if isinstance(one, MarkdownTable))
        return any(
            isinstance(column, list | np.ndarray) and json_value(column) == value
            for table in tables
            for column in table.columns.values()
        )


class WorkedAnswer(NamedTuple):
    """A value that can be asked for, with the mistakes that lead to other values."""

    raw: Any
    whole: bool
    unit: str
    either_sign: bool
    lines_before: int
    raw_mistakes: list[tuple[str, str, Any]]

    def value(self) -> Value:
        value: Value = json_value(self.raw, self.whole)
        return value

    def mistakes(self) -> list[Mistake]:
        """Returns the mistakes whose values are finite and as long as the answer."""
        length = _length(self.raw)
        return [
            Mistake(name, message, json_value(value, self.whole))
            for name, message, value in self.raw_mistakes
            if _length(value) == length and _is_in_range(value)
        ]


class WorkedSolution:
    """Collects what one run of a calculation writes.

    With `rounding`, each step passes on only three decimals, as a student's work on paper does.
    """

    def __init__(self, *, rounding: bool = False) -> None:
        self.rounding = rounding
        self.answers: dict[str, WorkedAnswer] = {}
        self.caveats: list[str] = []
        self.flaws = 0
        self.plot: Plot | None = None
        self._givens: list[_Paragraph] = []
        self._lines: list[_Paragraph] = []
        self._latest_mistakes: list[tuple[str, str, Any]] = []

    def given(self, template: str, *arguments: Any, only: str = "") -> None:
        """Adds a paragraph to the question: for all answers, or `only` for those named."""
        self._givens.append(_Paragraph(template, arguments, only))

    def note(self, template: str, *arguments: Any, only: str = "") -> None:
        """Adds a paragraph to the solution: for all later answers, or `only` for those named."""
        self._lines.append(_Paragraph(template, arguments, only))

    def caveat(self, message: str, *, only: str = "") -> None:
        """Warns that an answer is undefined or a mere convention. Draws avoid such inputs."""
        self.caveats.append(message)
        self.flaws += 1
        self.note("@", message, only=only)

    def too_easy_if(self, condition: Any) -> None:
        """Makes draws avoid these inputs if the condition holds. They are still valid."""
        if condition:
            self.flaws += 1

    def carry(self, value: Any) -> Any:
        """Returns the value as the next step uses it: rounded if `rounding` is on."""
        if self.rounding:
            if isinstance(value, float):
                return np.float64(round(float(value), DECIMALS))
            if isinstance(value, np.ndarray):
                return value.round(DECIMALS)
        return value

    def step(
        self, title: str, value: Any, formula: str = "", *arguments: Any, only: str = ""
    ) -> Any:
        """Adds the step `title: formula = value`, and returns the value for the next step."""
        if not self.rounding and not _is_in_range(value):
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
        return self.carry(value)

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
        """Adds a step that can be asked for by `name`, and returns its value for the next step.

        It is also a step of the answers named in `also`. `shown=False` omits a repeated value.
        """
        carried = self.step(label, value, formula, *arguments, only=f"{name} {also}")
        if not shown:
            self._lines.pop()
        self._latest_mistakes = []
        self.answers[name] = WorkedAnswer(
            value, whole, unit, either_sign, len(self._lines), self._latest_mistakes
        )
        return carried

    def remark(self, template: str, *arguments: Any) -> None:
        """Adds a paragraph that interprets the latest answer."""
        name = next(reversed(self.answers))
        self.note(template, *arguments, only=name)
        self.answers[name] = self.answers[name]._replace(lines_before=len(self._lines))

    def mistake(self, name: str, message: str, value: Any, *, when: Any = True) -> None:
        """Adds a wrong value for the latest answer. `when` says whether these inputs allow it."""
        if when:
            self._latest_mistakes.append((name, message, value))

    def question(self, ask: str = "") -> list[str]:
        """Returns the question's paragraphs as Markdown, for one answer or for all."""
        return _format_paragraphs(self._givens, ask, GIVEN_DECIMALS)

    def solution(self, ask: str = "") -> list[str]:
        """Returns the solution's paragraphs as Markdown, for one answer or for all."""
        lines = self._lines[: self.answers[ask].lines_before] if ask else self._lines
        return _format_paragraphs(lines, ask, DECIMALS)

    def steps_to_ask(self, ask: str) -> list[Step]:
        """Returns each line of a solution that ends in a value, with the answer last.

        The other lines go above the step that follows them, unless they give its value away.
        """
        wanted = self.answers[ask]
        steps: list[Step] = []
        notes: list[_Paragraph] = []
        for line in self._lines[: wanted.lines_before]:
            if line.serves(ask) and line.result() is None:
                notes.append(line)
            elif line.serves(ask):
                steps.append(self._step_to_ask(line, notes))
                notes = []
        if not steps or steps[-1].exercise.value != wanted.value():
            steps.append(self._step_to_ask(_Paragraph("Answer: @", (wanted.raw,), ""), notes))
        return steps

    def _step_to_ask(self, line: _Paragraph, notes: list[_Paragraph]) -> Step:
        *others, raw = line.arguments
        plain = WorkedAnswer(raw, False, "", False, 0, [])
        answer = next((one for one in self.answers.values() if one.raw is raw), plain)
        value = answer.value()
        context = _format_paragraphs([n for n in notes if not n.tabulates(value)], "", DECIMALS)
        exercise = Exercise(
            prompt="\n\n".join([*context, fill(line.template, *others, "?")]),
            value=value,
            mistakes=tuple(answer.mistakes()),
            either_sign=answer.either_sign,
        )
        return Step(exercise, fill(line.template, *line.arguments))


def need(condition: Any, message: str) -> None:
    """Raises a UserError with the message unless the condition holds."""
    if not condition:
        raise UserError(message)


def required(**inputs: Any) -> tuple[Any, ...]:
    """Returns the inputs' values, or raises MissingInput if any is None."""
    if missing := [name for name, value in inputs.items() if value is None]:
        raise MissingInput(f"no value for {', '.join(missing)}.")
    return tuple(inputs.values())


def one_form(**inputs: Any) -> None:
    """Raises a UserError unless exactly one of these alternative inputs is given."""
    given = [name for name, value in inputs.items() if value is not None]
    if not given:
        raise MissingInput(f"no value for {' or '.join(inputs)}.")
    need(len(given) == 1, f"give only one of {' and '.join(given)}.")


def same_length(**inputs: Any) -> int:
    """Returns the length that the inputs share, or raises a UserError if they differ."""
    lengths = {name: len(value) for name, value in inputs.items()}
    if len(set(lengths.values())) > 1:
        found = " and ".join(f"{name} has {length}" for name, length in lengths.items())
        raise UserError(f"the lengths must match, but {found}.")
    return next(iter(lengths.values()))


def json_value(value: Any, whole: bool = False) -> Any:
    """Converts a value for JSON: no NumPy types or rounding noise, and None for nan."""
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, list):
        return [json_value(cell, whole) for cell in value]
    if value is None or isinstance(value, str):
        return value
    if math.isnan(value):
        return None
    if whole and abs(value - round(value)) < 1e-9:
        return round(value)
    return float(f"{value:.12g}") if abs(value) >= NOISE or isinstance(value, TinyFloat) else 0.0


def with_gaps(values: Array) -> list[Any]:
    """Returns a list with None for each nan, since a step refuses an array that holds nan."""
    return [None if math.isnan(value) else value for value in values.tolist()]


def single(values: Array) -> Any:
    """Returns the only entry or row if there is just one, and otherwise the whole array."""
    return values[0] if len(values) == 1 else values


def _length(value: Any) -> int | None:
    return len(value) if isinstance(value, list | np.ndarray) else None


def _is_in_range(value: Any) -> bool:
    if isinstance(value, np.ndarray):
        return all(-LARGEST < cell < LARGEST for cell in value.ravel().tolist())
    if isinstance(value, list):
        return all(map(_is_in_range, value))
    return value is None or isinstance(value, str) or bool(abs(value) < LARGEST)


def _format_paragraphs(lines: list[_Paragraph], ask: str, decimals: int) -> list[str]:
    return [
        fill(line.template, *line.arguments, decimals=decimals)
        for line in lines
        if line.serves(ask)
    ]
