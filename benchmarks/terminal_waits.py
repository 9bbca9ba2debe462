"""What a student waits for, through the real command in a pseudo-terminal. Linux only."""

import os
import re
import select
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from tests.support.terminal import Terminal

FLOOR = [sys.executable, str(Path(__file__).with_name("floor.py"))]
SWOTUP = [sys.executable, "-m", "swotup"]

_QUIET_SECONDS = 0.08
_READING_SECONDS = 1.5
ON_CPU = bool(os.getenv("BENCHMARK_CPU"))
"""For a busy machine: counts the main thread's CPU time, and so no wait for the disk."""


def cpu_seconds(terminal: Terminal) -> float:
    return int(Path(f"/proc/{terminal.child.pid}/schedstat").read_text().split()[0]) / 1e9


@contextmanager
def running(command: list[str], home: Path, sign: str) -> Iterator[tuple[Terminal, float]]:
    """The program once `sign` is on its screen, and how long that took."""
    started = time.perf_counter()
    terminal = Terminal(command, SWOTUP_HOME=str(home))
    try:
        shown = terminal.wait_for(sign)
        yield terminal, cpu_seconds(terminal) if ON_CPU else shown - started
        terminal.send("\x11")
        terminal.exit_status()
    finally:
        terminal.child.close(force=True)


def start_seconds(command: list[str], home: Path, sign: str) -> float:
    with running(command, home, sign) as (_, seconds):
        return seconds


def press(terminal: Terminal, key: str) -> float:
    """Seconds from the key to the last byte that it causes."""
    clock = partial(cpu_seconds, terminal) if ON_CPU else time.perf_counter
    data, started = b"", clock()
    terminal.send(key)
    arrived = None
    while select.select([terminal.child], [], [], _QUIET_SECONDS if arrived else 10)[0]:
        arrived = clock()
        data += terminal.child.read_nonblocking(1 << 20, 0)
    terminal.take(data)
    assert arrived, f"{key!r} changed nothing:\n{terminal.text}"
    return arrived - started


def peak_megabytes(terminal: Terminal) -> float:
    status = Path(f"/proc/{terminal.child.pid}/status").read_text()
    return int(re.search(r"VmHWM:\s+(\d+)", status)[1]) / 1024


def floor_keys(home: Path, count: int) -> tuple[list[float], float]:
    with running(FLOOR, home, "ready") as (terminal, _):
        return [press(terminal, "3") for _ in range(count)], peak_megabytes(terminal)


def study(home: Path, count: int, typed: str = "") -> tuple[list[float], list[float], float]:
    """From the home screen: the waits after each grade key and each reveal, and the memory."""
    with running(SWOTUP, home, "All decks") as (terminal, _):
        for key in ("", "\r"):
            terminal.send(key)
            while terminal.read(_READING_SECONDS):
                pass
        reveals, grades = [], []
        while len(grades) < count:
            while " left" not in terminal.text.partition("\n")[0]:
                press(terminal, "\x1b")  # A lesson.
            if typed:
                press(terminal, typed)
            reveals.append(press(terminal, "\r"))
            while "3 Good" not in terminal.text:
                reveals.append(press(terminal, "\r"))  # The next part.
            grades.append(press(terminal, "3"))
        return grades, reveals, peak_megabytes(terminal)
