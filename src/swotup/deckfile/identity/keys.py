"""Which card is which, after deck files have changed.

A card's key comes from its deck's name and its written id or, without one, its text. Its id is
the first key that it had: a rename event makes each later key an alias of that id.
"""

from collections import defaultdict, deque
from collections.abc import Iterator, Mapping, Sequence, Set
from functools import cache
from hashlib import blake2b
from itertools import chain, count
from typing import NamedTuple

from msgspec import Struct

from swotup.deckfile.identity.matching import Wording, match_rewordings
from swotup.model.notes import AnyNote, Choice, decode_note
from swotup.model.search_index import Searchable
from swotup.model.sides import Sides, card_sides

_FAR_PAIRS = 2000


class ParsedCard(Struct, array_like=True, gc=False):
    """A card as it stands in a file now. Its note is encoded."""

    key: str
    fingerprint: str
    deck: str
    line: int
    position: int
    ordinal: int
    siblings: int
    rank: int
    """Its place among them."""
    note: str
    text: Searchable


class IndexedCard(Struct, gc=False):
    """A card as the index has it."""

    id: str
    key: str
    fingerprint: str
    deck: str
    departed: bool
    ordinal: int
    note: str


class Identities(NamedTuple):
    ids: list[str]
    keys: list[str]
    renames: list[tuple[str, str]]
    """The id and new key of each card whose key changed."""


def key_and_fingerprint(deck: str, note: AnyNote, side: Sides) -> tuple[str, str]:
    """A card's key, and the fingerprint of its text."""
    front = "\n".join((side.front, *sorted(note.choices))) if type(note) is Choice else side.front
    stem = fingerprint = _digest(f"{front}\0{side.back}", 8)
    if note.id:
        stem = f"{note.id}#{side.ordinal}" if side.ordinal else note.id
    return f"{stem}@{_deck_tag(deck)}", fingerprint


def identify(
    drafts: Sequence[ParsedCard],
    known: Sequence[IndexedCard],
    aliases: Mapping[str, tuple[str, int]],
    claimed: set[str],
    edited: Mapping[tuple[str, int, int], str],
) -> Identities:
    """`claimed` holds the ids of other cards, and gets those of these.

    `edited` gives the id at (deck, position, ordinal).
    """
    ids, keys = [""] * len(drafts), _held_keys(drafts, known)
    known_by_id = {card.id: card for card in known}
    renames = []

    def meaning(key: str) -> str:
        return aliases[key][0] if key in aliases else key

    def given_ms(key: str) -> int:
        return aliases[key][1] if key in aliases else 0

    forced = _forced(drafts, edited, known_by_id.keys())
    claimed.update(forced.values())
    order = [index for index in range(len(drafts)) if index not in forced]
    if aliases:
        # When two wordings of one card are both present, the later one is that card.
        order.sort(key=lambda index: -given_ms(keys[index]))
    for index in order:
        key = keys[index]
        if (card_id := meaning(key)) in claimed:
            key = keys[index] = next(k for k in _spares(drafts[index]) if meaning(k) not in claimed)
            card_id = meaning(key)
        ids[index] = card_id
        claimed.add(card_id)
        before = known_by_id.get(card_id)
        if before and before.key != key and given_ms(key) <= given_ms(before.key):
            renames.append((card_id, key))

    for index, card_id in forced.items():
        key = next(
            key
            for key in chain([keys[index]], _spares(drafts[index]))
            if meaning(key) == card_id
            or not (key in aliases or key in claimed or key in known_by_id)
        )
        ids[index], keys[index] = card_id, key
        claimed.add(key)
        if key != known_by_id[card_id].key:
            renames.append((card_id, key))

    missing = [card for card in known if card.id not in claimed]
    if missing:
        strangers = [i for i in order if ids[i] not in known_by_id]
        for index, card in _recognise({index: drafts[index] for index in strangers}, missing):
            ids[index] = card.id
            renames.append((card.id, keys[index]))
    return Identities(ids, keys, renames)


def usual_key(key: str) -> str:
    """Without the number that makes it a spare one."""
    stem, _, tag = key.rpartition("@")
    return f"{stem}@{tag.partition('~')[0]}"


def _held_keys(drafts: Sequence[ParsedCard], known: Sequence[IndexedCard]) -> list[str]:
    """Each draft's key, or the spare one that it held before."""
    held = defaultdict(list)
    for card in reversed(known):
        if not card.departed:
            held[usual_key(card.key)].append(card.key)
    return [keys.pop() if (keys := held.get(draft.key)) else draft.key for draft in drafts]


def _forced(
    drafts: Sequence[ParsedCard], edited: Mapping[tuple[str, int, int], str], known_ids: Set[str]
) -> dict[int, str]:
    if not edited:
        return {}
    places = ((draft.deck, draft.position, draft.ordinal) for draft in drafts)
    return {i: edited[place] for i, place in enumerate(places) if edited.get(place) in known_ids}


def _spares(draft: ParsedCard) -> Iterator[str]:
    yield draft.key
    yield from (f"{draft.key}~{number}" for number in count(2))


def _recognise(
    strangers: dict[int, ParsedCard], missing: list[IndexedCard]
) -> Iterator[tuple[int, IndexedCard]]:
    """Pairs cards that appeared with cards that went: moved ones, then reworded ones."""
    by_text: dict[str, deque[IndexedCard]] = defaultdict(deque)
    for card in sorted(missing, key=lambda card: (card.departed, card.deck)):
        by_text[card.fingerprint].append(card)
    decks = set()
    for index, draft in list(strangers.items()):
        if by_text.get(draft.fingerprint):
            del strangers[index]
            decks.add(by_text[draft.fingerprint][0].deck)
            yield index, by_text[draft.fingerprint].popleft()

    decks.update(draft.deck for draft in strangers.values())
    unmatched = {card.id for cards in by_text.values() for card in cards}
    left = [card for card in missing if card.id in unmatched]
    # A card that was deleted from some other deck may be on its way here, if the edit is small.
    is_small = len(strangers) * len(left) <= _FAR_PAIRS
    left = [card for card in left if is_small or not card.departed or card.deck in decks]
    if strangers and left:
        indexes = list(strangers)
        before = [_wording(c)._replace(is_far=c.departed and c.deck not in decks) for c in left]
        for old, new in match_rewordings(before, [_wording(strangers[i]) for i in indexes]):
            yield indexes[new], left[old]


def _wording(card: ParsedCard | IndexedCard) -> Wording:
    note = decode_note(card.note)
    _, front, back = card_sides(note, card.ordinal)
    choices = "\n".join(sorted(note.choices)) if isinstance(note, Choice) else ""
    return Wording(front, back, choices, note.id)


@cache
def _deck_tag(deck: str) -> str:
    return _digest(deck, 4)


def _digest(text: str, size: int) -> str:
    return blake2b(text.encode(errors="replace"), digest_size=size).hexdigest()
