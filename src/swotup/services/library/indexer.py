"""Brings the card rows of changed decks in line with their files."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from itertools import count, groupby

from swotup import __version__
from swotup.deckfile.identity.keys import IndexedCard, ParsedCard, identify
from swotup.deckfile.read import DeckFile
from swotup.model.card import Deck
from swotup.model.events import Accepted, AnyPayload, Edited, Renamed
from swotup.model.notes import CALCULATIONS, decode_note
from swotup.model.progress import Progress
from swotup.model.search_index import TextsBuilder, searchable
from swotup.model.state import CardState
from swotup.model.wording import card_wording
from swotup.scheduling.bury import UnburiedDays, unburied_days
from swotup.services.event_log import EventLog
from swotup.services.exam_log import follow_renamed_decks
from swotup.services.library.discovery import Source
from swotup.services.library.history_transfer import find_successors, merge_duplicate_keys
from swotup.services.library.parse import ParsedDeck, expand_notes, parse_source
from swotup.storage import cards as card_rows
from swotup.storage import events, index, lessons, search, shared_notes
from swotup.storage.database import Transaction
from swotup.storage.index import CardRow, IndexedDeck

type PinnedIds = Mapping[tuple[str, int, int], str]
"""The id that the card at each (deck, position, ordinal) must keep. The student made the edit."""


def index_decks(
    transaction: Transaction,
    log: EventLog,
    changed: Sequence[Source],
    *,
    removed: Iterable[str] = (),
    parsed: Mapping[str, DeckFile] = {},
    pinned: PinnedIds | None = None,
    progress: Progress | None = None,
) -> None:
    """Indexes changed decks together, so that a card can move between them.

    A deck in `parsed` is not read again. Progress is counted in decks.
    """
    indexed = index.load_decks(transaction)
    numbers = {name: indexed[name].deck.number for name in removed}
    index.drop_decks(transaction, numbers.values())
    unused_numbers = count(max((old.deck.number for old in indexed.values()), default=0) + 1)
    for source in changed:
        old = indexed.get(source.name)
        numbers[source.name] = old.deck.number if old else next(unused_numbers)
    indexer = _Indexer(transaction, log, numbers, pinned or {})
    waiting = []
    for done, source in enumerate(changed):
        if progress:
            progress(done, len(changed))
        validated = indexer.validated_calculations(indexed.get(source.name))
        deck = expand_notes(source, parsed.get(source.name) or parse_source(source, validated))
        if indexer.has_cards_to_match:
            waiting.append(deck)
        else:
            indexer.save([deck])  # So that a first start holds one deck in memory at a time.
    if indexer.has_cards_to_match:
        indexer.save(waiting)
    if progress and changed:
        progress(len(changed), len(changed))


class _Indexer:
    """Matches the cards in the files with the rows in the index, and saves the differences."""

    def __init__(
        self, transaction: Transaction, log: EventLog, numbers: Mapping[str, int], pinned: PinnedIds
    ) -> None:
        """Loads the old rows. `numbers` has the decks that changed, appeared or went, by name."""
        self._transaction, self._log, self._pinned = transaction, log, pinned
        self._numbers = numbers
        self._names = {number: name for name, number in numbers.items()}
        old_rows = index.in_decks(transaction, self._names) + index.orphaned(transaction)
        self._unmatched = {row.id: row for row in old_rows}
        self._aliases = events.load_aliases(transaction)
        self._claimed_ids = index.renamed_outside(transaction, self._names)
        self._has_events = not events.is_empty(transaction)
        self._card_numbers = count(index.last_number(transaction) + 1)
        self._texts: defaultdict[int, TextsBuilder] = defaultdict(TextsBuilder)
        self._calculations: defaultdict[int | None, set[str]] = defaultdict(set)
        for row in old_rows:
            if row.kind in CALCULATIONS:
                self._calculations[row.deck].add(row.note)
        self._had_shared_notes = any(shared_notes.is_shared(r.note, r.siblings) for r in old_rows)
        self.has_cards_to_match = bool(old_rows or self._aliases)

    def validated_calculations(self, old: IndexedDeck | None) -> set[str]:
        """Returns the deck's calculations that this release has validated before, encoded."""
        if old and old.digest.startswith(f"{__version__} "):
            return self._calculations[old.deck.number]
        return set()

    def save(self, decks: Sequence[ParsedDeck]) -> None:
        """Saves the decks and their cards, and logs the cards whose keys changed."""
        transaction, log = self._transaction, self._log
        cards = [card for deck in decks for card in deck.cards]
        known = [self._as_indexed_card(row) for row in self._unmatched.values()]
        ids, keys, renames, contested = identify(
            cards, known, self._aliases, self._claimed_ids, self._pinned
        )
        edits = self._edits(ids, cards)
        added, regrouped = self._save_cards(zip(ids, keys, cards, strict=True))
        for deck in decks:
            if deck.broken:
                regrouped += self._keep_hidden_cards(deck)
            self._save_deck(deck)
        some_left = any(row.deck is not None for row in self._unmatched.values())
        renames += [(old, Renamed(new, inferred=True)) for old, new in self._remove_unmatched()]
        if renames or contested or (some_left and log.has_separated_cards(transaction)):
            log.record_renames(transaction, renames, contested)
        log.record(transaction, edits)
        if self._had_shared_notes:
            shared_notes.drop_unused(transaction)
        if self._has_events or renames:
            log.replay(transaction, added)
        log.bury_siblings(transaction, regrouped)
        if self._has_events:
            old_decks = {card.id: card.deck for card in known}
            placed = zip(ids, cards, strict=True)
            moves = ((old_decks[id_], card.deck) for id_, card in placed if id_ in old_decks)
            follow_renamed_decks(transaction, log, moves, self._numbers.keys())

    def _as_indexed_card(self, row: CardRow) -> IndexedCard:
        is_orphan = row.deck is None
        deck = self._names[row.deck] if row.deck is not None else (row.left_deck or "")
        return IndexedCard(
            row.id, row.key, row.fingerprint, deck, is_orphan, row.position, row.ordinal, row.note
        )

    def _edits(
        self, ids: Sequence[str], cards: Sequence[ParsedCard]
    ) -> list[tuple[str, AnyPayload]]:
        """Returns the events for the cards whose wording is not that of their old rows."""
        rewritten = [
            (old, card)
            for card_id, card in zip(ids, cards, strict=True)
            if (old := self._unmatched.get(card_id))
            and (old.note != card.note or old.ordinal != card.ordinal)
        ]
        states = card_rows.load_states(self._transaction, (old.id for old, _ in rewritten))
        decode = cache(decode_note)
        entries: list[tuple[str, AnyPayload]] = []
        for old, card in rewritten:
            is_studied = states[old.id][0].due_day is not None
            is_own_edit = (card.deck, card.position, card.ordinal) in self._pinned
            if is_studied or is_own_edit:
                before = card_wording(decode(old.note), old.ordinal)
                after = card_wording(decode(card.note), card.ordinal)
                if before != after and is_studied:
                    entries.append((old.id, Edited(before, after)))
                if before != after and is_own_edit:
                    entries.append((old.id, Accepted(after)))
        return entries

    def _save_cards(
        self, identified: Iterable[tuple[str, str, ParsedCard]]
    ) -> tuple[list[str], list[str]]:
        """Saves each (id, key, card). Returns the new ids, and those whose siblings may differ."""
        new, changed, shifted, regrouped = [], [], [], []
        for card_id, key, card in identified:
            old, deck = self._unmatched.pop(card_id, None), self._numbers[card.deck]
            row = CardRow(
                number=old.number if old else next(self._card_numbers),
                id=card_id,
                key=key,
                fingerprint=card.fingerprint,
                deck=deck,
                left_deck=None,
                line=card.line,
                position=card.position,
                ordinal=card.ordinal,
                siblings=card.siblings,
                kind=card.text.kind,
                note=card.note,
            )
            self._texts[deck].add(row.number, card_id, card.text)
            if old is None:
                new.append((row, _new_windows(card.siblings)[card.rank]))
            elif row == old:
                continue
            elif row == old._replace(line=row.line, position=row.position):
                shifted.append(row)  # One new card does this to all below it.
            else:
                changed.append(row)
                if max(row.siblings, old.siblings) > 1 or old.deck is None:
                    regrouped.append(card_id)
        index.add(self._transaction, new, self._log.rules.new_state.ease_thousandths)
        index.change(self._transaction, changed)
        index.shift(self._transaction, shifted)
        return [row.id for row, _ in new], regrouped

    def _keep_hidden_cards(self, deck: ParsedDeck) -> list[str]:
        """Moves the cards that a syntax error may hide to the deck's end, and returns their ids."""
        number = self._numbers[deck.source.name]
        hidden = [row for row in self._unmatched.values() if row.deck == number]
        first_free = deck.cards[-1].position + 1 if deck.cards else 0
        kept = []
        notes = groupby(hidden, lambda row: row.position)
        for position, (_, rows) in enumerate(notes, first_free):
            siblings = list(rows)
            text = searchable(decode_note(siblings[0].note))
            for row in siblings:
                del self._unmatched[row.id]
                kept.append(row._replace(position=position))
                self._texts[number].add(row.number, row.id, text)
        index.shift(self._transaction, kept)
        return [row.id for row in kept]

    def _save_deck(self, parsed: ParsedDeck) -> None:
        source = parsed.source
        number = self._numbers[source.name]
        texts = self._texts.pop(number, TextsBuilder()).build()
        search.save(self._transaction, number, texts)
        lessons.save(self._transaction, number, parsed.lessons)
        deck = Deck(
            number=number,
            name=source.name,
            path=source.path,
            title=parsed.title,
            description=parsed.description,
            cards=len(texts.ids),
            problems=parsed.problems,
        )
        index.save_deck(self._transaction, IndexedDeck(deck, source.stamp, source.digest()))

    def _remove_unmatched(self) -> list[tuple[str, str]]:
        """Takes deleted cards out of their decks. Returns each one's key and its successor's."""
        deleted = [
            row._replace(deck=None, left_deck=self._names[row.deck])
            for row in self._unmatched.values()
            if row.deck is not None
        ]
        if not deleted:
            return []
        studied = index.detach(self._transaction, deleted)
        return [
            *merge_duplicate_keys(self._transaction, deleted, self._aliases),
            *find_successors(self._transaction, studied),
        ]


@cache
def _new_windows(siblings: int) -> list[UnburiedDays]:
    """Returns the days on which each card of a note that was never studied may be shown."""
    return unburied_days([CardState()] * siblings)
