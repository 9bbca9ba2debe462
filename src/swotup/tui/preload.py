"""Loads what later cards need while the student reads the first screen."""

import gc
from functools import cache
from importlib import import_module
from threading import Thread

_MODULES = (
    "tui.screens.study",
    "questions.build",
    "questions.typed",
    "solver.catalogue",
    "display.plots.plot",
)


@cache
def preload() -> Thread:
    """Starts the thread that imports the study screen's modules, once, and returns it."""
    thread = Thread(target=_load, daemon=True)
    thread.start()
    return thread


def _load() -> None:
    for name in _MODULES:
        import_module(f"swotup.{name}")
    import_module("rapidfuzz.process")
    import_module("swotup.display.text.render").warm_up()
    # These objects live until exit; the collector's scans of them would make some keys stutter.
    gc.freeze()
    gc.set_threshold(2000)
