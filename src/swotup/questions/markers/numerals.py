"""Reads one number as a student types it: arithmetic, commas, percent, a label, a unit."""

import math
import re
from collections.abc import Collection
from contextlib import suppress
from typing import NamedTuple

from swotup.errors import UserError
from swotup.solver.expression.evaluator import CONSTANTS, evaluate
from swotup.solver.expression.functions import FUNCTIONS
from swotup.solver.expression.syntax import keyboard_form

MAX_CHARACTERS = 200
CURRENCIES = ("$", "€", "£", "¥", "₹")

_LABEL = re.compile(
    r"[^\W\d](?:[^=≈:<>!,;()]|\([^()]*\))*[=≈:]\s*|[=≈~]\s*|(?:about|approx\.?) "
    r"|(?:[a-z][\w']* ){1,3}is "
)
_SMALL_NUMBERS = "zero|one|two|three|four|five|six|seven|eight|nine|ten|eleven|twelve"
_POWERS = {"thousand": 3, "million": 6, "billion": 9}
_SPOKEN = [
    (re.compile(rf"^(?:{_SMALL_NUMBERS})\b"), lambda m: str(_SMALL_NUMBERS.split("|").index(m[0]))),
    (re.compile(rf"(?<=[0-9]) ?({'|'.join(_POWERS)})\b"), lambda m: f"e{_POWERS[m[1]]}"),
    (re.compile(r"^(?:minus|negative) "), lambda m: "-"),
    (re.compile(r"^([0-9]+) (?:out of|over|in) ([0-9]+)$"), lambda m: f"{m[1]}/{m[2]}"),
    (re.compile(r"^(-?)([0-9]+) ([0-9]{1,2} ?/ ?[0-9]+)$"), lambda m: f"{m[1]}({m[2]}+{m[3]})"),
    (re.compile(r"^([-+]?[0-9.,]+) e([-+]?[0-9]+)$"), lambda m: f"{m[1]}e{m[2]}"),
]
_RESTATED = re.compile(r"([^()]+) \(([^()]+)\)")
_PASTED = [
    (re.compile(r",\s*(?:dtype|grad_fn|device|requires_grad)=[^,)]*"), ""),
    (re.compile(r"\b(?:np|numpy|math|torch)\.log\("), "ln("),
    (re.compile(r"\b(?:np|numpy|math|torch)\."), ""),
    (re.compile(r"\b(?:float|int)(?:16|32|64)?\(([^()]*)\)"), r"\1"),
    (re.compile(r"\b(?:array|tensor|matrix)\s*\((.*)\)", re.DOTALL), r"\1"),
    (re.compile(r"^\$(.+)\$$|^`(.+)`$"), r"\1\2"),
    (re.compile(r"\\[dt]?frac\{([^{}]*)\}\{([^{}]*)\}"), r"((\1)/(\2))"),
    (re.compile(r"\\(?:times|cdot)"), "*"),
    (re.compile(r"\\(?=sqrt|pi|ln|log|exp|%)"), ""),
]
_NUMERAL = re.compile(
    r"(?<![\w.])(?:[1-9][0-9]{0,2}(?:[ '’_][0-9]{3})+(?![0-9])|[0-9]+)(?:[.,][0-9]+)*"
)
_DIGITS = r"(?:[0-9]++\.?[0-9]*+|\.[0-9]++)(?:e[-+]?[0-9]++)?"
_SHORTHAND = [
    (re.compile(r"(?<=[0-9)])\s*x\s*(?=[-0-9(.])"), "*"),
    (re.compile(r"\|([^|]+)\|"), r"abs(\1)"),
    (re.compile(r"log_\(?(2|10)\)?"), r"log\1"),
    (re.compile(rf"(sqrt|ln|exp|log2 |log10 |log )\s*({_DIGITS}|pi\b|e\b)"), r"\1(\2)"),
    (re.compile(rf"(sin|cos|tan)\s*({_DIGITS}°)"), r"\1(\2)"),
    (re.compile(rf"(?<![0-9])({_DIGITS})\s*%(?!\s*[0-9.])"), r"(\1/100)"),
    (re.compile(r"\)\s*%(?!\s*[0-9.])"), ")/100"),
]
_TAKES_ANGLE = re.compile(r"(?<![a-z])(?:sin|cos|tan)")
_TAKES_SEVERAL = re.compile(r"\b(?:max|min|choose|round|log)\s*\(")
_NOT_ARITHMETIC = re.compile(r"[<>%@:]|!=|//|\b(?:and|or|not|if)\b|(?<=[0-9.)])(?:and|or|if)\b")
_BARE = re.compile(r"[-+]?\s*[0-9]*(?:\.([0-9]*))?(?:e([-+]?[0-9]{1,3}))?\s*(%?)")
_BRACKETS = str.maketrans("[]{}", "()()")


class Reading(NamedTuple):
    value: float
    decimals: int | None = None
    """How many were typed; None for arithmetic."""
    percent: bool = False
    rounding: float = 0.0
    """Half a unit of the last figure that counts: 50 for 1200, as for 1.2e3. 0 for arithmetic."""
    slack: float = 0.0
    """How far off it may be for having been rounded in another unit: 298 K for 25 °C."""


