"""Draws a formula in one line, adding brackets wherever it could be read another way."""

import re

from swotup.display.latex import tree
from swotup.display.latex.symbols import SUBSCRIPTS, SUPERSCRIPTS, Role
from swotup.display.latex.tree import Atom, Fenced, Fraction, Grid, Node, Root, Row, Scripts

_STYLES = str.maketrans("", "", tree.STYLES)
_ONE_WORD = re.compile(r"[\w.]+|\[[^\[\]]*\]")
_OPEN_SCRIPT = re.compile(r"[_^][^\s_^(){}]+$")
_SEPARATING = (Role.OPERATOR, Role.RELATION, Role.PUNCTUATION, Role.SIGN)


def line(row: Row, compact: bool = False) -> str:
    """Returns a formula as one line of text. Scripts are drawn `compact`, with fewer spaces."""
    pieces: list[str] = []
    for index, (node, space) in enumerate(zip(row, tree.spaces(row, compact), strict=True)):
        text = _node(node, compact)
        if isinstance(node, Fraction | Root):
            before, after = _neighbour(row[:index][::-1]), _neighbour(row[index + 1 :])
            if isinstance(node, Fraction) and _is_mixed_number(before, node) and not _binds(after):
                space = True
            elif _binds(after) or (isinstance(node, Fraction) and _binds(before, leading=True)):
                text = f"({text})"
            elif isinstance(node, Root) and node.index and index and not space:
                text = f"({text})"  # or the index would be a power of what comes before
        if index and isinstance(row[index - 1], Scripts) and _runs_on(pieces[-1], text):
            space = True
        pieces.append(f" {text}" if space else text)
    return "".join(pieces)


def as_script(text: str, alphabet: dict[str, str]) -> str | None:
    """Returns the text in raised or lowered characters, or None if Unicode lacks one."""
    if all(character in alphabet or character in tree.STYLES for character in text):
        return "".join(alphabet.get(character, character) for character in text)
    return None


def _node(node: Node, compact: bool) -> str:
    match node:
        case Atom():
            return str(node)
        case Scripts(base, below, above):
            whole = not base or _is_unit(base) or _is_name(base)
            if len(base) == 1 and isinstance(base[0], Scripts):
                whole = not (base[0].above and above) and not (base[0].below and below)
            return (
                _bracketed_unless(whole, base, compact)
                + _script("_", below, SUBSCRIPTS)
                + _script("^", above, SUPERSCRIPTS)
            )
        case Fraction(top, bottom):
            over = _bracketed_unless(_is_product(top), top, compact)
            under = _bracketed_unless(_is_unit(bottom) or _is_differential(bottom), bottom, compact)
            return f"{over}/{under}"
        case tree.Binomial(top, bottom):
            return f"C({line(top, compact)}, {line(bottom, compact)})"
        case Root(body, index):
            degree = line(index, compact=True)
            raised = as_script(degree, SUPERSCRIPTS)
            whole = _is_unit(body) and isinstance(body[0], Atom | Fenced)
            if raised is None:
                return f"root({degree}, {line(body, compact)})"
            return f"{raised}√{_bracketed_unless(whole, body, compact)}"
        case Fenced(opener, (Grid() as grid,), closer):
            return f"{opener}{_grid(grid)}{closer if closer.text or opener.text != '{' else '}'}"
        case Fenced(opener, body, closer):
            inside = line(body, compact)
            if not (opener.text and closer.text) and not _is_unit(body):
                inside = f"({inside})" if opener.text in "|" and closer.text in "|" else inside
            return f"{opener}{inside}{closer}"
        case tree.Labelled(base, label):
            text = _bracketed_unless(_is_unit(base), base, compact)
            return f"{text}«{line(label)}»" if label else text
        case Grid():
            return _grid(node) if node.kind == tree.EQUATIONS else f"[{_grid(node)}]"


def _grid(grid: Grid) -> str:
    if grid.kind == tree.EQUATIONS:
        first, *rest = map(equation_row, grid.rows)
        return line(first) + "".join(
            (" " if row and tree.role_of(row[0]) is Role.RELATION else "; ") + line(row)
            for row in rest
        )
    ruled = ruled_columns(grid)
    rows = []
    for cells in grid.rows:
        text = ""
        for index, cell in enumerate(cells):
            if index:
                text += " | " if index in ruled else ", "
            text += line(cell).strip().rstrip(",")
        rows.append(text)
    return "; ".join(rows)


