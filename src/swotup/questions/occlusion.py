"""Turns one mask of an occlusion note into a question."""

from collections.abc import Callable, Iterable

from msgspec.structs import replace

from swotup.cardtext.markdown import media_link
from swotup.model.masks import asked_mask, mask_answer, mask_place, overlay
from swotup.model.notes import Occlusion, Typed
from swotup.questions.question import Question
lazy from swotup.questions.typed import make_typed_question, text_to_type


def make_occlusion_question(
    note: Occlusion, ordinal: int, rivals: Callable[[], Iterable[str]]
) -> Question:
    """Returns the question of one mask. It is typed only if the mask has a label to type."""
    mask = asked_mask(note, ordinal)
    picture = media_link(note.picture, mask_place(mask))
    prompt = f"{note.question or 'What is under the marked mask?'}\n\n{picture}"
    question = Question(prompt=prompt, answer=mask_answer(mask))
    if note.type_in and (accepted := tuple(filter(None, map(text_to_type, mask.labels)))):
        words = Typed(accepted=accepted, lenient=note.lenient, case=note.case, accents=note.accents)
        question = make_typed_question(words, rivals)
    return replace(
        question, prompt=prompt, answer=mask_answer(mask), overlay=overlay(note, ordinal)
    )
