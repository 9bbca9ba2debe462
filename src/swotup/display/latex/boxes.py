"""Rectangles of characters, which are set side by side or stacked."""

from collections.abc import Sequence
from typing import NamedTuple

from rich.cells import cell_len

MAX_ROWS = 60
MAX_COLUMNS = 400

# The top, the sides, the middle and the bottom of each bracket.
_PIECES = {
    pieces[0]: pieces[1:]
    for pieces in ("(⎛⎜⎜⎝", ")⎞⎟⎟⎠", "[⎡⎢⎢⎣", "]⎤⎥⎥⎦", "{⎧⎪⎨⎩", "}⎫⎪⎬⎭", "|││││", "‖║║║║")
} | {"⌊": "⎢⎢⎢⎣", "⌋": "⎥⎥⎥⎦", "⌈": "⎡⎢⎢⎢", "⌉": "⎤⎥⎥⎥", "∫": "⌠⎮⎮⌡"}


class TooLarge(Exception):
    """The drawing is too wide or too tall."""


class Box(NamedTuple):
    rows: tuple[str, ...]
    """All as wide as the box."""
    width: int
    baseline: int = 0
    tall: bool = False
    """Whether brackets should grow around it. A mere index does not make them."""

    @property
    def depth(self) -> int:
        return len(self.rows) - self.baseline


def flat(text: str) -> Box:
    """Returns a box of one line."""
    return Box((text,), cell_len(text))


def beside(boxes: Sequence[Box]) -> Box:
    """Sets the boxes side by side, on one baseline."""
    if not boxes:
        return flat("")
    height, depth = max(box.baseline for box in boxes), max(box.depth for box in boxes)
    width = sum(box.width for box in boxes)
    if width > MAX_COLUMNS:
        raise TooLarge
    columns = [
        (" " * box.width,) * (height - box.baseline)
        + box.rows
        + (" " * box.width,) * (depth - box.depth)
        for box in boxes
    ]
    rows = tuple(map("".join, zip(*columns, strict=True)))
    return Box(rows, width, height, any(box.tall for box in boxes))


def widened(box: Box, width: int, align: str = "c") -> Box:
    spare = width - box.width
    left = {"l": 0, "c": spare // 2, "r": spare}[align]
    rows = tuple(" " * left + row + " " * (spare - left) for row in box.rows)
    return box._replace(rows=rows, width=width)


def stacked(boxes: Sequence[Box], anchor: int | None = None, align: str = "c") -> Box:
    """Sets the boxes one below another. The baseline is that of box `anchor`, or the middle."""
    width = max(box.width for box in boxes)
    rows = tuple(row for box in boxes for row in widened(box, width, align).rows)
    if len(rows) > MAX_ROWS:
        raise TooLarge
    if anchor is None:
        return Box(rows, width, (len(rows) - 1) // 2, len(rows) > 1)
    baseline = sum(len(box.rows) for box in boxes[:anchor]) + boxes[anchor].baseline
    return Box(rows, width, baseline, len(rows) > 1)


def bracket(sign: str, around: Box) -> Box:
    """Returns the bracket, grown to the height of the box if it can grow."""
    height = len(around.rows)
    if sign not in _PIECES or height == 1:
        return flat(sign)
    top, side, middle, bottom = tuple(_PIECES[sign])
    sides = (middle if row == (height - 1) // 2 else side for row in range(1, height - 1))
    return Box((top, *sides, bottom), 1, around.baseline, tall=True)