def ruled_columns(grid: Grid) -> set[int]:
    """Returns the columns with a rule on their left, as in an augmented matrix."""
    marks = grid.columns
    return {at - marks.count("|", 0, at) for at, mark in enumerate(marks) if mark == "|"}


def equation_row(cells: tuple[Row, ...]) -> Row:
    """Joins the cells of one line of equations. Every second & starts another equation."""
    nodes: list[Node] = []
    for index, cell in enumerate(cells):
        if index and index % 2 == 0:
            nodes.append(Atom("  ", Role.SPACE))
        nodes += cell
    return tuple(nodes)


def _script(mark: str, row: Row, alphabet: dict[str, str]) -> str:
    text = line(row, compact=True)
    if (shrunk := as_script(text, alphabet)) is not None:
        return shrunk
    bare = text.translate(_STYLES)
    word = all(isinstance(node, Atom) for node in row) and bare.replace(".", "").isalnum()
    if len(bare) == 1 or (word and (mark == "_" or len(row) == 1)):
        return mark + text
    return f"{mark}{{{text}}}" if mark == "_" or bare.startswith("(") else f"{mark}({text})"


def _bracketed_unless(whole: bool, row: Row, compact: bool) -> str:
    return line(row, compact) if whole else f"({line(row, compact)})"


def _is_unit(row: Row) -> bool:
    """Returns whether the row reads as one term without brackets, whatever stands beside it."""
    match row:
        case (Atom(text, Role.WORDS),):
            return bool(_ONE_WORD.fullmatch(text))
        case (Scripts(base),):
            return _is_unit(base)
        case (Fenced(opener, _, closer),):
            return bool(opener.text and closer.text)
    return len(row) == 1 and isinstance(row[0], Atom | tree.Binomial)


def _is_name(row: Row) -> bool:
    """Returns whether the row is one word in capitals, such as TP."""
    return all(isinstance(node, Atom) and node.text.isupper() for node in row)


def _is_differential(row: Row) -> bool:
    """Returns whether the row is dx or ∂x, which everyone reads as one term."""
    first = row[0] if len(row) == 2 else None
    return isinstance(first, Atom) and first.text in ("d", "∂") and _is_product(row)


def _is_product(row: Row) -> bool:
    called = [isinstance(tree.without_scripts(node), Fenced) for node in row[1:]] + [False]
    return bool(row) and all(
        (isinstance(node, Root) or _is_unit((node,)))
        and (role in (Role.OPERAND, Role.WORDS) or (role is Role.FUNCTION and call))
        and not (isinstance(node, Atom) and node.text in ("/", "|"))
        for node, role, call in zip(row, tree.roles(row), called, strict=True)
    )


def _neighbour(nodes: Row) -> Node | None:
    """Returns the first node past thin spaces, or None if a phrase ends the term there."""
    for index, node in enumerate(nodes):
        if not isinstance(node, Atom) or node.text != " ":
            return None if index and tree.role_of(node) is Role.WORDS else node
    return None


def _binds(node: Node | None, leading: bool = False) -> bool:
    """Returns whether a neighbour would be read as part of a fraction or root beside it."""
    if node is None or (isinstance(node, Atom) and node.text in (".", "  ", "    ")):
        return False
    if isinstance(node, Atom) and node.text == "÷":
        return True
    role = tree.role_of(node)
    return role not in _SEPARATING and not (leading and role is Role.BIG)


def _is_mixed_number(before: Node | None, fraction: Fraction) -> bool:
    parts = (before, *fraction.top, *fraction.bottom)
    return all(isinstance(part, Atom) and part.text.isdecimal() for part in parts)


def _runs_on(script: str, following: str) -> bool:
    """Returns whether what follows would seem to belong to the script, as y would in x_by."""
    first = following.translate(_STYLES)[:1]
    if opened := _OPEN_SCRIPT.search(script):
        return first.isalnum() or (opened[0][0] == "^" and first == "(")
    return first in SUPERSCRIPTS.values() or first in SUBSCRIPTS.values()
