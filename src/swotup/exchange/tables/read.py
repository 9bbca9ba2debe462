"""Reads a table. Every row becomes either a note or a line of the report."""

import re
from collections.abc import Callable
from itertools import chain, islice
from typing import Any

from swotup.cardtext.cloze import OPENING
from swotup.deckfile.keys import OPTIONS
from swotup.errors import UserError
from swotup.exchange.anki.notes import exported_id, note_id, sound_gaps
from swotup.exchange.anki.sides import NO_OCCLUSION
from swotup.exchange.html.from_html import card_text
from swotup.exchange.html.guess import are_html, text_or_html
from swotup.exchange.media_collector import MediaCollector, MediaFinder
from swotup.exchange.result import (
    ImportData,
    ImportedNote,
    TableOptions,
    check_length,
    excerpt,
    omission,
    validated,
)
from swotup.exchange.tables.choices import AnswerKey
from swotup.exchange.tables.columns import Columns, find_columns
from swotup.exchange.tables.headings import lists_tags
from swotup.exchange.tables.rows import (
    MAX_COLUMNS,
    TableRow,
    guess_separators,
    parse_separator,
    quotes_join_rows,
    split,
    with_lists_joined,
)
from swotup.exchange.tables.write import OWN_HEADINGS, unescape_formula
from swotup.model.notes import AnyNote, Choice, Cloze, Flashcard, Typed
from swotup.model.progress import Progress

_OPTION = re.compile(rf"\b({'|'.join(OPTIONS)})=(true|false)\b")
_SETTING = re.compile(
    r'\s*"?(?:#\s*(separator|html|tags|columns|deck|notetype|if matches|match scope'
    r"|(?:notetype|deck|tags|guid) column)\s*:|(sep)=)([^\n]*)(?:\n|\Z)",
    re.IGNORECASE,
)
_COMMENT = re.compile(r"\s*+#[^\n]*\n")
_DECLARED = {"tags": "tags", "deck": "deck", "notetype": "kind", "guid": "guid"}
_SAMPLE_ROWS = 2000


def read_table(
    text: str, options: TableOptions, find: MediaFinder, progress: Progress
) -> ImportData:
    """Reads delimited text, guessing the separators and columns that `options` leaves open."""
    settings, start = _settings(text)
    body = text[start:]
    separator = parse_separator(options.separator or settings.get("separator", ""))
    row_separator = parse_separator(options.row_separator)
    # A spreadsheet may have saved the file with another separator than its first line says.
    if not separator or (not options.separator and separator not in body):
        separator, guessed = guess_separators(body)
        row_separator = row_separator or guessed
    if not separator and not OPENING.search(body):
        raise UserError(
            "nothing was found that separates its questions from their answers. "
            "--separator TEXT says what does."
        )
    separator = separator or "\t"
    first_line = text.count("\n", 0, start) + 1
    # Anki takes every line that starts with # for a comment. Elsewhere, "#1" starts a card.
    comment = "#" if settings and text.lstrip()[:4] != "sep=" else "# " if separator != "\t" else ""
    rows = list(split(body, separator, row_separator, first_line, comment))
    marked = _lines_starting(comment, body, first_line)
    comments = [(line, separator.join(cells)) for line, cells in rows if line in marked]
    rows = [row for row in rows if row.line not in marked]
    declared = {
        role: [int(number) - 1]
        for key, role in _DECLARED.items()
        if re.fullmatch("[1-9][0-9]{0,2}", number := settings.get(f"{key} column", ""))
    }
    headings = next(split(settings.get("columns", ""), separator), TableRow(0, [])).cells
    if separator in ",;" and not declared:
        _rejoin_sentences(rows, separator)
    elif separator == "\t" and not settings:
        if '"' in body and quotes_join_rows(rows) and not find_columns(rows, "", {}, []).skip:
            rows = list(split(body, separator, row_separator or "\n"))
        rows = with_lists_joined(rows)
    columns = find_columns(rows, options.columns, declared, headings[:MAX_COLUMNS])
    imported = read_rows(rows, columns, settings, separator, find, progress)
    for line, cell in comments:
        if separator in cell and not (comment == "#" and separator != "\t" and cell[1] == " "):
            reason = "it starts with #, as a comment does. Put its first cell in quotes"
            imported.left_out.append(omission(f"Line {line}", cell, reason))
    return imported


def _lines_starting(mark: str, text: str, first_line: int) -> set[int]:
    lines = text.split("\n") if mark and mark in text else ()
    return {number for number, line in enumerate(lines, first_line) if line.startswith(mark)}


