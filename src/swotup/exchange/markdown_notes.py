"""Markdown notes with `Q:`, `A:` and `C:` lines, as hashcards and repeater keep them."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import NamedTuple

from swotup.cardtext.spans import span_at, spans
from swotup.errors import UserError
from swotup.exchange.media_collector import MediaCollector, folder_finder
from swotup.exchange.result import (
    ImportData,
    ImportedNote,
    TableOptions,
    check_count,
    check_length,
    omission,
    validated,
)
from swotup.exchange.source import ImportSource
from swotup.model.notes import AnyNote, Cloze, Flashcard

SUFFIXES = (".md", ".markdown")

_LABELS = {"q": "Q", "question": "Q", "a": "A", "answer": "A", "c": "C"}
_LABEL = re.compile(r" {0,3}(\*\*)?(q|a|c|question|answer)(?:\*\*)? ?[:：](?(1)(?:\*\*)?)", re.I)
_ANY_CARD = re.compile(rf"^{_LABEL.pattern}", re.IGNORECASE | re.MULTILINE)
_FRONT_MATTER = re.compile(r"\s*(---|\+\+\+)[ \t]*\n((?:(?!\1)[^\n]*\n){0,100})\1[ \t]*(?:\n|\Z)")
_FENCE = re.compile(r"\s*(`{3,}(?=[^`]*$)|~{3,})")
_RULE = re.compile(r"(?:-{3,}|\*{3,}|_{3,})\s*")
_HEADING = re.compile(r"#{1,6} \S")
_COMMENT = re.compile(r"\s*<!--.*-->\s*")
_ONE_LINE = re.compile(r"(?:[-*+] )?([^\s:].*?)(?<!:)::(?!:)(.*)")
_BRACKET = re.compile(r"\\[\[\]]|!?\[|\]\(?")


class _Part(NamedTuple):
    label: str
    """Q, A, C, or "" for other notes."""
    line: int
    lines: list[str]

    def text(self) -> str:
        return "\n".join(map(str.rstrip, self.lines)).strip()


def recognises(source: ImportSource) -> bool:
    """Returns whether the file is named as Markdown, or has Q: and A: lines and is not CSV."""
    if source.options != TableOptions() or source.suffix == ".csv":
        return False
    return source.suffix in SUFFIXES or {"Q", "A"} <= _labels_in(source.text)


def read(source: ImportSource) -> ImportData:
    """Reads the cards of one Markdown file."""
    imported = ImportData()
    _add_notes(source.text, imported, MediaCollector(imported, folder_finder(source.path.parent)))
    return imported


def read_folder(source: ImportSource) -> ImportData:
    """Reads each Markdown file in a folder as a deck, as hashcards does."""
    folder = source.path
    files = sorted(
        path
        for path in folder.rglob("*")
        if path.suffix.lower() in SUFFIXES
        and path.is_file()
        and not any(part.startswith(".") for part in path.relative_to(folder).parts)
    )
    if not files:
        raise UserError("this folder holds no Markdown notes. Name a file in it.")
    imported = ImportData()
    collectors: dict[Path, MediaCollector] = {}
    for done, path in enumerate(files):
        source.progress(done, len(files))
        name, file = path.relative_to(folder), replace(source, path=path)
        try:
            if not _has_cards(file.text):
                raise UserError("it has no Q: or C: lines.")
        except UserError as error:
            imported.left_out.append(f"{name}: {error}")
            continue
        if path.parent not in collectors:
            collectors[path.parent] = MediaCollector(imported, folder_finder(path.parent, folder))
        deck = (folder.resolve().name, *name.with_suffix("").parts)
        _add_notes(file.text, imported, collectors[path.parent], deck, str(name))
        imported.remarks += file.remarks
    return imported


def _labels_in(text: str) -> set[str]:
    return {_LABELS[match[2].lower()] for match in _ANY_CARD.finditer(text, 0, 100_000)}


def _has_cards(text: str) -> bool:
    return bool(_labels_in(text) & {"Q", "C"}) or "::" in text


def _add_notes(
    text: str,
    imported: ImportData,
    collector: MediaCollector,
    deck: tuple[str, ...] = (),
    file: str = "",
) -> None:
    """Adds the text's cards to `imported`. `file` names it in the report, if several are read."""
    parts = list(_parts(text))
    for before, part, after in zip([None, *parts], parts, [*parts[1:], None], strict=False):
        if part.label == "A" and before and before.label == "Q":
            continue
        try:
            answer = after.text() if after and after.label == "A" else ""
            note = _note(part.label, part.text(), answer, collector)
            imported.entries.append(ImportedNote(validated(note), deck))
        except UserError as error:
            place = f"{file}, line {part.line}" if file else f"Line {part.line}"
            imported.left_out.append(omission(place, part.text(), error))
    check_count(len(imported.entries), "notes")


