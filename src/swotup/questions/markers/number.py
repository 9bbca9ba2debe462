"""Marks a typed number, vector or matrix, and says what went wrong."""

import math
import re
from collections.abc import Collection
from itertools import batched
from typing import Any, NamedTuple

from msgspec import Struct

from swotup.cardtext.encoding import fold
from swotup.errors import UserError
from swotup.questions.markers.numerals import CURRENCIES, MAX_CHARACTERS, Reading, read_number, tidy
from swotup.questions.markers.vectors import Shape, loose_split, splits
from swotup.questions.question import Outcome, Verdict
from swotup.solver.exercise import DECIMALS, Exercise
from swotup.solver.expression.functions import FUNCTIONS
from swotup.solver.formatting import cells, shape_of, typed_form
from swotup.solver.tolerance import Tolerance, default_tolerance, round_to_figures
lazy from swotup.questions.markers.quantities import Quantity, ends_in_a_unit, read_quantity
lazy from swotup.questions.units.convert import is_power_of_ten
lazy from swotup.questions.units.registry import preload
lazy from swotup.questions.units.syntax import split_unit

SHOWN_DECIMALS = 6
CHARACTERS_PER_ENTRY = 20

_LABEL_NOUN = re.compile(r"^(?:class|cluster|label|point|feature|model|group|centroid) ")
_MISSING = ("missing", "nan", "na", "n/a", "none", "null", "?")


class _TypedEntry(Struct, frozen=True):
    text: str
    readings: list[Reading]
    """In the card's unit. Empty for a label or a missing value."""
    quantity: Quantity | None = None
    """Set if a unit was typed."""


