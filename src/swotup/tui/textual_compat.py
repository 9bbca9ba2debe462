"""The only module that uses Textual's private names. Check it before raising Textual's pin."""

from typing import Any

from textual.app import App
from textual.worker import WorkerFailed


class QuietApp(App[None]):
    """An app that exits on an unexpected exception, and keeps it in `failure` unprinted."""

    failure: BaseException | None = None

    def _handle_exception(self, error: Exception) -> None:
        # Textual would print the traceback with all local values, cards included.
        self.failure = self.failure or (error.error if isinstance(error, WorkerFailed) else error)
        self.exit(return_code=1)


async def run_binding(app: App[Any], key: str) -> None:
    """Runs the key's action now. Textual would queue it behind the keys typed after it."""
    await app._check_bindings(key)
