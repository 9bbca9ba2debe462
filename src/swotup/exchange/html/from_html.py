"""Anki's HTML as card text that shows the same words, with its math kept as LaTeX."""

import html
import re

from swotup.cardtext.spans import CODE, span_at, spans
from swotup.errors import UserError
from swotup.exchange.html.pieces import BLOCK, COLON, PARAGRAPH, RESERVED, Link, Pieces
from swotup.exchange.result import MAX_NOTE_CHARACTERS, check_length
lazy from swotup.exchange.html.converter import convert

MAX_TAGS = 10_000

# Each stops at the next opener of its kind, so that unclosed ones take linear time.
_SPECIAL = re.compile(
    r"<(?P<verbatim>pre|code|script|style)\b.*?(?:</(?P=verbatim)\s*>|\Z)"
    r"|<[a-zA-Z][^<>]*>"
    r"|\\\((?P<inline>(?:[^\\]|\\[^()])*+)\\\)"
    r"|\\\[(?P<display>(?:[^\\]|\\[^\[\]])*+)\\\]"
    r"|\[(?P<old>\$\$?|latex)\](?P<source>(?:(?!\[/?(?P=old)\]).)*+)\[/(?P=old)\]"
    r"|(?<![\w$])(?P<dollars>\$\$[^$<>]+\$\$|\$(?!\s)[^$<>]+(?<!\s)\$)(?![\w$])"
    r"|\[sound:(?P<sound>[^\[\]\n]+)\]"
    r"|\[/?anki:tts[^\[\]]*\]",
    re.DOTALL | re.IGNORECASE,
)
_TAGGED_MATH = re.compile(
    r"[\[<](?P<old>\$\$?|latex)[\]>](?P<source>(?:(?![\[<]/?(?P=old)[\]>]).)*+)[\[<]/(?P=old)[\]>]",
    re.DOTALL,
)
_MNEMOSYNE_TAG = re.compile(r"<(/?(?:\$\$?|latex))>")
_MATH_ONLY = (None, "$", "$$")
_BREAK_IN_MATH = re.compile(r"<(?:br|/?div|/?p)\b[^<>]*>", re.IGNORECASE)
_TAG_IN_MATH = re.compile(r"</?(?:span|font|b|i|u|em|strong|sub|sup)(?:\s+\w+=[^<>]*)?>", re.I)
_LATEX = re.compile(r"\\[a-zA-Z]{2}|\w\^[\w{]|_\{")
_WHITESPACE = re.compile(r"[\t\r\n]+")
_WRAPPER = re.compile(
    r"<(?:(br)|(hr)|/?(div|main|footer|center)|(/?p)|/?span|/?font)"
    r"(?:\s+(?:class|id|lang|dir|color)=(?:\"[^\"<>]*\"|'[^'<>]*'|\w+))*\s*/?>"
)
_NEEDS_PARSING = re.compile(f"<(?!{_WRAPPER.pattern[1:]})")
# One line of words, as on the front of a stock card, or below the rule on its back.
_SIMPLE = re.compile(
    r"\s*+(?:<hr id=answer>\s*+)?((?:[^\s<&\\\[`*$|~\x00-\x1f\x7f\ufdd0-\ufdef]++ ?)*+)(?<! )\s*"
)
_WRAPPER_MARKS = {None: "", 1: "\n", 2: PARAGRAPH, 3: BLOCK, 4: PARAGRAPH}


def card_text(source: str, link: Link, *, keep_hidden: bool = True) -> str:
    """Converts HTML to card text. `keep_hidden` keeps what the page would hide at first."""
    if not source:
        return ""
    # Pasted HTML is mostly styles and embedded pictures, so it may be far longer than its text.
    if source.count("<") > MAX_TAGS or len(source) > 200 * MAX_NOTE_CHARACTERS:
        raise UserError(f"its HTML has more than {MAX_TAGS:,} tags, or is too long")
    if simple := _SIMPLE.fullmatch(source):
        check_length(len(simple[1]))
        return simple[1]
    pieces = Pieces()
    if "&#" in source or not source.replace("\n", "").isprintable():
        source = RESERVED.sub("", source).replace("&#58;&#58;", COLON * 2)
    source = _MNEMOSYNE_TAG.sub(r"[\1]", source)
    if "\\" in source or "[" in source or "$" in source:
        source = _SPECIAL.sub(lambda match: _protect(match, pieces, link), source)
    if _NEEDS_PARSING.search(source):
        text = convert(source, pieces, link, keep_hidden=keep_hidden)
    else:
        # Most cards only wrap their words in blocks.
        text = _WRAPPER.sub(lambda tag: _WRAPPER_MARKS[tag.lastindex], _WHITESPACE.sub(" ", source))
        text = html.unescape(text)
    check_length(len(text))
    return pieces.finish(text)


def _protect(match: re.Match[str], pieces: Pieces, link: Link) -> str:
    """Converts math or a sound, and returns its placeholder. Returns other matches as they are."""
    if match["sound"]:
        return pieces.protect(link(html.unescape(match["sound"]), ""))
    if match["dollars"] and _LATEX.search(match["dollars"]):
        # Plain Anki shows this as typed, but whoever wrote it meant math.
        return pieces.protect(" ".join(html.unescape(match["dollars"]).split()))
    source = match["inline"] or match["display"] or match["source"]
    if not source:
        return "" if "anki:tts" in match[0][:10] else match[0]
    source = html.unescape(_TAG_IN_MATH.sub("", _BREAK_IN_MATH.sub("\n", source)))
    display = not (match["inline"] or match["old"] == "$")
    return _formula(source, pieces, display=display, is_document=match["old"] not in _MATH_ONLY)


def _formula(source: str, pieces: Pieces, *, display: bool, is_document: bool) -> str:
    """Returns the placeholder of a formula. A `[latex]` document may have delimiters of its own."""
    lines = source.replace("\xa0", " ").replace(COLON, ": ").splitlines()
    latex = "\n".join(line.rstrip() for line in lines if line.strip()).strip()
    if is_document and re.search(r"\$|(?<!\\)\\[(\[]", latex):
        return pieces.protect(latex)
    return latex and pieces.formula(latex, display=display)


def with_dollar_math(text: str) -> str:
    """Returns card text with dollars for Anki's `[$]..[/$]`, Mnemosyne's `<$>` and the like."""
    if "/$" not in text and "/latex" not in text:
        return text
    pieces = Pieces()
    code = [span for span in spans(text.replace("$", " ")) if span.kind == CODE]

    def convert_one(match: re.Match[str]) -> str:
        if span_at(code, match.start()):
            return match[0]
        mark = match["old"]
        return _formula(match["source"], pieces, display=mark != "$", is_document=mark == "latex")

    return pieces.restore(_TAGGED_MATH.sub(convert_one, RESERVED.sub("", text)))
