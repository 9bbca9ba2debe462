"""Pairs the cards that went from the decks with those that came, as edits of one another.

It is generous, since a wrong pair costs little: the card comes up today, marked as changed.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence, Set
from functools import cache
from typing import NamedTuple

lazy from rapidfuzz import fuzz

from swotup.cardtext.encoding import fold
from swotup.model.wording import Wording, tokens

_COMPARED_CHARACTERS = 300
_NEIGHBOURS = 2
"""Among many cards with one clue, each is compared with this many on either side of its turn."""

# Likeness runs from 0 to 100. Unrelated texts in one language score up to about 50.
_SOMEWHAT_ALIKE = 55
_ALIKE = 75
_VERY_ALIKE = 90


class EditedCard(NamedTuple):
    """A card that went or came."""

    wording: Wording
    written_id: str
    ordinal: int
    deck: str
    places: tuple[Hashable, ...]
    """Two cards stand in the same place if they share one of these."""
    departed: bool = False
    """It went in an earlier change of the decks."""


class _Text(NamedTuple):
    question: str
    answer: str


def match_edits(
    old: Sequence[EditedCard], new: Sequence[EditedCard], moves: Set[tuple[str, str]]
) -> Iterator[tuple[int, int]]:
    """Yields the (old, new) indexes of edited cards, each once, the likeliest first.

    `moves` has the (old, new) pairs of decks between which other cards have moved.
    """
    plain = cache(_plain_text)
    old_texts, new_texts = ([plain(card.wording) for card in cards] for cards in (old, new))
    old_by_clue, new_by_clue = _by_clue(old, old_texts), _by_clue(new, new_texts)
    pairs = {
        pair
        for clue, indexes in new_by_clue.items()
        for pair in _nearby_pairs(old_by_clue.get(clue, ()), indexes)
    }
    scored = []
    for old_index, new_index in pairs:
        before, after = old[old_index], new[new_index]
        is_related = before.deck == after.deck or (before.deck, after.deck) in moves
        score = _score(before, after, old_texts[old_index], new_texts[new_index], is_related)
        if score:
            scored.append((-score, abs(old_index - new_index), old_index, new_index))
    old_used, new_used = set(), set()
    for _, _, old_index, new_index in sorted(scored):
        if old_index not in old_used and new_index not in new_used:
            old_used.add(old_index)
            new_used.add(new_index)
            yield old_index, new_index


def _plain_text(wording: Wording) -> _Text:
    sides = (wording.question, wording.answer)
    return _Text(*(" ".join(tokens(fold(side))) or side for side in sides))


def _by_clue(cards: Sequence[EditedCard], texts: Sequence[_Text]) -> dict[Hashable, list[int]]:
    """Returns the indexes of the cards with each id, side, place and word that only one has."""
    found: dict[Hashable, list[int]] = defaultdict(list)
    by_word = defaultdict(list)
    for index, (card, text) in enumerate(zip(cards, texts, strict=True)):
        for clue in (("question", text.question), ("answer", text.answer), *card.places):
            found[clue].append(index)
        if card.written_id:
            found["id", card.written_id].append(index)
        for word in {word for side in text for word in side[:_COMPARED_CHARACTERS].split()}:
            by_word[word].append(index)
    return found | {word: indexes for word, indexes in by_word.items() if len(indexes) == 1}


def _nearby_pairs(old: Sequence[int], new: Sequence[int]) -> Iterator[tuple[int, int]]:
    """Yields the pairs that nearly line up, from the start or the end: a few for each card."""
    for turn, new_index in enumerate(new):
        for middle in {turn, turn + len(old) - len(new)}:
            for at in range(max(middle - _NEIGHBOURS, 0), min(middle + _NEIGHBOURS + 1, len(old))):
                yield old[at], new_index


def _score(
    before: EditedCard, after: EditedCard, old: _Text, new: _Text, is_related: bool
) -> float:
    """Returns how likely `after` is to be an edit of `before`, or 0 if it is another card."""
    question, answer = _likeness(old.question, new.question), _likeness(old.answer, new.answer)
    same_question, same_answer = old.question == new.question, old.answer == new.answer
    same_place = not set(before.places).isdisjoint(after.places)
    # Gaps count from 1, so a cloze that becomes another kind of card changes its ordinal to 0.
    same_side = before.ordinal == after.ordinal or 0 in (before.ordinal, after.ordinal)
    same_id = bool(before.written_id) and before.written_id == after.written_id and same_side
    if min(question, answer) >= _ALIKE:
        is_edit = True
    elif same_id:
        # Unrelated decks may both number their cards.
        is_edit = is_related or max(question, answer) >= _ALIKE
    elif not is_related:
        # Decks in two languages share single words, such as "dog".
        is_edit = same_question and new.question.count(" ") > 1 and not before.departed
    elif same_question or (same_answer and not before.departed):
        is_edit = True
    else:
        is_alike = max(question, answer) >= _ALIKE or question + answer >= 2 * _SOMEWHAT_ALIKE
        is_edit = is_alike and same_place
    if not is_edit:
        return 0
    bonus = 200 * same_id + 100 * same_question + 20 * (same_answer + same_place + is_related)
    return question + answer + bonus


def _likeness(old: str, new: str) -> float:
    """Returns how alike two texts are, in any order of words and with words added."""
    old, new = old[:_COMPARED_CHARACTERS], new[:_COMPARED_CHARACTERS]
    in_order = fuzz.ratio(old, new)
    if in_order >= _VERY_ALIKE:
        return in_order
    return max(in_order, (in_order + 2 * fuzz.token_set_ratio(old, new)) / 3)
