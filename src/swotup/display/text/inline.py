"""Draws the text within a paragraph: emphasis, code, pictures and math."""

import re
from collections.abc import Iterable
from urllib.parse import unquote

from markdown_it.token import Token
from rich.text import Text

from swotup.display.safe import clean
from swotup.display.text.drawing import CODE, EMPHASIS, GAP, STRONG, Picture
lazy from swotup.display.text.formula import inline_formula
lazy from swotup.exchange.media import kind

_GAP = re.compile(r"\[[^\[\]]*\]")
_BLANK = "[...]"


def draw_inline(tokens: Iterable[Token]) -> Text:
    """Returns inline tokens as styled text. Display math is drawn in one line too."""
    text = Text()
    opened: list[int] = []
    for token in tokens:
        match token.type:
            case "em_open" | "strong_open" | "s_open":
                opened.append(len(text))
            case "em_close":
                text.stylize(EMPHASIS, opened.pop() if opened else 0)
            case "s_close":
                text.stylize("strike", opened.pop() if opened else 0)
            case "strong_close":
                start = opened.pop() if opened else 0
                is_gap = _GAP.fullmatch(text.plain, start)
                text.stylize(GAP if is_gap else STRONG, start)
            case "softbreak":
                text.append("\n")
            case "code_inline":
                text.append(token.content, CODE)
            case "image":
                text.append_text(_media_name(token))
            case "math_inline" | "math_display":
                text.append_text(inline_formula(token.content, token.meta["source"]))
            case _:
                text.append(token.content)
    return highlight_gaps(text)


def _media_name(token: Token) -> Text:
    path = unquote(str(token.attrs["src"]))
    names = dict.fromkeys([token.content, path, token.attrGet("title")])
    name = clean(f"[{kind(path) or 'picture'}: {', '.join(str(n) for n in names if n)}]")
    overlay = token.meta.get("overlay")
    if overlay or (kind(path) == "picture" and "://" not in path):
        return Picture(path, name, overlay).as_text()
    return Text.styled(name, EMPHASIS)


def highlight_gaps(text: Text) -> Text:
    if _BLANK in text.plain:
        text.highlight_words([_BLANK], GAP)
    return text
