"""A card in the collection, and the deck that holds it."""

from datetime import date

from msgspec import Struct

from swotup.model.faces import face, title
from swotup.model.notes import AnyNote
from swotup.model.problem import Problem
from swotup.model.state import CardState


class Card(Struct, frozen=True):
    id: str
    deck: str
    line: int
    position: int
    """Of its note in the deck; siblings share it."""
    variant: int
    note: AnyNote
    state: CardState

    @property
    def kind(self) -> str:
        return self.note.kind

    @property
    def question(self) -> str:
        return face(self.note, self.variant).front

    @property
    def title(self) -> str:
        return title(self.note, self.variant)

    @property
    def answer(self) -> str:
        return face(self.note, self.variant).back

    @property
    def due(self) -> date | None:
        return None if self.state.due_day is None else date.fromordinal(self.state.due_day)


class Deck(Struct, frozen=True):
    number: int
    name: str
    path: str
    title: str
    description: str
    cards: int
    problems: tuple[Problem, ...]


def is_within(name: str, folder: str) -> bool:
    """Whether the deck `name` is `folder` or lies below it. Everything lies below ""."""
    return not folder or name == folder or name.startswith(f"{folder}/")
