"""Reads a Markdown file, or a folder of them, as decks."""

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import replace
from datetime import date, datetime
from itertools import chain, pairwise, takewhile
from pathlib import Path

from swotup.errors import UserError
from swotup.exchange.markdown.implied import asked_cards, implied_cards, title
from swotup.exchange.markdown.lines import BULLET, RULE, Line, is_only_tags, joined, read_lines
from swotup.exchange.markdown.text import card_text
from swotup.exchange.markdown.vault import Vault, files_under
from swotup.exchange.markdown.written import MarkedCard, has_labels, written_cards
from swotup.exchange.media_collector import MediaCollector
from swotup.exchange.moodle.aiken import take_choices
from swotup.exchange.result import (
    MAX_NOTE_CHARACTERS,
    ImportData,
    ImportedEvent,
    ImportedNote,
    TableOptions,
    check_count,
    check_length,
    omission,
    validated,
)
from swotup.exchange.source import ImportSource
from swotup.model.formatting import plural
from swotup.model.notes import AnyNote, Cloze, Flashcard, Lesson
from swotup.model.sides import all_sides

SUFFIXES = (".md", ".markdown")

_EPOCH_DAY = date(1970, 1, 1).toordinal()
_HOW_TO_MARK = (
    "Prose makes no cards. Mark them with a heading that asks a question, `- **term**: meaning`, "
    "==highlights==, a table of two columns, `question::answer`, or Q: and A: lines."
)


def recognises(source: ImportSource) -> bool:
    """Returns whether the file is named as Markdown, or has Q: and A: lines and is not CSV.

    Any option for a table makes it a table.
    """
    if source.options != TableOptions() or source.suffix == ".csv":
        return False
    return source.suffix in SUFFIXES or has_labels(source.text)


def read(source: ImportSource) -> ImportData:
    """Reads the cards of one Markdown file."""
    imported = ImportData()
    finder = Vault(source.path).finder(source.path.parent)
    _add_notes(source, imported, MediaCollector(imported, finder))
    if not imported.entries:
        imported.left_out.insert(0, _HOW_TO_MARK)
    return imported


def read_folder(source: ImportSource) -> ImportData:
    """Reads each Markdown file in a folder as a deck."""
    folder, vault = source.path, Vault(source.path)
    files = sorted(
        path
        for path in files_under(folder)
        if path.suffix.lower() in SUFFIXES and path.is_file() and ".excalidraw" not in path.suffixes
    )
    if not files:
        raise UserError("this folder holds no Markdown notes. Name a file in it.")
    imported, unmarked = ImportData(), []
    collectors: dict[Path, MediaCollector] = {}
    for done, path in enumerate(files):
        source.progress(done, len(files))
        name, file = path.relative_to(folder), replace(source, path=path)
        if path.parent not in collectors:
            collectors[path.parent] = MediaCollector(imported, vault.finder(path.parent))
        deck = (folder.resolve().name, *name.with_suffix("").parts)
        before = len(imported.entries)
        try:
            if path.stat().st_size:
                _add_notes(file, imported, collectors[path.parent], deck, str(name))
        except UserError as error:
            imported.left_out.append(f"{name}: {error}")
            continue
        if len(imported.entries) == before:
            unmarked.append(str(name))
        imported.remarks += file.remarks
        check_count(len(imported.entries), "notes")
    if unmarked:
        listed = ", ".join(unmarked[:10]) + (", …" if unmarked[10:] else "")
        imported.left_out.append(f"{plural(len(unmarked), 'file')} with no cards: {listed}.")
    if not imported.entries:
        imported.left_out.insert(0, _HOW_TO_MARK)
    return imported


def count_cards(text: str) -> int:
    """Returns how many notes are marked in the text."""
    cards = _marked_cards(read_lines(text), text)
    return sum(bool(card.back or card.is_cloze) for card in cards)


def _marked_cards(lines: list[Line], text: str) -> Iterator[MarkedCard]:
    """Yields the cards, the most plainly marked first, since a line serves only one."""
    asked = chain(written_cards(lines, text), asked_cards(lines))
    for cards, is_reading in ((asked, False), (implied_cards(lines), True)):
        for card in cards:
            for line in card.lines:
                line.is_taken, line.is_reading = True, is_reading or bool(card.problem)
            yield card
    for line in lines:
        if line.schedules and not line.is_taken:
            yield MarkedCard([line], line.text, problem="it has a schedule, but no known mark")


