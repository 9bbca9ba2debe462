"""Draws a formula in several lines, with real fractions, sums and matrices."""

from itertools import zip_longest

from swotup.display.latex import tree
from swotup.display.latex.boxes import Box, TooLarge, beside, bracket, flat, stacked, widened
from swotup.display.latex.line import as_script, equation_row, line, ruled_columns
from swotup.display.latex.symbols import INTEGRALS, SUPERSCRIPTS, Role
from swotup.display.latex.tree import Atom, Fenced, Fraction, Grid, Node, Root, Row, Scripts

_SPACE = flat(" ")
_INDENT = flat("  ")


def layout(row: Row, width: int) -> list[str]:
    """Returns a formula's lines, broken before relations to fit, or else one long line."""
    try:
        whole = _row(row)
        if whole.width <= width:
            return list(whole.rows)
    except TooLarge:
        pass
    match row:
        case (Grid(rows, tree.EQUATIONS),):
            return [text for cells in rows for text in layout(equation_row(cells), width)]
    try:
        return list(_stack_lines(_break_at_relations(row, width), "l").rows)
    except TooLarge:
        return [line(row)]


def _break_at_relations(row: Row, width: int) -> list[Box]:
    terms: list[list[Box]] = [[]]
    for node, box in zip(row, _boxes(row), strict=True):
        if tree.role_of(node) is Role.RELATION:
            terms.append([])
        terms[-1].append(box)
    lines = [beside(terms[0])]
    for term in map(beside, terms[1:]):
        if lines[-1].width + term.width <= width:
            lines[-1] = beside([lines[-1], term])
        else:
            lines.append(beside([_SPACE, term]))
    if any(box.width > width for box in lines):
        raise TooLarge
    return lines


def _stack_lines(boxes: list[Box], align: str) -> Box:
    """Stacks the boxes, with blank lines between them if any is taller than one line."""
    if any(len(box.rows) > 1 for box in boxes):
        boxes = [part for box in boxes for part in (flat(""), box)][1:]
    return boxes[0] if len(boxes) == 1 else stacked(boxes, align=align)


def _row(row: Row) -> Box:
    return beside(_boxes(row))


def _boxes(row: Row) -> list[Box]:
    boxes: list[Box] = []
    roles = tree.roles(row)
    for index, (node, space) in enumerate(zip(row, tree.spaces(row), strict=True)):
        if index and not {Role.SPACE, Role.PUNCTUATION} & {roles[index - 1], roles[index]}:
            # A fraction's bar must not run into a minus or into another bar.
            space = space or any(isinstance(one, Fraction) for one in (row[index - 1], node))
            space = space or isinstance(row[index - 1], Root)
        boxes.append(beside([_SPACE, _node(node)]) if space else _node(node))
    return boxes


def _node(node: Node) -> Box:
    match node:
        case Atom():
            return flat(str(node))
        case Scripts():
            return _scripts(node)
        case Fraction(top, bottom):
            over, under = _row(top), _row(bottom)
            overhang = 2 if over.tall or under.tall else 0
            bar = flat("─" * (max(over.width, under.width) + overhang))
            return stacked([over, bar, under], anchor=1)
        case tree.Binomial(top, bottom):
            body = stacked([_row(top), _SPACE, _row(bottom)], 1)
            return beside([bracket("(", body), body, bracket(")", body)])
        case Root():
            return _root(node)
        case Fenced(opener, inside, closer):
            body = _row(inside)
            if not body.tall:
                return beside([flat(str(opener)), body, flat(str(closer))])
            if len(inside) == 1 and isinstance(inside[0], Grid):
                body = widened(body, body.width + 2)
            return beside([bracket(opener.text, body), body, bracket(closer.text, body)])
        case tree.Labelled(base, label, is_over, braced):
            parts = [_row(base)]
            if braced:
                rule = "─" * (parts[0].width - 2)
                parts.append(flat(f"╭{rule}╮" if is_over else f"╰{rule}╯"))
            if label:
                parts.append(flat(line(label)))
            return stacked(parts[::-1], len(parts) - 1) if is_over else stacked(parts, 0)
        case Grid():
            return _grid(node)


def _scripts(node: Scripts) -> Box:
    base = _row(node.base)
    below, above = line(node.below, compact=True), line(node.above, compact=True)
    sign = tree.without_scripts(node)
    if isinstance(sign, Atom) and sign.text in INTEGRALS:
        base = bracket(sign.text, Box(("",) * 3, 0, 1))
    elif tree.role_of(node) is Role.BIG:
        upper = [flat(above)] if above else []
        lower = [flat(below)] if below else []
        return stacked([*upper, base, *lower], anchor=len(upper))
    elif isinstance(sign, Fraction | Root):
        base = beside([bracket("(", base), base, bracket(")", base)])
    elif len(base.rows) == 1 and not {"^", "_"} & set(simple := line((node,))):
        return flat(simple)
    # A script may share the top or bottom row of its base, but never the baseline.
    rows_over = 1 if above and base.baseline == 0 else 0
    rows_under = 1 if below and base.depth == 1 else 0
    if len(base.rows) > 1 and not below and (raised := as_script(above, SUPERSCRIPTS)):
        above, rows_over = raised, 0
    column = [""] * (rows_over + len(base.rows) + rows_under)
    column[-1] = below
    column[0] = above or column[0]
    scripts = stacked(list(map(flat, column)), base.baseline + rows_over, "l")
    return beside([base, scripts._replace(tall=False)])


def _root(node: Root) -> Box:
    body = _row(node.body)
    index = line(node.index, compact=True)
    degree = as_script(index, SUPERSCRIPTS)
    if degree is None or (len(node.body) == 1 and isinstance(node.body[0], Atom)):
        return flat(line((node,)))
    if len(body.rows) == 1:
        covered = stacked([flat("_" * body.width), body], 1)._replace(tall=False)
        return beside([flat(f" {degree}√" if degree else "√"), covered])
    covered = stacked([flat("─" * (body.width + 1)), widened(body, body.width + 1, "r")], 1)
    stem = (" ┌", *[" │"] * (len(body.rows) - 1), "╲│")
    return beside([flat(f" {degree}" if degree else ""), Box(stem, 2, covered.baseline), covered])


def _grid(grid: Grid) -> Box:
    equations = grid.kind == tree.EQUATIONS
    if equations and max(map(len, grid.rows)) == 1:
        return _stack_lines([_row(cells[0]) for cells in grid.rows], "l")
    # The right half of an equation is spaced as if its left half stood in the same cell.
    lead = (Atom(""),)
    rows = [
        [_row(lead + cell if equations and at % 2 else cell) for at, cell in enumerate(cells)]
        for cells in grid.rows
    ]
    widths = [max(box.width for box in column) for column in zip_longest(*rows, fillvalue=flat(""))]
    usual = {tree.EQUATIONS: "rl", tree.CASES: "l", tree.MATRIX: "r"}[grid.kind]
    aligns = grid.columns.replace("|", "") + usual * len(widths)
    bars = ruled_columns(grid)
    lines = []
    for cells in rows:
        parts = []
        for at, box in enumerate(cells):
            if at and not (equations and at % 2):
                parts.append(flat(" │ ") if at in bars else _INDENT)
            parts.append(widened(box, widths[at], aligns[at]))
        lines.append(beside(parts))
    return _stack_lines(lines, "l")
