"""Card text as the HTML of an Anki field."""

import html
import re
from collections.abc import Callable, Sequence
from typing import Any
from urllib.parse import quote, unquote

from markdown_it.renderer import RendererHTML
from markdown_it.token import Token

from swotup.cardtext import cloze
from swotup.cardtext.markdown import is_plain, parser
from swotup.exchange import media

type Attach = Callable[[str], str]
"""Packs the file at a path, and gives its name in the package."""

# Noncharacters stand for the edges of gaps while the Markdown around them is read.
_OPEN, _HINT, _CLOSE = "\ufdd0", "\ufdd1", "\ufdd2"
_EDGE = re.compile(f"([{_OPEN}{_HINT}{_CLOSE}])")
_UNFIT = re.compile("[\x00-\x08\x0b-\x1f\x7f\ufdd0-\ufdef]")
_ENDS_GAP = re.compile(r"::|:\Z|\A:|\}(?=\}|\Z)")
_ANKI_MARKUP = re.compile(r"\[(?=sound:|anki:|latex\]|\$\$?\])|\{(?=\{c[0-9])")
_ALIKE = re.compile(r"(?:[^\s<>&\[{\\`*$|~\x00-\x1f\x7f\ufdd0-\ufdef]++ ?)*+")
"""One line of words, which is the same in HTML."""
_KEPT_SPACE = re.compile(r"(?m)^ {2,}|(?<=\n) | (?= )|\t")


def field(text: str, attach: Attach) -> str:
    """Converts card text to HTML."""
    if _ALIKE.fullmatch(text):
        return text
    return _html(_UNFIT.sub("", text), attach)


def cloze_field(text: str, attach: Attach) -> str:
    """Converts card text to HTML in which the gaps are Anki's cloze deletions."""
    opened: list[cloze.Gap] = []
    marked = _marked(cloze.parse(_UNFIT.sub("", text)), opened)
    gaps, depth, pieces = iter(opened), 0, []
    for piece in _EDGE.split(_html(marked, attach)):
        if piece == _OPEN:
            pieces.append(f"{{{{c{','.join(map(str, next(gaps).numbers))}::")
        elif piece in (_HINT, _CLOSE):
            pieces.append("::" if piece == _HINT else "}}")
        else:
            pieces.append(_ENDS_GAP.sub(_entities, piece) if depth else piece)
        depth += (piece == _OPEN) - (piece == _CLOSE)
    return "".join(pieces)


def plain_field(text: str) -> str:
    """Escapes plain text, so that Anki finds neither HTML nor its own markup in it."""
    spaced = _KEPT_SPACE.sub(_kept_space, html.escape(_UNFIT.sub("", text), quote=False))
    return _ANKI_MARKUP.sub(_entities, spaced).replace("\n", "<br>")


def _marked(parts: cloze.Parts, opened: list[cloze.Gap]) -> str:
    """Returns the text with a noncharacter at each edge of a gap, and adds the gaps to `opened`."""
    pieces = []
    for part in parts:
        if isinstance(part, str):
            pieces.append(part)
        else:
            opened.append(part)
            hint = part.hint and _HINT + part.hint
            pieces.append(f"{_OPEN}{_marked(part.parts, opened)}{hint}{_CLOSE}")
    return "".join(pieces)


def _html(text: str, attach: Attach) -> str:
    if is_plain(text):
        return _words(text)
    tokens = parser().parse(text)
    if len(tokens) == 3 and tokens[0].type == "paragraph_open":
        tokens = tokens[1:2]
    return str(_RENDERER.render(tokens, parser().options, {"attach": attach})).strip()


def _words(text: str) -> str:
    return "".join(p if _EDGE.fullmatch(p) else plain_field(p) for p in _EDGE.split(text))


def _entities(match: re.Match[str]) -> str:
    return "".join(f"&#{ord(character)};" for character in match[0])


def _kept_space(match: re.Match[str]) -> str:
    return "&nbsp;" * len(match[0].expandtabs(4))


class _Renderer(RendererHTML):
    def text(self, tokens: Sequence[Token], idx: int, options: Any, env: Any) -> str:
        return _words(tokens[idx].content)

    def softbreak(self, tokens: Sequence[Token], idx: int, options: Any, env: Any) -> str:
        return "<br>"

    def math_inline(self, tokens: Sequence[Token], idx: int, options: Any, env: Any) -> str:
        return rf"\({html.escape(tokens[idx].content, quote=False)}\)"

    def math_display(self, tokens: Sequence[Token], idx: int, options: Any, env: Any) -> str:
        return rf"\[{html.escape(tokens[idx].content, quote=False)}\]"

    def image(self, tokens: Sequence[Token], idx: int, options: Any, env: Any) -> str:
        source, label = str(tokens[idx].attrs["src"]), html.escape(tokens[idx].content)
        if "://" not in source:
            name = env["attach"](unquote(source))
            if media.kind(name) in ("sound", "video"):
                return f"[sound:{html.escape(name, quote=False)}]"
            source = quote(name) if "%" in name else name
        return f'<img src="{html.escape(source)}"' + (f' alt="{label}">' if label else ">")


_RENDERER = _Renderer()
