"""The screen on which masks are drawn over a picture, and labelled."""

from collections.abc import Callable, Sequence
from itertools import batched
from typing import ClassVar

from msgspec.structs import replace
from textual import events
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.geometry import Region, clamp
from textual.widgets import Input

from swotup.display.safe import clean
from swotup.display.text.drawing import Picture
from swotup.model.masks import Overlay, bounds
from swotup.model.notes import Mask, Shape
from swotup.tui.base import Page
from swotup.tui.textual_compat import run_binding
from swotup.tui.widgets.rich_view import RichView

type _Box = tuple[float, float, float, float]
"""Left, top, width and height, as shares of the picture."""

_NEW_BOX = (0.4, 0.45, 0.2, 0.1)
_STEP = 0.01
_ARROWS = {"left": (-1, 0), "right": (1, 0), "up": (0, -1), "down": (0, 1)}


class _Label(Input):
    """The label's line. It acts on each key before the next, and leaves the arrows to the masks."""

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        return action in ("delete_left", "delete_left_word", "delete_left_all", "paste")

    async def on_key(self, event: events.Key) -> None:
        event.stop()
        event.prevent_default()
        if event.is_printable:
            self.insert_text_at_cursor(event.character or "")
        else:
            await run_binding(self.app, event.key)


class MaskEditor(Page):
    """Edits the masks over a picture of the deck, and hands them to `done` as it closes."""

    HELP = """Drag over what you want to hide, or press Enter and use the arrows. Then type its
        label, with | before other accepted answers; a picture that shows the answer needs none.
        Dragging a mask moves it, and dragging with Ctrl starts a new one over it."""
    DEFAULT_CSS = "MaskEditor RichView { height: 1fr; }"
    BINDINGS: ClassVar[list[BindingType]] = [
        Binding("enter", "new", "New", tooltip="Make a mask"),
        Binding("right", "move(1, 0)", "Move", key_display="←↑↓→"),
        Binding("shift+right", "resize(1, 0)", "Size", key_display="Shift+←↑↓→"),
        *(
            Binding(keys.format(arrow), f"{action}{step}", show=False)
            for arrow, step in _ARROWS.items()
            for keys, action in (("{0}", "move"), ("ctrl+{0},shift+{0}", "resize"))
        ),
        Binding("tab", "select(1)", "Next", tooltip="Go to the next mask"),
        Binding("shift+tab", "select(-1)", show=False),
        Binding("delete,ctrl+d", "delete", "Remove", tooltip="Remove this mask"),
        Binding("ctrl+t", "shape", "Shape", tooltip="Change between a box and an ellipse"),
        Binding("ctrl+z", "undo", "Undo", tooltip="Bring back the mask that was removed last"),
        Binding("escape,ctrl+s", "back", "Done"),
        Binding("f1,f12", "help", "Help"),
    ]

    def __init__(
        self, deck: str, path: str, masks: Sequence[Mask], done: Callable[[list[Mask]], object]
    ) -> None:
        super().__init__()
        self.title = "Masks"
        self._path, self._masks, self._done = path, list(masks), done
        self._removed: list[Mask] = []
        self._selected = 0
        self._dragged_from: tuple[int, int] | None = None
        self._grabbed: _Box | None = None
        self._is_drawing = False
        self._view = RichView(enlarges_pictures=True)
        self._view.deck = deck
        self._label = _Label(compact=True, select_on_focus=False)

    @property
    def holds_unsaved_work(self) -> bool:
        return True

    def body(self) -> ComposeResult:
        yield self._view
        yield self._label

    def on_mount(self) -> None:
        self.set_focus(self._label)
        self._select(0)

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        if action in ("move", "resize", "delete", "shape"):
            return bool(self._masks)
        return action != "undo" or bool(self._removed)

    def action_new(self) -> None:
        """Adds a mask like the present one and just below it, since labels often stand so."""
        left, top, width, height = self._box() if self._masks else _NEW_BOX
        top += height if self._masks else 0
        self._add(Mask((Shape("box", _NEW_BOX),)))
        self._place((left, top % 1, width, height))

    def action_move(self, across: int, down: int) -> None:
        left, top, width, height = self._box()
        self._place((left + across * _STEP, top + down * _STEP, width, height))

    def action_resize(self, across: int, down: int) -> None:
        left, top, width, height = self._box()
        self._place((left, top, width + across * _STEP, height + down * _STEP))

    def action_select(self, step: int) -> None:
        self._keep_label()
        self._select(self._selected + step)

    def action_delete(self) -> None:
        self._keep_label()
        self._removed.append(self._masks.pop(self._selected))
        self._select(self._selected - 1)

    def action_undo(self) -> None:
        self._add(self._removed.pop())

    def action_shape(self) -> None:
        other = {"box": "ellipse", "ellipse": "box"}
        shapes = self._masks[self._selected].shapes
        self._set_shapes(
            [replace(shape, form=other.get(shape.form, "polygon")) for shape in shapes]
        )

    def action_back(self) -> None:
        self._keep_label()
        self._done(self._masks)
        super().action_back()

    def on_mouse_down(self, event: events.MouseDown) -> None:
        picture = self._picture()
        if event.button != 1 or not picture.contains(event.screen_x, event.screen_y):
            return
        self._dragged_from, self._grabbed, self._is_drawing = event.screen_offset, None, False
        x = (event.screen_x - picture.x + 0.5) / picture.width
        y = (event.screen_y - picture.y + 0.5) / picture.height
        for place, mask in enumerate(self._masks):
            left, top, width, height = _box_around(mask)
            if not event.ctrl and left <= x <= left + width and top <= y <= top + height:
                self._keep_label()
                self._select(place)
                self._grabbed = left, top, width, height
        self.capture_mouse()

    def on_mouse_move(self, event: events.MouseMove | events.MouseUp) -> None:
        if self._dragged_from is None or not (picture := self._picture()):
            return
        (from_x, from_y), columns, rows = self._dragged_from, picture.width, picture.height
        x = clamp(event.screen_x, picture.x, picture.right - 1)
        y = clamp(event.screen_y, picture.y, picture.bottom - 1)
        if self._grabbed:
            left, top, width, height = self._grabbed
            self._place((left + (x - from_x) / columns, top + (y - from_y) / rows, width, height))
        elif self._is_drawing or (x, y) != (from_x, from_y):
            if not self._is_drawing:
                self._is_drawing = True
                self._add(Mask((Shape("box", _NEW_BOX),)))
            left, top = (min(x, from_x) - picture.x) / columns, (min(y, from_y) - picture.y) / rows
            self._place((left, top, (abs(x - from_x) + 1) / columns, (abs(y - from_y) + 1) / rows))

    def on_mouse_up(self, event: events.MouseUp) -> None:
        self.on_mouse_move(event)
        self._dragged_from = None
        self.release_mouse()

    def _picture(self) -> Region:
        """Returns the screen's cells that the picture covers: none until it is drawn."""
        drawn = self._view.picture_regions()
        return drawn[0].translate(self._view.content_region.offset) if drawn else Region()

    def _box(self) -> _Box:
        return _box_around(self._masks[self._selected])

    def _add(self, mask: Mask) -> None:
        self._keep_label()
        self._masks.append(mask)
        self._select(len(self._masks) - 1)

    def _place(self, box: _Box) -> None:
        """Moves and stretches the selected mask to fill the box, within the picture."""
        old = self._box()
        if box == old:
            return
        width, height = clamp(box[2], _STEP, 1), clamp(box[3], _STEP, 1)
        new = (clamp(box[0], 0, 1 - width), clamp(box[1], 0, 1 - height), width, height)
        self._set_shapes([_fit(shape, old, new) for shape in self._masks[self._selected].shapes])

    def _set_shapes(self, shapes: list[Shape]) -> None:
        self._masks[self._selected] = replace(self._masks[self._selected], shapes=tuple(shapes))
        self._draw()

    def _keep_label(self) -> None:
        if self._masks and self._label.value != _label_text(mask := self._masks[self._selected]):
            labels = filter(None, map(str.strip, self._label.value.split("|")))
            self._masks[self._selected] = replace(mask, labels=tuple(dict.fromkeys(labels)))

    def _select(self, place: int) -> None:
        count = len(self._masks)
        self._selected = place % max(count, 1)
        self._label.value = _label_text(self._masks[self._selected]) if count else ""
        self._label.cursor_position = len(self._label.value)
        self._label.placeholder = (
            "Type this mask's label" if count else "Drag over what to hide, or press Enter"
        )
        self.sub_title = f"mask {self._selected + 1} of {count}" if count else ""
        self.refresh_bindings()
        self._draw()

    def _draw(self) -> None:
        # The selected mask is an outline, so that its label can be read off the picture.
        others = [mask for place, mask in enumerate(self._masks) if place != self._selected]
        selected = self._masks[self._selected].shapes if self._masks else ()
        overlay = Overlay(selected, tuple(s for mask in others for s in mask.shapes), revealed=True)
        self._view.show([Picture(self._path, clean(f"[picture: {self._path}]"), overlay).as_text()])


def _label_text(mask: Mask) -> str:
    return " ".join(clean(" | ".join(mask.labels)).split())


def _box_around(mask: Mask) -> _Box:
    lefts, tops, rights, bottoms = zip(*map(bounds, mask.shapes), strict=True)
    return min(lefts), min(tops), max(rights) - min(lefts), max(bottoms) - min(tops)


def _fit(shape: Shape, old: _Box, new: _Box) -> Shape:
    """Returns the shape moved and stretched as it would be if the old box became the new."""
    across, down = new[2] / old[2], new[3] / old[3]
    pairs = list(batched(shape.numbers, 2, strict=True))
    moved = [(new[0] + (x - old[0]) * across, new[1] + (y - old[1]) * down) for x, y in pairs]
    if shape.form != "polygon":
        width, height = pairs[1]
        moved[1] = width * across, height * down
    return Shape(shape.form, tuple(round(number, 4) for pair in moved for number in pair))
