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
    """Runs the tasks one at a time. A failure is left in `notices`, and never stops studying."""

    def __init__(self, store: Store) -> None:
        self.notices: list[str] = []
        self._store = store
        self._lock = Lock()
        self._running: list[Future[None]] = []

    def sync(self) -> bool:
        """Syncs if a folder is set, and says whether anything came in."""
        if self._store.settings.sync_folder:
            with self._task():
                report = sync(self._store)
                self._add_notices(*report.skipped[:1])
                return bool(report.received)
        return False

    def refit(self) -> bool:
        """Fits the FSRS weights if that is due, and says whether due days may have changed."""
        with self._task():
            return optimize_fsrs(self._store)
        return False

    def back_up_daily(self) -> None:
        """Makes a backup, unless there is one from today or nothing to save."""
        store, now = self._store, self._store.clock.now()
        with self._task():
            reason = Reason.DAILY if self._has_progress() else Reason.DECKS
            if reason is Reason.DECKS and not store.library.copies.changed:
                return
            backups = list_backups(store.home.backups)
            # What an import adds is in the journal and the decks' copies, as after a daily backup.
            as_good = (reason, Reason.MANUAL, Reason.IMPORT)
            days = {backup.made.date() for backup in backups if backup.reason in as_good}
            if now.date() not in days:
                back_up(store.home, now, reason)
                # A picture can arrive or be redrawn while its deck stays the same.
                store.library.copies.link_media(all_decks=True)

    def start(self, on_change: Callable[[], object]) -> Future[None]:
        """Runs all the tasks in a thread, and calls `on_change` if they changed any card."""

        def run_tasks() -> None:
            received = self.sync()
            refitted = self.refit()
            if received or refitted:
                on_change()
            self.back_up_daily()

        executor = ThreadPoolExecutor(1)
        self._running.append(executor.submit(run_tasks))
        executor.shutdown(wait=False)
        return self._running[-1]

    @property
    def is_busy(self) -> bool:
        return not all(tasks.done() for tasks in self._running)

    def finish(self) -> None:
        """Waits for the threads, then runs the tasks once more if anything changed."""
        while self._running:
            self._running.pop().result()
        copies = self._store.library.copies
        if self._store.log.has_grown:
            # Most urgent first: Windows allows five seconds once its console is closed.
            self.sync()
            self.back_up_daily()
            if self.refit():
                self.sync()
        elif copies.changed and not self._has_progress():
            self.back_up_daily()
        copies.link_media()

    def _has_progress(self) -> bool:
        with self._store.database.read() as transaction:
            return not events.is_empty(transaction)

    @contextmanager
    def _task(self) -> Iterator[None]:
        """Holds the lock for one task, and turns its error into a notice."""
        with self._lock:
            try:
                yield
            except UserError as error:
                self._add_notices(str(error))

    def _add_notices(self, *messages: str) -> None:
        self.notices += [message for message in messages if message not in self.notices]
