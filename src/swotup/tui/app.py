"""The application: themes, the command palette, and watching the deck files."""

import io
import sys
from collections.abc import Callable, Iterable
from concurrent.futures import Future
from contextlib import nullcontext
from functools import cached_property, partial
from typing import Any, ClassVar
from weakref import WeakSet

from rich.terminal_theme import TerminalTheme
from textual import events
from textual.app import SystemCommand
from textual.binding import Binding, BindingType
from textual.screen import Screen
from textual.theme import Theme

from swotup.display.safe import clean
from swotup.errors import UserError
from swotup.services.collection import Collection
from swotup.tui.base import Page, View
from swotup.tui.jobs import Jobs
from swotup.tui.key_order import KeyOrder
from swotup.tui.preload import preload
from swotup.tui.textual_compat import QuietApp
from swotup.tui.themes import THEMES, terminal_theme
from swotup.tui.widgets.bars import key_name
lazy from swotup.services.review.media import open_media
lazy from swotup.tui.dialogs import HelpDialog
lazy from swotup.tui.pictures.layer import PictureLayer
lazy from swotup.tui.pictures.painter import Painter
lazy from swotup.tui.screens.home import HomeScreen
lazy from swotup.tui.screens.picture import PictureScreen

WATCH_SECONDS = 1.0
TASKS_AFTER_SECONDS = 0.3


