"""Makes the questions that are answered in words."""

from collections.abc import Callable, Iterable

from swotup.cardtext.markdown import literal
from swotup.model.notes import AllOf, Typed, WordNote
from swotup.questions.markers.lists import ListMarker
from swotup.questions.markers.text import TextMarker
from swotup.questions.question import InputMode, Question

type Rivals = Callable[[], Iterable[str]]


def make_typed_question(note: Typed, rivals: Rivals) -> Question:
    return Question(
        prompt=note.question,
        answer=note.accepted[0],
        input_mode=InputMode.TEXT,
        marker=TextMarker(note, rivals),
        instruction=_instruction("Type the answer", note),
        model_input=note.accepted[0],
    )


def make_list_question(note: AllOf, rivals: Rivals) -> Question:
    names = [item[0] for item in note.items]
    return Question(
        prompt=note.question,
        answer="\n".join(f"- {literal(name)}" for name in names),
        input_mode=InputMode.TEXT,
        marker=ListMarker([TextMarker(Typed(accepted=item), rivals) for item in note.items]),
        instruction=_instruction(f"Type all {len(names)}, in any order, with commas", note),
        model_input=", ".join(names),
    )


def _instruction(request: str, note: WordNote) -> str:
    strict = [what for what, counts in (("case", note.case), ("accents", note.accents)) if counts]
    return f"{request}, with the right {' and '.join(strict)}" if strict else request
