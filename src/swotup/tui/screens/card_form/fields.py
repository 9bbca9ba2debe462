"""Converts between the card form's boxes and a note.

A new kind of note needs a case in `form_values`, where it can simply be edited as YAML. For boxes
of its own it also needs a FormKind, a row in LABELS and a case in `draft_note`.
"""

from collections.abc import Sequence
from contextlib import suppress
from enum import StrEnum
from typing import Any, NamedTuple, assert_never

from msgspec.structs import asdict, replace

from swotup.deckfile.kinds import note_fields
from swotup.deckfile.masks import write_mask
from swotup.deckfile.read import read_note
from swotup.deckfile.values import split_tags
from swotup.deckfile.write import flow, pairs
from swotup.display.safe import clean
from swotup.errors import UserError
from swotup.model import notes
from swotup.model.masks import masks_by_ordinal
from swotup.model.notes import AnyNote
from swotup.questions.validate import deep_check, validate
from swotup.tui.screens.card_form.calculations import (
    formula_boxes,
    formula_fields,
    measure_boxes,
    measure_fields,
)


class FormKind(StrEnum):
    FLASHCARD = "Flashcard"
    BOTH_WAYS = "Both ways"
    CLOZE = "Cloze"
    TYPED = "Typed"
    LIST = "List"
    CHOICE = "Choice"
    ORDER = "Order"
    NUMBER = "Number"
    FORMULA = "Formula"
    EXPRESSION = "Algebra"
    OCCLUSION = "Occlusion"
    YAML = "YAML"


_EXTRAS = {
    "explanation": "Explanation (optional)",
    "hint": "Hint (optional)",
    "tags": "Tags (optional)",
}
_MEASURE = {
    "unit": "Unit, such as N or N, required",
    "tolerance": "Tolerance: 0.5, 2% or 3 s.f.",
}
LABELS = {
    FormKind.FLASHCARD: {"question": "Question", "answer": "Answer", **_EXTRAS},
    FormKind.BOTH_WAYS: {"question": "Front", "answer": "Back", **_EXTRAS},
    FormKind.CLOZE: {"question": "Text with {{c1::gaps}}", **_EXTRAS},
    FormKind.TYPED: {"question": "Question", "answer": "Accepted answers, one a line", **_EXTRAS},
    FormKind.LIST: {
        "question": "Question",
        "answer": "Items, one a line: USA | US",
        **_EXTRAS,
    },
    FormKind.CHOICE: {
        "question": "Question",
        "answer": "Right choices, one a line",
        "wrong": "Wrong choices, one a line",
        **_EXTRAS,
    },
    FormKind.ORDER: {"question": "Question", "answer": "Items in order, one a line", **_EXTRAS},
    FormKind.NUMBER: {
        "question": "Question",
        "answer": "Number, such as 0.25 or 2/3",
        **_MEASURE,
        **_EXTRAS,
    },
    FormKind.FORMULA: {
        "question": "Question, with values as {{m}}",
        "values": "Values, a line each: m = 2 to 9",
        "answer": "Formula, such as m * v^2 / 2",
        **_MEASURE,
        "mistakes": "Mistakes, as formula: remark",
        **_EXTRAS,
    },
    FormKind.EXPRESSION: {
        "question": "Question",
        "answer": "Answer, such as x^2/2 or F = ma",
        **_EXTRAS,
    },
    FormKind.OCCLUSION: {
        "picture": "Picture, which F3 chooses",
        "masks": "Masks, which Ctrl+G draws",
        "question": "Question (optional)",
        **_EXTRAS,
    },
    FormKind.YAML: {"yaml": "The card, as in a deck file"},
}
"""The boxes that each kind shows."""
BOXES = (
    "picture",
    "masks",
    "question",
    "values",
    "answer",
    "wrong",
    *_MEASURE,
    "mistakes",
    *_EXTRAS,
    "yaml",
)
"""All the boxes, from the top down."""
KINDS_WITH_TYPE_IN = (FormKind.FLASHCARD, FormKind.BOTH_WAYS, FormKind.CLOZE, FormKind.OCCLUSION)