def read_rows(
    rows: list[TableRow],
    columns: Columns,
    settings: dict[str, str],
    separator: str,
    find: MediaFinder,
    progress: Progress,
) -> ImportData:
    """Turns rows into notes. `settings` are those of Anki's `#key:value` lines."""
    imported = ImportData()
    reader = _Reader(rows, columns, settings, separator, MediaCollector(imported, find))
    _report_layout(imported, rows, columns, separator, plain_start=not settings)
    if reader.key.remark:
        imported.remarks.append(reader.key.remark)
    if reader.html and "html" not in settings:
        imported.remarks.append(
            "The cells were read as HTML. A first line of #html:false stops that."
        )
    for done, (line, cells) in enumerate(islice(rows, columns.skip, None)):
        if done % 5000 == 0:
            progress(done, len(rows))
        try:
            imported.entries.append(reader.entry(cells))
        except UserError as error:
            imported.left_out.append(omission(f"Line {line}", separator.join(cells), error))
    return imported


def _settings(text: str) -> tuple[dict[str, str], int]:
    """Returns Anki's `#key:value` lines and Excel's `sep=`, and the offset where they end."""
    found, end = {}, 0
    while match := _SETTING.match(text, end) or _after_comments(text, end):
        key, value, end = (match[1] or "separator").lower(), match[3], match.end()
        # A spreadsheet pads these lines to the width of the table.
        bare = value if key == "columns" else value.rstrip(',;\t"').strip()
        found[key] = value[:1] if key == "separator" and not bare else bare
    return found, end


def _after_comments(text: str, start: int) -> re.Match[str] | None:
    while comment := _COMMENT.match(text, start):
        if setting := _SETTING.match(text, start := comment.end()):
            return setting
    return None


def _rejoin_sentences(rows: list[TableRow], separator: str) -> None:
    """Rejoins cells that were split at a sentence's ", ", if real separators have no space."""
    sample = [row.cells for row in rows[:_SAMPLE_ROWS] if len(row.cells) > 1]
    tight = [sum(cell[:1] != " " for cell in cells[1:]) + 1 for cells in sample]
    if sum(count > 1 for count in tight) <= 0.8 * len(sample):
        return
    width = max(set(tight), key=tight.count)
    for _, cells in rows:
        index = len(cells) - 1
        while len(cells) > width and index:
            if cells[index][:1] == " " and cells[index].strip():
                cells[index - 1] += separator + cells.pop(index)
            index -= 1


def _report_layout(
    imported: ImportData,
    rows: list[TableRow],
    columns: Columns,
    separator: str,
    *,
    plain_start: bool,
) -> None:
    for line, cells in rows[: max(columns.skip - 1, 0)]:
        text = separator.join(cells).strip(separator)
        imported.left_out.append(omission(f"Line {line}", text, "it stands above the header"))
    for column in columns.unused:
        name = columns.name(column)
        imported.left_out.append(f"{name[0].upper()}{name[1:]}: it is not a part of a card.")
    if columns.remark:
        imported.remarks.append(columns.remark)
    if plain_start and not columns.headings and rows and _may_be_header(rows):
        imported.remarks.append(
            f"Line {rows[0].line}, {excerpt(separator.join(rows[0].cells))}, became a card. "
            "If it is a header, give its names with --columns Q,A."
        )


def _may_be_header(rows: list[TableRow]) -> bool:
    cells = rows[0].cells
    return (
        len(rows) > 2
        and len(cells) > 1
        and all(len(c.split()) == 1 and c.strip().isalpha() for c in cells)
    )


