"""The log. Progress is these events and nothing else, so their fields are a stored format."""

from datetime import date
from typing import Annotated, Any, TypeAlias

from msgspec import Meta, Struct

from swotup.model.grade import Grade
from swotup.model.notes import AnyNote

# Events come from other computers too, so what could break a replay is bounded.
Day: TypeAlias = Annotated[int, Meta(ge=1, le=date(9000, 1, 1).toordinal())]
Count: TypeAlias = Annotated[int, Meta(ge=0, le=10**9)]


class Body(Struct, frozen=True, omit_defaults=True, tag_field="kind", tag=str.lower):
    @property
    def kind(self) -> str:
        return str(self.__struct_config__.tag)


class Review(Body, frozen=True):
    grade: Grade
    duration_ms: Annotated[int, Meta(ge=0, lt=2**32)] = 0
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

    due_day: Day | None
    interval_days: Count = 0
    ease_thousandths: Count = 2500
    lapses: Count = 0


class ExamSet(Body, frozen=True):
    """Takes the place of any earlier exam with the same `decks`."""

    decks: tuple[str, ...]
    """Sorted names of decks and folders; none means all that are not hidden."""
    day: Day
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
    id: Annotated[int, Meta(ge=0, le=2**63 - 1)]
    """63 random bits."""
    at_ms: Annotated[int, Meta(ge=-(2**62), le=2**62)]
    """UTC, and later than the subject's previous event."""
    day: Day
    """The ordinal of the local study day."""
    subject: str
    """The id of the card, or of whatever else the event is about."""
    body: AnyBody
