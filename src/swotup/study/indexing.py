"""Brings the card rows of changed decks in line with their files."""

from collections.abc import Iterable, Mapping, Sequence
from functools import cache, partial
from itertools import count, groupby
from typing import Any

from swotup.deckfile.identity import Draft, Known, draft, identify
from swotup.deckfile.read import DeckFile, read_deck
from swotup.model.card import Deck
from swotup.model.deck_texts import DeckTexts, Searchable, searchable
from swotup.model.events import Renamed
from swotup.model.faces import face, faces
from swotup.model.problem import Problem
from swotup.model.progress import Progress
from swotup.model.state import CardState
from swotup.scheduling.siblings import Window, windows
from swotup.storage import cards, events, index, texts
from swotup.storage.bulk import to_json
from swotup.storage.database import Transaction
from swotup.storage.index import Entry, IndexedDeck
from swotup.study.log import Log
from swotup.study.sources import Source

Edited = Mapping[tuple[str, int, int], str]


def parse(data: bytes | str) -> DeckFile:
    """Takes what `sources.read_bytes` gives."""
    if isinstance(data, str):
        return DeckFile(problems=[Problem(1, data)], broken=True)
    return read_deck(data)


def index_decks(
    transaction: Transaction,
    log: Log,
    changed: Sequence[Source],
    *,
    removed: Iterable[str] = (),
    parsed: Mapping[str, DeckFile] | None = None,
    edited: Edited | None = None,
    progress: Progress | None = None,
) -> dict[tuple[str, int, int], str]:
    """Indexes all changed decks at once, so that a card can move between them.

    Returns the id at each (deck, position, variant). A deck in `parsed` is not read again.
    """
    indexed = {name: old.deck.number for name, old in index.load_decks(transaction).items()}
    spare_numbers = count(max(indexed.values(), default=0) + 1)
    numbers = {name: indexed[name] for name in removed}
    index.drop_decks(transaction, numbers.values())
    numbers |= {s.name: indexed.get(s.name) or next(spare_numbers) for s in changed}
    indexing = _Pass(transaction, log, numbers)
    # Saving takes about half as long as reading.
    total, done = sum(len(source.data) for source in changed) * 3 // 2, 0
    for source in changed:
        if progress:
            progress(done, total)
        file = (parsed or {}).get(source.name) or parse(source.data)
        indexing.add_file(source.name, file)
        done += len(source.data)
        head = (numbers[source.name], source.name, source.path, file.title, file.description)
        deck = Deck(*head, cards=0, problems=tuple(file.problems))
        index.save_decks(transaction, [IndexedDeck(deck, source.stamp, source.digest())])
    if progress:
        progress(done, total)
    ids = indexing.save(edited or {})
    if progress:
        progress(total, total)
    return ids


