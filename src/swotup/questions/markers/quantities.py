"""Reads a number with a unit, as a value in the card's unit."""

import math
import re
from collections.abc import Collection
from contextlib import suppress
from typing import NamedTuple

from swotup.errors import UserError
from swotup.questions.markers.numerals import CURRENCIES, Reading, read_number
from swotup.questions.units.convert import Conversion, find_conversion
from swotup.questions.units.registry import is_listed
from swotup.questions.units.syntax import parse_unit, split_unit

MIN_CONVERTED_FIGURES = 3

_LAST_AMOUNT = re.compile(r"([0-9.]+ ?[a-zA-Z]+),? ?(?:and )?([0-9]+(?:\.[0-9]+)?)")


class Quantity(NamedTuple):
    readings: list[Reading]
    """In the card's unit, or as typed if they cannot be converted."""
    typed_readings: list[Reading]
    unit: str = ""
    """As typed."""
    conversion: Conversion | None = Conversion()
    """None if the dimension is wrong."""


def read_quantity(
    text: str, unit: str, prompt: str, nouns: Collection[str] = (), shared_unit: str = ""
) -> Quantity:
    """Reads tidied text as an answer in `unit`. Raises UserError.

    `nouns` may follow the number and mean nothing. `shared_unit` stood after a whole vector.
    """
    *working, last = re.split("[=≈]", text.rstrip("=,;? "))
    number, typed_unit = split_unit(last.strip())
    if len(unit) > len(typed_unit) > 0 and last.endswith(f" {unit}"):
        # The card's unit may start with a number's word, as `million km` does.
        number, typed_unit = last.removesuffix(unit), unit
    sign = next((sign for sign in CURRENCIES if sign in number), "")
    if sign and (_is_known(unit) or any(other in unit for other in CURRENCIES)):
        if sign not in unit:
            readings = read_number(text, [typed_unit] if typed_unit else [])
            return Quantity(readings, readings, sign, None)
        if typed_unit.startswith(("/", "per ")):
            typed_unit = f"{sign} {typed_unit}"
    if typed_unit := typed_unit or shared_unit:
        try:
            number = " = ".join([*(split_unit(part.strip())[0] for part in working), number])
            return _converted(number, typed_unit, unit, prompt)
        except UserError:
            with suppress(UserError):
                readings = read_number(text, [noun for noun in nouns if not is_listed(noun)])
                if not shared_unit and not _is_known(unit):
                    return Quantity(readings, readings, typed_unit)
            raise
    with suppress(UserError):
        readings = read_number(text)
        return Quantity(readings, readings, sign)
    # A unit of an unusual shape, such as `kg (at 20 °C)`, is taken off as it is written.
    readings = read_number(text, [unit, *nouns])
    return Quantity(readings, readings, unit)


def ends_in_a_unit(text: str) -> bool:
    """Returns whether the text is a number and a common unit. It never loads Pint."""
    number, unit = split_unit(text)
    with suppress(UserError):
        return _is_known(unit) and bool(read_number(number))
    return False


def _is_known(unit: str) -> bool:
    words = [factor.base for factor in parse_unit(unit) if isinstance(factor.base, str)]
    return bool(words) and all(map(is_listed, words))


def _converted(number: str, typed_unit: str, unit: str, prompt: str) -> Quantity:
    if mixed := _LAST_AMOUNT.fullmatch(number):
        # As in 1 h 30 min.
        larger, larger_unit = split_unit(mixed[1])
        step = find_conversion(larger_unit, typed_unit) if larger_unit else None
        if step and step.scale > 1 and not step.offset:
            number = f"{step.apply(read_number(larger)[0].value)} + {mixed[2]}"
    typed = [one._replace(percent=typed_unit == "%") for one in read_number(number)]
    conversion = find_conversion(typed_unit, unit, prompt)
    if conversion is None:
        return Quantity(typed, typed, typed_unit, None)
    readings = [_in_card_unit(reading, conversion) for reading in typed]
    if not all(math.isfinite(reading.value) for reading in readings):
        raise UserError("a number is too large.")
    return Quantity(readings, typed, typed_unit, conversion)


def _in_card_unit(reading: Reading, conversion: Conversion) -> Reading:
    slack = 0.0
    if reading.decimals is not None and not conversion.is_prefix:
        last_place = 10.0 ** -max(reading.decimals, -300)
        if abs(reading.value) >= last_place * 10 ** (MIN_CONVERTED_FIGURES - 1):
            slack = last_place / 2 * conversion.scale
    return reading._replace(
        value=conversion.apply(reading.value),
        rounding=reading.rounding * conversion.scale,
        slack=slack,
    )
