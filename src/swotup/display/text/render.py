"""Card text as Rich renderables. The parser, the math and the lexers load when first needed."""

from functools import lru_cache

from rich.console import Group, RenderableType
from rich.text import Text

from swotup.cardtext.markdown import MAX_CHARACTERS, is_plain, parser
from swotup.display.safe import clean
from swotup.display.text.drawing import CODE, FAINT, Drawing, trimmed
from swotup.model.masks import Overlay
lazy from swotup.display.text.blocks import block_tree, draw_blocks
lazy from swotup.display.text.formula import why_undrawable
lazy from swotup.display.text.inline import draw_inline


def render(text: str, *, dark: bool = True, overlay: Overlay | None = None) -> RenderableType:
    """Returns a card's Markdown as a renderable. `dark` picks the colours of code.

    With an `overlay`, the last line is a picture, and has these masks on it.
    """
    if overlay:
        # Apart, so that nothing in the text above, such as an open fence, can take it in.
        above, _, link = text.rpartition("\n")
        tokens = parser().parseInline(clean(link))[0].children or []
        for token in tokens:
            token.meta["overlay"] = overlay
        return Group(render(above, dark=dark), draw_inline(tokens))
    text = clean(text).strip("\n")
    if is_plain(text):
        return Text(text, overflow="fold", tab_size=4)
    return _drawing(text, dark)


@lru_cache(maxsize=32)
def _drawing(text: str, dark: bool) -> Drawing:
    """Keeps the latest drawings, since a card is prepared, asked and answered with one text."""
    document = block_tree(parser().parse(text))
    return Drawing(lambda width: draw_blocks(document, width, dark))


def render_line(text: str) -> Text:
    """Returns a card's Markdown as one line, for an option or a row of a list."""
    text = clean(text).strip()
    if is_plain(text):
        return Text(_one_line(text))
    parts = []
    for token in parser().parse(text):
        if token.type == "inline":
            parts.append(draw_inline(token.children or ()))
        elif token.type == "fence":
            parts.append(Text.styled(token.content, CODE))
        elif token.type == "list_item_open":
            parts.append(Text(token.info + token.markup))
        elif token.type in ("th_close", "td_close"):
            parts.append(Text.styled("|", FAINT))
    lines = [line for part in parts for line in part.split() if line.plain.strip()]
    return Text(" ").join(trimmed(line) for line in lines)


def drawing_warnings(text: str) -> list[str]:
    """Returns a warning for each part of the text that will show as its source."""
    if len(text) > MAX_CHARACTERS:
        return [
            f"text over {MAX_CHARACTERS:,} characters shows with no formatting. Split the card."
        ]
    if "$" not in text and "\\" not in text:
        return []
    return [
        f"the formula {_excerpt(token.meta['source'])} will show as typed, because {reason}. "
        "Fix it, or put it in backticks."
        for block in parser().parse(clean(text))
        for token in block.children or ()
        if token.type.startswith("math") and (reason := why_undrawable(token.content))
    ]


def warm_up() -> None:
    """Loads the parser, the math and a lexer, so that the first rich card shows quickly."""
    for dark in (True, False):
        sample = render("*a* $\\alpha$\n```python\nx = 1\n```", dark=dark)
        assert isinstance(sample, Drawing)
        sample.lines(10)


def _one_line(text: str) -> str:
    return " ".join(filter(None, map(str.strip, text.replace("\t", " ").split("\n"))))


def _excerpt(source: str) -> str:
    source = _one_line(source)
    return source if len(source) <= 40 else source[:39] + "…"
