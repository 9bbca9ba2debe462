"""Adds, changes and deletes cards in a deck's text, leaving every other character as it is.

Each result is read again, and refused unless it holds exactly the cards that it should.
"""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from swotup.deckfile import splices, write
from swotup.deckfile.quoting import inline
from swotup.deckfile.read import DeckFile, read_text, with_tags
from swotup.deckfile.splices import Splice
from swotup.model.errors import UserError
from swotup.model.notes import AnyNote

_NEWLINE = re.compile(r"\r\n|[\r\n]")
_CONTENT = re.compile(r"[\r\n][ \t]*[^\s#]")
_FILLED_LINE = re.compile(r"^(?=.)", re.MULTILINE)
_BLANK_LINE_BEFORE = re.compile(r"\n\r?\n\Z")


class Document(NamedTuple):
    """A deck's text, and what it holds. A card's position is its index in `deck.entries`."""

    text: str
    deck: DeckFile

    @property
    def notes(self) -> list[AnyNote]:
        return [entry.note for entry in self.deck.entries]


def open_text(text: str) -> Document:
    deck = read_text(text)
    if deck.broken:
        first = next(problem for problem in deck.problems if not problem.warning)
        raise UserError(f"Mend line {first.line} of the deck first: {first.message}")
    return Document(text, deck)


def append(document: Document, notes: Sequence[AnyNote], source: str = "") -> Document:
    """`source` is the notes as a YAML list, if they are to be spelled in a certain way."""
    if not notes:
        return document
    wanted = document.notes + [with_tags(note, document.deck.last_tags) for note in notes]
    *preferred, last = _additions(document, notes, source)
    for splice in preferred:
        try:
            return _confirmed(document, [splice], wanted)
        except _Misread:
            continue
    return _confirmed(document, [last], wanted)


def replace(document: Document, changes: Mapping[int, AnyNote]) -> Document:
    entries, wanted = document.deck.entries, document.notes
    found: list[Splice] = []
    for position, note in changes.items():
        found += splices.rewriting(document.text, entries[position], note)
        wanted[position] = with_tags(note, entries[position].deck_tags)
    return _confirmed(document, found, wanted) if found else document


def delete(document: Document, positions: Collection[int]) -> Document:
    entries, gone = document.deck.entries, set(positions)
    found = [splices.removal(document.text, entries[position]) for position in gone]
    wanted = [note for position, note in enumerate(document.notes) if position not in gone]
    return _confirmed(document, found, wanted)


def excerpt(document: Document, positions: Sequence[int]) -> Document:
    """Those cards as a list of their own, each with the tags that it had from its deck."""
    entries = [document.deck.entries[position] for position in positions]
    listed = open_text("".join(splices.source(document.text, entry) for entry in entries))
    return replace(listed, dict(enumerate(entry.note for entry in entries)))


class _Misread(UserError):
    """Another way of writing the change may work."""


def _additions(document: Document, notes: Sequence[AnyNote], source: str) -> Iterator[Splice]:
    """Ways to add the notes, best first."""
    text, holder = document.text, document.deck.holder
    items = holder.children if holder else None
    plain = source in ("", "".join(map(write.note_text, notes))) if source else True
    if holder is None and not _CONTENT.search("\n" + text):
        yield _insertion(text, len(text), "cards:\n" + _listed(notes, source, "  ", True))
    elif holder is not None and not items and holder.key:
        start = text.index(":", holder.start) + 1
        body = _listed(notes, source, "  ", True)
        if items is None:
            yield _insertion(text, splices.line_end(text, holder), body)
        else:
            yield Splice(start, holder.end, "\n" + body.removesuffix("\n"))
    elif holder is not None and items and not holder.flow:
        end = splices.line_end(text, items[-1])
        if not holder.is_map:
            start = splices.dash_line(text, items[-1])
            spaced = len(items) < 2 or bool(
                _BLANK_LINE_BEFORE.search(text[max(0, start - 3) : start])
            )
            indent = text[start : text.index("-", start)]
            yield _insertion(text, end, "\n" * spaced + _listed(notes, source, indent, spaced))
        elif plain and all(write.fields(note).keys() == {"question", "answer"} for note in notes):
            margin = splices.margin_of(text, items[-1])
            pairs = ({inline(note.question): write.fields(note)["answer"]} for note in notes)
            yield _insertion(
                text, end, "".join(f"{margin}{write.pairs(p, margin)}\n" for p in pairs)
            )
    if holder is None and _CONTENT.search("\n" + text) and not document.deck.entries:
        yield _insertion(text, len(text), "\ncards:\n" + _listed(notes, source, "  ", True))
    yield _insertion(text, len(text), "---\n" + _listed(notes, source, "", True))


def _listed(notes: Sequence[AnyNote], source: str, indent: str, spaced: bool) -> str:
    if source:
        return _FILLED_LINE.sub(indent, source)
    return ("\n" * spaced).join(write.note_text(note, indent) for note in notes)


def _insertion(text: str, line_end: int, lines: str) -> Splice:
    """After that line, or at the very end if only comments follow it."""
    if _CONTENT.search(text, line_end):
        return Splice(line_end, line_end, "\n" + lines.removesuffix("\n"))
    return Splice(len(text), len(text), ("\n" if text[-1:] not in "\r\n" else "") + lines)


def _confirmed(document: Document, changes: Iterable[Splice], wanted: list[AnyNote]) -> Document:
    text, pieces, done = document.text, [], 0
    newline = match[0] if (match := _NEWLINE.search(text)) else "\n"
    for start, end, new in sorted(changes, key=lambda splice: splice[:2]):
        pieces += [text[done:start], new.replace("\n", newline)]
        done = end
    text = "".join([*pieces, text[done:]])
    result = Document(text, read_text(text))
    before, after = (_errors(each.deck) for each in (document, result))
    if result.notes == wanted and not result.deck.broken and len(after) <= len(before):
        return result
    known = set(before)
    new_errors = [message for message in after if message not in known]
    if new_errors and not result.deck.broken:
        raise UserError(f"Not saved: {new_errors[0]}")
    raise _Misread("Not saved: the deck's layout cannot take this change. Make it in your editor.")


def _errors(deck: DeckFile) -> list[str]:
    return [problem.message for problem in deck.problems if not problem.warning]
