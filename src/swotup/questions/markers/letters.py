"""Tells how two spellings of the same letters differ: in case, in marks or in script."""

import re
import unicodedata
from enum import Enum
from functools import lru_cache

from swotup.model.notes import WordNote
from swotup.questions.markers.normalize import Words

FORGIVABLE, NEAR, WRONG = 1, 2, 3
"""How much a slip weighs. `lenient` forgives the first sort; the first two get a retry."""


class Slip(Enum):
    """A way in which a typed answer differs from an accepted one, and what to say about it."""

    CAPITALS = FORGIVABLE, "Check the capitals: they change what this symbol means."
    ACCENT = FORGIVABLE, "Check the accents and special letters."
    SCRIPT = FORGIVABLE, "Check the script: hiragana or katakana?"
    APOSTROPHE = FORGIVABLE, "Check the apostrophes."
    PLURAL = FORGIVABLE, "Check the endings."
    TYPO = FORGIVABLE, "Check the spelling."
    ARTICLE = FORGIVABLE, "Check the start: is a small word missing, or one too many?"
    LEAD_IN = FORGIVABLE, "Type the answer alone, without a lead-in."
    SHORT_TYPO = NEAR, "Check each letter."
    OTHER_ARTICLE = NEAR, "Check the article."
    PART = NEAR, "That is a part of it. Type the whole answer."
    EXTRA_WORDS = NEAR, "Type the answer alone, with no other words."
    OTHER_SYMBOL = WRONG, "With those capitals it is another symbol."
    CASE_COUNTS = WRONG, "Letter case counts on this card."
    ACCENTS_COUNT = WRONG, "Accents count on this card."

    def __init__(self, weight: int, advice: str) -> None:
        self.weight, self.advice = weight, advice


# Hebrew and Arabic vowel points, Russian stress, and the dots of ё. All patterns read NFD.
_UNWRITTEN = re.compile(
    "[\u0591-\u05bd\u05bf\u05c1\u05c2\u05c4\u05c5\u05c7\u064b-\u0652\u0670]"
    "|(?i:(?<=[аеиоуыэюяіє\u0308])\u0301|(?<=е)\u0308)"
)
# The marks of й and が make other letters, so they are not among these.
_ACCENT = re.compile("(?<=[A-Za-zΑ-ω])[\u0300-\u036f]+|[\u0653-\u0655]")
_SPECIAL = str.maketrans("øØłŁđĐħı", "oOlLdDhi") | str.maketrans({"æ": "ae", "Æ": "Ae", "ß": "ss"})
_DIGRAPHS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "ø": "oe", "å": "aa"}) | str.maketrans(
    {"Ä": "Ae", "Ö": "Oe", "Ü": "Ue", "Ø": "Oe", "Å": "Aa"}
)
_HIRAGANA = {code: code - 0x60 for code in range(ord("ァ"), ord("ヶ") + 1)}
_KATAKANA = re.compile("[ァ-ヶ]")
_TURKISH = str.maketrans("Iİ", "ıi")
_APOSTROPHE = re.compile(r"(?<=\w)'(?=\w)")

_ELEMENTS = (
    "A[cglmrstu]|B[aehikr]?|C[adeflmnorsu]?|D[bsy]|E[rsu]|F[elmr]?|G[ade]|H[efgos]?|I[nr]?|Kr?"
    "|L[airuv]|M[cdgnot]|N[abdehiop]?|O[gs]?|P[abdmortu]?|R[abefghnu]|S[bcegimnr]?|T[abcehilms]"
    "|U|V|W|Xe|Yb?|Z[nr]"
)
_COMPOUND = re.compile(rf"\d*(?:(?:{_ELEMENTS})\d*)+")
_UNIT = re.compile(r"\d*([GMkmunp]?(?:Hz|Pa|eV|Wh|mol|Sv|Gy|bps|Bps|[AbBCFgHJmMNsSTVW])|[Mm][Ll])")
_GENOTYPE = re.compile(r"(?:([A-HJ-WYZ])\1)+", re.IGNORECASE)


def bare(word: str, *, every_mark: bool = False) -> str:
    """Returns a word without accents and apostrophes, in hiragana for katakana. Case is kept."""
    word = _APOSTROPHE.sub("", word) if "'" in word else word
    if word.isascii():
        return word
    if every_mark:
        word = "".join(
            each[0] if each[0].isalpha() else each for each in clusters(_decomposed(word))
        )
    word = _ACCENT.sub("", _UNWRITTEN.sub("", _decomposed(word)))
    return unicodedata.normalize("NFC", word).translate(_SPECIAL).translate(_HIRAGANA)


@lru_cache(maxsize=1024)
def bare_words(words: Words, *, every_mark: bool = False, digraphs: bool = False) -> Words:
    """Returns each word `bare`. With `digraphs`, ü becomes ue."""
    written = (word.translate(_DIGRAPHS) if digraphs else word for word in words)
    return tuple(bare(word, every_mark=every_mark) for word in written)


