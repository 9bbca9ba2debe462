"""Anki's image occlusion: a cloze whose gaps hold shapes, as shares of the picture."""

import html
import io
import math
import re
from collections import defaultdict
from collections.abc import Callable
from itertools import batched

lazy from PIL import Image

from swotup.cardtext.markdown import literal, media_link
from swotup.deckfile.masks import MAX_NUMBER, shape_problem
from swotup.errors import UserError
from swotup.exchange import media
from swotup.exchange.html.to_html import Attach, field
from swotup.exchange.result import MediaSource, check_length, validated
from swotup.model.masks import bounds, masks_by_ordinal
from swotup.model.notes import Mask, Occlusion, Shape

MARK = "::image-occlusion:"

_SHAPE = re.compile(r"\{\{c([0-9,]{1,999})::image-occlusion:(\w+):((?:[^{}]|[{}](?![{}]))*+)\}\}")
_PROPERTY = re.compile(r"(?:^|:)(\w+)=((?:\\.|[^:\\])*+)")
_LABEL = re.compile(r"\{\{c([0-9]{1,4})::([^{}]*+)\}\}")
_SOURCE = re.compile(r"""src=["']([^"'<>]+)""")
_ANGLE_STEPS = 10_000
_ELLIPSE_CORNERS = 24


def read_occlusion(
    fields: dict[str, str],
    asked: set[str],
    text: Callable[[str], str],
    find: Callable[[str], MediaSource | None],
) -> Occlusion:
    """Reads a note, whose front shows the fields in `asked`. `text` turns a field into card text.

    Anki translates the names of the fields, so they are told by what they hold.
    """
    rest = dict(fields)
    listed = rest.pop(next(name for name in rest if MARK in rest[name]))
    image = rest.pop(
        next((name for name in rest if name in asked and _is_image(rest[name])), ""), ""
    )
    if not (pictures := media.paths(text(image))):
        raise UserError("its image occlusion has no picture")
    labels = defaultdict(list)
    for number, label in _LABEL.findall(
        rest.pop("Labels") if "{{c" in rest.get("Labels", "") else ""
    ):
        labels[int(number)].append(text(label).replace("\u2060", ""))
    shapes, writings, hide_all = defaultdict(list), [], False
    try:
        for numbers, form, spelled in _SHAPE.findall(listed):
            values = dict(_PROPERTY.findall(spelled))
            hide_all |= values.get("oi") == "1"
            if form == "text":
                words = literal(html.unescape(re.sub(r"\\(.)", r"\1", values["text"])))
                writings.append((float(values["left"]), float(values["top"]), words))
                continue
            shape = _read_shape(form, values)
            if turn := float(values.get("angle", 0)) % _ANGLE_STEPS / _ANGLE_STEPS:
                shape = _turned(shape, turn, _aspect(image, find))
            for number in map(int, numbers.split(",")):
                if 0 < number <= MAX_NUMBER and not shape_problem(shape):
                    shapes[number].append(shape)
    except KeyError, ValueError:
        raise UserError("a shape of its image occlusion cannot be read") from None
    written: list[str] = []
    # Text is not drawn here. Under a mask it is that mask's answer.
    for x, y, words in writings:
        covering = [n for n, its in shapes.items() if any(_covers(s, x, y) for s in its)]
        (labels[covering[0]] if covering else written).append(words)
    masks = [
        Mask(tuple(shapes[number]), tuple(dict.fromkeys(filter(None, labels[number]))), number)
        for number in sorted(shapes)
    ]
    hint, typed = text(rest.pop("Hint", "")), rest.pop("Typed", "")
    question = [text(held) for name, held in rest.items() if name in asked]
    more = [text(held) for name, held in rest.items() if name not in asked]
    more.append(f"Written on the picture: {'; '.join(written)}" if written else "")
    check_length(sum(map(len, [*question, *more, hint, listed])))
    note = Occlusion(
        picture=pictures[0],
        masks=tuple(masks),
        hide_all=hide_all,
        question="\n".join(filter(None, question)),
        explanation="\n\n".join(filter(None, more)),
        hint=hint,
        type_in=True if typed else None,
    )
    return validated(note)


