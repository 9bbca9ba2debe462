"""Turns HTML elements into the Markdown of cards: no headings, quotes, rules or links."""

import re
from collections.abc import Callable

from swotup.cardtext.markdown import code_block, code_span
from swotup.errors import UserError
from swotup.exchange.html import pieces as marks
from swotup.exchange.html.pieces import BAR, BLOCK, PARAGRAPH, Link, Pieces, collapse_whitespace
from swotup.exchange.html.tree import Element, parse_html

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
_HEADINGS = {f"h{level}" for level in range(1, 7)}
_CELLS = {"td", "th"}
_STRIKING = {"s", "del", "strike"}
_UNFORMATTED = {"pre", "code", "kbd", "samp"}
_TRIMMED = {
    *("p", "blockquote", "article", "div", "section", "ol", "ul", "li", "dl", "dt", "dd"),
    *("table", "thead", "tbody", "tfoot", "tr", *_CELLS, *_HEADINGS),
}
"""Whitespace does not show at the edges of these, inside or out."""
_SET_APART = _TRIMMED | {"pre"}
_WHITESPACE = re.compile(r"[\t\r\n][ \t\r\n]*+| [ \t\r\n]++")
_MAX_DEPTH = 300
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
    root = parse_html(source)
    try:
        if "<math" in source or "alt=" in source:
            _replace_formulas(root, pieces, [""])
        return _Converter(pieces, link, keep_hidden).convert(root)
    except RecursionError:
        raise UserError("its HTML is nested too deeply") from None


def _replace_formulas(element: Element, pieces: Pieces, described: list[str]) -> str | None:
    """Puts its LaTeX in place of each formula that a web page gave as MathML, picture or both.

    Returns what is to replace the whole element, if anything. `described` holds the LaTeX of the
    MathML that came just before.
    """
    if element.name in ("math", "img"):
        latex = _latex(element)
        is_repeat = element.name == "img" and latex == described[0]
        described[0] = latex if element.name == "math" else ""
        if latex:
            is_display = element.attributes.get("display") == "block"
            return "" if is_repeat else pieces.formula(latex, display=is_display)
    whole = None
    for at, child in enumerate(element.children):
        formula = None if isinstance(child, str) else _replace_formulas(child, pieces, described)
        if formula is not None:
            element.children[at], whole = formula, whole or formula
    # The spans around it hide the MathML, or hold the same formula drawn in HTML.
    is_wrapper = len(element.children) == 1 or not _FORMULA_CLASSES.isdisjoint(element.classes())
    return whole if element.name == "span" and is_wrapper else None


def _latex(element: Element) -> str:
    """Returns the LaTeX that describes a MathML formula or a picture of one, if there is any."""
    if element.name == "math":
        annotations = element.descendants({"annotation"})
        tex = (one for one in annotations if one.attributes.get("encoding") == "application/x-tex")
        latex = next(map(Element.text, tex), element.attributes.get("alttext", ""))
    else:
        latex = element.attributes.get("alt", "")
        if not _STYLED_LATEX.fullmatch(latex) and _FORMULA_CLASSES.isdisjoint(element.classes()):
            return ""
    styled = _STYLED_LATEX.fullmatch(latex.strip())
    return (styled[1] if styled else latex.strip().strip("$")).strip()


