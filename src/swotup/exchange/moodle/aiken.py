"""The Aiken format, as people type it: a question, lettered options, and `ANSWER: B`."""

import re
from collections.abc import Iterator
from itertools import groupby
from string import ascii_uppercase
from typing import NamedTuple

from swotup.errors import UserError
from swotup.exchange.media_collector import MediaCollector, folder_finder
from swotup.exchange.moodle import questions
from swotup.exchange.result import ImportData, ImportedNote, TableOptions, excerpt, omission
from swotup.exchange.source import ImportSource
from swotup.model.notes import Choice

_OPTION = re.compile(r"\s*+(?:[-*+] )?(?:\*\*)?\(?([A-Za-z])([.):])(?:\*\*)?(?![a-z]\.)\s*+(\S.*)")
_KEY = re.compile(
    r"^[ \t>*_-]*+(?:(?:correct |right )?(?:answers?|ans)|correct|key)[*_ ]*+[:：][*_ \t]*+(\S.*)",
    re.IGNORECASE | re.MULTILINE,
)
_FEEDBACK = re.compile(r"[\s>*_]*+(?:explanation|feedback|rationale)[*_ ]*+:[*_ ]*+", re.IGNORECASE)
_LETTERS = re.compile(r"\(?[A-Z]\)?(?:(?: *[,;&] *| and | )[A-Z])*\.?", re.IGNORECASE)
_LABEL = re.compile(r"\s*+(?:#+ )?(?:\*\*)?(?:q|question) ?[0-9]*(?:[:.)]|$)(?:\*\*)?\s*", re.I)
_NUMBER = re.compile(r"\s*+(?:#+ |(?=[0-9]))(?:[0-9]{1,4}[.)]\s+)?")
_DIVIDER = re.compile(r"#{1,6} |[-*_]{3,}\s*$")
_FENCE = re.compile(r"\s*+(?:```|~~~)")
_MAX_WRAPPED_LINES = 3


class _Question(NamedTuple):
    start: int
    options_start: int
    end: int
    options: list[str]
    key: str
    feedback: str


def recognises(source: ImportSource) -> bool:
    """Returns whether the text has lettered options with their key, and is not a table."""
    if source.options != TableOptions() or source.suffix in (".csv", ".tsv"):
        return False
    if not _KEY.search(source.text) or source.text.startswith("#separator:"):
        return False
    return any(_questions(source.text.split("\n")))


def read(source: ImportSource) -> ImportData:
    """Reads the questions, and names each paragraph that is not part of one."""
    imported = ImportData()
    collector = MediaCollector(imported, folder_finder(source.path.parent))
    rest = enumerate(take_choices(source.text, imported, collector).split("\n"), 1)
    for filled, paragraph in groupby(rest, lambda numbered: bool(numbered[1].strip())):
        if filled:
            number, line = next(paragraph)
            reason = 'it is not a question with lettered options and an "ANSWER:" line'
            imported.left_out.append(omission(f"Line {number}", line, reason))
    return imported


def take_choices(
    text: str,
    imported: ImportData,
    collector: MediaCollector,
    deck: tuple[str, ...] = (),
    place: str = "Line",
) -> str:
    """Adds the text's questions to `imported`, and returns the text with their lines blank."""
    if not _KEY.search(text):
        return text
    lines = text.split("\n")
    for found in list(_questions(lines)):
        asked = "\n".join(lines[found.start : found.options_start]).strip()
        if label := _LABEL.match(asked) or _NUMBER.match(asked):
            asked = asked[label.end() :].strip()
        try:
            choices = tuple(map(collector.relink, found.options))
            answers = tuple(choices[index] for index in _right_places(found))
            note = Choice(question=collector.relink(asked), choices=choices, answers=answers)
            entry = questions.entry(note, found.feedback, ())
            imported.entries.append(ImportedNote(entry.note, deck))
        except UserError as error:
            imported.left_out.append(omission(f"{place} {found.start + 1}", asked, error))
        lines[found.start : found.end] = [""] * (found.end - found.start)
    return "\n".join(lines)


