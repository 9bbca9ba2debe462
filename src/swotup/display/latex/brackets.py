"""Pairs the brackets that were typed without \\left and \\right."""

from collections.abc import Callable
from dataclasses import replace

from swotup.display.latex.symbols import BARS, CLOSERS, OPENERS, Role
from swotup.display.latex.tree import Atom, Fenced, Node, Row, Scripts, role_of


def paired(nodes: list[Node], check_depth: Callable[[int], None]) -> Row:
    """The row with each pair as one node. A bracket with no partner stays as it is."""
    row: list[Node] = []
    opened: list[tuple[int, Atom]] = []
    for node in nodes:
        atom = node.base[0] if isinstance(node, Scripts) and len(node.base) == 1 else node
        if not isinstance(atom, Atom) or atom.role is not Role.OPERAND:
            row.append(node)
            continue
        if atom.text in CLOSERS:
            while opened and opened[-1][1].text in BARS:  # as in P(A|B)
                opened.pop()
        closes_bar = opened and opened[-1][1].text == atom.text and opened[-1][0] < len(row) - 1
        closes_bar = closes_bar and role_of(row[-1]) is not Role.OPERATOR
        if opened and (atom.text in CLOSERS or (atom.text in BARS and closes_bar)):
            start, opener = opened.pop()
            fenced = Fenced(opener, tuple(row[start + 1 :]), atom)
            row[start:] = [replace(node, base=(fenced,)) if isinstance(node, Scripts) else fenced]
            continue
        if atom is node and atom.text in OPENERS | BARS:
            opened.append((len(row), atom))
            check_depth(len(opened))
        row.append(node)
    return tuple(row)
