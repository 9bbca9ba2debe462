"""The masks of an occlusion note: which card each one is, and what a side of that card covers."""

from itertools import count

from msgspec import Struct

from swotup.errors import UserError
from swotup.model.notes import Mask, Occlusion, Shape


class Overlay(Struct, frozen=True):
    """What is drawn over a picture on one side of a card."""

    asked: tuple[Shape, ...] = ()
    others: tuple[Shape, ...] = ()
    revealed: bool = False
    """The asked shapes are outlined, and hide nothing."""


def masks_by_ordinal(note: Occlusion) -> dict[int, Mask]:
    """Returns the masks in order, each under its `number` or else the lowest one that is free."""
    taken = {mask.number for mask in note.masks}
    free = (number for number in count(1) if number not in taken)
    return {mask.number or next(free): mask for mask in note.masks}


def asked_mask(note: Occlusion, ordinal: int) -> Mask:
    if mask := masks_by_ordinal(note).get(ordinal):
        return mask
    raise UserError(f"the picture has no mask {ordinal}.")


def overlay(note: Occlusion, ordinal: int) -> Overlay:
    """Returns what covers the picture while one card is asked."""
    asked = asked_mask(note, ordinal)
    others = [mask for mask in note.masks if mask is not asked and note.hide_all]
    return Overlay(asked.shapes, tuple(shape for mask in others for shape in mask.shapes))


def bounds(shape: Shape) -> tuple[float, float, float, float]:
    """Returns the left, top, right and bottom of a shape, as shares of the picture."""
    if shape.form == "polygon":
        xs, ys = shape.numbers[::2], shape.numbers[1::2]
        return min(xs), min(ys), max(xs), max(ys)
    left, top, width, height = shape.numbers
    return left, top, left + width, top + height


def mask_place(mask: Mask) -> str:
    """Returns where a mask is, in words, for a student who cannot see it."""
    left, top, right, bottom = bounds(mask.shapes[0])
    return f"the mask {(left + right) / 2:.0%} across and {(top + bottom) / 2:.0%} down"


def mask_answer(mask: Mask) -> str:
    """Returns a mask's label, or else what tells it from its siblings in any order."""
    if mask.labels:
        return mask.labels[0]
    return f"What is under {f'mask {mask.number}' if mask.number else mask_place(mask)}"
