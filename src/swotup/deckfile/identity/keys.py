"""Works out which card is which, after deck files have changed.

A card's key comes from its deck's name and its written id or, without one, its text. Its id is
the first key that it had: a rename event makes each later key an alias of that id.
"""

from collections import defaultdict, deque
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence, Set
from functools import cache
from itertools import chain, count
from typing import NamedTuple

from msgspec import Struct

from swotup.cardtext.encoding import digest
from swotup.deckfile.identity.matching import EditedCard, match_edits
from swotup.model.events import Renamed
from swotup.model.notes import AnyNote, Choice, Occlusion, decode_note
from swotup.model.search_index import Searchable
from swotup.model.sides import Sides
from swotup.model.wording import card_wording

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
    """Its place among its siblings."""
    note: str
    text: Searchable


class IndexedCard(Struct, gc=False):
    """A card as the index has it."""

    id: str
    key: str
    fingerprint: str
    deck: str
    departed: bool
    """It is in no deck file any more."""
    position: int
    ordinal: int
    note: str


class Identities(NamedTuple):
    ids: list[str]
    keys: list[str]
    renames: list[tuple[str, Renamed]]
    """The old key of each card whose key changed, and the event that says so."""
    contested: dict[str, str]
    """For each card whose key means another present card: the spare that it got, and that key."""


def key_and_fingerprint(deck: str, note: AnyNote, sides: Sides) -> tuple[str, str]:
    """Returns a card's key, and a hash of its text that is the same in any deck."""
    front = sides.front
    if type(note) is Choice:
        front = "\n".join((front, *sorted(note.choices)))
    stem = fingerprint = digest(f"{front}\0{sides.back}", 8)
    if note.id and type(note) is Occlusion:
        # A new mask shifts the ordinals of those below it.
        stem = f"{note.id}#{digest(sides.back, 4)}"
    elif note.id:
        stem = f"{note.id}#{sides.ordinal}" if sides.ordinal else note.id
    return f"{stem}@{_deck_tag(deck)}", fingerprint


def identify(
    parsed: Sequence[ParsedCard],
    known: Sequence[IndexedCard],
    aliases: Mapping[str, tuple[str, int]],
    claimed: set[str],
    edited: Mapping[tuple[str, int, int], str],
) -> Identities:
    """Gives each parsed card its id: that of the known card which it is, or else a new one.

    `aliases` has the id and time of each renamed key. `claimed` holds the ids of other cards, and
    gets those of these. `edited` has the id of each card edited at (deck, position, ordinal).
    """
    ids, keys = [""] * len(parsed), _held_keys(parsed, known)
    known_by_id = {card.id: card for card in known}
    renames = []
    spare_keys = cache(_spare_keys)  # Equal cards take their keys from one series.
    contested: dict[str, str] = {}
    wanted_keys = set(keys)

    def id_of(key: str) -> str:
        return aliases[key][0] if key in aliases else key

    def renamed_at_ms(key: str) -> int:
        return aliases[key][1] if key in aliases else 0

    edited_ids = _edited_ids(parsed, edited, known_by_id.keys())
    claimed.update(edited_ids.values())
    order = [index for index in range(len(parsed)) if index not in edited_ids]
    if aliases:
        # When two wordings of one card are both present, the later one is that card.
        order.sort(key=lambda index: -renamed_at_ms(keys[index]))
    for index in order:
        key = keys[index]
        if (card_id := id_of(key)) in claimed:
            spares = spare_keys(parsed[index].key)
            spare = next(k for k in spares if k not in wanted_keys and id_of(k) not in claimed)
            contested[spare] = key
            key, card_id = spare, id_of(spare)
        ids[index], keys[index] = card_id, key
        claimed.add(card_id)
        before = known_by_id.get(card_id)
        if before and before.key != key and renamed_at_ms(key) <= renamed_at_ms(before.key):
            renames.append((before.key, Renamed(key, inferred=True)))

    for index, card_id in edited_ids.items():
        old_key, usual = known_by_id[card_id].key, parsed[index].key
        first_choices = (old_key if usual_key(old_key) == usual else keys[index], usual)
        key = next(
            key
            for key in chain(first_choices, spare_keys(usual))
            if id_of(key) == card_id or not (key in aliases or key in claimed or key in known_by_id)
        )
        ids[index], keys[index] = card_id, key
        claimed.add(key)
        if key != old_key:
            renames.append((old_key, Renamed(key)))

    missing = [card for card in known if card.id not in claimed]
    if missing:
        new = [index for index in sorted(order) if ids[index] not in known_by_id]
        unexplained = {index: parsed[index] for index in new if keys[index] not in contested}
        for index, card in _match_new_cards(unexplained, missing, parsed, known, ids):
            ids[index] = card.id
            renames.append((card.key, Renamed(keys[index], inferred=True)))
    return Identities(ids, keys, renames, contested)


