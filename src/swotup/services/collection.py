"""The way in, for the screens, the command line and users' scripts alike."""

from collections.abc import Iterable, Sequence
from datetime import date
from pathlib import Path
from typing import Self

from swotup.model.card import Card
from swotup.model.clock import Clock
from swotup.model.events import Event, Reset, Suspend
from swotup.model.progress import Progress
from swotup.scheduling.replay import without_undone
from swotup.services.background import BackgroundTasks
from swotup.services.review.counts import DueCounts
from swotup.services.store import Store
from swotup.services.transfer.staging import finish_import
from swotup.storage import due, events
lazy from swotup.model.stats import Statistics
lazy from swotup.services.backup.create import Reason, back_up
lazy from swotup.services.exams.exams import set_exam
lazy from swotup.services.quiz.builder import build_quiz
lazy from swotup.services.quiz.quiz import Quiz, load_all
lazy from swotup.services.review.queue import ReviewQueue, for_today
lazy from swotup.services.review.session import Session
lazy from swotup.services.search import condition, find
lazy from swotup.services.stats import compute_statistics
lazy from swotup.services.sync import SyncReport, remember_folder, sync


class Collection(Store):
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
        super().__init__(home, clock)
        self.background = BackgroundTasks(self)
        try:
            finish_import(self.home, self.database)
            self.rebuild_if_stale()
            self.library.refresh(progress=progress)
            if sync:
                self.background.sync()
        except BaseException:
            self.database.close()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        try:
            self.background.finish()
        finally:
            self.database.close()

    def study(self, *decks: str | Path, new_limit: int | None = None) -> Session:
        """Today's due and new cards. `new_limit` takes the place of the daily limit."""

        return Session(self, for_today(self, self.decks(*decks), new_limit))

    def practice(self, *decks: str | Path, search: str = "") -> Session:
        """Any cards, weakest first, with the schedule untouched."""
        numbers = [deck.number for deck in self.decks(*decks)]
        which = due.in_decks(numbers)
        if search:
            which &= condition(self, search)
        with self.database.read() as transaction:
            card_ids = due.weakest_first(transaction, which)
        return self.drill(card_ids, practice=True)

    def drill(self, card_ids: Sequence[str], *, practice: bool = False) -> Session:
        """These cards, in this order. Unless it is practice, it counts as study."""

        return Session(self, ReviewQueue(card_ids), practice=practice)

    def quiz(
        self,
        *decks: str | Path,
        search: str = "",
        count: int = 20,
        minutes: float = 0,
        seed: str | int = "",
    ) -> Quiz:
        """A new mock exam. It is kept from its first answer on."""

        return build_quiz(self, self.decks(*decks), search, count, minutes, str(seed))

    def past_quizzes(self) -> list[Quiz]:
        """Oldest first, the unfinished ones too."""

        return load_all(self)

    def set_exam(self, day: date, *decks: str | Path, minutes_per_day: float | None = None) -> None:

        set_exam(self, day, decks, minutes_per_day)

    def overview(self) -> DueCounts:
        return DueCounts(self)

    def statistics(self, *decks: str | Path) -> Statistics:

        return compute_statistics(self, self.decks(*decks), whole=not decks)

    def find(self, query: str = "") -> list[str]:
        """The ids of the cards that a search finds, in deck order."""

        return find(self, query)

    def cards(self, query: str = "") -> list[Card]:
        self.library.refresh()
        return self.get_cards(self.find(query))

    def is_leech(self, card: Card) -> bool:
        return card.state.lapses >= self.settings.leech_lapses

    def history(self, card_id: str) -> list[Event]:
        """Oldest first, without what was undone."""
        with self.database.read() as transaction:
            return without_undone(events.for_subjects(transaction, [card_id]).get(card_id, []))

    def suspend(self, card_ids: Iterable[str], suspended: bool = True) -> None:
        self.record([(card_id, Suspend(suspended)) for card_id in card_ids])

    def reset(self, card_ids: Iterable[str]) -> None:
        """Makes the cards new again. Their past reviews stay in the log."""
        self.record([(card_id, Reset()) for card_id in card_ids])

    def sync(
        self, folder: Path | str | None = None, progress: Progress | None = None
    ) -> SyncReport:
        """Merges progress through the folder, which is remembered."""

        if folder:
            remember_folder(self, Path(folder))
        return sync(self, progress)

    def back_up(self) -> Path:

        return back_up(self.home, self.clock.now(), Reason.MANUAL)
