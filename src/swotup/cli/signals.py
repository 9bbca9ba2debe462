"""Ends in good order when the terminal is closed or the computer shuts down."""

import os
import signal
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import FrameType

_SIGNALS = [getattr(signal, name) for name in ("SIGHUP", "SIGTERM") if hasattr(signal, name)]


@contextmanager
def orderly_exit(finish: Callable[[], None]) -> Iterator[None]:
    """Calls `finish` after the block. SIGHUP and SIGTERM end the block, but never `finish`."""
    is_finishing = False
    handled = [number for number in _SIGNALS if signal.getsignal(number) == signal.SIG_DFL]

    def leave(number: int, _frame: FrameType | None) -> None:
        # The shell and the system each send one.
        for ending in handled:
            signal.signal(ending, signal.SIG_IGN)
        if number != signal.SIGTERM:
            # It comes with the hang-up, and would have the screens drawn again.
            signal.signal(signal.SIGCONT, signal.SIG_IGN)
            nowhere = os.open(os.devnull, os.O_RDWR)
            for stream in (1, 2):
                os.dup2(nowhere, stream)
        if not is_finishing:
            raise SystemExit(128 + number)

    for number in handled:
        signal.signal(number, leave)
    try:
        yield
    finally:
        # A closed terminal can fail a read, and so end the block, before its signal arrives.
        is_finishing = True
        try:
            finish()
        finally:
            for number in handled:
                signal.signal(number, signal.SIG_DFL)
