"""The one way for a screen to run slow work in a thread."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from typing import Any

from textual.dom import DOMNode

from swotup.errors import UserError

type ErrorHandler = Callable[[UserError], object]


class Jobs:
    """The background work of one screen, or of the app."""

    def __init__(self, owner: DOMNode, on_error: ErrorHandler) -> None:
        self._owner = owner
        self._on_error = on_error
        self._writer = ThreadPoolExecutor(1)
        self._saves: list[asyncio.Future[Any]] = []
        self._latest_read: asyncio.Future[Any] | None = None

    @property
    def is_busy(self) -> bool:
        return bool(self._saves or self._latest_read)

    def run[R](
        self,
        work: Callable[[], R],
        done: Callable[[R], object],
        failed: ErrorHandler | None = None,
        *,
        saves: bool = False,
    ) -> None:
        """Runs `work` in a thread, then `done` with its result, or `failed`, on the UI thread.

        `work` must touch no widget. Jobs that save run one at a time, in order, even if the user
        quits. Of the other jobs only the latest reports back, since a thread cannot be stopped.
        """
        executor = self._writer if saves else None
        loop, context = asyncio.get_running_loop(), copy_context()
        job = loop.run_in_executor(executor, lambda: context.run(_result_or_error, work))
        if saves:
            self._saves.append(job)
        else:
            self._latest_read = job

        def report() -> None:
            outcome = job.result()
            if saves:
                self._saves.remove(job)
            elif job is self._latest_read:
                self._latest_read = None
            else:
                return
            if isinstance(outcome, UserError):
                (failed or self._on_error)(outcome)
            elif isinstance(error := _result_or_error(lambda: done(outcome)), UserError):
                self._on_error(error)

        async def wait() -> None:
            # Closing the screen cancels this wait; awaiting the job itself would cancel it too.
            await asyncio.wait([job])
            self._owner.call_later(report)

        self._owner.run_worker(wait)  # type: ignore[arg-type]

    async def finish(self) -> list[UserError]:
        """Waits for the jobs that save, and returns the errors that were not yet reported."""
        self._writer.shutdown()
        outcomes = await asyncio.gather(*self._saves)
        return [outcome for outcome in outcomes if isinstance(outcome, UserError)]


def _result_or_error[R](work: Callable[[], R]) -> R | UserError:
    try:
        return work()
    except UserError as error:
        return error
