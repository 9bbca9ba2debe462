"""Cards of every kind as questions and answers, for programs that know no other."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from random import Random
from typing import NamedTuple

from swotup.errors import UserError
from swotup.exchange.result import omission
from swotup.model.card import Card
from swotup.model.notes import AnyNote, Cloze, Code, Flashcard, Formula, Solver, Typed
from swotup.questions.build import make_question
from swotup.questions.question import InputMode, Question

INSTANCES = 3

_INSTRUCTIONS = {
    InputMode.PICK_SEVERAL: "Pick all that apply.",
    InputMode.ORDER: "Put these in order.",
}


class ExportedNote(NamedTuple):
    note: Flashcard | Typed | Cloze
    cards: Sequence[Card]
    """The siblings that it stands for."""
    instance: int = 0
    """Counts the worked instances of a calculation."""


def export_notes(cards: Iterable[Card], left_out: list[str]) -> Iterator[ExportedNote]:
    """The cards must be in deck order."""
    for _, family in groupby(cards, lambda card: (card.deck, card.position)):
        siblings = list(family)
        first = siblings[0]
        try:
            for instance, note in enumerate(_plain_notes(first.note, first.id)):
                yield ExportedNote(note, siblings, instance)
            if first.note.plot:
                raise UserError("the card went without its plot")
        except UserError as error:
            left_out.append(omission(f"{first.deck}, line {first.line}", first.question, error))


def _plain_notes(note: AnyNote, card_id: str) -> list[Flashcard | Typed | Cloze]:
    if isinstance(note, Flashcard | Typed | Cloze):
        return [note]
    # Seeded by the card, so that a later export updates the same instances.
    rng, wanted = Random(card_id), INSTANCES if isinstance(note, Solver | Formula) else 1
    made: dict[str, Flashcard | Typed | Cloze] = {}
    for _ in range(2 * wanted):
        if len(made) < wanted:
            card = _flashcard(note, make_question(note, 0, rng))
            made.setdefault(card.question, card)
    return list(made.values())


def _flashcard(note: AnyNote, question: Question) -> Flashcard:
    front = [question.prompt]
    if question.options:
        front.append(_INSTRUCTIONS.get(question.entry, ""))
        # An option such as "A and B" names the others by their letters.
        lettered = question.entry != InputMode.ORDER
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
