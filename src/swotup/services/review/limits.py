"""Applies the daily limits: which reviews and how many new cards some decks get today."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import chain
from typing import NamedTuple

from swotup.errors import closest_match, did_you_mean
from swotup.model.card import Deck, is_within
from swotup.model.clock import DayNumber
from swotup.scheduling.limits import UNLIMITED, Allowance, NewCards, Turns, take_turns
from swotup.services.store import Store
from swotup.storage import due, recent


class DayShare(NamedTuple):
    """The cards that the limits allow."""

    turns: list[Turns]
    new: dict[str, int]
    due: dict[str, int]
    review_ids: set[str] | None
    """None if no review is held back."""


class DailyLimits:
    """Holds each deck's cards for today, and shares the limits among any choice of decks."""

    def __init__(
        self, store: Store, today: DayNumber, resting: Sequence[recent.RestingCard], new: int | None
    ) -> None:
        self._store, self._today, self._new_limit = store, today, new
        self._settings = settings = store.settings
        self._resting = [card.id for card in resting]
        self._names = {deck.number: deck.name for deck in store.library.decks.values()}
        self._own_new = {
            name: own.new_cards_per_day
            for name, own in settings.decks.items()
            if own.new_cards_per_day is not None
        }
        self._own_reviews = {
            name: own.reviews_per_day or UNLIMITED
            for name, own in settings.decks.items()
            if own.reviews_per_day is not None
        }
        most = max(new or 0, settings.new_cards_per_day, *self._own_new.values())
        with store.database.read() as transaction:
            self.days = due.counts(transaction, today, most + 1)
            self._lately = due.introduced_lately(transaction, today)
            self._paused = due.paused_decks(transaction, today) if new is None else set()
        introduced = {n: day.introduced for n, day in self.days.items() if day.introduced}
        self._introduced = self._by_name(introduced)
        for card in resting:
            if card.deck is not None and (day := self.days.get(card.deck)):
                self.days[card.deck] = day._replace(due=day.due - 1)

    def share(self, decks: Sequence[Deck]) -> DayShare:
        """Returns what these decks get when they are studied together."""
        decks = [deck for deck in decks if deck.number in self.days]
        turns = self._turns(decks)
        new = {name: count for course in turns for name, count in course.decks.items()}
        counts = {deck.name: self.days[deck.number].due for deck in decks}
        is_limited = self._settings.reviews_per_day or self._own_reviews
        if not is_limited or not any(counts.values()):
            return DayShare(turns, new, counts, None)
        chosen = self._reviews(decks)
        return DayShare(turns, new, Counter(chosen.values()), set(chosen))

    def _turns(self, decks: Sequence[Deck]) -> list[Turns]:
        offers = []
        for deck in decks:
            day, (last_day, lately) = self.days[deck.number], self._lately.get(deck.number, (0, 0))
            ever = day.seen - day.introduced
            available = 0 if deck.name in self._paused else day.new_available
            offers.append(NewCards(deck.name, available, day.introduced, last_day, lately, ever))
        names, general = [deck.name for deck in decks], self._settings.new_cards_per_day
        allowance = Allowance(names, self._introduced, general, self._own_new, self._new_limit)
        return take_turns(offers, allowance)

    def _reviews(self, decks: Sequence[Deck]) -> dict[str, str]:
        """Returns the deck of each review allowed, by card id. One missed today is always so."""
        names, general = [deck.name for deck in decks], self._settings.reviews_per_day or UNLIMITED
        used = Counter(card.deck for card in self._answered if not card.is_new)
        allowance = Allowance(names, self._by_name(used), general, self._own_reviews)
        numbers = {deck.number for deck in decks}
        again = {
            c.id: self._names[c.deck] for c in self._answered if c.is_due and c.deck in numbers
        }
        # Decks under the same limits need no more candidates than those limits leave.
        groups = defaultdict(list)
        for deck in decks:
            if self.days[deck.number].due:
                groups[allowance.scopes(deck.name)].append(deck)
        candidates: list[due.DueCard] = []
        with self._store.database.read() as transaction:
            for group in groups.values():
                candidates += due.reviews(
                    transaction,
                    [deck.number for deck in group],
                    self._today,
                    but=[*again, *self._resting],
                    limit=allowance.room(group[0].name),
                )
        chosen: dict[str, str] = {}
        for card in sorted(candidates):
            if len(chosen) < allowance.total and allowance.take(self._names[card.deck], 1):
                chosen[card.id] = self._names[card.deck]
        return again | chosen

    @cached_property
    def _answered(self) -> list[recent.AnsweredCard]:
        with self._store.database.read() as transaction:
            return recent.answered(transaction, self._today)

    def _by_name(self, counts: Mapping[int, int]) -> dict[str, int]:
        return {self._names[n]: count for n, count in counts.items() if n in self._names}


def stray_limits(store: Store) -> list[str]:
    """Returns a warning for each name under [decks] in the settings that no deck or folder has."""
    known = [*store.library.decks, *store.library.missing]
    warnings = []
    for name in store.settings.decks:
        # A deleted deck keeps its limits, for when it is brought back.
        deleted = (deck for deck, _ in store.library.copies.origins())
        if not name or not any(is_within(deck, name) for deck in chain(known, deleted)):
            match = closest_match(name, {*known, *(deck.partition("/")[0] for deck in known)})
            advice = did_you_mean(match, "`swotup decks` lists them.")
            warnings.append(f'settings.toml limits "{name}", which is no deck. {advice}')
    return warnings
