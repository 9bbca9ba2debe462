"""Marks a typed number, vector or matrix, and says what went wrong."""

import math
import re
from collections.abc import Collection
from itertools import batched
from typing import Any, NamedTuple

from swotup.cardtext.encoding import fold
from swotup.errors import UserError
from swotup.questions.markers.numerals import MAX_CHARACTERS, Reading, read_number, tidy
from swotup.questions.markers.vectors import Shape, loose_split, splits
from swotup.questions.question import Outcome, Verdict
from swotup.solver.exercise import DECIMALS, Exercise
from swotup.solver.expression.functions import FUNCTIONS
from swotup.solver.formatting import cells, shape_of, typed_form
from swotup.solver.tolerance import Tolerance, default_tolerance

SHOWN_DECIMALS = 6
CHARACTERS_PER_ENTRY = 20

_LABEL_NOUN = re.compile(r"^(?:class|cluster|label|point|feature|model|group|centroid) ")
_MISSING = ("missing", "nan", "na", "n/a", "none", "null", "?")


class _TypedEntry(NamedTuple):
    text: str
    readings: list[Reading]
    """Empty for a label or a missing value."""


def describe_shape(shape: Shape, noun: str = "number") -> str:
    if len(shape) == 2:
        return f"a {shape[0]} × {shape[1]} matrix, with ; between rows"
    if shape in ((), (1,)):
        return f"a {noun}"
    return f"{shape[0]} {noun}s, separated by commas"


