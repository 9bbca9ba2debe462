"""Rows of text painted straight onto a widget, so that changing them needs no new layout."""

import os
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from rich.segment import Segment
from rich.style import Style
from rich.text import Text
from textual import events
from textual.binding import Binding
from textual.geometry import Region
from textual.screen import Screen
from textual.strip import Strip
from textual.widget import Widget

from swotup.display.safe import plain

_KEY_NAMES = {
    "shift+tab": "⇧Tab",
    "escape": "Esc",
    "enter": "Enter",
    "space": "Space",
    "tab": "Tab",
    "delete": "Del",
    "home": "Home",
    "pageup": "PgUp",
    "pagedown": "PgDn",
}
VS_CODE_KEYS = frozenset({"f1", "f3", "ctrl+e", "ctrl+f", "ctrl+g", "ctrl+p"})
"""Keys that VS Code keeps from its terminal. Each needs a twin that works while typing."""


def to_strip(text: Text, widget: Widget, base: Style | None = None) -> Strip:
    """Renders text as one line. With a `base` style, the line is as wide as the widget."""
    console = widget.app.console
    # Rich leaves out the style of a text that has no spans.
    strip = Strip(Text.assemble(text).render(console) if text.style else text.render(console))
    return strip.adjust_cell_length(widget.size.width).apply_style(base) if base else strip


def paint_lines(
    lines: Sequence[Strip], widget: Widget, crop: Region, margin: int = 0
) -> list[Strip]:
    """Returns the lines in `crop` in the widget's colours, for a borderless `render_lines`.

    This takes half the time of Textual's general route.
    """
    style, filters = widget.rich_style, widget.get_line_filters()
    background = widget.background_colors[1]

    def finish(line: Strip) -> Strip:
        line = Strip([Segment(" " * margin), *line]) if margin else line
        line = line.crop_extend(crop.x, crop.right, None).apply_style(style)
        for line_filter in filters:
            line = line.apply_filter(line_filter, background)
        return line

    shown = [finish(line) for line in lines[crop.y : crop.bottom]]
    return shown + [finish(Strip([]))] * (crop.height - len(shown))


def press_clicked_key(widget: Widget, event: events.Click) -> None:
    """Presses the key that the clicked text stands for, if any."""
    if key := event.style.meta.get("key"):
        widget.app.simulate_key(key)


def justify(left: Text, right: Text, width: int) -> Text:
    """Returns a line with `left` and `right` at its ends. `left` is cut if both do not fit."""
    left.truncate(max(width - right.cell_len - 1, 0), overflow="ellipsis")
    return Text.assemble(left, " " * (width - left.cell_len - right.cell_len), right)


def key_name(screen: Screen[Any], binding: Binding) -> str:
    name = binding.key_display or _KEY_NAMES.get(binding.key) or screen.app.get_key_display(binding)
    return name.upper() if name[1:].isdigit() else name  # f1 becomes F1


class TextRows(Widget):
    """The lines that `draw` returns for a width. Clicking text with a `key` presses that key."""

    ALLOW_SELECT = False
    DEFAULT_CSS = "TextRows { height: 1; }"

    def __init__(self, draw: Callable[[int], Sequence[Text]], id: str | None = None) -> None:
        super().__init__(id=id)
        self._draw = draw
        self._lines: Sequence[Text] = ()
        self._strips: list[Strip] = []

    def render_lines(self, crop: Region) -> list[Strip]:
        return paint_lines(self._strips, self, crop)

    def redraw(self) -> None:
        lines = self._draw(self.size.width) if self.size else ()
        if lines != self._lines:
            self._lines, self._strips = lines, [to_strip(line, self) for line in lines]
            self.refresh()

    def on_resize(self) -> None:
        self.redraw()

    def on_click(self, event: events.Click) -> None:
        press_clicked_key(self, event)


