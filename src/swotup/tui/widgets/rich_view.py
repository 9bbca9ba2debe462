"""A scrolling view of Rich renderables and their pictures, which changes without a new layout."""

from collections.abc import Sequence
from pathlib import Path

from rich.console import RenderableType
from textual.geometry import Region, Size
from textual.scroll_view import ScrollView
from textual.strip import Strip

from swotup.display.text.drawing import Picture, picture_in
from swotup.tui.widgets.bars import paint_lines
lazy from swotup.tui.pictures.layer import PictureLayer


class RichView(ScrollView, can_focus=False):
    DEFAULT_CSS = """
    RichView {
        overflow: hidden scroll;
        scrollbar-background: $background;
        scrollbar-background-hover: $background;
    }
    """

    def __init__(
        self, id: str | None = None, *, enlarges_pictures: bool = False, foot_rows: int = 0
    ) -> None:
        """With `foot_rows`, short content starts that far above the foot, and not at the top."""
        super().__init__(id=id)
        self.deck = ""
        """The deck in whose folder the pictures lie."""
        self._enlarges_pictures, self._foot_rows = enlarges_pictures, foot_rows
        self._layer: PictureLayer | None = None
        self._unprepared: list[tuple[Sequence[RenderableType], str]] = []
        """What was to be prepared before the view had a size."""
        self._parts: Sequence[RenderableType] = ()
        self._drawn: dict[int, list[Strip]] = {}
        self._lines: list[Strip] = []
        self._width = 0
        self._in_view = slice(0)

    def show(self, parts: Sequence[RenderableType], keep_in_view: slice | None = None) -> None:
        """Shows the parts, scrolled to `keep_in_view` or the top. Only new parts are rendered."""
        self._drawn = {id(p): self._drawn[id(p)] for p in parts if id(p) in self._drawn}
        self._parts = parts
        self._in_view = keep_in_view or slice(0)
        self._draw()

    def prepare(self, parts: Sequence[RenderableType], deck: str) -> None:
        """Starts to make the pictures of parts that may be shown next."""
        if self._width <= 0:
            self._unprepared.append((parts, deck))
        elif layer := self._layer_for(blocks := list(map(self._render_part, parts))):
            layer.prepare(blocks, deck, self._width, self.size.height)

    @property
    def pictures(self) -> dict[Picture, Path]:
        return self._layer.files if self._layer else {}

    def picture_regions(self) -> list[Region]:
        """Returns the cells of each picture that is drawn, from the top left of the content."""
        return [
            Region(0, y - self.scroll_offset.y, placed.sprite.columns, placed.sprite.rows)
            for y, line in enumerate(self._lines)
            for placed in (self._layer.placements if self._layer else ())
            if line.text == placed.rows[0]
        ]

    def fits(self, parts: Sequence[RenderableType]) -> bool:
        """Returns whether the parts would show whole, without scrolling."""
        return self._width <= 0 or sum(len(self._strips(p)) for p in parts) <= self.size.height

    def scroll_pages(self, pages: int) -> None:
        self.scroll_relative(y=pages * (self.size.height - 1), animate=False)

    @property
    def overflows(self) -> bool:
        return len(self._lines) > self.size.height

    def render_lines(self, crop: Region) -> list[Strip]:
        if self.gutter.height or self.styles.border:
            return super().render_lines(crop)
        top = self.scroll_offset.y
        return paint_lines(self._lines[top : top + self.size.height], self, crop, self.gutter.left)

    def render_line(self, y: int) -> Strip:
        row = y + self.scroll_offset.y
        line = self._lines[row] if row < len(self._lines) else Strip.blank(0)
        return line.adjust_cell_length(self._width).apply_style(self.rich_style)

    def on_resize(self) -> None:
        if self.scrollable_content_region.width != self._width:
            self._drawn = {}
        self._redraw()
        waiting, self._unprepared = self._unprepared, []
        for parts, deck in waiting:
            self.prepare(parts, deck)

    def _strips(self, part: RenderableType) -> list[Strip]:
        if id(part) not in self._drawn:
            self._drawn[id(part)] = self._render_part(part)
        return self._drawn[id(part)]

    def _render_part(self, part: RenderableType) -> list[Strip]:
        console = self.app.console
        options = console.options.update(width=self._width, highlight=False, markup=False)
        return [Strip(line) for line in console.render_lines(part, options, pad=False)]

    def _layer_for(self, blocks: list[list[Strip]]) -> PictureLayer | None:
        """Returns the layer of pictures, which is made when the first one comes."""
        segments = (segment for block in blocks for line in block for segment in line)
        if self._layer is None and any(map(picture_in, segments)):
            self._layer = PictureLayer(self, self._redraw, enlarge=self._enlarges_pictures)
        return self._layer

    def _redraw(self) -> None:
        self._draw()
        self.screen.refresh_bindings()

    def _draw(self) -> None:
        self._width = self.scrollable_content_region.width
        if self._width <= 0:
            return
        blocks = [self._strips(part) for part in self._parts]
        if layer := self._layer_for(blocks):
            had_pictures = bool(layer.files)
            blocks = layer.draw(blocks, self.deck, self._width, self.size.height)
            if had_pictures != bool(layer.files):
                self.screen.refresh_bindings()
        self._lines = [line for block in blocks for line in block]
        if self._foot_rows:
            spare = self.size.height - max(len(self._lines), self._foot_rows)
            self._lines[:0] = [Strip.blank(0)] * spare
        # Assigning the size would cost a layout, and so would a scrollbar that comes and goes.
        rows = max(len(self._lines), self.size.height)
        self.set_reactive(RichView.virtual_size, Size(0, rows))
        self.vertical_scrollbar.window_virtual_size = rows
        start = sum(map(len, blocks[: self._in_view.start or 0]))
        end = start + sum(map(len, blocks[self._in_view]))
        self.scroll_y = self.scroll_target_y = min(
            max(self.scroll_y, end - self.size.height), start
        )
        self.refresh()
