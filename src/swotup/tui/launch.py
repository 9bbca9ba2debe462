"""Opens the screens."""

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
    app = SwotupApp(collection, make_screen)
    app.run()
    if app.failure:
        raise app.failure
