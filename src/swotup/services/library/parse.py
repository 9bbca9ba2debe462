"""From deck files to all that the index keeps of them. It needs no database, so workers can."""

from collections import deque
from collections.abc import Generator, Iterable, Iterator, Sequence, Set
from functools import partial
from itertools import chain, islice
from typing import NamedTuple

import msgspec

from swotup.deckfile import pieces
from swotup.deckfile.identity.keys import ParsedCard, key_and_fingerprint
from swotup.deckfile.read import Check, DeckFile, read_deck, read_text
from swotup.model.card import Problem
from swotup.model.notes import CALCULATIONS, AnyNote, encode_note
from swotup.model.progress import Progress, batches, stage
from swotup.model.search_index import searchable
from swotup.model.sides import all_sides
from swotup.questions.validate import validate
from swotup.services.bulk_work import gc_paused, shared
from swotup.services.library.discovery import Source

# With less to read, starting workers takes longer than it saves.
_SHARED_ABOVE_BYTES = 2_000_000
# A larger deck is read here, since a worker cannot say how far it has got.
_SHARED_DECK_BYTES = 2_000_000
_READING_PERCENT = 70


class Job(NamedTuple):
    source: Source
    sound: Set[str] | None
    """The calculations that have passed their check before, encoded. None for the course."""
    file: DeckFile | None
    """If it has been read already."""
    lines_left_out: int | None = None
    """Set for a piece of a deck."""

    @property
    def size(self) -> int:
        return len(self.source.data) + 1


class ParsedDeck(msgspec.Struct, array_like=True):
    """A deck, or a piece of one."""

    title: str
    description: str
    problems: tuple[Problem, ...]
    broken: bool
    written_ids: frozenset[str] | None
    drafts: list[ParsedCard]
    is_first: bool = True
    """It also takes the place of any pieces of its deck that came before."""
    is_last: bool = True


_unpack = msgspec.msgpack.Decoder(ParsedDeck).decode


def parse_file(
    data: bytes | str, check: Check = validate, progress: Progress | None = None
) -> DeckFile:
    """Takes what `sources.read_bytes` gives."""
    if isinstance(data, str):
        return DeckFile(problems=[Problem(1, data)], broken=True)
    return read_deck(data, check, progress)


def parse_decks(
    jobs: Sequence[Job], progress: Progress | None, percent: int
) -> Generator[tuple[Source, ParsedDeck, Progress]]:
    """The decks in order, piece by piece. Closing the generator ends its workers.

    Drafting takes `percent` of a piece's share of the progress, and the rest comes with it.
    """
    decks = [(job, _cut(job)) for job in jobs]
    end, total = 0, sum(job.size for job in jobs)
    to_share = [part for _, parts in decks if all(map(_can_share, parts)) for part in parts]
    is_much = sum(part.size for part in to_share) > _SHARED_ABOVE_BYTES
    with shared(_packed, to_share, alone=not is_much) as results:
        for job, parts in decks:
            share = stage(progress, end, end := end + job.size, total)
            joined = 0
            if all(map(_can_share, parts)):
                packed = islice(results, len(parts))
                for joined, piece in enumerate(_joined(packed, len(parts)), 1):
                    part = stage(share, joined - 1, joined, len(parts))
                    part(percent, 100)
                    yield job.source, piece, stage(part, percent, 100)
                deque(packed, 0)  # Skips the pieces after one that was refused.
            if joined < len(parts):
                yield job.source, _draft(job, stage(share, 0, percent)), stage(share, percent, 100)


def _can_share(job: Job) -> bool:
    return job.file is None and job.size < _SHARED_DECK_BYTES


def _joined(packed: Iterable[bytes], count: int) -> Iterator[ParsedDeck]:
    """A deck's pieces, up to the first that shows that it has to be read whole."""
    ids: set[str] = set()
    notes = 0
    for number, piece in enumerate(map(_unpack, packed), 1):
        if piece.written_ids is None or ids & piece.written_ids:
            return
        ids |= piece.written_ids
        piece.is_first, piece.is_last = number == 1, number == count
        for card in piece.drafts if notes else ():
            card.position += notes
        notes = piece.drafts[-1].position + 1 if piece.drafts else notes
        yield piece


def _cut(job: Job) -> list[Job]:
    source = job.source
    cuts = pieces.cut(source.data) if not job.file and isinstance(source.data, bytes) else []
    return [
        job._replace(source=source._replace(data=data), lines_left_out=lines)
        for data, lines in cuts
    ] or [job]


def _packed(job: Job) -> bytes:
    with gc_paused():
        return msgspec.msgpack.encode(_draft(job))


def _draft(job: Job, progress: Progress | None = None) -> ParsedDeck:
    name, data, lines_left_out = job.source.name, job.source.data, job.lines_left_out
    file = job.file or _read(job, stage(progress, 0, _READING_PERCENT))
    drafts = []
    entries = chain.from_iterable(batches(file.entries, stage(progress, _READING_PERCENT, 100)))
    for position, entry in enumerate(entries):
        note, line = entry.note, entry.line + (lines_left_out or 0)
        sides, encoded, text = all_sides(note), encode_note(note), searchable(note)
        for rank, side in enumerate(sides):
            key, fingerprint = key_and_fingerprint(name, note, side)
            place = (line, position, side.ordinal, len(sides), rank)
            drafts.append(ParsedCard(key, fingerprint, name, *place, encoded, text))
    head = (file.title, file.description, tuple(file.problems), file.broken)
    if lines_left_out is None or isinstance(data, str):
        return ParsedDeck(*head, frozenset(), drafts)
    return ParsedDeck(*head, pieces.written_ids(data, file), drafts)


def _read(job: Job, progress: Progress) -> DeckFile:
    data, check = job.source.data, partial(_check, job.sound)
    if job.sound is None and isinstance(data, bytes):
        # The course is ours, and loading the detector of encodings would delay the first start.
        return read_text(data.decode(errors="replace"), check, progress)
    return parse_file(data, check, progress)


def _check(sound: Set[str] | None, note: AnyNote) -> list[str]:
    # These are slow to check, and their checks are slow to import.
    if note.kind in CALCULATIONS and (sound is None or encode_note(note) in sound):
        return []
    return validate(note)
