"""What the card form's boxes hold, and the note that they make."""

from typing import Any, NamedTuple

from msgspec.structs import asdict

from swotup.deckfile.read import read_note
from swotup.deckfile.values import split_tags
from swotup.deckfile.write import fields, pairs
from swotup.display.safe import clean
from swotup.errors import UserError
from swotup.model import notes
from swotup.model.notes import AnyNote
from swotup.questions.validate import validate

FLASHCARD, BOTH_WAYS, CLOZE, TYPED = "Flashcard", "Both ways", "Cloze", "Typed"
CHOICE, ORDER, NUMBER, YAML = "Choice", "Order", "Number", "YAML"

_EXTRAS = {
    "explanation": "Explanation (optional)",
    "hint": "Hint (optional)",
    "tags": "Tags (optional)",
}
LABELS = {
    FLASHCARD: {"question": "Question", "answer": "Answer", **_EXTRAS},
    BOTH_WAYS: {"question": "Front", "answer": "Back", **_EXTRAS},
    CLOZE: {"question": "Text with {{c1::gaps}}", **_EXTRAS},
    TYPED: {"question": "Question", "answer": "Accepted answers, one a line", **_EXTRAS},
    CHOICE: {
        "question": "Question",
        "answer": "Right choices, one a line",
        "wrong": "Wrong choices, one a line",
        **_EXTRAS,
    },
    ORDER: {"question": "Question", "answer": "Items in order, one a line", **_EXTRAS},
    NUMBER: {"question": "Question", "answer": "Number, such as 0.25 or 2/3", **_EXTRAS},
    YAML: {"yaml": "The card, as in a deck file"},
}
"""The boxes that each kind shows."""


class Incomplete(UserError):
    def __init__(self, kind: str, box: str) -> None:
        super().__init__(f'Fill in "{LABELS[kind][box].split(",")[0]}".')
        self.box = box


class FormValues(NamedTuple):
    kind: str = FLASHCARD
    question: str = ""
    answer: str = ""
    wrong: str = ""
    explanation: str = ""
    hint: str = ""
    tags: str = ""
    yaml: str = ""


def as_yaml(note: AnyNote) -> FormValues:
    return FormValues(YAML, yaml=pairs(fields(note), ""))


def boxes_for(note: AnyNote) -> FormValues:
    """As YAML, unless the boxes of its kind would give the very same note back."""
    # One tag with a space in it needs a comma after it, or it would be read as two.
    tags = ", ".join(note.tags) + "," * (len(note.tags) == 1 and " " in note.tags[0])
    boxes = FormValues(
        FLASHCARD, note.question, explanation=note.explanation, hint=note.hint, tags=tags
    )
    match note:
        case notes.Flashcard():
            boxes = boxes._replace(
                kind=BOTH_WAYS if note.reverse else FLASHCARD, answer=note.answer
            )
        case notes.Cloze():
            boxes = boxes._replace(kind=CLOZE, question=note.text)
        case notes.Typed():
            boxes = boxes._replace(kind=TYPED, answer="\n".join(note.accepted))
        case notes.Choice():
            wrong = "\n".join(choice for choice in note.choices if choice not in note.answers)
            boxes = boxes._replace(kind=CHOICE, answer="\n".join(note.answers), wrong=wrong)
        case notes.Order():
            boxes = boxes._replace(kind=ORDER, answer="\n".join(note.items))
        case notes.Number(number=str(number)):
            boxes = boxes._replace(kind=NUMBER, answer=number)
    boxes = FormValues(*map(clean, boxes))
    return boxes if _build(boxes, note) == note else as_yaml(note)


def note_from(boxes: FormValues, base: AnyNote | None = None) -> AnyNote:
    """What has no box, such as a plot or a tolerance, is taken from `base`."""
    for box in ("question", "answer", "wrong", "yaml"):
        if box in LABELS[boxes.kind] and not getattr(boxes, box).strip():
            if box == "wrong" and len(_lines(boxes.answer)) > 1:
                continue
            raise Incomplete(boxes.kind, box)
    if boxes.kind == YAML:
        return read_note(boxes.yaml)
    note = _build(boxes, base)
    for fault in validate(note):
        raise UserError(fault[:1].upper() + fault[1:])
    return note


def sketch(boxes: FormValues, base: AnyNote | None = None) -> AnyNote:
    """The note so far, which need not be valid."""
    return read_note(boxes.yaml) if boxes.kind == YAML else _build(boxes, base)


def _build(boxes: FormValues, base: AnyNote | None) -> AnyNote:
    question, answer, listed = _tidy(boxes.question), _tidy(boxes.answer), _lines(boxes.answer)
    kind: type[AnyNote] = notes.Flashcard
    own: dict[str, Any] = {"answer": answer, "reverse": boxes.kind == BOTH_WAYS}
    if boxes.kind == CLOZE:
        kind, own = notes.Cloze, {"text": question}
        question = base.question if isinstance(base, notes.Cloze) else ""
    elif boxes.kind == TYPED:
        kind, own = notes.Typed, {"accepted": listed}
    elif boxes.kind == CHOICE:
        before = base.choices if isinstance(base, notes.Choice) else ()
        choices = _in_order_of(before, listed + _lines(boxes.wrong))
        kind, own = notes.Choice, {"choices": choices, "answers": listed}
    elif boxes.kind == ORDER:
        kind, own = notes.Order, {"items": listed}
    elif boxes.kind == NUMBER:
        kind, own = notes.Number, {"number": answer}
    kept = asdict(base) if base else {}
    common = {
        **{name: value for name, value in kept.items() if name in kind.__struct_fields__},
        "question": question,
        "explanation": _tidy(boxes.explanation),
        "hint": _tidy(boxes.hint),
        "tags": split_tags(boxes.tags),
    }
    return kind(**common | own)


def _in_order_of(before: tuple[str, ...], choices: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(sorted(choices, key=lambda text: (*before, text).index(text)))


def _tidy(text: str) -> str:
    """The first of several lines keeps its indentation, which matters in code."""
    text = text.rstrip().lstrip("\n")
    return text if "\n" in text else text.lstrip()


def _lines(text: str) -> tuple[str, ...]:
    return tuple(filter(None, map(str.strip, text.split("\n"))))
