"""The way in, for the screens, the command line and users' scripts alike."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from swotup.model.card import Card, Deck
from swotup.model.clock import Clock, SystemClock
from swotup.model.events import AnyBody, Event, Reset, Suspend
from swotup.model.notes import Flashcard, Typed
from swotup.model.progress import Progress
from swotup.scheduling.replay import effective
from swotup.storage import cards, due, events
from swotup.study.home import Home
from swotup.study.library import Library
from swotup.study.log import Log
from swotup.study.opening import open_database
from swotup.study.overview import Overview
from swotup.study.staging import finish_import
from swotup.study.upkeep import Upkeep

if TYPE_CHECKING:
    from random import Random

    from swotup.model.statistics import Statistics
    from swotup.questions.question import Question
    from swotup.study.quiz import Quiz
    from swotup.study.session import Session
    from swotup.study.sync import SyncReport


class Collection:
    """A user's decks and progress. Features are imported on use, to keep the start quick."""

    def __init__(
        self,
        home: Path | str | None = None,
        clock: Clock | None = None,
        *,
        progress: Progress | None = None,
        sync: bool = True,
    ) -> None:
        """Without `sync`, it does not first take in what other computers have done."""
        self.home = Home(home)
        self.clock: Clock = clock or SystemClock()
        self.home.create()
        self.settings = self.home.load_settings()
        self.database = open_database(self.home, self.clock)
        self.log = Log(self.clock, lambda: self.settings)
        self.library = Library(self)
        self.upkeep = Upkeep(self)
        try:
            finish_import(self.home, self.database)
            self.take_up_rules()
            self.library.refresh(progress=progress)
            if sync:
                self.upkeep.sync()
        except BaseException:
            self.database.close()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        try:
            self.upkeep.finish()
        finally:
            self.database.close()

    def study(self, *decks: str | Path, new_limit: int | None = None) -> Session:
        """Today's due and new cards. `new_limit` takes the place of the daily limit."""
        from swotup.study.agenda import for_today
        from swotup.study.session import Session

        return Session(self, for_today(self, self.decks(*decks), new_limit))

    def practice(self, *decks: str | Path, search: str = "") -> Session:
        """Any cards, weakest first, with the schedule untouched."""
        numbers = [deck.number for deck in self.decks(*decks)]
        which = due.in_decks(numbers)
        if search:
            from swotup.study.search import condition

            which &= condition(self, search)
        with self.database.read() as transaction:
            card_ids = due.weakest_first(transaction, which)
        return self.drill(card_ids, practice=True)

    def drill(self, card_ids: Sequence[str], *, practice: bool = False) -> Session:
        """These cards, in this order. Unless it is practice, it counts as study."""
        from swotup.study.agenda import Agenda
        from swotup.study.session import Session

        return Session(self, Agenda(card_ids), practice=practice)

    def quiz(
        self,
        *decks: str | Path,
        search: str = "",
        count: int = 20,
        minutes: float = 0,
        seed: str | int = "",
    ) -> Quiz:
        """A new mock exam. It is kept from its first answer on."""
        from swotup.study.quiz_paper import set_paper

        return set_paper(self, self.decks(*decks), search, count, minutes, str(seed))

    def past_quizzes(self) -> list[Quiz]:
        """Oldest first, the unfinished ones too."""
        from swotup.study.quiz import load_all

        return load_all(self)

    def set_exam(self, day: date, *decks: str | Path, minutes_per_day: float | None = None) -> None:
        from swotup.study.exams import set_exam

        set_exam(self, day, decks, minutes_per_day)

    def decks(self, *arguments: str | Path) -> list[Deck]:
        """The decks that DECK arguments mean; with none, all that are not hidden."""
        self.library.refresh()
        return self.library.select(arguments)

    def overview(self) -> Overview:
        return Overview(self)

    def statistics(self, *decks: str | Path) -> Statistics:
        from swotup.study.statistics import gather

        return gather(self, self.decks(*decks), whole=not decks)

    def find(self, query: str = "") -> list[str]:
        """The ids of the cards that a search finds, in deck order."""
        from swotup.study.search import find

        return find(self, query)

    def cards(self, query: str = "") -> list[Card]:
        self.library.refresh()
        return self.get_cards(self.find(query))

    def card(self, card_id: str) -> Card | None:
        with self.database.read() as transaction:
            return cards.get(transaction, card_id)

    def get_cards(self, card_ids: Sequence[str]) -> list[Card]:
        with self.database.read() as transaction:
            return cards.get_many(transaction, card_ids)

    def is_leech(self, card: Card) -> bool:
        return card.state.lapses >= self.settings.leech_lapses

    def history(self, card_id: str) -> list[Event]:
        """Oldest first, without what was undone."""
        with self.database.read() as transaction:
            return effective(events.about(transaction, [card_id]).get(card_id, []))

    def suspend(self, card_ids: Iterable[str], suspended: bool = True) -> None:
        self.record([(card_id, Suspend(suspended)) for card_id in card_ids])

    def reset(self, card_ids: Iterable[str]) -> None:
        """Makes the cards new again. Their past reviews stay in the log."""
        self.record([(card_id, Reset()) for card_id in card_ids])

    def record(self, entries: Sequence[tuple[str, AnyBody]]) -> list[Event]:
        with self.database.write() as transaction:
            return self.log.record(transaction, entries)

    def pose(self, card: Card, rng: Random, draw: Mapping[str, Any] | None = None) -> Question:
        from swotup.questions.pose import pose

        return pose(card.note, card.variant, rng, draw=draw, rivals=lambda: self._rivals(card))

    def sync(
        self, folder: Path | str | None = None, progress: Progress | None = None
    ) -> SyncReport:
        """Merges progress through the folder, which is remembered."""
        from swotup.study.sync import remember_folder, sync

        if folder:
            remember_folder(self, Path(folder))
        return sync(self, progress)

    def back_up(self) -> Path:
        from swotup.study.backup_shelf import Reason
        from swotup.study.backups import back_up

        return back_up(self.home, self.clock.now(), Reason.MANUAL)

    def change_settings(self, **changes: object) -> None:
        self.settings = self.home.change_settings(**changes)
        self.take_up_rules()

    def take_up_rules(self) -> None:
        """Replays the log if the scheduler or its numbers are not those of the cached states."""
        with self.database.read() as transaction:
            if self.log.is_current(transaction):
                return
        with self.database.write() as transaction:
            if not self.log.is_current(transaction):
                self.log.replay_all(transaction)

    def _rivals(self, card: Card) -> Iterator[str]:
        with self.database.read() as transaction:
            notes = cards.notes_of_kind(transaction, card.deck, "typed", "flashcard")
        for note in notes:
            if isinstance(note, Typed) and note != card.note:
                yield from note.accepted
            elif isinstance(note, Flashcard):
                yield note.answer
