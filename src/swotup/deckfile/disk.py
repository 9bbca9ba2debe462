"""File operations that need care on Windows or macOS."""

import os
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from typing import IO, Any

if sys.platform == "darwin":
    import fcntl

RETRY_SECONDS = (0.01, 0.05, 0.1, 0.25, 0.5, 1, 1) if sys.platform == "win32" else ()


def patiently[**P, T](operation: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
    """Runs a file operation, and on Windows retries while a scanner or OneDrive holds the file."""
    for seconds in RETRY_SECONDS:
        with suppress(PermissionError):
            return operation(*args, **kwargs)
        time.sleep(seconds)
    return operation(*args, **kwargs)


def flush_to_disk(file: IO[Any]) -> None:
    """Returns once what was written would survive a power cut."""
    file.flush()
    if sys.platform == "darwin":
        # Its fsync stops at the drive's cache. Network drives refuse the full one.
        with suppress(OSError):
            fcntl.fcntl(file, fcntl.F_FULLFSYNC)
            return
    os.fsync(file.fileno())
