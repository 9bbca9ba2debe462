from datetime import date

import pytest

from swotup import Grade
from swotup.model.events import ScheduleImported
from swotup.services.exams import exams
from swotup.services.exams.readiness import readiness
from tests.support.studying import assert_cache_equals_replay, flashcards, review, sit


def in_days(collection, days):
    return date.fromordinal(collection.log.today() + days)


def work(session, clock, seconds=15, grade=Grade.GOOD):
    asked = []
    while card := session.next():
        clock.advance(seconds=seconds)
        session.grade(grade)
        asked.append(card.card)
    return asked


def ready(collection):
    collection.library.refresh()
    return readiness(collection, exams.upcoming(collection)[0])


@pytest.fixture
def exam(collection, write_deck):
    """60 cards, 8 days, and time for 20 answers a day."""
    write_deck("stats", flashcards(60))
    collection.set_exam(in_days(collection, 8), "stats", minutes_per_day=5)


def test_the_day_ends_with_its_minutes_and_goes_on_when_asked(exam, collection, clock):
    session = collection.study()
    assert session.queue.seconds_left() == 300
    assert len(work(session, clock)) == 20
    assert collection.study().next() is None
    assert session.queue.more() == "10 more minutes"
    session.queue.extend()
    assert len(work(session, clock, seconds=30)) == 20


def test_time_away_practice_and_undone_answers_use_no_minutes(exam, collection, clock):
    practice, session = collection.practice(), collection.study()
    for each in (practice, session):
        each.next()
        clock.advance(hours=2)
        each.grade(Grade.GOOD)
    assert session.queue.seconds_left() == 300 - collection.settings.away_after_seconds
    session.undo()
    assert session.queue.seconds_left() == 300


def test_a_miss_returns_even_after_the_minutes_are_used(exam, collection, clock):
    collection.set_exam(in_days(collection, 20), "stats")
    session = collection.study()
    for grade in [Grade.GOOD] * 4 + [Grade.AGAIN]:
        last = session.next()
        clock.advance(seconds=60)
        session.grade(grade)
    assert [card.id for card in work(session, clock)] == [last.id]


def test_all_is_seen_by_three_quarters_despite_skipped_days_and_added_cards(
    exam, collection, clock, write_deck
):
    collection.set_exam(in_days(collection, 8), "stats", minutes_per_day=6)
    for day in range(6):
        if day == 3:
            write_deck("stats", flashcards(70))
        if day not in (1, 2):
            work(collection.study(), clock)
        clock.advance(days=1)
    assert collection.find("is:new") == []


def test_due_cards_come_before_other_reviews(collection, clock, write_deck):
    write_deck("stats", flashcards(12))
    cards = [card.id for card in collection.cards()]
    today = collection.log.today()
    collection.record([(card, ScheduleImported(today + 1, 2)) for card in cards[:8]])
    collection.record([(card, ScheduleImported(today, 90)) for card in cards[8:11]])
    collection.set_exam(in_days(collection, 20))
    asked = [card.id for card in work(collection.study(), clock)]
    assert (set(asked[:3]), len(asked)) == (set(cards[8:11]), 12)


def test_the_last_evening_goes_to_shaky_cards_before_due_but_solid_ones(
    collection, clock, write_deck
):
    write_deck("stats", flashcards(2))
    solid, shaky = (card.id for card in collection.cards())
    review(collection, solid, Grade.EASY)
    clock.advance(days=1)
    collection.record([(shaky, ScheduleImported(collection.log.today() + 1, 2))])
    collection.set_exam(in_days(collection, 1))
    assert sit(collection) == ["question 1", "question 0"]


def test_an_early_pass_leaves_the_schedule_which_carries_on_afterwards(
    collection, clock, write_deck
):
    write_deck("stats", flashcards(1))
    [card] = collection.cards()
    review(collection, card.id, Grade.GOOD)
    clock.advance(days=1)
    due = review(collection, card.id, Grade.GOOD).due
    collection.set_exam(in_days(collection, 2))
    asked = []
    for _ in range(6):
        clock.advance(days=1)
        assert collection.card(card.id).due == due
        asked.append(len(sit(collection)))
    assert asked == [1, 1, 0, 0, 0, 1]
    assert_cache_equals_replay(collection)