def _questions(lines: list[str]) -> Iterator[_Question]:
    floor = index = 0
    in_code = False
    while index < len(lines):
        in_code ^= bool(_FENCE.match(lines[index]))
        first = None if in_code else _OPTION.match(lines[index])
        options, end = _options(lines, index) if first and first[1] in "Aa" else ([], 0)
        if len(options) < 2:
            index += 1
            continue
        start, after = _question_start(lines, floor, index), _next_text(lines, end)
        if after < len(lines) and (key := _KEY.match(lines[after])):
            feedback, end = _feedback(lines, after + 1)
            yield _Question(start, index, end, options, key[1].strip("*_ \t"), feedback)
        floor = index = end


def _options(lines: list[str], start: int) -> tuple[list[str], int]:
    """Returns the options lettered in order from a line on, and the line after them."""
    options: list[str] = []
    wrapped: list[str] = []
    index = end = start
    while index < len(lines) and len(wrapped) <= _MAX_WRAPPED_LINES:
        line = lines[index]
        option, is_key = _OPTION.match(line), _KEY.match(line)
        is_next = option and ascii_uppercase.index(option[1].upper()) == len(options)
        if wrapped and (is_next or is_key):
            options[-1], wrapped, end = " ".join([options[-1], *wrapped]), [], index
        if option and is_next:
            options.append(option[3].strip())
            end = index + 1
        elif option or is_key or _LABEL.match(line) or not lines[index - 1].strip():
            break
        else:
            wrapped.append(line.strip())
        index = _next_text(lines, index + 1)
    return options, end


def _next_text(lines: list[str], start: int) -> int:
    return next((i for i in range(start, len(lines)) if lines[i].strip()), len(lines))


def _question_start(lines: list[str], floor: int, end: int) -> int:
    """Returns the line of the question's label or number, or else where its paragraph starts."""
    start, in_code, has_words, whole = end, False, False, False
    for index in reversed(range(floor, end)):
        line = lines[index]
        is_fence = bool(_FENCE.match(line))
        in_code ^= is_fence
        if in_code or is_fence:
            start = start if whole else index
        elif not line.strip():
            whole = has_words
        elif _LABEL.match(line) or (
            line.lstrip()[:1].isdigit() and _is_numbered(lines, index, floor)
        ):
            return index
        elif _DIVIDER.match(line):
            return start if has_words or line[0] != "#" else index
        elif whole and (_OPTION.match(line) or _KEY.match(line) or "::" in line):
            break
        elif not whole:
            start, has_words = index, has_words or not line.startswith(("![", "|", "$$"))
    return start


def _is_numbered(lines: list[str], index: int, floor: int) -> bool:
    """Returns whether a line is numbered as a question is, and not as a list inside one."""
    numbered = [bool(re.match(r"\s*+[0-9]{1,4}[.)]\s", line)) for line in lines[index : index + 2]]
    return numbered == [True, False] and (index == floor or not lines[index - 1].strip())


def _feedback(lines: list[str], start: int) -> tuple[str, int]:
    """Returns the explanation that follows a key, if any, and the line after it."""
    first = _next_text(lines, start)
    label = _FEEDBACK.match(lines[first]) if first < len(lines) else None
    if label is None:
        return "", start
    end = first + 1
    while end < len(lines) and lines[end].strip() and not _LABEL.match(lines[end]):
        if _OPTION.match(lines[end]):
            # No blank line comes before the next question.
            end = first + 1
            break
        end += 1
    return "\n".join(lines[first:end])[label.end() :].strip(), end


def _right_places(question: _Question) -> list[int]:
    key, options = question.key, [option.casefold() for option in question.options]
    letters = re.findall(r"\b[A-Z]\b", key.upper()) if _LETTERS.fullmatch(key) else []
    if not letters and key.casefold() in options:
        return [options.index(key.casefold())]
    if not letters and (spelled := re.match(r"\(?([A-Za-z])(?:[.):]| [-–—(])", key)):
        letters = [spelled[1].upper()]
    places = list(dict.fromkeys(map(ascii_uppercase.index, letters)))
    if not places or max(places) >= len(options):
        raise UserError(f"its answer, {excerpt(key)}, names none of its options")
    return places
