from datetime import date
from itertools import permutations

import pytest

from swotup import Collection
from swotup.errors import UserError
from swotup.services.exams import exams
from swotup.storage import events
from tests.support.studying import flashcards

FEB_1, FEB_9 = date(2027, 2, 1), date(2027, 2, 9)


@pytest.fixture(autouse=True)
def decks(write_deck):
    for name in ("bio", "stats/a", "stats/b"):
        write_deck(name, flashcards(3, name))


def standing(collection):
    collection.library.refresh()
    return [
        (date.fromordinal(exam.day), exam.minutes_per_day, [deck.name for deck in exam.decks])
        for exam in exams.upcoming(collection)
    ]


def test_a_new_date_on_the_same_decks_moves_the_exam_and_keeps_its_minutes(collection):
    collection.set_exam(FEB_1, minutes_per_day=35)
    collection.set_exam(FEB_9, "stats", "bio")
    assert standing(collection) == [(FEB_9, 35, ["bio", "stats/a", "stats/b"])]


def test_a_midterm_keeps_its_deck_until_it_is_over(collection, clock):
    collection.set_exam(FEB_1, "stats/a", minutes_per_day=5)
    collection.set_exam(FEB_9, "stats")
    clock.set("2027-02-01 09:00")
    assert standing(collection) == [(FEB_1, 5, ["stats/a"]), (FEB_9, 20, ["stats/b"])]
    clock.advance(days=1)
    assert standing(collection) == [(FEB_9, 20, ["stats/a", "stats/b"])]


def test_a_deck_added_to_the_folder_joins_its_exam_and_a_hidden_one_leaves(collection, write_deck):
    collection.set_exam(FEB_1, "stats/a", "stats/b")
    write_deck("stats/c", flashcards(1))
    collection.library.set_hidden("stats/a", True)
    assert standing(collection) == [(FEB_1, 20, ["stats/b", "stats/c"])]


@pytest.mark.parametrize(
    ("day", "minutes"),
    [(date(2027, 1, 3), 5), (FEB_1, 0), (FEB_1, -1), (FEB_1, 1441), (FEB_1, float("nan"))],
)
def test_a_past_day_or_impossible_minutes_set_nothing(collection, day, minutes):
    with pytest.raises(UserError):
        collection.set_exam(day, minutes_per_day=minutes)
    assert standing(collection) == []


def test_the_exams_are_the_same_in_whatever_order_their_events_arrive(collection, clock, tmp_path):
    collection.set_exam(FEB_1, "bio")
    collection.set_exam(FEB_9, "bio")
    exams.clear(collection, [exams.set_exam(collection, FEB_1, ["stats"])])
    with collection.database.read() as transaction:
        first, *rest = events.of_kind(transaction, "examset", "examcleared")
    for number, order in enumerate(permutations(rest)):
        with Collection(tmp_path / str(number), clock) as other:
            for event in (*order, first):
                with other.database.write() as transaction:
                    other.log.merge(transaction, [[event]])
            assert [(e.scope, e.day) for e in exams.upcoming(other)] == [
                (("bio",), FEB_9.toordinal())
            ]


def test_the_home_screen_s_lines(collection, clock):
    collection.set_exam(date(2027, 1, 16), "stats")
    session = collection.study("stats")
    session.next()
    clock.advance(seconds=60)
    session.grade(3)
    start = "stats exam in 12 days, on Sat 16 Jan: "
    assert exams.countdowns(collection) == [f"{start}19 of 20 min left today"]
    assert exams.todays_plans(collection) == [f"{start}5 new cards in 4 min"]


def test_a_long_name_leaves_room_for_the_plan(collection, write_deck):
    write_deck("introduction-to-organic-chemistry", flashcards(2))
    collection.set_exam(FEB_1, "organic")
    line = "introduction-to-organic-chemistry exam in 28 days: 2 new cards in 1 min"
    assert exams.todays_plans(collection) == [line]
