"""Converts from the unit that a student typed to the unit of the card."""

import math
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import islice, product
from typing import NamedTuple

from swotup.errors import UserError
from swotup.questions.units.registry import Unit, meanings, meanings_in_any_case, run_together
from swotup.questions.units.syntax import Factor, parse_unit

MAX_FACTORS = 10
MAX_MEANINGS = 16

_CAPITALS_COUNT = "capitals count in a unit: m is milli and M mega, b is a bit and B a byte."
_MAY_END_IN_SECONDS = ("ms", "kms", "kgs", "mols", "rads")
_UNKNOWN = "?"
"""Starts the name of the dimension that an unknown word, such as `cells`, has to itself."""
_ABOUT_TEMPERATURE = re.compile(r"(?i)temperat|°[CF]|celsius|fahrenheit|boil|melt|freez")
_ABOUT_A_CHANGE = re.compile(
    r"(?i)[Δ∆]|\\delta|by how|how (?:much|many degrees)|differ|change|\brise|increase|decrease|drop"
    r"|\bfall|elevation|depression|warmer|hotter|colder|cooler|interval|range"
)


class Conversion(NamedTuple):
    scale: float = 1.0
    offset: float = 0.0

    def apply(self, value: float) -> float:
        """Returns the value in the card's unit, without the noise of binary arithmetic."""
        if self == Conversion():
            return value
        converted = value * self.scale + self.offset
        return 0.0 if abs(converted) < abs(self.offset) * 1e-12 else float(f"{converted:.14g}")

    @property
    def is_prefix(self) -> bool:
        """Whether it only moves the decimal point."""
        return not self.offset and is_power_of_ten(self.scale)


def is_power_of_ten(ratio: float, within: float = 1e-9) -> bool:
    return 0 < ratio < math.inf and abs(math.remainder(math.log10(ratio), 1)) < within


@lru_cache(maxsize=64)
def find_conversion(typed: str, unit: str, prompt: str = "") -> Conversion | None:
    """Returns how to convert `typed` to `unit`, or None if their dimensions differ.

    Raises UserError if that cannot be told. The prompt shows whether a temperature may be a change.
    """
    factors = parse_unit(typed)
    if _spelling(factors) == _spelling(parse_unit(unit)):
        return Conversion()
    if unit in ("C", "F") and _ABOUT_TEMPERATURE.search(prompt):
        unit = f"°{unit}"
    wanted = list(_units(unit, is_typed=False))
    if not wanted or any(name.startswith(_UNKNOWN) for name in wanted[0].dimension):
        # `150 km` may or may not answer a card in `million km`.
        failure = UserError(f"give the answer in {unit}.")
    else:
        failure = None
    if wanted and wanted[0].zero and typed.lower() in ("°", "deg", "degree", "degrees"):
        return Conversion()
    offered = list(_units(typed, is_typed=True))
    for have, want in product(offered, wanted):
        if have.converts_to(want):
            scale = float(f"{have.scale / want.scale:.15g}")
            if not 1e-100 < scale < 1e100:
                break
            is_misspelt = any(isinstance(f.base, str) and not meanings(f.base) for f in factors)
            if scale != 1 and is_misspelt and typed.lower() == unit.lower():
                raise UserError(_CAPITALS_COUNT)
            if have.zero is None or want.zero is None or have.zero == want.zero:
                return Conversion(scale)
            if typed in ("C", "F") and not want.zero:
                raise UserError(f"write °{typed} for degrees.")
            if _ABOUT_A_CHANGE.search(prompt):
                raise UserError(f"give it in {unit}: a change of temperature converts differently.")
            return Conversion(scale, (have.zero - want.zero) / want.scale)
    if failure:
        raise failure
    # The k of `4.7k` may be no kelvin in the wrong case.
    is_stray_letter = len(factors) == 1 and factors[0].base in ("k", "a")
    if is_stray_letter or all(_UNKNOWN in "".join(have.dimension) for have in offered):
        is_miscased = typed.lower() == unit.lower()
        raise UserError(_CAPITALS_COUNT if is_miscased else f'"{typed}" is not a known unit.')
    return None


def _spelling(factors: list[Factor]) -> list[tuple[str | float, float]]:
    return [(base, -power if is_divisor else power) for base, power, is_divisor in factors]


def _units(text: str, *, is_typed: bool) -> Iterator[Unit]:
    """Yields what a unit may mean, the likeliest first. A card's has only its likeliest reading."""
    for left_to_right in (False, True) if is_typed and "*" in text else (False,):
        factors = parse_unit(text, left_to_right=left_to_right)
        if not 0 < len(factors) <= MAX_FACTORS:
            return
        choices = [_meanings(factor, is_typed=is_typed) for factor in factors]
        for chosen in islice(product(*choices), MAX_MEANINGS):
            # Only a temperature that stands alone has a zero: J/°C is J/K.
            unit, *others = chosen
            for other in others:
                unit = unit.times(other)
            if 0 < unit.scale < math.inf:
                yield unit


def _meanings(factor: Factor, *, is_typed: bool) -> list[Unit]:
    """Returns what one factor may mean, with its power applied."""
    base, power, is_divisor = factor
    if isinstance(base, float):
        products = [[Unit(base)]]
    else:
        own_dimension = frozendict({_UNKNOWN + base.lower().removesuffix("s"): 1.0})
        products = _products(base, factor, is_typed=is_typed) or [[Unit(1, own_dimension)]]
    sign, units = -1 if is_divisor else 1, []
    for *before, last in products:
        # The power in `ms^-2` belongs to the last symbol alone.
        with suppress(OverflowError):
            unit = last if sign == power == 1 else Unit().times(last, sign * power)
            for other in before:
                unit = unit.times(other, sign)
            units.append(unit)
    return units


def _products(word: str, factor: Factor, *, is_typed: bool) -> list[list[Unit]]:
    """Returns the units that a word may stand for, each as a product of one or more."""
    whole = [[unit] for unit in meanings(word)]
    if word in ("C", "F") and is_typed:
        return [*whole, meanings(f"°{word}")]
    # `mN` is never m·N, but these few are written for products: ms^-2, W/mK, kg/ms and Tm/A.
    is_product = word == "Tm" or (word in _MAY_END_IN_SECONDS and factor.power < 0)
    if factor.is_divisor and word in ("mK", "Kmol"):
        is_product = True
    if whole and not is_product and not (factor.is_divisor and word in _MAY_END_IN_SECONDS):
        return whole
    split = [[meanings(part)[0] for part in parts] for parts in run_together(word)]
    whole = whole or [[unit] for unit in meanings_in_any_case(word)]
    if is_product:
        guesses = split + whole
    elif word[0] in "Kk" or word in _MAY_END_IN_SECONDS:  # `Km` is sooner km than K·m
        guesses = whole + split
    else:
        guesses = split or whole
    return guesses if is_typed else guesses[:1]
