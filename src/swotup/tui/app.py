"""The application: themes, the command palette, and watching the deck files."""

import io
import sys
from collections.abc import Callable, Iterable
from concurrent.futures import Future
from contextlib import nullcontext
from functools import partial
from typing import Any, ClassVar

from rich.terminal_theme import TerminalTheme
from textual import events
from textual.app import App, SystemCommand
from textual.binding import Binding, BindingType
from textual.screen import Screen
from textual.theme import Theme
from textual.worker import Worker, WorkerFailed

from swotup.display.safe import clean
from swotup.errors import UserError
from swotup.services.collection import Collection
from swotup.tui.base import Page, View
from swotup.tui.key_order import KeyOrder
from swotup.tui.preload import preload
from swotup.tui.themes import THEMES, terminal_colours
from swotup.tui.widgets.bars import key_name
lazy from swotup.tui.screens.home import HomeScreen

WATCH_SECONDS = 1.0
CHORES_AFTER_SECONDS = 0.3


class SwotupApp(App[None]):
    TITLE = "swotup"
    CSS = "* { scrollbar-size-vertical: 1; } ToastRack { margin-bottom: 4; }"
    BINDINGS: ClassVar[list[BindingType]] = [Binding("ctrl+c", "quit", show=False, system=True)]

    def __init__(self, collection: Collection, make_screen: Callable[[], Screen[Any]]) -> None:
        super().__init__()
        self.collection = collection
        self.failure: BaseException | None = None
        """What ended the program, if it was a fault."""
        self._make_screen = make_screen
        self._key_order = KeyOrder(self)
        self._today = collection.log.today()
        self._watcher: Worker[None] | None = None
        self._colours: dict[str, TerminalTheme] = {}
        for theme in THEMES:
            self.register_theme(theme)
        remembered = collection.settings.theme
        self.theme = remembered if remembered in self.available_themes else THEMES[0].name

    @property
    def ansi_theme(self) -> TerminalTheme:
        if self.theme not in self._colours:
            self._colours[self.theme] = terminal_colours(self.current_theme)
        return self._colours[self.theme]

    def on_mount(self) -> None:
        self.push_screen(self._make_screen())
        self.set_interval(WATCH_SECONDS, self.look_for_changes)
        for chore in (preload, self.keep_up):
            self.set_timer(CHORES_AFTER_SECONDS, chore)
        self.theme_changed_signal.subscribe(self, self._remember_theme)

    async def on_event(self, event: events.Event) -> None:
        is_typed = isinstance(event, events.Key | events.Paste) and not event.is_forwarded
        async with self._key_order.turn() if is_typed else nullcontext():
            await super().on_event(event)

    def get_system_commands(self, screen: Screen[Any]) -> Iterable[SystemCommand]:
        offered = {
            binding.description: (node, binding)
            for node, binding, enabled, _ in reversed(screen.active_bindings.values())
            if enabled and binding.description and isinstance(node, View)
            if not binding.action.startswith(("app.", "screen."))
        }
        for node, binding in reversed(offered.values()):
            key = key_name(screen, binding)
            detail = f"{binding.tooltip} ({key})" if binding.tooltip else f"Key: {key}"
            run = partial(self.run_action, binding.action, node)
            yield SystemCommand(binding.description, detail, run)
        yield SystemCommand("Theme", "Choose the colours", self.action_change_theme)
        if "Quit" not in offered:
            yield SystemCommand("Quit", "Everything is saved (^q)", self.action_quit)

    async def action_quit(self) -> None:
        if isinstance(view := self.screen, View) and view.holds_unsaved_work:
            view.action_back()
        else:
            await super().action_quit()

    def keep_up(self) -> Future[None]:
        chores = self.collection.background.start(partial(self.call_later, self._reload))
        chores.add_done_callback(lambda _: self.call_later(self._after_upkeep))
        return chores

    def look_for_changes(self) -> None:
        if self._watcher is None or self._watcher.is_finished:
            self._watcher = self.run_worker(self._watch, thread=True)

    def _watch(self) -> None:
        today = self.collection.log.today()
        try:
            changed = self.collection.library.refresh()
        except UserError:
            # The next look tries again, and saving an answer reports what is wrong.
            return
        if changed or today != self._today:
            self._today = today
            self.call_later(self._reload)

    def _after_upkeep(self) -> None:
        notices = self.collection.background.notices
        while notices:
            self.notify(clean(notices.pop(0)), severity="warning", timeout=8, markup=False)

    def _reload(self) -> None:
        if self.screen_stack and isinstance(page := self.screen, Page):
            with page.catch_user_errors():
                page.reload()

    def _remember_theme(self, theme: Theme) -> None:
        if theme.name != self.collection.settings.theme:
            try:
                self.collection.change_settings(theme=theme.name)
            except UserError as error:
                self.notify(str(error), severity="error", markup=False)
            self._reload()

    def _handle_exception(self, error: Exception) -> None:
        # Textual would print the traceback with all local values, cards included.
        self.failure = self.failure or (error.error if isinstance(error, WorkerFailed) else error)
        self.exit(return_code=1)


def run(collection: Collection, make_screen: Callable[[], Screen[Any]] | None = None) -> None:
    """Opens on that screen, or the home screen. A fault is raised once the terminal is back."""
    if make_screen is None:
        make_screen = HomeScreen
    if isinstance(sys.__stderr__, io.TextIOWrapper):
        # Textual draws there, and reads keys as UTF-8 whatever the locale says.
        sys.__stderr__.reconfigure(encoding="utf-8", errors="backslashreplace")
    app = SwotupApp(collection, make_screen)
    app.run()
    if app.failure:
        raise app.failure
