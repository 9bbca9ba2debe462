"""Text on its way from HTML to Markdown.

Until the words have been escaped, markup is held as noncharacters, which no real text contains.
"""

import re
from collections.abc import Callable

from swotup.cardtext.markdown import literal

type Link = Callable[[str, str], str]
"""Returns the card text for a picture or a sound, from its source and its label."""

BLOCK, PARAGRAPH, BAR, COLON, BOLD, END_BOLD, ITALIC, END_ITALIC = map(chr, range(0xFDD0, 0xFDD8))
LINE, OWN_BAR, _HELD, _END_HELD, _MARKER = map(chr, range(0xFDD8, 0xFDDD))
RESERVED = re.compile(
    "[\ufdd0-\ufdef\x00-\x08\x0b\x0c\x0e-\x1f\x7f]|(?i:&#(?:x0*fd[de][0-9a-f]|0*649[789][0-9]);?)"
)

_PIECE = re.compile(f"{_HELD}([0-9]+){_END_HELD}")
_STYLES = f"{BOLD}{END_BOLD}{ITALIC}{END_ITALIC}"
_EDGE = f"[{BLOCK}{PARAGRAPH}]"
# It starts with a set of characters, which the engine can look for quickly.
_BOUNDARY = re.compile(f"[\n{BLOCK}{PARAGRAPH}](?:(?<!\n)|[ {_STYLES}]*+{_EDGE})(?: *+{_EDGE})*+")
_BLANKS = f" \n{LINE}{BLOCK}{PARAGRAPH}"
_SPACES = re.compile("  +")
_LIST_MARKER = re.compile(r"^[ \xa0]*+(?=(?:[-+]|[0-9]{1,9}[.)]) )", re.MULTILINE)
_BEFORE_MARKUP = re.compile(rf"(?<!\\)\\++(?={_HELD})")
_BEFORE_STYLE = re.compile(rf"(?<!\\)(\\++)([{_STYLES}]+)")
_ESCAPED_MARKER = re.compile(rf"^[ 0-9{_STYLES}]*+\\++[-+.)][{_STYLES}]*+(?:\s|$)", re.MULTILINE)
_DELIMITER = re.compile(r"(?<!\\)((?:\\\\)*+)([$`])")
_STAR = re.compile(r"(?<!\\)((?:\\\\)*+)(\*)")
_STYLE = re.compile(f"([{_STYLES}])")
# Emphasis stops at the end of a line, a cell or a gap.
_STOP = re.compile(rf"(\n|{BAR}|{_MARKER}\S+ |\{{\{{c[0-9,]+::|::|\}}\}})")
_CORE = re.compile(rf"([^\w{_HELD}(\[\"'“‘«¿¡]*+)(.*[^\s(\[{{/\\*])?(.*)", re.DOTALL)
_BEFORE = re.compile(r"[\s(\[\"'“‘«„¿¡—–/\-\u2e80-\ufdcf\uff00-\uffef]|\Z")
_AFTER = re.compile(r"[\s)\]\"'”’»“—–…,;!?\u2e80-\ufdcf\uff00-\uffef]|:(?!:)|[.\-/](?![0-9])|\Z")


