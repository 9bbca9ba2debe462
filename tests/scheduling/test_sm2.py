from datetime import UTC, datetime
from fractions import Fraction

import pytest
import sm_2
from anki.collection import Collection as AnkiCollection
from hypothesis import given, settings
from hypothesis import strategies as st

from swotup.model.events import RULES_VERSION
from swotup.model.settings import Settings
from swotup.model.state import CardState, Grade
from swotup.scheduling.rules import Rules
from swotup.scheduling.sm2 import Sm2

QUALITIES = {Grade.AGAIN: 1, Grade.HARD: 3, Grade.GOOD: 4, Grade.EASY: 5}
LONG_AGO = datetime(2000, 1, 1, tzinfo=UTC)
grade_runs = st.lists(st.sampled_from(Grade), max_size=30)


def states(grades, card_id="card", version=RULES_VERSION, **changes):
    """After each grade, given on the day that the card is due."""
    chosen = Settings(**changes)
    rules = Rules(Sm2(chosen), chosen)
    state = rules.new_state
    for grade in grades:
        state = rules.review(card_id, state, grade, state.due_day or 700_000, version)
        yield state


def test_the_published_intervals():
    run = states([Grade.GOOD] * 6, interval_spread=0)
    assert [state.interval_days for state in run] == [1, 6, 15, 38, 95, 238]


@settings(max_examples=200)
@given(
    st.tuples(grade_runs, st.just(1))
    | st.tuples(st.lists(st.sampled_from([Grade.AGAIN, Grade.GOOD]), max_size=30), st.just(2))
)
def test_again_good_and_all_old_reviews_agree_with_the_sm_2_package(run):
    grades, version = run
    theirs = sm_2.Card(card_id=1)
    for grade, ours in zip(grades, states(grades, version=version, interval_spread=0), strict=True):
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


def passes(state, late_days=0):
    """The intervals after Hard, Good and Easy."""
    chosen = Settings(interval_spread=0, maximum_interval_days=36_500)
    outcomes = Rules(Sm2(chosen), chosen).outcomes("card", state, (state.due_day or 1) + late_days)
    return [outcomes[grade].interval_days for grade in (Grade.HARD, Grade.GOOD, Grade.EASY)]


def test_easy_skips_ahead_and_hard_grows_slowly():
    assert passes(CardState()) == [1, 1, 4]
    assert passes(*states([Grade.GOOD])) == [2, 6, 8]
    assert [state.interval_days for state in states([Grade.HARD] * 5)] == [1, 2, 3, 4, 5]


@given(grade_runs.filter(lambda run: run and run[-1] != Grade.AGAIN), st.integers(0, 400))
def test_a_better_grade_or_a_later_pass_waits_longer(grades, late_days):
    *_, state = states(grades, interval_spread=0, maximum_interval_days=365)
    hard, good, easy = late = passes(state, late_days)
    assert state.base_days <= hard < good < easy
    assert all(after >= on_time for after, on_time in zip(late, passes(state), strict=True))


@pytest.mark.parametrize(("days", "late_days"), [(20, 0), (20, 30), (100, 10), (400, 200)])
def test_intervals_agree_with_ankis(tmp_path, days, late_days):
    anki = AnkiCollection(str(tmp_path / "collection.anki2"))
    note = anki.new_note(anki.models.by_name("Basic"))
    note["Front"] = "front"
    anki.add_note(note, 1)
    [card] = note.cards()
    card.type = card.queue = 2
    card.ivl, card.factor, card.due = days, 2500, anki.sched.today - late_days
    anki.update_card(card)
    theirs = anki.sched.get_queued_cards().cards[0].states
    anki.close()
    state = CardState(due_day=700_000, interval_days=days, base_days=days, repetitions=3)
    expected = [s.normal.review.scheduled_days for s in (theirs.hard, theirs.good, theirs.easy)]
    # Anki's own fuzz is up to 15% at these intervals.
    assert passes(state, late_days) == pytest.approx(expected, rel=0.15)
