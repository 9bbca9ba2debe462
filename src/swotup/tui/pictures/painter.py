"""Turns stand-in characters into pictures, on their way from Textual to the terminal.

Each cell of a picture is a private-use character of its own. Textual scrolls, crops and covers
those as it does any text, so a picture needs no widget, and a dialog can lie over it.
"""

import re
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from weakref import WeakKeyDictionary, WeakSet, finalize

from swotup.display.graphics import Graphics, Probe
from swotup.tui.textual_compat import QuietApp
lazy from swotup.display.sprites import Sprite

_FIRST, _END = 0x100000, 0x10FFFE
_STAND_INS = re.compile(f"[{chr(_FIRST)}-{chr(_END - 1)}]+")
_FRESH_SCREEN = "\x1b[?1049h"


class Placement:
    """The stand-in characters that a sprite has, for as long as this object lives."""

    def __init__(self, sprite: Sprite, first: int) -> None:
        self.sprite = sprite
        self.codes = range(first, first + sprite.columns * sprite.rows)
        text = "".join(map(chr, self.codes))
        self.rows = [text[at : at + sprite.columns] for at in range(0, len(text), sprite.columns)]


class Painter:
    """An app's means to draw pictures. It is made, and asks the terminal, at the first picture."""

    def __init__(self, app: QuietApp, on_answer: Callable[[], object]) -> None:
        self.worker = ThreadPoolExecutor(1, "pictures")
        self._app, self._on_answer = app, on_answer
        self._probe = Probe()
        self._placements: WeakSet[Placement] = WeakSet()
        self._sent: WeakKeyDictionary[Sprite, object] = WeakKeyDictionary()
        self._cleanups: list[str] = []
        app.filter_output(self.paint)
        app.query_terminal(self._probe.queries, self._take_answers)

    def graphics(self, setting: str) -> Graphics:
        true_colour = self._app.console.color_system == "truecolor"
        return self._probe.graphics(setting, true_colour=true_colour)

    def place(self, sprite: Sprite) -> Placement | None:
        """Gives the sprite its stand-ins, or returns None if too few are left."""
        first, needed = _FIRST, sprite.columns * sprite.rows
        for taken in sorted((each.codes for each in self._placements), key=lambda r: r.start):
            if taken.start - first < needed:
                first = taken.stop
        if first + needed > _END:
            return None
        self._placements.add(placement := Placement(sprite, first))
        return placement

    def paint(self, output: str) -> str:
        """Returns Textual's output with each run of stand-ins replaced by its part of a picture."""
        if _FRESH_SCREEN in output:  # The terminal dropped its images while an editor ran.
            self._sent.clear()
        cleanups = [self._cleanups.pop() for _ in range(len(self._cleanups))]
        return "".join(cleanups) + _STAND_INS.sub(self._paint_run, output)

    def _paint_run(self, run: re.Match[str]) -> str:
        code, cells = ord(run[0][0]), len(run[0])
        placement = next((each for each in self._placements if code in each.codes), None)
        if placement is None:
            return run[0]
        sprite, setup = placement.sprite, ""
        if sprite.setup and sprite not in self._sent:
            setup = sprite.setup
            self._sent[sprite] = finalize(sprite, self._cleanups.append, sprite.cleanup)
        row, start = divmod(code - placement.codes.start, sprite.columns)
        painted = sprite.paint(row, start, min(start + cells, sprite.columns))
        return f"{setup}\x1b7{painted}\x1b8\x1b[{cells}C"

    def _take_answers(self, received: str) -> str:
        if self._probe.is_answered:
            return received
        keys = self._probe.take_answers(received)
        if self._probe.is_answered:
            with suppress(RuntimeError):  # The app has closed.
                self._app.call_later(self._on_answer)
        return keys
