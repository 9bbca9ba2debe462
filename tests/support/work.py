"""Counts the work that a call does, so that its growth can be judged without a clock.

Python looks for signals at each call and each turn of a loop, and its regular expressions do so
every 4,096 steps. A signal that is always pending turns each look into a count.

What another C function does between two looks stays unseen, such as `x in a_list`. A copy shows in
the peak of memory, if it is kept.
"""

import dis
import re
import signal
import sys
import tracemalloc
from _thread import interrupt_main
from typing import NamedTuple

_JUMP_BACKWARD = dis.opmap["JUMP_BACKWARD"]


class Work(NamedTuple):
    python_steps: int
    c_steps: int
    """Looks from within one C call, which is nearly always a regular expression."""
    peak_bytes: int


class _Pending:
    """`pending[number]` makes a signal pending. A call would run its handler at once."""

    __getitem__ = staticmethod(interrupt_main)


def make_patterns_stepwise(monkeypatch):
    """Compiles our patterns anew so that `a*` takes a step a letter, and not one for them all."""

    def stepwise(value):
        if isinstance(value, re.Pattern):
            return re.compile(value.pattern, value.flags)
        return type(value)(map(stepwise, value)) if type(value) in (list, tuple) else value

    monkeypatch.setattr("re._compiler._simple", lambda _: False)
    re.purge()
    for module in [module for name, module in sys.modules.items() if name.startswith("swotup.")]:
        for name, value in list(vars(module).items()):
            if name.isupper() and isinstance(value, re.Pattern | list | tuple):
                monkeypatch.setattr(module, name, stepwise(value))


def measure(call):
    """Returns the work of `call()`."""
    python_steps = c_steps = 0
    last_frame = last_place = None
    pending, is_running = _Pending(), True

    def count(number, frame):
        nonlocal python_steps, c_steps, last_frame, last_place
        place = frame.f_lasti
        if (
            frame is last_frame
            and place == last_place
            and frame.f_code.co_code[place] != _JUMP_BACKWARD
        ):
            c_steps += 1
        else:
            python_steps += 1
        last_frame, last_place = frame, place
        if is_running:
            pending[number]

    previous = signal.signal(signal.SIGINT, count)
    try:
        pending[signal.SIGINT]
        call()
    finally:
        is_running = False
        signal.signal(signal.SIGINT, previous)
    # Apart, since tracing would slow the counting down.
    tracemalloc.start()
    try:
        call()
        return Work(python_steps, c_steps, tracemalloc.get_traced_memory()[1])
    finally:
        tracemalloc.stop()
