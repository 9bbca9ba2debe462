"""Parses a unit as people write it into words and their powers. It knows no unit's meaning."""

import re
from fractions import Fraction
from typing import NamedTuple

from swotup.solver.expression.functions import FUNCTIONS
from swotup.solver.expression.syntax import keyboard_form

MAX_UNIT_CHARACTERS = 60

_DEGREE = r"(?:°|\bdeg(?:rees?|s)?)"
_SPELLINGS = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"^\$(.+)\$$", r"\1"),
        (r"\\(?:mathrm|text|rm)|\.$", ""),
        (r"\\[,;! ]|~|_|\bof\b", " "),
        (r"\\Omega", "Ω"),
        (r"\\mu\s*", "μ"),
        (r"\^?\{?\\circ\b\}?|^o(?=[CF]$)", "°"),
        (r"\*\*", "^"),
        (r"(?i)\bper ?cent\b", "%"),
        (rf"(?i)(?:{_DEGREE} ?)?\b(?:celsius|centigrade)\b|{_DEGREE} ?C\b|\bC°", "°C"),
        (rf"(?i)(?:{_DEGREE} ?)?\bfahrenheit\b|{_DEGREE} ?F\b", "°F"),
        (rf"(?i){_DEGREE} ?(?:K|kelvin)\b", "K"),
        (r"(?:[Δ∆]|\bdelta) ?(?=°|K\b|kelvin)", "Δ"),
        (r"(?i)\b(mm|cm|in) (Hg)\b", r"\1\2"),
        (r"(?i)\b(giga|mega|kilo|centi|milli|micro|nano|electron|light)[- ](?=[a-z])", r"\1"),
        (r"\b([kM])[- ](?=[oO]hm|Ω)", r"\1"),
        (r"(?i)\b(nautical|astronomical|fluid|metric) (?=[a-z])", r"\1_"),
        (r"(?i)\b(?:square|sq\.?) (\w+)", r"\1^2"),
        (r"(?i)\b(?:cubic|cu\.?) (\w+)", r"\1^3"),
        (r"(?i) squared\b", "^2"),
        (r"(?i) cubed\b", "^3"),
        (r"(?i)\bper\b|^1 ?/", "/"),
        (r"\b([kKMGT]i?|k|m|g)?([bB])ps\b", r"\1\2/s"),
        (r"(?i)\b(?:kph|kmph|kmh)\b(?!\^|-)", "km/h"),
        (r"(?i)\bdollars?\b", "$"),
        (r"(?i)\beuros?\b", "€"),
        (r"(?i)\bbpm\b", "beats/min"),
    )
]
_BRACKETS = str.maketrans("[]{}", "()()")
_NUMBER = r"[0-9]{1,6}(?:\.[0-9]{1,6})?"
_TOKEN = re.compile(
    r"\s*(?:(?P<sign>[*/(]|[-.](?=[^\W\d]))"
    rf"|(?:(?P<word>Δ?°?[^\W\d]+|[°%‰$€£¥₹])|(?P<number>{_NUMBER})|\))"
    r"(?:\s*\^\s*(?P<power>[-+]?[0-9]{1,2}(?:\.5)?)"
    r"|\s*\^\s*\((?P<bracketed>[-+]?[0-9]{1,2}(?:\.5|/2)?)\)"
    r"|(?<![0-9])(?P<attached>-?[1-9]))?(?![0-9]))"
)
_ARITHMETIC = {"pi", "e", "E", "x", "X", "thousand", "million", "billion"} | (
    FUNCTIONS.keys() - {"min", "degrees", "radians"}
)
_UNIT_START = re.compile(
    r"(?<![^\W\d])(?<![\^°\\])(?:[^\W\d]|[°%‰]|\\[a-zO]|(?:(?<= )1)?[/(\[][ (]*[^\W\d])"
)
_BRACKETED_AMOUNT = re.compile(r"(-?)\((-?[0-9.]+[ *]*[^\W\d][^()]*)\)(/.*)?")
_ANGLE_ARGUMENT = re.compile(r"(?:sin|cos|tan)\s*[0-9.]+$")


class Factor(NamedTuple):
    base: str | float
    """A word, or a number as in `L/100 km`."""
    power: float
    is_divisor: bool = False
    """Whether it stands after a slash. `power` then holds the exponent as written."""


def parse_unit(text: str, *, left_to_right: bool = False) -> list[Factor]:
    """Returns the factors of a unit, or none if the text is not shaped like one.

    All that follows a slash divides, as in `J/kg K`. With `left_to_right`, a `*` ends the divisor.
    """
    if len(text) > MAX_UNIT_CHARACTERS:
        return []
    text = keyboard_form(re.sub("[º˚]", "°", text)).strip()
    for pattern, replacement in _SPELLINGS:
        text = pattern.sub(replacement, text)
    text = text.translate(_BRACKETS).strip()
    factors: list[Factor] = []
    enclosing: list[tuple[list[Factor], bool]] = []
    divides, previous, position = False, "", 0
    while token := _TOKEN.match(text, position):
        sign, position = token["sign"], token.end()
        power = float(Fraction(token["power"] or token["bracketed"] or token["attached"] or 1))
        if sign == "(":
            enclosing.append((factors, divides))
            factors, divides = [], False
        elif sign:
            if previous and previous != "(":
                return []
            divides = sign == "/" or (divides and not (left_to_right and sign == "*"))
        elif token["word"]:
            factors.append(Factor(token["word"], power, divides))
        elif token["number"]:
            opens_divisor = previous == "(" and enclosing[-1][1]
            if not (previous in ("*", "/") or opens_divisor) or not float(token["number"]):
                return []
            factors.append(Factor(float(token["number"]), power, divides))
        elif enclosing and not previous:
            inner, (factors, divides) = factors, enclosing.pop()
            factors += [Factor(f.base, f.power * power, f.is_divisor != divides) for f in inner]
        else:
            return []
        previous = sign or ""
    return [] if position < len(text) or enclosing or previous else factors


def split_unit(text: str) -> tuple[str, str]:
    """Splits tidied text into a number and the unit after it, which is "" if there is none."""
    if bracketed := _BRACKETED_AMOUNT.fullmatch(text):
        # As in (3*m)/s.
        number, unit = split_unit(bracketed[2])
        if unit and parse_unit(unit := unit + (bracketed[3] or "")):
            return f"-({number})" if bracketed[1] else number, unit
    for start in _UNIT_START.finditer(text, max(1, len(text) - MAX_UNIT_CHARACTERS)):
        number, unit = text[: start.start()], text[start.start() :]
        if unit[0] == "°" and _ANGLE_ARGUMENT.search(number):
            continue
        words = [factor.base for factor in parse_unit(unit) if isinstance(factor.base, str)]
        if words and _ARITHMETIC.isdisjoint(words):
            return number.rstrip().removesuffix("*").rstrip(), unit.removesuffix(".")
    return text, ""
