"""Tells HTML from typed text, where a file does not say which it holds."""

import re
from collections.abc import Iterable

from swotup.exchange.html.from_html import card_text
from swotup.exchange.media_collector import MediaCollector

_MARKUP = re.compile(
    r"&(?:nbsp|quot|#0?39);|\S<br ?/?>|<br ?/?>[^\s.,?)]|<img [^<>]*src=|\[sound:"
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


def _has_literal_tags(cell: str) -> bool:
    """Returns whether its angle brackets are text, as in `List<int>` or `What does <br> do?`"""
    tags = [(slash, name.lower()) for slash, name in _TAG.findall(cell)]
    closed = {name for slash, name in tags if slash} & _FORMATTING
    if any(name not in closed and name not in _VOID for _, name in tags):
        return True
    return bool(tags) and not _MARKUP.search(cell)


def text_or_html(text: str, collector: MediaCollector) -> str:
    """Returns card text for text that may be HTML. People who type a <br> type Markdown too."""
    lines = _with_line_breaks(text)
    if lines is not None:
        return collector.relink(lines.strip()) if "![" in lines else lines.strip()
    return card_text(text if "</" in text else text.strip().replace("\n", "<br>"), collector.link)


def _with_line_breaks(cell: str) -> str | None:
    """Returns the cell with a line end for each <br>, or None if it holds other HTML too."""
    if "<" in cell:
        if _has_literal_tags(cell):
            return cell
        cell = _BREAK.sub("\n", cell)
    has_marks = "<" in cell or "&" in cell or "[" in cell
    return None if has_marks and _MORE_THAN_BREAKS.search(cell) else cell


def are_html(cells: Iterable[str]) -> bool:
    """Guesses whether the cells of a table are HTML, as Anki writes and expects."""
    votes = 0
    for cell in cells:
        if "<" in cell or "&" in cell or "[" in cell:
            votes += -1 if _has_literal_tags(cell) else bool(_MARKUP.search(cell))
    return votes > 0
