"""Draws a formula as styled text, or shows its source if it cannot be drawn."""

import re
from functools import lru_cache
from itertools import batched

from rich.text import Text

from swotup.display.latex import tree
from swotup.display.latex.layout import layout
from swotup.display.latex.line import line
from swotup.display.latex.syntax import Undrawable, parse
from swotup.display.text.drawing import GAP, MARKED, STRONG, UNBROKEN

LONGEST_UNBROKEN = 36

_STYLES = {tree.BOLD: STRONG, tree.MARKED: MARKED, tree.GAP: GAP}
_STYLED = re.compile(f"([{''.join(_STYLES)}])([^{tree.END}]*){tree.END}")


@lru_cache(maxsize=256)
def _parse_or_reason(latex: str) -> tree.Row | str:
    try:
        return parse(latex) or "it is empty"
    except Undrawable as error:
        return str(error)


def why_undrawable(latex: str) -> str:
    """Returns why the formula cannot be drawn, or "" if it can."""
    row = _parse_or_reason(latex)
    return row if isinstance(row, str) else ""


def inline_formula(latex: str, source: str) -> Text:
    row = _parse_or_reason(latex)
    text = Text(source) if isinstance(row, str) else _styled(line(row))
    if len(text) <= LONGEST_UNBROKEN:
        text.stylize(UNBROKEN)
    return text


def display_formula(latex: str, source: str, width: int) -> list[Text]:
    row = _parse_or_reason(latex)
    if isinstance(row, str):
        return list(map(Text, source.split("\n")))
    return [_styled(text.rstrip()) for text in layout(row, width)]


def _styled(drawn: str) -> Text:
    """Turns the control characters that mark styles in a drawing into Rich styles."""
    first, *parts = _STYLED.split(drawn)
    text = Text(first)
    for style, styled, after in batched(parts, 3, strict=True):
        text.append(styled, _STYLES[style])
        text.append(after)
    return text
