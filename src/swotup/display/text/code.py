"""Highlighted code."""

from functools import lru_cache

from rich.syntax import Syntax
from rich.text import Text

from swotup.display.text import styles

MAX_HIGHLIGHTED = 4000
"""Some lexers take quadratic time or worse, so longer code has no colours."""

_UNCOLOURED = ("", "text", "txt", "plain")


@lru_cache(maxsize=32)
def _highlighter(language: str, dark: bool) -> Syntax | None:
    """It is kept because finding a lexer is slow, and failing to find one is slower."""
    lexer = Syntax("", language).lexer
    return lexer and Syntax("", lexer, theme="ansi_dark" if dark else "ansi_light")


def highlighted(code: str, language: str, dark: bool) -> Text:
    code = code.expandtabs(4).removesuffix("\n")
    if language in _UNCOLOURED:
        return Text(code)
    highlighter = _highlighter(language.lower(), dark)
    if highlighter is None:
        # The word after the fence was not a language, so it may be part of the card.
        return Text.assemble((language, styles.FAINT), "\n", code)
    if len(code) > MAX_HIGHLIGHTED:
        return Text(code)
    coloured = highlighter.highlight(code + "\n")
    # A few lexers rewrite or drop what they do not understand.
    return Text(code, spans=coloured[: len(code)].spans if coloured.plain == code + "\n" else None)
