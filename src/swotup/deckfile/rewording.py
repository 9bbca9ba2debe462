"""Tells a reworded card from a different one.

Likeness of letters cannot: "Capital of Iran?" is nearer to "Capital of Iraq?" than to "Which city
is Iran's capital?". So the words that carry meaning are compared, and one side of a card vouches
for the other.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from swotup.model.text import fold

# Each character of a script without spaces is a word, and so is each operator.
_WORD = re.compile(r"[\u2e80-\u9fff]|\d+(?:[.,]\d+)*(?!\w)|[^\W_\u2e80-\u9fff]+|[+*/^<>=]|(?<!\w)-")
_FILLER_TEXT = """a an the of to in on at by for with from as and is are was were be been it its s
    this that do does did what which please give name state define definition describe explain
    mean means meaning meant called term you we one can would"""
_FILLER = frozenset(_FILLER_TEXT.split())
_NEGATIONS = frozenset({"not", "no", "never", "t", "cannot", "without", "except"})
_VERDICTS = frozenset({"true", "false", "yes", "no"})
_COMMON_ABOVE = 50
_CANDIDATES = 5
_LONGEST_WORDS = 200


class Wording(NamedTuple):
    front: str
    back: str
    choices: str = ""
    written_id: str = ""


class _Side(NamedTuple):
    exact: tuple[str, ...]
    words: frozenset[str]
    names: frozenset[str]
    """Numbers, symbols and capitalised words: swap one, and the subject is another."""


class _Change(NamedTuple):
    identical: bool
    kept: int
    lost: frozenset[str]
    gained: frozenset[str]
    other_subject: bool

    @property
    def overlap(self) -> float:
        total = 2 * self.kept + len(self.lost) + len(self.gained)
        return 2 * self.kept / total if total else float(self.identical)

    @property
    def swapped(self) -> bool:
        return bool(self.lost and self.gained)


def match_rewordings(old: Sequence[Wording], new: Sequence[Wording]) -> Iterator[tuple[int, int]]:
    """Pairs of indexes, each used once, the surest first."""
    side = cache(_side)

    def clues(wording: Wording) -> set[object]:
        front, back = side(wording.front), side(wording.back)
        return {front.exact, back.exact, ("id", wording.written_id), *front.words, *back.words}

    holders = defaultdict(list)
    for index, wording in enumerate(old):
        for clue in clues(wording):
            holders[clue].append(index)
    fronts = Counter(side(wording.front).exact for wording in (*old, *new))
    backs = Counter(side(wording.back).exact for wording in (*old, *new))

    scored = []
    for new_index, after in enumerate(new):
        # Only rare clues are followed, which keeps a deck-wide replacement linear.
        votes: dict[int, float] = defaultdict(float)
        for clue in clues(after):
            if 0 < len(indexes := holders.get(clue, ())) <= _COMMON_ABOVE:
                for index in indexes:
                    votes[index] += 1 / len(indexes)
        for old_index in sorted(votes, key=lambda i: (-round(votes[i], 6), i))[:_CANDIDATES]:
            before = old[old_index]
            front = _compare(side(before.front), side(after.front))
            back = _compare(side(before.back), side(after.back))
            if before.written_id and after.written_id and before.written_id != after.written_id:
                same = front.identical and back.identical
            elif (
                before.choices and _compare(side(before.choices), side(after.choices)).overlap < 0.5
            ):
                same = front.identical and back.overlap >= 0.5 and bool(back.kept)
            elif front.identical:
                same = fronts[side(after.front).exact] <= 2 or back.overlap >= 0.5
            else:
                answer = side(after.back)
                same = _is_rewording(front, back, answer, rare=backs[answer.exact] <= 2)
            if same:
                score = front.overlap + back.overlap + front.identical
                scored.append((-score, abs(old_index - new_index), old_index, new_index))

    old_used, new_used = set(), set()
    for _, _, old_index, new_index in sorted(scored):
        if old_index not in old_used and new_index not in new_used:
            old_used.add(old_index)
            new_used.add(new_index)
            yield old_index, new_index


def _is_rewording(front: _Change, back: _Change, answer: _Side, *, rare: bool) -> bool:
    """Whether a card whose question changed is still the same card."""
    if front.other_subject or back.other_subject:
        return False
    if not back.identical and (back.lost or back.gained):
        if back.overlap >= 0.75 and back.kept >= 3 and not back.swapped:
            return front.overlap >= 0.5
        same_question = front.overlap == 1
        added_words = not front.swapped and front.overlap >= 0.75
        return back.overlap >= (0.3 if same_question else 0.5) and (same_question or added_words)
    if not back.overlap:
        return False
    # Many questions share an answer such as "true" or 4, so it vouches for little.
    if len(answer.words) < 2 and all(w in _VERDICTS or w[0].isdigit() for w in answer.words):
        return front.overlap >= (0.75 if front.swapped else 0.6) and (
            not front.swapped or len(front.lost) + len(front.gained) > 2
        )
    if rare and len(answer.words) >= 3:
        return True
    return front.overlap >= (0.3 if rare else 0.6)


def _side(text: str) -> _Side:
    exact, names = [], set()
    for place, word in enumerate(_WORD.findall(text)):
        exact.append(folded := fold(word))
        capital = word[0].isupper() and (place > 0 or (len(word) > 1 and word.isupper()))
        if capital or not word.isalpha() or (len(word) == 1 and word.isascii()):
            names.add(folded)
    words = frozenset(exact[:_LONGEST_WORDS]) - _FILLER or frozenset(exact[:_LONGEST_WORDS])
    return _Side(tuple(exact) or (text,), words, frozenset(names))


def _compare(before: _Side, after: _Side) -> _Change:
    lost, gained = set(before.words - after.words), set(after.words - before.words)
    kept = len(before.words & after.words)
    for word in sorted(lost):
        if twin := next((other for other in sorted(gained) if _is_respelling(word, other)), None):
            lost.remove(word)
            gained.remove(twin)
            kept += 1
        elif any(_is_respelling(word, other) for other in _FILLER.intersection(after.exact)):
            lost.remove(word)
    negated = bool(_NEGATIONS & before.words) != bool(_NEGATIONS & after.words)
    other_subject = bool(lost & before.names and gained & after.names) or negated
    identical = before.exact == after.exact
    return _Change(identical, kept, frozenset(lost), frozenset(gained), other_subject)


def _is_respelling(word: str, other: str) -> bool:
    """A slip of the fingers, or another ending of the same word."""
    from rapidfuzz.distance import OSA, Prefix

    shorter, longer = sorted((len(word), len(other)))
    if shorter < 3 or not (word.isalpha() and other.isalpha()):
        return False
    stem = Prefix.similarity(word, other)
    if stem >= 5 and stem >= shorter - 1 and longer - stem <= 4:
        return True
    slips = 2 if shorter >= 9 and stem >= 3 else 1
    return OSA.distance(word, other, score_cutoff=slips) <= slips