class SwotupApp(QuietApp):
    TITLE = "swotup"
    CSS = "* { scrollbar-size-vertical: 1; } ToastRack { margin-bottom: 4; }"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("ctrl+c", "quit", show=False, system=True),
        Binding("ctrl+p,f9", "command_palette", show=False, priority=True),
        Binding("z,f2", "enlarge_picture", "Enlarge", tooltip="Show the picture full screen"),
        Binding("o,ctrl+o", "open_picture", "Open picture", tooltip="Open the picture outside"),
    ]

    def __init__(self, collection: Collection, make_screen: Callable[[], Screen[Any]]) -> None:
        super().__init__()
        self.collection = collection
        self.picture_layers: WeakSet[PictureLayer] = WeakSet()
        self._opened_pictures = 0
        self._make_screen = make_screen
        self._key_order = KeyOrder(self)
        self._today = collection.log.today()
        self._resting: set[str] | None = None
        # A failed look is tried again, and saving an answer reports what is wrong.
        self._jobs = Jobs(self, on_error=lambda _: None)
        self._terminal_themes: dict[str, TerminalTheme] = {}
        for theme in THEMES:
            self.register_theme(theme)
        remembered = collection.settings.theme
        self.theme = remembered if remembered in self.available_themes else THEMES[0].name
        if remembered != self.theme:
            known = ", ".join(sorted(self.available_themes))
            collection.background.notices.append(
                f'No theme is called "{remembered}". Use: {known}.'
            )

    @property
    def ansi_theme(self) -> TerminalTheme:
        if self.theme not in self._terminal_themes:
            self._terminal_themes[self.theme] = terminal_theme(self.current_theme)
        return self._terminal_themes[self.theme]

    @cached_property
    def painter(self) -> Painter:
        return Painter(self, self._redraw_pictures)

    def on_mount(self) -> None:
        self.push_screen(self._make_screen())
        self.set_interval(WATCH_SECONDS, self.look_for_changes)
        sampling = partial(Jobs(self, lambda _: None).run, self.collection.sample_cards, preload)
        self.set_timer(TASKS_AFTER_SECONDS, sampling)
        self.set_timer(TASKS_AFTER_SECONDS, self.start_background_tasks)
        self.theme_changed_signal.subscribe(self, self._remember_theme)

    async def on_event(self, event: events.Event) -> None:
        if isinstance(event, events.Paste):
            event.text = clean(event.text)
        is_typed = isinstance(event, events.Key | events.Paste) and not event.is_forwarded
        async with self._key_order.turn() if is_typed else nullcontext():
            await super().on_event(event)

    def get_system_commands(self, screen: Screen[Any]) -> Iterable[SystemCommand]:
        """Yields the command palette's entries: the screen's keys that work now, and themes."""
        offered = {
            binding.description: (node, binding)
            for node, binding, enabled, _ in reversed(screen.active_bindings.values())
            if enabled and binding.description and isinstance(node, View | SwotupApp)
            if node is not self or binding.action.endswith("_picture")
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

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action == "enlarge_picture":
            is_drawn = self._picture_layer() and self.collection.settings.pictures != "off"
            return bool(is_drawn) and not isinstance(self.screen, PictureScreen)
        return action != "open_picture" or bool(self._picture_layer())

    def action_enlarge_picture(self) -> None:
        if layer := self._picture_layer():
            self.push_screen(PictureScreen(layer.deck, list(layer.files)))

    def action_open_picture(self) -> None:
        """Opens one of the screen's pictures outside, and at each further press the next."""
        if (layer := self._picture_layer()) and isinstance(view := self.screen, View):
            picture, file = list(layer.files.items())[self._opened_pictures % len(layer.files)]
            self._opened_pictures += 1
            opening = partial(open_media, file, picture.overlay)
            # Jobs of its own, so that the screen's latest job still reports back.
            Jobs(view, view.show_error).run(opening, lambda _: None)

    async def action_quit(self) -> None:
        if isinstance(view := self.screen, View) and view.holds_unsaved_work:
            view.action_back()
        else:
            await super().action_quit()

    def start_background_tasks(self) -> Future[None]:
        """Starts the collection's own tasks: sync, fitting FSRS and the daily backup."""
        tasks = self.collection.background.start(partial(self.call_later, self._reload))
        tasks.add_done_callback(lambda _: self.call_later(self._show_task_notices))
        return tasks

    def look_for_changes(self) -> None:
        """Reloads the page if a deck file has changed, the day has turned or a rest has ended."""
        if not self._jobs.is_busy:
            self._jobs.run(self._look, self._reload_if_changed)

    def show_help(self) -> None:
        if isinstance(view := self.screen, View):
            self.clear_notifications()
            self.push_screen(HelpDialog(view))

    def _picture_layer(self) -> PictureLayer | None:
        """Returns the layer of the present screen's view that has pictures, if there is one."""
        layers = (layer for layer in self.picture_layers if layer.files and layer.view.is_attached)
        return next((layer for layer in layers if layer.view.screen is self.screen), None)

    def _redraw_pictures(self) -> None:
        for layer in list(self.picture_layers):
            if layer.view.is_attached:
                layer.redraw()

    def _look(self) -> bool:
        """Says whether any card has changed, or ended its rest, since the last look."""
        changed = self.collection.library.poll()
        # Cards begin to rest only when the day turns or a sync comes in, and both reload.
        if self._resting is None or self._resting:
            before, self._resting = self._resting, {card.id for card in self.collection.resting()}
            changed = changed or bool(before and before - self._resting)
        return changed

    def _reload_if_changed(self, changed: bool) -> None:
        today = self.collection.log.today()
        if changed or today != self._today:
            self._today = today
            self._reload()

    def _show_task_notices(self) -> None:
        notices = self.collection.background.notices
        while notices:
            self.notify(clean(notices.pop(0)), severity="warning", timeout=8, markup=False)

    def _reload(self) -> None:
        self._resting = self._resting or None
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


def run(collection: Collection, make_screen: Callable[[], Screen[Any]] | None = None) -> None:
    """Runs the app, on the home screen by default. Raises a crash once the terminal is back."""
    if isinstance(sys.__stderr__, io.TextIOWrapper):
        # Textual draws there, and reads keys as UTF-8 whatever the locale says.
        sys.__stderr__.reconfigure(encoding="utf-8", errors="backslashreplace")
    app = SwotupApp(collection, make_screen or HomeScreen)
    app.run()
    if app.failure:
        raise app.failure
