"""Every problem in a deck, including those that show only when a card is asked and drawn."""

from collections.abc import Iterator
from random import Random

from swotup.display.plot import plot_problems
from swotup.display.render import undrawable
from swotup.model.faces import faces, searchable_text
from swotup.model.notes import AnyNote
from swotup.model.problem import Problem
from swotup.questions.pose import pose
from swotup.questions.validate import stress
from swotup.study.drafting import parse
from swotup.study.sources import read_bytes


def check_file(path: str) -> tuple[list[Problem], int]:
    """The problems in the order of their lines, and the number of usable notes."""
    file = parse(read_bytes(path))
    found = [problem for entry in file.entries for problem in _check(entry.note, entry.line)]
    return sorted([*file.problems, *found], key=lambda problem: problem.line), len(file.entries)


def _check(note: AnyNote, line: int) -> Iterator[Problem]:
    faults = stress(note)
    if note.plot and not faults:
        # As posed, since a formula card's plot may use the drawn numbers.
        plot = pose(note, faces(note)[0].variant, Random(0)).plot
        faults = plot_problems(plot or note.plot)
    for message in faults:
        yield Problem(line, message)
    for message in undrawable(searchable_text(note)):
        yield Problem(line, message, warning=True)
