"""Keys act in the order typed, however fast they come.

Textual hands on a key while the one before is still on its way up to its binding. Text typed
ahead then goes to the screen that is closing, and Backspace takes the wrong letter.
"""

import asyncio
from typing import Any

from textual.app import App
from textual.dom import DOMNode

_PATIENCE_SECONDS = 1.0


async def take_effect(app: App[Any]) -> None:
    """Waits for the last key: first for its handlers, then for what they opened or announced."""
    for _ in range(2):
        screen = app.screen
        for node in (screen.focused or screen).ancestors_with_self[:-1]:
            await _caught_up(node)


async def _caught_up(node: DOMNode) -> None:
    reached: asyncio.Future[None] = asyncio.get_running_loop().create_future()
    if node.call_later(reached.set_result, None):
        # A widget that is removed meanwhile never gets there.
        await asyncio.wait(
            (reached, node.task), timeout=_PATIENCE_SECONDS, return_when=asyncio.FIRST_COMPLETED
        )
