"""The parts of a formula, the spaces between them, and the pairing of their brackets."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from swotup.display.latex.symbols import BARS, CLOSERS, OPENERS, Role

# Control characters, which take no room, carry the styles through the layout.
BOLD, MARKED, GAP, END = "\x01", "\x02", "\x03", "\x04"
STYLES = BOLD + MARKED + GAP + END


@dataclass(frozen=True, slots=True)
class Atom:
    text: str
    role: Role = Role.OPERAND
    style: str = ""

    def __str__(self) -> str:
        return self.style + self.text + END if self.style else self.text


@dataclass(frozen=True, slots=True)
class Scripts:
    base: Row
    below: Row = ()
    above: Row = ()


@dataclass(frozen=True, slots=True)
class Labelled:
    """Something with a remark over or under it, which must not read as a power or an index."""

    base: Row
    label: Row
    over: bool
    braced: bool


@dataclass(frozen=True, slots=True)
class Fraction:
    top: Row
    bottom: Row


@dataclass(frozen=True, slots=True)
class Binomial:
    top: Row
    bottom: Row


@dataclass(frozen=True, slots=True)
class Root:
    body: Row
    index: Row


@dataclass(frozen=True, slots=True)
class Fenced:
    opener: Atom
    body: Row
    closer: Atom


@dataclass(frozen=True, slots=True)
class Grid:
    """A matrix, cases or lines of equations."""

    rows: tuple[tuple[Row, ...], ...]
    kind: str
    columns: str = ""
    """An array's own l, c, r and |."""


MATRIX, CASES, EQUATIONS = "matrix", "cases", "equations"

type Node = Atom | Scripts | Labelled | Fraction | Binomial | Root | Fenced | Grid
type Row = tuple[Node, ...]

_TIGHT = (Role.OPERAND, Role.WORDS)
_SPACED = (Role.OPERATOR, Role.RELATION)
_NAMED = (Role.FUNCTION, Role.BIG)


def role_of(node: Node) -> Role:
    if isinstance(node, Scripts | Labelled) and len(node.base) == 1:
        return role_of(node.base[0])
    return node.role if isinstance(node, Atom) else Role.OPERAND


def roles(row: Row) -> list[Role]:
    """Returns the role of each node where it stands: a minus with nothing to its left is a sign."""
    found: list[Role] = []
    last = None
    for node in row:
        role = role_of(node)
        if role is Role.OPERATOR and last not in _TIGHT:
            role = Role.SIGN
        found.append(role)
        last = last if role is Role.SPACE else role
    return found


def without_scripts(node: Node) -> Node:
    while isinstance(node, Scripts) and len(node.base) == 1:
        node = node.base[0]
    return node


def spaces(row: Row, compact: bool = False) -> list[bool]:
    """Returns whether a space goes before each node. Scripts are drawn `compact`."""
    found = roles(row)
    return [
        index > 0 and _needs_space(row[index - 1], found[index - 1], node, found[index], compact)
        for index, node in enumerate(row)
    ]


def _needs_space(left: Node, before: Role, right: Node, after: Role, compact: bool) -> bool:
    if Role.SPACE in (before, after) or after is Role.PUNCTUATION or before is Role.SIGN:
        return False
    if before in _SPACED or after in _SPACED or before is Role.PUNCTUATION:
        return not compact
    if before in _NAMED:
        called = before is Role.FUNCTION or (isinstance(left, Atom) and left.text.isalpha())
        return not (called and isinstance(without_scripts(right), Fenced))
    if isinstance(left, Atom) and not left.text[-1:].isalnum() and left.text in "/([{|":
        return False
    first, second = without_scripts(left), without_scripts(right)
    if isinstance(first, Atom) and isinstance(second, Atom) and Role.WORDS in (before, after):
        return first.text[-1:].isalpha() and second.text[:1].isalpha() and not compact
    return after in _NAMED


def pair_brackets(nodes: list[Node], check_depth: Callable[[int], None]) -> Row:
    """Makes one node of each pair of brackets typed without \\left and \\right."""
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
