"""The only module that uses Textual's private names. Check it before raising Textual's pin."""

from collections.abc import Callable, Iterable
from typing import Any, Literal

from textual._xterm_parser import XTermParser
from textual.app import App
from textual.message import Message
from textual.widgets import OptionList
from textual.worker import WorkerFailed

_unguarded_move_page = OptionList._move_page


def _move_page(self: OptionList, direction: Literal[-1, 1]) -> None:
    """Moves by a page, unless the list has no room or is not laid out yet, where Textual fails."""
    if (self.highlighted or 0) in self._index_to_line:
        _unguarded_move_page(self, direction)


# The command palette and Select make lists of their own, which a subclass would not reach.
OptionList._move_page = _move_page  # type: ignore[method-assign]


_unfiltered_feed = XTermParser.feed
_input_filters: list[Callable[[str], str]] = []


def _feed(self: XTermParser, data: str) -> Iterable[Message]:
    """Parses the input, less the terminal's answers, which Textual would take for typing."""
    keys = _input_filters[0](data) if data and _input_filters else data
    return _unfiltered_feed(self, keys) if keys or not data else ()


XTermParser.feed = _feed  # type: ignore[method-assign]


class QuietApp(App[None]):
    """An app that exits on an unexpected exception, and keeps it in `failure` unprinted."""

    failure: BaseException | None = None

    def filter_output(self, change: Callable[[str], str]) -> None:
        """Passes all that is written to the terminal from now on through `change`."""
        if driver := self._driver:
            write = driver.write
            driver.write = lambda data: write(change(data))  # type: ignore[method-assign]

    def query_terminal(self, queries: str, take_answers: Callable[[str], str]) -> None:
        """Sends queries. On the input thread, `take_answers` gets all input, and returns keys."""
        if self._driver and not self.is_headless:
            _input_filters[:] = [take_answers]
            # A terminal may print a query that it does not know, so the screen is painted again.
            self._driver.write(f"\x1b7\x1b[H{queries}\x1b8")
            self.screen.refresh()

    def _handle_exception(self, error: Exception) -> None:
        # Textual would print the traceback with all local values, cards included.
        self.failure = self.failure or (error.error if isinstance(error, WorkerFailed) else error)
        self.exit(return_code=1)


async def run_binding(app: App[Any], key: str) -> None:
    """Runs the key's action now. Textual would queue it behind the keys typed after it."""
    await app._check_bindings(key)
