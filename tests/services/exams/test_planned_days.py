from datetime import date
from itertools import islice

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


@pytest.fixture
def second_day(collection, clock, write_deck):
    """Too many cards for 5 minutes a day; 30 were seen yesterday. Gives the 2 that were missed."""
    write_deck("stats", flashcards(200))
    collection.set_exam(in_days(collection, 6), minutes_per_day=5)
    session, missed = collection.study(), set()
    for turn in range(30):
        card = session.next()
        assert card.card.due is None
        clock.advance(seconds=10)
        session.grade(Grade.AGAIN if turn in (7, 20) else Grade.GOOD)
        if turn in (7, 20):
            missed.add(card.id)
    assert session.next() is None
    clock.advance(days=1)
    return missed


@pytest.mark.parametrize(("review_seconds", "sitting"), [(4, 99), (4, 3), (40, 99)])
def test_a_tight_day_gives_a_fifth_to_reviews_with_yesterday_s_misses_first(
    second_day, collection, clock, review_seconds, sitting
):
    reviews, new = [], 0
    while (session := collection.study()).next():
        for card in islice(iter(session.next, None), sitting):
            is_new = card.card.due is None
            clock.advance(seconds=30 if is_new else review_seconds)
            session.grade(Grade.GOOD)
            new += is_new
            reviews += [] if is_new else [card.id]
    assert set(reviews[:2]) == second_day
    assert new > 0
    assert len(reviews) * review_seconds >= (len(reviews) * review_seconds + 30 * new) / 5


def test_the_range_is_wide_until_later_days_narrow_it(second_day, collection, clock):
    before = ready(collection).recall_range
    for _ in range(2):
        work(collection.study(), clock)
        clock.advance(days=1)
    after = ready(collection).recall_range
    assert before.high - before.low > 0.3
    assert after.high - after.low <= 0.2


@pytest.mark.parametrize("right", [True, False])
def test_a_mock_exam_corrects_the_forecast_and_the_plan(collection, clock, write_deck, right):
    write_deck(
        "stats", "".join(f"- {{question: q{n}, answer: a{n}, type_in: true}}\n" for n in range(30))
    )
    collection.set_exam(in_days(collection, 9), minutes_per_day=2)
    for card in collection.cards():
        review(collection, card.id, Grade.GOOD)
    clock.advance(days=3)
    before = ready(collection).total.recall_if_kept
    quiz = collection.quiz(count=10)
    for index, item in enumerate(quiz.paper.items):
        quiz.answer(index, item.note.answer if right else "no idea")
    quiz.hand_in()
    change = ready(collection).total.recall_if_kept - before
    assert change > 0 if right else change < -0.1
    assert (collection.study().next().id in {item.card for item in quiz.paper.items}) != right


def test_time_goes_by_the_kind_of_card_until_the_student_s_own_is_known(
    collection, clock, write_deck
):
    part = "{question: p, formula: 2 * x}"
    given = "given: {x: {from: 1, to: 9}}"
    write_deck("a", flashcards(1))
    write_deck(
        "b", "".join(f"- {{question: 'b{n} {{{{x}}}}', {given}, formula: x}}\n" for n in range(13))
    )
    write_deck("c", f"- {{question: 'c {{{{x}}}}', {given}, parts: [{part}, {part}, {part}]}}\n")
    collection.set_exam(in_days(collection, 9))

    def seconds():
        steps = [step for step in ready(collection).plan.order if step.is_new]
        by_deck = {collection.card(step.card_id).deck: step.expected_seconds for step in steps}
        return [by_deck[name] for name in "abc"]

    flashcard, formula, problem = seconds()
    assert flashcard < 25 < 90 < formula == pytest.approx(problem / 3)
    session = collection.study("b")
    session.queue.extend()
    for _ in range(12):
        session.next()
        clock.advance(seconds=20)
        session.grade(Grade.GOOD)
    assert 20 < seconds()[1] < 40
