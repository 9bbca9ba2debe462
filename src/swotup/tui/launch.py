"""Opens the screens."""

import io
import sys
from collections.abc import Callable
from typing import Any

from textual.screen import Screen

from swotup.study.collection import Collection
from swotup.tui.app import SwotupApp


def run(collection: Collection, make_screen: Callable[[], Screen[Any]] | None = None) -> None:
    """Opens on that screen, or the home screen. A fault is raised once the terminal is back."""
    if make_screen is None:
        from swotup.tui.home import HomeScreen

        make_screen = HomeScreen
    if isinstance(sys.__stderr__, io.TextIOWrapper):
        # Textual draws there, and reads keys as UTF-8 whatever the locale says.
        sys.__stderr__.reconfigure(encoding="utf-8", errors="backslashreplace")
    app = SwotupApp(collection, make_screen)
    app.run()
    if app.failure:
        raise app.failure
