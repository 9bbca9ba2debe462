"""Burying, due dates, postponing and spreading a backlog."""

from datetime import date, timedelta

import pytest

from swotup import Collection, Grade, UserError
from swotup.services.editing.reschedule import backlog
from tests.support.studying import assert_cache_equals_replay, flashcards, review, sit

START = date(2027, 1, 4)


def due_in(collection):
    return [card.due and (card.due - START).days for card in collection.cards()]


@pytest.mark.parametrize("has_exam", [False, True])
@pytest.mark.parametrize("kind", ["new", "due", "missed", "changed"])
def test_a_buried_card_waits_until_tomorrow(collection, write_deck, clock, kind, has_exam):
    write_deck("bio", "- {id: a, q: Chromosomes, a: '48'}")
    if kind != "new":
        sit(collection)
        clock.advance(days=1)
    if kind == "missed":
        review(collection, collection.find()[0], Grade.AGAIN)
    if kind == "changed":
        write_deck("bio", "- {id: a, q: Chromosomes, a: '46'}")
    if has_exam:
        collection.set_exam(date(2027, 1, 8))
    session = collection.study()
    session.next()
    session.bury()
    assert session.next() is None
    assert session.undo()
    assert session.next()
    session.bury()
    counts = collection.overview().counts(collection.decks())
    assert (counts.due, counts.new, sit(collection)) == (0, 0, [])
    assert len(collection.find("is:buried")) == 1
    clock.advance(days=1)
    assert sit(collection) == ["Chromosomes"]


@pytest.mark.parametrize(
    ("when", "days"), [(0, 0), ("3", 3), ("Friday", 4), ("1 Feb", 28), (date(2027, 1, 9), 5)]
)
def test_a_due_date_is_set_as_people_type_it(collection, write_deck, clock, when, days):
    write_deck("bio", flashcards(2))
    sit(collection, new_limit=1)
    collection.set_due(collection.find(), when)
    assert due_in(collection) == [days, days]
    clock.advance(days=days)
    assert len(sit(collection)) == 2


@pytest.mark.parametrize("when", ["-3", "yesterday", "soon", "9999", "2/3"])
def test_an_unclear_or_past_due_date_is_refused(collection, write_deck, when):
    write_deck("bio", flashcards(1))
    with pytest.raises(UserError):
        collection.set_due([card.id for card in collection.cards()], when)


def test_a_pass_that_is_brought_forward_earns_no_longer_interval(collection, write_deck, clock):
    write_deck("bio", flashcards(1))
    for days in (1, 6, 1):
        sit(collection)
        clock.advance(days=days)
    collection.set_due(collection.find(), 0)
    assert review(collection, collection.find()[0], Grade.GOOD).state.base_days == 15


def test_postponing_moves_each_due_date_under_either_scheduler(collection, write_deck, clock):
    write_deck("bio", flashcards(3))
    write_deck("chem", flashcards(1, "other"))
    first, second, _, other = (card.id for card in collection.cards())
    for card_id, grade in ((first, Grade.GOOD), (second, Grade.EASY), (other, Grade.GOOD)):
        review(collection, card_id, grade)
    clock.advance(days=2)
    collection.postpone(10, "bio")
    assert due_in(collection) == [12, 14, None, 1]
    assert_cache_equals_replay(collection)
    for scheduler in ("fsrs", "sm2"):
        collection.change_settings(scheduler=scheduler)
        assert due_in(collection)[:2] == [12, 14]
    collection.undo()
    assert due_in(collection) == [1, 4, None, 1]


def test_two_computers_that_postpone_for_one_holiday_do_so_once(tmp_path, clock):
    with Collection(tmp_path / "a", clock) as here, Collection(tmp_path / "b", clock) as there:

        def sync():
            for computer in (here, there, here):
                computer.sync(tmp_path / "shared")

        for computer in (here, there):
            (computer.home.decks / "bio.yaml").write_text(flashcards(1))
        sit(here)
        sync()
        here.postpone(7)
        there.postpone(7)
        sync()
        assert due_in(here) == due_in(there) == [8]


def test_a_card_buried_on_a_wrong_clock_comes_back(collection, write_deck, clock):
    write_deck("bio", flashcards(1))
    collection.library.refresh()
    clock.advance(days=365)
    collection.bury(collection.find())
    clock.advance(days=-365)
    assert len(sit(collection)) == 1


def test_a_backlog_is_spread_most_at_risk_first_with_no_new_cards(collection, write_deck, clock):
    write_deck("bio", flashcards(40))
    sit(collection, new_limit=20, grade=Grade.EASY)
    shaky = sit(collection, new_limit=30)
    assert backlog(collection, collection.decks()) == 0
    clock.advance(days=20)
    assert backlog(collection, collection.decks()) == 30
    collection.spread(3)
    assert backlog(collection, collection.decks()) == 0
    assert collection.overview().counts(collection.decks()).new == 0
    collection.undo()
    assert collection.overview().counts(collection.decks()).new == 10
    collection.spread(3)
    days = []
    for _ in range(4):
        days.append(sit(collection))
        clock.advance(days=1)
    assert [len(day) for day in days] == [10, 10, 10, 10]
    assert sorted(days[0]) == sorted(shaky)
    assert days[3] == [f"question {n}" for n in range(30, 40)]


def test_the_commands_change_due_dates_and_undo_in_turn(cli, write_deck):
    write_deck("bio", flashcards(2))
    assert "Buried 1 card" in cli("bury", "question", "-1").stdout
    assert "2 cards due in 3 days" in cli("due", "3", "deck:bio").stdout
    assert "2 cards by 4 days" in cli("postpone", "4").stdout
    with Collection() as collection:
        today = date.fromordinal(collection.log.today())
        assert {card.due for card in collection.cards()} == {today + timedelta(7)}
    assert "from 1 to 365" in cli("postpone", "0").stderr
    assert "No card matches" in cli("due", "3", "nothing").stderr
    undone = [cli("undo").stdout.split()[1] for _ in range(3)]
    assert undone == ["postponed", "made", "buried"]
    assert cli("undo").exit_code == 1


def test_line_mode_buries_at_the_question_or_at_the_grade(cli, write_deck):
    write_deck("bio", flashcards(3))
    cli("study", "--plain", input="-\n\n-\n\n3\n")
    with Collection() as collection:
        assert len(collection.find("is:buried")) == 2
        assert [card.state.reviews for card in collection.cards()] == [0, 0, 1]
