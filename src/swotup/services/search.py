"""Finds and sorts cards. Their text is kept in memory, where a scan is much quicker than in SQL."""

from collections.abc import Iterator, Sequence
from enum import Enum
from functools import cache
from typing import Any

from swotup.cardtext.encoding import fold
from swotup.model.card import Deck
from swotup.model.query import Compare, Is, parse
from swotup.model.search_index import DeckTexts, Places, as_latin1
from swotup.services.search_filters import SearchContext, build_filter
from swotup.services.store import Store
from swotup.storage import due, search
from swotup.storage.database import Transaction


class _TextCache:
    """Each deck's version and texts, by name. Replaced whole, so that threads need no lock."""

    def __init__(self) -> None:
        self.decks: dict[str, tuple[int, DeckTexts]] = {}


class SortOrder(Enum):
    QUESTION = "Question"
    DECK = "Deck"
    DUE = "Due"
    LAPSES = "Lapses"


def find(store: Store, query: str) -> list[str]:
    """Returns the ids of the cards that a query finds, in deck order."""
    found: list[str] = []
    for deck, places in _matches(store, query):
        ids = deck.ids
        found += ids if len(places) == len(ids) else [ids[place] for place in places]
    return found


def condition(store: Store, query: str) -> search.Condition:
    """Returns an SQL condition that selects the cards that a query finds."""
    matches = _matches(store, query)
    return search.with_numbers(deck.numbers[place] for deck, places in matches for place in places)


def find_weakest(store: Store, decks: Sequence[Deck], query: str) -> list[str]:
    """Returns the ids of these decks' cards that a query finds, weakest first, to practise."""
    which = due.in_decks(deck.number for deck in decks)
    if query:
        which &= condition(store, query)
    with store.database.read() as transaction:
        return due.weakest_first(transaction, which)


def in_order(store: Store, order: SortOrder) -> list[str]:
    """Returns the ids of all cards, ascending, and in deck order where they tie."""
    if order is SortOrder.DECK:
        return find(store, "")
    keys: list[Any] = []
    with store.database.read() as transaction:
        decks = _decks(store, transaction).values()
        numbers = [number for deck in decks for number in deck.numbers]
        if order is SortOrder.QUESTION:
            # A card's text starts with its question, unless the card is reversed.
            fronts = search.reversed_fronts(transaction)
            plain = zip(numbers, (text for deck in decks for text in deck.texts), strict=True)
            keys = [as_latin1(fold(fronts[n])) if n in fronts else text for n, text in plain]
        else:
            read = search.due_ranks if order is SortOrder.DUE else search.lapse_counts
            values = read(transaction)
            keys = [values.get(number, 0) for number in numbers]
    ids = [card_id for deck in decks for card_id in deck.ids]
    return [ids[place] for place in sorted(range(len(ids)), key=keys.__getitem__)]


def tags_in_use(store: Store) -> list[str]:
    """Returns every tag, sorted, without case or accents."""
    with store.database.read() as transaction:
        decks = _decks(store, transaction).values()
    return sorted({tag for deck in decks for tag in deck.by_tag})


def _matches(store: Store, query: str) -> Iterator[tuple[DeckTexts, Places]]:
    tree, today = parse(query), store.log.today()
    with store.database.read() as transaction:

        @cache
        def numbers(term: Is | Compare) -> set[int]:
            if isinstance(term, Compare):
                return search.comparing(transaction, term, today)
            return search.in_state(transaction, term.state, today, store.settings.leech_lapses)

        decks = _decks(store, transaction)
        keep = build_filter(tree, SearchContext(decks, numbers))
    return ((deck, keep(name, deck, range(len(deck.ids)))) for name, deck in decks.items())


def _decks(store: Store, transaction: Transaction) -> dict[str, DeckTexts]:
    """Returns each deck's texts, reading only those that changed since the last search."""
    text_cache, versions = store.cache(_TextCache), search.versions(transaction)
    held = text_cache.decks
    stale = [name for name in versions if name not in held or held[name][0] != versions[name]]
    if stale:
        fresh = {name: (versions[name], deck) for name, deck in search.load(transaction, stale)}
        held = text_cache.decks = {name: fresh.get(name) or held[name] for name in versions}
    return {name: held[name][1] for name in versions}
