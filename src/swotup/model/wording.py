"""What a student learns from a card, and whether two versions of it teach the same."""

import re
from collections.abc import Iterator
from typing import NamedTuple, assert_never
from unicodedata import category, normalize

from msgspec import Struct
lazy from rapidfuzz.distance import OSA

from swotup.cardtext import cloze
from swotup.cardtext.encoding import fold
from swotup.model.notes import (
    AllOf,
    AnyNote,
    Choice,
    Cloze,
    Code,
    Expression,
    Flashcard,
    Formula,
    Number,
    Occlusion,
    Order,
    Parts,
    Solver,
    Typed,
)
from swotup.model.sides import all_sides, card_sides

_LONG_CLOZE_CHARACTERS = 1000
_WORDS_AROUND_GAP = 40
_MOST_TYPOS = 2

_LETTER = r"[^\W\d_]"
_EMPHASIS = re.compile(r"(?<![\w*])(\*{1,3}|_)(?=[^\s*_])([^*_\n]{1,500})(?<=\S)\1(?![\w*])")
_MATH = re.compile(r"\$\$|\$(?=\S)([^$\n]{1,500})(?<=\S)\$(?!\d)")
_ASIDE = re.compile(rf"(?<!\S)\(({_LETTER}(?:{_LETTER}|[ .,]){{1,200}})\)")
# Only what cannot be part of a number or a formula: 1.5, 1,000, 5!, f' and x-y stay whole.
# The mark comes first and its conditions after it, which the engine scans for far more quickly.
_PUNCTUATION = re.compile(
    rf"""[`?¿¡"«»“”„…。、،؟।.,:;!\-–—](?:(?<![.,:;!\-–—])|(?<=[.,:;])(?![\w.,:;])|(?<={_LETTER},)
    |(?<={_LETTER}{{2}}!)(?!=)|(?<={_LETTER}{{2}}[-–—])(?={_LETTER}{{2}}))""",
    re.VERBOSE,
)
_BULLET = re.compile(rf"\n *(?:[-*]|#+) (?={_LETTER}{{2}})")
_TOKEN = re.compile(rf"{_LETTER}+|\d+|\S")


class Wording(Struct, frozen=True, omit_defaults=True):
    """The text of one card. Events hold it, so its fields are stored."""

    question: str
    answer: str
    details: tuple[str, ...] = ()
    """What else decides the right answer, such as a formula's steps."""
    exact: bool = False
    """Every character of the answer counts, as in code."""


class EarlierText(NamedTuple):
    """The question and answer that a changed card had when it was last studied."""

    question: str
    answer: str


def card_wording(note: AnyNote, ordinal: int) -> Wording:
    """Returns the wording of one of a note's cards. Of a long cloze, it has the gap's passage."""
    _, question, answer = card_sides(note, ordinal)
    match note:
        case Choice() | Order():
            return Wording(question, answer)
        case Flashcard() | Occlusion():
            return Wording(question, answer, exact=bool(note.case))
        case Cloze():
            return Wording(_around_gap(question, note, ordinal), answer, exact=bool(note.case))
        case Typed():
            return Wording(question, answer, note.accepted[1:], exact=bool(note.case))
        case AllOf():
            names = tuple(name for item in note.items for name in item[1:])
            return Wording(question, answer, names, exact=bool(note.case))
        case Code():
            return Wording(question, answer, note.accepted[1:], exact=True)
        case Solver() | Expression():
            return Wording(question, answer, exact=True)
        case Number():
            return Wording(question, f"{answer} {note.unit}".strip(), exact=True)
        case Formula():
            details = tuple(_formula_details(note))
            return Wording(question, f"{answer} {note.unit}".strip(), details, exact=True)
        case Parts():
            parts = [card_wording(one.note, all_sides(one.note)[0].ordinal) for one in note.parts]
            own = (detail for part in parts for detail in (part.answer, *part.details))
            exact = bool(note.case) or any(part.exact for part in parts)
            return Wording(question, answer, (*_formula_details(note), *own), exact)
        case _:
            assert_never(note)


