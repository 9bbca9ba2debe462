"""Puts a view's pictures in place of their names, in the room that its text leaves."""

from collections.abc import Callable, Iterator
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import NamedTuple, Protocol, cast
from weakref import WeakSet

from rich.segment import Segment
from rich.style import Style
from textual.strip import Strip
from textual.widget import Widget

from swotup.display.graphics import Graphics
from swotup.display.safe import plain
from swotup.display.text.drawing import Picture, picture_in
from swotup.errors import UserError
from swotup.model.masks import Overlay
from swotup.services.collection import Collection
from swotup.services.review.media import locate_media
from swotup.tui.pictures.painter import Painter, Placement
lazy from swotup.display.sprites import Sprite, make_sprite

MOST_PICTURES = 12
"""In one view. Any more are only named."""
LEAST_ROWS = 4
SPARE_SPRITES = 8
OFFER = "Too coarse? o or Ctrl+O opens it."

type Blocks = list[list[Strip]]
"""The lines of each part of a view."""


class _Host(Protocol):
    """What a layer needs from the app."""

    collection: Collection
    picture_layers: WeakSet[PictureLayer]

    @property
    def painter(self) -> Painter: ...


class _Request(NamedTuple):
    file: Path
    changed_ns: int
    overlay: Overlay | None
    room: tuple[int, int]
    graphics: Graphics


class PictureLayer:
    """The pictures of one view. A thread makes them, and `redraw` is called as each is ready."""

    def __init__(self, view: Widget, redraw: Callable[[], None], *, enlarge: bool) -> None:
        self.view, self.redraw, self._enlarge = view, redraw, enlarge
        self.deck = ""
        self._host = cast(_Host, view.app)
        self._host.picture_layers.add(self)
        self._sprites: dict[_Request, Future[Sprite]] = {}
        self._placements: dict[Sprite, Placement | None] = {}
        self._shown: set[_Request] = set()
        self.files: dict[Picture, Path] = {}
        """The pictures shown, where their files were found."""

    @property
    def placements(self) -> list[Placement]:
        return list(filter(None, self._placements.values()))

    def draw(self, blocks: Blocks, deck: str, width: int, height: int) -> Blocks:
        """Returns the blocks with their pictures, or with space for those that are not ready."""
        self.deck, self.files = deck, self._locate(blocks, deck)
        requests = self._request(blocks, self.files, width, height)
        shown = set(requests.values())
        for request in self._shown - shown:
            if self._sprites[request].cancel():
                del self._sprites[request]
        self._shown = shown
        for request in [each for each in self._sprites if each not in shown][:-SPARE_SPRITES]:
            self._sprites.pop(request).cancel()
        before, self._placements = self._placements, {}
        if self._host.collection.settings.pictures == "off":
            return blocks
        drawn = {
            picture: self._lines(picture, requests.get(picture), width, before)
            for picture in _pictures(blocks)
        }
        return [list(_with_pictures(block, drawn)) for block in blocks]

    def prepare(self, blocks: Blocks, deck: str, width: int, height: int) -> None:
        """Starts to make the pictures of blocks that may be drawn next."""
        self._request(blocks, self._locate(blocks, deck), width, height)

    def _locate(self, blocks: Blocks, deck: str) -> dict[Picture, Path]:
        collection = self._host.collection
        found = {each: locate_media(collection, deck, each.path) for each in _pictures(blocks)}
        return {picture: file for picture, file in found.items() if file}

    def _request(
        self, blocks: Blocks, files: dict[Picture, Path], width: int, height: int
    ) -> dict[Picture, _Request]:
        setting = self._host.collection.settings.pictures
        if not files or setting == "off":
            return {}
        painter = self._host.painter
        graphics = painter.graphics(setting)
        nothing: dict[Picture, list[Strip]] = {picture: [] for picture in files}
        text_rows = sum(1 for block in blocks for _ in _with_pictures(block, nothing))
        rows = max(height - text_rows, height // 3) // len(files)
        if graphics.method == "blocks" and not self._enlarge:
            rows -= 1  # for the offer
        room = (width, max(rows, LEAST_ROWS))
        requests = {}
        for picture, file in files.items():
            with suppress(OSError):
                changed_ns = file.stat().st_mtime_ns
                requests[picture] = _Request(file, changed_ns, picture.overlay, room, graphics)
        for request in requests.values():
            future = self._sprites.pop(request, None)
            if future is None:
                future = painter.worker.submit(self._make, request)
                future.add_done_callback(partial(self._report, request))
            self._sprites[request] = future
        return requests

    def _make(self, request: _Request) -> Sprite:
        file, _, overlay, room, graphics = request
        return make_sprite(file, overlay, room, graphics, self._enlarge)

    def _report(self, made: _Request, _: object) -> None:
        def redraw_if_shown() -> None:
            if made in self._shown:
                self.redraw()

        with suppress(RuntimeError):  # The app has closed.
            self.view.call_later(redraw_if_shown)

    def _lines(
        self,
        picture: Picture,
        request: _Request | None,
        width: int,
        before: dict[Sprite, Placement | None],
    ) -> list[Strip]:
        if request is None:
            return self._remark(f"{picture.name} It is not in the deck's folder.", "yellow", width)
        future = self._sprites[request]
        # A view of one picture keeps it until the next is ready, so that it does not flicker.
        if not (future.done() or (self._enlarge and before)):
            return [Strip([])] * request.room[1]
        try:
            sprite = future.result() if future.done() else next(iter(before))
        except UserError as error:
            return self._remark(f"{picture.name} {error}", "yellow", width)
        placement = self._placements.get(sprite) or before.get(sprite)
        self._placements[sprite] = placement = placement or self._host.painter.place(sprite)
        if placement is None:
            return self._remark(picture.name, "italic", width)
        lines = [Strip([Segment(row)], sprite.columns) for row in placement.rows]
        return lines + (
            self._remark(OFFER, "dim", width) if sprite.is_coarse and not self._enlarge else []
        )

    def _remark(self, text: str, style: str, width: int) -> list[Strip]:
        console = self.view.app.console
        options = console.options.update(width=width)
        return list(map(Strip, console.render_lines(plain(text, style), options, pad=False)))


def _pictures(blocks: Blocks) -> list[Picture]:
    found = (picture_in(segment) for block in blocks for line in block for segment in line)
    return list(dict.fromkeys(filter(None, found)))[:MOST_PICTURES]


def _with_pictures(block: list[Strip], drawn: dict[Picture, list[Strip]]) -> Iterator[Strip]:
    """Yields the lines without the pictures' names, and each picture below the line of its name."""
    done: set[Picture] = set()
    for line in block:
        named = [picture_in(segment) for segment in line]
        if not any(picture in drawn for picture in named):
            yield line
            continue
        pairs = list(zip(line, named, strict=True))
        if any(segment.text.strip() for segment, picture in pairs if picture not in drawn):
            is_table = "  " in line.text.strip()  # Its columns must stay in line.
            yield Strip(
                Segment("↓".ljust(segment.cell_length if is_table else 1), Style(dim=True))
                if picture in drawn
                else segment
                for segment, picture in pairs
            )
        for picture in named:
            if picture in drawn and picture not in done:
                done.add(picture)
                yield from drawn[picture]
