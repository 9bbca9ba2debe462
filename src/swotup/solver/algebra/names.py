"""The names in a formula: their spellings, and how run-together ones such as nRT are split."""

import re
import unicodedata
from collections.abc import Collection, Iterator
from enum import Enum, auto
from typing import NamedTuple

from swotup.solver.expression.syntax import keyboard_form

_GREEK_NAMES = (
    "alpha beta gamma delta epsilon zeta eta theta iota kappa lambda mu nu xi omicron pi rho "
    "sigma tau upsilon phi chi psi omega"
)
_LOWER_GREEK = dict(zip(_GREEK_NAMES.split(), "αβγδεζηθικλμνξοπρστυφχψω", strict=True))
_LETTERS = _LOWER_GREEK | {name.title(): letter.upper() for name, letter in _LOWER_GREEK.items()}
_LETTERS["hbar"] = "ħ"
_SPELT = str.maketrans({letter: name for name, letter in _LETTERS.items()})

TRIGONOMETRIC = [name + h for name in ("sin", "cos", "tan", "sec", "csc", "cot") for h in ("", "h")]
_PLAIN_FUNCTIONS = (
    "sqrt cbrt exp ln log log_ log2 log10 abs sign floor ceil factorial choose max min sigmoid "
    "relu erf normal_cdf frac"
)
_FUNCTION_SPELLINGS = {
    **{name: name for name in (*TRIGONOMETRIC, *_PLAIN_FUNCTIONS.split())},
    **{prefix + name: f"a{name}" for name in TRIGONOMETRIC for prefix in ("a", "arc")},
    **{f"ar{name}": f"a{name}" for name in ("sinh", "cosh", "tanh")},
    **dict.fromkeys(("binomial", "binom", "comb", "ncr"), "choose"),
    **{"cosec": "csc", "cosech": "csch", "sgn": "sign", "lg": "log10", "ceiling": "ceil"},
    **{"fact": "factorial", "dfrac": "frac", "tfrac": "frac"},
}
_LONGEST_FUNCTION = max(map(len, _FUNCTION_SPELLINGS))

ACCENTS = {"\u0302": "hat", "\u0304": "bar", "\u0305": "bar", "\u0303": "tilde", "\u0307": "dot"}
_ACCENT_NAMES = "|".join(dict.fromkeys(ACCENTS.values()))
_ACCENTED = re.compile(f"[{''.join(ACCENTS)}]")
_ACCENT_COMMAND = re.compile(rf"\\?\b({_ACCENT_NAMES}) ?[({{] ?\\?([^\W\d_]+) ?[)}}]")
_SUBSCRIPT = re.compile("[₀-₉ₐ-ₜᵢ-ᵥⱼ]+")
_BRACED_SUBSCRIPT = re.compile(r"(?<!log)_[({]\\?(\w+)[)}]")
_LETTER = rf"({'|'.join(sorted(_LETTERS, key=len, reverse=True))}|[^\W\d_])"
# In x_iy_i, the y starts the next name.
_SYMBOL = re.compile(rf"{_LETTER}(?:_?([0-9]+|{_ACCENT_NAMES})|_([^\W_]+)(?!_))?('*)")
_DIGITS = re.compile(r"[0-9]+(?:\.[0-9]+)?")

_UNKNOWN_COST = 10.0


class TokenKind(Enum):
    NUMBER = auto()
    NAME = auto()
    FUNCTION = auto()
    SIGN = auto()


class Token(NamedTuple):
    kind: TokenKind
    text: str
    spaced: bool = False
    """Whether a space stands before it."""


def plain_spelling(text: str) -> str:
    """Returns the text in keyboard signs, with `x₁` and `x_{1}` as `x_1`, and `ŷ` as `y_hat`."""
    text = _ACCENT_COMMAND.sub(r" \2_\1 ", text)
    if not text.isascii():
        text = text.replace("≠", "!=").replace("′", "'").replace("’", "'").replace("″", "''")
        text = _ACCENTED.sub(lambda m: f"_{ACCENTS[m[0]]} ", unicodedata.normalize("NFD", text))
        text = keyboard_form(_SUBSCRIPT.sub(r"_\g<0> ", text).replace("π", "\0"))
    return _BRACED_SUBSCRIPT.sub(r"_\1 ", text).replace("\0", "π")


def canonical(name: str) -> str:
    """Returns the one spelling that stands for a name: `θ_0` for `theta0` and for `θ₀`."""
    name = plain_spelling(name).strip()
    symbol = _SYMBOL.fullmatch(name)
    return _symbol_name(symbol) if symbol else name


def _symbol_name(symbol: re.Match[str]) -> str:
    letter, index, word, primes = symbol.groups("")
    subscript = _LETTERS.get(word, word) or index
    return _LETTERS.get(letter, letter) + (f"_{subscript}" if subscript else "") + primes


class Vocabulary:
    """The variables of a card, by every spelling. It splits words into them."""

    def __init__(self, variables: Collection[str], hidden_functions: Collection[str] = ()) -> None:
        self.variables = frozenset(variables)
        self._hidden_functions = hidden_functions
        self._spellings = {"pi": "π", "π": "π", "e": "e"}
        for name in sorted(variables):
            for spelling in (name, name.translate(_SPELT)):
                self._spellings[spelling.replace("_", "")] = self._spellings[spelling] = name
        self._longest = max(_LONGEST_FUNCTION, *map(len, self._spellings))

    def split(self, word: str) -> list[Token]:
        """Returns the tokens of a word, with as few unknown names as can be, or [] if none fit."""
        best: dict[int, tuple[float, list[Token]]] = {len(word): (0, [])}
        for start in reversed(range(len(word))):
            options = [
                (cost + best[end][0], [token, *best[end][1]])
                for end, cost, token in self._tokens_at(word, start)
                if end in best
            ]
            if options:
                best[start] = min(options, key=lambda option: option[0])
        return best[0][1] if 0 in best else []

    def _tokens_at(self, word: str, start: int) -> Iterator[tuple[int, float, Token]]:
        """Yields the end, the cost and the token of each reading that starts at this place."""
        for end in range(min(start + self._longest, len(word)), start, -1):
            piece = word[start:end]
            if piece in self._spellings:
                yield end, 1, Token(TokenKind.NAME, self._spellings[piece])
            elif piece.lower() == "pi":
                yield end, 3, Token(TokenKind.NAME, "π")
            elif piece.lower() in _FUNCTION_SPELLINGS and piece not in self._hidden_functions:
                function = Token(TokenKind.FUNCTION, _FUNCTION_SPELLINGS[piece.lower()])
                # Asin is A sin, even before A is known.
                if piece.islower() or not function.text.startswith("a") or function.text == "abs":
                    yield end, 1.5 if piece.islower() else 3, function
        if symbol := _SYMBOL.match(word, start):
            yield symbol.end(), _UNKNOWN_COST, Token(TokenKind.NAME, _symbol_name(symbol))
        elif digits := _DIGITS.match(word, start):
            yield digits.end(), _UNKNOWN_COST, Token(TokenKind.NUMBER, digits[0])
