"""Turns cards of every kind into the basic kinds that other programs have."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from random import Random
from typing import NamedTuple

from swotup.errors import UserError
from swotup.exchange.result import omission
from swotup.model.card import Card
from swotup.model.notes import (
    AnyNote,
    Cloze,
    Code,
    Flashcard,
    Formula,
    Occlusion,
    Parts,
    Solver,
    Typed,
)
from swotup.questions.build import make_question
from swotup.questions.question import INSTRUCTIONS, InputMode, Question

type BasicNote = Flashcard | Typed | Cloze
"""The kinds that other programs have too."""

INSTANCES = 3


class ExportedNote(NamedTuple):
    note: BasicNote
    cards: Sequence[Card]
    """The siblings that it stands for."""
    instance: int = 0
    """Counts the worked instances of a calculation."""


def export_notes(
    cards: Iterable[Card], left_out: list[str], *, with_masks: bool = False
) -> Iterator[ExportedNote]:
    """Yields the notes to export for cards in deck order, and adds what is lost to `left_out`."""
    for _, family in groupby(cards, lambda card: (card.deck, card.position)):
        siblings = list(family)
        first = siblings[0]
        try:
            if isinstance(first.note, Occlusion) and with_masks:
                # To Anki it is a cloze, whose fields the writer makes from the cards' own note.
                yield ExportedNote(Cloze(text="", tags=first.note.tags), siblings)
                continue
            if isinstance(first.note, Occlusion):
                for card in siblings:
                    question = make_question(card.note, card.ordinal, Random(0))
                    yield ExportedNote(_flashcard(card.note, question), [card])
                raise UserError("each mask went as a flashcard, with the picture uncovered")
            for instance, note in enumerate(_basic_notes(first.note, first.id)):
                yield ExportedNote(note, siblings, instance)
            if first.note.plot:
                raise UserError("the card went without its plot")
        except UserError as error:
            left_out.append(omission(f"{first.deck}, line {first.line}", first.question, error))


def _basic_notes(note: AnyNote, card_id: str) -> list[BasicNote]:
    """Returns the note itself if it is basic, and otherwise flashcards of its questions."""
    if isinstance(note, Flashcard | Typed | Cloze):
        return [note]
    # Seeded by the card, so that a later export updates the same instances.
    rng = Random(card_id)
    wanted = INSTANCES if isinstance(note, Solver | Formula | Parts) else 1
    made: dict[str, BasicNote] = {}
    for _ in range(2 * wanted):
        if len(made) < wanted:
            card = _flashcard(note, make_question(note, 0, rng))
            made.setdefault(card.question, card)
    return list(made.values())


def _flashcard(note: AnyNote, question: Question) -> Flashcard:
    front = [question.prompt]
    if question.options:
        front.append(INSTRUCTIONS[question.input_mode].on_flashcard)
        # An option such as "A and B" names the others by their letters.
        lettered = question.input_mode != InputMode.ORDER
        front.append(
            "\n".join(
                f"{chr(ord('A') + place)}) {text}" if lettered and place < 26 else f"- {text}"
                for place, text in enumerate(question.options)
            )
        )
    elif not isinstance(note, Code):
        front.append(f"({question.instruction})" if question.instruction else "")
    return Flashcard(
        question="\n\n".join(filter(None, front)),
        answer=question.answer,
        hint=question.hint,
        explanation="\n\n".join(filter(None, [*question.steps, question.explanation])),
        tags=note.tags,
    )
