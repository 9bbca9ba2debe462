"""What every feature works on: the database, the event log, the decks, settings and a clock."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any
lazy from random import Random

from swotup.model.card import Card, Deck
from swotup.model.clock import Clock, SystemClock
from swotup.model.events import AnyPayload, Event
from swotup.model.notes import Flashcard, Typed
from swotup.services.backup.recovery import open_database
from swotup.services.event_log import EventLog
from swotup.services.library.library import Library
from swotup.services.paths import DataDir
from swotup.storage import cards
lazy from swotup.questions.build import make_question
lazy from swotup.questions.question import Question


class Store:
    def __init__(self, home: Path | str | None, clock: Clock | None) -> None:
        self.home = DataDir(home)
        self.clock: Clock = clock or SystemClock()
        self.home.create()
        self.settings = self.home.load_settings()
        self.database = open_database(self.home, self.clock)
        self.log = EventLog(self.clock, lambda: self.settings)
        self.library = Library(self)

    def decks(self, *arguments: str | Path) -> list[Deck]:
        """The decks that DECK arguments mean; with none, all that are not hidden."""
        self.library.refresh()
        return self.library.select(arguments)

    def card(self, card_id: str) -> Card | None:
        with self.database.read() as transaction:
            return cards.get(transaction, card_id)

    def get_cards(self, card_ids: Sequence[str]) -> list[Card]:
        with self.database.read() as transaction:
            return cards.get_many(transaction, card_ids)

    def record(self, entries: Sequence[tuple[str, AnyPayload]]) -> list[Event]:
        with self.database.write() as transaction:
            return self.log.record(transaction, entries)

    def make_question(
        self, card: Card, rng: Random, draw: Mapping[str, Any] | None = None
    ) -> Question:

        return make_question(
            card.note, card.ordinal, rng, draw=draw, rivals=lambda: self._other_answers(card)
        )

    def change_settings(self, **changes: object) -> None:
        self.settings = self.home.change_settings(**changes)
        self.rebuild_if_stale()

    def rebuild_if_stale(self) -> None:
        """Replays the log if the scheduler or its numbers are not those of the cached states."""
        with self.database.read() as transaction:
            if self.log.is_current(transaction):
                return
        with self.database.write() as transaction:
            if not self.log.is_current(transaction):
                self.log.replay_all(transaction)

    def _other_answers(self, card: Card) -> Iterator[str]:
        with self.database.read() as transaction:
            notes = cards.notes_of_kind(transaction, card.deck, "typed", "flashcard")
        for note in notes:
            if isinstance(note, Typed) and note != card.note:
                yield from note.accepted
            elif isinstance(note, Flashcard):
                yield note.answer
