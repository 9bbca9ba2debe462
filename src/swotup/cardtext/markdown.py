"""The Markdown of card text: emphasis, code, lists, tables, pictures and math, and no more.

Cards are full of `2*3*4`, `__init__`, `List<int>` and `> 5`, so whatever else Markdown would take
for markup stays text.
"""

import re
from functools import cache

lazy from markdown_it import MarkdownIt
lazy from markdown_it.token import Token

from swotup.cardtext.spans import ESCAPABLE
lazy from swotup.cardtext.rules import build_parser

MAX_CHARACTERS = 20_000
"""Longer text is not parsed, and shows as typed."""

_LIST_MARKER = r"(?:[-+]|[0-9]{1,9}[.)])(?:[ \t]|$)"
_MAY_BE_MARKUP = re.compile(rf"[`*$|\\]|!\[|~~|^[ \t]*{_LIST_MARKER}", re.MULTILINE)

# What `literal` escapes, from the likeliest cause to the least.
_CAUSES = [re.compile(rf"(?<!\\)(\\*)({mark})") for mark in (r"\*", r"\$", "`|~~~?", r"\|", r"!\[")]
_BACKSLASHES = re.compile(rf"(?<!\\)\\++(?={ESCAPABLE}|[(\[])")
_LINE_START = re.compile(
    r"^([ \t]*+)(?:(\\*+)(?=[-+])|([0-9]{1,9})(\\*+)(?=[.)]))(?=.(?:[ \t]|$))", re.M
)
_UNSAFE_IN_LINK = re.compile(r"[\s%()<>\"\\`$#?&{}:]")
_UNSAFE_IN_LABEL = re.compile(r"[\[\]\\`$*{}:|\n]")


def is_plain(text: str) -> bool:
    """Returns whether the text surely shows as typed, without loading the parser."""
    return len(text) > MAX_CHARACTERS or not _MAY_BE_MARKUP.search(text)


@cache
def parser() -> MarkdownIt:
    """Returns the shared parser, which adds the inline tokens `math_inline` and `math_display`."""
    return build_parser()


def literal(text: str) -> str:
    """Escapes plain text so that it shows as typed, with as few backslashes as will do."""
    if is_plain(text) or _shows_as(text, text):
        return text
    base = _BACKSLASHES.sub(lambda run: run[0] * 2, text)
    base = _LINE_START.sub(_escape_line_start, base)
    fully = base
    for cause in _CAUSES:
        fully = cause.sub(r"\1\\\2", fully)
    candidates = dict.fromkeys((base, *(cause.sub(r"\1\\\2", base) for cause in _CAUSES)))
    # Parsing is slow: the text itself has failed, and the last resort needs no trial.
    untried = [one for one in candidates if one != text]
    return next((one for one in untried if untried == [fully] or _shows_as(one, text)), fully)


def _escape_line_start(match: re.Match[str]) -> str:
    indent, before_bullet, digits, before_dot = match.groups("")
    return indent + digits + (before_bullet + before_dot) * 2 + "\\"


def _shows_as(source: str, text: str) -> bool:
    """Returns whether the Markdown `source` shows as the plain `text`, spacing aside."""
    shown: list[Token] = []
    for token in parser().parse(source):
        if not token.type.startswith("paragraph"):
            shown += token.children or [token]
    if any(token.type not in ("text", "softbreak") for token in shown):
        return False
    words = "".join(token.content for token in shown).split()
    return "".join(words) == "".join(text.split())


def _fence(code: str, least: int) -> str:
    return "`" * max([least, *(len(run) + 1 for run in re.findall("`+", code))])


def code_span(code: str) -> str:
    padding = " " if "`" in code else ""
    return f"{_fence(code, 1)}{padding}{code}{padding}{_fence(code, 1)}"


def code_block(code: str, language: str = "") -> str:
    return f"{_fence(code, 3)}{language}\n{code}\n{_fence(code, 3)}"


def media_link(path: str, label: str = "") -> str:
    """Returns the card text that shows a picture or a sound."""
    target = _UNSAFE_IN_LINK.sub(lambda c: "".join(f"%{b:02X}" for b in c[0].encode()), path)
    return f"![{_UNSAFE_IN_LABEL.sub(' ', label).strip()}]({target})"
