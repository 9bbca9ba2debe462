"""Notices changes to the deck files at a cost that does not grow with their number."""

import os
import time
from collections.abc import Mapping
from itertools import cycle, islice

from swotup import __version__

_SETTLED_NS = 2_000_000_000
_ABSENT = "absent"
_FEW_PATHS = 100
_PATHS_A_LOOK = 2500
_MOST_LOOKS = 120


def stamp(path: str) -> str:
    """Returns a text that changes with a file or folder; empty if it is too fresh to trust."""
    try:
        status = os.stat(path)  # noqa: PTH116 - twice as quick, and it is done for each deck
    except OSError:
        return _ABSENT
    if abs(time.time_ns() - status.st_mtime_ns) < _SETTLED_NS:
        return ""
    return f"{__version__} {status.st_mtime_ns} {status.st_ctime_ns} {status.st_size} {path}"


class Watch:
    """Compares paths with their stamps, some at each look."""

    def __init__(self, stamps: Mapping[str, str]) -> None:
        self._count = len(stamps)
        self._stamps = cycle(stamps.items())
        self._looks = 0

    def suspects_change(self) -> bool:
        """Says whether the folders should be searched again."""
        self._looks += 1
        # Not every file system dates its folders, so search whenever that is cheap or overdue.
        if self._count <= _FEW_PATHS or self._looks > _MOST_LOOKS:
            return True
        some = islice(self._stamps, min(self._count, _PATHS_A_LOOK))
        return any(not old or stamp(path) != old for path, old in some)