def usual_key(key: str) -> str:
    """Returns the key without the `~2` that tells identical cards in one deck apart."""
    stem, _, tag = key.rpartition("@")
    return f"{stem}@{tag.partition('~')[0]}"


def _held_keys(parsed: Sequence[ParsedCard], known: Sequence[IndexedCard]) -> list[str]:
    """Returns a different key for each card: the one that it held, or the first that is free."""
    held = defaultdict(list)
    for old in reversed(known):
        if not old.departed:
            held[usual_key(old.key)].append(old.key)
    keys = [left.pop() if (left := held.get(card.key)) else "" for card in parsed]
    taken, spare_keys = set(keys), cache(_spare_keys)
    for index, card in enumerate(parsed):
        if not keys[index]:
            key = card.key
            while key in taken:
                key = next(spare_keys(card.key))
            keys[index] = key
            taken.add(key)
    return keys


def _edited_ids(
    parsed: Sequence[ParsedCard], edited: Mapping[tuple[str, int, int], str], known_ids: Set[str]
) -> dict[int, str]:
    """Returns the ids that `edited` dictates, by index into `parsed`."""
    if not edited:
        return {}
    places = ((card.deck, card.position, card.ordinal) for card in parsed)
    return {i: edited[place] for i, place in enumerate(places) if edited.get(place) in known_ids}


def _spare_keys(key: str) -> Iterator[str]:
    return (f"{key}~{number}" for number in count(2))


def _match_new_cards(
    new_cards: dict[int, ParsedCard],
    missing: list[IndexedCard],
    parsed: Sequence[ParsedCard],
    known: Sequence[IndexedCard],
    ids: Sequence[str],
) -> Iterator[tuple[int, IndexedCard]]:
    """Pairs cards that appeared with cards that went: moved ones, then edited ones."""
    by_text: dict[str, deque[IndexedCard]] = defaultdict(deque)
    for card in sorted(missing, key=lambda card: (card.departed, card.deck)):
        by_text[card.fingerprint].append(card)
    ids, moves = list(ids), set()
    for index, new in list(new_cards.items()):
        if same_text := by_text.get(new.fingerprint):
            moved = same_text.popleft()
            del new_cards[index]
            ids[index] = moved.id
            moves.add((moved.deck, new.deck))
            yield index, moved

    decks = {old for old, _ in moves} | {card.deck for card in new_cards.values()}
    unmatched = {card.id for cards in by_text.values() for card in cards}
    # A card that was deleted from some other deck may be on its way here, if the edit is small.
    is_small = len(new_cards) * len(unmatched) <= _FAR_PAIRS
    left = {
        index: card
        for index, card in enumerate(known)
        if card.id in unmatched and (is_small or not card.departed or card.deck in decks)
    }
    if new_cards and left:
        staying = {card.id for card in known if not card.departed}.intersection(ids)
        before = _edited_cards(known, [card.id for card in known], left.keys(), staying)
        after = _edited_cards(parsed, ids, new_cards.keys(), staying)
        old_cards, indexes = list(left.values()), list(new_cards)
        for old_index, new_index in match_edits(before, after, moves):
            yield indexes[new_index], old_cards[old_index]


def _edited_cards(
    cards: Sequence[ParsedCard] | Sequence[IndexedCard],
    ids: Sequence[str],
    wanted: Set[int],
    staying: Set[str],
) -> list[EditedCard]:
    """Describes the wanted cards, in order. Their places are by number and by neighbours."""
    places: dict[int, list[Hashable]] = defaultdict(list)
    for side, indexes in (("after", range(len(cards))), ("before", range(len(cards))[::-1])):
        neighbours: dict[str, str] = {}
        for index in indexes:
            deck = cards[index].deck
            if ids[index] in staying:
                neighbours[deck] = ids[index]
            elif index in wanted and not _has_departed(cards[index]):
                places[index].append((side, neighbours.get(deck, deck)))
    decode = cache(decode_note)
    described = []
    for index in sorted(wanted):
        card = cards[index]
        note = decode(card.note)
        described.append(
            EditedCard(
                wording=card_wording(note, card.ordinal),
                written_id=note.id,
                ordinal=card.ordinal,
                deck=card.deck,
                places=(*places[index], (card.deck, card.position, card.ordinal)),
                departed=_has_departed(card),
            )
        )
    return described


def _has_departed(card: ParsedCard | IndexedCard) -> bool:
    return isinstance(card, IndexedCard) and card.departed


def keys_elsewhere(key: str, decks: Iterable[str], *, is_only_card: bool) -> set[str]:
    """Returns the keys that a card with a written id would have had in any of these decks.

    The only card of a note may have been a cloze's only gap.
    """
    stem = key.rpartition("@")[0]
    written_id = stem.partition("#")[0]
    stems = (written_id, f"{written_id}#1") if is_only_card else (stem,)
    return {f"{one}@{_deck_tag(deck)}" for one in stems for deck in decks} - {key}


@cache
def _deck_tag(deck: str) -> str:
    return digest(deck, 4)
