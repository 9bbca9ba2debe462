"""What runs by itself: syncing, the daily backup, and fitting FSRS."""

from collections.abc import Callable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from threading import Lock

from swotup.errors import UserError
from swotup.services.store import Store
from swotup.storage import events
lazy from swotup.services.backup.create import Reason, back_up, list_backups
lazy from swotup.services.fsrs_optimizer import optimize_fsrs
lazy from swotup.services.sync import sync


class BackgroundTasks:
    """Its failures never stop a student from studying; they are left in `notices`."""

    def __init__(self, store: Store) -> None:
        self.notices: list[str] = []
        self._store = store
        self._lock = Lock()
        self._running: list[Future[None]] = []

    def sync(self) -> bool:
        """Says whether anything came in."""
        if self._store.settings.sync_folder:
            with self._chore():
                report = sync(self._store)
                self._note(*report.skipped[:1])
                return bool(report.received)
        return False

    def refit(self) -> bool:
        """Says whether due days may have changed."""

        with self._chore():
            return optimize_fsrs(self._store)
        return False

    def back_up_daily(self) -> None:

        store, now = self._store, self._store.clock.now()
        with self._chore():
            with store.database.read() as transaction:
                if events.is_empty(transaction):
                    return
            kinds = (Reason.DAILY, Reason.MANUAL)
            days = {b.made.date() for b in list_backups(store.home.backups) if b.reason in kinds}
            if now.date() not in days:
                back_up(store.home, now, Reason.DAILY)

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
        if self._store.log.has_grown:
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
