"""Tells a reworded card from a different one. In doubt it is different.

Likeness of letters cannot: "Capital of Iran?" is nearer to "Capital of Iraq?" than to "Which city
is Iran's capital?". So the words that carry meaning are compared, and one side of a card vouches
for the other. Rewording adds words, drops them or recasts the sentence; a sibling fact keeps the
sentence and swaps a word in it.
"""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

from swotup.deckfile.identity.word_diff import SideWords, WordChange, compare, read_side

_VERDICTS = frozenset({"true", "false", "yes", "no"})
_COMMON_ABOVE = 50
_CANDIDATES = 5
_REPLACED_IN_CARDS = 3
"""The same swap in this many cards with different answers is a find-and-replace."""
_TELLING_WORDS = 5
"""Two different questions seldom share an answer this long."""


class Wording(NamedTuple):
    front: str
    back: str
    choices: str = ""
    written_id: str = ""
    is_far: bool = False
    """Deleted from another deck, where the same question may well have meant something else."""


def match_rewordings(old: Sequence[Wording], new: Sequence[Wording]) -> Iterator[tuple[int, int]]:
    """Yields the (old, new) indexes of cards that were reworded, each once, the surest first."""
    side = cache(read_side)

    def clues(wording: Wording) -> set[object]:
        front, back = side(wording.front), side(wording.back)
        whole = (front.written, back.written, ("id", wording.written_id))
        return {*whole, *front.content, *back.content}

    cards_with_clue = defaultdict(list)
    for index, wording in enumerate(old):
        for clue in clues(wording):
            cards_with_clue[clue].append(index)
    fronts = Counter(side(wording.front).written for wording in (*old, *new))
    backs = Counter(side(wording.back).written for wording in (*old, *new))

    scored, replacements = [], defaultdict(list)
    for new_index, after in enumerate(new):
        # Only rare clues are followed, which keeps a deck-wide replacement linear.
        votes: dict[int, float] = defaultdict(float)
        for clue in clues(after):
            if 0 < len(indexes := cards_with_clue.get(clue, ())) <= _COMMON_ABOVE:
                for index in indexes:
                    votes[index] += 1 / len(indexes)
        question, answer = side(after.front), side(after.back)
        for old_index in sorted(votes, key=lambda i: (-round(votes[i], 6), i))[:_CANDIDATES]:
            before = old[old_index]
            back = compare(side(before.back), answer)
            wary = back.overlap < 1 or _is_commonplace(answer)
            front = compare(side(before.front), question, wary=wary)
            if before.is_far and (front.swapped or back.overlap < 0.5):
                continue
            if before.written_id and after.written_id and before.written_id != after.written_id:
                same = front.identical and back.identical
            elif (
                before.choices
                and after.choices
                and compare(side(before.choices), side(after.choices)).overlap < 0.5
            ):
                same = front.identical and back.overlap >= 0.5
            elif front.identical:
                same = fronts[question.written] <= 2 or back.overlap >= 0.5
            else:
                same = _is_rewording(front, back, rare=backs[answer.written] <= 2)
            score = front.overlap + back.overlap + front.identical
            pair = (-score, abs(old_index - new_index), old_index, new_index)
            if same:
                scored.append(pair)
            elif _could_be_replacement(front, back) and before.written_id == after.written_id:
                replacements[front.lost, front.gained].append(pair)
    for pairs in replacements.values():
        if len({side(new[index].back).content for *_, index in pairs}) >= _REPLACED_IN_CARDS:
            scored += pairs

    old_used, new_used = set(), set()
    for _, _, old_index, new_index in sorted(scored):
        if old_index not in old_used and new_index not in new_used:
            old_used.add(old_index)
            new_used.add(new_index)
            yield old_index, new_index


def _is_rewording(front: WordChange, back: WordChange, *, rare: bool) -> bool:
    """Returns whether a card whose question changed is still the same card."""
    if front.other_subject or back.other_subject:
        return False
    if not back.kept and not (back.respelt and front.kept):
        return False
    if back.swapped:
        same_question = front.before.content == front.after.content
        if same_question and not _is_symbolic(front.after):
            return back.overlap >= 0.3
        return not front.swapped and front.overlap >= 0.6 and back.overlap >= 0.75
    if back.overlap < 0.5 and front.overlap < 1:
        return False
    if _is_symbolic(front.after) and not back.identical and front.overlap == 1:
        return front.before.content == front.after.content
    if not front.swapped:
        return front.overlap >= (0.3 if rare and not _is_commonplace(back.after) else 0.5)
    if not rare or _is_commonplace(back.after):
        return False
    if back.kept >= _TELLING_WORDS and back.overlap >= 0.8:
        return True
    is_recast = front.before.frame != front.after.frame
    return is_recast and (front.overlap >= 0.4 or (back.kept >= 3 and back.identical))


def _could_be_replacement(front: WordChange, back: WordChange) -> bool:
    same_swap = back.lost <= front.lost and back.gained <= front.gained
    return front.swapped and same_swap and bool(front.kept and back.kept)


def _is_commonplace(answer: SideWords) -> bool:
    """Returns whether the answer is one that many questions share, such as "true" or 4."""
    return all(word in _VERDICTS or not word[:1].isalpha() for word in answer.content)


def _is_symbolic(question: SideWords) -> bool:
    """Returns whether the question is mostly symbols, as in P(A | B), so that order matters."""
    symbols = [word for word in question.written if word.isascii() and len(word) == 1]
    return 2 * len(symbols) > len(question.written)
