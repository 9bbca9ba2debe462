from datetime import UTC, datetime
from fractions import Fraction

import sm_2
from hypothesis import given, settings
from hypothesis import strategies as st

from swotup.model.settings import Settings
from swotup.model.state import Grade
from swotup.scheduling.rules import Rules
from swotup.scheduling.sm2 import Sm2

QUALITIES = {Grade.AGAIN: 1, Grade.HARD: 3, Grade.GOOD: 4, Grade.EASY: 5}
LONG_AGO = datetime(2000, 1, 1, tzinfo=UTC)
grade_runs = st.lists(st.sampled_from(Grade), max_size=30)


def states(grades, card_id="card", **changes):
    """After each grade, given on the day that the card is due."""
    chosen = Settings(**changes)
    rules = Rules(Sm2(chosen), chosen)
    state = rules.new_state
    for grade in grades:
        state = rules.review(card_id, state, grade, state.due_day or 700_000)
        yield state


def test_the_published_intervals():
    run = states([Grade.GOOD] * 6, interval_spread=0)
    assert [state.interval_days for state in run] == [1, 6, 15, 38, 95, 238]


@settings(max_examples=500)
@given(grade_runs)
def test_it_agrees_with_the_sm_2_package(grades):
    theirs = sm_2.Card(card_id=1)
    for grade, ours in zip(grades, states(grades, interval_spread=0), strict=True):
        theirs.due, theirs.needs_extra_review = LONG_AGO, False
        days_before = theirs.I
        theirs, _ = sm_2.Scheduler.review_card(theirs, QUALITIES[grade], LONG_AGO)
        ease = Fraction(f"{theirs.EF:.6f}")
        # Its floats round a whole product up, as 25 * 2.8000000000000003 to 71.
        if days_before and days_before * ease == theirs.I - 1:
            theirs.I -= 1
        theirs.I = min(theirs.I, 3650)
        assert (ours.interval_days, ours.ease_thousandths) == (theirs.I, ease * 1000)


@given(grade_runs, st.text(max_size=8).filter(str.isprintable))
def test_the_fuzz_is_small_repeatable_and_does_not_compound(grades, card_id):
    fuzzed = list(states(grades, card_id))
    assert fuzzed == list(states(grades, card_id))
    for state, exact in zip(fuzzed, states(grades, interval_spread=0), strict=True):
        allowed = 0 if exact.interval_days <= 6 else 0.04 * exact.interval_days + 0.5
        assert abs(state.interval_days - exact.interval_days) <= allowed


def test_cards_learnt_together_drift_apart():
    lasts = {list(states([Grade.GOOD] * 5, f"card {n}"))[-1].interval_days for n in range(200)}
    assert lasts == set(range(91, 100))
