"""Compares the words on one side of a card before and after an edit."""

import re
from collections.abc import Iterator
from typing import NamedTuple
from unicodedata import normalize

lazy from rapidfuzz.distance import OSA, Prefix

from swotup.cardtext.encoding import fold

_UNSPACED = "\u0e00-\u0eff\u2e80-\u2fff\u3040-\u9fff\uac00-\ud7af"
_MARKS = "\u0300-\u036f\u0591-\u05c7\u064b-\u065f\u0900-\u0963\u0966-\u0dff"
_PUNCTUATION = r"""\s_.,:;?!¿¡'"`$\\()\[\]{}«»\-\u060c\u061f\u0964\u2010-\u2027\u3000-\u303f"""
_LETTERS = f"(?:[^\\W_{_UNSPACED}]|[{_MARKS}])+"
# Each character of a script without spaces is a word, and so is each symbol.
_WORD = re.compile(rf"\d+(?:[.,]\d+)*(?![^\W{_UNSPACED}])|{_LETTERS}|(?<!\w)-|[^{_PUNCTUATION}]")
_EMPHASIS = re.compile(r"(?<![\w*])(\*+)(?=\w)([^*\n]+)\1(?![\w*])")

_FILLER_TEXT = """a an the of to in on at by for with from as and is are was were be been it its s
    this that do does did has have what which who whom when where how why please give name state
    define definition describe explain mean means meaning meant called known term you we one
    can would happen happens occur occurs take takes place make makes made produce produces
    produced use used function role purpose year
    der die das ein eine ist sind von des was wer wie wo wann welche welcher welches erkläre nenne
    el la los las un una de del es son en qué cuál quién cómo dónde cuándo
    le les une du l d est qu que quel quelle qui où quand ce il lo di è che chi qual o da
    что такое кто где когда какой какая это"""
_FILLER = frozenset(fold(_FILLER_TEXT).split())
_NEGATIONS = frozenset({"not", "no", "never", "t", "cannot", "without", "except", "nicht", "pas"})
_NUMERALS = {
    word: str(number)
    for number, words in enumerate(("first 1st", "two second 2nd ii", "three third 3rd iii"), 1)
    for word in words.split()
}
_LONGEST_WORDS = 200


class SideWords(NamedTuple):
    written: tuple[str, ...]
    """Every word, with its accents."""
    content: tuple[str, ...]
    """The words that carry meaning, in order."""
    frame: tuple[str, ...]
    """The others."""
    names: frozenset[str]
    """Numbers, symbols and capitalised words: swap one, and the subject is another."""


class WordChange(NamedTuple):
    before: SideWords
    after: SideWords
    kept: int
    respelt: int
    lost: frozenset[str]
    gained: frozenset[str]

    @property
    def identical(self) -> bool:
        return self.before.written == self.after.written

    @property
    def overlap(self) -> float:
        both = 2 * (self.kept + self.respelt)
        return both / (both + len(self.lost) + len(self.gained))

    @property
    def swapped(self) -> bool:
        return bool(self.lost and self.gained)

    @property
    def other_subject(self) -> bool:
        negated = _NEGATIONS.isdisjoint(self.before.content) != _NEGATIONS.isdisjoint(
            self.after.content
        )
        return negated or bool(self.lost & self.before.names and self.gained & self.after.names)


def read_side(text: str) -> SideWords:
    """Splits one side of a card into words, and sorts them by how much meaning they carry."""
    words = _WORD.findall(_EMPHASIS.sub(r"\2", normalize("NFKC", text))) or [text]
    plain, names = [], set()
    for place, word in enumerate(words[:_LONGEST_WORDS]):
        folded = fold(word)
        plain.append(folded := _NUMERALS.get(folded, folded))
        capital = word[:1].isupper() and (place > 0 or (len(word) > 1 and word.isupper()))
        if capital or not folded[:1].isalpha() or re.search(r"\d|^[a-z]$", folded):
            names.add(folded)
    content = tuple(word for word in plain if word not in _FILLER) or tuple(plain)
    frame = tuple(word for word in plain if word in _FILLER)
    return SideWords(tuple(word.casefold() for word in words), content, frame, frozenset(names))


def compare(before: SideWords, after: SideWords, *, wary: bool = False) -> WordChange:
    """Returns the words kept, respelt, lost and gained. If `wary`, nitrite is not nitrate."""
    old, new = set(before.content), set(after.content)
    lost, gained, respelt = old - new, new - old, 0
    for word in sorted(lost):
        strict = wary or word in before.names
        if twin := next((w for w in sorted(gained) if _is_respelling(word, w, strict)), None):
            lost.remove(word)
            gained.remove(twin)
            respelt += 1
        elif any(_is_respelling(word, w, False) for w in set(after.frame) - set(before.frame)):
            lost.remove(word)
    for short, long, side in ((lost, gained, after), (gained, lost, before)):
        for word, spelt_out in list(_abbreviations(short, side.content)):
            if long.issuperset(spelt_out):
                short.discard(word)
                long.difference_update(spelt_out)
                respelt += 1
    return WordChange(before, after, len(old & new), respelt, frozenset(lost), frozenset(gained))


def _abbreviations(short: set[str], words: tuple[str, ...]) -> Iterator[tuple[str, list[str]]]:
    initials = "".join(word[:1] or " " for word in words)
    for word in sorted(short):
        if len(word) > 1 and (start := initials.find(word)) >= 0:
            yield word, list(words[start : start + len(word)])


def _is_respelling(word: str, other: str, strict: bool) -> bool:
    """Returns whether one word is a typo of the other, or has another ending."""
    shorter, longer = sorted((len(word), len(other)))
    if shorter < 3 or re.search(r"\d", word + other):
        return False
    stem = Prefix.similarity(word, other)
    if stem == shorter < longer:
        return longer - stem <= (1 if strict and stem < 5 else 4)
    if shorter == longer and sorted(word) != sorted(other) and (strict or not stem):
        return False
    if stem >= 5 and stem >= shorter - 1 and longer - stem <= 4:
        return True
    typos = 2 if shorter >= 7 and stem >= 4 else 1
    return OSA.distance(word, other, score_cutoff=typos) <= typos and (
        stem > 0 or shorter == longer
    )
