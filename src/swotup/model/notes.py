"""Notes: the entries of a deck, as written. A note gives one card, or several siblings."""

from typing import Any, Literal

from msgspec import Struct, json

type YamlValue = Any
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


class Note(Struct, frozen=True, kw_only=True, omit_defaults=True, tag_field="kind"):
    question: str = ""
    id: str = ""
    tags: tuple[str, ...] = ()
    hint: str = ""
    explanation: str = ""
    plot: Plot | None = None

    @property
    def kind(self) -> str:
        return str(self.__struct_config__.tag)


class WordNote(Note, frozen=True, kw_only=True):
    """A note whose answer may be typed in words. None stands for an option that is not set."""

    lenient: bool | None = None
    case: bool | None = None
    accents: bool | None = None


class Flashcard(WordNote, frozen=True, kw_only=True, tag="flashcard"):
    answer: str
    reverse: bool = False
    type_in: bool | None = None


class Cloze(WordNote, frozen=True, kw_only=True, tag="cloze"):
    """`question` is an optional line above the text."""

    text: str
    type_in: bool | None = None


class Typed(WordNote, frozen=True, kw_only=True, tag="typed"):
    accepted: tuple[str, ...]
    reject: tuple[str, ...] = ()


class AllOf(WordNote, frozen=True, kw_only=True, tag="list"):
    """A list to be typed in any order. Each item holds its accepted answers."""

    items: tuple[tuple[str, ...], ...]
    reject: tuple[str, ...] = ()


type ShapeForm = Literal["box", "ellipse", "polygon"]


class Shape(Struct, frozen=True, array_like=True):
    form: ShapeForm
    numbers: tuple[float, ...]
    """As shares of the picture: left, top, width and height, or a polygon's x, y, x, y..."""


class Mask(Struct, frozen=True, omit_defaults=True):
    """The shapes that one card hides."""

    shapes: tuple[Shape, ...]
    labels: tuple[str, ...] = ()
    """The answer, and then others that are accepted when typed."""
    number: int = 0
    """Its card's ordinal, if that is written."""


class Occlusion(WordNote, frozen=True, kw_only=True, tag="occlusion"):
    """A picture with a card for each mask. `picture` is a path from the deck's folder."""

    picture: str
    masks: tuple[Mask, ...]
    hide_all: bool = True
    """The other masks stay on while one is asked."""
    type_in: bool | None = None


class Code(Note, frozen=True, kw_only=True, tag="code"):
    accepted: tuple[str, ...]


class Choice(Note, frozen=True, kw_only=True, tag="choice"):
    choices: tuple[str, ...]
    answers: tuple[str, ...]


class Order(Note, frozen=True, kw_only=True, tag="order"):
    items: tuple[str, ...]


class Number(Note, frozen=True, kw_only=True, tag="number"):
    number: YamlValue
    tolerance: str = ""
    unit: str = ""
    unit_required: bool = False
    same_unit: bool = False
    sig_figs: int = 0


class Solver(Note, frozen=True, kw_only=True, tag="solver"):
    solver: str
    ask: str = ""
    fixed: dict[str, YamlValue] = {}


class Given(Struct, frozen=True, omit_defaults=True):
    """How one input of a formula card is drawn: from a range, or from a list."""

    low: str = ""
    high: str = ""
    step: str = ""
    size: tuple[str, ...] = ()
    one_of: tuple[YamlValue, ...] = ()


class MistakeRule(Struct, frozen=True):
    formula: str
    say: str


class Formula(Note, frozen=True, kw_only=True, tag="formula"):
    formula: str
    given: dict[str, Given] = {}
    require: tuple[str, ...] = ()
    steps: dict[str, str] = {}
    mistakes: tuple[MistakeRule, ...] = ()
    tolerance: str = ""
    unit: str = ""
    unit_required: bool = False
    same_unit: bool = False
    sig_figs: int = 0


class Variable(Struct, frozen=True, omit_defaults=True):
    """The values at which an expression card's formulas are compared."""

    low: str = ""
    high: str = ""
    whole: bool = False


class Expression(Note, frozen=True, kw_only=True, tag="expression"):
    """A formula or an equation, to be typed in any equal form but those in `reject`."""

    expression: str
    variables: dict[str, Variable] = {}
    mistakes: tuple[MistakeRule, ...] = ()
    reject: tuple[str, ...] = ()


class Part(Struct, frozen=True, omit_defaults=True):
    """One question of a problem. Later parts can use its answer by `name`."""

    note: AnyNote
    name: str = ""
    marks: float = 1.0


class Parts(WordNote, frozen=True, kw_only=True, tag="parts"):
    """A problem whose `question` is the stem. Its options on typing go to its parts."""

    parts: tuple[Part, ...]
    given: dict[str, Given] = {}
    require: tuple[str, ...] = ()
    steps: dict[str, str] = {}
    type_in: bool | None = None


MAX_PARTS = 26


def part_label(place: int) -> str:
    """Returns "(a)" for the first part, "(b)" for the second, and so on."""
    return f"({chr(ord('a') + place)})"


CALCULATIONS = ("parts", "number", "solver", "formula", "expression")

type AnyNote = (
    Flashcard
    | Cloze
    | Typed
    | AllOf
    | Code
    | Choice
    | Order
    | Number
    | Solver
    | Formula
    | Expression
    | Parts
    | Occlusion
)

decode_note = json.Decoder(AnyNote).decode


def encode_note(note: AnyNote) -> str:
    return json.encode(note).decode()


class Lesson(Struct, frozen=True, omit_defaults=True):
    """Reading for the cards below it in a deck. It is no note, and has no schedule."""

    title: str
    text: str = ""
    example: Solver | None = None
    """A calculation, which is shown worked."""
    plot: Plot | None = None
