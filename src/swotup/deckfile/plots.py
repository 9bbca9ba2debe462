"""Reads and writes the `plot` that a card of any kind may have."""

from swotup.deckfile.values import Values, YamlMap, non_empty
from swotup.deckfile.yaml_tree import Node
from swotup.model.notes import Curve, Plot, YamlValue

PLOT_KEYS = ("curves", "x", "y", "x_label", "y_label")


def read_plot(values: Values, node: Node) -> Plot:
    errors = values.errors
    fields = values.fields(values.map(node, "{x: [0, 1], curves: {square: x^2}}"), PLOT_KEYS)
    curves = values.pairs(fields.get("curves"), "{square: x^2}")
    if not curves and errors == values.errors:
        values.error(node, 'a plot needs "curves", such as curves: {square: x^2}.')
    x, y = (values.point(fields[key]) if key in fields else None for key in ("x", "y"))
    x_label, y_label = values.text(fields.get("x_label")), values.text(fields.get("y_label"))
    return Plot(tuple(_read_curve(values, c) for c in curves.values()), x, y, x_label, y_label)


def write_plot(plot: Plot) -> YamlMap:
    axes = {"x": plot.x and _write_point(plot.x), "y": plot.y and _write_point(plot.y)}
    labels = {"x_label": plot.x_label, "y_label": plot.y_label}
    curves = {curve.label: _write_curve(curve) for curve in plot.curves}
    return non_empty({**axes, **labels, "curves": curves})


def _read_curve(values: Values, node: Node) -> Curve:
    if node.children is None:
        return Curve(node.key, formula=values.required_text(node))
    listed = values.fields(node.children, ("dots",)).get("dots") if node.is_map else node
    if listed is None or not listed.children or listed.is_map:
        values.error(node, "a curve is a formula, [[x, y], ...] or {dots: [[x, y], ...]}.")
        return Curve(node.key)
    return Curve(node.key, points=tuple(map(values.point, listed.children)), dots=node.is_map)


def _write_curve(curve: Curve) -> YamlValue:
    points = [_write_point(point) for point in curve.points]
    return curve.formula or ({"dots": points} if curve.dots else points)


def _write_point(point: tuple[float, float]) -> list[str]:
    return [repr(number).removesuffix(".0") for number in point]