def earlier_text(before: Wording, after: Wording) -> EarlierText | None:
    """Returns the text before an edit, or None if the edit was trivial.

    Case, spacing, punctuation, markup and a typo in the question are trivial.
    """
    if before == after:
        return None
    kept = {_spacing_removed(detail) for detail in (after.answer, *after.details)}
    if lost := [detail for detail in before.details if _spacing_removed(detail) not in kept]:
        return EarlierText(before.question, f"{before.answer} ({'; '.join(lost)})")
    if _is_same_answer(before, after) and _is_same_question(before.question, after.question):
        return None
    return EarlierText(before.question, before.answer)


def tokens(text: str) -> list[str]:
    """Returns the words, numbers and symbols of a text, without markup and punctuation."""
    text = normalize("NFC", text).replace("’", "'")
    if "*" in text or "_" in text:
        text = _EMPHASIS.sub(r"\2", text)
    text = _MATH.sub(r"\1", text)
    if "(" in text:
        text = _ASIDE.sub(r"\1", text)
    return _TOKEN.findall(_PUNCTUATION.sub(" ", _BULLET.sub(" ", f"\n{text}")))


def _around_gap(front: str, note: Cloze, ordinal: int) -> str:
    if len(front) <= _LONG_CLOZE_CHARACTERS:
        return front
    gap = cloze.placeholder(cloze.hidden_gaps(note.text, ordinal)[0])
    at = front.find(gap)
    before = front[max(at - _LONG_CLOZE_CHARACTERS, 0) : at].split()[-_WORDS_AROUND_GAP:]
    after = front[at : at + _LONG_CLOZE_CHARACTERS].split()[:_WORDS_AROUND_GAP]
    return " ".join(before + after)


def _formula_details(note: Formula | Parts) -> Iterator[str]:
    yield from (f"{name} = {formula}" for name, formula in note.steps.items())
    for name, given in note.given.items():
        yield from (f"{name} = {value}" for value in given.one_of)


def _spacing_removed(text: str) -> tuple[str, ...]:
    return tuple(_TOKEN.findall(text))


def _is_same_answer(before: Wording, after: Wording) -> bool:
    if before.exact or after.exact:
        return _spacing_removed(before.answer) == _spacing_removed(after.answer)
    old, new = tokens(before.answer), tokens(after.answer)
    if old == new:
        return True
    is_code_or_math = all(re.search("[`$]", text) for text in (before.answer, after.answer))
    return not is_code_or_math and _without_idle_case(old) == _without_idle_case(new)


def _without_idle_case(words: list[str]) -> list[str]:
    """Returns the words in lower case, but for symbols and units such as Co, kHz and 5 Cal."""
    is_shouted = "".join(words).isupper() and any(len(word) > 4 for word in words)
    result = []
    for index, word in enumerate(words):
        is_unit = index > 0 and words[index - 1].isdigit() and len(word) <= 4
        is_before_word = index + 1 < len(words) and len(words[index + 1]) > 2
        is_ordinary = word.istitle() and (len(word) > 2 or is_before_word)
        is_idle = is_shouted or is_ordinary or (word.isupper() and len(word) > 2)
        result.append(word.lower() if is_idle and not is_unit else word)
    return result


def _is_same_question(before: str, after: str) -> bool:
    old, new = (
        [word for word in tokens(fold(text)) if word not in "()'" and category(word[0]) != "Mn"]
        for text in (before, after)
    )
    if "".join(old) == "".join(new):
        return True
    if len(old) != len(new):
        return False
    differing = [pair for pair in zip(old, new, strict=True) if pair[0] != pair[1]]
    return len(differing) <= _MOST_TYPOS and all(_is_typo(*pair) for pair in differing)


def _is_typo(word: str, other: str) -> bool:
    """Says whether two words differ by one slip. Not at the start: typical is not atypical."""
    if not (word + other).isalpha() or OSA.distance(word, other, score_cutoff=1) > 1:
        return False
    if sorted(word) == sorted(other):
        return len(word) > 2
    return word[0] == other[0] and max(len(word), len(other)) > 3
