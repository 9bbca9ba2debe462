"""A deck's cards in the form that searches go through."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property
from itertools import accumulate
from typing import Self, TypeAlias

from msgspec import Struct

from swotup.model.faces import searchable_text
from swotup.model.notes import AnyNote
from swotup.model.text import fold

Places: TypeAlias = Sequence[int]
"""Some of a deck's cards, as indexes into its lists, ascending."""

# Jumping from match to match pays while fewer than one card in this many has the word.
_RARE = 6


def narrow(text: str) -> str:
    """The text's UTF-8, a character a byte, so that one Greek letter does not widen a deck."""
    return text.encode(errors="replace").decode("latin-1")


class Searchable(Struct, frozen=True, gc=False):
    kind: str
    tags: tuple[str, ...]
    text: bytes


def searchable(note: AnyNote) -> Searchable:
    text = fold(searchable_text(note)).replace("\0", " ").encode(errors="replace")
    return Searchable(note.kind, note.tags, text)


class DeckTexts(Struct, frozen=True, array_like=True, dict=True):
    """`numbers` and `ids` are in deck order. Tags and text are folded."""

    numbers: list[int]
    ids: list[str]
    by_kind: dict[str, list[int]]
    by_tag: dict[str, list[int]]
    starts: list[int]
    """Where each card's text begins in `data`, and where one more would."""
    data: bytes

    @classmethod
    def of(cls, cards: Sequence[tuple[int, str, Searchable]]) -> Self:
        """From each card's number, id and note."""
        by_kind, by_tag, texts = defaultdict(list), defaultdict(list), []
        for place, (_, _, note) in enumerate(cards):
            texts.append(note.text)
            by_kind[note.kind].append(place)
            for tag in note.tags:
                by_tag[fold(tag)].append(place)
        numbers, ids = [card[0] for card in cards], [card[1] for card in cards]
        starts = [0, *accumulate(len(text) + 1 for text in texts)]
        return cls(numbers, ids, by_kind, by_tag, starts, b"\0".join(texts))

    @cached_property
    def texts(self) -> list[str]:
        """Each card's, as `narrow` gives it."""
        return self.data.decode("latin-1").split("\0") if self.ids else []

    def lacking(self, word: str, places: Places) -> Places:
        texts, word = self.texts, narrow(word)
        return [place for place in places if word not in texts[place]]

    def holding(self, word: str, places: Places) -> Places:
        """Those of the cards whose text has the word in it."""
        found: list[int] = []
        if len(places) == len(self.ids):
            find, starts, needle = self.data.find, self.starts, word.encode()
            after = 0
            while len(found) * _RARE < after + 4 * _RARE:
                if (offset := find(needle, starts[after])) < 0:
                    return found
                after = bisect(starts, offset)
                found.append(after - 1)
            places = places[after:]
        texts, word = self.texts, narrow(word)
        return found + [place for place in places if word in texts[place]]