class Incomplete(UserError):
    def __init__(self, kind: FormKind, box: str) -> None:
        super().__init__(f'Fill in "{LABELS[kind][box].split(",")[0]}".')
        self.box = box


class FormValues(NamedTuple):
    kind: FormKind = FormKind.FLASHCARD
    question: str = ""
    answer: str = ""
    wrong: str = ""
    explanation: str = ""
    hint: str = ""
    tags: str = ""
    yaml: str = ""
    values: str = ""
    unit: str = ""
    tolerance: str = ""
    mistakes: str = ""
    picture: str = ""
    masks: str = ""
    type_in: bool | None = None


def as_yaml(note: AnyNote) -> FormValues:
    return FormValues(FormKind.YAML, yaml=pairs(note_fields(note), ""))


def form_values(note: AnyNote) -> FormValues:
    """Returns the form's values for a note: as YAML, unless boxes give the very same note back."""
    question, answer, wrong = note.question, "", ""
    own: dict[str, str] = {}
    match note:
        case notes.Flashcard():
            kind, answer = FormKind.BOTH_WAYS if note.reverse else FormKind.FLASHCARD, note.answer
        case notes.Cloze():
            kind, question = FormKind.CLOZE, note.text
        case notes.Typed():
            kind, answer = FormKind.TYPED, "\n".join(note.accepted)
        case notes.AllOf():
            kind, answer = FormKind.LIST, "\n".join(map(" | ".join, note.items))
        case notes.Choice():
            kind, answer = FormKind.CHOICE, "\n".join(note.answers)
            wrong = "\n".join(choice for choice in note.choices if choice not in note.answers)
        case notes.Expression():
            kind, answer = FormKind.EXPRESSION, note.expression
        case notes.Order():
            kind, answer = FormKind.ORDER, "\n".join(note.items)
        case notes.Number() if isinstance(note.number, str):
            kind, answer, own = FormKind.NUMBER, note.number, measure_boxes(note)
        case notes.Formula():
            kind, answer = FormKind.FORMULA, note.formula
            own = measure_boxes(note) | formula_boxes(note)
        case notes.Occlusion():
            kind = FormKind.OCCLUSION
            own = {"picture": note.picture, "masks": masks_text(note.masks)}
        case notes.Number() | notes.Code() | notes.Parts() | notes.Solver():
            return as_yaml(note)
        case _:
            assert_never(note)
    tags = ", ".join(note.tags)
    if len(note.tags) == 1 and " " in tags:
        tags += ","  # Without a comma, it would be read as two tags.
    own |= {"question": question, "answer": answer, "wrong": wrong, "tags": tags}
    own |= {"explanation": note.explanation, "hint": note.hint}
    texts = {box: clean(text) for box, text in own.items()}
    boxes = FormValues(kind, type_in=getattr(note, "type_in", None), **texts)
    with suppress(UserError):
        if draft_note(boxes, note) == note:
            return boxes
    return as_yaml(note)


def note_from(boxes: FormValues, base: AnyNote | None = None, *, thorough: bool = False) -> AnyNote:
    """Returns the valid note that the boxes hold. What has no box is taken from `base`.

    With `thorough`, its numbers are drawn many times, as `check` does.
    """
    first = ("picture", "masks") if boxes.kind == FormKind.OCCLUSION else ("question",)
    for box in (*first, "answer", "wrong", "yaml"):
        if box in LABELS[boxes.kind] and not getattr(boxes, box).strip():
            if box == "wrong" and len(_lines(boxes.answer)) > 1:
                continue
            raise Incomplete(boxes.kind, box)
    note = draft_note(boxes, base)
    # YAML is validated as it is read.
    if boxes.kind != FormKind.YAML:
        for fault in validate(note) or (deep_check(note) if thorough else []):
            raise UserError(fault[:1].upper() + fault[1:])
    return note


