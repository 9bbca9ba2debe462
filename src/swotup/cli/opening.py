"""Opens the collection for a command, and shows progress when something takes a while."""

from __future__ import annotations

import sys
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from typing import TYPE_CHECKING

from swotup.cli.hanging_up import orderly_exit
from swotup.cli.output import tell
from swotup.model.progress import Progress

if TYPE_CHECKING:
    from swotup.study.collection import Collection

_PATIENCE_SECONDS = 0.3


def has_terminal() -> bool:
    return sys.stdin.isatty() and sys.stdout.isatty()


@contextmanager
def open_collection(*, sync: bool = True) -> Iterator[Collection]:
    """The screens pass `sync=False`, and sync once they are showing."""
    from swotup.study.collection import Collection

    with progress_bar("Reading the decks") as progress:
        collection = Collection(progress=progress, sync=sync)
    with orderly_exit(), collection:
        yield collection
        if collection.upkeep.is_busy:
            tell("Finishing the backup...")
    for notice in collection.upkeep.notices:
        tell(notice)


@contextmanager
def progress_bar(label: str) -> Iterator[Progress]:
    """Drawn on a terminal's stderr, once the job has proved slow, and wiped at the end."""
    started = time.monotonic()
    with ExitStack() as stack:
        bar = None

        def report(done: int, total: int) -> None:
            nonlocal bar
            if (
                bar is None
                and sys.stderr.isatty()
                and time.monotonic() - started > _PATIENCE_SECONDS
            ):
                from rich.console import Console
                from rich.progress import Progress as Bar

                bar = stack.enter_context(Bar(console=Console(stderr=True), transient=True))
                bar.add_task(label)
            if bar is not None:
                bar.update(bar.task_ids[0], completed=done, total=total)

        yield report
