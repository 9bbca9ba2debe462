"""Writes card text as CommonMark, in which more characters are markup than in cards."""

import re

from markdown_it.tree import SyntaxTreeNode

from swotup.cardtext.markdown import MAX_CHARACTERS, parser

_MARKUP = re.compile(r"[\\`*_\[\]<>|$~&#]|^[-+=]|(?<=\d)[.)](?= |$)")
_LINE_BREAK = "  \n"


def escape(text: str) -> str:
    """Returns Markdown that shows the text literally."""
    return _LINE_BREAK.join(_MARKUP.sub(r"\\\g<0>", line) for line in text.split("\n"))


def to_commonmark(text: str) -> str:
    if len(text) > MAX_CHARACTERS:
        return escape(text)
    return _write(SyntaxTreeNode(parser().parse(text)))


def list_item(marker: str, text: str) -> str:
    """Returns a list item whose later lines are indented under its first."""
    return f"{marker} " + text.replace("\n", "\n" + " " * (len(marker) + 1))


def _write(node: SyntaxTreeNode) -> str:
    inner = [_write(child) for child in node.children]
    match node.type:
        case "text":
            return escape(node.content)
        case "softbreak" | "hardbreak":
            return _LINE_BREAK
        case "em" | "strong":
            return f"{node.markup}{''.join(inner)}{node.markup}"
        case "code_inline":
            pad = " " if "`" in node.content else ""
            return f"{node.markup}{pad}{node.content}{pad}{node.markup}"
        case "math_inline":
            return f"${node.content.strip()}$"
        case "math_display":
            return f"$${node.content.strip()}$$"
        case "image":
            return escape(f"[picture: {node.attrs['src']}]")
        case "fence":
            return f"{node.markup}{node.info}\n{node.content.removesuffix('\n')}\n{node.markup}"
        case "bullet_list":
            return "\n".join(list_item("-", item) for item in inner)
        case "ordered_list":
            markers = (f"{child.info}." for child in node.children)
            return "\n".join(map(list_item, markers, inner, strict=True))
        case "tr":
            cells = (re.sub(r"(?<!\\)\|", r"\\|", cell) for cell in inner)
            return f"| {' | '.join(cells)} |"
        case "thead":
            return f"{inner[0]}\n|{'---|' * len(node.children[0].children)}"
        case "table" | "tbody":
            return "\n".join(inner)
        case "root" | "list_item":
            return "\n\n".join(inner)
    return "".join(inner)
