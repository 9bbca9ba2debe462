"""Tells which of an import's notes and reviews the collection has already."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from swotup.deckfile.identity.keys import key_and_fingerprint
from swotup.exchange.result import ImportedEvent, ImportedNote
from swotup.model.card import is_within
from swotup.model.events import Event, Review, ScheduleImported, Suspend
from swotup.model.sides import REVERSED, all_sides
from swotup.storage import events, index, meta
from swotup.storage.database import Transaction

_SAME_REVIEW_MS = 60_000
"""Anki needs a millisecond of its own for each review, so an export may move one a little."""


class Match(NamedTuple):
    ids: dict[int, str]
    """By ordinal. Empty if the user has since deleted the note."""
    same: bool
    """Whether it reads as it does in the file."""


class DuplicateFinder:
    def __init__(self, transaction: Transaction, scope: str) -> None:
        """Notes with a GUID are looked for in all decks below `scope`, and others in their own."""
        self._transaction = transaction
        self._aliases = events.load_aliases(transaction)
        self._cards = {row[0]: row for row in index.cards_in_decks(transaction)}
        self._by_stem: dict[str, str] = {}
        self._by_text: dict[tuple[str, str], str] = {}
        self._families: defaultdict[tuple[str, int], dict[int, str]] = defaultdict(dict)
        self._decks = set()
        keys = chain(self._cards, self._aliases)
        self._deck_tags = {key.rpartition("@")[2].partition("~")[0] for key in keys}
        self._scope = scope
        for card_id, key, fingerprint, deck, position, ordinal in self._cards.values():
            self._decks.add(deck)
            if is_within(deck, scope):
                self._by_stem[key.rpartition("@")[0]] = card_id
                self._by_text[deck, fingerprint] = card_id
                self._families[deck, position][ordinal] = card_id

    def matches(self, deck: str, entries: Sequence[ImportedNote]) -> Iterator[Match | None]:
        """None for each entry that is new."""
        imported = set(self._ledger(deck))
        first = entries[0].note
        tag = key_and_fingerprint(deck, first, all_sides(first)[0])[0].rpartition("@")[2]
        # A deck's cards live on under their first keys when its file is renamed.
        fresh = deck not in self._decks and tag not in self._deck_tags
        for entry in entries:
            if fresh and not (entry.unique and self._cards):
                yield None
            else:
                yield self._match(deck, entry, imported)

    def exported(self, entry: ImportedNote) -> dict[int, str]:
        """By ordinal, the cards that this note was exported from, if they are here."""
        first = self._cards.get(self._meaning(entry.origin)) if entry.origin else None
        return self._families.get((first[3], first[4]), {}) if first else {}

    def remember(self, deck: str, card_ids: Sequence[str]) -> None:
        """So that a card that is rewritten or deleted is not brought in again."""
        meta.put(self._transaction, f"imported {deck}", "\n".join([*self._ledger(deck), *card_ids]))

    def _ledger(self, deck: str) -> list[str]:
        """Whoever deletes the whole deck means to start again."""
        listed = meta.get(self._transaction, f"imported {deck}") if deck in self._decks else ""
        return listed.split("\n") if listed else []

    def _match(self, deck: str, entry: ImportedNote, imported: set[str]) -> Match | None:
        if family := self.exported(entry):
            # The way back of a reversed note can come home as a note of its own.
            alone = entry.note.id.endswith(f"#{REVERSED}") and REVERSED in family
            return Match({0: family[REVERSED]} if alone else family, same=True)
        ids, same, known = {}, True, False
        for face in all_sides(entry.note):
            key, fingerprint = key_and_fingerprint(deck, entry.note, face)
            meant = self._meaning(key)
            card_id = meant if meant in self._cards else None
            if entry.unique:
                card_id = card_id or self._by_stem.get(key.rpartition("@")[0])
            elif not card_id:
                card_id = self._by_text.get((deck, fingerprint))
            if card_id:
                ids[face.ordinal] = card_id
            same = same and card_id is not None and self._cards[card_id][2] == fingerprint
            known = known or meant in imported
        return Match(ids, same) if ids or known else None

    def _meaning(self, key: str) -> str:
        return self._aliases[key][0] if key in self._aliases else key


def new_reviews(offered: list[ImportedEvent], known: Sequence[Event]) -> list[ImportedEvent]:
    """What a card's log lacks. The other program's schedule counts only if it reviewed since."""
    if not known:
        return offered
    held = sorted(
        (event.at_ms, event.body.grade) for event in known if isinstance(event.body, Review)
    )
    reviews = [one for one in offered if isinstance(one.body, Review)]
    new = []
    # Exact times first, or a new review could take the place of the one just after it.
    exact = {one.at_ms for one in reviews}.intersection(at_ms for at_ms, _ in held)
    spare = [review for review in held if review[0] not in exact]
    for one in reviews:
        if one.at_ms in exact or not isinstance(one.body, Review):
            continue
        near = (
            r for r in spare if r[1] == one.body.grade and 0 < one.at_ms - r[0] < _SAME_REVIEW_MS
        )
        if twin := next(near, None):
            spare.remove(twin)
        else:
            new.append(one)
    kinds = {type(event.body) for event in known}
    scheduled = bool(new) or not kinds & {Review, ScheduleImported}
    return new + [
        one
        for one in offered
        if (isinstance(one.body, ScheduleImported) and scheduled)
        or (isinstance(one.body, Suspend) and Suspend not in kinds)
    ]
