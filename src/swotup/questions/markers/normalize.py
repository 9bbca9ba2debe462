"""Reduces a typed answer to what counts, and recognises plurals and typos."""

import re
import unicodedata
from functools import lru_cache
from itertools import accumulate

lazy from rapidfuzz.distance import OSA

from swotup.cardtext.encoding import fold
from swotup.cardtext.spans import MATH, spans

type Words = tuple[str, ...]

MIN_TYPO_LETTERS = 6

_SIGNS = str.maketrans(
    dict.fromkeys("−–—‐‑‒־", "-")
    | dict.fromkeys("‘’ʼ´′", "'")
    | dict.fromkeys('"“”„‚«»‹›「」『』《》ـ`¿¡\u200b\u200c\u200d\u200e\u200f\u2060\ufeff\u00ad', "")
    | dict.fromkeys("。、…・،؛؟۔।॥", " ")
    | {"×": "*", "·": "*", "≤": "<=", "≥": ">=", "≠": "!=", "œ": "oe", "Œ": "Oe"}
)
_GREEK = "[\u0370-\u03ff\u1f00-\u1fff]"
_GREEK_WORD = re.compile(_GREEK + "{3}")
GREEK_LETTER = re.compile(f"(?<!{_GREEK})[Α-ΡΣ-Ωα-ω](?!{_GREEK})")
_MICRO = re.compile("[µμ](?=[A-Za-z])")
_SUPERSCRIPT = re.compile("[⁰¹²³⁴-⁹⁺⁻ⁿᵀ]+")
_LETTER = r"[^\W\d_]"
_LATEX = [
    (re.compile(r"\\[dt]?frac\{([^{}]*)\}\{([^{}]*)\}"), r"(\1)/(\2)"),
    (re.compile(r"\((\\?\w+)\)(?=/)|(?<=/)\((\\?\w+)\)"), r"\1\2"),
    (re.compile(r"\\(?:cdot|times)"), "*"),
    (re.compile(r"\\sqrt\{([^{}]*)\}"), r"sqrt(\1)"),
    (re.compile(r"\\(?:text|mathrm|left|right)\b|\\[()\[\],]|[$\\{}]"), ""),
]
_IGNORED = [
    # Emphasis and escapes are the card's Markdown.
    (re.compile(r"(?<![^\s(])(\*\*?)(\w[^*]*(?<=\w))\1(?![\w*])|\\([*$|_])"), r"\2\3"),
    # 1,000 is 1000, but 2 3 is not 23.
    (
        re.compile(r"(?<![\d.,])[1-9]\d{0,2}(?:(?:, ?| )\d{3})+(?!\d)"),
        lambda m: re.sub("[, ]", "", m[0]),
    ),
    (re.compile(r"(?<=\d)\s+(?=\d)"), ","),
    (re.compile(r"(?<![\w'])'([^']+)'(?!\w)"), r"\1"),
    # A quote goes, but the prime in f'(x) and the apostrophe in we're stay.
    (re.compile(rf"(\b{_LETTER}'++(?!\w)|(?<=\w)'(?=\w))|'"), r"\1"),
    # So do the signs in 0.5, 3:1, n! and x[1:].
    (
        re.compile(
            rf"((?<=\d)[,:;]\s*(?=[-.]?\d)|(?<![^\W\d])\.(?=\d)|::"
            r"|(?:(?<!\w\w-)\b[A-Za-z]|[\d)])!)"
            rf"|[.,;:!?]+(?=\s|$|{_LETTER})"
        ),
        lambda match: match[1] or " ",
    ),
]
# A dash with a space before it and none after, as in `slope -1`, is no hyphen.
_HYPHEN = re.compile(rf"\b(\w++)(?:\s++-\s++|-\s*+)(?=(\w+)( {_LETTER}{{2}})?)")
_TERM = re.compile(rf"\d+{_LETTER}?|{_LETTER}\d*")
_MARKS = "[\u0300-\u036f\u0591-\u05c7\u064b-\u0655\u0670]"
_WORD = re.compile(rf"[^\W_](?:'?[^\W_]|{_MARKS})*|\S")


@lru_cache(maxsize=256)
def spellings(text: str) -> tuple[Words, ...]:
    """Returns the words and signs of each reading of the text, with their case and marks."""
    for span in reversed(spans(text)):
        if span.kind == MATH:
            math = text[span.start : span.end]
            for pattern, replacement in _LATEX:
                math = pattern.sub(replacement, math)
            text = text[: span.start] + math + text[span.end :]
    # R² is R^2, and R2 as well, but 3² is not 32.
    raised = _SUPERSCRIPT.sub(r"^\g<0>", text)
    forms = dict.fromkeys((raised, re.sub(r"(?<=\d)[⁰¹²³⁴-⁹⁻]+", r"^\g<0>", text)))
    forms[_MICRO.sub("u", raised)] = None
    return tuple(filter(None, map(_words, forms)))


