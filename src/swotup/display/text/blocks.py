"""Lays out paragraphs, lists, tables and highlighted code for a width."""

from functools import lru_cache
from itertools import groupby

from markdown_it.token import Token
from markdown_it.tree import SyntaxTreeNode
from rich.text import Text
lazy from rich.syntax import Syntax

from swotup.display.text.drawing import FAINT, STRONG, Lines, indented, trimmed, wrapped
from swotup.display.text.inline import draw_inline, highlight_gaps
from swotup.display.text.table import table
lazy from swotup.display.text.formula import display_formula

INDENT = Text("  ")
LEAST_WIDTH = 8
"""Indentation stops where it would leave less than this."""
MAX_HIGHLIGHTED = 4000
"""Some lexers take quadratic time or worse, so longer code has no colours."""

_UNCOLOURED = ("", "text", "txt", "plain")


def block_tree(tokens: list[Token]) -> SyntaxTreeNode:
    """Returns the tree of blocks. Inline tokens stay flat, since emphasis nests without limit."""
    for token in tokens:
        token.meta["inline"], token.children = token.children or [], None
    return SyntaxTreeNode(tokens)


def draw_blocks(parent: SyntaxTreeNode, width: int, dark: bool) -> Lines:
    """Draws the children of a node, with the blank lines that were typed between them."""
    lines: Lines = []
    end = None
    for node in parent.children:
        start = node.map[0] if node.map else 0
        if end is not None:
            lines += [Text()] * (start - end)
        lines += _block(node, width, dark)
        end = _end_line(node)
    return lines


def _end_line(node: SyntaxTreeNode) -> int:
    """Returns the line after a node's last. A list's own range takes in blank lines below it."""
    if node.type.endswith(("list", "list_item")) and node.children:
        return _end_line(node.children[-1])
    return node.map[1] if node.map else 0


def _block(node: SyntaxTreeNode, width: int, dark: bool) -> Lines:
    match node.type:
        case "paragraph":
            return _paragraph(node, width)
        case "fence":
            code = highlight_gaps(_highlighted(node.content, node.info.strip(), dark))
            return _inset([code], width)
        case "table":
            rows = [row.children for part in node.children for row in part.children]
            aligns = [str(cell.attrs.get("style")).removeprefix("text-align:") for cell in rows[0]]
            return table(
                [[draw_inline(_tokens(cell)) for cell in row] for row in rows], aligns, width
            )
        case "list_item":
            marker = Text.styled(_list_marker(node) + " ", STRONG)
            if width - len(marker) < LEAST_WIDTH:
                return [*wrapped(marker, width), *draw_blocks(node, width, dark)]
            return indented(draw_blocks(node, width - len(marker), dark) or [Text()], marker)
    return draw_blocks(node, width, dark)


def _list_marker(item: SyntaxTreeNode) -> str:
    """Returns an item's bullet or number. A plus stays as typed, as it may mean "in favour"."""
    return "•" if item.markup in "-*" and len(item.siblings) > 1 else item.info + item.markup


def _tokens(node: SyntaxTreeNode) -> list[Token]:
    return list(node.children[0].meta["inline"])


def _paragraph(node: SyntaxTreeNode, width: int) -> Lines:
    tokens = _tokens(node)
    if not any(token.type == "math_display" for token in tokens):
        return wrapped(draw_inline(tokens), width)
    parts: list[Lines] = []
    for is_math, group in groupby(tokens, lambda token: token.type == "math_display"):
        if is_math:
            for token in group:
                drawn = display_formula(token.content, token.meta["source"], width - len(INDENT))
                parts.append(_inset(list(map(highlight_gaps, drawn)), width))
        elif (text := draw_inline(group)).plain.strip():
            parts.append(wrapped(trimmed(text), width))
    lines = parts[0]
    for part in parts[1:]:
        lines += [Text(), *part]
    return lines


def _inset(texts: Lines, width: int) -> Lines:
    indent = INDENT if width >= LEAST_WIDTH else Text()
    return indented([line for text in texts for line in wrapped(text, width - len(indent))], indent)


@lru_cache(maxsize=32)
def _highlighter(language: str, dark: bool) -> Syntax | None:
    """Returns the highlighter of a language, or None. Finding a lexer is slow, so it is cached."""
    lexer = Syntax("", language).lexer
    return lexer and Syntax("", lexer, theme="ansi_dark" if dark else "ansi_light")


def _highlighted(code: str, language: str, dark: bool) -> Text:
    code = code.expandtabs(4).removesuffix("\n")
    if language in _UNCOLOURED:
        return Text(code)
    highlighter = _highlighter(language.lower(), dark)
    if highlighter is None:
        # The word after the fence was not a language, so it may be part of the card.
        return Text.assemble((language, FAINT), "\n", code)
    if len(code) > MAX_HIGHLIGHTED:
        return Text(code)
    coloured = highlighter.highlight(code + "\n")
    # A few lexers rewrite or drop what they do not understand.
    return Text(code, spans=coloured[: len(code)].spans if coloured.plain == code + "\n" else None)
