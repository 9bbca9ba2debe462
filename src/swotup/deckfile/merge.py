"""Appends the whole text of one deck to another, with its comments and lessons."""

import re
from contextlib import suppress
from itertools import count

from msgspec.structs import replace

from swotup.deckfile import edit, splices
from swotup.deckfile.edit import Document
from swotup.errors import UserError
from swotup.model.notes import AnyNote, encode_note

_NEEDLESS = re.compile(r"\ufeff?(cards:|---|# yaml-language-server:.*|)\s*")


def find_twins(document: Document, other: Document) -> dict[int, int]:
    """Maps the position of each note of `other` that `document` has already to its place there."""

    def content(note: AnyNote) -> str:
        return encode_note(replace(note, tags=(), id=""))

    notes = document.notes
    free = {content(note): position for position, note in enumerate(notes)}
    twins = {}
    for position, note in enumerate(other.notes):
        twin = free.pop(content(note), None)
        if twin is not None and set(note.tags) <= set(notes[twin].tags):
            twins[position] = twin
    return twins


def append_deck(document: Document, other: Document) -> Document:
    """Returns `document` with all of `other` at its end. An id that is taken gets a number."""
    lessons = [[parsed.lesson for parsed in each.deck.lessons] for each in (document, other)]
    if not other.notes and all(lesson in lessons[0] for lesson in lessons[1]):
        return document
    other = _with_free_ids(other, {note.id for note in document.notes})
    with suppress(UserError):
        listed = edit.open_text(_as_list(other))
        if len(listed.notes) == len(other.notes) > 0:
            # Each note takes its deck's tags and options along.
            listed = edit.replace(listed, dict(enumerate(other.notes)))
            joined = edit.append(document, other.notes, listed.text)
            if [parsed.lesson for parsed in joined.deck.lessons] == lessons[0] + lessons[1]:
                return joined
    # Any layout can follow as a YAML document of its own.
    text = other.text.lstrip("\ufeff").removeprefix("---")
    joined = edit.open_text(f"{document.text.rstrip()}\n\n---\n{text}")
    if joined.notes != document.notes + other.notes:
        raise UserError("The layouts of these decks cannot be joined. Move the cards by hand.")
    return joined


def _with_free_ids(document: Document, taken: set[str]) -> Document:
    used, changes = taken | {note.id for note in document.notes}, {}
    for position, note in enumerate(document.notes):
        if note.id and note.id in taken:
            free = next(id_ for number in count(2) if (id_ := f"{note.id}-{number}") not in used)
            used.add(free)
            changes[position] = replace(note, id=free)
    return edit.replace(document, changes)


def _as_list(document: Document) -> str:
    """Returns a deck's last list of cards, unindented, below the rest of the file as comments."""
    text, parent = document.text, document.deck.parent
    if parent is None or parent.flow or parent.is_map or not parent.children:
        return ""
    start = splices.dash_line(text, parent.children[0])
    indent = text.index("-", start) - start
    above = (line for line in text[:start].splitlines() if not _NEEDLESS.fullmatch(line))
    comments = "".join(f"# {line.lstrip('\ufeff #')}\n" for line in above)
    body = re.sub(r"\r\n?", "\n", text[start:]).removesuffix("\n")
    return comments + re.sub(rf"(?m)^ {{0,{indent}}}", "", body) + "\n"
