"""Finds every problem in a deck, including those that show only when a card is asked."""

import os
from collections.abc import Iterator
from pathlib import Path
from random import Random

from msgspec.structs import replace

from swotup.display.plots.plot import plot_problems
from swotup.display.text.render import drawing_warnings
from swotup.exchange import media
from swotup.model.card import Problem
from swotup.model.notes import AnyNote, Flashcard, Occlusion, encode_note
from swotup.model.sides import all_sides, searchable_text
from swotup.questions.build import make_question
from swotup.questions.validate import deep_check
from swotup.services.library.discovery import read_bytes
from swotup.services.library.parse import parse_file


def check_file(path: str) -> tuple[list[Problem], int]:
    """Returns a deck file's problems in line order, and the number of usable notes."""
    file = parse_file(read_bytes(path))
    found: list[Problem] = []
    # Drawing is slow, and a deck may list one calculation many times.
    checked: dict[str, list[Problem]] = {}
    for entry in file.entries:
        if (key := encode_note(entry.note)) not in checked:
            checked[key] = list(_check(entry.note, entry.line))
        found += (replace(problem, line=entry.line) for problem in checked[key])
    for entry in file.entries:
        found += _missing_media(entry.note, entry.line, Path(path).parent)
    for lesson, _, node in file.lessons:
        # As a card, it gets a card's checks of math, plot and pictures.
        card = Flashcard(question=lesson.title, answer=lesson.text or "-", plot=lesson.plot)
        found += (*_check(card, node.line), *_missing_media(card, node.line, Path(path).parent))
    return sorted([*file.problems, *found], key=lambda problem: problem.line), len(file.entries)


def _missing_media(note: AnyNote, line: int, folder: Path) -> Iterator[Problem]:
    for path in media.note_paths(note):
        if path.startswith("data:") or media.locate(folder, path):
            continue
        if not media.kind(path):
            why = "is not named as a picture, a sound or a video is."
        elif os.path.lexists(folder / path):
            why = "is not a file within the deck's folder. Copy it there."
        else:
            why = f"is missing from {folder}. If it was deleted, try `swotup deck undelete DECK`."
        is_needed = isinstance(note, Occlusion) and path == note.picture
        yield Problem(line, f"{path} {why}", warning=not is_needed)


def _check(note: AnyNote, line: int) -> Iterator[Problem]:
    faults = deep_check(note)
    if note.plot and not faults:
        # As asked, since a formula card's plot may use the drawn numbers.
        plot = make_question(note, all_sides(note)[0].ordinal, Random(0)).plot
        faults = plot_problems(plot or note.plot)
    for message in faults:
        yield Problem(line, message)
    for message in drawing_warnings(searchable_text(note)):
        yield Problem(line, message, warning=True)
