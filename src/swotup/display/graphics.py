"""How a terminal can draw pictures, from its answers to a few queries."""

import os
import re
import struct
import sys
from contextlib import suppress
from typing import NamedTuple
lazy import fcntl
lazy import termios

_ANSWER = re.compile(r"\x1b(?:\[\?[\d;]*c|\[6;\d+;\d+t|(?:P>\||_G)[^\x1b]*\x1b\\)")
_UNFINISHED_ANSWER = re.compile(r"\x1b(?:\[\?[\d;]*|\[6;[\d;]*|(?:P>|_G)[^\x1b]{0,200}\x1b?)\Z")
_ATTRIBUTES = re.compile(r"\x1b\[\?([\d;]*)c")
_CELL = re.compile(r"\x1b\[6;([1-9]\d{0,2});([1-9]\d{0,2})t")
# These take kitty's images, but not its placeholders.
_NO_PLACEHOLDERS = re.compile(
    r">\|(?:kitty\(0\.(?:1?\d|2[0-7])\.|WezTerm|Konsole|iTerm|Warp|xterm\.js)"
)


class Graphics(NamedTuple):
    method: str = "blocks"
    """A value of the `pictures` setting, other than "auto"."""
    cell_width: int = 10
    cell_height: int = 20
    true_colour: bool = True

    def kitty_command(self, body: str) -> str:
        command = f"\x1b_G{body}\x1b\\"
        if "TMUX" in os.environ:
            return f"\x1bPtmux;{command.replace('\x1b', '\x1b\x1b')}\x1b\\"
        return command


class Probe:
    """The queries, and the answers so far. Nothing waits for them: silence means blocks."""

    def __init__(self) -> None:
        self._answers = self._unfinished = ""

    @property
    def queries(self) -> str:
        """Asks for kitty graphics, the name, the cell's size and last, as all answer it, sixel."""
        # The first would become tmux's title, and Apple's Terminal prints it.
        is_unsafe = "TMUX" in os.environ or os.getenv("TERM_PROGRAM") == "Apple_Terminal"
        kitty = "" if is_unsafe else "\x1b_Gi=31,s=1,v=1,a=q,t=d,f=24;AAAA\x1b\\"
        return f"{kitty}\x1b[>q\x1b[16t\x1b[c"

    @property
    def is_answered(self) -> bool:
        return bool(_ATTRIBUTES.search(self._answers))

    def take_answers(self, received: str) -> str:
        """Keeps the answers among what the terminal sent, and returns the rest: the user's keys."""
        received = self._unfinished + received
        self._answers += "".join(_ANSWER.findall(received))
        keys = _ANSWER.sub("", received)
        unfinished = None if self.is_answered else _UNFINISHED_ANSWER.search(keys)
        self._unfinished = unfinished[0] if unfinished else ""
        return keys.removesuffix(self._unfinished)

    def graphics(self, setting: str, *, true_colour: bool) -> Graphics:
        method = self._best_method() if setting == "auto" else setting
        return Graphics(method, *self._cell_size(), true_colour)

    def _best_method(self) -> str:
        if "TMUX" in os.environ:  # It claims sixel whatever the terminal around it can do.
            return "blocks"
        is_unfit = _NO_PLACEHOLDERS.search(self._answers) or "KONSOLE_VERSION" in os.environ
        if ";OK\x1b" in self._answers and not is_unfit:
            return "kitty"
        attributes = _ATTRIBUTES.search(self._answers)
        return "sixel" if attributes and "4" in attributes[1].split(";")[1:] else "blocks"

    def _cell_size(self) -> tuple[int, int]:
        """Returns a cell's width and height in pixels. The window's follows a change of font."""
        if sys.platform != "win32":
            with suppress(OSError):
                window = fcntl.ioctl(0, termios.TIOCGWINSZ, bytes(8))
                rows, columns, width, height = struct.unpack("4H", window)
                if 0 < columns <= width and 0 < rows <= height:
                    return width // columns, height // rows
        cell = _CELL.search(self._answers)
        return (int(cell[2]), int(cell[1])) if cell else (10, 20)
