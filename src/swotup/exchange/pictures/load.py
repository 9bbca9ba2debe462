"""Loads a picture through the decoder's process, and covers it with masks."""

import io
import subprocess
import sys
from functools import lru_cache
from itertools import batched
from pathlib import Path

from PIL import Image, ImageDraw, ImageFont

from swotup.errors import UserError
from swotup.exchange.pictures import decoder
from swotup.model.masks import Overlay, bounds
from swotup.model.notes import Shape

ASKED, OTHER, EDGE = "#d92b3a", "#ffe08a", "#5c4a12"

_WAIT_SECONDS = 10
"""For a system that cannot cap the decoder's own time."""


def load_picture(path: Path) -> Image.Image:
    """Returns a picture upright, opaque and of modest size, or raises UserError. It is shared."""
    try:
        loaded = _load(path, path.stat().st_mtime_ns)
    except OSError as error:
        raise UserError(f"It cannot be read: {error.strerror}.") from error
    if isinstance(loaded, str):
        raise UserError(loaded)
    return loaded


def with_masks(picture: Image.Image, overlay: Overlay | None, line: int = 3) -> Image.Image:
    """Returns a copy of the picture with its masks. An outline is `line` pixels wide."""
    if overlay is None:
        return picture
    covered = picture.copy()
    for shape in overlay.others:
        _draw(covered, shape, OTHER, EDGE, max(line // 3, 1))
    for shape in overlay.asked:
        if overlay.revealed:
            # Another mask may overlap the answer.
            stencil = Image.new("1", picture.size)
            _draw(stencil, shape, "white", "white", 1)
            covered.paste(picture, mask=stencil)
        _draw(covered, shape, None if overlay.revealed else ASKED, ASKED, line)
        left, top, right, bottom = _box(shape, picture)
        if not overlay.revealed and (size := min(right - left, bottom - top) * 0.8) >= 4:
            middle, font = ((left + right) / 2, (top + bottom) / 2), ImageFont.load_default(size)
            ImageDraw.Draw(covered).text(middle, "?", "white", font, anchor="mm")
    return covered


@lru_cache(maxsize=4)
def _load(path: Path, changed_ns: int) -> Image.Image | str:
    """Returns the picture or why it was refused, so that neither is worked out twice."""
    command = [sys.executable, "-P", decoder.__file__]
    with path.open("rb") as file:
        try:
            done = subprocess.run(command, stdin=file, capture_output=True, timeout=_WAIT_SECONDS)
        except subprocess.TimeoutExpired:
            return decoder.TOO_COSTLY
    if done.returncode:
        return done.stdout.decode() if done.returncode == decoder.REFUSED else decoder.TOO_COSTLY
    return Image.open(io.BytesIO(done.stdout), formats=["PPM"]).copy()


def _box(shape: Shape, picture: Image.Image, margin: int = 0) -> tuple[float, float, float, float]:
    (left, top, right, bottom), (width, height) = bounds(shape), picture.size
    return (
        left * width - margin,
        top * height - margin,
        right * width + margin,
        bottom * height + margin,
    )


def _draw(picture: Image.Image, shape: Shape, fill: str | None, edge: str, line: int) -> None:
    draw = ImageDraw.Draw(picture)
    if shape.form == "polygon":
        pairs = batched(shape.numbers, 2, strict=True)
        corners = [(x * picture.width, y * picture.height) for x, y in pairs]
        if fill:
            draw.polygon(corners, fill)
        draw.line([*corners, corners[0]], edge, line, joint="curve")
    else:
        outline = draw.ellipse if shape.form == "ellipse" else draw.rectangle
        outline(_box(shape, picture, margin=line), fill, edge, line)
