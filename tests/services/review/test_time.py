from datetime import date
from zoneinfo import ZoneInfo

import pytest

from swotup import Collection, Grade
from tests.support.clock import FixedClock
from tests.support.studying import flashcards, review, sit


def test_a_day_of_interval_ends_at_four_next_morning(home, write_deck):
    write_deck("d", flashcards(1))
    clock = FixedClock("2027-01-04 15:00", "America/Los_Angeles")
    with Collection(home, clock) as collection:
        sit(collection)
        for moment in ("2027-01-04 17:00", "2027-01-05 03:59"):
            clock.set(moment)
            assert sit(collection) == []
        clock.set("2027-01-05 04:00")
        assert sit(collection) == ["question 0"]


def test_a_summer_review_keeps_its_day_in_winter(collection, write_deck, clock):
    write_deck("d", flashcards(1))
    clock.set("2027-07-10 04:30")
    sit(collection)
    clock.set("2027-12-10 12:00")
    [event] = collection.history(collection.cards()[0].id)
    assert date.fromordinal(event.day) == date(2027, 7, 10)


def test_moving_the_turn_of_the_day_leaves_past_days(collection, write_deck, clock):
    write_deck("d", flashcards(1))
    clock.set("2027-01-04 05:00")
    sit(collection)
    collection.change_settings(day_starts_at_hour=6, starting_ease=2.4)
    assert collection.cards()[0].due == date(2027, 1, 5)


def test_a_session_left_open_over_the_turn_agrees_with_the_deck_list(collection, write_deck, clock):
    write_deck("d", flashcards(2))
    clock.set("2027-01-05 03:58")
    session = collection.study()
    while session.next():
        session.grade(Grade.GOOD)
    clock.advance(minutes=4)
    assert session.next() is None
    assert collection.overview().counts(collection.decks()).due == 0
    clock.advance(hours=4)
    assert session.next()
    assert session.remaining == collection.overview().counts(collection.decks()).due == 2


@pytest.mark.parametrize("has_exam", [False, True])
def test_a_card_rests_for_four_hours_in_any_time_zone(home, write_deck, has_exam):
    write_deck("d", flashcards(1))
    clock = FixedClock("2027-01-04 15:00", "America/New_York")
    with Collection(home, clock) as collection:
        if has_exam:
            collection.set_exam(date(2027, 1, 8))
        sit(collection)
        clock.zone = ZoneInfo("Asia/Tokyo")
        clock.advance(hours=3, minutes=59)
        assert collection.overview().counts(collection.decks()).due == 0
        assert "1 card within 4 hours" in collection.overview().outlook(collection.decks())
        assert sit(collection) == []
        clock.advance(minutes=1)
        assert collection.overview().counts(collection.decks()).due == 1
        assert sit(collection) == ["question 0"]


def test_the_day_turns_at_four_when_the_clocks_change(collection, write_deck, clock):
    write_deck("d", flashcards(1))
    clock.set("2027-03-27 12:00")
    sit(collection)
    clock.set("2027-03-28 03:59")
    assert sit(collection) == []
    clock.advance(minutes=1)
    assert sit(collection) == ["question 0"]


def test_a_clock_set_back_gives_no_negative_duration_or_reordering(collection, write_deck, clock):
    write_deck("d", flashcards(1))
    session = collection.study()
    session.next()
    session.grade(Grade.AGAIN)
    session.next()
    clock.advance(hours=-3)
    card = session.grade(Grade.GOOD)
    history = [event.body for event in collection.history(card.id)]
    assert [(body.grade, body.duration_ms) for body in history] == [(1, 0), (3, 0)]
    assert card.due == date(2027, 1, 5)


def test_time_away_does_not_count(collection, write_deck, clock):
    write_deck("d", flashcards(1))
    session = collection.study()
    session.next()
    clock.advance(minutes=30)
    session.reveal()
    clock.advance(seconds=2)
    session.grade()
    assert session.summary().seconds == 62


def test_easy_forty_times_running_is_capped(collection, write_deck, clock):
    write_deck("d", flashcards(1))
    card = collection.cards()[0]
    for _ in range(40):
        card = review(collection, card.id, Grade.EASY)
        assert card.state.interval_days <= 3650
        clock.advance(days=card.state.interval_days)
    assert card.state.interval_days > 3500


def test_the_streak_survives_until_a_whole_day_is_missed(collection, write_deck, clock):
    write_deck("d", flashcards(100))
    streaks = []
    for studies in (True, True, True, False, False, True):
        if studies:
            sit(collection, new_limit=1)
        streaks.append(collection.overview().streak_days())
        clock.advance(days=1)
    assert streaks == [1, 2, 3, 3, 0, 1]
