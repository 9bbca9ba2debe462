"""The consoles of the command line."""

import re
import sys
from typing import Any, TextIO, cast

from rich.console import Console

from swotup.display.ascii_fallback import encodable

PIPE_COLUMNS = 80

_PADDING = re.compile(r"(?<! ) +(?=(?:\x1b\[0m)?\n)")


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