class _Converter:
    """Each method for a kind of element takes it with its content, which is converted already."""

    def __init__(self, pieces: Pieces, link: Link, keep_hidden: bool) -> None:
        self._pieces, self._link, self._keep_hidden = pieces, link, keep_hidden
        self._around: list[Element] = []
        self._names: list[str] = []
        """Of the elements around the present one, outermost first."""
        self._items: dict[int, int] = {}
        self._headers: dict[int, Element | None] = {}

    def convert(self, element: Element) -> str:
        name, style = element.name, element.attributes.get("style")
        if name in _UNSEEN:
            return ""
        if not self._keep_hidden and (
            "hidden" in element.attributes or (style and _HIDING.search(style))
        ):
            return ""
        text = self._content(element) if element.children else ""
        if name in _BLOCKS:
            return f"{BLOCK}{text}{BLOCK}"
        if name in _PARAGRAPHS:
            return f"{PARAGRAPH}{text}{PARAGRAPH}"
        if method := _METHODS.get(name):
            text = method(self, element, text)
        if style and "line-through" in style:
            text = self.struck(element, text)
        return self.bold(element, text) if style and _BOLD_STYLE.search(style) else text

    def _content(self, element: Element) -> str:
        """Returns the element's children as text, without the whitespace that a page hides."""
        if len(self._around) > _MAX_DEPTH:
            raise RecursionError
        self._around.append(element)
        self._names.append(element.name)
        children, texts = element.children, []
        last = len(children) - 1
        is_trimmed = follows_edge = element.name in _TRIMMED
        for at, child in enumerate(children):
            if not isinstance(child, str):
                texts.append(self.convert(child))
                follows_edge = child.name in _SET_APART
                continue
            if at == last:
                precedes_edge = is_trimmed
            else:
                following = children[at + 1]
                precedes_edge = not isinstance(following, str) and following.name in _SET_APART
            text = child
            if ("  " in text or not text.isprintable()) and "pre" not in self._names:
                text = _WHITESPACE.sub(" ", text)
            if follows_edge:
                text = "" if text.isspace() else text.lstrip(" \t\r\n")
            texts.append(text.rstrip() if precedes_edge else text)
            follows_edge = False
        self._around.pop()
        self._names.pop()
        return "".join(texts)

    def _is_code(self) -> bool:
        return not _UNFORMATTED.isdisjoint(self._names)

    def line_break(self, element: Element, text: str) -> str:
        return marks.LINE

    def bold(self, element: Element, text: str) -> str:
        return text if self._is_code() else f"{marks.BOLD}{text}{marks.END_BOLD}"

    def italic(self, element: Element, text: str) -> str:
        return text if self._is_code() else f"{marks.ITALIC}{text}{marks.END_ITALIC}"

    def struck(self, element: Element, text: str) -> str:
        if self._is_code() or not _STRIKING.isdisjoint(self._names):
            return text
        tildes = self._pieces.protect("~~")
        return _STRUCK.sub(rf"{tildes}\g<0>{tildes}", text)

    def heading(self, element: Element, text: str) -> str:
        return f"{PARAGRAPH}{self.bold(element, text)}{PARAGRAPH}"

    def anchor(self, element: Element, text: str) -> str:
        address = element.attributes.get("href", "")
        adds_address = address.startswith(("http://", "https://")) and text.strip() not in address
        return f"{text} ({address})" if adds_address else text

    def quotation(self, element: Element, text: str) -> str:
        return f'"{text}"'

    def superscript(self, element: Element, text: str) -> str:
        return text if text in _PLAIN_SUPERSCRIPTS else _script(text, _RAISED, "^")

    def subscript(self, element: Element, text: str) -> str:
        return _script(text, _LOWERED, "_")

    def reading(self, element: Element, text: str) -> str:
        return f"({text})" if text.strip() else ""

    def media(self, element: Element, text: str) -> str:
        attributes = element.attributes
        source = (attributes.get("src") or attributes.get("data") or "").strip()
        if not source:
            return text
        return self._pieces.protect(self._link(source, attributes.get("alt", ""))) + text

    def code(self, element: Element, text: str) -> str:
        if self._is_code():
            return text
        code = _verbatim(text)
        if "\n" in code:
            return self.preformatted(element, text)
        if not code.strip():
            return text
        before, after = (" " if edge == " " else "" for edge in (code[0], code[-1]))
        return f"{before}{self._pieces.protect(code_span(code.strip()))}{after}"

    def preformatted(self, element: Element, text: str) -> str:
        code = _verbatim(text).rstrip()
        if not code or self._is_code():
            return f"{BLOCK}{text}{BLOCK}"
        if "markdown" in element.attributes:
            return f"{BLOCK}{self._pieces.protect(code)}{BLOCK}"
        inner = next(element.descendants({"code"}), element)
        language = _LANGUAGE.search(" ".join(element.classes() + inner.classes()))
        block = code_block(code, language[1] if language else "")
        return f"{BLOCK}{self._pieces.protect(block)}{BLOCK}"

    def listing(self, element: Element, text: str) -> str:
        if self._names[-1] in ("ul", "ol"):
            # Anki's editor puts a nested list beside its item, not in it.
            text = re.sub("(?m)^", _INDENT * 3, collapse_whitespace(text))
        nested = "ul" in self._names or "ol" in self._names
        return f"{BLOCK}{text}{BLOCK if nested else PARAGRAPH}"

    def item(self, element: Element, text: str) -> str:
        parent, marker = self._around[-1], "- "
        if parent.name == "ol":
            number = self._items.get(id(parent), _number(parent, "start"))
            marker, self._items[id(parent)] = f"{number}. ", number + 1
        if not (text := collapse_whitespace(text).strip()):
            return f"{BLOCK}{BLOCK}"
        if "\n" in text:
            text = re.sub(r"\n(?=.)( *)", lambda s: "\n" + _INDENT * len(marker + s[1]), text)
        return f"{BLOCK}{marker}{text}{BLOCK}"

    def table(self, element: Element, text: str) -> str:
        return f"{PARAGRAPH}{text.strip()}{PARAGRAPH}"

    def cell(self, element: Element, text: str) -> str:
        if self._header() is None:
            return f"{BLOCK}{text}{BLOCK}"
        line = collapse_whitespace(text).replace("|", marks.OWN_BAR).strip().replace("\n", " ")
        return f" {line}" + " |" * _columns(element)

    def row(self, element: Element, text: str) -> str:
        if (header := self._header()) is None:
            return text
        row = f"|{text}\n"
        if element is header:
            row += "|" + " --- |" * sum(map(_columns, element.descendants(_CELLS))) + "\n"
        return row.replace("|", BAR).replace(marks.OWN_BAR, "|")

    def _header(self) -> Element | None:
        """Returns the table's first row, or None if it lays out what Markdown's cannot hold."""
        table = next((one for one in reversed(self._around) if one.name == "table"), None)
        if table is None:
            return None
        if id(table) not in self._headers:
            has_blocks = any(table.descendants({"pre", "table", "ul", "ol"}))
            rows = [] if has_blocks else list(table.descendants({"tr"}))
            self._headers[id(table)] = rows[0] if len(rows) > 1 else None
        return self._headers[id(table)]


