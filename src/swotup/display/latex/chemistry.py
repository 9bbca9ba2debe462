"""The plain formulas and reactions of mhchem's `\\ce`."""

import re

_SIGNS = {"+": "+", "=": "=", "->": "→", "<-": "←", "<->": "↔", "<=>": "⇌"}
_SPECIES = re.compile(
    r"(?P<count>[0-9]*+)(?P<body>(?:[A-Za-z()\[\]][0-9]*+)+?)"
    r"(?:\^?(?P<sign>[+-])|\^\{?(?P<charge>[0-9]*[+-])\}?)?(?P<state>\((?:aq|s|l|g)\))?"
)
_LOWERED = str.maketrans("0123456789", "₀₁₂₃₄₅₆₇₈₉")
_RAISED = str.maketrans("0123456789+-", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻")


def reaction(source: str) -> str:
    """Empty if it holds more than species, their counts and arrows."""
    words = list(map(_word, source.split()))
    return " ".join(words) if all(words) else ""


def _word(word: str) -> str:
    if not (found := _SPECIES.fullmatch(word)):
        return word if word.isdecimal() else _SIGNS.get(word, "")
    count, body, sign, charge, state = found.groups("")
    return count + body.translate(_LOWERED) + (sign + charge).translate(_RAISED) + state
