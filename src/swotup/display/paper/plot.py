"""Plots as SVG. Curves differ in their dashes, and dots in their shape, so they print in black."""

import math
from collections.abc import Iterator
from html import escape
from itertools import groupby

from swotup.display.plots.curves import Trace
from swotup.display.plots.plot import plot_scales, trace_plot
from swotup.display.plots.scales import Scale
from swotup.display.text.render import render_line
from swotup.model.notes import Plot

_WIDTH, _HEIGHT = 360, 200
_DASHES = ("none", "7 4", "2 3", "9 3 2 3", "14 4", "4 7", "9 3 2 3 2 3", "1 6")
_DOTS = "●×○▲■+△□"


def plot_svg(plot: Plot, *, with_curves: bool = True) -> str:
    """Draws a plot with its legend. Without the curves, it is a pair of axes to sketch on."""
    traces, _ = trace_plot(plot)
    if not traces:
        return ""
    x, y = plot_scales(plot, traces, 8)
    shapes = [f'<rect width="{_WIDTH}" height="{_HEIGHT}" fill="none" stroke="#888"/>']
    for tick, label in zip(x.ticks, x.labels(), strict=True):
        shapes.append(_text(_WIDTH * x.share(tick), _HEIGHT + 14, label, "middle"))
    for tick, label in zip(y.ticks, y.labels(), strict=True):
        shapes.append(_text(-6, _HEIGHT * (1 - y.share(tick)), label, "end"))
    shapes.append(_text(_WIDTH / 2, _HEIGHT + 32, plot.x_label, "middle"))
    shapes.append(_text(0, -14, plot.y_label, "middle"))
    for place, trace in enumerate(traces if with_curves else ()):
        # An inner picture clips what leaves the axes.
        shapes += [
            f'<svg width="{_WIDTH}" height="{_HEIGHT}">',
            *_curve(trace, place, x, y),
            "</svg>",
        ]
        left, top = _WIDTH + 14, 10 + 18 * place
        sample = [(left, top), (left + 28, top)]
        is_dots = trace.curve.dots
        shapes.append(
            _text(left + 14, top, _DOTS[place], "middle") if is_dots else _line(sample, place)
        )
        shapes.append(_text(left + 34, top, trace.curve.label, "start"))
    frame = f'viewBox="-60 -26 {_WIDTH + 260} {_HEIGHT + 70}" font-size="12"'
    return f'<svg class="plot" {frame}>{"".join(shapes)}</svg>'


def _curve(trace: Trace, place: int, x: Scale, y: Scale) -> Iterator[str]:
    """Yields a curve's shapes. It breaks where it has no value, or is far off the axes."""
    points = [(_WIDTH * x.share(at), _HEIGHT * (1 - y.share(value))) for at, value in trace.points]
    reach = 3 * _HEIGHT if trace.curve.formula else math.inf
    for is_drawn, run in groupby(points, lambda point: abs(point[1]) < reach):
        if is_drawn and trace.curve.dots:
            yield from (_text(left, top, _DOTS[place], "middle") for left, top in run)
        elif is_drawn:
            yield _line(list(run), place)


def _line(points: list[tuple[float, float]] | list[tuple[int, int]], place: int) -> str:
    listed = " ".join(f"{left:.1f},{top:.1f}" for left, top in points)
    stroke = f'stroke="black" stroke-width="1.5" stroke-dasharray="{_DASHES[place]}"'
    return f'<polyline points="{listed}" fill="none" {stroke}/>'


def _text(left: float, top: float, text: str, anchor: str) -> str:
    place = f'x="{left:.1f}" y="{top:.1f}" text-anchor="{anchor}" dominant-baseline="central"'
    return f"<text {place}>{escape(render_line(text).plain)}</text>"
