"""The text of a cell: whether it is HTML, and keeping it from being a spreadsheet's formula."""

import re
from collections.abc import Iterable

OWN_HEADINGS = ["question", "answer", "tags", "hint", "explanation", "kind", "deck"]
"""Those of swotup's own export, whose cells are card text and guarded."""

_FORMULA = re.compile(r"'*\s*[=+\-@＝＋－＠]|'*[\t\r]")
_MARKUP = re.compile(
    r"&nbsp;|\S<br ?/?>|<br ?/?>[^\s.,?)]|<img [^<>]*src=|\[sound:"
    r"|</(?:b|i|u|em|strong|div|p|span|font|sub|sup|li|code|pre)>",
    re.IGNORECASE,
)
_BREAK = re.compile(r"<br ?/?>\n?", re.IGNORECASE)
_MORE_THAN_BREAKS = re.compile(r"<[a-zA-Z/]|&#?\w+;|\[(?:sound:|\$|latex)")
_TAG = re.compile(r"<(/?)([a-zA-Z]\w*)[^<>]*>")
_VOID = {"br", "img", "hr"}
_FORMATTING = {
    *("b", "i", "u", "s", "a", "em", "strong", "div", "p", "span", "font", "sub", "sup", "ul"),
    *("ol", "li", "code", "pre", "table", "thead", "tbody", "tr", "td", "th", "ruby", "rb", "rt"),
    *("h1", "h2", "h3", "h4", "small", "big", "center", "blockquote", "mark", "strike"),
}


def guard(cell: str) -> str:
    return f"'{cell}" if _FORMULA.match(cell) else cell


def unguard(cell: str) -> str:
    return cell[1:] if cell[:1] == "'" and _FORMULA.match(cell) else cell


def names_tags(cell: str) -> bool:
    """Whether its angle brackets are to be read, as in `List<int>` or `What does <br> do?`"""
    tags = [(slash, name.lower()) for slash, name in _TAG.findall(cell)]
    closed = {name for slash, name in tags if slash} & _FORMATTING
    if any(name not in closed and name not in _VOID for _, name in tags):
        return True
    return bool(tags) and not _MARKUP.search(cell)


def with_line_breaks(cell: str) -> str | None:
    """The cell as it is to be read, unless it holds more HTML than line breaks."""
    if "<" in cell:
        if names_tags(cell):
            return cell
        cell = _BREAK.sub("\n", cell)
    has_marks = "<" in cell or "&" in cell or "[" in cell
    return None if has_marks and _MORE_THAN_BREAKS.search(cell) else cell


def are_html(cells: Iterable[str]) -> bool:
    """Whether a file that does not say so was written for Anki, or by it."""
    votes = 0
    for cell in cells:
        if "<" in cell or "&" in cell or "[" in cell:
            votes += -1 if names_tags(cell) else bool(_MARKUP.search(cell))
    return votes > 0
