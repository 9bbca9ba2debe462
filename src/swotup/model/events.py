"""The events of the log. Progress is these and nothing else, so tags and fields are stored."""

from datetime import date
from typing import Annotated, Any

from msgspec import Meta, Struct, field

from swotup.model.clock import DayNumber
from swotup.model.notes import AnyNote
from swotup.model.state import Grade
from swotup.model.wording import Wording

# Events come from other computers too, so what could break a replay is bounded.
type _Day = Annotated[DayNumber, Meta(ge=1, le=date(9000, 1, 1).toordinal())]
type _Count = Annotated[int, Meta(ge=0, le=10**9)]

NEW_CARDS_SUBJECT = "new cards"

RULES_VERSION = 2
"""Version 1 is SM-2 wholly as published. 2 has Anki's Hard, Easy and credit for late passes."""


class Payload(Struct, frozen=True, omit_defaults=True, tag_field="kind", gc=False):
    @property
    def kind(self) -> str:
        return str(self.__struct_config__.tag)


class Review(Payload, frozen=True, tag="review"):
    grade: Grade
    duration_ms: Annotated[int, Meta(ge=0, lt=2**32)] = 0
    practice: bool = False
    """Leaves the schedule alone."""
    typed: str = ""
    mistake: str = ""
    """The short name of a recognised mistake."""
    draw: dict[str, Any] = {}
    wording: Wording | None = None
    """What was studied, unless the card's earlier events tell already."""
    clock_ms: Annotated[int, Meta(ge=-(2**62), le=2**62)] = 0
    """What the clock said, if `at_ms` had to be much later to follow a misdated event."""
    rules: Annotated[int, Meta(ge=1, le=255)] = 1
    """The version of the rules that it was made under, so that an upgrade moves no due date."""


class Undo(Payload, frozen=True, tag="undo"):
    target: int
    """The id of an event with the same subject."""


class Suspend(Payload, frozen=True, tag="suspend"):
    suspended: bool


class Reset(Payload, frozen=True, tag="reset"):
    pass


class Buried(Payload, frozen=True, tag="buried"):
    until_day: _Day | None
    """None brings the card back."""


class DueSet(Payload, frozen=True, tag="dueset"):
    day: _Day
    only_later: bool = False
    """A postponement, which yields to a later due day, as from a review on another computer."""


class NewCardsPaused(Payload, frozen=True, tag="paused"):
    until_day: _Day
    decks: tuple[str, ...]


class Renamed(Payload, frozen=True, tag="renamed"):
    key: str
    """The key of the card's new wording or place; it now means the subject."""
    inferred: bool = False
    """Worked out from the files, so it does not hold while both cards are in their decks."""


class Edited(Payload, frozen=True, tag="edited"):
    """A computer saw the text of a studied card change."""

    before: Wording
    after: Wording


class Accepted(Payload, frozen=True, tag="accepted"):
    """The student wrote this wording, or chose to keep the schedule without studying it."""

    wording: Wording


class LessonRead(Payload, frozen=True, tag="lessonread"):
    """A lesson was shown. It is known by a card under it, so that it follows a renamed deck."""

    title: str
    card: str


class ScheduleImported(Payload, frozen=True, tag="seeded"):
    """The schedule that another program had reached. It overrules the reviews before it."""

    due_day: _Day | None
    interval_days: _Count = 0
    ease_thousandths: _Count = 2500
    lapses: _Count = 0


class MemoryImported(Payload, frozen=True, tag="memory"):
    """FSRS's memory of a card at the first review of a log that lacks its start."""

    stability_days: Annotated[float, Meta(ge=0.001, le=36_500)]
    difficulty: Annotated[float, Meta(ge=1, le=10)]


class ExamSet(Payload, frozen=True, tag="examset"):
    """An exam was set. It replaces any earlier exam with the same `decks`."""

    decks: tuple[str, ...]
    """Sorted names of decks and folders; none means all that are not hidden."""
    day: _Day
    minutes_per_day: Annotated[float, Meta(gt=0, le=24 * 60)]
    chosen_decks: tuple[str, ...] = ()
    """If the exam has followed renamed decks: what `decks` was when the student set it."""
    followed: tuple[tuple[str, str], ...] = ()
    """The first and the present name of each deck that it has followed."""


class ExamCleared(Payload, frozen=True, tag="examcleared"):
    decks: tuple[str, ...]


class Fitted(Payload, frozen=True, tag="fitted"):
    """FSRS's weights for this student. The latest event counts, so that all computers agree."""

    weights: Annotated[tuple[float, ...], Meta(min_length=21, max_length=21)]


class QuizItem(Struct, frozen=True):
    """A quiz question. It holds its note, so that a past quiz reads the same after edits."""

    card: str
    deck: str
    ordinal: int = field(name="variant")
    note: AnyNote
    draw: dict[str, Any]


class QuizSet(Payload, frozen=True, tag="quizset"):
    """A mock exam's paper. Its other events have the same subject."""

    items: tuple[QuizItem, ...]
    seed: str
    request: str
    """Tells whether a later command asks for the same cards."""
    wanted: int
    """The number of questions asked for; the decks may have held fewer."""
    minutes: float = 0


class QuizAnswer(Payload, frozen=True, tag="quizanswer"):
    index: int
    typed: str
    flagged: bool
    elapsed_ms: int


class QuizMark(Payload, frozen=True, tag="quizmark"):
    index: int
    right: bool
    mistake: str = ""
    parts: tuple[bool, ...] = ()
    """Whether each part of a problem was right."""


class QuizEnd(Payload, frozen=True, tag="quizend"):
    elapsed_ms: int


type AnyPayload = (
    (Review | Undo | Suspend | Reset | Renamed | ScheduleImported | MemoryImported)
    | (LessonRead | Edited | Accepted)
    | (Buried | DueSet | NewCardsPaused)
    | (ExamSet | ExamCleared | Fitted)
    | (QuizSet | QuizAnswer | QuizMark | QuizEnd)
)


class Event(Struct, frozen=True, gc=False):
    id: Annotated[int, Meta(ge=0, le=2**63 - 1)]
    """63 random bits."""
    at_ms: Annotated[int, Meta(ge=-(2**62), le=2**62)]
    """UTC, and later than the subject's previous event."""
    day: _Day
    """The local study day."""
    subject: str
    """The key that the card had at the time, or whatever else the event is about."""
    body: AnyPayload