def occlusion_fields(note: Occlusion, attach: Attach) -> list[str]:
    """Returns the note's fields as HTML, in the order of `schema.note_types`."""
    masks, others = masks_by_ordinal(note), ":oi=1" if note.hide_all else ""
    shapes = (
        f"{{{{c{number}{MARK}{_write_shape(shape)}{others}}}}}"
        for number, mask in masks.items()
        for shape in mask.shapes
    )
    escapes = str.maketrans({character: f"&#{ord(character)};" for character in ":{}"})
    labels = (
        f"{{{{c{number}::{field(mask.labels[0], attach).translate(escapes)}}}}}"
        for number, mask in masks.items()
        if mask.labels
    )
    texts = (media_link(note.picture), note.question, note.explanation, "", note.hint)
    typed = "y" if note.type_in and all(mask.labels for mask in note.masks) else ""
    return ["<br>".join(shapes), *(field(text, attach) for text in texts), " ".join(labels), typed]


def _is_image(held: str) -> bool:
    return held.lstrip().startswith("<img") and held.count("<img") == 1


def _read_shape(form: str, values: dict[str, str]) -> Shape:
    left, top = float(values["left"]), float(values["top"])
    if form == "rect":
        return _shape(Shape("box", (left, top, float(values["width"]), float(values["height"]))))
    if form == "ellipse":
        return _shape(
            Shape("ellipse", (left, top, 2 * float(values["rx"]), 2 * float(values["ry"])))
        )
    numbers = tuple(map(float, values["points"].replace(",", " ").split()))
    # The points keep the place where the polygon was drawn; left and top say where it was moved.
    from_x, from_y, _, _ = bounds(Shape("polygon", numbers))
    corners = [(x - from_x + left, y - from_y + top) for x, y in batched(numbers, 2, strict=True)]
    return _polygon(corners)


def _shape(shape: Shape) -> Shape:
    if not all(map(math.isfinite, shape.numbers)):
        raise ValueError
    return Shape(shape.form, tuple(round(number, 4) for number in shape.numbers))


def _polygon(corners: list[tuple[float, float]]) -> Shape:
    return _shape(Shape("polygon", tuple(number for corner in corners for number in corner)))


def _turned(shape: Shape, turn: float, aspect: float) -> Shape:
    """Returns a box or an ellipse turned clockwise about its top left. Anki turns no polygon."""
    if shape.form == "polygon":
        return shape
    left, top, width, height = shape.numbers
    outline: list[complex] = [0, 1, 1 + 1j, 1j]
    if shape.form == "ellipse":
        outline = [(1 + 1j + 1j ** (4 * n / _ELLIPSE_CORNERS)) / 2 for n in range(_ELLIPSE_CORNERS)]
    turned = (complex(p.real * width * aspect, p.imag * height) * 1j ** (4 * turn) for p in outline)
    return _polygon([(left + point.real / aspect, top + point.imag) for point in turned])


def _aspect(image: str, find: Callable[[str], MediaSource | None]) -> float:
    """Returns the picture's width over its height, from the start of its file."""
    named = _SOURCE.search(image)
    source = find(html.unescape(named[1])) if named else None
    try:
        start = io.BytesIO(next(source(), b"") if source else b"")
        width, height = Image.open(start, formats=["PNG", "JPEG", "GIF", "WEBP"]).size
    except OSError, Image.DecompressionBombError:
        raise UserError("a mask is turned, and the size of its picture cannot be read") from None
    return width / height


def _covers(shape: Shape, x: float, y: float) -> bool:
    left, top, right, bottom = bounds(shape)
    return left <= x <= right and top <= y <= bottom


def _write_shape(shape: Shape) -> str:
    left, top, right, bottom = bounds(shape)
    place, width, height = f"left={left:.4f}:top={top:.4f}", right - left, bottom - top
    if shape.form == "box":
        return f"rect:{place}:width={width:.4f}:height={height:.4f}"
    if shape.form == "ellipse":
        return f"ellipse:{place}:rx={width / 2:.5f}:ry={height / 2:.5f}"
    corners = batched(shape.numbers, 2, strict=True)
    return f"polygon:{place}:points={' '.join(f'{x:.4f},{y:.4f}' for x, y in corners)}"
