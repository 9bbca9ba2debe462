"""A markdownify converter for the Markdown of cards: no headings, quotes, rules or links."""

import re
import warnings
from typing import Any

from bs4 import BeautifulSoup, ParserRejectedMarkup, Tag
from markdownify import MarkdownConverter

from swotup.cardtext.markdown import code_block
from swotup.errors import UserError
from swotup.exchange.html import pieces as marks
from swotup.exchange.html.pieces import BAR, BLOCK, PARAGRAPH, Link, Pieces, collapse_whitespace

_HIDING = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden", re.IGNORECASE)
_BOLD_STYLE = re.compile(r"font-weight\s*:\s*(?:bold|[6-9]00)", re.IGNORECASE)
_LANGUAGE = re.compile(r"(?:language|lang)-([\w+#]+)")
_STYLED_LATEX = re.compile(r"\{\\(?:display|text|script)style\b(.*)\}", re.DOTALL)
_FORMULA_CLASSES = frozenset(
    {"mwe-math-element", "mwe-math-fallback-image-inline", "katex", "latex", "tex"}
)
_UNSEEN = {"script", "style", "button", "template", "noscript", "head", "svg", "rp", "input"}
_BLOCKS = {
    *("div", "article", "section", "main", "header", "footer", "center", "aside", "figure"),
    *("details", "summary", "dl", "dt", "dd", "figcaption", "caption", "address"),
}
_PARAGRAPHS = {"p", "hr", "blockquote"}
_RAISED = dict(zip("0123456789+-−=()ni", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾ⁿⁱ", strict=True))
_LOWERED = dict(zip("0123456789+-−=()", "₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎", strict=True))
_PLAIN_SUPERSCRIPTS = ("st", "nd", "rd", "th", "e", "er", "re", "ème", "®", "™")
_EDGES = rf"{BLOCK}{PARAGRAPH}{BAR}{marks.LINE}\n"
_STRUCK = re.compile(rf"[^\s{_EDGES}](?:[^{_EDGES}]*[^\s{_EDGES}])?")
"""The words of one line or cell."""
_INDENT = "\xa0"
"""Unlike a space, it outlasts `collapse_whitespace`."""


def convert(source: str, pieces: Pieces, link: Link, *, keep_hidden: bool) -> str:
    """Converts HTML to unescaped words, with the marks and placeholders of `pieces` among them."""
    # The parser takes quadratic time over tags that never end.
    head, last, tail = source.replace("<![", "&lt;![").rpartition(">")
    try:
        with warnings.catch_warnings(action="ignore"):
            soup = BeautifulSoup(head + last + tail.replace("<", "&lt;"), "html.parser")
        if "<math" in source or "alt=" in source:
            _replace_formulas(soup, pieces)
        return str(_Converter(pieces, link, keep_hidden).convert_soup(soup))
    except RecursionError:
        raise UserError("its HTML is nested too deeply") from None
    except ValueError, ParserRejectedMarkup:
        raise UserError("its HTML cannot be read") from None


def _replace_formulas(soup: BeautifulSoup, pieces: Pieces) -> None:
    """Puts its LaTeX in place of each formula that a web page gave as MathML, picture or both."""
    described = ""
    for node in soup(["math", "img"]):
        latex = _latex(node)
        is_repeat = node.name == "img" and latex == described
        described = latex if node.name == "math" else ""
        if not latex:
            continue
        whole = node
        # The spans around it hide the MathML, or hold the same formula drawn in HTML.
        while (around := whole.parent) and around.name == "span":
            classes = around.get_attribute_list("class")
            if len(around.contents) > 1 and _FORMULA_CLASSES.isdisjoint(classes):
                break
            whole = around
        if whole.parent:
            is_display = node.get("display") == "block"
            whole.replace_with("" if is_repeat else pieces.formula(latex, display=is_display))


def _latex(node: Tag) -> str:
    """Returns the LaTeX that describes a MathML formula or a picture of one, if there is any."""
    if node.name == "math":
        annotation = node.find("annotation", encoding="application/x-tex")
        latex = annotation.get_text() if annotation else str(node.get("alttext", ""))
    else:
        latex = str(node.get("alt", ""))
        classes = node.get_attribute_list("class")
        if not _STYLED_LATEX.fullmatch(latex) and _FORMULA_CLASSES.isdisjoint(classes):
            return ""
    styled = _STYLED_LATEX.fullmatch(latex.strip())
    return (styled[1] if styled else latex.strip().strip("$")).strip()


class _Converter(MarkdownConverter):
    def __init__(self, pieces: Pieces, link: Link, keep_hidden: bool) -> None:
        super().__init__(wrap=True, wrap_width=None, bullets="-", table_infer_header=True)
        self._pieces, self._link, self._keep_hidden = pieces, link, keep_hidden

    def escape(self, text: str, parent_tags: set[str]) -> str:
        return text

    def process_tag(self, node: Tag, parent_tags: set[str]) -> str:
        style = str(node.get("style", ""))
        hides = node.has_attr("hidden") or _HIDING.search(style)
        if node.name in _UNSEEN or (hides and not self._keep_hidden):
            return ""
        text: str = super().process_tag(node, parent_tags)  # type: ignore[misc]
        if node.name in _BLOCKS or node.name in _PARAGRAPHS:
            edge = BLOCK if node.name in _BLOCKS else PARAGRAPH
            return f"{edge}{text}{edge}"
        if "line-through" in style:
            text = self.convert_del(node, text, parent_tags)
        return self.convert_b(node, text, parent_tags) if _BOLD_STYLE.search(style) else text

    def get_conv_fn(self, tag_name: str) -> Any:
        if tag_name in _BLOCKS or tag_name in _PARAGRAPHS:
            return None
        return super().get_conv_fn(tag_name)  # type: ignore[misc]

    def convert_br(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return f"{marks.LINE}{text}"

    def convert_b(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return text if "_noformat" in parent_tags else f"{marks.BOLD}{text}{marks.END_BOLD}"

    def convert_i(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return text if "_noformat" in parent_tags else f"{marks.ITALIC}{text}{marks.END_ITALIC}"

    def convert_del(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        if parent_tags & {"_noformat", "s", "del", "strike"}:
            return text
        tildes = self._pieces.protect("~~")
        return _STRUCK.sub(rf"{tildes}\g<0>{tildes}", text)

    convert_s = convert_strike = convert_del
    convert_strong = convert_mark = convert_b
    convert_em = convert_u = convert_i

    def convert_hN(self, n: int, el: Tag, text: str, parent_tags: set[str]) -> str:
        return f"{PARAGRAPH}{self.convert_b(el, text, parent_tags)}{PARAGRAPH}"

    def convert_a(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        address = str(el.get("href", ""))
        adds_address = address.startswith(("http://", "https://")) and text.strip() not in address
        return f"{text} ({address})" if adds_address else text

    def convert_sup(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return text if text in _PLAIN_SUPERSCRIPTS else _script(text, _RAISED, "^")

    def convert_sub(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return _script(text, _LOWERED, "_")

    def convert_rt(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return f"({text})" if text.strip() else ""

    def convert_img(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        source = str(el.get("src") or el.get("data") or "").strip()
        if not source:
            return text
        return self._pieces.protect(self._link(source, str(el.get("alt", "")))) + text

    convert_audio = convert_video = convert_source = convert_object = convert_img

    def convert_code(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        if "_noformat" in parent_tags:
            return text
        if "\n" in _verbatim(text):
            return self.convert_pre(el, text, parent_tags)
        span = super().convert_code(el, _verbatim(text), parent_tags)  # type: ignore[misc]
        return span.replace(span.strip(), self._pieces.protect(span.strip())) if span else text

    convert_kbd = convert_samp = convert_tt = convert_code

    def convert_pre(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        code = _verbatim(text).rstrip()
        if not code or "_noformat" in parent_tags:
            return f"{BLOCK}{text}{BLOCK}"
        if el.has_attr("markdown"):
            return f"{BLOCK}{self._pieces.protect(code)}{BLOCK}"
        classes = [*el.get_attribute_list("class"), *(el.code or el).get_attribute_list("class")]
        language = _LANGUAGE.search(" ".join(filter(None, classes)))
        block = code_block(code, language[1] if language else "")
        return f"{BLOCK}{self._pieces.protect(block)}{BLOCK}"

    def convert_ul(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        if el.parent and el.parent.name in ("ul", "ol"):
            # Anki's editor puts a nested list beside its item, not in it.
            text = re.sub("(?m)^", _INDENT * 3, collapse_whitespace(text))
        nested = "ul" in parent_tags or "ol" in parent_tags
        return f"{BLOCK}{text}{BLOCK if nested else PARAGRAPH}"

    convert_ol = convert_ul

    def convert_li(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        item = super().convert_li(el, collapse_whitespace(text), parent_tags)  # type: ignore[misc]
        indented = re.sub("(?m)^ +", lambda margin: _INDENT * len(margin[0]), item.rstrip("\n"))
        return f"{BLOCK}{indented}{BLOCK}"

    def convert_table(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        return f"{PARAGRAPH}{text.strip()}{PARAGRAPH}"

    def convert_td(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        if _is_layout(el.find_parent("table")):
            return f"{BLOCK}{text}{BLOCK}"
        hidden_bars = collapse_whitespace(text).replace("|", marks.OWN_BAR)
        return str(super().convert_td(el, hidden_bars, parent_tags))  # type: ignore[misc]

    convert_th = convert_td

    def convert_tr(self, el: Tag, text: str, parent_tags: set[str]) -> str:
        if _is_layout(el.find_parent("table")):
            return text
        row: str = super().convert_tr(el, text, parent_tags)  # type: ignore[misc]
        return row.replace("|", BAR).replace(marks.OWN_BAR, "|")


def _is_layout(table: Tag | None) -> bool:
    """Returns whether the table only lays out content that a Markdown table cannot hold."""
    if table is None:
        return True
    if not table.has_attr(BAR):
        grid = table.find(["pre", "table", "ul", "ol"]) is None and len(table("tr")) > 1
        table[BAR] = "grid" if grid else ""
    return not table[BAR]


def _verbatim(text: str) -> str:
    return marks.break_lines(text).replace("\xa0", " ").replace(marks.COLON, ":").strip("\n")


def _script(text: str, forms: dict[str, str], sign: str) -> str:
    """Writes a superscript or a subscript in Unicode, or after `sign`: x² must not become x2."""
    bare = text.strip()
    if all(character in forms for character in bare):
        return "".join(forms.get(character, character) for character in text)
    return text.replace(bare, f"{sign}{bare}" if len(bare) == 1 else f"{sign}({bare})")
