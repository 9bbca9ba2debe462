"""Every problem in a deck, including those that show only when a card is asked and drawn."""

from collections.abc import Iterator

from swotup.display.plot import plot_problems
from swotup.display.render import undrawable
from swotup.model.faces import searchable_text
from swotup.model.notes import AnyNote
from swotup.model.problem import Problem
from swotup.questions.validate import stress
from swotup.study.indexing import parse
from swotup.study.sources import read_bytes


def check_file(path: str) -> tuple[list[Problem], int]:
    """The problems in the order of their lines, and the number of usable notes."""
    file = parse(read_bytes(path))
    found = [problem for entry in file.entries for problem in _check(entry.note, entry.line)]
    return sorted([*file.problems, *found], key=lambda problem: problem.line), len(file.entries)


def _check(note: AnyNote, line: int) -> Iterator[Problem]:
    for message in (*stress(note), *(plot_problems(note.plot) if note.plot else ())):
        yield Problem(line, message)
    for message in undrawable(searchable_text(note)):
        yield Problem(line, message, warning=True)
