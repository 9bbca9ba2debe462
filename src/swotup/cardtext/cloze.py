"""Anki's gaps: `{{c1::answer}}`, `{{c1::answer::hint}}`, `{{c1,2::shared}}`, and gaps in gaps."""

import re
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import NamedTuple

from swotup.cardtext.spans import CODE, MATH, Span, span_at, spans
from swotup.errors import UserError

MAX_CHARACTERS = 100_000
MAX_DEPTH = 20
MAX_GAPS = 1000
MAX_NUMBER = 500

WORDS = "words"
"""Inside math, the argument of \\text."""

_OPEN = r"\{\{[cC](?P<numbers>[0-9]+(?:, ?[0-9]+)*)::"
OPENING = re.compile(_OPEN)
_PLAIN_TOKEN = re.compile(_OPEN + r"|::|\}")
# A `::` between square brackets is a slice, as in a[::-1].
_TOKEN = re.compile(
    _OPEN + r"|::|[{}]|\\[\\}]|\\\{(?!\{[cC][0-9])|\[[-\w, :]{0,20}::[-\w, :]{0,20}\]"
)
_IN_WORDS = re.compile(r"\\text\w*\{(?:[^{}]|\{\{[^{}]*\}\})*+$")


class Gap(NamedTuple):
    numbers: tuple[int, ...]
    parts: tuple[str | Gap, ...]
    hint: str = ""
    within: str = ""
    """What the gap lies in: spans.CODE, spans.MATH, WORDS or ""."""


type Parts = tuple[str | Gap, ...]


class _Unclosed(UserError):
    pass


class _OpenGap:
    """A gap whose end has not been reached."""

    def __init__(self, numbers: tuple[int, ...], start: int, span: Span | None) -> None:
        self.numbers, self.start, self.span = numbers, start, span
        self.parts: list[str | Gap] = []
        self.braces = 0
        self.separators: list[tuple[int, Span | None]] = []

    def close(self, text: str, start: int, end: int) -> Gap:
        """Returns the finished gap, whose last stretch of text is text[start:end]."""
        cuts = (
            at
            for at, span in self.separators
            if at >= start and (span is None or span.start < self.start or span.end > end)
        )
        cut = next(cuts, end)
        parts = tuple(filter(None, [*self.parts, text[start:cut]]))
        within = self.span.kind if self.span and self.span.end > end else ""
        if within == MATH and _IN_WORDS.search(text, max(self.start - 200, 0), self.start):
            within = WORDS
        return Gap(self.numbers, parts, text[cut + 2 : end].strip(), within)


# Enough for a deck, whose clozes are all checked before any is indexed.
@lru_cache(maxsize=512)
def parse(text: str) -> Parts:
    """Splits a cloze into its stretches of text and its gaps, in order."""
    if len(text) > MAX_CHARACTERS:
        raise UserError(f"a cloze holds at most {MAX_CHARACTERS:,} characters. Split it.")
    try:
        return _parse(text, _TOKEN, spans(text))
    except _Unclosed:
        # A lone brace or backtick may be the answer. Then, as in Anki, the first }} ends the gap.
        return _parse(text, _PLAIN_TOKEN, [])


def _parse(text: str, tokens: re.Pattern[str], protected: list[Span]) -> Parts:
    stack = [_OpenGap((), 0, None)]
    done = count = 0
    for match in tokens.finditer(text):
        at, token, gap = match.start(), match[0], stack[-1]
        if at < done:
            continue
        span = span_at(protected, at)
        if match["numbers"]:
            count += 1
            if count > MAX_GAPS or len(stack) > MAX_DEPTH:
                raise UserError(
                    f"a cloze holds at most {MAX_GAPS:,} gaps, nested {MAX_DEPTH} deep. Split it."
                )
            gap.parts.append(text[done:at])
            stack.append(_OpenGap(_numbers(match["numbers"]), at, span))
            done = match.end()
        elif not gap.numbers or (span and span.kind == CODE and span is not gap.span):
            continue
        elif token == "{":
            gap.braces += 1
        elif token == "}" and gap.braces:
            gap.braces -= 1
        elif token == "::" and not gap.braces:
            gap.separators.append((at, span))
        elif text.startswith("}}", at):
            stack.pop()
            stack[-1].parts.append(gap.close(text, done, at))
            done = at + 2
    if len(stack) > 1:
        start = stack[-1].start
        opening = " ".join(text[start : start + 30].split())
        raise _Unclosed(f'the gap that starts "{opening}" is not closed. End it with }}}}.')
    return tuple(filter(None, [*stack[0].parts, text[done:]]))


