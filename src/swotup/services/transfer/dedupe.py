"""Finds which of an import's notes and reviews the collection has already."""

from collections import defaultdict
from collections.abc import Container, Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from swotup.deckfile.identity.keys import key_and_fingerprint
from swotup.exchange.result import ImportedNote
from swotup.model.card import is_within
from swotup.model.sides import REVERSED, all_sides
from swotup.storage import events, index, meta
from swotup.storage.database import Transaction
from swotup.storage.index import CardLocation


class Duplicate(NamedTuple):
    ids: dict[int, str]
    """By ordinal. Empty if the user has since deleted the note."""
    same: bool
    """Whether it reads as it does in the file."""


class DuplicateFinder:
    """Looks for notes with a GUID in all decks below `scope`, and for others in their own deck."""

    def __init__(self, transaction: Transaction, scope: str) -> None:
        self._transaction, self._scope = transaction, scope
        self._aliases = events.load_aliases(transaction)
        self._cards = {card.id: card for card in index.locate_cards(transaction)}
        self._by_stem: dict[str, str] = {}
        self._by_text: dict[tuple[str, str], str] = {}
        self._families: defaultdict[tuple[str, int], dict[int, str]] = defaultdict(dict)
        self._decks = set()
        keys = chain(self._cards, self._aliases)
        self._deck_tags = {key.rpartition("@")[2].partition("~")[0] for key in keys}
        for card_id, key, fingerprint, deck, position, ordinal in self._cards.values():
            self._decks.add(deck)
            if is_within(deck, scope):
                self._by_stem[key.rpartition("@")[0]] = card_id
                self._by_text[deck, fingerprint] = card_id
            self._families[deck, position][ordinal] = card_id

    def find(self, deck: str, entries: Sequence[ImportedNote]) -> Iterator[Duplicate | None]:
        """Yields, for each entry, the note here that it repeats, or None if it is new."""
        imported = set(self.imported_ids(deck))
        first = entries[0].note
        tag = key_and_fingerprint(deck, first, all_sides(first)[0])[0].rpartition("@")[2]
        # A deck's cards live on under their first keys when its file is renamed.
        fresh = deck not in self._decks and tag not in self._deck_tags
        for entry in entries:
            if fresh and not (entry.has_guid and self._cards):
                yield None
            else:
                yield self._match(deck, entry, imported)

    def exported_cards(self, entry: ImportedNote) -> dict[int, str]:
        """Returns the ids of the cards here that the note was exported from, by ordinal."""
        first = self._cards.get(self._card_id(entry.exported_id)) if entry.exported_id else None
        return self.siblings(first) if first and is_within(first.deck, self._scope) else {}

    def locate(self, card_id: str) -> CardLocation | None:
        """Returns where a card is now, or None if it is in no deck."""
        return self._cards.get(self._card_id(card_id))

    def siblings(self, card: CardLocation) -> dict[int, str]:
        return self._families[card.deck, card.position]

    def card_ids(self) -> Container[str]:
        """Returns the ids of the cards that were here before the import."""
        return self._cards.keys()

    def remember(self, deck: str, card_ids: Sequence[str]) -> None:
        """Records that the cards were imported, so that one deleted later does not come back."""
        meta.put(
            self._transaction, f"imported {deck}", "\n".join([*self.imported_ids(deck), *card_ids])
        )

    def imported_ids(self, deck: str) -> list[str]:
        """Returns the cards imported into a deck; none if the whole deck has since been deleted."""
        listed = meta.get(self._transaction, f"imported {deck}") if deck in self._decks else ""
        return listed.split("\n") if listed else []

    def _match(self, deck: str, entry: ImportedNote, imported: set[str]) -> Duplicate | None:
        if family := self.exported_cards(entry):
            # The second card of a reversed note can return from Anki as a note of its own.
            alone = entry.note.id.endswith(f"#{REVERSED}") and REVERSED in family
            return Duplicate({0: family[REVERSED]} if alone else family, same=True)
        ids, same, known = {}, True, False
        for sides in all_sides(entry.note):
            key, fingerprint = key_and_fingerprint(deck, entry.note, sides)
            meant = self._card_id(key)
            card_id = meant if meant in self._cards else None
            if entry.has_guid:
                card_id = card_id or self._by_stem.get(key.rpartition("@")[0])
            elif not card_id:
                card_id = self._by_text.get((deck, fingerprint))
            if card_id:
                ids[sides.ordinal] = card_id
            same = same and card_id is not None and self._cards[card_id].fingerprint == fingerprint
            known = known or meant in imported
        return Duplicate(ids, same) if ids or known else None

    def _card_id(self, key: str) -> str:
        return self._aliases[key][0] if key in self._aliases else key
