"""Turns a deck file into what the index keeps of it."""

from collections.abc import Iterable, Set
from typing import NamedTuple

from swotup.cardtext import cloze
from swotup.deckfile.identity.keys import ParsedCard, key_and_fingerprint
from swotup.deckfile.read import Check, DeckFile, read_deck, read_text
from swotup.model.card import Problem
from swotup.model.notes import CALCULATIONS, AnyNote, Cloze, Lesson, encode_note
from swotup.model.search_index import searchable
from swotup.model.sides import Sides, all_sides, card_sides
from swotup.questions.validate import validate
from swotup.services.library.discovery import Source


class ParsedDeck(NamedTuple):
    source: Source
    title: str
    description: str
    problems: tuple[Problem, ...]
    broken: bool
    """Whether a syntax error may be hiding some of its cards."""
    cards: list[ParsedCard]
    lessons: list[tuple[int, Lesson]]
    """Each with the position of the first note below it."""


def parse_file(data: bytes | str, check: Check = validate) -> DeckFile:
    """Parses what `discovery.read_bytes` returned. An unreadable file gives a broken deck."""
    if isinstance(data, str):
        return DeckFile(problems=[Problem(1, data)], broken=True)
    return read_deck(data, check)


def parse_source(source: Source, already_validated: Set[str] = frozenset()) -> DeckFile:
    """Parses and validates a deck, except for bundled calculations and those encoded in the set."""
    is_bundled = source.is_bundled

    def check(note: AnyNote) -> list[str]:
        # Calculations are slow to validate, and their checks are slow to import.
        if note.kind in CALCULATIONS and (is_bundled or encode_note(note) in already_validated):
            return []
        return validate(note)

    if is_bundled and isinstance(source.data, bytes):
        # The course is UTF-8, and loading the detector of encodings would delay the first start.
        return read_text(source.data.decode(errors="replace"), check)
    return parse_file(source.data, check)


def _siblings(note: AnyNote) -> tuple[int, Iterable[Sides]]:
    """Returns the number of a note's cards, and their sides: a cloze's singly, to save memory."""
    if isinstance(note, Cloze):
        numbers = cloze.numbers(note.text)
        return len(numbers), (card_sides(note, number) for number in numbers)
    siblings = all_sides(note)
    return len(siblings), siblings


def expand_notes(source: Source, file: DeckFile) -> ParsedDeck:
    """Returns the deck with each of its notes turned into cards."""
    cards = []
    for position, parsed in enumerate(file.entries):
        note = parsed.note
        (siblings, each_sides), encoded, text = _siblings(note), encode_note(note), searchable(note)
        for rank, sides in enumerate(each_sides):
            key, fingerprint = key_and_fingerprint(source.name, note, sides)
            card = ParsedCard(
                key=key,
                fingerprint=fingerprint,
                deck=source.name,
                line=parsed.line,
                position=position,
                ordinal=sides.ordinal,
                siblings=siblings,
                rank=rank,
                note=encoded,
                text=text,
            )
            cards.append(card)
    problems = tuple(file.problems)
    lessons = [(parsed.position, parsed.lesson) for parsed in file.lessons]
    return ParsedDeck(source, file.title, file.description, problems, file.broken, cards, lessons)