class _Pass:
    def __init__(self, transaction: Transaction, log: Log, numbers: Mapping[str, int]) -> None:
        """`numbers` are those of the decks that changed, appeared or went, by name."""
        self._transaction = transaction
        self._log = log
        self._numbers = numbers
        self._names = {number: name for name, number in numbers.items()}
        previous = index.in_decks(transaction, self._names) + index.departed(transaction)
        self._previous = {entry.id: entry for entry in previous}
        self._drafts: list[Draft] = []
        self._details: list[tuple[Any, ...]] = []
        self._kept_from: dict[int, int] = {}
        self._renames: list[tuple[str, str]] = []
        self._texts: dict[int, list[tuple[int, str, Searchable]]] = {}
        self._card_counts = dict.fromkeys(self._names, 0)

    def add_file(self, name: str, file: DeckFile) -> None:
        self._texts[self._numbers[name]] = []
        for position, entry in enumerate(file.entries):
            note = entry.note
            sides = faces(note)
            shared = (entry.line, len(sides), note.kind, to_json(note), searchable(note))
            for side, window in zip(sides, _new_windows(len(sides)), strict=True):
                self._drafts.append(draft(name, position, note, side))
                self._details.append((*shared, window))
            self._card_counts[self._numbers[name]] += len(sides)
        if file.broken:
            self._kept_from[self._numbers[name]] = len(file.entries)

    def save(self, edited: Edited) -> dict[tuple[str, int, int], str]:
        transaction = self._transaction
        ids, keys, self._renames = identify(
            self._drafts,
            [self._known(entry) for entry in self._previous.values()],
            events.load_aliases(transaction),
            index.renamed_outside(transaction, self._names),
            edited,
        )
        added, regrouped = self._save_drafts(ids, keys)
        regrouped += self._save_leftovers()
        for deck, rows in self._texts.items():
            texts.save(transaction, deck, DeckTexts.of(rows))
        if self._renames:
            renames = [(card_id, Renamed(key)) for card_id, key in self._renames]
            self._log.append(transaction, self._log.stamp(transaction, renames))
            self._log.update_aliases(transaction)
        if not events.is_empty(transaction):
            self._log.replay(transaction, added)
        self._log.part_siblings(transaction, regrouped)
        index.save_card_counts(transaction, self._card_counts)
        places = ((card.deck, card.position, card.face.variant) for card in self._drafts)
        return dict(zip(places, ids, strict=True))

    def _known(self, entry: Entry) -> Known:
        deck = entry.left_deck or "" if entry.deck is None else self._names[entry.deck]
        as_draft = partial(_as_draft, deck, entry)
        return Known(entry.id, entry.key, entry.fingerprint, deck, entry.deck is None, as_draft)

    def _save_drafts(self, ids: Sequence[str], keys: Sequence[str]) -> tuple[list[str], list[str]]:
        """Returns the ids of the new rows, and of those whose siblings may have changed."""
        added: list[tuple[Any, ...]] = []
        changed, regrouped = [], []
        last_number = index.last_number(self._transaction)
        ease = self._log.rules.new_state.ease_thousandths
        for card_id, key, card, details in zip(ids, keys, self._drafts, self._details, strict=True):
            line, siblings, kind, note, text, window = details
            deck = self._numbers[card.deck]
            place = (deck, None, line, card.position, card.face.variant, siblings)
            row = (card_id, key, card.fingerprint, *place, kind, note)
            before = self._previous.pop(card_id, None)
            if before is None:
                number = last_number = last_number + 1
                added.append((number, *row, *window, ease))
            else:
                number = before.number
                if before[1:] != row:
                    changed.append(Entry._make((number, *row)))
                    if max(siblings, before.siblings) > 1 or before.deck is None:
                        regrouped.append(card_id)
            self._texts[deck].append((number, card_id, text))
        index.add(self._transaction, added)
        index.change(self._transaction, changed)
        return [row[1] for row in added], regrouped

    def _save_leftovers(self) -> list[str]:
        """Deals with the cards that no file showed. Returns the ids of those that stay."""
        kept, gone = [], []
        for (deck, _), family in groupby(self._previous.values(), lambda e: (e.deck, e.position)):
            if deck in self._kept_from:
                # The file has a syntax error, which may well be hiding them.
                siblings = [entry._replace(position=self._kept_from[deck]) for entry in family]
                self._kept_from[deck] += 1
                self._card_counts[deck] += len(siblings)
                kept += siblings
                text = searchable(cards.decode_note(siblings[0].note))
                self._texts[deck] += [(entry.number, entry.id, text) for entry in siblings]
            elif deck is not None:
                gone += [entry._replace(deck=None, left_deck=self._names[deck]) for entry in family]
        index.change(self._transaction, kept)
        if gone and (studied := index.retire(self._transaction, gone)):
            # Pasting a card into one deck, then deleting it from another, is a move too.
            by_text = {entry.fingerprint: entry for entry in studied}
            for twin in index.untouched_twins(self._transaction, by_text):
                if original := by_text.pop(twin.fingerprint, None):
                    self._renames.append((original.id, twin.key))
        return [entry.id for entry in kept]


def _as_draft(deck: str, entry: Entry) -> Draft:
    note = cards.decode_note(entry.note)
    return draft(deck, entry.position, note, face(note, entry.variant))


@cache
def _new_windows(siblings: int) -> list[Window]:
    return windows([CardState()] * siblings)