def draft_note(boxes: FormValues, base: AnyNote | None = None) -> AnyNote:
    """Returns the note typed so far, which need not be valid unless it is YAML."""
    answer, listed = _tidy(boxes.answer), _lines(boxes.answer)

    def build(note_class: type[AnyNote], **own: Any) -> AnyNote:
        kept = asdict(base) if base else {}
        common = {
            **{name: kept[name] for name in note_class.__struct_fields__ if name in kept},
            "question": _tidy(boxes.question),
            "explanation": _tidy(boxes.explanation),
            "hint": _tidy(boxes.hint),
            "tags": split_tags(boxes.tags),
        }
        if boxes.kind in KINDS_WITH_TYPE_IN:
            common["type_in"] = boxes.type_in
        return note_class(**common | own)

    match boxes.kind:
        case FormKind.FLASHCARD | FormKind.BOTH_WAYS:
            return build(notes.Flashcard, answer=answer, reverse=boxes.kind == FormKind.BOTH_WAYS)
        case FormKind.CLOZE:
            heading = base.question if isinstance(base, notes.Cloze) else ""
            return build(notes.Cloze, text=_tidy(boxes.question), question=heading)
        case FormKind.TYPED:
            return build(notes.Typed, accepted=listed)
        case FormKind.LIST:
            items = (_lines(line.replace("|", "\n")) for line in listed)
            return build(notes.AllOf, items=tuple(filter(None, items)))
        case FormKind.CHOICE:
            before = base.choices if isinstance(base, notes.Choice) else ()
            choices = _in_order_of(before, listed + _lines(boxes.wrong))
            return build(notes.Choice, choices=choices, answers=listed)
        case FormKind.ORDER:
            return build(notes.Order, items=listed)
        case FormKind.NUMBER:
            return build(notes.Number, number=answer, **measure_fields(boxes.unit, boxes.tolerance))
        case FormKind.FORMULA:
            own = formula_fields(_lines(boxes.values), _lines(boxes.mistakes), base)
            own |= measure_fields(boxes.unit, boxes.tolerance)
            return build(notes.Formula, formula=answer, **own)
        case FormKind.EXPRESSION:
            return build(notes.Expression, expression=answer)
        case FormKind.OCCLUSION:
            picture, masks = boxes.picture.strip(), typed_masks(boxes.masks)
            return build(notes.Occlusion, picture=picture, masks=masks)
        case FormKind.YAML:
            return read_note(boxes.yaml)
        case _:
            assert_never(boxes.kind)


def masks_text(masks: Sequence[notes.Mask]) -> str:
    """Returns masks as a deck spells them, one a line. Each with no label gets its number."""
    ordinals = masks_by_ordinal(notes.Occlusion(picture="", masks=tuple(masks)))
    numbered = (mask if mask.labels else replace(mask, number=n) for n, mask in ordinals.items())
    return "\n".join(flow(write_mask(mask)) for mask in numbered)


def typed_masks(text: str) -> tuple[notes.Mask, ...]:
    """Reads what `masks_text` writes."""
    if not text.strip():
        return ()
    note = read_note(f"{{picture: a.png, masks: [{',\n '.join(_lines(text))}]}}")
    return note.masks if isinstance(note, notes.Occlusion) else ()


def _in_order_of(before: tuple[str, ...], choices: tuple[str, ...]) -> tuple[str, ...]:
    """Sorts the choices as they stood `before`, with new ones last."""
    return tuple(sorted(choices, key=lambda text: (*before, text).index(text)))


def _tidy(text: str) -> str:
    """Strips the text, but keeps the indentation of the first of several lines, for code."""
    text = text.rstrip().lstrip("\n")
    return text if "\n" in text else text.lstrip()


def _lines(text: str) -> tuple[str, ...]:
    return tuple(filter(None, map(str.strip, text.split("\n"))))
