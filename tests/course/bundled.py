"""The bundled course, read once for all of its tests."""

from functools import cache
from random import Random

from swotup.deckfile.read import read_deck
from swotup.model.sides import all_sides
from swotup.questions.build import make_question
from swotup.services.library.discovery import BUNDLED

PATHS = {path.stem: path for path in sorted((BUNDLED / "ml").glob("*.yaml"))}


@cache
def deck_file(deck):
    return read_deck(PATHS[deck].read_bytes())


@cache
def notes(deck=None):
    """Returns the notes of one deck, or of them all."""
    if deck is None:
        return [note for name in PATHS for note in notes(name)]
    return [entry.note for entry in deck_file(deck).entries]


def of_kind(kind):
    return [note for note in notes() if note.kind == kind]


def note(card_id):
    [found] = [note for note in notes() if note.id == card_id]
    return found


@cache
def questions(deck):
    """Returns each card's note, with one draw of its question."""
    return [
        (note, make_question(note, sides.ordinal, Random(note.id)))
        for note in notes(deck)
        for sides in all_sides(note)
    ]
