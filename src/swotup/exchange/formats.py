"""The table of import formats. A new format is a reader and a row."""

import re
from collections.abc import Callable
from typing import NamedTuple

from msgspec.structs import asdict, replace

from swotup.errors import UserError
from swotup.exchange import workbooks, yaml_decks, zip_decks
from swotup.exchange.anki import read as anki
from swotup.exchange.html.from_html import with_dollar_math
from swotup.exchange.markdown import read as markdown
from swotup.exchange.media_collector import folder_finder
from swotup.exchange.moodle import aiken, gift, xml_bank
from swotup.exchange.result import ImportData
from swotup.exchange.source import SUPPORTED, ImportSource
from swotup.exchange.tables.read import read_table
from swotup.model.notes import encode_note

_UNSUPPORTED = re.compile(
    rb"(?P<PDF>%PDF-)|(?P<RTF>\{\\rtf)|(?P<SQLite>SQLite format 3)|(?P<Office>\xd0\xcf\x11\xe0)"
    rb"|\s*(?:(?P<HTML>(?i:<!doctype html|<html)[\s>]\s*[<a-z])|(?P<XML><\?xml))"
)


class ImportFormat(NamedTuple):
    name: str
    suffixes: tuple[str, ...]
    """The files that the import screen offers."""
    recognises: Callable[[ImportSource], object]
    read: Callable[[ImportSource], ImportData]


def _unsupported_format(source: ImportSource) -> str | None:
    """Returns the name of the file's format, if its first bytes show one that has no reader."""
    match = _UNSUPPORTED.match(source.head)
    return match.lastgroup if match and source.suffix not in yaml_decks.SUFFIXES else None


def _refuse(source: ImportSource) -> ImportData:
    raise UserError(f"this file is in the {_unsupported_format(source)} format. {SUPPORTED}")


def _read_table(source: ImportSource) -> ImportData:
    find = folder_finder(source.path.parent)
    return read_table(source.text, source.options, find, source.progress)


FORMATS = (
    ImportFormat("Markdown folder", (), lambda source: source.path.is_dir(), markdown.read_folder),
    ImportFormat("workbook", workbooks.SUFFIXES, workbooks.recognises, workbooks.read),
    ImportFormat("zip of decks", zip_decks.SUFFIXES, zip_decks.recognises, zip_decks.read),
    ImportFormat("Anki package", anki.SUFFIXES, anki.recognises, anki.read),
    ImportFormat("Moodle XML", xml_bank.SUFFIXES, xml_bank.recognises, xml_bank.read),
    # Formats that are known by their first bytes go above this row, and other text below it.
    ImportFormat("unsupported", (), _unsupported_format, _refuse),
    ImportFormat("YAML", yaml_decks.SUFFIXES, yaml_decks.recognises, yaml_decks.read),
    ImportFormat(
        "JSON", yaml_decks.JSON_SUFFIXES, yaml_decks.recognises_json, yaml_decks.read_json
    ),
    ImportFormat("GIFT", gift.SUFFIXES, gift.recognises, gift.read),
    ImportFormat("Markdown", markdown.SUFFIXES, markdown.recognises, markdown.read),
    ImportFormat("Aiken", (), aiken.recognises, aiken.read),
    ImportFormat("table", (".csv", ".tsv", ".txt"), lambda _: True, _read_table),
)
"""The first that recognises a file reads it."""

SUFFIXES = tuple(suffix for row in FORMATS for suffix in row.suffixes)


def _convert_tagged_math(imported: ImportData) -> None:
    """Rewrites Anki's and Mnemosyne's math, which turns up in text files of every format."""
    for entry in imported.entries:
        if "/$" in (encoded := encode_note(entry.note)) or "/latex" in encoded:
            texts = asdict(entry.note).items()
            changed = {name: with_dollar_math(text) for name, text in texts if type(text) is str}
            entry.note = replace(entry.note, **changed)
            imported.documents.pop(entry.deck, None)


def read_source(source: ImportSource) -> ImportData:
    """Reads a file or a folder with the reader of its format."""
    row = next(row for row in FORMATS if row.recognises(source))
    imported = row.read(source)
    if row.read not in (anki.read, zip_decks.read):
        _convert_tagged_math(imported)
    imported.format = ", in ".join(filter(None, (row.name, source.encoding_used)))
    imported.remarks += source.remarks
    return imported
