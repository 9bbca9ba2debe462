"""The text within a paragraph: emphasis, code, pictures and math."""

import re
from collections.abc import Iterable
from urllib.parse import unquote

from markdown_it.token import Token
from rich.text import Text

from swotup.display.safe import clean
from swotup.display.text import styles
lazy from swotup.display.text.formula import inline_formula
lazy from swotup.exchange.media import kind

_GAP = re.compile(r"\[[^\[\]]*\]")
_BLANK = "[...]"


def inline(tokens: Iterable[Token]) -> Text:
    """Display math comes out in one line, like any other."""
    text = Text()
    opened: list[int] = []
    for token in tokens:
        match token.type:
            case "em_open" | "strong_open":
                opened.append(len(text))
            case "em_close":
                text.stylize(styles.EMPHASIS, opened.pop() if opened else 0)
            case "strong_close":
                start = opened.pop() if opened else 0
                is_gap = _GAP.fullmatch(text.plain, start)
                text.stylize(styles.GAP if is_gap else styles.STRONG, start)
            case "softbreak":
                text.append("\n")
            case "code_inline":
                text.append(token.content, styles.CODE)
            case "image":
                text.append(_media_name(token), styles.EMPHASIS)
            case "math_inline" | "math_display":
                text.append_text(inline_formula(token.content, token.meta["source"]))
            case _:
                text.append(token.content)
    return with_gaps(text)


def _media_name(token: Token) -> str:

    source = str(token.attrs["src"])
    names = dict.fromkeys([token.content, unquote(source), token.attrGet("title")])
    return clean(f"[{kind(source) or 'picture'}: {', '.join(str(n) for n in names if n)}]")


def with_gaps(text: Text) -> Text:
    if _BLANK in text.plain:
        text.highlight_words([_BLANK], styles.GAP)
    return text
