"""A card in the collection, and the deck that holds it."""

from datetime import date

from msgspec import Struct

from swotup.model.clock import DayNumber
from swotup.model.notes import AnyNote, Lesson
from swotup.model.sides import card_sides, title
from swotup.model.state import CardState
from swotup.model.wording import EarlierText


class Change(Struct, frozen=True):
    """The mark on a card whose text has changed since it was studied."""

    earlier: EarlierText
    day: DayNumber
    """The card has been due since then."""


class Card(Struct, frozen=True):
    id: str
    deck: str
    line: int
    position: int
    """The index of its note in the deck, which siblings share."""
    ordinal: int
    """Which of its note's cards it is: see `Sides`."""
    note: AnyNote
    state: CardState
    change: Change | None = None
    lesson: Lesson | None = None
    """The nearest lesson above it in its deck."""

    @property
    def changed_from(self) -> EarlierText | None:
        return self.change.earlier if self.change else None

    @property
    def kind(self) -> str:
        return self.note.kind

    @property
    def question(self) -> str:
        return card_sides(self.note, self.ordinal).front

    @property
    def title(self) -> str:
        return title(self.note, self.ordinal)

    @property
    def answer(self) -> str:
        return card_sides(self.note, self.ordinal).back

    @property
    def due(self) -> date | None:
        if (day := self.state.due_day) is None:
            return None
        day = min(day, self.change.day) if self.change else day
        return date.fromordinal(max(day, self.state.buried_until))


class Deck(Struct, frozen=True):
    number: int
    name: str
    path: str
    title: str
    description: str
    cards: int
    problems: tuple[Problem, ...]

    @property
    def cautions(self) -> list[str]:
        """Returns what to tell a student before the deck's cards are shown."""
        return [problem.describe(self.name) for problem in self.problems if problem.misleads]


def is_within(name: str, folder: str) -> bool:
    """Returns whether the deck `name` is `folder` or lies below it. All lie below ""."""
    return not folder or name == folder or name.startswith(f"{folder}/")


class Problem(Struct, frozen=True):
    """An error or warning at a line of a deck file."""

    line: int
    message: str
    warning: bool = False
    """The card is still used."""
    misleads: bool = False
    """Cards may show wrong text, so this is told before they are studied."""

    def describe(self, file: object) -> str:
        return f"{file}:{self.line}: {'warning: ' if self.warning else ''}{self.message}"
