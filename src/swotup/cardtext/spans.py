"""Finds where card text is code or math, and says what a backslash escapes elsewhere."""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from typing import NamedTuple

CODE = "code"
MATH = "math"

ESCAPABLE = r"[`*$|_]|!\[|~~~?"
"""A backslash escapes these, and a list's marker. Anywhere else it is a backslash."""

_DELIMITER = re.compile(r"`+|~{3,}|\$\$?|\\[\\$()\[\]]")
_CLOSER = {r"\(": r"\)", r"\[": r"\]"}
_COMMAND = re.compile(r"\\[a-zA-Z]+(?:\{[^{}]*\})?")
_NEVER_OPENS = (r"\)", r"\]", r"\$", "\\\\")


class Span(NamedTuple):
    start: int
    end: int
    kind: str


def spans(text: str) -> list[Span]:
    """Returns the code spans, fences and math in the text, with their delimiters, in order."""
    marks = [(match.start(), match[0]) for match in _DELIMITER.finditer(text)]
    places: defaultdict[str, list[int]] = defaultdict(list)
    for at, mark in marks:
        places[mark].append(at)
    found: list[Span] = []
    for at, mark in marks:
        if mark in _NEVER_OPENS or (found and at < found[-1].end):
            continue
        closers = places[_CLOSER.get(mark, mark)]
        index = bisect_left(closers, at + len(mark))
        if index < len(closers) and (mark != "$" or _is_math(text, at, closers[index])):
            found.append(Span(at, closers[index] + len(mark), CODE if mark[0] in "`~" else MATH))
    return found


def span_at(found: list[Span], at: int) -> Span | None:
    """Returns the span that holds the character at index `at`, if any. `found` is in order."""
    if not found:
        return None
    span = found[bisect_right(found, at, key=lambda span: span.start) - 1]
    return span if span.start <= at < span.end else None


def _is_math(text: str, start: int, end: int) -> bool:
    """Returns whether two dollar signs enclose math, and not money as in `$5 or $6`."""
    if not (text[start + 1].isspace() or text[end - 1].isspace()):
        return not text[end + 1 : end + 2].isdigit()
    # With spaces inside, as in `$ x $`, it must read as a formula: not as prices or commands.
    inside, after = text[start + 1 : end], text[end + 1 : end + 3]
    if "\n" in inside or after[:1].isalnum() or not re.search(r"[^\W\d_]|[=^]", inside):
        return False
    if re.search(r"\\[a-zA-Z]{2}", inside):
        return not re.search(r"[^\W\d_]{4}", _COMMAND.sub(" ", inside))
    is_price = after.strip()[:1].isdigit() or text[max(start - 2, 0) : start].strip()[-1:].isdigit()
    shortest_word = 3 if re.search("[=^_+]", inside) else 2
    return not (is_price or re.search(rf"[^\W\d_]{{{shortest_word}}}", inside))
