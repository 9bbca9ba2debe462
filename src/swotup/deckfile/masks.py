"""How the masks of an occlusion note are spelled in a deck."""

import math
from itertools import batched

from swotup.deckfile.values import Fields, Values, YamlMap, non_empty
from swotup.deckfile.yaml_tree import Node
from swotup.model.masks import bounds
from swotup.model.notes import Mask, Shape, ShapeForm

FORMS: tuple[ShapeForm, ...] = ("box", "ellipse", "polygon")
MASK_KEYS = ("label", *FORMS, "shapes", "number")
MAX_NUMBER = 9999

_MOST_OVERHANG = 1.0
_EXAMPLE = "{label: aorta, box: [0.4, 0.05, 0.15, 0.06]}"


def read_masks(values: Values, node: Node) -> tuple[Mask, ...]:
    items = [node] if node.is_map else node.children or []
    if not items:
        values.error(node, f'"masks" needs a list of masks, each such as {_EXAMPLE}.')
    return tuple(_read_mask(values, item) for item in items)


def write_mask(mask: Mask) -> YamlMap:
    shapes = list(map(_write_shape, mask.shapes))
    label = mask.labels[0] if len(mask.labels) == 1 else mask.labels
    return (
        non_empty({"label": label})
        | (shapes[0] if len(shapes) == 1 else {"shapes": shapes})
        | non_empty({"number": str(mask.number or "")})
    )


def _read_mask(values: Values, node: Node) -> Mask:
    errors = values.errors
    fields = values.fields(values.map(node, _EXAMPLE), MASK_KEYS)
    shapes = _read_shapes(values, fields)
    if listed := fields.get("shapes"):
        for item in listed.children or ():
            shapes += _read_shapes(values, values.fields(values.map(item, "{box: [...]}"), FORMS))
    if not shapes and values.errors == errors:
        values.error(node, f'a mask needs a "box", an "ellipse" or a "polygon", as in {_EXAMPLE}.')
    number = values.text(fields.get("number"))
    if number and not (number.isdecimal() and 0 < float(number) <= MAX_NUMBER):
        values.error(fields["number"], f'a mask\'s "number" is from 1 to {MAX_NUMBER:,}.')
        number = ""
    return Mask(tuple(shapes), values.texts(fields.get("label")), int(float(number or 0)))


def _read_shapes(values: Values, fields: Fields) -> list[Shape]:
    shapes = []
    for form in FORMS:
        if node := fields.get(form):
            shape = Shape(form, _read_numbers(node))
            if problem := shape_problem(shape):
                values.error(node, problem)
            else:
                shapes.append(shape)
    return shapes


def _read_numbers(node: Node) -> tuple[float, ...]:
    """Returns the numbers of a list, or of its pairs, or () if there is anything else."""
    items = (inner for item in node.children or () for inner in item.children or [item])
    try:
        numbers = tuple(float(item.text) for item in items)
    except ValueError:
        return ()
    return numbers if all(map(math.isfinite, numbers)) and not node.is_map else ()


def shape_problem(shape: Shape) -> str:
    """Returns why a deck cannot hold the shape, or ""."""
    count = len(shape.numbers)
    if shape.form == "polygon" and (count < 6 or count % 2):
        return (
            '"polygon" needs three corners or more, such as [[0.1, 0.1], [0.3, 0.1], [0.2, 0.4]].'
        )
    if shape.form != "polygon" and count != 4:
        return f'"{shape.form}" needs left, top, width and height, such as [0.4, 0.05, 0.15, 0.06].'
    left, top, right, bottom = bounds(shape)
    if left >= right or top >= bottom:
        return f'this "{shape.form}" covers nothing. Give it a width and a height.'
    is_outside = min(right, bottom) <= 0 or max(left, top) >= 1
    if is_outside or max(-left, -top, right - 1, bottom - 1) > _MOST_OVERHANG:
        return f'this "{shape.form}" is off the picture. Give shares of it from 0 to 1, not pixels.'
    return ""


def _write_shape(shape: Shape) -> YamlMap:
    numbers = [repr(number).removesuffix(".0") for number in shape.numbers]
    return {
        shape.form: list(batched(numbers, 2, strict=True)) if shape.form == "polygon" else numbers
    }
