"""Brings the card rows of changed decks in line with their files."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence, Set
from contextlib import closing
from functools import cache
from itertools import count, groupby

from swotup import __version__
from swotup.deckfile.identity.keys import IndexedCard, ParsedCard, identify
from swotup.deckfile.read import DeckFile
from swotup.model.card import Deck
from swotup.model.events import Renamed
from swotup.model.notes import CALCULATIONS, decode_note
from swotup.model.progress import Progress, batches, stage
from swotup.model.search_index import TextsBuilder, searchable
from swotup.model.state import CardState
from swotup.scheduling.bury import Window, windows
from swotup.services.event_log import EventLog
from swotup.services.exams.exams import follow_decks
from swotup.services.library.discovery import Source
from swotup.services.library.history_transfer import find_successors, merge_duplicate_keys
from swotup.services.library.parse import Job, ParsedDeck, parse_decks
from swotup.storage import events, index, search
from swotup.storage.database import Transaction
from swotup.storage.index import CardRow, IndexedDeck

Edited = Mapping[tuple[str, int, int], str]
"""The id that the card at each (deck, position, ordinal) must keep."""

_DRAFTING_PERCENT = 65


def index_decks(
    transaction: Transaction,
    log: EventLog,
    changed: Sequence[Source],
    *,
    removed: Iterable[str] = (),
    parsed: Mapping[str, DeckFile] = {},
    edited: Edited | None = None,
    progress: Progress | None = None,
) -> None:
    """Indexes changed decks together, so that a card can move between them.

    A deck in `parsed` is not read again.
    """
    indexed = index.load_decks(transaction)
    spare_numbers = count(max((old.deck.number for old in indexed.values()), default=0) + 1)
    numbers = {name: indexed[name].deck.number for name in removed}
    index.drop_decks(transaction, numbers.values())
    for name, *_ in changed:
        numbers[name] = indexed[name].deck.number if name in indexed else next(spare_numbers)
    indexing = _Pass(transaction, log, numbers, edited or {})
    jobs = [
        Job(source, indexing.sound(source, indexed.get(source.name)), parsed.get(source.name))
        for source in changed
    ]
    if indexing.is_afresh:
        # With no card to follow, each piece is saved while the next are read, and then forgotten.
        drafted = parse_decks(jobs, progress, _DRAFTING_PERCENT)
    else:
        drafted = parse_decks(jobs, stage(progress, 0, _DRAFTING_PERCENT), 100)
    with closing(drafted):
        for source, piece, saving in drafted:
            indexing.take(source, piece)
            if indexing.is_afresh:
                indexing.save(saving)
    if not indexing.is_afresh:
        indexing.save(stage(progress, _DRAFTING_PERCENT, 100))
    if progress:
        progress(1, 1)


class _Pass:
    def __init__(
        self, transaction: Transaction, log: EventLog, numbers: Mapping[str, int], edited: Edited
    ) -> None:
        """`numbers` are those of the decks that changed, appeared or went, by name."""
        self._transaction, self._log, self._edited = transaction, log, edited
        self._numbers = numbers
        self._names = {number: name for name, number in numbers.items()}
        previous = index.in_decks(transaction, self._names) + index.orphaned(transaction)
        self._previous = {entry.id: entry for entry in previous}
        self._aliases = events.load_aliases(transaction)
        self._claimed = index.renamed_outside(transaction, self._names)
        self._has_events = not events.is_empty(transaction)
        self._last_number = index.last_number(transaction)
        self.is_afresh = not previous and not self._aliases
        self._calculations: defaultdict[int | None, set[str]] = defaultdict(set)
        for entry in previous:
            if entry.kind in CALCULATIONS:
                self._calculations[entry.deck].add(entry.note)
        self._drafts: dict[int, list[ParsedCard]] = {}
        self._finished: list[tuple[Source, ParsedDeck]] = []
        self._kept_from: dict[int, int] = {}
        self._renames: list[tuple[str, str]] = []
        self._texts: dict[int, TextsBuilder] = {}

    def sound(self, source: Source, old: IndexedDeck | None) -> Set[str] | None:
        """The deck's calculations that this release has checked: of the course, all."""
        if source.is_bundled:
            return None
        is_current = old is not None and old.digest.startswith(f"{__version__} ")
        return self._calculations[self._numbers[source.name]] if is_current else set()

    def take(self, source: Source, piece: ParsedDeck) -> None:
        number = self._numbers[source.name]
        if piece.is_first:
            if number in self._texts and self.is_afresh:
                index.drop_cards(self._transaction, number)
            if self.is_afresh:
                self._claimed.clear()
            self._drafts[number], self._texts[number] = [], TextsBuilder()
        self._drafts.setdefault(number, []).extend(piece.drafts)
        if piece.broken:
            self._kept_from[number] = piece.drafts[-1].position + 1 if piece.drafts else 0
        if piece.is_last:
            self._finished.append((source, piece))

    def save(self, progress: Progress) -> None:
        """All that was taken since the last time."""
        transaction = self._transaction
        drafts = [card for deck in self._drafts.values() for card in deck]
        self._drafts.clear()
        known = list(map(self._known, self._previous.values()))
        ids, keys, self._renames = identify(
            drafts, known, self._aliases, self._claimed, self._edited
        )
        added: list[str] = []
        regrouped: list[str] = []
        for batch in batches(list(zip(ids, keys, drafts, strict=True)), progress):
            self._save_drafts(batch, added, regrouped)
        regrouped += self._save_leftovers()
        while self._finished:
            self._save_deck(*self._finished.pop())
        if self._renames:
            # Another computer may have studied a card under its new key already.
            takers = {self._aliases.get(key, (key,))[0]: card for card, key in self._renames}
            added += [takers[subject] for subject in events.latest_ms(transaction, takers)]
            renames = [(card_id, Renamed(key)) for card_id, key in self._renames]
            self._log.append(transaction, self._log.new_events(transaction, renames))
            self._log.update_aliases(transaction)
        if self._has_events or self._renames:
            self._log.replay(transaction, added)
        self._log.bury_siblings(transaction, regrouped)
        if known and self._has_events:
            follow_decks(transaction, self._log, _moves(known, ids, drafts))

    def _known(self, entry: CardRow) -> IndexedCard:
        departed = entry.deck is None
        deck = entry.left_deck or "" if entry.deck is None else self._names[entry.deck]
        return IndexedCard(
            entry.id, entry.key, entry.fingerprint, deck, departed, entry.ordinal, entry.note
        )

    def _save_drafts(
        self, batch: Iterable[tuple[str, str, ParsedCard]], added: list[str], regrouped: list[str]
    ) -> None:
        """Notes the ids of the new rows, and of those whose siblings may have changed."""
        new_rows, changed, shifted = [], [], []
        ease = self._log.rules.new_state.ease_thousandths
        for card_id, key, card in batch:
            deck = self._numbers[card.deck]
            head = (card_id, key, card.fingerprint, deck)
            rest = (card.line, card.position, card.ordinal, card.siblings, card.text.kind)
            before = self._previous.pop(card_id, None)
            if before is None:
                number = self._last_number = self._last_number + 1
                window = _new_windows(card.siblings)[card.rank]
                new_rows.append((number, *head, *rest, card.note, *window, ease))
                added.append(card_id)
            else:
                number = before.number
                row = (number, *head, None, *rest, card.note)
                # All but the line and position, which one new card changes for all below it.
                if before[:6] != row[:6] or before[8:] != row[8:]:
                    changed.append(CardRow._make(row))
                    if max(card.siblings, before.siblings) > 1 or before.deck is None:
                        regrouped.append(card_id)
                elif before != row:
                    shifted.append((number, card.line, card.position))
            self._texts[deck].add(number, card_id, card.text)
        index.add(self._transaction, new_rows)
        index.change(self._transaction, changed)
        index.shift(self._transaction, shifted)

    def _save_deck(self, source: Source, drafted: ParsedDeck) -> None:
        number = self._numbers[source.name]
        content = self._texts.pop(number).build()
        search.save(self._transaction, number, content)
        head = (number, source.name, source.path, drafted.title, drafted.description)
        deck = Deck(*head, cards=len(content.ids), problems=drafted.problems)
        index.save_decks(self._transaction, [IndexedDeck(deck, source.stamp, source.digest())])

    def _save_leftovers(self) -> list[str]:
        """Deals with the cards that no file showed. Returns the ids of those that stay."""
        kept, gone = [], []
        for (deck, _), family in groupby(self._previous.values(), lambda e: (e.deck, e.position)):
            if deck in self._kept_from:
                # The file has a syntax error, which may well be hiding them.
                siblings = [entry._replace(position=self._kept_from[deck]) for entry in family]
                self._kept_from[deck] += 1
                kept += siblings
                text = searchable(decode_note(siblings[0].note))
                for entry in siblings:
                    self._texts[deck].add(entry.number, entry.id, text)
            elif deck is not None:
                gone += [entry._replace(deck=None, left_deck=self._names[deck]) for entry in family]
        index.change(self._transaction, kept)
        if gone:
            studied = index.detach(self._transaction, gone)
            self._renames += merge_duplicate_keys(self._transaction, gone, self._aliases)
            self._renames += find_successors(self._transaction, studied)
        return [entry.id for entry in kept]


def _moves(
    known: Sequence[IndexedCard], ids: Sequence[str], drafts: Sequence[ParsedCard]
) -> Iterator[tuple[str, str]]:
    decks = {card.id: card.deck for card in known}
    for card_id, draft in zip(ids, drafts, strict=True):
        if card_id in decks:
            yield decks[card_id], draft.deck


@cache
def _new_windows(siblings: int) -> list[Window]:
    return windows([CardState()] * siblings)
