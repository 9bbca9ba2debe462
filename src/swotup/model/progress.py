"""Long jobs: batches, progress reports, and pausing the garbage collector."""

import gc
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import batched

type Progress = Callable[[int, int], None]
"""Is called with the amount done and the total."""

BATCH = 2000
"""As many cards as may pass between two reports."""


def batches[T](items: Sequence[T], progress: Progress | None = None) -> Iterator[Sequence[T]]:
    """Yields the items in batches, and reports progress after each."""
    done = 0
    for batch in batched(items, BATCH, strict=False):
        yield batch
        done += len(batch)
        if progress:
            progress(done, len(items))


@contextmanager
def gc_paused() -> Iterator[None]:
    """Pauses the collector, which would walk the growing heap again and again and free nothing."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()