def _numbers(listed: str) -> tuple[int, ...]:
    found = {int(number) if len(number) < 9 else 0 for number in listed.split(",")}
    if min(found) < 1 or max(found) > MAX_NUMBER:
        raise UserError(f"gaps are numbered from c1 to c{MAX_NUMBER}, so c{listed[:12]} is none.")
    return tuple(sorted(found))


def gaps(parts: Parts, number: int | None = None) -> Iterator[Gap]:
    """Yields every gap or, given a `number`, the outermost ones that its card hides."""
    for part in parts:
        if isinstance(part, Gap):
            if number is None or number in part.numbers:
                yield part
            if number not in part.numbers:
                yield from gaps(part.parts, number)


def render(parts: Parts, number: int = 0, show: Callable[[Gap], str] = str) -> str:
    """Returns the text with `show(gap)` for each gap of card `number`, and the others filled."""
    pieces = []
    for part in parts:
        if isinstance(part, str):
            pieces.append(part)
        elif number in part.numbers:
            pieces.append(show(part))
        else:
            text = render(part.parts, number, show)
            pieces.append(brace_latex(text) if part.within == MATH else text)
    return "".join(pieces)


def brace_latex(latex: str, command: str = "") -> str:
    """Puts LaTeX in braces, so that `\\cdot{{c1::x}}` does not become `\\cdotx`.

    It stays bare if it spans cells of a matrix or holds half of a pair, as braces cannot.
    """
    pairs = (("{", "}"), (r"\left", r"\right"), (r"\begin", r"\end"))
    marks = re.findall(r"\\[a-z]+|\\.|[{}&]", latex)
    spans_cells = ("&" in marks or "\\\\" in marks) and r"\begin" not in marks
    if spans_cells or any(marks.count(a) != marks.count(b) for a, b in pairs):
        return latex
    return f"{{{command}{{{latex}}}}}" if command else f"{{{latex}}}"


class _Layout(NamedTuple):
    filled: list[str]
    """Each part of a cloze as text, with its gaps filled."""
    parts_by_number: dict[int, set[int]]


@lru_cache(maxsize=16)
def _layout(text: str) -> _Layout:
    """Returns what the cards of one cloze share, so that each need not go through every gap."""
    parts = parse(text)
    parts_by_number: dict[int, set[int]] = {}
    for index, part in enumerate(parts):
        for gap in gaps((part,)):
            for number in gap.numbers:
                parts_by_number.setdefault(number, set()).add(index)
    return _Layout([render((part,)) for part in parts], parts_by_number)


def numbers(text: str) -> tuple[int, ...]:
    """Returns the gap numbers in a cloze, ascending. Each gives one card."""
    return tuple(sorted(_layout(text).parts_by_number))


def placeholder(gap: Gap) -> str:
    """Returns `[...]`, or the gap's hint in brackets."""
    return f"[{gap.hint or '...'}]"


def blank(text: str, number: int) -> str:
    """Returns the text with a placeholder in each gap of card `number`."""
    parts, layout = parse(text), _layout(text)
    pieces = layout.filled.copy()
    for index in layout.parts_by_number.get(number, ()):
        pieces[index] = render((parts[index],), number, placeholder)
    return "".join(pieces)


def hidden_gaps(text: str, number: int) -> list[Gap]:
    """Returns the gaps that card `number` hides, in order."""
    parts, indexes = parse(text), sorted(_layout(text).parts_by_number.get(number, ()))
    return list(gaps(tuple(parts[index] for index in indexes), number))


def answers(text: str, number: int) -> list[str]:
    """Returns the text that each gap of card `number` hides."""
    return [render(gap.parts) for gap in hidden_gaps(text, number)]
