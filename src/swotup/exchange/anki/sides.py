"""A template as the two programs that make a card's question and its answer."""

import re

from swotup.errors import UserError
from swotup.exchange.anki import hidden_css, template
from swotup.exchange.anki.database import NoteType
from swotup.exchange.anki.template import Program, Slot

NO_OCCLUSION = "image occlusion cannot be shown in a terminal"

_LOGO = re.compile(r"""<a\s[^<>{]*>\s*<img\s[^<>{]*>\s*</a>""", re.IGNORECASE)
_MARKDOWN_SCRIPT = re.compile(r"markdown-?it|\bmarked[.(]|showdown", re.IGNORECASE)


def programs(note_type: NoteType, ordinal: int) -> tuple[Program, Program]:
    if ordinal not in note_type.templates:
        raise UserError("its note type has lost the template of this card")
    if {"Question Mask", "Answer Mask"} <= set(note_type.fields):
        raise UserError(NO_OCCLUSION)
    front, back = (_LOGO.sub("", side) for side in note_type.templates[ordinal][:2])
    if _MARKDOWN_SCRIPT.search(front + back):
        front, back = (side.replace("<pre>{{", "<pre markdown>{{") for side in (front, back))
    whole, answering = template.parse(front), template.parse(back)
    try:
        asking = template.parse(hidden_css.visible(front, note_type.css))
    except UserError:
        return whole, answering
    asked = template.field_names(asking)
    if asked.isdisjoint(note_type.fields) or _has_gaps(whole) != _has_gaps(asking):
        # The question itself is hidden until a script has prepared it.
        return whole, answering
    unshown = template.field_names(whole) - asked - template.field_names(answering)
    for name in note_type.fields:
        if name in unshown:
            answering += ["<div>", Slot(name, ()), "</div>"]
    return asking, answering


def _has_gaps(program: Program) -> bool:
    return any(isinstance(step, Slot) and "cloze" in step.filters for step in program)
