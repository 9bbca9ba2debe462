"""A template as the two parse_sides that make a card's question and its answer."""

import re

from swotup.errors import UserError
from swotup.exchange.anki import hidden_css, template
from swotup.exchange.anki.database import NoteType
from swotup.exchange.anki.template import Program, Slot

NO_OCCLUSION = "image occlusion comes in only as Anki's own note type, from an .apkg"

_LOGO = re.compile(r"""<a\s[^<>{]*>\s*<img\s[^<>{]*>\s*</a>""", re.IGNORECASE)
_MARKDOWN_SCRIPT = re.compile(r"markdown-?it|\bmarked[.(]|showdown", re.IGNORECASE)


def parse_sides(note_type: NoteType, anki_ordinal: int) -> tuple[Program, Program]:
    """Parses a card's two templates. Fields that the front hides are moved to the back."""
    if anki_ordinal not in note_type.templates:
        raise UserError("its note type has lost the template of this card")
    if {"Question Mask", "Answer Mask"} <= set(note_type.fields):
        raise UserError(NO_OCCLUSION)
    card = note_type.templates[anki_ordinal]
    front, back = _LOGO.sub("", card.question), _LOGO.sub("", card.answer)
    if _MARKDOWN_SCRIPT.search(front + back):
        front, back = (side.replace("<pre>{{", "<pre markdown>{{") for side in (front, back))
    whole, answer = template.parse(front), template.parse(back)
    try:
        question = template.parse(hidden_css.without_hidden(front, note_type.css))
    except UserError:
        return whole, answer
    asked = template.field_names(question)
    if asked.isdisjoint(note_type.fields) or _has_gaps(whole) != _has_gaps(question):
        # The question itself is hidden until a script has prepared it.
        return whole, answer
    unshown = template.field_names(whole) - asked - template.field_names(answer)
    for name in note_type.fields:
        if name in unshown:
            answer += ["<div>", Slot(name, ()), "</div>"]
    return question, answer


def _has_gaps(program: Program) -> bool:
    return any(isinstance(step, Slot) and "cloze" in step.filters for step in program)
