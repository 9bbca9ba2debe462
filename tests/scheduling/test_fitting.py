from datetime import UTC, date, datetime, timedelta
from random import Random

import fsrs
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from swotup.model.events import Event, Fitted, Review
from swotup.model.state import PACKED_REVIEW, Grade, Phase
from swotup.scheduling.fsrs import DEFAULT_WEIGHTS, Memory
from swotup.scheduling.planner.fitting import fit_weights
from swotup.scheduling.planner.habits import learn_habits, recall_shift
from swotup.scheduling.planner.histories import Histories
from swotup.services.fsrs_optimizer import optimize_fsrs
from tests.support.studying import assert_cache_equals_replay, flashcards, review

FORGETFUL = (*(weight / 8 for weight in DEFAULT_WEIGHTS[:4]), *DEFAULT_WEIGHTS[4:20], 0.4)
START = date(2026, 11, 1).toordinal()


def lived(weights, cards=150, days=(1, 4, 11, 25), random=None):
    """The (day, grade) of each card, for someone whose memory has these weights."""
    random, memory, found = random or Random(1), Memory(weights), []
    for _ in range(cards):
        first = START + random.randrange(25)
        reviews, state = [(first, Grade.GOOD)], memory.first(Grade.GOOD)
        for day in days:
            gap = first + day - reviews[-1][0]
            grade = Grade.GOOD if random.random() < memory.recall(state[0], gap) else Grade.AGAIN
            state = memory.after(*state, gap, grade)
            reviews.append((first + day, grade))
        found.append(reviews)
    return found


def packed(cards, duration_ms=0):
    return [
        b"".join(
            PACKED_REVIEW.pack(day, duration_ms, grade, Phase.YOUNG if n else Phase.FIRST)
            for n, (day, grade) in enumerate(reviews)
        )
        for reviews in cards
    ]


@given(
    st.lists(
        st.lists(st.tuples(st.integers(0, 9), st.sampled_from(Grade)), max_size=5),
        min_size=1,
        max_size=5,
    )
)
def test_replaying_all_cards_at_once_agrees_with_the_fsrs_package(cards):
    cards = [sorted(reviews) for reviews in cards]
    replayed = Histories(packed(cards)).replay(DEFAULT_WEIGHTS)
    oracle = fsrs.Scheduler(learning_steps=(), relearning_steps=(), enable_fuzzing=False)
    for reviews, stability in zip(cards, replayed.stability_days, strict=True):
        card = fsrs.Card(card_id=1)
        for day, grade in reviews:
            moment = datetime(2027, 1, 1, tzinfo=UTC) + timedelta(day)
            card, _ = oracle.review_card(card, fsrs.Rating(grade), moment)
        assert stability == pytest.approx(card.stability or 0)


def test_a_fit_finds_a_forgetful_student_s_curve():
    fitted, true = Memory(fit_weights(packed(lived(FORGETFUL)))), Memory(FORGETFUL)
    recalls = [m.recall(m.first(Grade.GOOD)[0], 3) for m in (fitted, true, Memory())]
    assert recalls[0] == pytest.approx(recalls[1], abs=0.08)
    assert recalls[2] > recalls[1] + 0.25


def test_a_short_log_is_not_fitted():
    assert fit_weights(packed(lived(FORGETFUL, cards=10))) is None
    assert fit_weights([]) is None


def test_a_fit_that_predicts_later_reviews_worse_is_dropped():
    later = [[(day + 99, grade) for day, grade in card] for card in lived(DEFAULT_WEIGHTS, 50)]
    assert fit_weights(packed(lived(FORGETFUL) + later)) is None


def test_the_pace_and_a_shortfall_in_recall_are_learnt_from_the_log():
    histories = Histories(packed(lived(FORGETFUL), duration_ms=40_000))
    assert learn_habits(histories, np.ones(150)).pass_seconds == pytest.approx(40, abs=1)
    assert recall_shift(histories, histories.replay(DEFAULT_WEIGHTS).predicted) < -0.5
    assert abs(recall_shift(histories, histories.replay(FORGETFUL).predicted)) < 0.2


@pytest.fixture
def studied(collection, write_deck):
    write_deck("deck", flashcards(60))
    log = [
        Event(10 * place + n, day * 86_400_000 - 62_135_683_200_000, day, card.id, Review(grade))
        for place, (card, reviews) in enumerate(
            zip(collection.cards(), lived(FORGETFUL, 60), strict=True)
        )
        for n, (day, grade) in enumerate(reviews)
    ]
    with collection.database.write() as transaction:
        collection.log.merge(transaction, [log])


def test_switching_scheduler_either_way_loses_nothing(studied, collection):
    before = collection.cards()
    collection.change_settings(scheduler="fsrs", desired_retention=0.8)
    relaxed = [card.state.interval_days for card in collection.cards()]
    collection.change_settings(desired_retention=0.95)
    assert sum(card.state.interval_days for card in collection.cards()) < sum(relaxed)
    collection.change_settings(scheduler="sm2")
    assert collection.cards() == before


def test_weights_are_fitted_once_they_are_used_and_reschedule_the_cards(studied, collection):
    assert not optimize_fsrs(collection)
    collection.change_settings(scheduler="fsrs")
    before = min(card.state.stability_days for card in collection.cards())
    assert optimize_fsrs(collection)
    assert min(card.state.stability_days for card in collection.cards()) < before
    assert not optimize_fsrs(collection)
    assert_cache_equals_replay(collection)


def test_wild_weights_from_another_computer_are_bounded(collection, write_deck):
    write_deck("deck", flashcards(1))
    collection.record([("weights", Fitted((0.0,) * 21))])
    collection.change_settings(scheduler="fsrs")
    assert review(collection, collection.cards()[0].id, Grade.GOOD).state.interval_days == 1
