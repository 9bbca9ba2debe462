"""Excel and OpenDocument workbooks: each sheet is a table, whose cells read as they are shown."""

import re
import zipfile
import zlib
from collections import defaultdict
from collections.abc import Iterator
from datetime import date, datetime, time
from functools import partial, reduce
from pathlib import PurePosixPath

lazy import python_calamine as calamine

from swotup.errors import UserError
from swotup.exchange.media_collector import folder_finder
from swotup.exchange.result import ImportData, check_count, excerpt
from swotup.exchange.safe_xml import XmlEvent, xml_events
from swotup.exchange.source import MAX_TEXT_BYTES, ImportSource
from swotup.exchange.tables.columns import find_columns
from swotup.exchange.tables.read import read_rows
from swotup.exchange.tables.rows import MAX_CELLS, MAX_COLUMNS, TableRow

SUFFIXES = (".xlsx", ".xlsm", ".ods")
MAX_UNPACKED_BYTES = 200 * 10**6

_ODS_TYPE = b"application/vnd.oasis.opendocument.spreadsheet"
_BUILT_IN_FORMATS = {"2": "0.00", "9": "0%", "10": "0.00%", "16": "d-mmm", "17": "mmm-yy"}
_FORMAT_TEXT = re.compile(r'"[^"]*"|\[[^\[\]]*\]|[\\_*].|;.*')
_ADDRESS = re.compile("([A-Z]{1,3})([0-9]{1,7})")
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, LookupError, ValueError)


def recognises(source: ImportSource) -> bool:
    """Returns whether the file is a zip that holds a workbook, whatever its name."""
    if not source.head.startswith(b"PK"):
        return False
    try:
        with zipfile.ZipFile(source.path) as archive:
            names = archive.namelist()
    except _DAMAGE:
        return source.suffix in SUFFIXES
    is_ods = _ODS_TYPE in source.head or (source.suffix == ".ods" and "content.xml" in names)
    return is_ods or "xl/workbook.xml" in names


def read(source: ImportSource) -> ImportData:
    """Reads each sheet that has cards. Several become a folder of decks."""
    imported, sheets = ImportData(), _sheets(source)
    decks = {}
    for name, rows in sheets.items():
        prefix = f"Sheet {excerpt(name)}: " if len(sheets) > 1 else ""
        try:
            if rows is None:
                raise UserError("it is hidden.")
            columns = find_columns(rows, source.options.columns, {}, [])
            find = folder_finder(source.path.parent)
            sheet = read_rows(rows, columns, {}, "\t", find, source.progress)
            if prefix and not sheet.entries:
                raise UserError("it holds no cards.")
        except UserError as error:
            if not prefix:
                raise
            imported.left_out.append(f"{prefix}{error}")
            continue
        decks[name] = sheet.entries
        imported.left_out += [prefix + line for line in sheet.left_out]
        imported.remarks += [prefix + line for line in sheet.remarks]
        imported.media |= sheet.media
    for name, entries in decks.items():
        for entry in entries:
            entry.deck = entry.deck or ((source.path.stem, name) if len(decks) > 1 else ())
        imported.entries += entries
    return imported


def _sheets(source: ImportSource) -> dict[str, list[TableRow] | None]:
    """Returns the rows of each sheet that is not empty, or None for a hidden one."""
    sheets: dict[str, list[TableRow] | None] = {}
    try:
        with zipfile.ZipFile(source.path) as archive:
            formats = _Survey(archive).formats
            if any(name.startswith(("xl/media/", "Pictures/")) for name in archive.namelist()):
                source.remarks.append("The pictures in the workbook were not brought.")
        with source.path.open("rb") as file, calamine.load_workbook(file) as book:
            for about in book.sheets_metadata:
                if about.visible != calamine.SheetVisibleEnum.Visible:
                    sheets[about.name] = None
                elif about.name in formats:
                    sheet = book.get_sheet_by_name(about.name, load_merged_cells=False)
                    if rows := list(_rows(sheet, formats[about.name])):
                        sheets[about.name] = rows
    except (*_DAMAGE, calamine.CalamineError) as error:
        raise UserError(f"this workbook is damaged ({error}). Save it again, or as CSV.") from None
    return sheets


def _rows(sheet: calamine.CalamineSheet, formats: dict[tuple[int, int], str]) -> Iterator[TableRow]:
    for row, values in enumerate(sheet.to_python(skip_empty_area=False)):
        if values.count("") < len(values):
            codes = (formats.get((row, column), "") for column in range(len(values)))
            yield TableRow(row + 1, list(map(_shown, values, codes, strict=True)))


def _shown(value: object, code: str) -> str:
    """Returns a cell's text. `code` is its number format, such as `0.0%`."""
    match value:
        case bool():
            return str(value).upper()
        case int() | float():
            number, sign = (value * 100, "%") if "%" in code else (value, "")
            if code and not code.strip("0") and float(value).is_integer():
                return f"{value:0{len(code)}.0f}"
            places = re.search(r"\.(0{1,15})(?![0#e])", code)
            return (f"{number:.{len(places[1])}f}" if places else f"{number:.15g}") + sign
        case datetime() | time():
            return str(value.replace(microsecond=0)).removesuffix(":00")
        case date() if "m" in code and ("d" in code) != ("y" in code):
            return f"{value.day} {value:%B}" if "d" in code else f"{value:%B %Y}"
    return str(value).replace("\r\n", "\n")


