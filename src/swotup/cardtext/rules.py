"""Where the parser of card text departs from CommonMark, so that nothing typed vanishes."""

import re
from functools import lru_cache

from markdown_it import MarkdownIt, rules_block, rules_inline
from markdown_it.rules_block import StateBlock
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline
from markdown_it.rules_inline.state_inline import Delimiter

from swotup.cardtext.spans import ESCAPABLE, MATH, spans

MAX_LIST_DEPTH = 6
MAX_TABLE_COLUMNS = 30

_MASK = str.maketrans("|\n", "\x01\x02")
_UNMASK = str.maketrans("\x01\x02", "|\n")
_BACKSLASHES = re.compile(rf"(\\+)({ESCAPABLE}|(?=[(\[]))?")
_BEFORE_BULLET = re.compile(r"[ \t]*\\+[-+](?:\s|$)|[ \t]*[0-9]{1,9}\\+[.)](?:\s|$)")
_STARS = re.compile(r"\*+")
_OPENS = re.compile(r"(?<![^\s(\[{\"'“‘«„¿¡—–/~\-\u2e80-\uffef])\*{1,3}(?![\s*.,;:/)\]?=|]|$)")
_CLOSES = re.compile(
    r"(?<![\s(\[{/])\*{1,3}(?=$|[\s)\]}\"'”’»“—–…,;:!?~\u2e80-\uffef]|[.\-/](?![0-9]))"
)
# Bold needs a word's edge on one side only, so **un**happy is bold and a**b**c is a power.
_BOLD_PART = re.compile(
    r"(?<![\w*])\*\*[^\W\d_]+\*\*(?=[^\W\d_])|(?<=[^\W\d_])\*\*[^\W\d_]+\*\*(?![\w*(])"
    r"|\*\*\[[^\n*]{1,200}?\]\*\*"
)
_VARIABLES = re.compile(r"(?:\w\$[A-Za-z].*|.?\$.*[/:;,.=+(\-])\$[A-Za-z{]", re.DOTALL)
_FENCE = re.compile(r"(?:`{3,}|~{3,})[ \t]*[\w+#.-]*[ \t]*")
_CELL_BORDER = re.compile(r"(?<!\\)\|")


class _Parser(MarkdownIt):
    def normalizeLink(self, url: str) -> str:
        """Leaves a picture's name as typed."""
        return url


def build_parser() -> MarkdownIt:
    md = _Parser("zero", {"breaks": True, "maxNesting": 2 * MAX_LIST_DEPTH + 4})
    md.enable(["table", "fence", "list", "newline", "escape", "backticks", "emphasis", "image"])
    md.enable("strikethrough")
    md.core.ruler.before("block", "mask", _mask)
    md.core.ruler.after("block", "unmask", _unmask)
    md.block.ruler.at("table", _table, {"alt": ["paragraph"]})
    md.block.ruler.at("fence", _fence, {"alt": ["paragraph", "list"]})
    md.block.ruler.at("list", _list, {"alt": ["paragraph"]})
    md.inline.ruler.before("escape", "math", _math)
    md.inline.ruler.at("escape", _escape)
    md.inline.ruler.at("newline", _newline)
    md.inline.ruler.at("emphasis", _emphasis)
    md.inline.ruler.at("strikethrough", _strikethrough)
    return md


def _mask(state: StateCore) -> None:
    """Hides from the block rules the bars in code and math, and the line breaks in display math."""
    source = state.src.replace("\x01", "").replace("\x02", "")
    pieces, done = [], 0
    for start, end, kind in spans(source):
        span = source[start:end]
        if "\n" not in span or (kind == MATH and span.startswith(("$$", r"\["))):
            pieces += [source[done:start], span.translate(_MASK)]
            done = end
    state.src = "".join(pieces) + source[done:]


def _unmask(state: StateCore) -> None:
    lines = state.src.split("\n")
    for token in state.tokens:
        if token.type == "inline" and token.level == 1 and token.map:
            # A paragraph keeps the indentation of its first line, as of its others.
            token.content = "\n".join(lines[slice(*token.map)]).rstrip()
        token.content = token.content.translate(_UNMASK)


def _line(state: StateBlock, number: int) -> str:
    return state.src[state.bMarks[number] + state.tShift[number] : state.eMarks[number]]


def _cell_count(line: str) -> int:
    return len(_CELL_BORDER.split(line.strip().removeprefix("|").removesuffix("|")))


