"""What runs by itself: syncing, the daily backup, and fitting FSRS."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from threading import Lock
from typing import TYPE_CHECKING

from swotup.model.errors import UserError
from swotup.storage import events

if TYPE_CHECKING:
    from swotup.study.collection import Collection


class Upkeep:
    """Its failures never stop a student from studying; they are left in `notices`."""

    def __init__(self, collection: Collection) -> None:
        self.notices: list[str] = []
        self._collection = collection
        self._lock = Lock()
        self._running: list[Future[None]] = []

    def sync(self) -> bool:
        """Says whether anything came in."""
        if self._collection.settings.sync_folder:
            from swotup.study.sync import sync

            with self._chore():
                report = sync(self._collection)
                self._note(*report.skipped[:1])
                return bool(report.received)
        return False

    def refit(self) -> bool:
        """Says whether due days may have changed."""
        from swotup.study.tuning import refit

        with self._chore():
            return refit(self._collection)
        return False

    def back_up_daily(self) -> None:
        from swotup.study.backup_shelf import Reason, listed

        collection, now = self._collection, self._collection.clock.now()
        with self._chore():
            with collection.database.read() as transaction:
                if events.is_empty(transaction):
                    return
            kinds = (Reason.DAILY, Reason.MANUAL)
            days = {b.made.date() for b in listed(collection.home.backups) if b.reason in kinds}
            if now.date() not in days:
                from swotup.study.backups import back_up

                back_up(collection.home, now, Reason.DAILY)

    def start(self, on_change: Callable[[], object]) -> Future[None]:
        """Does it all in a thread, which `finish` waits for."""

        def chores() -> None:
            if self.sync() | self.refit():
                on_change()
            self.back_up_daily()

        executor = ThreadPoolExecutor(1)
        self._running.append(executor.submit(chores))
        executor.shutdown(wait=False)
        return self._running[-1]

    @property
    def is_busy(self) -> bool:
        return not all(chores.done() for chores in self._running)

    def finish(self) -> None:
        while self._running:
            self._running.pop().result()
        if self._collection.log.has_grown:
            self.refit()
            self.sync()
            self.back_up_daily()

    @contextmanager
    def _chore(self) -> Iterator[None]:
        with self._lock:
            try:
                yield
            except UserError as error:
                self._note(str(error))

    def _note(self, *messages: str) -> None:
        self.notices += [message for message in messages if message not in self.notices]
