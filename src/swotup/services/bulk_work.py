"""Keeps Python's garbage collector out of large jobs."""

import gc
import os
import pickle
import sys
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from itertools import islice
from pathlib import Path
from queue import SimpleQueue
from subprocess import DEVNULL, PIPE, Popen
from typing import IO, TypeVar


@contextmanager
def gc_paused() -> Iterator[None]:
    """The collector would walk the growing heap of cards again and again, and free nothing."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


T = TypeVar("T")
R = TypeVar("R")

# More would only wait for the one process that saves their results.
_MOST_WORKERS = 3
_MOST_AHEAD = 12


@contextmanager
def shared[T, R](
    function: Callable[[T], R], jobs: Sequence[T], *, alone: bool = False
) -> Iterator[Iterator[R]]:
    """Like `map`. What no worker can do is done here."""
    idle: SimpleQueue[Popen[bytes]] = SimpleQueue()

    def ask(job: T) -> R:
        worker = idle.get()
        assert worker.stdin and worker.stdout
        try:
            _send((function, job), worker.stdin)
            result: R = pickle.load(worker.stdout)
        except OSError, EOFError, pickle.UnpicklingError:
            worker.kill()
            result = function(job)
        finally:
            idle.put(worker)
        return result

    with ExitStack() as stack:
        with suppress(OSError):
            for _ in range(0 if alone else _worker_count(len(jobs))):
                idle.put(stack.enter_context(_worker()))
        if idle.empty():
            yield map(function, jobs)
        else:
            threads = ThreadPoolExecutor(idle.qsize())
            stack.callback(threads.shutdown, cancel_futures=True)
            yield _a_few_ahead(threads.submit(ask, job) for job in jobs)


def _a_few_ahead[R](tasks: Iterator[Future[R]]) -> Iterator[R]:
    """Results that piled up would fill the memory."""
    started = deque(islice(tasks, _MOST_AHEAD))
    while started:
        started.extend(islice(tasks, 1))
        yield started.popleft().result()


def _worker_count(jobs: int) -> int:
    # Where Python is embedded in another program, `sys.executable` is that program.
    is_python = Path(sys.executable or "").name.lower().startswith("python")
    count = min(jobs, os.cpu_count() or 1, _MOST_WORKERS)
    return count if is_python and count > 1 else 0


@contextmanager
def _worker() -> Iterator[Popen[bytes]]:
    # It finds its modules where this process does, and not in the current folder.
    command = [sys.executable, "-P", "-m", __name__]
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(filter(None, map(str, sys.path)))}
    worker = Popen(command, stdin=PIPE, stdout=PIPE, stderr=DEVNULL, env=environment)
    try:
        yield worker
    finally:
        worker.kill()
        worker.communicate()


def _send(message: object, pipe: IO[bytes]) -> None:
    pickle.dump(message, pipe)
    pipe.flush()


def _serve() -> None:
    """Until it is killed, or the end of its input shows that its parent was."""
    while True:
        function, job = pickle.load(sys.stdin.buffer)
        _send(function(job), sys.stdout.buffer)


if __name__ == "__main__":
    _serve()
