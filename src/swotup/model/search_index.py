"""A deck's cards in the form that searches go through."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Sequence
from functools import cached_property

from msgspec import Raw, Struct, msgpack
from msgspec.structs import force_setattr

from swotup.cardtext.encoding import fold
from swotup.model.notes import AnyNote
from swotup.model.sides import searchable_text

type Places = Sequence[int]
"""Some of a deck's cards, as indexes into its lists, ascending."""

# Jumping from match to match pays while fewer than one card in this many has the word.
_RARE = 6
_SHARED_ABOVE_BYTES = 1000


def as_latin1(text: str) -> str:
    """Returns the text's UTF-8, a character a byte, so that one Greek letter widens no string."""
    return text.encode(errors="replace").decode("latin-1")


class Searchable(Struct, frozen=True, gc=False):
    kind: str
    tags: tuple[str, ...]
    text: bytes


def folded_bytes(text: str) -> bytes:
    """Returns the text as the index holds it: folded, and without the NUL that parts cards."""
    return fold(text).replace("\0", " ").encode(errors="replace")


def searchable(note: AnyNote) -> Searchable:
    """Returns what searches look at in a note: its kind, its tags and its folded text."""
    return Searchable(note.kind, note.tags, folded_bytes(searchable_text(note)))


class DeckTexts(Struct, frozen=True, array_like=True, dict=True):
    """One deck's search index. `numbers` and `ids` are in deck order; tags and text are folded."""

    packed_numbers: Raw
    ids: list[str]
    packed_by_kind: Raw
    packed_by_tag: Raw
    starts: list[int]
    """Where each card's text begins in `data`, and where one more would."""
    data: bytes
    repeats: list[int] = []
    """The cards that have the text of the one before. It is long, so `data` leaves it out."""

    def __post_init__(self) -> None:
        # Most searches need none of these. Uncopied, they would keep the whole stored row alive.
        for name in ("packed_numbers", "packed_by_kind", "packed_by_tag"):
            force_setattr(self, name, getattr(self, name).copy())

    @cached_property
    def numbers(self) -> list[int]:
        return msgpack.decode(self.packed_numbers, type=list[int])

    @cached_property
    def by_kind(self) -> dict[str, list[int]]:
        return msgpack.decode(self.packed_by_kind, type=dict[str, list[int]])

    @cached_property
    def by_tag(self) -> dict[str, list[int]]:
        return msgpack.decode(self.packed_by_tag, type=dict[str, list[int]])

    @cached_property
    def texts(self) -> list[str]:
        """Returns each card's text, as `as_latin1` gives it."""
        texts = self.data.decode("latin-1").split("\0") if self.ids else []
        for place in self.repeats:
            texts[place] = texts[place - 1]
        return texts

    def not_containing(self, word: str, places: Places) -> Places:
        """Returns the places of the cards whose text does not contain the word."""
        texts, word = self.texts, as_latin1(word)
        return [place for place in places if word not in texts[place]]

    def containing(self, word: str, places: Places) -> Places:
        """Returns the places of the cards whose text contains the word."""
        found: list[int] = []
        if len(places) == len(self.ids) and not self.repeats:
            find, starts, needle = self.data.find, self.starts, word.encode()
            after = 0
            while len(found) * _RARE < after + 4 * _RARE:
                if (offset := find(needle, starts[after])) < 0:
                    return found
                after = bisect(starts, offset)
                found.append(after - 1)
            places = places[after:]
        texts, word = self.texts, as_latin1(word)
        return found + [place for place in places if word in texts[place]]


class TextsBuilder:
    """Builds a `DeckTexts` from a deck's cards, added in order."""

    def __init__(self) -> None:
        self._numbers: list[int] = []
        self._ids: list[str] = []
        self._by_kind: dict[str, list[int]] = defaultdict(list)
        self._by_tag: dict[str, list[int]] = defaultdict(list)
        self._starts = [0]
        self._data = bytearray()
        self._repeats: list[int] = []
        self._last_text = b""

    def add(self, number: int, card_id: str, note: Searchable) -> None:
        place = len(self._numbers)
        self._numbers.append(number)
        self._ids.append(card_id)
        self._by_kind[note.kind].append(place)
        for tag in note.tags:
            self._by_tag[fold(tag)].append(place)
        if len(note.text) > _SHARED_ABOVE_BYTES and note.text == self._last_text:
            self._repeats.append(place)
        else:
            self._data += note.text
        self._data += b"\0"
        self._last_text = note.text
        self._starts.append(len(self._data))

    def build(self) -> DeckTexts:
        data = bytes(memoryview(self._data)[:-1])
        numbers, by_kind, by_tag = (
            Raw(msgpack.encode(field)) for field in (self._numbers, self._by_kind, self._by_tag)
        )
        return DeckTexts(numbers, self._ids, by_kind, by_tag, self._starts, data, self._repeats)
