"""How a long job reports on itself."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

type Progress = Callable[[int, int], None]
"""Told how much is done, and of how much."""

T = TypeVar("T")

BATCH = 2000
"""As many cards as may pass between two reports."""


def stage(progress: Progress | None, start: int, end: int, whole: int = 100) -> Progress:
    """Reports the part of a job that lies between two points of the whole."""

    def report(done: int, total: int) -> None:
        if progress:
            progress(start + (end - start) * done // max(total, 1), whole)

    return report


def batches[T](items: Sequence[T], progress: Progress | None = None) -> Iterator[Sequence[T]]:
    """The items, some at a time, with a report when each lot has been dealt with."""
    for start in range(0, len(items), BATCH):
        yield items[start : start + BATCH]
        if progress:
            progress(min(start + BATCH, len(items)), len(items))