class Strictness(NamedTuple):
    """What a card asks for beyond its tolerance."""

    sig_figs: int = 0
    unit_required: bool = False
    same_unit: bool = False
    allows_slack: bool = True
    """Whether an answer may be rounded in another unit. A card's own tolerance rules it out."""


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
        nouns: Collection[str] = (),
        strictness: Strictness | None = None,
    ) -> None:
        """`nouns` are words of the question that may follow a number, as in "12 students"."""
        self._exercise, self._allowed, self._nouns = exercise, allowed, nouns
        self._strictness = strictness or Strictness()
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
        if message := self._wrong_dimension(entries, right):
            return Verdict(Outcome.WRONG, message, read_as)
        value = self._value(entries, right)
        if not off:
            return Verdict(Outcome.CORRECT, read_as=read_as, value=value)
        for mistake in self._exercise.mistakes:
            wrong = cells(mistake.value)
            if len(wrong) == len(right) and not self._wrong_places(entries, wrong):
                message = f"{mistake.message} {self._describe_places(off)}".strip()
                return Verdict(Outcome.WRONG, message, read_as, mistake.name, value=value)
        hints = [self._near_miss_hint(entries[place], right[place]) for place in off]
        if all(hints) and not final:
            return Verdict(Outcome.RETRY, hints[0], read_as, near=True)
        fault = self._unit_or_number(entries[off[0]], right[off[0]])
        message = self._common_mistake(entries, right) or f"{fault} {self._describe_places(off)}"
        return Verdict(Outcome.WRONG, message.strip(), read_as, value=value)

    def unreadable(self, typed: str) -> str:
        try:
            self._read(typed)
        except UserError as error:
            return _as_sentence(error)
        return ""

    def preview(self, typed: str) -> str:
        if self._has_labels or len(typed) > self._longest:
            return ""
        unit = ""
        if self._exercise.unit:
            preload(self._exercise.unit)
            # The value shows in the unit typed, which tells nothing and needs no conversion.
            typed, unit = split_unit(tidy(typed))
            if any(split_unit(entry)[1] for entry in loose_split(typed)):
                return ""
        try:
            entries = self._read_entries(typed)
        except UserError:
            try:
                so_far = loose_split(tidy(typed)) if self._shape else []
                entries = [self._read_entry(text) for text in so_far if text]
            except UserError:
                return ""
        readings = [entry.readings[0] for entry in entries if entry.readings]
        if all(reading.decimals is not None for reading in readings):
            return ""
        values = ", ".join(typed_form(reading.value, SHOWN_DECIMALS) for reading in readings)
        return f"{values} {unit}".strip()

    def _read(self, typed: str) -> list[_TypedEntry]:
        """Returns the entries of an answer that is fit to be marked. Raises UserError."""
        entries, unit = self._read_entries(typed), self._exercise.unit
        for entry in entries:
            if entry.quantity is None:
                if unit and self._strictness.unit_required:
                    raise UserError("give the unit too.")
            elif _is_converted(entry) and (self._strictness.same_unit or self._is_given(entry)):
                raise UserError(f"give it in {unit}.")
        return entries

    def _is_given(self, entry: _TypedEntry) -> bool:
        """Tests whether an entry copies the question, as `2 km` does for "2 km in metres?"."""
        number, unit = split_unit(entry.text)
        pattern = rf"(?<![\w.,]){re.escape(number)}\s*{re.escape(unit)}(?![\w/^])"
        return bool(re.search(pattern, tidy(self._exercise.prompt)))

    def _read_entries(self, typed: str) -> list[_TypedEntry]:
        if len(typed) > self._longest:
            raise UserError(f"that is too long. Type at most {self._longest:,} characters.")
        text, failure = tidy(typed), None
        shared_unit = ""
        if self._shape and self._exercise.unit:
            numbers, last = split_unit(text)
            # A closing T is the tesla or a transposition.
            if last != "T" or self._exercise.unit.endswith("T"):
                text, shared_unit = numbers, last
        for texts in splits(text, self._shape) if text else ():
            try:
                return [self._read_entry(text, shared_unit) for text in texts]
            except UserError as error:
                failure = failure or error
        noun = "value" if self._has_labels else "number"
        raise failure or UserError(f"type {describe_shape(self._shape, noun)}.")

    def _read_entry(self, text: str, shared_unit: str = "") -> _TypedEntry:
        if None in self._cells and text.lower() in _MISSING:
            return _TypedEntry(text, [])
        unit, prompt = self._exercise.unit, self._exercise.prompt
        try:
            if not unit:
                return _TypedEntry(text, read_number(text, self._nouns))
            quantity = read_quantity(text, unit, prompt, self._nouns, shared_unit)
            return _TypedEntry(text, quantity.readings, quantity if quantity.unit else None)
        except UserError:
            if self._has_labels and text:
                return _TypedEntry(text, [])
            if not unit and ends_in_a_unit(text):
                raise UserError("this card takes no unit. Type the number alone.") from None
            raise

    def _is_within(self, typed: float, right: float, times: int = 1) -> bool:
        """Tests the tolerance, with room for binary noise: 0.752 lies within 0.002 of 0.75."""
        figures = self._strictness.sig_figs
        if figures and round_to_figures(typed, figures) == round_to_figures(right, figures):
            return True
        noise = min(abs(right) * 1e-12, 0.1) if isinstance(right, int) else abs(right) * 1e-12
        return abs(typed - right) <= times * self._allowed(right) * (1 + 1e-9) + noise

    def _matches(self, entry: _TypedEntry, right: Any) -> bool:
        if right is None:
            return entry.text.lower() in _MISSING
        if isinstance(right, str):
            typed = _label_key(entry.text)
            return _label_key(right) in (typed, _LABEL_NOUN.sub("", typed))
        return any(
            self._is_within(reading.value, right) or self._is_rounded_fairly(reading, right)
            for reading in entry.readings
        )

    def _is_rounded_fairly(self, reading: Reading, right: float) -> bool:
        """Tests whether a value is the answer, rounded to enough figures in another unit."""
        figures, slack = self._strictness.sig_figs, reading.slack
        has_enough = not figures or abs(reading.value) >= 2 * slack * 10 ** (figures - 1)
        return self._strictness.allows_slack and has_enough and abs(reading.value - right) < slack

    def _wrong_dimension(self, entries: list[_TypedEntry], right: list[Any]) -> str:
        """Describes the first unit that cannot be converted to the card's, or returns ""."""
        for entry, cell in zip(entries, right, strict=True):
            if entry.quantity and entry.quantity.conversion is None:
                lead = "The number is right, but the" if self._matches(entry, cell) else "The"
                units = f"`{entry.quantity.unit}` does not convert to {self._exercise.unit}"
                return f"{lead} unit has the wrong dimension: {units}."
        return ""

    def _unit_or_number(self, entry: _TypedEntry, right: Any) -> str:
        """Says whether a wrong entry's prefix, unit or number is at fault, if it has a unit."""
        quantity = entry.quantity
        if not (quantity and quantity.conversion and isinstance(right, int | float)):
            return ""
        value, conversion = entry.readings[0].value, quantity.conversion
        if self._is_right_unconverted(entry, right):
            fault = "prefix" if conversion.is_prefix else "unit"
            return f"The number is right for {self._exercise.unit}, but the {fault} is wrong."
        if conversion.is_prefix and right and is_power_of_ten(value / right, within=0.001):
            return "The digits are right, but the prefix or the power of ten is wrong."
        return "The unit fits, but the number is wrong."

    def _is_right_unconverted(self, entry: _TypedEntry, right: float) -> bool:
        typed = entry.quantity.typed_readings if entry.quantity and _is_converted(entry) else []
        return any(self._is_within(reading.value, right) for reading in typed)

    def _wrong_places(self, entries: list[_TypedEntry], right: list[Any]) -> list[int]:
        return [i for i, entry in enumerate(entries) if not self._matches(entry, right[i])]

    def _near_miss_hint(self, entry: _TypedEntry, right: Any) -> str:
        """Returns what to say to a near miss, or "" if the entry is not one."""
        if not isinstance(right, int | float) or self._is_right_unconverted(entry, right):
            return ""
        for reading in entry.readings:
            value = reading.value
            if (
                _is_converted(entry)
                and re.search("B|byte", entry.text)
                and _is_binary(value, right)
            ):
                return "Here a kB is 1000 B, and a KiB is 1024 B. Try once more."
            coarser = (
                (isinstance(right, float) or _is_converted(entry))
                and abs(value) not in (0, 1)
                and abs(value - right) <= 1.0000002 * reading.rounding
            )
            if coarser:
                return "That is rounded too far. Give more digits."
            if self._is_within(value, right, times=2):
                return "Close. Keep more digits in each step, and try once more."
            if reading.percent or entry.quantity or not right:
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

    def _value(self, entries: list[_TypedEntry], right: list[Any]) -> Any:
        """Returns the typed numbers in the answer's shape, or None if an entry is no number."""
        values = list(map(_nearest_reading, entries, right, strict=True))
        if None in values:
            return None
        if len(self._shape) == 2:
            return [list(row) for row in batched(values, self._shape[1], strict=True)]
        return values if self._shape else values[0]

    def _read_as(self, entries: list[_TypedEntry], right: list[Any]) -> str:
        shown = []
        for entry, cell in zip(entries, right, strict=True):
            value = _nearest_reading(entry, cell)
            shown.append(entry.text if value is None else typed_form(value, SHOWN_DECIMALS))
        width = self._shape[-1] if self._shape else 1
        numbers = "; ".join(", ".join(row) for row in batched(shown, width, strict=False))
        quantities = [entry.quantity for entry in entries if entry.quantity]
        if not quantities:
            return numbers
        unconverted = (quantity.unit for quantity in quantities if quantity.conversion is None)
        return with_unit(numbers, next(unconverted, self._exercise.unit))


def with_unit(shown: str, unit: str) -> str:
    if unit in CURRENCIES and re.fullmatch(r"-?[0-9.,]+", shown):
        return f"-{unit}{shown[1:]}" if shown[0] == "-" else unit + shown
    return shown + unit if unit in ("", "%", "°") else f"{shown} {unit}"


def _is_binary(value: float, right: float) -> bool:
    """Tests whether two values differ as 1024 does from 1000, for up to four prefixes."""
    return any(math.isclose(value, right * 1.024**steps) for steps in range(-4, 5))


def _is_converted(entry: _TypedEntry) -> bool:
    conversion = entry.quantity.conversion if entry.quantity else None
    return conversion is not None and (conversion.scale != 1 or conversion.offset != 0)


def _nearest_reading(entry: _TypedEntry, right: Any) -> float | None:
    if not (entry.readings and isinstance(right, int | float)):
        return None
    return min((reading.value for reading in entry.readings), key=lambda value: abs(value - right))


def _label_key(text: str) -> str:
    return " ".join(fold(text).strip("\"'. ").split())


def _as_sentence(error: UserError) -> str:
    text = str(error)
    return text if text.split()[0] in FUNCTIONS else text[0].upper() + text[1:]
