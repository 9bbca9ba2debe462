"""The command line's consoles, which fall back to ASCII for what their encoding lacks."""

import re
import sys
from typing import Any, TextIO, cast

from rich.console import Console

PIPE_COLUMNS = 80

_PADDING = re.compile(r"(?<! ) +(?=(?:\x1b\[0m)?\n)")
_SIGNS_BY_ASCII = {
    "-": "─",
    "=": "━",
    "|": "│┤├⎡⎢⎣⎤⎥⎦",
    "+": "└┘┌┐┬┴┼▒✓",
    ".": "∙▁▂" + "".join(map(chr, range(0x2801, 0x2900))),  # braille draws the curves
    ":": "░▃▄",
    "*": "·•▓▅▆",
    "#": "▇█",
    "x": "✗",
    "->": "→",
    "...": "…",
}
_ASCII = {sign: text for text, signs in _SIGNS_BY_ASCII.items() for sign in signs}


def encodable(text: str, encoding: str) -> str:
    """Replaces what the encoding lacks: our own signs by ASCII, any others by escapes."""
    lacking = _ASCII.keys() & text if encoding != "utf-8" else ()
    for sign in lacking:
        if not sign.encode(encoding, "ignore"):
            text = text.replace(sign, _ASCII[sign])
    return text.encode(encoding, "backslashreplace").decode(encoding)


class _Stream:
    """Writes no spaces at the ends of lines, and spells out what the encoding lacks."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream

    def write(self, text: str) -> int:
        encoding = self._stream.encoding or "utf-8"
        return self._stream.write(encodable(_PADDING.sub("", text), encoding))

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)


def stdout() -> Console:
    return _console(sys.stdout)


def stderr() -> Console:
    return _console(sys.stderr)


def _console(stream: TextIO) -> Console:
    return Console(
        file=cast(TextIO, _Stream(stream)),
        width=None if stream.isatty() else PIPE_COLUMNS,
        markup=False,
        emoji=False,
        highlight=False,
    )
