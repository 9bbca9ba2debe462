from datetime import date
from tempfile import TemporaryDirectory

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from swotup import Collection, Grade, UserError
from swotup.services.review.session import StaleCard
from tests.support.clock import FixedClock
from tests.support.studying import (
    assert_cache_equals_replay,
    by_question,
    flashcards,
    review,
    sit,
)

SIBLINGS = """
- cloze: "{{c1::one}} {{c2::two}} {{c3::three}}"
- {q: front, a: back, reverse: true}
"""


def counts(collection):
    decks = collection.decks()
    return collection.overview().counts(decks)


def test_grade_is_saved_before_the_next_card_shows(collection, write_deck, home, clock):
    write_deck("d", flashcards(2))
    session = collection.study()
    card = session.next()
    assert session.next() is card
    session.grade(Grade.GOOD)
    with Collection(home, clock) as other:
        assert other.card(card.id).due == date(2027, 1, 5)


def test_twenty_new_cards_a_day_among_the_decks_in_deck_order(collection, write_deck, clock):
    write_deck("course/a", flashcards(15, "a"))
    write_deck("course/b", flashcards(30, "b"))
    assert sit(collection) == [f"a {n}" for n in range(15)] + [f"b {n}" for n in range(5)]
    assert sit(collection) == []
    clock.advance(days=1)
    assert (counts(collection).due, counts(collection).new) == (20, 20)
    is_new = [asked[0] == "b" and int(asked[2:]) >= 5 for asked in sit(collection)]
    assert (sum(is_new[:20]), sum(is_new[20:])) == (10, 10)


def test_more_new_cards_on_request(collection, write_deck):
    write_deck("d", flashcards(30))
    assert len(sit(collection, new_limit=3)) == 3
    session = collection.study(new_limit=3)
    assert session.next() is None
    assert session.queue.more() == "more new cards"
    session.queue.extend()
    assert session.next().question == "question 3"
    assert session.remaining == 10


def test_a_missed_card_returns_until_passed_and_is_then_due_tomorrow(collection, write_deck):
    write_deck("d", flashcards(9))
    session, asked = collection.study(), []
    while card := session.next():
        asked.append(int(card.question[-1]))
        session.grade(Grade.AGAIN if asked[-1] == 0 and asked.count(0) < 3 else Grade.GOOD)
    assert asked == [0, 1, 2, 3, 4, 5, 6, 0, 7, 8, 0]
    assert by_question(collection)["question 0"].due == date(2027, 1, 5)
    assert session.summary()[:4] == (9, 11, 8, 9)


def test_a_missed_card_is_still_there_after_quitting(collection, write_deck):
    write_deck("d", flashcards(1))
    review(collection, collection.cards()[0].id, Grade.AGAIN)
    assert sit(collection) == ["question 0"]


def test_an_early_pass_changes_no_schedule(collection, write_deck):
    write_deck("d", flashcards(1))
    first = review(collection, collection.cards()[0].id, Grade.GOOD)
    second = review(collection, first.id, Grade.EASY)
    assert (second.due, second.state.ease_thousandths) == (first.due, 2500)


def test_siblings_fall_on_different_days(collection, write_deck, clock):
    write_deck("d", SIBLINGS)
    for _ in range(40):
        expected = counts(collection)
        asked = sit(collection)
        assert len(asked) == expected.due + expected.new
        assert sum("[" in question for question in asked) <= 1
        assert sum("[" not in question for question in asked) <= 1
        clock.advance(days=1)
    assert min(card.state.reviews for card in collection.cards()) >= 3


def test_after_a_break_the_most_at_risk_come_first(collection, write_deck, clock):
    write_deck("d", flashcards(2))
    known, shaky = collection.cards()
    review(collection, known.id, Grade.GOOD)
    clock.advance(days=1)
    review(collection, known.id, Grade.GOOD)
    clock.advance(days=10)
    review(collection, shaky.id, Grade.GOOD)
    clock.advance(days=10)
    # 9 days late for 1 day, against 14 days late for 6.
    assert sit(collection) == [shaky.question, known.question]