def _words(text: str) -> Words:
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text.translate(_SIGNS))
        if not _GREEK_WORD.search(text):
            text = GREEK_LETTER.sub(_letter_name, text)
    text = text.translate(_SIGNS)
    for pattern, replacement in _IGNORED:
        text = pattern.sub(replacement, text)  # type: ignore[call-overload]
    return tuple(_WORD.findall(_HYPHEN.sub(_hyphen_or_minus, text)))


def _letter_name(match: re.Match[str]) -> str:
    name = unicodedata.name(match[0]).split()[-1].lower().replace("lamda", "lambda")
    return name.title() if match[0].isupper() else name


def _hyphen_or_minus(match: re.Match[str]) -> str:
    """Keeps a minus, as in `n-1`, and makes a space of a hyphen, as in `k-means` or `k-d tree`."""
    left, right, word_follows = match.groups()
    terms = _TERM.fullmatch(left) and _TERM.fullmatch(right)
    minus = terms and not (word_follows and (left + right).isalpha())
    return f"{left}-" if minus else f"{left} "


def _joined(words: Words, *, case: bool) -> str:
    return "".join(words) if case else "".join(words).casefold()


def nearly_equal(typed: Words, expected: Words, *, case: bool = False, typos: bool = True) -> bool:
    """Returns whether the words match, ignoring spacing, plurals and (optionally) typos."""
    text = _joined(typed, case=case)
    breaks = set(accumulate(len(_joined((word,), case=case)) for word in typed))
    reached = {0}
    for index, written in enumerate(expected):
        word = _joined((written,), case=case)
        long_word_follows = any(len(after) > 2 for after in expected[index + 1 : index + 2])
        ends = {start + len(word) for start in reached if text.startswith(word, start)}
        for start in reached:
            for end in range(start + len(word) - 2, start + len(word) + 3):
                # A lone letter, as in `vitamin A`, is a word and never part of a typo.
                whole = (end in breaks or long_word_follows) and end - 1 not in breaks
                if (
                    whole
                    and start < end <= len(text)
                    and _is_plural_or_typo(text[start:end], word, written, typos)
                ):
                    ends.add(end)
        reached = ends
        if not reached:
            break
    return len(text) in reached


def has_short_typo(typed: Words, expected: Words) -> bool:
    """Returns whether one word of four or five letters has a typo, which may well be a word too."""
    pairs = zip(typed, expected, strict=False)
    differing = [(mine.lower(), word) for mine, word in pairs if mine.lower() != word.lower()]
    if len(typed) != len(expected) or len(differing) != 1:
        return False
    [(mine, written)] = differing
    word = written.lower()
    is_plain = len(word) >= 4 and written[1:] == word[1:] and (mine + word).isalpha()
    is_close = mine[:2] == word[:2] or sorted(mine) == sorted(word)
    return is_plain and is_close and OSA.distance(mine, word) == 1


def _is_plural_or_typo(typed: str, word: str, written: str, typos: bool) -> bool:
    # `its` is not the plural of `it`, but `PCs` is that of `PC`.
    has_plural = len(word) > 2 or written.isupper()
    if (has_plural and _is_plural(typed, word)) or (
        (len(typed) > 2 or written[:2].isupper())
        and (_is_plural(word, typed) and not written.endswith("S"))
    ):
        return True
    if not typos or len(word) < MIN_TYPO_LETTERS or typed[:2] != word[:2]:
        return False
    if not (typed + word).isalpha() or any(map(str.isupper, written[1:])):
        return False

    # A difference of case or accent alone reaches this point only where the card says it counts.
    return fold(typed) != fold(word) and 1 in (
        OSA.distance(typed, word),
        OSA.distance(typed, f"{word}s"),
    )


def _is_plural(plural: str, singular: str) -> bool:
    if len(singular) < 2 or not singular[-1].isalpha():
        return False
    if singular[-1] == "y" and plural == f"{singular[:-1]}ies":
        return True
    hissing = singular.endswith(("s", "x", "z", "ch", "sh"))
    return (hissing and plural == f"{singular}es") or (
        singular[-1] != "s" and plural == f"{singular}s"
    )
