"""The way in, for the screens, the command line and users' scripts alike."""

from collections.abc import Callable, Iterable, Sequence
from datetime import date
from pathlib import Path
from typing import Self

from swotup.model.card import Card
from swotup.model.clock import Clock, SystemClock
from swotup.model.events import Reset, Suspend
from swotup.model.progress import Progress
from swotup.services.background import BackgroundTasks
from swotup.services.backup.recovery import open_database
from swotup.services.clock_check import clock_notice, follow_clock
from swotup.services.paths import DataDir
from swotup.services.review.counts import DueCounts
from swotup.services.store import Store
from swotup.services.transfer.course import update_course_copies
from swotup.services.transfer.staging import finish_import
lazy from swotup.model.stats import Statistics
lazy from swotup.services.backup.create import Reason, back_up
lazy from swotup.services.editing import decks as deck_changes
lazy from swotup.services.editing import reschedule
lazy from swotup.services.editing.undo import undo_latest
lazy from swotup.services.exams.exams import set_exam
lazy from swotup.services.quiz.builder import build_quiz
lazy from swotup.services.quiz.quiz import Quiz, load_quizzes
lazy from swotup.services.review.queue import ReviewQueue, todays_queue
lazy from swotup.services.review.session import Session
lazy from swotup.services.search import find, find_weakest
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
        on_upgrade: Callable[[], object] | None = None,
    ) -> None:
        """Opens the collection, indexes changed decks and, with `sync`, merges shared progress."""
        data_dir, clock = DataDir(home), clock or SystemClock()
        data_dir.create()
        settings = data_dir.load_settings()
        database = open_database(data_dir, clock, progress, on_upgrade)
        super().__init__(data_dir, clock, settings, database)
        self.background = BackgroundTasks(self)
        try:
            finish_import(self.home, self.database)
            self.rebuild_if_stale()
            self.background.notices += update_course_copies(self)
            self.library.refresh(progress=progress)
            if sync:
                self.background.sync()
            follow_clock(self.database, self.log)
            if notice := self.clock_notice():
                self.background.notices.append(notice)
        except BaseException:
            self.database.close()
            raise

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Finishes the background tasks (the last sync and backup), and closes the database."""
        try:
            self.background.finish()
        finally:
            self.database.close()

    def study(
        self, *decks: str | Path, new_limit: int | None = None, as_listed: bool = False
    ) -> Session:
        """Starts a session of today's due and new cards. `new_limit` replaces the daily limit.

        With `as_listed`, the decks get only their part of the day of all decks.
        """
        follow_clock(self.database, self.log)
        return Session(self, todays_queue(self, self.decks_to_study(*decks), new_limit, as_listed))

    def practice(self, *decks: str | Path, search: str = "") -> Session:
        """Starts a session of any cards, weakest first, that leaves the schedule untouched."""
        card_ids = find_weakest(self, self.decks_to_study(*decks), search)
        return self.drill(card_ids, practice=True)

    def drill(self, card_ids: Sequence[str], *, practice: bool = False) -> Session:
        """Starts a session of these cards, in this order. Unless `practice`, it is scheduled."""
        return Session(self, ReviewQueue(card_ids), practice=practice)

    def quiz(
        self,
        *decks: str | Path,
        search: str = "",
        count: int = 20,
        minutes: float = 0,
        seed: str | int = "",
    ) -> Quiz:
        """Builds a mock exam, which is saved from its first answer on."""
        return build_quiz(self, self.decks_to_study(*decks), search, count, minutes, str(seed))

    def past_quizzes(self) -> list[Quiz]:
        """Returns the saved quizzes, oldest first, unfinished ones included."""
        return load_quizzes(self)

    def set_exam(self, day: date, *decks: str | Path, minutes_per_day: float | None = None) -> None:
        """Sets or moves the exam on these decks, by default all."""
        set_exam(self, day, decks, minutes_per_day)

    def clock_notice(self) -> str:
        """Returns a notice if any card was last studied on a date still to come, or else ""."""
        return clock_notice(self.database, self.log)

    def overview(self) -> DueCounts:
        """Returns today's counts of due and new cards."""
        return DueCounts(self)

    def statistics(self, *decks: str | Path) -> Statistics:
        """Computes the statistics of these decks, by default of the whole collection."""
        follow_clock(self.database, self.log)
        with self.visiting(*decks) as store:
            return compute_statistics(store, store.library.select(decks), whole=not decks)

    def find(self, query: str = "") -> list[str]:
        """Returns the ids of the cards that a search finds, in deck order."""
        return find(self, query)

    def cards(self, query: str = "") -> list[Card]:
        """Returns the cards that a search finds, after indexing any changed decks."""
        self.library.refresh()
        follow_clock(self.database, self.log)
        return self.get_cards(self.find(query))

    def is_leech(self, card: Card) -> bool:
        return card.state.lapses >= self.settings.leech_lapses

    def suspend(self, card_ids: Iterable[str], suspended: bool = True) -> None:
        self.record([(card_id, Suspend(suspended)) for card_id in card_ids])

    def reset(self, card_ids: Iterable[str]) -> None:
        """Makes the cards new again. Their past reviews stay in the log."""
        self.record([(card_id, Reset()) for card_id in card_ids])

    def bury(self, card_ids: Iterable[str], buried: bool = True) -> str:
        """Buries cards until tomorrow. Like the changes below, it returns what it did, in words."""
        return reschedule.bury(self, list(card_ids), buried=buried)

    def set_due(self, card_ids: Iterable[str], when: date | int | str) -> str:
        """Makes cards due on a date, in a number of days, or as a text such as "Friday" says."""
        return reschedule.set_due(self, list(card_ids), when)

    def postpone(self, days: int, *decks: str | Path) -> str:
        """Moves the due dates of these decks, by default all that are not hidden, later."""
        return reschedule.postpone(self, days, self.decks_to_study(*decks))

    def spread(self, days: int, *decks: str | Path) -> str:
        """Shares the cards that are due among some days, and pauses new cards meanwhile."""
        return reschedule.spread(self, days, self.decks_to_study(*decks))

    def rename_deck(self, old: str, new: str) -> str:
        return deck_changes.rename(self, old, new)

    def merge_decks(self, source: str, into: str) -> str:
        return deck_changes.merge(self, source, into)

    def delete_deck(self, name: str) -> str:
        return deck_changes.delete(self, name)

    def undo(self, *, skip: bool = False) -> str:
        """Takes back the latest of the seven changes above, or with `skip` passes over it."""
        return undo_latest(self, skip=skip)

    def sync(
        self, folder: Path | str | None = None, progress: Progress | None = None
    ) -> SyncReport:
        """Merges progress through the shared folder. A folder that is given is remembered."""
        if folder:
            remember_folder(self, Path(folder))
        return sync(self, progress)

    def back_up(self) -> Path:
        """Makes a backup, and returns its path."""
        return back_up(self.home, self.clock.now(), Reason.MANUAL)
