"""Adds, changes and deletes cards in a deck's text, leaving every other character as it is.

Each result is read again, and refused unless it holds exactly the cards that it should.
"""

import re
from collections import defaultdict, deque
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from swotup.deckfile import splices, write
from swotup.deckfile.kinds import note_fields
from swotup.deckfile.lessons import ParsedLesson
from swotup.deckfile.options import with_options, without_options
from swotup.deckfile.quoting import inline
from swotup.deckfile.read import DeckFile, read_text, with_tags
from swotup.deckfile.splices import Splice
from swotup.deckfile.yaml_tree import Node
from swotup.errors import UserError
from swotup.model.notes import AnyNote, Lesson

_NEWLINE = re.compile(r"\r\n|[\r\n]")
_CONTENT = re.compile(r"[\r\n][ \t]*[^\s#]")
_FILLED_LINE = re.compile(r"^(?=.)", re.MULTILINE)


class Document(NamedTuple):
    """A deck's text, and what it holds. A card's position is its index in `deck.entries`."""

    text: str
    deck: DeckFile

    @property
    def notes(self) -> list[AnyNote]:
        return [entry.note for entry in self.deck.entries]


def open_text(text: str) -> Document:
    """Reads a deck's text for editing. A syntax error raises `UserError`."""
    deck = read_text(text)
    if deck.broken:
        first = next(problem for problem in deck.problems if not problem.warning)
        raise UserError(f"Fix line {first.line} of the deck first: {first.message}")
    return Document(text, deck)


def append(document: Document, notes: Sequence[AnyNote], source: str = "") -> Document:
    """Adds notes at the end of the deck. `source`, if given, is the YAML list to write for them."""
    if not notes:
        return document
    tags, options = document.deck.last_tags, document.deck.last_options
    notes = [without_options(note, options) for note in notes]
    if source and options:
        source = replace(open_text(source), dict(enumerate(notes))).text
    wanted = document.notes + [with_options(with_tags(note, tags), options) for note in notes]
    *preferred, last = _ways_to_append(document, notes, source)
    for splice in preferred:
        try:
            return _apply_and_verify(document, [splice], wanted)
        except _Misread:
            continue
    return _apply_and_verify(document, [last], wanted)


def replace(document: Document, changes: Mapping[int, AnyNote]) -> Document:
    """Rewrites the notes at the given positions."""
    entries, wanted = document.deck.entries, document.notes
    found: list[Splice] = []
    for position, note in changes.items():
        entry = entries[position]
        found += splices.rewrite(document.text, entry, note)
        own = with_tags(splices.own_note(entry, note), entry.deck_tags)
        wanted[position] = with_options(own, entry.deck_options)
    return _apply_and_verify(document, found, wanted) if found else document


def delete(document: Document, positions: Collection[int]) -> Document:
    entries, gone = document.deck.entries, set(positions)
    found = [splices.removal(document.text, entries[position]) for position in gone]
    wanted = [note for position, note in enumerate(document.notes) if position not in gone]
    return _apply_and_verify(document, found, wanted)


def put_lessons(document: Document, lessons: Iterable[tuple[int, Lesson]]) -> Document:
    """Writes each lesson over the one with its title, or else above the note at its position.

    A deck that is not a list of cards, one under another, has no place for them.
    """
    text, entries = document.text, document.deck.entries
    by_title = defaultdict[str, deque[ParsedLesson]](deque)
    for parsed in document.deck.lessons:
        by_title[parsed.lesson.title].append(parsed)
    found = []
    for position, lesson in lessons:
        old = by_title[lesson.title].popleft() if by_title[lesson.title] else None
        entry = entries[min(position, len(entries) - 1)]
        parent = entry.parent
        if (old and old.lesson == lesson) or parent is None or parent.flow or parent.is_map:
            continue
        node = old.node if old else entry.node
        start, end = splices.dash_line(text, node), splices.line_end(text, node)
        item = write.lesson_text(lesson, text[start : text.index("-", start)])
        if old:
            found.append(Splice(start, end, item.removesuffix("\n")))
        elif position < len(entries):
            found.append(Splice(start, start, f"{item}\n"))
        else:
            found.append(Splice(end, end, "\n\n" + item.removesuffix("\n")))
    return _apply_and_verify(document, found, document.notes) if found else document


def excerpt(document: Document, positions: Sequence[int]) -> Document:
    """Returns these cards as a deck of their own, each with its deck's tags and options."""
    entries = [document.deck.entries[position] for position in positions]
    listed = open_text("".join(splices.item_text(document.text, entry) for entry in entries))
    return replace(listed, dict(enumerate(entry.note for entry in entries)))


class _Misread(UserError):
    """The changed text does not read back as wanted. Another way of writing it may work."""


def _ways_to_append(document: Document, notes: Sequence[AnyNote], source: str) -> Iterator[Splice]:
    """Yields splices that would add the notes, best first."""
    text, parent = document.text, document.deck.parent
    if parent is None:
        if not document.deck.entries:
            yield _insertion(text, len(text), "cards:\n" + _list_text(notes, source, "  "))
    elif parent.children is None:
        yield _insertion(text, splices.line_end(text, parent), _list_text(notes, source, "  "))
    elif parent.key and not parent.children:
        lines = "\n" + _list_text(notes, source, "  ").removesuffix("\n")
        yield Splice(text.index(":", parent.start) + 1, parent.end, lines)
    elif not parent.flow:
        more = _more_pairs if parent.is_map else _more_items
        if lines := more(text, parent.children, notes, source):
            yield _insertion(text, splices.line_end(text, parent.children[-1]), lines)
    yield _insertion(text, len(text), "---\n" + _list_text(notes, source, ""))


def _more_items(text: str, items: list[Node], notes: Sequence[AnyNote], source: str) -> str:
    """Returns the notes as list items, indented and spaced as the last card is."""
    start = splices.dash_line(text, items[-1])
    is_spaced = len(items) < 2 or text.endswith(("\n\n", "\n\r\n"), 0, start)
    gap = "\n" if is_spaced else ""
    return gap + _list_text(notes, source, text[start : text.index("-", start)], gap)


def _more_pairs(text: str, pairs: list[Node], notes: Sequence[AnyNote], source: str) -> str:
    """Returns the notes as `question: answer` lines, or "" if one holds more than that."""
    cards = [note_fields(note) for note in notes]
    if any(card.keys() != {"question", "answer"} for card in cards):
        return ""
    if source and source != "".join(map(write.note_text, notes)):
        return ""
    margin = splices.margin_of(text, pairs[-1])
    lines = (write.pairs({inline(card["question"]): card["answer"]}, margin) for card in cards)
    return "".join(f"{margin}{line}\n" for line in lines)


def _list_text(notes: Sequence[AnyNote], source: str, indent: str, gap: str = "\n") -> str:
    if source:
        return _FILLED_LINE.sub(indent, source)
    return gap.join(write.note_text(note, indent) for note in notes)


def _insertion(text: str, line_end: int, lines: str) -> Splice:
    """Returns a splice that adds lines after `line_end`, or last if only comments follow."""
    if _CONTENT.search(text, line_end):
        return Splice(line_end, line_end, "\n" + lines.removesuffix("\n"))
    return Splice(len(text), len(text), ("\n" if text[-1:] not in "\r\n" else "") + lines)


def _apply_and_verify(
    document: Document, changes: Iterable[Splice], wanted: list[AnyNote]
) -> Document:
    """Returns the changed deck. Raises `UserError` unless it reads back as `wanted`."""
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