def clusters(text: str) -> list[str]:
    """Splits text into characters, each with the marks that follow it."""
    found: list[str] = []
    for character in text:
        if found and unicodedata.combining(character):
            found[-1] += character
        else:
            found.append(character)
    return found


def letter_slips(typed: Words, expected: Words, note: WordNote) -> set[Slip] | None:
    """Returns the slips in a spelling of the expected letters, or None if it has other letters."""
    mine, theirs = "".join(typed), "".join(expected)
    if mine == theirs:
        return set()
    for digraphs in (False, True):
        letters = "".join(bare_words(typed, every_mark=note.accents is False, digraphs=digraphs))
        words = bare_words(expected, every_mark=note.accents is False, digraphs=digraphs)
        if letters.casefold() == "".join(words).casefold():
            break
    else:
        return None
    slips = _case_slips(letters, words, note.case)
    if mine.count("'") != theirs.count("'"):
        slips.add(Slip.APOSTROPHE)
    if len(_KATAKANA.findall(mine)) != len(_KATAKANA.findall(theirs)):
        slips.add(Slip.SCRIPT)
    if note.accents is not False and _marks_differ(mine, theirs, every_mark=bool(note.accents)):
        slips.add(Slip.ACCENTS_COUNT if note.accents else Slip.ACCENT)
    return slips


def _decomposed(text: str) -> str:
    return unicodedata.normalize("NFD", text)


def _marks_differ(typed: str, expected: str, *, every_mark: bool) -> bool:
    """Returns whether the marks differ. Those that people do not write may be left out."""
    both = typed + expected
    if both.isascii():
        return False
    same = _HIRAGANA | str.maketrans({"'": ""})
    if "ı" in both or "İ" in both:
        same |= _TURKISH
    if typed.isupper() or expected.isupper():
        same |= str.maketrans({"ß": "ss", "ẞ": "ss"})
    mine, theirs = (clusters(_decomposed(text.translate(same))) for text in (typed, expected))
    is_pointed = bool(_UNWRITTEN.search("".join(theirs)))

    def agree(own: str, right: str) -> bool:
        has_bare_greek_capital = any(re.fullmatch("[Α-Ω]", letter) for letter in (own, right))
        own, right = own.casefold(), right.casefold()
        if own == right or every_mark:
            return own == right
        if has_bare_greek_capital:
            return True
        # A point in the wrong place makes another word.
        is_added = is_pointed and not set(own[1:]) <= set(right[1:])
        return not is_added and _UNWRITTEN.sub("", own) == _UNWRITTEN.sub("", right)

    pairs = set(zip(mine, theirs, strict=False))
    return len(mine) != len(theirs) or not all(agree(*pair) for pair in pairs)


def _case_slips(letters: str, words: Words, counts: bool | None) -> set[Slip]:
    """Returns the slips of case in `letters`, which are those of `words` without the spaces."""
    if counts is False or letters == "".join(words):
        return set()
    if counts:
        return {Slip.CASE_COUNTS}
    is_prose = any(word.isalpha() and word.islower() and len(word) > 1 for word in words)
    slips, start, before = set(), 0, ""
    for word in words:
        typed = letters[start : start + len(word)]
        if typed != word:
            slips.add(_unit_slip(typed, word, before))
            if not (is_prose and letters.isupper()):
                slips.add(_compound_slip(typed, word))
        start, before = start + len(word), word
    if len(words) == 1 and _GENOTYPE.fullmatch(letters):
        is_mixed = any(not (text.isupper() or text.islower()) for text in (letters, words[0]))
        slips.add(Slip.OTHER_SYMBOL if is_mixed else Slip.CAPITALS)
    return set(filter(None, slips))


def _unit_slip(typed: str, word: str, before: str) -> Slip | None:
    """Tells `MW` from `mW`, after a number or where the capitals show that it is a unit."""
    mine, theirs = (text.lstrip("0123456789").replace("L", "l") for text in (typed, word))
    has_number = before[-1:].isdigit() or (word[0].isdigit() and len(theirs) > 1)
    has_inner_capital = any(text[:1].islower() and not text.islower() for text in (mine, theirs))
    if mine == theirs or not _UNIT.fullmatch(word) or not (has_number or has_inner_capital):
        return None
    # All in lower case, it may only be hasty.
    if _UNIT.fullmatch(typed):
        return Slip.CAPITALS if mine.islower() else Slip.OTHER_SYMBOL
    return Slip.CAPITALS if {mine[0], theirs[0]} == {"m", "M"} else None


def _compound_slip(typed: str, word: str) -> Slip | None:
    """Tells `Co` from `CO`. `co` could be either."""
    if not _COMPOUND.fullmatch(word):
        return None
    if _COMPOUND.fullmatch(typed):
        return Slip.OTHER_SYMBOL
    could_be_element = len(word) == 2 and word.isalpha() and _COMPOUND.fullmatch(word.title())
    return Slip.CAPITALS if word.isupper() and could_be_element else None