def tidy(typed: str) -> str:
    """Returns the text in keyboard signs, without the wrapping of pasted Python or LaTeX."""
    # A raised point after a lone zero is a decimal point, and log₂8 is not log28.
    text = re.sub(r"(?<![0-9.,])0·(?=[0-9])", "0.", re.sub("[º˚]", "°", typed))
    text = keyboard_form(re.sub(r"(log[₀-₉]+)(?=[0-9.])", r"\1 ", text)).strip()
    for pattern, replacement in _PASTED:
        text = pattern.sub(replacement, text)
    return text.strip()


def read_number(text: str, units: Collection[str] = ()) -> list[Reading]:
    """Returns the readings of tidied text: one, or two for `1,585`. Raises UserError."""
    text = text.lower().strip().rstrip("=,;? ")
    while label := _LABEL.match(text):
        text = text[label.end() :]
    # In `30/40 = 0.75` the last part is the answer, but words may not hide in the others.
    *working, last = re.split("[=≈]", text)
    for part in working:
        _read(_without_unit(part, units))
    return [one._replace(percent="%" in last) for one in _read(_without_unit(last, units))]


def _without_unit(text: str, units: Collection[str]) -> str:
    text = re.sub(r"(?<=[^0-9\s])\.$|(\.[0-9]+)\.$", r"\1", text.strip())
    text = re.sub(r"\s*(?:per ?cent)$", "%", text)
    text = re.sub(r"\s*(?:°|(?<![a-z])deg(?:rees?)?(?![a-z(]))\s*", "°", text)
    for unit in units:
        stem = re.escape(
            keyboard_form(unit).lower().strip().removesuffix("s" if len(unit) > 3 else "")
        )
        # m/s² may be typed m/s^2 or m/s2.
        stem = re.sub(r"\\\^(?:\\\()?((?:\\-)?[0-9])(?:\\\))?", r"\\^?\\(?\1\\)?", stem)
        stem = re.sub("^°(?=.)", "°?", stem)
        plural = "s?" if len(unit) > 2 else ""
        text = re.sub(rf"(?<![^\W\d])\s*{stem}{plural}$", "", text)
    currency = f"[{''.join(CURRENCIES)}]"
    return re.sub(f"^([-+]?){currency}|{currency}$", r"\1", text).strip()


def _read(text: str) -> list[Reading]:
    if not text:
        raise UserError("type a number.")
    if re.fullmatch(r"\[[^\[\]()]*,[^\[\]()]*\]", text):
        raise UserError("type one number, not several.")
    text = text.translate(_BRACKETS)
    if not _TAKES_ANGLE.search(text):
        # The answer 90° is 90. Only sin(90°) needs it in radians.
        text = text.replace("°", "")
    for pattern, replacement in _SPOKEN:
        text = pattern.sub(replacement, text)
    if (both := _RESTATED.fullmatch(text)) and ("/" in text or "%" in text):
        # 3/4 (0.75) says one number twice, and is no product.
        with suppress(UserError):
            first, second = _read(both[1]), _read(both[2])
            if both[1] != both[2] and math.isclose(first[0].value, second[0].value, rel_tol=0.01):
                return first
    if _TAKES_SEVERAL.search(text):
        return [_evaluate(text)]
    # The comma in 1,585 is a thousands separator or a decimal point.
    as_thousands = _NUMERAL.sub(lambda match: _plain_numerals(match[0])[0], text)
    as_decimal = _NUMERAL.sub(lambda match: _plain_numerals(match[0])[-1], text)
    return [_evaluate(spelling) for spelling in dict.fromkeys((as_thousands, as_decimal))]


def _plain_numerals(numeral: str) -> list[str]:
    """Returns each reading of a numeral, with a decimal point and no thousands separators."""
    bare = re.sub("[ '’_]", "", numeral)
    found = []
    if re.fullmatch(r"[1-9][0-9]{0,2}(,[0-9]{3})+(\.[0-9]+)?", numeral):
        found.append(bare.replace(",", ""))
    if re.fullmatch(r"[0-9]+,[0-9]+|[1-9][0-9]{0,2}(\.[0-9]{3})+(,[0-9]+|\.[0-9]{3})", bare):
        found.append(bare.replace(".", "").replace(",", "."))
    return found or [bare]


def _evaluate(text: str) -> Reading:
    source = text
    for pattern, replacement in _SHORTHAND:
        source = pattern.sub(replacement, source)
    if _NOT_ARITHMETIC.search(source) or ("," in source and not _TAKES_SEVERAL.search(source)):
        raise UserError("type one number, or arithmetic that gives one.")
    for word in re.findall(r"(?<![\w.])[^\W\d]\w*", source):
        if word not in FUNCTIONS and word not in CONSTANTS:
            raise UserError(f'"{word}" is not a number or a function.')
    # Beyond 2^53, a float would take a wrong count for the right one.
    value = int(text) if re.fullmatch(r"-?[0-9]{16,100}", text) else evaluate(source)
    if not isinstance(value, int | float):
        raise UserError("type one number, not several.")
    if not (bare := _BARE.fullmatch(text)):
        return Reading(value)
    fraction, exponent, percent = bare.groups("")
    decimals = len(fraction) - int(exponent or 0)
    decimals += 2 if percent else 0
    zeros = len(text) - len(text.rstrip("0")) if text.lstrip("-+ ").isdecimal() else 0
    return Reading(value, decimals, rounding=10.0 ** min(zeros - decimals, 300) / 2)
