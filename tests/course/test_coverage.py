"""The course is whole, and reads without a problem."""

from collections import Counter

import pytest

from swotup.solver.catalogue import all_calculations
from tests.course.bundled import PATHS, notes, of_kind, questions

# A card's tags are the points that it teaches. For each deck: all its points, and those of them
# that are calculations.
POINTS = {
    "01-foundations": (23, 1),
    "02-data-wrangling": (19, 10),
    "03-feature-preparation": (19, 10),
    "04-linear-regression": (29, 16),
    "05-gradient-descent": (27, 11),
    "06-linear-classifiers": (25, 21),
    "07-evaluation-metrics": (19, 15),
    "08-overfitting-regularization": (28, 6),
    "09-model-selection": (16, 6),
    "10-trees-ensembles": (21, 13),
    "11-neural-networks": (32, 17),
    "12-deep-learning": (29, 11),
}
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
    return {tag for note in some_notes for tag in note.tags}


def test_the_course_checks_clean(course, cli):
    result = cli("check", *PATHS.values())
    assert (result.exit_code, result.stdout) == (0, "")


def test_a_new_collection_holds_the_whole_course(course, collection):
    decks = collection.decks("ml")
    assert [deck.name for deck in decks] == [f"ml/{name}" for name in POINTS]
    assert [deck.cards for deck in decks] == [len(questions(name)) for name in POINTS]
    assert 550 <= sum(deck.cards for deck in decks) <= 700


@pytest.mark.parametrize("deck", POINTS)
def test_every_point_has_a_card_and_every_calculated_point_an_exercise(deck):
    exercises = [note for note in notes(deck) if note.kind == "solver"]
    assert (len(points(notes(deck))), len(points(exercises))) == POINTS[deck]


def test_no_point_is_counted_in_two_decks():
    assert len(points(notes())) == sum(count for count, _ in POINTS.values()) == 287


def test_every_calculation_has_a_card():
    assert {note.solver for note in of_kind("solver")} == set(all_calculations())
    assert len(all_calculations()) == 45


def test_the_points_that_need_a_picture_have_one():
    assert PICTURED - points(note for note in notes() if note.plot) == set()


def test_every_card_has_a_point_and_an_id_of_its_own():
    assert [note for note in notes() if not (note.id and note.tags)] == []
    assert [name for name, uses in Counter(note.id for note in notes()).items() if uses > 1] == []


@pytest.mark.parametrize("deck", POINTS)
def test_every_card_says_why(deck):
    bare = [note.id for note, asked in questions(deck) if not (asked.explanation or asked.steps)]
    assert bare == []


@pytest.mark.parametrize("deck", POINTS)
def test_at_least_half_of_a_deck_can_be_marked(deck):
    marked = [note for note, question in questions(deck) if question.marker]
    assert len(marked) >= len(questions(deck)) / 2
