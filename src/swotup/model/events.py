"""The log. Progress is these events and nothing else, so their fields are a stored format."""

from datetime import date
from typing import Annotated, Any, TypeAlias

from msgspec import Meta, Struct

from swotup.model.grade import Grade
from swotup.model.notes import AnyNote


class Body(Struct, frozen=True, omit_defaults=True, tag_field="kind", tag=str.lower):
    @property
    def kind(self) -> str:
        return str(self.__struct_config__.tag)


class Review(Body, frozen=True):
    grade: Grade
    duration_ms: int = 0
    practice: bool = False
    """Leaves the schedule alone."""
    typed: str = ""
    mistake: str = ""
    """The short name of a recognised mistake."""
    draw: dict[str, Any] = {}


class Undo(Body, frozen=True):
    target: int
    """The id of an event with the same subject."""


class Suspend(Body, frozen=True):
    suspended: bool


class Reset(Body, frozen=True):
    pass


class Renamed(Body, frozen=True):
    key: str
    """The key of the card's new wording or place; it now means the subject."""


class Seeded(Body, frozen=True):
    """The schedule that another program had reached. It overrules the reviews before it."""

    due_day: int | None
    interval_days: int = 0
    ease_thousandths: int = 2500
    lapses: int = 0


class ExamSet(Body, frozen=True):
    """Takes the place of any earlier exam with the same `decks`."""

    decks: tuple[str, ...]
    """Sorted names of decks and folders; none means all that are not hidden."""
    day: Annotated[int, Meta(ge=1, le=date.max.toordinal())]
    minutes_per_day: Annotated[float, Meta(gt=0, le=24 * 60)]


class ExamCleared(Body, frozen=True):
    decks: tuple[str, ...]


class Fitted(Body, frozen=True):
    """FSRS's weights for this student. The latest count, so that all computers agree."""

    weights: Annotated[tuple[float, ...], Meta(min_length=21, max_length=21)]


class QuizItem(Struct, frozen=True):
    """It holds the note itself, so that a past exam reads the same after its cards change."""

    card: str
    deck: str
    variant: int
    note: AnyNote
    draw: dict[str, Any]


class QuizSet(Body, frozen=True):
    """A mock exam's paper. Its other events have the same subject."""

    items: tuple[QuizItem, ...]
    seed: str
    request: str
    """Tells whether a later command asks for the same cards."""
    wanted: int
    """The number of questions asked for; the decks may have held fewer."""
    minutes: float = 0


class QuizAnswer(Body, frozen=True):
    index: int
    typed: str
    flagged: bool
    elapsed_ms: int


class QuizMark(Body, frozen=True):
    index: int
    right: bool
    mistake: str = ""


class QuizEnd(Body, frozen=True):
    elapsed_ms: int


AnyBody: TypeAlias = (
    (Review | Undo | Suspend | Reset | Renamed | Seeded)
    | (ExamSet | ExamCleared | Fitted)
    | (QuizSet | QuizAnswer | QuizMark | QuizEnd)
)


class Event(Struct, frozen=True):
    id: int
    """63 random bits."""
    at_ms: int
    """UTC, and later than the subject's previous event."""
    day: int
    """The ordinal of the local study day."""
    subject: str
    """The id of the card, or of whatever else the event is about."""
    body: AnyBody