def test_the_eighth_lapse_makes_a_leech(collection, write_deck, clock):
    write_deck("d", flashcards(1))
    card = review(collection, collection.cards()[0].id, Grade.AGAIN, Grade.GOOD)
    for lapses in range(1, 9):
        assert not collection.is_leech(card)
        clock.advance(days=1)
        card = review(collection, card.id, Grade.AGAIN, Grade.AGAIN, Grade.GOOD)
        assert card.state.lapses == lapses
    assert collection.cards("is:leech") == [card]


def test_the_interval_shown_is_the_one_saved(collection, write_deck, clock):
    write_deck("d", flashcards(1))
    for grade in (3, 4, 2, 3, 1, 3, 3, 4):
        session = collection.study()
        session.next()
        promised = session.outcomes()[grade]
        assert session.grade(grade).state == promised
        clock.advance(days=promised.interval_days)


def test_undo_goes_all_the_way_back_and_corrects_every_counter(collection, write_deck):
    write_deck("d", flashcards(3) + SIBLINGS)
    before = (collection.cards(), counts(collection))
    session = collection.study()
    first = session.next()
    for grade in (1, 3, None, 4, 2, 3):
        session.next()
        session.grade(grade) if grade else session.suspend()
    assert session.next() is None
    assert collection.overview().streak_days() == 1
    assert [session.undo() for _ in range(7)] == [True] * 6 + [False]
    assert (collection.cards(), counts(collection)) == before
    assert (session.next().id, session.remaining, session.passed) == (first.id, 5, 0)
    assert session.summary().answers == collection.overview().streak_days() == 0


def test_practice_is_weakest_first_and_moves_nothing(collection, write_deck, clock):
    write_deck("d", flashcards(3))
    sit(collection)
    clock.advance(days=1)
    for card, grades in zip(collection.cards(), ([3], [1, 3], [2]), strict=True):
        review(collection, card.id, *grades)
    before, asked = collection.cards(), []
    session = collection.practice()
    while card := session.next():
        asked.append(card.question[-1])
        session.grade(Grade.AGAIN if len(asked) == 1 else Grade.EASY)
    assert asked == ["1", "2", "0", "1"]
    assert collection.cards() == before
    assert collection.practice(search="2").remaining == 1


def test_an_attempt_is_not_graded_twice(collection, write_deck, home, clock):
    write_deck("d", flashcards(2))
    with Collection(home, clock) as other:
        here, there = collection.study(), other.study()
        assert here.next().id == there.next().id
        card = there.grade(Grade.GOOD)
        with pytest.raises(StaleCard):
            here.grade(Grade.AGAIN)
        assert collection.card(card.id).state.reviews == 1
        assert here.next().question == "question 1"


def test_a_near_miss_is_offered_once_and_sets_the_suggested_grade(collection, write_deck):
    write_deck("d", "- {q: Entropy, number: 0.9403}")
    session = collection.study()
    card = session.next()
    assert [session.submit(text).outcome for text in ("?", "0.9", "0.9")] == [
        "retry",
        "retry",
        "wrong",
    ]
    assert card.suggested == Grade.AGAIN
    session.grade()
    card = session.next()
    assert session.submit("0.94").outcome == "correct"
    assert card.suggested == Grade.GOOD


def test_a_missed_calculation_returns_with_new_numbers(collection, write_deck):
    write_deck("d", "- solver: precision-recall-f1")
    session, prompts = collection.study(), set()
    for _ in range(4):
        prompts.add(session.next().question)
        session.grade(Grade.AGAIN)
    assert len(prompts) > 1
    assert all(event.body.draw for event in collection.history(session.next().id))


def test_grading_with_no_card_is_a_users_error(collection):
    with pytest.raises(UserError, match="No card"):
        collection.study().grade(Grade.GOOD)


@settings(max_examples=15)
@given(st.lists(st.sampled_from([1, 2, 3, 4, "undo", "suspend", "day"]), max_size=25))
def test_whatever_is_done_the_cache_equals_a_replay(actions):
    clock = FixedClock()
    with TemporaryDirectory() as folder, Collection(folder, clock) as collection:
        (collection.home.decks / "d.yaml").write_text(flashcards(3) + SIBLINGS)
        session = collection.study()
        for action in actions:
            if action == "day":
                clock.advance(days=1)
            elif action == "undo":
                session.undo()
            elif session.next():
                session.suspend() if action == "suspend" else session.grade(action)
        assert_cache_equals_replay(collection)
        expected = counts(collection)
        assert len(sit(collection)) == expected.due + expected.new
