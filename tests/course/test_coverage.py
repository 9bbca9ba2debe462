"""The course is whole, and reads without a problem."""

from collections import Counter
from zipfile import ZipFile

import pytest

from swotup.deckfile.read import read_text
from swotup.model.notes import CALCULATIONS
from swotup.services.transfer.course import FIRST_COURSE
from swotup.solver.catalogue import all_calculations
from tests.course.bundled import PATHS, notes, of_kind, questions

# A card's tags are the points that it teaches.
with ZipFile(FIRST_COURSE) as archive:
    RELEASED = [
        entry.note
        for name in archive.namelist()
        for entry in read_text(archive.read(name).decode(), lambda note: []).entries
    ]
NOT_POINTS = {"why", "optional", "octave"}
PICTURED = {
    "sigmoid-function",
    "log-loss-positive",
    "log-loss-negative",
    "hinge-loss",
    "learning-curve-high-bias",
    "learning-curve-high-variance",
    "error-vs-complexity",
    "cost-curve-debugging",
    "roc-curve",
    "precision-recall-curve",
}


def points(some_notes):
    return {tag for note in some_notes for tag in note.tags} - NOT_POINTS


def test_the_course_checks_clean(course, cli):
    result = cli("check", *PATHS.values())
    assert (result.exit_code, result.stdout) == (0, "")


def test_a_new_collection_holds_the_whole_course(course, collection):
    decks = collection.decks("ml")
    assert [deck.name for deck in decks] == [f"ml/{name}" for name in PATHS]
    assert [deck.cards for deck in decks] == [len(questions(name)) for name in PATHS]
    assert 550 <= sum(deck.cards for deck in decks) <= 900


def test_every_card_point_and_exercise_of_the_first_release_is_kept():
    assert len(points(RELEASED)) == 287
    assert {note.id for note in RELEASED} - {note.id for note in notes()} == set()
    assert points(RELEASED) - points(notes()) == set()
    exercises = [note for note in RELEASED if note.kind == "solver"]
    assert points(exercises) - points(n for n in notes() if n.kind in CALCULATIONS) == set()


def test_every_calculation_has_a_card():
    assert {note.solver for note in of_kind("solver")} == set(all_calculations())


def test_the_points_that_need_a_picture_have_one():
    assert PICTURED - points(note for note in notes() if note.plot) == set()


def test_every_card_has_a_point_and_an_id_of_its_own():
    assert [note for note in notes() if not (note.id and points([note]))] == []
    assert [name for name, uses in Counter(note.id for note in notes()).items() if uses > 1] == []


@pytest.mark.parametrize("deck", PATHS)
def test_every_card_says_why(deck):
    bare = [note.id for note, asked in questions(deck) if not (asked.explanation or asked.steps)]
    assert bare == []


@pytest.mark.parametrize("deck", PATHS)
def test_at_least_half_of_a_deck_can_be_marked(deck):
    marked = [note for note, question in questions(deck) if question.marker or question.parts]
    assert len(marked) >= len(questions(deck)) / 2