def test_siblings_wait_for_all_other_cards(collection, write_deck):
    write_deck("words", "".join(f"- {{q: f{n}, a: b{n}, reverse: true}}\n" for n in range(3)))
    collection.set_exam(in_days(collection, 1))
    assert sit(collection) == ["f0", "f1", "f2", "b0", "b1", "b2"]


def test_each_exam_has_its_own_minutes_and_other_decks_their_ordinary_day(
    exam, collection, clock, write_deck
):
    write_deck("bio", flashcards(30, "bio"))
    write_deck("art", flashcards(30, "art"))
    collection.set_exam(in_days(collection, 3), "bio", minutes_per_day=2)
    asked = [card.deck for card in work(collection.study(), clock, seconds=30)]
    assert asked == ["bio"] * 4 + ["stats"] * 10 + ["art"] * 20


def test_the_deck_list_counts_what_a_session_holds(collection, clock, write_deck):
    for name in ("s/a", "s/b", "other"):
        write_deck(name, flashcards(12, name))
    collection.set_exam(in_days(collection, 8), "s", minutes_per_day=6)
    for _ in range(2):
        for names in (["s/a"], ["s/b"], ["s"], []):
            counts = collection.overview().counts(collection.decks(*names))
            assert collection.study(*names).remaining == counts.due + counts.new
        work(collection.study(), clock)
        assert collection.overview().counts(collection.decks())[:2] == (0, 0)
        clock.advance(days=1)


def test_suspended_cards_stay_out_and_a_given_limit_of_new_ones_holds(exam, collection):
    collection.suspend([collection.cards()[0].id])
    assert sit(collection, new_limit=2) == ["question 1", "question 2"]
    assert sit(collection, new_limit=2) == []


def test_a_session_left_open_overnight_gets_the_new_day_s_plan(exam, collection, clock):
    session = collection.study()
    work(session, clock)
    clock.advance(days=1)
    assert len(work(session, clock)) == 20


def test_too_much_material_is_told_at_once_with_minutes_that_are_enough(collection, write_deck):
    write_deck("s/a", flashcards(100, "a"))
    write_deck("s/b", flashcards(100, "b"))
    collection.set_exam(in_days(collection, 5), minutes_per_day=5)
    report = ready(collection)
    # 200 cards of about 20 seconds in 78% of 5 days; 5 minutes never reach the second deck.
    assert report.plan.minutes_needed == 17
    assert report.decks["s/a"].recall_if_kept > 0.5
    assert report.decks["s/b"].recall_if_kept == 0
    assert "17 min a day or fewer decks" in exams.todays_plans(collection)[0]
    collection.set_exam(in_days(collection, 5), minutes_per_day=17)
    assert not ready(collection).plan.minutes_needed


def test_readiness_sorts_the_cards_and_rises_with_the_minutes(exam, collection):
    cards = [card.id for card in collection.cards()]
    review(collection, cards[0], Grade.AGAIN, Grade.GOOD)
    review(collection, cards[1], Grade.GOOD)
    collection.reset([cards[1]])
    collection.record([(cards[2], ScheduleImported(collection.log.today() + 100, 100))])
    report = ready(collection)
    assert report.total[:3] == (58, 1, 1)
    recalls = [report.total.recall_if_stopped, *report.recall_by_minutes.values()]
    assert recalls == sorted(set(recalls))


@pytest.mark.parametrize("days", [0, 1, 2, 25, 3000])
def test_any_distance_can_be_planned(collection, write_deck, days):
    write_deck("stats", flashcards(3))
    collection.set_exam(in_days(collection, days))
    assert len(sit(collection)) == 3
    assert 0 < ready(collection).total.recall_if_kept <= 1


def test_an_exam_whose_deck_is_gone_says_so(exam, collection, home):
    (home / "decks" / "stats.yaml").unlink()
    assert ready(collection).total.cards == 0
    assert exams.todays_plans(collection)[0].endswith("nothing to study")


def test_a_backlog_of_due_cards_does_not_crowd_out_more_useful_ones(collection, clock, write_deck):
    write_deck("stats", flashcards(11))
    *easy, shaky = (card.id for card in collection.cards())
    for card in easy:
        review(collection, card, Grade.EASY)
    clock.advance(days=collection.card(easy[0]).state.interval_days)
    collection.record([(shaky, ScheduleImported(collection.log.today() + 1, 3))])
    firsts = []
    for minutes in (20, 1):
        collection.set_exam(in_days(collection, 6), minutes_per_day=minutes)
        firsts.append(collection.study().next().id == shaky)
    assert firsts == [False, True]
