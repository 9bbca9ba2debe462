"""Card text as HTML that needs no network: math as MathML, and pictures as data."""

import html
import io
import re
from base64 import b64encode
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any
from urllib.parse import unquote
from xml.etree import ElementTree

from latex2mathml.converter import convert_to_element
from markdown_it.renderer import RendererHTML
from markdown_it.token import Token

from swotup.cardtext.markdown import is_plain, parser
from swotup.display.text.formula import inline_formula, why_undrawable
from swotup.errors import UserError
from swotup.exchange import media
from swotup.model.masks import Overlay
lazy from swotup.exchange.pictures.load import load_picture, with_masks

type Locate = Callable[[str], Path | None]
"""Returns the file that a card's link names."""

_ALIGNED = re.compile(r"(?<=\\begin\{)align(?:ed)?(?=\})|(?<=\\end\{)align(?:ed)?(?=\})")


def card_html(text: str, locate: Locate, overlay: Overlay | None = None) -> str:
    """Converts card text. The `overlay` goes on its last picture."""
    if is_plain(text):
        return f"<p>{html.escape(text.strip())}</p>" if text.strip() else ""
    tokens = parser().parse(text)
    pictures = [one for token in tokens for one in token.children or () if one.type == "image"]
    if pictures:
        pictures[-1].meta["overlay"] = overlay
    return str(_RENDERER.render(tokens, parser().options, {"locate": locate}))


def _math(token: Token, display: str) -> str:
    """Returns a formula as MathML, or as the terminal shows it if the library cannot read it."""
    latex = token.content
    # Our own parser knows no command that links or styles, and caps size and depth.
    if not why_undrawable(latex):
        try:
            root = convert_to_element(_ALIGNED.sub("align*", latex), display=display)
        except Exception:  # Its errors have no common class.
            root = None
        if root is not None and not any((node.text or "").startswith("\\") for node in root.iter()):
            for node in root.iter():
                # The library leaves entities in the text, and would not escape the rest.
                node.text = node.text and html.unescape(node.text)
            return ElementTree.tostring(root, encoding="unicode", method="html")
    return html.escape(inline_formula(latex, token.meta["source"]).plain)


def _picture(token: Token, locate: Locate) -> str:
    name = unquote(str(token.attrs["src"]))
    label = html.escape(token.content or Path(name).name[:80])
    if media.kind(name) == "picture" and (path := locate(name)):
        try:
            picture = with_masks(load_picture(path), token.meta.get("overlay"))
        except UserError as error:
            return f"[picture: {label}. {html.escape(str(error))}]"
        picture.save(data := io.BytesIO(), "PNG")
        return (
            f'<img alt="{label}" src="data:image/png;base64,{b64encode(data.getvalue()).decode()}">'
        )
    return f"[{media.kind(name) or 'picture'}: {label}]"


class _Renderer(RendererHTML):
    def softbreak(self, tokens: Sequence[Token], idx: int, options: Any, env: Any) -> str:
        return "\n"

    def math_inline(self, tokens: Sequence[Token], idx: int, options: Any, env: Any) -> str:
        return _math(tokens[idx], "inline")

    def math_display(self, tokens: Sequence[Token], idx: int, options: Any, env: Any) -> str:
        return _math(tokens[idx], "block")

    def image(self, tokens: Sequence[Token], idx: int, options: Any, env: Any) -> str:
        return _picture(tokens[idx], env["locate"])


_RENDERER = _Renderer()
