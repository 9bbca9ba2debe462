"""What a reader makes of a file, whatever its format, and the report that the user gets."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import NamedTuple

from msgspec import Struct

from swotup.deckfile.edit import Document
from swotup.deckfile.files import MAX_CARD_CHARACTERS
from swotup.errors import UserError
from swotup.model.events import AnyPayload
from swotup.model.formatting import plural
from swotup.model.notes import AnyNote, Lesson
from swotup.questions.validate import validate

MAX_COUNT = 1_000_000
"""Of the notes in a package, and of the lines in a text."""
MAX_NOTE_CHARACTERS = MAX_CARD_CHARACTERS // 2
"""Leaves room for the quotes and indentation of the deck file."""

type MediaSource = Callable[[], Iterator[bytes]]


class ImportedEvent(Struct, frozen=True, gc=False):
    """An event whose card has no id yet."""

    at_ms: int
    payload: AnyPayload
    is_state: bool = False
    """It says how the card stood at that time, and not that anything happened."""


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
    lessons: tuple[Lesson, ...] = ()
    """Those that stand directly above it."""
    lessons_below: tuple[Lesson, ...] = ()
    """On a deck's last note: those that follow it."""


class ImportData(Struct):
    entries: list[ImportedNote] = []
    left_out: list[str] = []
    """Each says what, where and why."""
    remarks: list[str] = []
    """Guesses that the user may want to overrule."""
    media: dict[str, MediaSource] = {}
    """By the name that follows `media/` in the notes."""
    documents: dict[tuple[str, ...], Document] = {}
    """The source itself, by deck, if it is in YAML decks already."""
    originals: dict[str, object] = {}
    """Anki's own notes and note types, by key, to be kept for the way back."""
    format: str = ""
    """What the file was read as, and in which encoding."""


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


class NewNote(NamedTuple):
    number: int
    """Its place among the file's notes, by which an import can skip it."""
    note: AnyNote


class Report(Struct):
    verb: str
    format: str = ""
    decks: dict[str, int] = {}
    """How many cards were added or exported, by the deck's name."""
    notes: int = 0
    reviews: int = 0
    rescheduled: int = 0
    """Cards that took over a due date, a reset or a suspension."""
    media: int = 0
    already: int = 0
    """Notes that an earlier import brought."""
    updated: list[str] = []
    conflicts: list[str] = []
    """Notes that differ from the file's, and stay as they are."""
    removed: list[str] = []
    """Notes that the file no longer has. They stay too."""
    new_notes: list[NewNote] | None = None
    """What would be added. Only a dry run has it."""
    notice: str = ""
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
        counts = (
            (self.reviews, "review"),
            (self.media, "media file"),
            (self.rescheduled, "changed schedule"),
        )
        parts = [cards] if self.cards else []
        parts += [plural(count, noun) for count, noun in counts if count]
        listed = " and ".join(filter(None, (", ".join(parts[:-1]), *parts[-1:])))
        lines = [f"{self.verb} {listed}."] if parts else []
        if self.updated:
            verb = "Updated" if self.new_notes is None else "Would update"
            lines.append(f"{verb} {plural(len(self.updated), 'note')}.")
        lines = [" ".join(lines) or "Nothing new: 0 cards imported."]
        if self.already:
            lines.append(f"Already here: {plural(self.already, 'note')}.")
        if self.new_notes is not None:
            lines.append(f"Format: {self.format}. Nothing has been changed yet.")
        return [*lines, self.notice] if self.notice else lines
