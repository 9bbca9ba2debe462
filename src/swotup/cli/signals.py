"""Ends in good order when the terminal is closed or the computer shuts down."""

import os
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from threading import Lock
from types import FrameType
lazy import ctypes

_SIGNALS = [getattr(signal, name) for name in ("SIGHUP", "SIGTERM") if hasattr(signal, name)]
# Windows' CTRL_CLOSE_EVENT, CTRL_LOGOFF_EVENT and CTRL_SHUTDOWN_EVENT.
_CONSOLE_ENDINGS = (2, 5, 6)
_REPEAT_SECONDS = 2


@contextmanager
def orderly_exit(finish: Callable[[], None]) -> Iterator[None]:
    """Calls `finish` once: after the block, or when Windows closes the console."""
    lock, is_done = Lock(), False

    def finish_once() -> None:
        nonlocal is_done
        with lock:
            if not is_done:
                is_done = True
                finish()

    with _on_console_close(finish_once), _on_signal(finish_once):
        yield


@contextmanager
def _on_console_close(finish: Callable[[], None]) -> Iterator[None]:
    """Has Windows, which sends no signal, call `finish` in a thread before it ends the process."""
    if sys.platform == "win32":

        @ctypes.WINFUNCTYPE(ctypes.c_int, ctypes.c_uint)
        def handler(event: int) -> bool:
            if event in _CONSOLE_ENDINGS:
                finish()
            return False

        set_handler = ctypes.windll.kernel32.SetConsoleCtrlHandler
        set_handler(handler, True)
        try:
            yield
        finally:
            set_handler(handler, False)
    else:
        yield


@contextmanager
def _on_signal(finish: Callable[[], None]) -> Iterator[None]:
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
        if sys.platform != "win32":
            # Python drops an exception that is raised inside a finalizer, so the exit is repeated.
            signal.signal(signal.SIGALRM, lambda *_: end_block(number))
            signal.setitimer(signal.ITIMER_REAL, _REPEAT_SECONDS, _REPEAT_SECONDS)
        end_block(number)

    def end_block(number: int) -> None:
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
            if sys.platform != "win32":
                signal.setitimer(signal.ITIMER_REAL, 0)
            for number in handled:
                signal.signal(number, signal.SIG_DFL)
