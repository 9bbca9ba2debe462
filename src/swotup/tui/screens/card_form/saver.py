"""Saves the form's cards in a thread, one after another, so that typing can go on."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor

from swotup.errors import UserError
from swotup.services.editing.notes import DeckChange
from swotup.tui.base import Page


class CardSaver:
    def __init__(self, page: Page) -> None:
        self._page = page
        self._thread = ThreadPoolExecutor(1)
        self._pending: list[Future[DeckChange]] = []

    @property
    def is_busy(self) -> bool:
        return bool(self._pending)

    def save(
        self, work: Callable[[], DeckChange], done: Callable[[DeckChange | UserError], None]
    ) -> None:
        self._pending.append(future := self._thread.submit(work))

        async def deliver() -> None:
            outcome: DeckChange | UserError
            try:
                # Quitting cancels the wait, but must not cancel the saving.
                outcome = await asyncio.shield(asyncio.wrap_future(future))
            except UserError as error:
                outcome = error
            self._pending.remove(future)
            done(outcome)

        self._page.run_worker(deliver)  # type: ignore[arg-type]

    def finish(self) -> list[str]:
        """Waits for what is left, and gives the failures that nobody has been told of."""
        self._thread.shutdown()
        return [f"A card was not saved. {f.exception()}" for f in self._pending if f.exception()]
