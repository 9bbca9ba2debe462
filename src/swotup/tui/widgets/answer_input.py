"""The line on which an answer is typed."""

from collections.abc import Callable, Sequence
from functools import lru_cache

from rich.segment import Segment
from rich.style import Style
from textual import events
from textual.geometry import Region, Size
from textual.reactive import Reactive, var
from textual.strip import Strip
from textual.widgets import Input

from swotup.display.safe import clean, plain
from swotup.tui.textual_compat import run_binding
from swotup.tui.widgets.bars import KeyButton, button_rows, paint_lines, press_clicked_key, to_strip


class AnswerInput(Input):
    """The answer line, which shows buttons instead while it takes no text.

    It keeps the focus and acts on each key before it reads the next, so a key typed ahead never
    lands on the wrong card. Swapping two widgets would cost a layout of the screen for every key.
    """

    # Textual's own reactive lays out the screen for every letter typed.
    virtual_size: Reactive[Size] = var(Size(0, 0))

    def __init__(self, after_key: Callable[[], None], after_edit: Callable[[], None]) -> None:
        super().__init__(select_on_focus=False, placeholder="Type your answer, then Enter")
        self.cursor_blink = False
        self.is_open = False
        self._preview: Callable[[str], str] = str
        self._buttons: tuple[KeyButton, ...] = ()
        self._button_lines = lru_cache(maxsize=8)(self._draw_buttons)
        self._after_key, self._after_edit = after_key, after_edit

    def open(self, instruction: str, typed: str, preview: Callable[[str], str]) -> None:
        """Starts taking text. `preview` returns the value to show beside what is typed."""
        self.border_title = plain(instruction)
        self.value = clean(typed)
        self.is_open, self._preview = True, preview
        self.cursor_position = len(self.value)
        self.refresh()

    def close(self, buttons: Sequence[KeyButton]) -> None:
        """Stops taking text, and shows the buttons."""
        self.is_open, self._buttons = False, tuple(buttons)
        self.refresh()

    def check_consume_key(self, key: str, character: str | None) -> bool:
        # Textual gives no character for this key when it works out which bindings are free.
        character = "-" if key == "minus" else character
        asks_for_help = character == "?" and not self.value
        return self.is_open and not asks_for_help and super().check_consume_key(key, character)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return self.is_open and action != "submit" and not action.startswith(("scroll", "page"))

    async def on_key(self, event: events.Key) -> None:
        event.stop()
        event.prevent_default()
        if self.check_consume_key(event.key, event.character):
            self.replace(event.character or "", *self.selection)
        else:
            await run_binding(self.app, event.key)
        self._after_key()

    def watch_value(self, old: str, new: str) -> None:
        self._after_edit()
        if self.is_open and bool(old) != bool(new):
            # Once there is text, ? is a part of it, and F1 is the key for help.
            self.screen.refresh_bindings()

    def on_paste(self, event: events.Paste) -> None:
        # Textual's Input would keep the first line only, with any control characters in it.
        event.stop()
        event.prevent_default()
        if self.is_open:
            self.replace(" ".join(clean(event.text).split()), *self.selection)

    def on_click(self, event: events.Click) -> None:
        press_clicked_key(self, event)

    def render_lines(self, crop: Region) -> list[Strip]:
        if self.is_open:
            return super().render_lines(crop)
        return paint_lines(self._button_lines(self._buttons, self.outer_size.width), self, crop)

    def _draw_buttons(self, buttons: Sequence[KeyButton], width: int) -> list[Strip]:
        return [to_strip(row, self) for row in button_rows(buttons, width)]

    def render_line(self, y: int) -> Strip:
        line = super().render_line(y)
        value = clean(self._preview(self.value)) if self.is_open and self.value and not y else ""
        start = self.content_width + 1
        if not value or start + len(value) + 2 > line.cell_length:
            return line
        beside = Strip([Segment(f"= {value}", self.rich_style + Style(color="cyan"))])
        joined = Strip.join([line.crop(0, start), beside])
        return joined.adjust_cell_length(line.cell_length, self.rich_style)