class _Reader:
    def __init__(
        self,
        rows: list[TableRow],
        columns: Columns,
        settings: dict[str, str],
        separator: str,
        collector: MediaCollector,
    ) -> None:
        self._columns, self._settings, self._separator = columns, settings, separator
        self._collector = collector
        self._own = [heading.strip() for heading in columns.headings] == OWN_HEADINGS
        sample = chain.from_iterable(row.cells for row in rows[:: len(rows) // _SAMPLE_ROWS + 1])
        if "html" in settings:
            self.html = settings["html"].lower() == "true"
        else:
            self.html = not self._own and are_html(sample)
        self._text: Callable[[str], str] = self._from_html if self.html else self._as_typed
        self._bare = not (columns.others or settings.keys() & {"tags", "deck", "notetype"})
        self._guids: set[str] = set()
        self.key = AnswerKey(rows, columns)
        self._topics = {
            c for c in columns.others.get("tags", ()) if not lists_tags(columns.heading(c))
        }

    def entry(self, cells: list[str]) -> ImportedNote:
        """Returns the row's note, or raises UserError with the reason for leaving it out."""
        columns, more = self._columns, ""
        if cells == columns.headings:
            raise UserError("it repeats the header")
        if len(cells) != columns.width:
            cells, more = self._fit_to_width(cells)
        if self._own:
            cells = list(map(unescape_formula, cells))
        question, answer = self._text(cells[columns.question]), self._text(cells[columns.answer])
        if columns.forms:
            forms = ((columns.heading(c), self._text(cells[c])) for c in columns.forms)
            answer = "\n".join(f"{heading}: {form}" for heading, form in forms if form)
        check_length(len(question) + len(answer) + len(more))
        if not question:
            raise UserError("it has no question")
        if self._bare and answer and "{{" not in question:
            return ImportedNote(Flashcard(question=question, answer=answer, explanation=more))
        found = {
            role: [self._cell(c, cells[c]) for c in listed if c < len(cells) and cells[c].strip()]
            for role, listed in columns.others.items()
        }
        if found.get("choice"):
            # An empty option keeps its letter.
            found["choice"] = [cells[c].strip() for c in columns.others["choice"]]
        deck = next(iter(found.get("deck", ())), self._settings.get("deck", ""))
        path = deck.split("/" if self._own else "::") if deck not in ("", "Default") else ()
        guid = next(iter(found.get("guid", ())), "")
        if guid in self._guids:
            guid = f"{guid}\t{question}\t{answer}\t{len(self._guids)}"
        if guid:
            self._guids.add(guid)
        note = validated(self._note(question, answer, more, guid and note_id(guid), found))
        return ImportedNote(note, tuple(path), exported_id=exported_id(guid), has_guid=bool(guid))

    def _cell(self, column: int, cell: str) -> str:
        if column in self._topics:
            return "-".join(cell.split()) if "," not in cell and ";" not in cell else cell
        return self._columns.labels.get(column, "") + cell.strip()

    def _fit_to_width(self, cells: list[str]) -> tuple[list[str], str]:
        """Returns the row at the table's width, and the text of any cells beyond it."""
        width = self._columns.width
        beyond = [cell for cell in cells[width:] if cell.strip()]
        if beyond and self._separator != "\t" and self._columns.answer == width - 1:
            # The answer holds the separator, and nobody put it in quotes.
            return [*cells[: width - 1], self._separator.join([cells[width - 1], *beyond])], ""
        return cells[:width] + [""] * (width - len(cells)), "\n".join(map(self._text, beyond))

    def _note(
        self, question: str, answer: str, more: str, id_: str, found: dict[str, list[str]]
    ) -> AnyNote:
        kind = next(iter(found.get("kind", ())), self._settings.get("notetype", "")).lower()
        options = {name: value == "true" for name, value in _OPTION.findall(kind)}
        kind = _OPTION.sub("", kind).strip()
        listed = [self._settings.get("tags", ""), *found.get("tags", ())]
        # In Anki's own files, only a space ends a tag.
        is_ankis = "tags column" in self._settings
        tags = (
            tag
            for cell in listed
            for tag in re.split("[,;]" if re.search("[,;]", cell) and not is_ankis else r"\s", cell)
        )
        extras = list(map(self._text, found.get("explanation", ())))
        reverse = "reversed" in kind and ("optional" not in kind or bool(extras and extras.pop()))
        is_cloze = bool(OPENING.search(question)) and (not self._own or kind in ("", "cloze"))
        if is_cloze and not self._own:
            extras.insert(0, answer)
        elif not answer and "notetype column" in self._settings and extras and extras[0][1:]:
            # Note types share the columns, and in some the second field is optional.
            answer = extras.pop(0)
        common: dict[str, Any] = {
            "id": id_,
            "tags": tuple(dict.fromkeys(filter(None, map(str.strip, tags)))),
            "hint": "\n".join(map(self._text, found.get("hint", ()))),
            "explanation": "\n\n".join(filter(None, [*extras, more])),
        }
        choices = tuple(map(self._text, found.get("choice", ())))
        check_length(sum(map(len, (question, answer, *listed, *choices, *extras, common["hint"]))))
        if is_cloze and "::image-occlusion:" in question:
            raise UserError(NO_OCCLUSION)
        if is_cloze:
            # Anki's own export may hold gaps that Anki shows as plain text.
            text = sound_gaps(question) if "separator" in self._settings else question
            return Cloze(text=text, **common | options)
        if not answer:
            raise UserError("it has no answer")
        if choices:
            choices, answers = self.key.resolve(answer, choices)
            return Choice(question=question, choices=choices, answers=answers, **common)
        if kind == "typed" or "type in the answer" in kind:
            accepted = tuple(answer.splitlines()) if kind == "typed" else (answer,)
            options.pop("type_in", None)
            options |= {} if kind == "typed" else {"accents": True}
            return Typed(question=question, accepted=accepted, **common | options)
        return Flashcard(question=question, answer=answer, reverse=reverse, **common | options)

    def _as_typed(self, cell: str) -> str:
        return self._collector.relink(cell.strip()) if "![" in cell else cell.strip()

    def _from_html(self, cell: str) -> str:
        if "html" not in self._settings:
            return text_or_html(cell, self._collector)
        return card_text(cell, self._collector.link)
