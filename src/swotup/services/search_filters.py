"""Turns a query into a function that keeps a deck's matching cards."""

import re
from collections.abc import Callable, Iterable, Sequence, Set
from functools import cache, partial
from itertools import chain, filterfalse
from typing import Any, NamedTuple

from swotup.cardtext.encoding import fold
from swotup.model import query as q
from swotup.model.search_index import DeckTexts, Places, as_latin1

type Filter = Callable[[str, DeckTexts, Places], Places]
"""Takes a deck's name, its texts and some of its cards, and returns those that match."""


class SearchContext(NamedTuple):
    """What a filter needs besides a deck's own texts."""

    deck_names: Iterable[str]
    numbers: Callable[[q.Is | q.Compare], Set[int]]


def build_filter(query: q.Query, context: SearchContext) -> Filter:
    match query:
        case q.And(terms):
            return partial(_all, [build_filter(term, context) for term in sorted(terms, key=_cost)])
        case q.Or(terms):
            return partial(_any, [build_filter(term, context) for term in sorted(terms, key=_cost)])
        case q.Not(q.Words((word,))):
            return lambda _, deck, places: deck.not_containing(word, places)
        case q.Not(term):
            inner = build_filter(term, context)
            return lambda name, deck, places: _without(places, inner(name, deck, places))
        case q.Words(pattern):
            return _words(tuple(filter(None, pattern)))
        case q.InDeck(pattern):
            names = _decks_matching(pattern, context.deck_names)
            return lambda name, _, places: places if name in names else ()
        case q.Tagged(pattern):
            fits = cache(_matcher(pattern, end=r"(?:::|\Z)"))
            return lambda _, deck, places: _listed(
                (tagged for tag, tagged in deck.by_tag.items() if fits(tag)), deck, places
            )
        case q.OfKind(kind):
            return lambda _, deck, places: _listed([deck.by_kind.get(kind, ())], deck, places)
        case q.WithId(ids):
            wanted = set(ids)
            return lambda _, deck, places: _among(deck.ids, wanted, places)
        case q.Is() | q.Compare():
            numbers = context.numbers(query)
            return lambda _, deck, places: _among(deck.numbers, numbers, places)


def _decks_matching(pattern: q.Pattern, names: Iterable[str]) -> set[str]:
    """Returns the decks that the pattern names whole, as in Anki, or else those that contain it."""
    folded = {name: fold(name).replace("::", "/") for name in names}
    fits = _matcher(pattern, end=r"(?:/|\Z)")
    if whole := {name for name in folded if fits(folded[name])}:
        return whole
    fits = _matcher(("", *pattern))
    return {name for name in folded if fits(folded[name])}


def _cost(term: q.Query) -> int:
    """Ranks a term by its cost, so that cheap ones go first and leave fewer cards to the others."""
    if isinstance(term, q.Not):
        return _cost(term.term)
    return {q.InDeck: 0, q.Words: 2, q.And: 3, q.Or: 3}.get(type(term), 1)


def _all(filters: Sequence[Filter], name: str, deck: DeckTexts, places: Places) -> Places:
    for keep in filters:
        places = places and keep(name, deck, places)
    return places


def _any(filters: Sequence[Filter], name: str, deck: DeckTexts, places: Places) -> Places:
    return sorted({place for keep in filters for place in keep(name, deck, places)})


def _without(places: Places, unwanted: Places) -> Places:
    if len(unwanted) == len(places):
        return ()
    return list(filterfalse(set(unwanted).__contains__, places)) if unwanted else places


def _among(values: Sequence[Any], wanted: Set[Any], places: Places) -> Places:
    """Keeps the places whose value is wanted."""
    if wanted.isdisjoint(values):
        return ()
    return [place for place in places if values[place] in wanted]


def _words(pieces: q.Pattern) -> Filter:
    longest = max(pieces, key=len, default="")
    if len(pieces) < 2:
        return lambda _, deck, places: deck.containing(longest, places) if longest else places
    fits = _matcher(("", *map(as_latin1, pieces)))
    return lambda _, deck, places: [
        p for p in deck.containing(longest, places) if fits(deck.texts[p])
    ]


def _listed(lists: Iterable[Places], deck: DeckTexts, places: Places) -> Places:
    """Keeps the places that are in any of the lists."""
    listed = set(chain.from_iterable(lists))
    return sorted(listed if len(places) == len(deck.ids) else listed.intersection(places))


def _matcher(pattern: q.Pattern, end: str = "") -> Callable[[str], object]:
    """Compiles a test of a text's start. No piece is tried twice, so the time stays linear."""
    first, *rest = map(re.escape, pattern)
    middle = "".join(f"(?>.*?{piece})" for piece in rest[:-1])
    last = f".*?{rest[-1]}" if rest else ""
    return re.compile(first + middle + last + end, re.DOTALL).match
