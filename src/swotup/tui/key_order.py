"""Makes keys act in the order typed, however fast they come.

Textual hands on a key while the one before is still on its way up to its binding. Text typed
ahead then goes to the screen that is closing, and Backspace takes the wrong letter.
"""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

from textual.app import App
from textual.dom import DOMNode

_DRAWING_SECONDS = 0.03
_TIMEOUT_SECONDS = 1.0


class KeyOrder:
    def __init__(self, app: App[Any]) -> None:
        self._app = app
        self._last: tuple[asyncio.Task[None], asyncio.Future[None]] | None = None

    @asynccontextmanager
    async def turn(self) -> AsyncIterator[None]:
        """Waits until the previous key has taken effect, then lets the block hand on the next."""
        if self._last:
            (effects, next_key), self._last = self._last, None
            next_key.set_result(None)
            await effects
        yield
        next_key = asyncio.get_running_loop().create_future()
        self._last = asyncio.create_task(self._wait_for_effects(next_key)), next_key

    async def _wait_for_effects(self, next_key: asyncio.Future[None]) -> None:
        # Unless a key is waiting, the drawing goes first.
        await asyncio.wait((next_key,), timeout=_DRAWING_SECONDS)
        # First the key's handlers, then whatever they opened or announced.
        for _ in range(2):
            for screen in self._app.screen_stack[-1:]:
                for node in (screen.focused or screen).ancestors_with_self[:-1]:
                    await _drain_messages(node)


async def _drain_messages(node: DOMNode) -> None:
    reached: asyncio.Future[None] = asyncio.get_running_loop().create_future()
    if node.call_later(lambda: reached.set_result(None)):
        # A widget that is removed meanwhile never gets there.
        await asyncio.wait(
            (reached, node.task), timeout=_TIMEOUT_SECONDS, return_when=asyncio.FIRST_COMPLETED
        )