class NumberMarker:
    def __init__(
        self,
        exercise: Exercise,
        allowed: Tolerance = default_tolerance,
        units: Collection[str] = (),
    ) -> None:
        self._exercise, self._allowed = exercise, allowed
        self._units = [*filter(None, (exercise.unit, *units))]
        self._shape, self._cells = shape_of(exercise.value), cells(exercise.value)
        self._longest = max(MAX_CHARACTERS, CHARACTERS_PER_ENTRY * len(self._cells))
        self._has_labels = any(isinstance(cell, str) for cell in self._cells)
        self._right_answers = [self._cells]
        if exercise.either_sign:
            self._right_answers.append([-cell for cell in self._cells])

    def decimals(self) -> int:
        """Returns the fewest decimals, from three, with which the shown answer is correct."""
        reals = [cell for cell in self._cells if isinstance(cell, float)]
        enough = (
            decimals
            for decimals in range(DECIMALS, 15)
            if all(self._is_within(float(typed_form(real, decimals)), real) for real in reals)
        )
        return next(enough, 15)

    def mark(self, typed: str, *, final: bool = False) -> Verdict:
        try:
            entries = self._read(typed)
        except UserError as error:
            return Verdict(Outcome.RETRY, _as_sentence(error))
        right = min(self._right_answers, key=lambda right: len(self._wrong_places(entries, right)))
        off, read_as = self._wrong_places(entries, right), self._read_as(entries, right)
        if not off:
            return Verdict(Outcome.CORRECT, read_as=read_as)
        for mistake in self._exercise.mistakes:
            wrong = cells(mistake.value)
            if len(wrong) == len(right) and not self._wrong_places(entries, wrong):
                message = f"{mistake.message} {self._describe_places(off)}".strip()
                return Verdict(Outcome.WRONG, message, read_as, mistake.name)
        hints = [self._near_miss_hint(entries[place], right[place]) for place in off]
        if all(hints) and not final:
            return Verdict(Outcome.RETRY, hints[0], read_as, near=True)
        message = self._common_mistake(entries, right) or self._describe_places(off)
        return Verdict(Outcome.WRONG, message, read_as)

    def unreadable(self, typed: str) -> str:
        try:
            self._read(typed)
        except UserError as error:
            return _as_sentence(error)
        return ""

    def preview(self, typed: str) -> str:
        if self._has_labels or len(typed) > self._longest:
            return ""
        try:
            entries = self._read(typed)
        except UserError:
            try:
                so_far = loose_split(tidy(typed)) if self._shape else []
                entries = [self._read_entry(text) for text in so_far if text]
            except UserError:
                return ""
        readings = [entry.readings[0] for entry in entries if entry.readings]
        if all(reading.decimals is not None for reading in readings):
            return ""
        return ", ".join(typed_form(reading.value, SHOWN_DECIMALS) for reading in readings)

    def _read(self, typed: str) -> list[_TypedEntry]:
        if len(typed) > self._longest:
            raise UserError(f"that is too long. Type at most {self._longest:,} characters.")
        text, failure = tidy(typed), None
        for texts in splits(text, self._shape) if text else ():
            try:
                return [self._read_entry(text) for text in texts]
            except UserError as error:
                failure = failure or error
        noun = "value" if self._has_labels else "number"
        raise failure or UserError(f"type {describe_shape(self._shape, noun)}.")

    def _read_entry(self, text: str) -> _TypedEntry:
        if None in self._cells and text.lower() in _MISSING:
            return _TypedEntry(text, [])
        try:
            return _TypedEntry(text, read_number(text, self._units))
        except UserError:
            if self._has_labels and text:
                return _TypedEntry(text, [])
            raise

    def _is_within(self, typed: float, right: float, times: int = 1) -> bool:
        """Tests the tolerance, with room for binary noise: 0.752 lies within 0.002 of 0.75."""
        noise = min(abs(right) * 1e-12, 0.1) if isinstance(right, int) else abs(right) * 1e-12
        return abs(typed - right) <= times * self._allowed(right) * (1 + 1e-9) + noise

    def _matches(self, entry: _TypedEntry, right: Any) -> bool:
        if right is None:
            return entry.text.lower() in _MISSING
        if isinstance(right, str):
            typed = _label_key(entry.text)
            return _label_key(right) in (typed, _LABEL_NOUN.sub("", typed))
        return any(self._is_within(reading.value, right) for reading in entry.readings)

    def _wrong_places(self, entries: list[_TypedEntry], right: list[Any]) -> list[int]:
        return [i for i, entry in enumerate(entries) if not self._matches(entry, right[i])]

    def _near_miss_hint(self, entry: _TypedEntry, right: Any) -> str:
        """Returns what to say to a near miss, or "" if the entry is not one."""
        if not isinstance(right, int | float):
            return ""
        for value, decimals, percent in entry.readings:
            coarser = (
                isinstance(right, float)
                and decimals is not None
                and abs(value) not in (0, 1)
                and abs(value - right) <= 0.5000001 * 10.0 ** -max(decimals, -300)
            )
            if coarser:
                return "That is rounded too far. Give more digits."
            if self._is_within(value, right, times=2):
                return "Close. Keep more digits in each step, and try once more."
            if percent or not right:
                continue
            if self._exercise.unit == "%" and self._is_within(value * 100, right):
                return "Give it as a percentage."
            is_share = isinstance(right, float) and abs(right) <= 1 and not self._exercise.unit
            if is_share and self._is_within(value / 100, right):
                return "Is that a percentage? Add the % sign, or give a decimal."
        return ""

    def _describe_places(self, off: list[int]) -> str:
        if len(self._cells) == 1:
            return ""
        if len(off) == len(self._cells):
            return "Every entry is off."
        if len(self._shape) == 2:
            places = (divmod(place, self._shape[1]) for place in off)
            return f"Off: {'; '.join(f'row {r + 1}, column {c + 1}' for r, c in places)}."
        *others, last = (str(place + 1) for place in off)
        if others:
            return f"Entries {', '.join(others)} and {last} are off."
        return f"Entry {last} is off."

    def _common_mistake(self, entries: list[_TypedEntry], right: list[Any]) -> str:
        """Names a flipped sign, a transposed matrix or a wrong order, or returns ""."""
        if not all(isinstance(cell, int | float) for cell in right):
            return ""
        if not self._wrong_places(entries, [-cell for cell in right]):
            return "The sign is the wrong way round."
        if len(self._shape) == 2:
            columns = self._shape[1]
            transposed = [cell for column in range(columns) for cell in right[column::columns]]
            if not self._wrong_places(entries, transposed):
                return "Rows and columns are swapped."
        in_order = sorted(entries, key=lambda e: e.readings[0].value if e.readings else math.inf)
        if not self._wrong_places(in_order, sorted(right)):
            return "Right numbers, in the wrong order."
        return ""

    def _read_as(self, entries: list[_TypedEntry], right: list[Any]) -> str:
        shown = []
        for entry, cell in zip(entries, right, strict=True):
            values = [reading.value for reading in entry.readings]
            if values and isinstance(cell, int | float):
                shown.append(typed_form(min(values, key=lambda v: abs(v - cell)), SHOWN_DECIMALS))
            else:
                shown.append(entry.text)
        width = self._shape[-1] if self._shape else 1
        return "; ".join(", ".join(row) for row in batched(shown, width, strict=False))


def _label_key(text: str) -> str:
    return " ".join(fold(text).strip("\"'. ").split())


def _as_sentence(error: UserError) -> str:
    text = str(error)
    return text if text.split()[0] in FUNCTIONS else text[0].upper() + text[1:]
