"""Paragraphs, lists, tables and code, laid out for a width."""

from itertools import groupby

from markdown_it.token import Token
from markdown_it.tree import SyntaxTreeNode
from rich.text import Text

from swotup.display.text import styles
from swotup.display.text.drawing import Lines, indented, trimmed, wrapped
from swotup.display.text.inline import inline, with_gaps
from swotup.display.text.table import table
lazy from swotup.display.text.code import highlighted
lazy from swotup.display.text.formula import display_formula

INDENT = Text("  ")
LEAST_WIDTH = 8
"""Indentation stops where it would leave less than this."""


def outline(tokens: list[Token]) -> SyntaxTreeNode:
    """The tree of blocks. Inline tokens stay flat, since emphasis can nest without limit."""
    for token in tokens:
        token.meta["inline"], token.children = token.children or [], None
    return SyntaxTreeNode(tokens)


def blocks(parent: SyntaxTreeNode, width: int, dark: bool) -> Lines:
    """The children of the node, with the blank lines that were typed between them."""
    lines: Lines = []
    end = None
    for node in parent.children:
        start = node.map[0] if node.map else 0
        lines += [Text()] * (0 if end is None else start - end)
        lines += _block(node, width, dark)
        end = _end(node)
    return lines


def _end(node: SyntaxTreeNode) -> int:
    """The line after its last. A list's own range takes in the blank lines below it."""
    if node.type.endswith(("list", "list_item")) and node.children:
        return _end(node.children[-1])
    return node.map[1] if node.map else 0


def _block(node: SyntaxTreeNode, width: int, dark: bool) -> Lines:
    match node.type:
        case "paragraph":
            return _paragraph(node, width)
        case "fence":
            code = with_gaps(highlighted(node.content, node.info.strip(), dark))
            return _inset([code], width)
        case "table":
            rows = [row.children for part in node.children for row in part.children]
            aligns = [str(cell.attrs.get("style")).removeprefix("text-align:") for cell in rows[0]]
            return table([[inline(_tokens(cell)) for cell in row] for row in rows], aligns, width)
        case "list_item":
            marker = Text.styled(_marker(node) + " ", styles.STRONG)
            if width - len(marker) < LEAST_WIDTH:
                return [*wrapped(marker, width), *blocks(node, width, dark)]
            return indented(blocks(node, width - len(marker), dark) or [Text()], marker)
    return blocks(node, width, dark)


def _marker(item: SyntaxTreeNode) -> str:
    """A number stays as typed, and so does a plus, which may mean "in favour"."""
    return "•" if item.markup in "-*" and len(item.siblings) > 1 else item.info + item.markup


def _tokens(node: SyntaxTreeNode) -> list[Token]:
    return list(node.children[0].meta["inline"])


def _paragraph(node: SyntaxTreeNode, width: int) -> Lines:
    tokens = _tokens(node)
    if not any(token.type == "math_display" for token in tokens):
        return wrapped(inline(tokens), width)

    parts: list[Lines] = []
    for is_math, group in groupby(tokens, lambda token: token.type == "math_display"):
        if is_math:
            for token in group:
                drawn = display_formula(token.content, token.meta["source"], width - len(INDENT))
                parts.append(_inset(list(map(with_gaps, drawn)), width))
        elif (text := inline(group)).plain.strip():
            parts.append(wrapped(trimmed(text), width))
    lines = parts[0]
    for part in parts[1:]:
        lines += [Text(), *part]
    return lines


def _inset(texts: Lines, width: int) -> Lines:
    indent = INDENT if width >= LEAST_WIDTH else Text()
    return indented([line for text in texts for line in wrapped(text, width - len(indent))], indent)