_METHODS: dict[str, Callable[[_Converter, Element, str], str]] = {
    "a": _Converter.anchor,
    "br": _Converter.line_break,
    "li": _Converter.item,
    "pre": _Converter.preformatted,
    "q": _Converter.quotation,
    "rt": _Converter.reading,
    "sub": _Converter.subscript,
    "sup": _Converter.superscript,
    "table": _Converter.table,
    "tr": _Converter.row,
    **dict.fromkeys(("b", "strong", "mark"), _Converter.bold),
    **dict.fromkeys(("i", "em", "u"), _Converter.italic),
    **dict.fromkeys(("img", "audio", "video", "source", "object"), _Converter.media),
    **dict.fromkeys(("code", "kbd", "samp", "tt"), _Converter.code),
    **dict.fromkeys(("ul", "ol"), _Converter.listing),
    **dict.fromkeys(_STRIKING, _Converter.struck),
    **dict.fromkeys(_HEADINGS, _Converter.heading),
    **dict.fromkeys(_CELLS, _Converter.cell),
}


def _number(element: Element, attribute: str) -> int:
    """Returns the whole number in an attribute, or else 1."""
    value = element.attributes.get(attribute, "")
    return int(value) if value.isdecimal() and len(value) < 10 else 1


def _columns(cell: Element) -> int:
    return max(1, min(_number(cell, "colspan"), 1000))


def _verbatim(text: str) -> str:
    return marks.break_lines(text).replace("\xa0", " ").replace(marks.COLON, ":").strip("\n")


def _script(text: str, forms: dict[str, str], sign: str) -> str:
    """Writes a superscript or a subscript in Unicode, or after `sign`: x² must not become x2."""
    bare = text.strip()
    if all(character in forms for character in bare):
        return "".join(forms.get(character, character) for character in text)
    return text.replace(bare, f"{sign}{bare}" if len(bare) == 1 else f"{sign}({bare})")
