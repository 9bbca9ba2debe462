"""A program that plays the sound files named as its arguments, and prints what it cannot play.

It runs apart from the screens, because the system's audio libraries write to the terminal, and so
that a damaged file can crash nothing else. It ends when its input is closed.
"""

import os
import sys
from collections.abc import Generator, Iterator, Sequence
from pathlib import Path
from threading import Event, Thread
from typing import Any

lazy import miniaudio

NO_DEVICE = "no device"

_PERIOD_MS = 50
_PERIODS_BUFFERED = 4
_BYTES_A_FRAME = 4


def play(paths: Sequence[str]) -> Iterator[str]:
    """Plays the files in turn. Yields NO_DEVICE, or the index of each that cannot be decoded."""
    for index, path in enumerate(paths):
        try:
            samples = miniaudio.stream_memory(Path(path).read_bytes())
        except OSError, miniaudio.MiniaudioError:
            yield str(index)
            continue
        finished = Event()
        stream = _to_the_end(samples, finished)
        next(stream)
        try:
            with _open_device() as device:
                device.start(stream)
                finished.wait()
        except miniaudio.MiniaudioError:
            yield NO_DEVICE
            return


def _open_device() -> Any:
    # Unasked, miniaudio would fall back on a device that plays nothing.
    backends = [backend for backend in miniaudio.Backend if backend is not miniaudio.Backend.NULL]
    if chosen := os.environ.get("SWOTUP_AUDIO", "").upper():
        backends = [backend for backend in miniaudio.Backend if backend.name == chosen] or backends
    return miniaudio.PlaybackDevice(buffersize_msec=_PERIOD_MS, backends=backends)


def _to_the_end(samples: Generator[Any, int], finished: Event) -> Generator[Any, int]:
    """Yields the samples, and then silence until the device's buffer has been heard."""
    try:
        frames = yield b""
        while True:
            frames = yield samples.send(frames)
    except StopIteration, miniaudio.MiniaudioError:
        for _ in range(_PERIODS_BUFFERED):
            frames = yield bytes(frames * _BYTES_A_FRAME)
    finally:
        finished.set()


def _exit_with_parent() -> None:
    os.read(0, 1)
    os._exit(0)


if __name__ == "__main__":
    sys.modules["numpy"] = None  # type: ignore[assignment]  # miniaudio would load it for nothing.
    Thread(target=_exit_with_parent, daemon=True).start()
    for failure in play(sys.argv[1:]):
        sys.stdout.write(f"{failure}\n")
        sys.stdout.flush()
