"""Reads a YAML file: as a deck of ours if it is one, and otherwise as another program's records."""

from collections.abc import Callable

from swotup.deckfile.edit import Document
from swotup.deckfile.read import read_text
from swotup.errors import UserError
from swotup.exchange import media
from swotup.exchange.media_collector import MediaCollector, folder_finder
from swotup.exchange.result import ImportData, ImportedNote, TableOptions
from swotup.exchange.source import ImportSource
from swotup.exchange.tables.records import is_for_anki, read_records

SUFFIXES = (".yaml", ".yml")


def recognises(source: ImportSource) -> bool:
    """Returns whether the file is named as YAML. A separator alone makes it a table instead."""
    options = source.options
    return source.suffix in SUFFIXES and (options == TableOptions() or bool(options.columns))


def read(source: ImportSource) -> ImportData:
    """Reads the file as a deck, unless it makes more sense as records or columns are named."""
    if source.options.columns:
        return read_records(source) or ImportData()
    deck = _read_deck(source)
    notes = [entry.note for entry in deck.entries]
    if not notes or (is_for_anki(notes) and not source.text.startswith("#html:false")):
        return read_records(source) or deck
    # Cards listed under topics are all read as a deck, but each topic is reported as a problem.
    records = read_records(source) if deck.left_out else None
    if records and len(records.entries) == len(notes) and not records.left_out:
        return records
    return deck


def _read_deck(source: ImportSource) -> ImportData:
    imported = ImportData()
    collector = MediaCollector(imported, folder_finder(source.path.parent))
    add_deck(imported, source.text, collector.fetch)
    return imported


def add_deck(
    imported: ImportData, text: str, fetch: Callable[[str], str | None], name: tuple[str, ...] = ()
) -> None:
    """Adds a deck's notes and its text to `imported`. `fetch` collects a media file."""
    deck = read_text(text)
    for problem in deck.problems:
        if deck.broken and not problem.warning:
            raise UserError(f"line {problem.line}: {problem.message}")
        messages = imported.remarks if problem.warning else imported.left_out
        place = f"{'/'.join(name)}, line" if name else "Line"
        messages.append(f"{place} {problem.line}: {problem.message}")
    imported.entries += [ImportedNote(media.relink_note(e.note, fetch), name) for e in deck.entries]
    imported.documents[name] = Document(text, deck)