class _Survey:
    """Finds the number formats, which calamine drops, and refuses what would fill the memory."""

    def __init__(self, archive: zipfile.ZipFile) -> None:
        parts = (one for one in archive.infolist() if one.filename.endswith((".xml", ".rels")))
        if sum(part.file_size for part in parts) > MAX_UNPACKED_BYTES:
            raise UserError(f"it unpacks to more than {MAX_UNPACKED_BYTES // 10**6} MB.")
        self._archive = archive
        self._characters = self._cells = self._height = self._width = 0
        self._bytes_left = MAX_UNPACKED_BYTES
        self.formats: dict[str, dict[tuple[int, int], str]] = {}
        """By sheet, and then by row and column from 0."""
        if "xl/workbook.xml" in archive.namelist():
            self._scan_xlsx()
        else:
            self._scan_ods()

    def _events(self, part: str) -> Iterator[XmlEvent]:
        if part in self._archive.NameToInfo:
            self._bytes_left -= self._archive.getinfo(part).file_size
            if self._bytes_left < 0:
                raise UserError(f"it unpacks to more than {MAX_UNPACKED_BYTES // 10**6} MB.")
            with self._archive.open(part) as stream:
                yield from xml_events(iter(partial(stream.read, 1 << 18), b""))

    def _start_sheet(self, name: str) -> dict[tuple[int, int], str]:
        self._cells += self._height * self._width
        self._height = self._width = 0
        return self.formats.setdefault(name, {})

    def _count(self, rows: int, columns: int, characters: int) -> None:
        """Counts a value that ends at this row and column. calamine fills in all before it."""
        self._height, self._width = max(self._height, rows), max(self._width, columns)
        self._characters += characters
        check_count(rows, "rows")
        if columns > MAX_COLUMNS or self._cells + self._height * self._width > MAX_CELLS:
            raise UserError(
                f"its cells spread over more than {MAX_COLUMNS:,} columns or {MAX_CELLS:,} cells, "
                f"as far as row {rows:,}, column {columns:,}. Delete those that are not cards."
            )
        if self._characters > MAX_TEXT_BYTES:
            raise UserError(f"it holds more than {MAX_TEXT_BYTES // 10**6} MB of text.")

    def _scan_xlsx(self) -> None:
        lengths: defaultdict[int, int] = defaultdict(int)
        last = -1
        for name, _, text in self._events("xl/sharedStrings.xml"):
            last += name == "si"
            lengths[last] += len(text)
        codes, styles = dict(_BUILT_IN_FORMATS), list[str]()
        for name, attributes, _ in self._events("xl/styles.xml"):
            if name == "numFmt":
                code = attributes.get("formatCode", "")[:255]
                codes.setdefault(attributes["numFmtId"], _FORMAT_TEXT.sub("", code).lower())
            elif name == "cellXfs":
                styles.clear()
            elif name == "xf":
                styles.append(codes.get(attributes.get("numFmtId", ""), ""))
        targets = {
            link["Id"]: str(PurePosixPath("/xl", link["Target"])).lstrip("/")
            for name, link, _ in self._events("xl/_rels/workbook.xml.rels")
            if name == "Relationship"
        }
        by_number = {str(number): code for number, code in enumerate(styles) if code}
        for name, sheet, _ in self._events("xl/workbook.xml"):
            if name == "sheet":
                part = self._archive.getinfo(targets[sheet["id"]]).filename
                self._scan_sheet(sheet["name"], part, by_number, lengths)

    def _scan_sheet(
        self, sheet: str, part: str, styles: dict[str, str], lengths: dict[int, int]
    ) -> None:
        formats = self._start_sheet(sheet)
        row, column, tag = 0, 0, ""
        cell: dict[str, str] = {}
        for name, attributes, text in self._events(part):
            tag = name or tag
            if name == "row":
                row, column = int(attributes.get("r", row + 1)), 0
            elif name == "c":
                cell, column = attributes, column + 1
                if "r" in cell:
                    if not (address := _ADDRESS.fullmatch(cell["r"].upper())):
                        raise ValueError("a cell has no valid address")
                    row = int(address[2])
                    column = reduce(
                        lambda sum_, letter: sum_ * 26 + ord(letter) - 64, address[1], 0
                    )
            elif tag in ("v", "t"):
                shared = text.strip() and cell.get("t") == "s"
                self._count(row, column, lengths.get(int(text), 0) if shared else len(text))
                if cell.get("s") in styles:
                    formats[row - 1, column - 1] = styles[cell["s"]]

    def _scan_ods(self) -> None:
        formats: dict[tuple[int, int], str] = {}
        row = column = rows = columns = 0
        for name, attributes, text in self._events("content.xml"):
            if name == "table":
                formats, row = self._start_sheet(attributes.get("name", "")), 0
            elif name == "table-row":
                rows = abs(int(attributes.get("number-rows-repeated", 1)))
                row, column = row + rows, 0
            elif name in ("table-cell", "covered-table-cell"):
                columns = abs(int(attributes.get("number-columns-repeated", 1)))
                column += columns
                if values := [attributes[key] for key in attributes if "value" in key]:
                    self._count(row, column, rows * columns * max(map(len, values)))
                if attributes.get("value-type") == "percentage":
                    for above in range(row - rows, row):
                        formats |= {(above, left): "%" for left in range(column - columns, column)}
            elif name == "s" or text.strip():
                length = len(text) or abs(int(attributes.get("c", 1)))
                self._count(row, column, rows * columns * length)
