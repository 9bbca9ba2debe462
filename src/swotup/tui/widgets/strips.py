"""Lines straight onto a widget that has no border: half the time of Textual's general route."""

from collections.abc import Sequence

from rich.segment import Segment
from rich.style import Style
from rich.text import Text
from textual.geometry import Region
from textual.strip import Strip
from textual.widget import Widget


def to_strip(text: Text, widget: Widget, base: Style | None = None) -> Strip:
    """With a `base` style, the line is as wide as the widget."""
    console = widget.app.console
    # Rich leaves out the style of a text that has no spans.
    strip = Strip(Text.assemble(text).render(console) if text.style else text.render(console))
    return strip.adjust_cell_length(widget.size.width).apply_style(base) if base else strip


def painted(lines: Sequence[Strip], widget: Widget, crop: Region, margin: int = 0) -> list[Strip]:
    """For `render_lines`: the part in `crop`, on the widget's background and in its theme."""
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
