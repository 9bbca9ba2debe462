"""What a reader makes of a file, whatever its format, and the report that the user gets."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from msgspec import Struct

from swotup.deckfile.files import MAX_CARD_CHARACTERS
from swotup.errors import UserError
from swotup.model.events import AnyPayload
from swotup.model.formatting import plural
from swotup.model.notes import AnyNote
from swotup.questions.validate import validate

MAX_COUNT = 1_000_000
"""Of the notes in a package, and of the lines in a text."""
MAX_NOTE_CHARACTERS = MAX_CARD_CHARACTERS // 2
"""Leaves room for the quotes and indentation of the deck file."""

type MediaSource = Callable[[], Iterator[bytes]]


class ImportedEvent(NamedTuple):
    """An event whose card has no id yet."""

    at_ms: int
    payload: AnyPayload


class ImportedNote(Struct, gc=False):
    note: AnyNote
    deck: tuple[str, ...] = ()
    """The source's name for its deck, from the top down; empty if it has none."""
    history: dict[int, list[ImportedEvent]] | None = None
    """By the card's ordinal, oldest first."""
    exported_id: str = ""
    """The id of the note's first card, if swotup exported it."""
    has_guid: bool = False
    """Whether the note's id comes from a GUID, and so means this note in any deck."""


class ImportData(Struct):
    entries: list[ImportedNote] = []
    left_out: list[str] = []
    """Each says what, where and why."""
    remarks: list[str] = []
    """Guesses that the user may want to overrule."""
    media: dict[str, MediaSource] = {}
    """By the name that follows `media/` in the notes."""
    deck_text: str = ""
    """The source itself, if it is a deck already."""


class TableOptions(Struct, frozen=True):
    """What the user says about a table. Whatever is empty is worked out from the file."""

    separator: str = ""
    row_separator: str = ""
    columns: str = ""


def file_source(path: Path) -> MediaSource:
    """Returns a function that reads the file in chunks."""

    def chunks() -> Iterator[bytes]:
        with path.open("rb") as stream:
            while chunk := stream.read(1 << 20):
                yield chunk

    return chunks


def check_length(characters: int) -> None:
    if characters > MAX_NOTE_CHARACTERS:
        raise UserError(f"it is longer than the {MAX_NOTE_CHARACTERS:,} characters of a card")


def check_count(found: int, what: str) -> None:
    if found > MAX_COUNT:
        raise UserError(f"it holds more than {MAX_COUNT:,} {what}. Import a part at a time.")


def validated[N: AnyNote](note: N) -> N:
    """Returns the note, or raises UserError with the first problem that a deck would have."""
    if problems := validate(note):
        raise UserError(problems[0])
    return note


def excerpt(text: str, length: int = 40) -> str:
    """Returns enough of a text to recognise it in a report, in quotes."""
    line = " ".join(text[: length * 10].split())
    return f'"{line}"' if len(line) <= length else f'"{line[: length - 1]}…"'


def omission(place: str, text: str, reason: object) -> str:
    """Returns the report's line for something left out: where it is, how it starts, and why."""
    return f"{place}, {excerpt(text)}: {str(reason).rstrip('.')}."


class Report(Struct):
    verb: str
    decks: dict[str, int] = {}
    """How many cards, by the deck's name."""
    notes: int = 0
    reviews: int = 0
    media: int = 0
    already: int = 0
    """Notes that an earlier import brought."""
    differing: int = 0
    """Those of them that now read otherwise here than in the file."""
    left_out: list[str] = []
    remarks: list[str] = []

    @property
    def cards(self) -> int:
        return sum(self.decks.values())

    def summary(self) -> list[str]:
        """Returns the counts as sentences, one a line."""
        cards = plural(self.cards, "card")
        if self.notes != self.cards:
            cards += f" from {plural(self.notes, 'note')}"
        counts = ((self.reviews, "review"), (self.media, "media file"))
        parts = [cards] if self.cards else []
        parts += [plural(count, noun) for count, noun in counts if count]
        listed = " and ".join(filter(None, (", ".join(parts[:-1]), *parts[-1:])))
        lines = [f"{self.verb} {listed}." if parts else "Nothing new: 0 cards imported."]
        if self.already:
            lines.append(f"Already here: {plural(self.already, 'note')}.")
        if self.differing:
            lines.append(
                f"Changed or deleted since, here or in the file: {self.differing:,} of those. "
                "Your version stays."
            )
        return lines