def _table(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Parses a table, and ends it before a row whose extra cells would be dropped."""
    if not rules_block.table(state, start, end, True):
        return False
    columns = _cell_count(_line(state, start))
    if columns > MAX_TABLE_COLUMNS:
        return False
    last = start + 2
    while last < end and "|" in (row := _line(state, last)):
        if not columns / 3 <= _cell_count(row) <= columns:
            break
        last += 1
    return rules_block.table(state, start, last, silent)


def _fence(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Parses a code fence, if only a language follows its opening and there is code below."""
    return (
        bool(_FENCE.fullmatch(_line(state, start)))
        and start + 1 < end
        and not _line(state, start + 1).startswith(_line(state, start)[:3])
        and rules_block.fence(state, start, end, silent)
    )


def _list(state: StateBlock, start: int, end: int, silent: bool) -> bool:
    """Parses a list, unless it is one plain item: `- 5` and `1945.` are answers."""
    first = len(state.tokens)
    if state.level >= 2 * MAX_LIST_DEPTH or not rules_block.list_block(state, start, end, silent):
        return False
    if silent or state.level:
        return True
    if sum(token.level == 1 and token.nesting == 1 for token in state.tokens[first:]) > 1:
        return True
    if any(
        token.type in ("fence", "table_open") or token.level > 3 for token in state.tokens[first:]
    ):
        return True
    del state.tokens[first:]
    state.line = start
    return False


@lru_cache(maxsize=4)
def _math_ends(source: str) -> dict[int, int]:
    """Returns each formula's end by its start. `$HOME/$USER` and `df$x + df$y` are not math."""
    return {
        start: end
        for start, end, kind in spans(source)
        if kind == MATH and not _VARIABLES.fullmatch(source, max(start - 1, 0), end + 1)
    }


def _math(state: StateInline, silent: bool) -> bool:
    start = state.pos
    end = _math_ends(state.src).get(start) if state.src[start] in "$\\" else None
    if end is None or end > state.posMax:
        return False
    opener = state.src[start : start + 2]
    size = 2 if opener in ("$$", r"\(", r"\[") else 1
    formula = state.src[start + size : end - size]
    if not formula.strip():
        return False
    if not silent:
        token = state.push("math_display" if opener in ("$$", r"\[") else "math_inline", "math", 0)
        token.content, token.markup = formula, opener[:size]
        token.meta["source"] = state.src[start:end]
    state.pos = end
    return True


def _escape(state: StateInline, silent: bool) -> bool:
    """Parses backslashes. They pair up only before markup, so `\\\\server` shows as typed."""
    match = _BACKSLASHES.match(state.src, state.pos, state.posMax)
    if not match:
        return False
    run, mark = match.groups()
    line_start = state.src.rfind("\n", 0, state.pos) + 1
    bullet = _BEFORE_BULLET.match(state.src, line_start)
    pairs, odd = divmod(len(run), 2)
    if mark == "" and pairs:  # the odd one may open math
        shown, length = "\\" * pairs, 2 * pairs
    elif mark or (bullet and state.pos < bullet.end()):
        escaped = mark if mark and odd else ""
        shown, length = "\\" * pairs + escaped, len(run) + len(escaped)
    else:
        shown, length = run, len(run)
    if not silent:
        state.push("text", "", 0).content = shown
    state.pos += length
    return True


def _newline(state: StateInline, silent: bool) -> bool:
    """Parses a line break and, unlike the stock rule, keeps the next line's indentation."""
    if state.src[state.pos] != "\n":
        return False
    if not silent:
        state.push("softbreak", "br", 0)
    state.pos += 1
    return True


def _strikethrough(state: StateInline, silent: bool) -> bool:
    """Parses exactly two tildes. A longer run is text."""
    around = state.src[max(state.pos - 1, 0) : state.pos + 3]
    return "~~~" not in around and rules_inline.strikethrough.tokenize(state, silent)


@lru_cache(maxsize=4)
def _bold_parts(source: str) -> dict[int, bool]:
    """Returns whether each `**` around part of a word or a gap opens, by its index."""
    found = [match.span() for match in _BOLD_PART.finditer(source)]
    return {start: True for start, _ in found} | {end - 2: False for _, end in found}


def _emphasis(state: StateInline, silent: bool) -> bool:
    """Parses stars as emphasis at the edges of words only. Underscores never count."""
    stars = None if silent else _STARS.match(state.src, state.pos, state.posMax)
    if not stars:
        return False
    count = len(stars[0])
    part = _bold_parts(state.src).get(state.pos) if count == 2 else None
    opens = bool(_OPENS.match(state.src, state.pos)) if part is None else part
    closes = bool(_CLOSES.match(state.src, state.pos)) if part is None else not part
    for _ in range(count):
        state.push("text", "", 0).content = "*"
        state.delimiters.append(
            Delimiter(ord("*"), count, len(state.tokens) - 1, -1, opens, closes)
        )
    state.pos += count
    return True
