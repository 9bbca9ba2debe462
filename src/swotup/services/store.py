"""What every feature works on: the database, the event log, the decks, settings and a clock."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from copy import copy
from pathlib import Path
from typing import Any, Self, cast
lazy from random import Random
lazy from tempfile import TemporaryDirectory

from swotup.model.card import Card, Deck
from swotup.model.clock import Clock
from swotup.model.events import AnyPayload, Event
from swotup.model.settings import Settings
from swotup.scheduling.replay import without_undone
from swotup.services.event_log import EventLog
from swotup.services.library.copies import DeckCopies
from swotup.services.library.library import Library
from swotup.services.paths import DataDir
from swotup.storage import cards, due, events, recent
from swotup.storage.database import Database, snapshot
lazy from swotup.questions.build import make_question
lazy from swotup.questions.question import Question
lazy from swotup.questions.typed import WORD_KINDS, answers_in_words

_RIVAL_REACH = 500
"""How far to look for an answer that a typo spells, so that marking is quick in any deck."""


class Store:
    def __init__(self, home: DataDir, clock: Clock, settings: Settings, database: Database) -> None:
        self.home = home
        self.clock = clock
        self.settings = settings
        self.database = database
        self._caches: dict[type, object] = {}
        self.log = EventLog(clock, lambda: self.settings)
        copies = DeckCopies(home.backups / "decks", clock)
        self.library = Library(
            home.decks, database, self.log, lambda: self.settings, self.change_settings, copies
        )

    def cache[T](self, kind: type[T]) -> T:
        """Returns this store's one instance of a feature's cache class, made on first use."""
        if kind not in self._caches:
            self._caches[kind] = kind()
        return cast("T", self._caches[kind])

    def decks(self, *arguments: str | Path) -> list[Deck]:
        """Returns the up-to-date decks that DECK arguments mean; by default, all not hidden."""
        with self.visiting(*arguments) as store:
            return store.library.select(arguments)

    def decks_to_study(self, *arguments: str | Path) -> list[Deck]:
        """Returns the decks as `decks` does, and links any path among the arguments for good."""
        self.library.refresh()
        self.library.link(arguments)
        return self.library.select(arguments)

    @contextmanager
    def visiting(self, *arguments: str | Path) -> Iterator[Self]:
        """Yields an up-to-date store that has the decks which DECK arguments mean.

        For a path that is not linked, that is a temporary copy, so the visit leaves no trace here.
        """
        self.library.refresh()
        paths = self.library.unlinked(arguments)
        if not paths:
            yield self
            return
        with TemporaryDirectory() as folder:
            file = Path(folder, self.database.path.name)
            snapshot(self.database.path, file)
            with closing(Database(file)) as database:
                visitor = copy(self)
                Store.__init__(visitor, self.home, self.clock, self.settings, database)
                visitor.library.visited = paths
                visitor.rebuild_if_stale()
                visitor.library.refresh()
                yield visitor

    def card(self, card_id: str) -> Card | None:
        with self.database.read() as transaction:
            return cards.get(transaction, card_id)

    def get_cards(self, card_ids: Sequence[str]) -> list[Card]:
        """Returns the cards with these ids, in this order, without those that are gone."""
        with self.database.read() as transaction:
            return cards.get_many(transaction, card_ids)

    def sample_cards(self) -> list[Card]:
        """Returns one card of each sort that can come up today, in the decks not hidden."""
        numbers = [deck.number for deck in self.library.select()]
        with self.database.read() as transaction:
            return cards.get_many(transaction, due.samples(transaction, numbers, self.log.today()))

    def history(self, card_id: str) -> list[Event]:
        """Returns a card's events, oldest first, without what was undone."""
        with self.database.read() as transaction:
            return without_undone(events.for_subjects(transaction, [card_id]).get(card_id, []))

    def resting(self) -> list[recent.RestingCard]:
        """Returns the cards that are held back, since they were passed under four hours ago."""
        with self.database.read() as transaction:
            return recent.resting(transaction, self.clock.now(), self.log.today())

    def record(self, entries: Sequence[tuple[str, AnyPayload]]) -> list[Event]:
        """Logs each (subject, payload) as happening now, in a transaction of its own."""
        with self.database.write() as transaction:
            return self.log.record(transaction, entries)

    def make_question(
        self, card: Card, rng: Random, draw: Mapping[str, Any] | None = None
    ) -> Question:
        """Returns the question that a card asks. `draw` fixes its random values."""
        return make_question(
            card.note, card.ordinal, rng, draw=draw, rivals=lambda: self._other_answers(card)
        )

    def change_settings(self, **changes: object) -> None:
        """Saves the changes, and reschedules the cards if they call for it."""
        self.settings = self.home.change_settings(**changes)
        self.rebuild_if_stale()

    def rebuild_if_stale(self) -> None:
        """Replays the log if the cached states were computed by other scheduling rules."""
        with self.database.read() as transaction:
            self.log.load_rules(transaction)
            if self.log.is_current(transaction):
                return
        with self.database.write() as transaction:
            # Another process may have changed the weights, or replayed, in between.
            self.log.load_rules(transaction)
            if not self.log.is_current(transaction):
                self.log.replay_all(transaction)

    def _other_answers(self, card: Card) -> Iterator[str]:
        """Yields the answers in words of the notes around a card."""
        with self.database.read() as transaction:
            notes = cards.notes_around(transaction, card, _RIVAL_REACH, *WORD_KINDS)
        for note in notes:
            yield from answers_in_words(note)
