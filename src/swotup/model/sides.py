"""The cards that a note gives, with both sides as written."""

import re
from typing import NamedTuple

from swotup.cardtext import cloze
from swotup.model.notes import (
    AnyNote,
    Choice,
    Cloze,
    Code,
    Flashcard,
    Formula,
    Number,
    Order,
    Solver,
    Typed,
    YamlValue,
)

REVERSED = 1

_PLACE = re.compile(r"\{\{([^{}\n]+)\}\}")


class Sides(NamedTuple):
    ordinal: int
    """0, or REVERSED for the way back, or the number of a cloze gap."""
    front: str
    back: str


def all_sides(note: AnyNote) -> list[Sides]:
    if type(note) is Cloze:
        return [card_sides(note, number) for number in cloze.numbers(note.text)]
    if type(note) is Flashcard and note.reverse:
        return [card_sides(note, 0), card_sides(note, REVERSED)]
    return [card_sides(note, 0)]


def card_sides(note: AnyNote, ordinal: int) -> Sides:
    front = note.question
    match note:
        case Flashcard() if ordinal == REVERSED:
            front, back = note.answer, note.question
        case Flashcard():
            back = note.answer
        case Cloze():
            front = f"{front}\n{cloze.blank(note.text, ordinal)}".lstrip("\n")
            back = ", ".join(cloze.answers(note.text, ordinal))
        case Typed() | Code():
            back = note.accepted[0]
        case Choice():
            back = ", ".join(note.answers)
        case Order():
            back = ", ".join(note.items)
        case Number():
            back = _flat(note.number)
        case Solver():
            front = front or note.solver
            back = " ".join(filter(None, (note.solver, note.ask, _flat(note.fixed))))
        case Formula():
            back = note.formula
    return Sides(ordinal, front, back)


def title(note: AnyNote, ordinal: int) -> str:
    """What a list shows: the front, or words for a calculation whose numbers are yet to come."""
    if isinstance(note, Solver) and not note.question:
        words = (note.ask.replace("_", " "), note.solver.replace("-", " "), _flat(note.fixed))
        subject, *details = dict.fromkeys(filter(None, words))
        return f"Calculate: {subject}" + (f" ({', '.join(details)})" if details else "")
    front = card_sides(note, ordinal).front
    return _PLACE.sub(r"<\1>", front) if isinstance(note, Formula) else front


def _flat(tree: YamlValue) -> str:
    if isinstance(tree, dict):
        return " ".join(f"{name}={_flat(value)}" for name, value in tree.items())
    if isinstance(tree, list | tuple):
        return f"[{', '.join(map(_flat, tree))}]"
    return str(tree)


def searchable_text(note: AnyNote) -> str:
    match note:
        case Flashcard():
            own: tuple[str, ...] = (note.answer,)
        case Cloze():
            own = (cloze.blank(note.text, -1),)
        case Typed() | Code():
            own = note.accepted
        case Choice():
            own = note.choices
        case _:
            own = (card_sides(note, 0).back,)
    return "\n".join(filter(None, (note.question, *own, note.hint, note.explanation)))
