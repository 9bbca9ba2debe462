"""Ends in good order when the terminal is closed or the computer shuts down."""

import os
import signal
from collections.abc import Iterator
from contextlib import contextmanager
from types import FrameType

_ENDINGS = [getattr(signal, name) for name in ("SIGHUP", "SIGTERM") if hasattr(signal, name)]


@contextmanager
def orderly_exit() -> Iterator[None]:
    """By default these signals end a program on the spot, before it has synced."""
    handled = [number for number in _ENDINGS if signal.getsignal(number) == signal.SIG_DFL]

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
        raise SystemExit(128 + number)

    for number in handled:
        signal.signal(number, leave)
    try:
        yield
    finally:
        for number in handled:
            signal.signal(number, signal.SIG_DFL)
