"""A picture fitted to terminal cells, as the escape sequences that paint any run of them."""

import base64
import io
import math
import random
from abc import ABC, abstractmethod
from functools import cache
from itertools import batched, count
from pathlib import Path
from typing import override

from PIL import Image
from rich.color import Color, ColorSystem
lazy from textual_image._sixel import image_to_sixels  # Its public modules probe the terminal.

from swotup.display.graphics import Graphics
from swotup.exchange.pictures.load import load_picture, with_masks
from swotup.model.masks import Overlay

MOST_ZOOM = 2
"""A small picture in a card grows no more than this."""

# The combining marks that number kitty's rows and columns, as first+count.
_MARK_RANGES = """
    305+1 30d+2 310+1 312+1 33d+3 346+1 34a+3 350+3 357+1 35b+1 363+13 483+5 592+4 597+3 59c+6
    5a8+2 5ab+2 5af+1 5c4+1 610+8 657+5 65d+2 6d6+7 6df+4 6e4+1 6e7+2 6eb+2 730+1 732+2 735+2
    73a+1 73d+1 73f+3 743+1 745+1 747+1 749+2 7eb+7 7f3+1 816+4 81b+9 825+3 829+5 951+1 953+2
    f82+2 f86+2 135d+3 17dd+1 193a+1 1a17+1 1a75+8 1b6b+1 1b6d+7 1cd0+3 1cda+2 1ce0+1 1dc0+2
    1dc3+7 1dcb+2 1dd1+22 1dfe+1 20d0+2 20d4+4 20db+2 20e1+1 20e7+1 20e9+1 20f0+1 2cef+3 2de0+32
    a66f+1 a67c+2 a6f0+2 a8e0+18 aab0+1 aab2+2 aab7+2 aabe+2 aac1+1 fe20+7 10a0f+1 10a38+1
    1d185+5 1d1aa+4 1d242+3
"""
_MARKS = [
    chr(int(first, 16) + offset)
    for first, length in (run.split("+") for run in _MARK_RANGES.split())
    for offset in range(int(length))
]
_PLACEHOLDER = "\U0010eeee"
_kitty_ids = count(random.randrange(1, 1 << 23))


class Sprite(ABC):
    setup = ""
    """What the terminal must get before the first run is painted."""
    cleanup = ""
    is_coarse = False
    """Most of the picture's detail is lost."""

    def __init__(self, size: tuple[int, int], graphics: Graphics) -> None:
        self.columns = math.ceil(size[0] / graphics.cell_width)
        self.rows = math.ceil(size[1] / graphics.cell_height)

    @abstractmethod
    def paint(self, row: int, start: int, stop: int) -> str:
        """Returns what paints these cells of a row, from a cursor that has just been saved."""


def make_sprite(
    path: Path, overlay: Overlay | None, room: tuple[int, int], graphics: Graphics, enlarge: bool
) -> Sprite:
    """Returns the picture fitted into so many columns and rows. Raises UserError if it is bad."""
    picture = load_picture(path)
    columns, rows = (min(cells, len(_MARKS)) for cells in room)
    # How many pixels of the screen show one dot of the picture.
    dot = graphics.cell_width if graphics.method == "blocks" else 1
    scale = min(
        columns * graphics.cell_width / picture.width,
        rows * graphics.cell_height / picture.height,
        math.inf if enlarge else max(dot, MOST_ZOOM),
    )
    size = (max(int(picture.width * scale), 1), max(int(picture.height * scale), 1))
    picture = with_masks(picture, overlay, line=math.ceil(max(dot, 2) / scale))
    kind = {"kitty": _Kitty, "sixel": _Sixel}.get(graphics.method, _Blocks)
    return kind(picture, size, graphics)


class _Blocks(Sprite):
    """Two dots a cell: a half block's colour, and its background."""

    def __init__(self, picture: Image.Image, size: tuple[int, int], graphics: Graphics) -> None:
        super().__init__(size, graphics)
        self.is_coarse = picture.width > 2 * self.columns
        system = ColorSystem.TRUECOLOR if graphics.true_colour else ColorSystem.EIGHT_BIT

        @cache
        def code(dot: tuple[int, ...], is_upper: bool) -> str:
            return ";".join(Color.from_rgb(*dot).downgrade(system).get_ansi_codes(is_upper))

        small = picture.resize((self.columns, 2 * self.rows), Image.Resampling.BOX)
        lines = batched(batched(small.tobytes(), 3, strict=True), self.columns, strict=True)
        self._cells = [
            [f"\x1b[{code(a, True)};{code(b, False)}m▀" for a, b in zip(upper, lower, strict=True)]
            for upper, lower in batched(lines, 2, strict=True)
        ]

    @override
    def paint(self, row: int, start: int, stop: int) -> str:
        return "".join(self._cells[row][start:stop])


class _Sixel(Sprite):
    """A small image for each row, so that a row scrolls and is repainted as text is."""

    def __init__(self, picture: Image.Image, size: tuple[int, int], graphics: Graphics) -> None:
        super().__init__(size, graphics)
        self._graphics = graphics
        self._image = _resized(picture, size).quantize(256, Image.Quantize.FASTOCTREE)
        self._whole_rows = [self._encode(row, 0, self.columns) for row in range(self.rows)]

    @override
    def paint(self, row: int, start: int, stop: int) -> str:
        is_whole = stop - start == self.columns
        dots = self._whole_rows[row] if is_whole else self._encode(row, start, stop)
        return " " * (stop - start) + "\x1b8" + dots

    def _encode(self, row: int, start: int, stop: int) -> str:
        width, height = self._graphics.cell_width, self._graphics.cell_height
        right = min(stop * width, self._image.width)
        bottom = min((row + 1) * height, self._image.height)
        dots = image_to_sixels(self._image.crop((start * width, row * height, right, bottom)))
        # Sixels come in bands of six, and the spare lines of the last must leave the next row be.
        return dots.replace("\x1bP0;0;", "\x1bP0;1;", 1)


class _Kitty(Sprite):
    """The image is sent once, and shows wherever its placeholder characters are printed."""

    def __init__(self, picture: Image.Image, size: tuple[int, int], graphics: Graphics) -> None:
        super().__init__(size, graphics)
        self._id = next(_kitty_ids)
        whole = (self.columns * graphics.cell_width, self.rows * graphics.cell_height)
        padded, file = Image.new("RGBA", whole), io.BytesIO()
        padded.paste(_resized(picture, size))
        padded.save(file, "PNG", compress_level=1)
        data = base64.b64encode(file.getvalue()).decode()
        keys = f"a=T,U=1,f=100,i={self._id},c={self.columns},r={self.rows},"
        self.setup = "".join(
            graphics.kitty_command(
                f"{'' if at else keys}q=2,m={int(at + 4096 < len(data))};{data[at : at + 4096]}"
            )
            for at in range(0, len(data), 4096)
        )
        self.cleanup = graphics.kitty_command(f"a=d,d=I,i={self._id},q=2")

    @override
    def paint(self, row: int, start: int, stop: int) -> str:
        colour = ";".join(map(str, self._id.to_bytes(3)))
        cells = (_PLACEHOLDER + _MARKS[row] + mark for mark in _MARKS[start:stop])
        return f"\x1b[38;2;{colour}m{''.join(cells)}"


def _resized(picture: Image.Image, size: tuple[int, int]) -> Image.Image:
    return picture.resize(size, Image.Resampling.LANCZOS, reducing_gap=2)
