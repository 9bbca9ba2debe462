from datetime import UTC, datetime, timedelta

import fsrs
import fsrs_rs_python
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from swotup.model.state import CardState, Grade
from swotup.scheduling.fsrs import (
    DEFAULT_WEIGHTS,
    HIGHEST_WEIGHTS,
    LOWEST_WEIGHTS,
    MAX_STABILITY_DAYS,
    Fsrs,
    Memory,
)

weight_sets = st.just(DEFAULT_WEIGHTS) | st.tuples(
    *map(st.floats, LOWEST_WEIGHTS, HIGHEST_WEIGHTS, strict=False)
)
reviews = st.lists(
    st.tuples(st.sampled_from([0, 0, 1, 2, 5, 30, 400]), st.sampled_from(Grade)),
    min_size=1,
    max_size=12,
)


def test_the_defaults_and_bounds_are_the_published_ones():
    assert DEFAULT_WEIGHTS == fsrs.scheduler.DEFAULT_PARAMETERS
    assert LOWEST_WEIGHTS == fsrs.scheduler.LOWER_BOUNDS_PARAMETERS
    assert HIGHEST_WEIGHTS == fsrs.scheduler.UPPER_BOUNDS_PARAMETERS


@given(weight_sets, st.sampled_from([0.7, 0.9, 0.97]), reviews)
def test_the_scheduler_agrees_with_the_fsrs_package(weights, retention, history):
    oracle = fsrs.Scheduler(weights, retention, (), (), enable_fuzzing=False)
    card, moment = fsrs.Card(card_id=1), datetime(2027, 1, 1, tzinfo=UTC)
    scheduler, state = Fsrs(weights, retention), CardState()
    for gap, grade in history:
        moment += timedelta(days=gap)
        card, _ = oracle.review_card(card, fsrs.Rating(grade), moment)
        if card.stability > MAX_STABILITY_DAYS:
            return
        day = moment.toordinal()
        state = replace(scheduler.advance(state, grade, day), last_day=day)
        assert state.stability_days == pytest.approx(card.stability)
        assert state.difficulty == pytest.approx(card.difficulty)
        assert min(state.base_days, oracle.maximum_interval) == (card.due - moment).days


def test_arrays_give_what_floats_give():
    random = np.random.default_rng(1)
    columns = (
        np.exp(random.uniform(-4, 6, 200)),
        random.uniform(1, 10, 200),
        random.integers(0, 9, 200),
        random.integers(1, 5, 200),
    )
    singly = [Memory().after(*row) for row in zip(*(c.tolist() for c in columns), strict=True)]
    assert np.allclose(np.transpose(Memory(maths=np).after(*columns)), singly)


@pytest.mark.parametrize(("interval", "ease"), [(1, 2.5), (10, 2.5), (200, 1.3), (40, 3.1)])
def test_an_imported_interval_becomes_the_memory_that_fsrs_rs_gives(interval, ease):
    oracle = fsrs_rs_python.FSRS(DEFAULT_WEIGHTS)
    start = oracle.memory_state_from_sm2(ease, interval, 0.9)
    expected = oracle.next_states(start, 0.9, interval).good.memory
    seeded = CardState(due_day=500, interval_days=interval, ease_thousandths=round(ease * 1000))
    state = Fsrs().advance(seeded, Grade.GOOD, 500)
    assert state.stability_days == pytest.approx(expected.stability, rel=1e-3)
    assert state.difficulty == pytest.approx(expected.difficulty, rel=1e-3)


def test_the_signature_changes_with_the_weights_and_the_retention():
    other = (0.3, *DEFAULT_WEIGHTS[1:])
    assert len({Fsrs().signature, Fsrs(other).signature, Fsrs(DEFAULT_WEIGHTS, 0.8).signature}) == 3
