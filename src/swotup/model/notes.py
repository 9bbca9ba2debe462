"""Notes: the entries of a deck, as written. A note gives one card, or several siblings."""

from typing import Any, TypeAlias

from msgspec import Struct, json

Tree: TypeAlias = Any
"""A value as typed in a deck: text, or lists and maps of it."""


class Curve(Struct, frozen=True, omit_defaults=True):
    """A formula in x, or listed points, which are joined unless `dots` is set."""

    label: str
    formula: str = ""
    points: tuple[tuple[float, float], ...] = ()
    dots: bool = False


class Plot(Struct, frozen=True, omit_defaults=True):
    curves: tuple[Curve, ...]
    x: tuple[float, float] | None = None
    y: tuple[float, float] | None = None
    x_label: str = ""
    y_label: str = ""


class Note(Struct, frozen=True, kw_only=True, omit_defaults=True, tag_field="kind", tag=str.lower):
    question: str = ""
    id: str = ""
    tags: tuple[str, ...] = ()
    hint: str = ""
    explanation: str = ""
    plot: Plot | None = None

    @property
    def kind(self) -> str:
        return str(self.__struct_config__.tag)


class Flashcard(Note, frozen=True, kw_only=True):
    answer: str
    reverse: bool = False


class Cloze(Note, frozen=True, kw_only=True):
    """`question` is an optional line above the text."""

    text: str


class Typed(Note, frozen=True, kw_only=True):
    accepted: tuple[str, ...]
    reject: tuple[str, ...] = ()
    case: bool = False
    accents: bool = False


class Code(Note, frozen=True, kw_only=True):
    accepted: tuple[str, ...]


class Choice(Note, frozen=True, kw_only=True):
    choices: tuple[str, ...]
    answers: tuple[str, ...]


class Order(Note, frozen=True, kw_only=True):
    items: tuple[str, ...]


class Number(Note, frozen=True, kw_only=True):
    number: Tree
    tolerance: str = ""
    unit: str = ""


class Solver(Note, frozen=True, kw_only=True):
    solver: str
    ask: str = ""
    fixed: dict[str, Tree] = {}


class Given(Struct, frozen=True, omit_defaults=True):
    """How one input of a formula card is drawn: from a range, or from a list."""

    low: str = ""
    high: str = ""
    step: str = ""
    size: tuple[str, ...] = ()
    one_of: tuple[Tree, ...] = ()


class Slip(Struct, frozen=True):
    formula: str
    say: str


class Formula(Note, frozen=True, kw_only=True):
    formula: str
    given: dict[str, Given] = {}
    require: tuple[str, ...] = ()
    steps: dict[str, str] = {}
    mistakes: tuple[Slip, ...] = ()
    tolerance: str = ""
    unit: str = ""


CALCULATIONS = ("number", "solver", "formula")

AnyNote: TypeAlias = Flashcard | Cloze | Typed | Code | Choice | Order | Number | Solver | Formula

decode_note = json.Decoder(AnyNote).decode


def encode_note(note: AnyNote) -> str:
    return json.encode(note).decode()
