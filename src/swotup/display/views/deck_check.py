"""Finds every problem in a deck, including those that show only when a card is asked."""

from collections.abc import Iterator
from random import Random

from msgspec.structs import replace

from swotup.display.plots.plot import plot_problems
from swotup.display.text.render import drawing_warnings
from swotup.model.card import Problem
from swotup.model.notes import AnyNote, encode_note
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
    return sorted([*file.problems, *found], key=lambda problem: problem.line), len(file.entries)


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