def title_row(screen: Screen[Any], width: int) -> list[Text]:
    title = Text.assemble((" swotup ", "bold blue"), " ", plain(screen.title or "", "bold"))
    beside = plain(screen.sub_title or "")
    beside.truncate(max(width - title.cell_len - 3, width // 2), overflow="ellipsis")
    return [justify(title, Text.assemble(" ", beside, " "), width)]


def key_row(screen: Screen[Any], width: int) -> list[Text]:
    """Returns the row of keys that work now, as many as fit. Help stays, to list the rest."""
    shown: dict[str, Binding] = {}
    taken = set(VS_CODE_KEYS if os.getenv("TERM_PROGRAM") == "vscode" else ())
    # Textual does not know that "minus" is a character, which a line of text takes for itself.
    if screen.focused and screen.focused.check_consume_key("minus", "-"):
        taken.add("minus")
    for _, binding, enabled, _ in screen.active_bindings.values():
        if binding.show and enabled and binding.key not in taken:
            shown.setdefault(binding.action, binding)
    # That a card goes on below the edge matters more than any other key, and then its sound.
    order = [
        "page(1)",
        "replay",
        *(binding.action for binding in Binding.make_bindings(screen.BINDINGS)),
    ]
    ways_out = [shown.pop(action) for action in ("back", "help") if action in shown]
    actions = sorted(shown, key=lambda action: (*order, action).index(action))

    def label(binding: Binding) -> _KeyLabel:
        return _KeyLabel(binding.key, key_name(screen, binding), binding.description)

    labels = tuple(label(shown[action]) for action in actions)
    return [_fit_keys(labels, tuple(map(label, ways_out)), width)]


class _KeyLabel(NamedTuple):
    key: str
    name: str
    description: str

    def as_text(self) -> Text:
        text = Text.assemble(" ", (self.name, "bold blue"), f" {self.description} ")
        text.apply_meta({"key": self.key})
        return text


@lru_cache(maxsize=16)
def _fit_keys(keys: Sequence[_KeyLabel], ways_out: Sequence[_KeyLabel], width: int) -> Text:
    labels, right = [key.as_text() for key in keys], [key.as_text() for key in ways_out]
    if ways_out and sum(label.cell_len for label in labels + right) > width:
        right[-1] = ways_out[-1]._replace(description="All keys").as_text()
    left, ends = Text(), Text().join(right)
    for label in labels:
        if left.cell_len + label.cell_len + ends.cell_len <= width:
            left.append(label)
    left.rstrip()
    return justify(left, ends, width)


class KeyButton(NamedTuple):
    """A button under a card, which stands for a key. See AnswerInput for why it is drawn."""

    key: str
    label: str
    detail: str = ""
    colour: str = "blue"
    default: bool = False


def button_rows(buttons: Sequence[KeyButton], width: int) -> list[Text]:
    """Draws buttons side by side. The default has a heavier frame, which shows without colour."""
    rows = [Text(), Text(), Text()]
    for place, (key, label, detail, colour, default) in enumerate(buttons):
        inner = max((width + place) // len(buttons) - 2, 1)
        corners, across, down = ("┏┓┗┛", "━", "┃") if default else ("╭╮╰╯", "─", "│")
        frame = colour if default else "bright_black"
        caption = Text.assemble((_KEY_NAMES.get(key, key), "bold"), " ", (label, f"bold {colour}"))
        if detail and caption.cell_len + len(detail) < inner:
            caption.append(f" {detail}")
        caption.align("center", inner)
        foot = " Enter " if default and key not in _KEY_NAMES and inner > 8 else ""
        parts = (
            Text.assemble((corners[0] + across * inner + corners[1], frame)),
            Text.assemble((down, frame), caption, (down, frame)),
            Text.assemble((corners[2] + foot.center(inner, across) + corners[3], frame)),
        )
        for row, part in zip(rows, parts, strict=True):
            part.apply_meta({"key": key})
            row.append(part)
    return rows
