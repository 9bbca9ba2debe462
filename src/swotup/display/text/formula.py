"""A formula as styled text, or its source if it cannot be drawn."""

import re
from functools import lru_cache

from rich.text import Text

from swotup.display.latex import tree
from swotup.display.latex.layout import layout
from swotup.display.latex.line import line
from swotup.display.latex.syntax import Undrawable, parse
from swotup.display.text import styles

LONGEST_UNBROKEN = 36

_STYLES = {tree.BOLD: styles.STRONG, tree.MARKED: styles.MARKED, tree.GAP: styles.GAP}
_STYLED = re.compile(f"([{''.join(_STYLES)}])([^{tree.END}]*){tree.END}")


@lru_cache(maxsize=256)
def _read(latex: str) -> tree.Row | str:
    try:
        return parse(latex) or "it is empty"
    except Undrawable as error:
        return str(error)


def fault(latex: str) -> str:
    """Why the formula cannot be drawn, if it cannot."""
    row = _read(latex)
    return row if isinstance(row, str) else ""


def inline_formula(latex: str, source: str) -> Text:
    row = _read(latex)
    text = Text(source) if isinstance(row, str) else _styled(line(row))
    if len(text) <= LONGEST_UNBROKEN:
        text.stylize(styles.UNBROKEN)
    return text


def display_formula(latex: str, source: str, width: int) -> list[Text]:
    row = _read(latex)
    if isinstance(row, str):
        return list(map(Text, source.split("\n")))
    return [_styled(text.rstrip()) for text in layout(row, width)]


def _styled(drawn: str) -> Text:
    first, *parts = _STYLED.split(drawn)
    text = Text(first)
    for style, styled, after in zip(parts[::3], parts[1::3], parts[2::3], strict=True):
        text.append(styled, _STYLES[style])
        text.append(after)
    return text
