"""Writes a CSV file that a spreadsheet opens, and that swotup imports again."""

import csv
import re
from collections.abc import Iterable
from pathlib import Path
from typing import assert_never

from swotup.cardtext import cloze
from swotup.cardtext.encoding import clean
from swotup.deckfile.options import write_options
from swotup.exchange.export_notes import ExportedNote
from swotup.model.notes import Cloze, Flashcard, Typed

OWN_HEADINGS = ["question", "answer", "tags", "hint", "explanation", "kind", "deck"]
"""Those of swotup's own export, whose cells are card text with formulas escaped."""

_FORMULA = re.compile(r"'*\s*[=+\-@＝＋－＠]|'*[\t\r]")


def escape_formula(cell: str) -> str:
    """Puts an apostrophe before a cell that a spreadsheet would run as a formula."""
    return f"'{cell}" if _FORMULA.match(cell) else cell


def unescape_formula(cell: str) -> str:
    return cell[1:] if cell[:1] == "'" and _FORMULA.match(cell) else cell


def write_table(path: Path, items: Iterable[ExportedNote], *, with_decks: bool) -> None:
    # Without the byte-order mark, Excel takes the file for Windows-1252.
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        table = csv.writer(file)
        table.writerow(OWN_HEADINGS)
        for item in items:
            table.writerow(escape_formula(clean(cell)) for cell in _cells(item, with_decks))


def is_own_table(path: Path) -> bool:
    """Says whether the file starts as `write_table` starts one."""
    heading = f"{','.join(OWN_HEADINGS)}\r\n".encode("utf-8-sig")
    with path.open("rb") as file:
        return file.read(len(heading)) == heading


def _cells(item: ExportedNote, with_decks: bool) -> tuple[str, ...]:
    note = item.note
    question = note.question
    match note:
        case Cloze():
            question = f"{question}\n{note.text}".lstrip("\n")
            answers = (cloze.render(gap.parts) for gap in cloze.gaps(cloze.parse(note.text)))
            answer, kind = ", ".join(answers), "cloze"
        case Typed():
            answer, kind = "\n".join(note.accepted), "typed"
        case Flashcard():
            answer, kind = note.answer, "reversed" if note.reverse else ""
        case _:
            assert_never(note)
    options = (f"{name}={value}" for name, value in write_options(note).items())
    kind = " ".join([kind, *options]).strip()
    tags = ", ".join(note.tags)
    if len(note.tags) == 1 and " " in tags:
        tags += ","  # or it would be read as two tags
    deck = item.cards[0].deck if with_decks else ""
    return question, answer, tags, note.hint, note.explanation, kind, deck