class Pieces:
    """Code, math and links, which are finished Markdown already."""

    def __init__(self) -> None:
        self._pieces: list[str] = []

    def protect(self, markdown: str) -> str:
        """Stores finished Markdown, and returns a placeholder that escaping leaves alone."""
        self._pieces.append(self.restore(markdown))
        return f"{_HELD}{len(self._pieces) - 1}{_END_HELD}"

    def formula(self, latex: str, *, display: bool) -> str:
        """Stores LaTeX between its delimiters, and returns its placeholder."""
        # A space after a backslash is a command, and the delimiter must not take its place.
        if latex.endswith("\\"):
            latex += " {}"
        if not display:
            return self.protect(rf"\({' '.join(latex.split())}\)")
        return self.protect(rf"\[{latex}\]" if "$" in latex else f"$${latex}$$")

    def restore(self, text: str) -> str:
        """Replaces each placeholder with its Markdown."""
        return _PIECE.sub(self._piece, text) if self._pieces else text

    def finish(self, text: str) -> str:
        """Returns the card text: words escaped, and marks and placeholders turned into Markdown."""
        text = collapse_whitespace(text).replace("\xa0", " ").replace(OWN_BAR, "|")
        if _LIST_MARKER.search(text):
            text = _LIST_MARKER.sub(rf"\g<0>{_MARKER}", text)
        if "\\" in text:
            # What a backslash needs depends on the character after it.
            text = _ESCAPED_MARKER.sub(_styles_last, _BEFORE_STYLE.sub(r"\2\1", text))
        text = literal(text)
        if self._pieces:
            text = _DELIMITER.sub(r"\1\\\2", _BEFORE_MARKUP.sub(r"\g<0>\g<0>", text))
        if BAR in text:
            text = re.sub(r"(?<!\\)\|", r"\\|", text)
        if BOLD in text or ITALIC in text:
            text = _add_emphasis(_STAR.sub(r"\1\\\2", text) if "*" in text else text)
        text = self.restore(text.replace(BAR, "|").replace(_MARKER, ""))
        # A word joiner keeps two colons from starting a gap's hint.
        text = text.replace(COLON * 2, ":\u2060:").replace(COLON, ":")
        text = "\n".join(map(str.rstrip, text.split("\n"))).strip()
        return re.sub(r"\n{3,}", "\n\n", text) if "\n\n\n" in text else text

    def _piece(self, match: re.Match[str]) -> str:
        piece, text = self._pieces[int(match[1])], match.string
        beside = text[match.start() - 1 : match.start()] + text[match.end() : match.end() + 1]
        crowded = any(c.isalnum() or c in (_HELD, _END_HELD, "$") for c in beside)
        if piece.startswith(r"\(") and not crowded and "$" not in piece:
            return f"${piece[2:-2]}$"
        return piece


def collapse_whitespace(text: str) -> str:
    """Returns the text with its lines broken, and without the spaces that HTML hides."""
    # Blocks at the very edges, as around most cards, break no line.
    text = break_lines(text.strip(_BLANKS))
    return (_SPACES.sub(" ", text) if "  " in text else text).replace("\n ", "\n").strip(" \n")


def break_lines(text: str) -> str:
    """Replaces the marks of lines, blocks and paragraphs with line ends."""
    text = text.replace(LINE, "\n")
    return _BOUNDARY.sub(_line_break, text) if BLOCK in text or PARAGRAPH in text else text


def _styles_last(marker: re.Match[str]) -> str:
    """Moves style marks behind an escaped list marker, so that `literal` sees the backslash."""
    return _STYLE.sub("", marker[0]) + "".join(_STYLE.findall(marker[0]))


def _line_break(boundary: re.Match[str]) -> str:
    styles = "".join(_STYLE.findall(boundary[0])) if boundary[0][0] == "\n" else ""
    return styles + ("\n\n" if PARAGRAPH in boundary[0] else "\n")


def _add_emphasis(text: str) -> str:
    """Puts stars around each styled run, wherever card text takes them for emphasis."""
    runs: list[tuple[str, int]] = []
    depth = dict.fromkeys(_STYLES, 0)
    for piece in filter(None, _STYLE.split(text)):
        if piece in depth:
            depth[piece] += 1
            continue
        stars = 2 * (depth[BOLD] > depth[END_BOLD]) + (depth[ITALIC] > depth[END_ITALIC])
        if runs and runs[-1][1] == stars:
            piece = runs.pop()[0] + piece
        runs.append((piece, stars))
    parts = [
        (part, 0 if index % 2 else stars)
        for run, stars in runs
        for index, part in enumerate(_STOP.split(run))
        if part
    ]
    written = [""]
    for index, (part, stars) in enumerate(parts):
        if not stars:
            written.append(part)
            continue
        following = "".join([text[:2] for text, _ in parts[index + 1 : index + 3]])
        written.append(_starred(written[-1][-1:], part, following, stars))
    return "".join(written)


def _starred(before: str, run: str, after: str, stars: int) -> str:
    """Returns the run between stars, or unchanged where card text would show the stars."""
    lead, core, tail = _CORE.fullmatch(run).groups("")  # type: ignore[union-attr]
    before, after = (before + lead)[-1:], tail + after
    opens, closes = _BEFORE.match(before), _AFTER.match(after)
    part_of_word = (opens and after[:1].isalpha()) or (before.isalpha() and after[:1] in " \n")
    if core and ((opens and closes) or (stars == 2 and core.isalpha() and part_of_word)):
        return f"{lead}{'*' * stars}{core}{'*' * stars}{tail}"
    return run
