from datetime import date

import pytest

from swotup import Collection, Grade
from tests.support.studying import flashcards, review, sit


@pytest.mark.parametrize("scheduler", ["sm2", "fsrs"])
def test_cards_studied_a_year_ahead_come_back(collection, write_deck, clock, scheduler):
    write_deck("d", flashcards(2))
    collection.change_settings(scheduler=scheduler)
    clock.set("2028-01-04 12:00")
    sit(collection)
    clock.set("2027-01-04 12:00")
    assert collection.overview().counts(collection.decks()).due == 2
    assert "2 cards last studied in the future" in collection.clock_notice()
    stats = collection.statistics()
    assert (stats.reviews, stats.days[-1].date <= stats.today) == (2, True)
    session = collection.study()
    for grade in (Grade.AGAIN, Grade.GOOD):
        session.next()
        shown = session.outcomes()[grade]
        card = session.grade(grade)
        assert card.state == shown
        assert date(2027, 1, 4) <= card.due <= date(2027, 1, 14)
    assert collection.clock_notice() == ""


def test_later_reviews_still_count_when_the_wrong_date_comes(collection, write_deck, clock):
    write_deck("d", flashcards(1))
    clock.set("2028-01-04 12:00")
    sit(collection)
    for day in ("2027-01-04", "2027-01-10", "2027-01-25"):
        clock.set(f"{day} 12:00")
        assert sit(collection) == ["question 0"]
    before = collection.cards()
    clock.set("2028-02-01 12:00")
    assert collection.cards() == before


def test_a_pass_after_the_wrong_session_rests_too(collection, write_deck, clock):
    write_deck("d", flashcards(1))
    clock.set("2028-01-04 12:00")
    sit(collection)
    clock.set("2027-01-05 03:59")
    review(collection, collection.cards()[0].id, Grade.AGAIN, Grade.GOOD)
    clock.advance(minutes=2)
    assert sit(collection) == []


def test_putting_a_slow_clock_right_loses_nothing(home, write_deck, clock, tmp_path):
    write_deck("d", flashcards(3))
    with Collection(home, clock) as collection:
        for days in (1, 6, 1):
            sit(collection)
            clock.advance(days=days)
        collection.sync(tmp_path / "shared")
        before = collection.cards()
    clock.advance(days=-400)
    with Collection(home, clock) as collection:
        assert collection.background.notices == [collection.clock_notice()] != [""]
    assert len(list((tmp_path / "shared").rglob("*.*"))) == 1
    clock.advance(days=400)
    with Collection(home, clock) as collection:
        assert (collection.cards(), collection.clock_notice()) == (before, "")


def test_days_of_study_on_a_slow_clock_leave_the_schedule(collection, write_deck, clock):
    write_deck("d", flashcards(1))
    for days in (1, 6, -400):
        sit(collection)
        clock.advance(days=days)
    for _ in range(2):
        review(collection, collection.cards()[0].id, Grade.GOOD)
        clock.advance(days=1)
    clock.set("2027-01-12 12:00")
    assert collection.cards()[0].state.base_days == 15
