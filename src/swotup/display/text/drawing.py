"""The styles of card text, and the wrapping and indenting of its lines."""

from collections.abc import Callable
from functools import cache

from msgspec import Struct
from rich.console import Console, ConsoleOptions, RenderResult
from rich.measure import Measurement
from rich.segment import Segment
from rich.style import Style
from rich.text import Text

from swotup.model.masks import Overlay

type Lines = list[Text]

# Colours are the terminal's own, which suit its background.
EMPHASIS = Style(italic=True)
STRONG = Style(bold=True)
CODE = Style(color="cyan")
FAINT = Style(dim=True)
UNBROKEN = Style(meta={"unbroken": True})
MARKED = Style(color="cyan", bold=True, underline=True)
GAP = Style(color="cyan", bold=True, reverse=True, underline=False)
"""Reversed, so that it stands out with no colour too."""

_GLUE = "\ufdd2"
"""A noncharacter, in place of a space. Rich would break at a no-break space."""


class Picture(Struct, frozen=True):
    """A picture in card text. It is drawn as its name, which a screen replaces with the picture."""

    path: str
    name: str
    overlay: Overlay | None = None

    def as_text(self) -> Text:
        return Text.styled(self.name, EMPHASIS + Style(meta={"picture": self}))


def picture_in(segment: Segment) -> Picture | None:
    """Returns the picture whose name the segment is a part of, if any."""
    return segment.style.meta.get("picture") if segment.style else None


class Drawing:
    """A renderable that draws once for each width. A screen asks several times for one frame."""

    def __init__(self, draw: Callable[[int], Lines]) -> None:
        self._draw = draw
        self._drawn: tuple[int, Lines] = (0, [])

    def lines(self, width: int) -> Lines:
        width, drawn = max(width, 1), self._drawn
        if width != drawn[0]:
            # Replaced whole, since threads may share a drawing.
            self._drawn = drawn = (width, self._draw(width))
        return drawn[1]

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        for line in self.lines(options.max_width):
            yield from line.render(console)
            yield Segment.line()

    def __rich_measure__(self, console: Console, options: ConsoleOptions) -> Measurement:
        widest = max((line.cell_len for line in self.lines(options.max_width)), default=0)
        return Measurement(min(widest, 10), widest)


@cache
def _console() -> Console:
    return Console()


def wrapped(text: Text, width: int) -> Lines:
    """Breaks text into lines that fit the width, keeping short UNBROKEN spans whole."""
    if text.cell_len <= width and text.plain.isprintable():
        return [text]
    glued = list(text.plain)
    for start, end, style in text.spans:
        if style is UNBROKEN and end - start <= width // 2:
            glued[start:end] = text.plain[start:end].replace(" ", _GLUE)
    text = Text("".join(glued), text.style, spans=list(text.spans))
    # Two columns at least, or a wide character would have no line to go on.
    lines = list(text.wrap(_console(), max(width, 2), overflow="fold", tab_size=4))
    for line in lines:
        line.plain = line.plain.replace(_GLUE, " ").rstrip()
    return lines


def trimmed(text: Text) -> Text:
    plain = text.plain
    return text[len(plain) - len(plain.lstrip()) : len(plain.rstrip())]


def indented(lines: Lines, first: Text) -> Lines:
    """Puts `first` before the first line, and as many spaces before each of the others."""
    rest = " " * first.cell_len
    return [Text.assemble(rest if index else first, line) for index, line in enumerate(lines)]