def _note(label: str, text: str, answer: str, collector: MediaCollector) -> AnyNote:
    check_length(len(text) + len(answer))
    if label == "C":
        return Cloze(text=collector.relink(_with_gaps(text)))
    if not label:
        raise UserError("it is not under a Q:, an A: or a C:")
    if label == "A" or not text:
        raise UserError("it has no question")
    if not answer:
        raise UserError("it has no answer")
    return Flashcard(question=collector.relink(text), answer=collector.relink(answer))


def _parts(text: str) -> Iterator[_Part]:
    """Splits the text at its labels, rules and headings."""
    matter = _FRONT_MATTER.match(text)
    start = matter.end() if matter and not _has_cards(matter[2]) else 0
    lines = text[start:].split("\n")
    first_line = text.count("\n", 0, start) + 1
    last_fence = max((i for i, line in enumerate(lines) if _FENCE.match(line)), default=0)
    part, fence, blank = _Part("", first_line, []), "", True
    for index, line in enumerate(lines):
        if fence:
            closing = line.strip()
            fence = "" if closing.startswith(fence) and not closing.strip(fence[0]) else fence
            part.lines.append(line)
            continue
        if _COMMENT.fullmatch(line):
            continue
        label = _label(line, part.label)
        if not label and (sides := _one_line_card(line, part.label)):
            if part.label or part.text():
                yield part
            yield _Part("Q", first_line + index, [sides[0]])
            yield _Part("A", first_line + index, [sides[1]])
            part = _Part("", first_line + index + 1, [])
            continue
        ends = _RULE.fullmatch(line) or (blank and part.label != "Q" and _HEADING.match(line))
        opens = not part.label and not part.lines and line.strip()
        if label or ends or opens:
            if part.label or part.text():
                yield part
            part = _Part(label, first_line + index, [])
            if label:
                line = _LABEL.sub("", line, count=1).lstrip()
            elif ends:
                line = ""
        if line or part.lines:
            part.lines.append(line)
        blank = not line.strip()
        # A fence that nothing closes must not swallow the cards below it.
        if index < last_fence and (opening := _FENCE.match(line)):
            fence = opening[1]
    if part.label or part.text():
        yield part


def _label(line: str, current: str) -> str:
    """Returns the label that starts a new part on this line, or "" if the current part goes on."""
    # `a: the slope` within an answer, and the path `C:\Users`, start nothing.
    match = _LABEL.match(line)
    if not match or line.startswith("\\", match.end()):
        return ""
    label = _LABELS[match[2].lower()]
    if match[2] in ("a", "c") and current and (current, label) != ("Q", "A"):
        return ""
    if current == "A" == label or ((current, label) == ("Q", "C") and "[" not in line):
        return ""
    return label


def _one_line_card(line: str, current: str) -> tuple[str, str] | None:
    """Returns the sides of a `question::answer` line. Within a card, `std::map` is code."""
    found = _ONE_LINE.fullmatch(line) if "::" in line and "{{" not in line else None
    if not found or current == "Q" or (current and not found[1].rstrip().endswith("?")):
        return None
    in_span = any(span.start < found.end(1) < span.end for span in spans(line))
    return None if in_span else (found[1], found[2])


def _with_gaps(text: str) -> str:
    """Turns square brackets into gaps, other than those of code, math, links and pictures."""
    gaps = _gaps(text, in_spans=False) or _gaps(text, in_spans=True)
    pieces, done, numbers = [], 0, count(1)
    for start, end in gaps:
        answer = text[start + 1 : end - 1].strip()
        if "`" not in answer and "$" not in answer:
            # A word joiner keeps two colons from starting a hint.
            answer = answer.replace("::", ":\u2060:")
        pieces += [text[done:start], f"{{{{c{next(numbers)}::{answer}}}}}"]
        done = end
    joined = "".join([*pieces, text[done:]])
    return joined if "$" in joined or "`" in joined else re.sub(r"\\([\[\]])", r"\1", joined)


def _gaps(text: str, *, in_spans: bool) -> list[tuple[int, int]]:
    """Returns where each bracketed gap starts and ends; with `in_spans`, in code and math too."""
    protected = [] if in_spans else [s for s in spans(text) if text[s.start] != "\\"]
    found, opened = [], []
    for match in _BRACKET.finditer(text):
        if match[0][0] == "\\" or span_at(protected, match.start()):
            continue
        if match[0].endswith("["):
            opened.append(match)
        elif opened:
            opener = opened.pop()
            is_link = opener[0] == "![" or _is_address(text, match)
            if not opened and not is_link and text[opener.end() : match.start()].strip():
                found.append((opener.start(), match.start() + 1))
    return found


def _is_address(text: str, closer: re.Match[str]) -> bool:
    """Returns whether an address follows: `[docs](intro.md)` is a link, but `[f](x)` a gap."""
    return bool(re.match(r"\]\([^\s()]*(?:://|\.\w|#)", text[closer.start() : closer.end() + 200]))
