"""Draws curves on a grid of braille characters."""

from itertools import pairwise
from math import isnan

from plotille import Canvas

from swotup.display.plots.curves import Point, Trace
from swotup.display.plots.scales import Scale

type Cell = tuple[int, int]
"""A column, and a row counted from the bottom."""

BLANK = "\u2800"


class Frame:
    """Maps values to dots. A cell has 2 by 4, and the ends of a scale lie in the outer cells."""

    def __init__(self, x: Scale, y: Scale, columns: int, rows: int) -> None:
        self.x, self.y, self.columns, self.rows = x, y, columns, rows

    def dot(self, point: Point) -> Point:
        across = self.x.share(point[0]) * (self.columns - 1) * 2
        return across, self.y.share(point[1]) * (self.rows - 1) * 4 + 2

    def cell(self, point: Point) -> Cell:
        across, up = self.dot(point)
        return round(across / 2), round(up) // 4

    def contains(self, point: Point) -> bool:
        return all(-1e-9 <= share <= 1 + 1e-9 for share in self._shares(point))

    def line(self, trace: Trace) -> dict[Cell, str]:
        """Returns the braille character of each cell that the curve passes through."""
        width, height = self.columns * 2, self.rows * 4
        canvas = Canvas(self.columns, self.rows, 0, 0, width, height)
        # A lone point is drawn as a line from itself to itself.
        points = trace.points * 2 if len(trace.points) == 1 else trace.points
        for start, end in pairwise(points):
            heights = sorted((start[1], end[1]))
            if trace.curve.formula and heights[0] < self.y.low and heights[1] > self.y.high:
                continue  # across a pole
            if ends := self._clipped(start, end):
                canvas.line(*self.dot(ends[0]), *self.dot(ends[1]))
        return {
            (column, row): character
            for row, text in enumerate(reversed(canvas.plot("\n").split("\n")))
            for column, character in enumerate(text)
            if character != BLANK
        }

    def _shares(self, point: Point) -> Point:
        return self.x.share(point[0]), self.y.share(point[1])

    def _clipped(self, start: Point, end: Point) -> tuple[Point, Point] | None:
        """Returns the part of a segment inside the frame. The canvas would walk all the rest."""
        if self.contains(start) and self.contains(end):
            return start, end
        enters, leaves = 0.0, 1.0
        for first, last in zip(self._shares(start), self._shares(end), strict=True):
            if isnan(first) or isnan(last) or max(first, last) < 0 or min(first, last) > 1:
                return None
            if first != last:
                early, late = sorted((-first / (last - first), (1 - first) / (last - first)))
                enters, leaves = max(enters, early), min(leaves, late)
        if enters > leaves:
            return None
        return self._along(start, end, enters), self._along(start, end, leaves)

    def _along(self, start: Point, end: Point, share: float) -> Point:
        x, y = (first + share * (last - first) for first, last in zip(start, end, strict=True))
        return min(max(x, self.x.low), self.x.high), min(max(y, self.y.low), self.y.high)


def merge_dots(first: str, second: str) -> str:
    """Returns the braille character with the dots of both."""
    return chr(ord(first) | ord(second))
