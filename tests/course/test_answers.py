"""The marker agrees with each card, and no card can be passed by a trick."""

from statistics import mean

import pytest

from swotup.display.text.render import render_line
from swotup.questions.question import Outcome
from swotup.questions.typed import make_typed_question
from tests.course.bundled import PATHS, of_kind, questions

TRUE_OR_FALSE = ("True", "False")


def single_choices():
    return [n for n in of_kind("choice") if len(n.answers) == 1 and n.choices != TRUE_OR_FALSE]


def lengths(note):
    """Returns the length on screen of the right option, and those of the others."""
    shown = {option: len(render_line(option)) for option in note.choices}
    return shown.pop(note.answers[0]), list(shown.values())


@pytest.mark.parametrize("deck", PATHS)
def test_a_cards_own_answers_are_marked_correct(deck):
    refused = [
        (note.id, typed)
        for note, whole in questions(deck)
        for question in whole.parts or [whole]
        if question.marker
        for typed in (question.model_input, *getattr(note, "accepted", ()))
        if question.marker.mark(typed).outcome != Outcome.CORRECT
    ]
    assert refused == []


@pytest.mark.parametrize("deck", PATHS)
def test_another_term_from_the_deck_is_marked_wrong(deck):
    typed = [note for note, _ in questions(deck) if note.kind == "typed"]
    terms = {note.accepted[0] for note in typed}
    rivals = terms.copy
    passed = [
        (note.id, term)
        for note in typed
        for term in terms.union(note.reject).difference(note.accepted)
        if make_typed_question(note, rivals).marker.mark(term).outcome != Outcome.WRONG
    ]
    assert passed == []


@pytest.mark.parametrize("extreme", [max, min])
def test_picking_options_by_length_scores_as_guessing_does(extreme):
    def score(note):
        right, others = lengths(note)
        return (right == extreme(right, *others)) / (1 + others.count(right))

    chance = mean(1 / len(note.choices) for note in single_choices())
    assert mean(map(score, single_choices())) == pytest.approx(chance, abs=0.08)


def test_no_right_option_stands_out_as_the_long_one():
    def stands_out(note):
        right, others = lengths(note)
        return right > 1.2 * max(others) + 2

    assert [note.id for note in single_choices() if stands_out(note)] == []


def test_true_is_about_as_often_right_as_false():
    answers = [note.answers[0] for note in of_kind("choice") if note.choices == TRUE_OR_FALSE]
    assert 0.4 <= answers.count("True") / len(answers) <= 0.6
