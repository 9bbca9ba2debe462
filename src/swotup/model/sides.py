"""The cards that a note gives, with both sides as written."""

import re
from typing import NamedTuple, assert_never

from swotup.model.notes import (
    AllOf,
    AnyNote,
    Choice,
    Cloze,
    Code,
    Expression,
    Flashcard,
    Formula,
    Number,
    Occlusion,
    Order,
    Parts,
    Solver,
    Typed,
    YamlValue,
)
lazy from swotup.cardtext import cloze
lazy from swotup.cardtext.markdown import media_link
lazy from swotup.model.masks import asked_mask, mask_answer, masks_by_ordinal

REVERSED = 1

_PLACEHOLDER = re.compile(r"\{\{([^{}\n]+)\}\}")


class Sides(NamedTuple):
    ordinal: int
    """0, or REVERSED for the way back, or the number of a cloze gap or a mask."""
    front: str
    back: str


def all_sides(note: AnyNote) -> list[Sides]:
    """Returns the sides of each card that the note gives."""
    match note:
        case Flashcard() if note.reverse:
            return [card_sides(note, 0), card_sides(note, REVERSED)]
        case Cloze():
            return [card_sides(note, number) for number in cloze.numbers(note.text)]
        case Occlusion():
            return [card_sides(note, number) for number in sorted(masks_by_ordinal(note))]
        case (
            Flashcard()
            | Typed()
            | AllOf()
            | Code()
            | Choice()
            | Order()
            | Number()
            | Solver()
            | Formula()
            | Parts()
            | Expression()
        ):
            return [card_sides(note, 0)]
        case _:
            assert_never(note)


def card_sides(note: AnyNote, ordinal: int) -> Sides:
    """Returns the front and back of one of a note's cards. Card keys are hashes of these."""
    front = note.question
    match note:
        case Flashcard() if ordinal == REVERSED:
            front, back = note.answer, note.question
        case Flashcard():
            back = note.answer
        case Cloze():
            front = f"{front}\n{cloze.blank(note.text, ordinal)}".lstrip("\n")
            back = ", ".join(cloze.answers(note.text, ordinal))
        case Occlusion():
            front = f"{front}\n{media_link(note.picture)}".lstrip("\n")
            back = mask_answer(asked_mask(note, ordinal))
        case Typed() | Code():
            back = note.accepted[0]
        case AllOf():
            back = ", ".join(item[0] for item in note.items)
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
        case Parts():
            # Two problems may share a stem, so the parts' questions belong to the front.
            sides = [one for part in note.parts for one in all_sides(part.note)]
            front = "\n".join([front, *(one.front for one in sides)])
            back = "; ".join(one.back for one in sides)
        case Expression():
            back = note.expression
        case _:
            assert_never(note)
    return Sides(ordinal, front, back)


def title(note: AnyNote, ordinal: int) -> str:
    """Returns what a list shows for a card: its front, or a description of its calculation."""
    if isinstance(note, Solver) and not note.question:
        words = (note.ask.replace("_", " "), note.solver.replace("-", " "), _flat(note.fixed))
        subject, *details = dict.fromkeys(filter(None, words))
        return f"Calculate: {subject}" + (f" ({', '.join(details)})" if details else "")
    front = card_sides(note, ordinal).front
    if isinstance(note, Occlusion):
        return f"Mask {ordinal}: {front}"
    return _PLACEHOLDER.sub(r"<\1>", front) if isinstance(note, Formula | Parts) else front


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
        case Occlusion():
            own = (media_link(note.picture), *(text for mask in note.masks for text in mask.labels))
        case Typed() | Code():
            own = note.accepted
        case AllOf():
            own = tuple(name for item in note.items for name in item)
        case Parts():
            own = tuple(searchable_text(part.note) for part in note.parts)
        case Choice():
            own = note.choices
        case Order() | Number() | Solver() | Formula() | Expression():
            own = (card_sides(note, 0).back,)
        case _:
            assert_never(note)
    return "\n".join(filter(None, (note.question, *own, note.hint, note.explanation)))
