"""Plots as Rich renderables."""

from rich.console import RenderableType

from swotup.display.safe import plain
from swotup.model.notes import Plot


def render_plot(plot: Plot) -> RenderableType:
    return plain(", ".join(curve.label for curve in plot.curves))


def plot_problems(plot: Plot) -> list[str]:
    return []
