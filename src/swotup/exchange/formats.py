"""Tells what kind of file it is, and hands it to its reader."""

import re
import zipfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from swotup.cardtext.encoding import decode, encoding_warning
from swotup.deckfile.read import read_text
from swotup.errors import UserError
from swotup.exchange import markdown_notes, media
from swotup.exchange.anki.package import refusing_damage
from swotup.exchange.anki.read import read_package
from swotup.exchange.anki.revlog import Calendar
from swotup.exchange.media_collector import MediaCollector, beside
from swotup.exchange.result import ImportData, ImportedNote, TableOptions, check_count
from swotup.exchange.tables.read import read_table
from swotup.exchange.tables.records import is_for_anki, read_records
from swotup.model.progress import Progress

MAX_TEXT_BYTES = 50 * 10**6

PACKAGES = (".apkg", ".colpkg")
MARKDOWN = (".md", ".markdown")
DECKS = (".yaml", ".yml")
SUFFIXES = (*PACKAGES, *MARKDOWN, *DECKS, ".csv", ".tsv", ".txt")

_KNOWN = "swotup imports .apkg, .colpkg, CSV, TSV, text, Markdown and YAML."
_FOREIGN = re.compile(
    rb"(?P<PDF>%PDF-)|(?P<RTF>\{\\rtf)|(?P<SQLite>SQLite format 3)|(?P<Office>\xd0\xcf\x11\xe0)"
    rb"|\s*(?:(?P<HTML>(?i:<!doctype html|<html)[\s>]\s*[<a-z])|(?P<XML><\?xml)"
    rb"|(?P<JSON>(?:\[\s*)?\{\s*\"[^\"]*\"\s*:))"
)
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1f](?:(?<=\x1b)\[[0-9;]*m)?")
_STRAY_CONTROLS = 10


@contextmanager
def read_source(
    path: Path, layout: TableOptions, calendar: Calendar, scratch: Path, progress: Progress
) -> Iterator[ImportData]:
    """The parcel's media can be read until the block ends."""
    if path.is_dir():
        yield _read_folder(path, progress)
        return
    if path.exists() and not path.is_file():
        raise UserError(f"this is not a file. {_KNOWN}")
    with path.open("rb") as file:
        head = file.read(1000)
    if head.startswith(b"PK\x03\x04"):
        with refusing_damage():
            archive = zipfile.ZipFile(path)
        with archive:
            yield read_package(archive, scratch, calendar, progress)
    elif path.suffix.lower() in PACKAGES:
        raise UserError("this is not an Anki package. Download or export it again.")
    elif path.suffix.lower() not in DECKS and (foreign := _FOREIGN.match(head)):
        raise UserError(f"this file is in the {foreign.lastgroup} format. {_KNOWN}")
    else:
        yield _read_text_file(path, layout, progress)


def _read_text_file(path: Path, layout: TableOptions, progress: Progress) -> ImportData:
    text, remarks = _load(path)
    suffix, find, parcel = path.suffix.lower(), beside(path.parent), ImportData()
    if layout.columns and suffix in DECKS:
        parcel = read_records(text, layout, find, progress) or parcel
    elif layout != TableOptions():
        parcel = read_table(text, layout, find, progress)
    elif suffix in DECKS:
        _read_deck(text, parcel, MediaCollector(parcel, find))
        notes = [entry.note for entry in parcel.entries]
        if not notes or (is_for_anki(notes) and not text.startswith("#html:false")):
            parcel = read_records(text, layout, find, progress) or parcel
        elif parcel.left_out and (table := read_records(text, layout, find, progress)):
            # Lists under the names of topics are all read, yet each is a problem in a deck.
            parcel = table if len(table.entries) == len(notes) and not table.left_out else parcel
    elif suffix in MARKDOWN or (suffix != ".csv" and markdown_notes.has_cards(text, only=True)):
        markdown_notes.read_notes(text, parcel, MediaCollector(parcel, find))
    else:
        parcel = read_table(text, layout, find, progress)
    parcel.remarks += remarks
    return parcel


def _load(path: Path) -> tuple[str, list[str]]:
    if path.stat().st_size > MAX_TEXT_BYTES:
        raise UserError(f"it is larger than {MAX_TEXT_BYTES // 10**6} MB. Import a part at a time.")
    text, encoding = decode(path.read_bytes())
    if sum(len(found) == 1 for found in _CONTROL.findall(text, 0, 2000)) > _STRAY_CONTROLS:
        raise UserError(f"this is not a text file. {_KNOWN}")
    if not text.strip():
        raise UserError("it is empty.")
    remarks = [f"{path.name} {guess}"] if (guess := encoding_warning(text, encoding)) else []
    check_count(max(map(text.count, "\r\n")), "lines")
    text = _CONTROL.sub("", text)
    return text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n"), remarks


def _read_deck(text: str, parcel: ImportData, shelf: MediaCollector) -> None:
    deck = read_text(text)
    for problem in deck.problems:
        told = f"Line {problem.line}: {problem.message}"
        if deck.broken and not problem.warning:
            raise UserError(f"line {problem.line}: {problem.message}")
        (parcel.remarks if problem.warning else parcel.left_out).append(told)
    parcel.entries = [
        ImportedNote(media.relink_note(entry.note, shelf.fetch)) for entry in deck.entries
    ]
    if not parcel.media:
        parcel.deck_text = text


def _read_folder(folder: Path, progress: Progress) -> ImportData:
    """A deck for each Markdown file, as hashcards has it."""
    files = sorted(
        path
        for path in folder.rglob("*")
        if path.suffix.lower() in MARKDOWN
        and path.is_file()
        and not any(part.startswith(".") for part in path.relative_to(folder).parts)
    )
    if not files:
        raise UserError("this folder holds no Markdown notes. Name a file in it.")
    parcel = ImportData()
    shelves: dict[Path, MediaCollector] = {}
    for done, path in enumerate(files):
        progress(done, len(files))
        name = path.relative_to(folder)
        try:
            text, remarks = _load(path)
            if not markdown_notes.has_cards(text):
                raise UserError("it has no Q: or C: lines.")
        except UserError as error:
            parcel.left_out.append(f"{name}: {error}")
            continue
        if path.parent not in shelves:
            shelves[path.parent] = MediaCollector(parcel, beside(path.parent, folder))
        deck = (folder.resolve().name, *name.with_suffix("").parts)
        markdown_notes.read_notes(text, parcel, shelves[path.parent], deck, str(name))
        parcel.remarks += remarks
    return parcel
