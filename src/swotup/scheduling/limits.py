"""Shares the day's limits of new cards and of reviews among decks."""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from heapq import nsmallest
from itertools import accumulate
from typing import NamedTuple

UNLIMITED = 10**9


class Allowance:
    """What is left today of one kind of limit, for some decks that are studied together.

    A deck's or folder's own limit counts all its decks, and the general one the chosen decks.
    An own limit that covers all of those replaces the general one. `instead` replaces both.
    """

    def __init__(
        self,
        chosen: Sequence[str],
        used: Mapping[str, int],
        general: int,
        own: Mapping[str, int],
        instead: int | None = None,
    ) -> None:
        self._left = dict(own)
        for name, count in used.items():
            for scope in self.scopes(name):
                self._left[scope] -= count
        around = self.scopes(chosen[0]) if chosen else ()
        shared = [scope for scope in around if all(scope in self.scopes(n) for n in chosen)]
        left = [self._left.pop(scope) for scope in shared]
        if instead is not None or not left:
            limit = general if instead is None else instead
            left = [limit - sum(used.get(name, 0) for name in chosen)]
        self.total = max(0, min(left))

    def scopes(self, deck: str) -> tuple[str, ...]:
        """Returns the names, of the deck and its folders, that have a limit of their own."""
        if not self._left:
            return ()
        names = accumulate(deck.split("/"), "{}/{}".format)
        return tuple(name for name in names if name in self._left)

    def room(self, deck: str) -> int:
        if not self._left:
            return self.total
        return max(0, min([self.total, *(self._left[scope] for scope in self.scopes(deck))]))

    def take(self, deck: str, wanted: int) -> int:
        """Takes up to `wanted` cards from the own limits, and returns how many. `total` stays."""
        taken = min(wanted, self.room(deck))
        for scope in self.scopes(deck):
            self._left[scope] -= taken
        return taken


class NewCards(NamedTuple):
    """A deck's new cards: those on offer, and those that it has had."""

    deck: str
    available: int
    today: int
    last_day: int
    """The last day before today on which it had one, or 0 if that is long ago."""
    lately: int
    ever: int


class Turns(NamedTuple):
    """The new cards that one course gets."""

    first_round: int
    decks: dict[str, int]


class _Place(NamedTuple):
    """Sorts the courses in the order of their next turn."""

    today: int
    last_day: int
    lately: int
    ever: int
    position: int


def take_turns(decks: Iterable[NewCards], allowance: Allowance) -> list[Turns]:
    """Deals new cards to the courses in rounds, and within a course to its decks in order.

    A course sits out as many rounds as it has had cards today, so the result does not depend on
    how the day is split. In a round, the course that has waited longest comes first.
    """
    grouped = defaultdict(list)
    for deck in decks:
        grouped[deck.deck.partition("/")[0]].append(deck)
    members = [*grouped.values()]
    # Only as many courses as there are cards can get one.
    in_line = (
        _place(index, course) for index, course in enumerate(members) if _is_open(course, allowance)
    )
    courses = []
    for place in sorted(nsmallest(allowance.total, in_line), key=lambda place: place[1:]):
        offered = {d.deck: allowance.take(d.deck, d.available) for d in members[place.position]}
        courses.append(Turns(place.today, offered))
    spans = [(first, first + sum(offered.values())) for first, offered in courses]

    def dealt(rounds: int) -> int:
        return sum(min(rounds, end) - first for first, end in spans if first < rounds)

    last = max((end for _, end in spans), default=0)
    rounds = bisect_right(range(last + 1), allowance.total, key=dealt) - 1
    spare = allowance.total - dealt(rounds)
    turns = []
    for (first, end), course_turns in zip(spans, courses, strict=True):
        count = max(0, min(rounds, end) - first)
        if spare and first <= rounds < end:
            count, spare = count + 1, spare - 1
        if count:
            turns.append(Turns(first, _first_cards(course_turns.decks, count)))
    return turns


def _is_open(course: Sequence[NewCards], allowance: Allowance) -> bool:
    return any(deck.available and allowance.room(deck.deck) for deck in course)


def _place(position: int, course: Sequence[NewCards]) -> _Place:
    today = last_day = lately = ever = 0
    for deck in course:
        today += deck.today
        last_day = max(last_day, deck.last_day)
        lately += deck.lately
        ever += deck.ever
    return _Place(today, last_day, lately, ever, position)


def _first_cards(offered: Mapping[str, int], count: int) -> dict[str, int]:
    taken = {}
    for deck, available in offered.items():
        if cards := min(available, count):
            taken[deck] = cards
            count -= cards
    return taken
