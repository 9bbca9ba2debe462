"""The only module that uses Textual's private names. Check it before raising Textual's pin."""

from typing import Any, Literal

from textual.app import App
from textual.widgets import OptionList
from textual.worker import WorkerFailed

_unguarded_move_page = OptionList._move_page


def _move_page(self: OptionList, direction: Literal[-1, 1]) -> None:
    """Moves by a page, unless the list has no room or is not laid out yet, where Textual fails."""
    if (self.highlighted or 0) in self._index_to_line:
        _unguarded_move_page(self, direction)


# The command palette and Select make lists of their own, which a subclass would not reach.
OptionList._move_page = _move_page  # type: ignore[method-assign]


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