def _lessons(lines: list[Line], untitled: str) -> dict[int, Lesson]:
    """Returns a lesson for each section, by its line, if the notes have prose beside their cards.

    Call it once the cards are found.
    """
    lessons, has_prose = {}, False
    starts = [at for at, line in enumerate(lines) if at and line.level and line.is_reading]
    for start, end in pairwise([0, *starts, len(lines)]):
        part = [line for line in lines[start:end] if line.is_reading and not is_only_tags(line)]
        body = [line for line in part if not line.level and not RULE.fullmatch(line.bare)]
        has_prose |= any(one.text and not one.is_taken and "|" not in one.bare for one in body)
        if text := card_text(joined(body)):
            heading = card_text(title(part[0])) if part[0].level else ""
            lessons[lines[start].number] = Lesson(heading or untitled, text)
    return lessons if has_prose else {}


def _add_notes(
    source: ImportSource,
    imported: ImportData,
    collector: MediaCollector,
    deck: tuple[str, ...] = (),
    file: str = "",
) -> None:
    """Adds the file's cards to `imported`. `file` names it in the report, if several are read."""
    place, first = f"{file}, line" if file else "Line", len(imported.entries)
    text = take_choices(source.text, imported, collector, deck, place)
    lines = read_lines(text)
    saved_s = source.path.stat().st_mtime if source.path.exists() else datetime.now().timestamp()
    entries: dict[int, ImportedNote] = {}
    for card in sorted(_marked_cards(lines, text), key=lambda card: card.lines[0].number):
        number = card.lines[0].number
        try:
            note = validated(_note(card, collector))
            entries[number] = ImportedNote(note, deck, _history(card, note, saved_s))
            imported.entries.append(entries[number])
        except UserError as error:
            imported.left_out.append(omission(f"{place} {number}", card.front or card.back, error))
    if not entries and len(imported.entries) > first:
        # Choices have no line here, so all the prose goes above them.
        entries[lines[-1].number] = imported.entries[first]
    numbers = list(entries)
    for number, lesson in _lessons(lines, source.path.stem).items() if entries else ():
        if len(lesson.text) > MAX_NOTE_CHARACTERS:
            reason = "its prose is too long for one lesson. Add headings"
            imported.left_out.append(omission(f"{place} {number}", lesson.title, reason))
            continue
        linked = Lesson(lesson.title, collector.relink(lesson.text))
        if (below := bisect_left(numbers, number)) < len(numbers):
            entries[numbers[below]].lessons += (linked,)
        else:
            entries[numbers[-1]].lessons_below += (linked,)


def _note(card: MarkedCard, collector: MediaCollector) -> AnyNote:
    if card.problem:
        raise UserError(card.problem)
    check_length(len(card.front) + len(card.back))
    front, back = card_text(card.front), card_text(card.back)
    if not front or not (back or card.is_cloze):
        raise UserError("it has no answer" if front else "it has no question")
    front, back = collector.relink(front), collector.relink(back)
    if card.is_cloze:
        return Cloze(text=front, explanation=back)
    return Flashcard(question=front, answer=back, reverse=card.reverse)


def _history(
    card: MarkedCard, note: AnyNote, saved_s: float
) -> dict[int, list[ImportedEvent]] | None:
    """Returns each card's schedule, dated by its last review, but not after the file was saved."""
    # Logseq's schedule follows the question, and is for all its gaps. Obsidian's end the note.
    logseq = takewhile(
        lambda line: line is card.lines[0] or not BULLET.match(line.bare), card.lines
    )
    shared = next((line.schedules for line in logseq if line.properties), [])
    own = [one for line in card.lines if not line.properties for one in line.schedules]
    if not shared and not own:
        return None
    ordinals = [sides.ordinal for sides in all_sides(note)]
    history = {}
    for ordinal, schedule in zip(ordinals, shared * len(ordinals) or own, strict=False):
        if schedule and schedule.due_day:
            last_day = max(schedule.due_day - schedule.interval_days, _EPOCH_DAY + 2)
            at_s = min((last_day - _EPOCH_DAY) * 86_400, int(saved_s))
            history[ordinal] = [ImportedEvent(at_s * 1000, schedule)]
    return history
