"""Opens the collection for a command, and shows progress when something takes a while."""

import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager

lazy from rich.console import Console
lazy from rich.progress import Progress as Bar

from swotup.cli.output import tell
from swotup.cli.signals import orderly_exit
from swotup.model.progress import Progress
lazy from swotup.services.collection import Collection

_UPGRADING = "Backing up your progress and converting it for this release, this once."
_PATIENCE_SECONDS = 0.3


def has_terminal() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty()


@contextmanager
def open_collection(*, sync: bool = True) -> Iterator[Collection]:
    """Yields the collection, and closes it even if the terminal is closed.

    The screens pass `sync=False`, and sync once they are showing.
    """
    with progress_bar("Getting ready") as progress:
        collection = Collection(progress=progress, sync=sync, on_upgrade=lambda: tell(_UPGRADING))
    with orderly_exit(collection.close):
        yield collection
        if collection.background.is_busy:
            tell("Finishing the backup...")
    for notice in collection.background.notices:
        tell(notice)


@contextmanager
def progress_bar(label: str) -> Iterator[Progress]:
    """Yields a progress callback that draws a bar on a terminal once the job proves slow."""
    started = time.monotonic()
    with ExitStack() as stack:
        bar = None

        def report(done: int, total: int) -> None:
            nonlocal bar
            is_slow = time.monotonic() - started > _PATIENCE_SECONDS
            if bar is None and is_slow and sys.stderr.isatty():
                bar = stack.enter_context(Bar(console=Console(stderr=True), transient=True))
                bar.add_task(label)
            if bar is not None:
                bar.update(bar.task_ids[0], completed=done, total=total)

        yield report
