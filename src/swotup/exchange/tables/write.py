"""Writes a CSV file that a spreadsheet opens, and that swotup imports again."""

import csv
from collections.abc import Iterable
from pathlib import Path

from swotup.cardtext import cloze
from swotup.exchange.export_notes import ExportedNote
from swotup.exchange.tables.cells import OWN_HEADINGS, guard
from swotup.model.notes import Cloze, Typed


def write_table(path: Path, items: Iterable[ExportedNote], *, with_decks: bool) -> None:
    # Without the byte-order mark, Excel takes the file for Windows-1252.
    with path.open("w", encoding="utf-8-sig", newline="") as file:
        table = csv.writer(file)
        table.writerow(OWN_HEADINGS)
        table.writerows(map(guard, _cells(item, with_decks)) for item in items)


def _cells(item: ExportedNote, with_decks: bool) -> tuple[str, ...]:
    note = item.note
    question = note.question
    if isinstance(note, Cloze):
        question = f"{question}\n{note.text}".lstrip("\n")
        answers = (cloze.render(gap.parts) for gap in cloze.gaps(cloze.parse(note.text)))
        answer, kind = ", ".join(answers), "cloze"
    elif isinstance(note, Typed):
        answer, kind = "\n".join(note.accepted), "typed"
    else:
        answer, kind = note.answer, "reversed" * note.reverse
    # The comma keeps a lone tag with a space in it from being read as two.
    tags = ", ".join(note.tags) + "," * (len(note.tags) == 1 and " " in note.tags[0])
    deck = item.cards[0].deck if with_decks else ""
    return question, answer, tags, note.hint, note.explanation, kind, deck
