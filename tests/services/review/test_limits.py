import json
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from swotup import Grade, UserError
from swotup.scheduling.limits import Allowance, NewCards, take_turns
from tests.support.studying import by_question, flashcards, review, sit


@pytest.fixture
def courses(collection, write_deck):
    for name, cards in (("art", 30), ("french/1", 3), ("french/2", 30), ("physics", 30)):
        write_deck(name, flashcards(cards, name))
    collection.library.refresh()


def tally(asked):
    return Counter(question.split()[0] for question in asked)


def listed(collection):
    overview = collection.overview()
    return {deck.name: overview.listed([deck])[:2] for deck in collection.decks()}


def test_courses_take_turns_and_each_keeps_its_order(collection, courses):
    asked = sit(collection)
    assert asked[:4] == ["art 0", "french/1 0", "physics 0", "art 1"]
    assert tally(asked) == {"art": 7, "french/1": 3, "french/2": 4, "physics": 6}


def test_a_day_in_short_sessions_is_the_same_day(collection, courses):
    asked = []
    while card := (session := collection.study()).next():
        asked.append(card.question)
        session.grade(Grade.GOOD)
    assert asked[:4] == ["art 0", "french/1 0", "physics 0", "art 1"]
    assert tally(asked) == {"art": 7, "french/1": 3, "french/2": 4, "physics": 6}


@pytest.mark.parametrize(("limit", "step"), [(1, 1), (2, 1), (2, 3), (4, 1)])
def test_the_odd_cards_go_round_over_days(collection, courses, clock, limit, step):
    collection.change_settings(new_cards_per_day=limit)
    seen = set()
    for _ in range(3):
        seen.update(sit(collection))
        clock.advance(days=step)
    assert Counter(question[0] for question in seen) == dict.fromkeys("afp", limit)


def test_a_course_studied_as_listed_leaves_the_others_their_part(collection, courses):
    before = listed(collection)
    assert len(sit(collection, "physics", as_listed=True)) == 6
    assert listed(collection) == before | {"physics": (0, 0)}
    assert len(sit(collection, "physics")) == 14


def test_own_limits_cap_a_folder_and_replace_the_general_one_for_it_alone(collection, courses):
    own = {"french": {"new_cards_per_day": 4}, "art": {"new_cards_per_day": 25}}
    collection.change_settings(decks=own)
    assert tally(sit(collection)) == {"art": 8, "french/1": 3, "french/2": 1, "physics": 8}
    assert sit(collection, "french/2") == []
    assert len(sit(collection, "art")) == 17
    assert len(sit(collection, "french", new_limit=6)) == 2


def test_the_review_limit_takes_the_most_overdue_and_can_be_passed(collection, write_deck, clock):
    write_deck("d", flashcards(6))
    for card in reversed(by_question(collection).values()):
        review(collection, card.id, Grade.GOOD)
        clock.advance(days=1)
    collection.change_settings(reviews_per_day=2)
    session = collection.study()
    for question in ("question 5", "question 4"):
        assert session.next().question == question
        session.grade(Grade.AGAIN)
    assert listed(collection) == {"d": (2, 0)}
    assert sorted(sit(collection)) == ["question 4", "question 5"]
    assert "holds back 4 reviews" in collection.overview().outlook(collection.decks())
    session = collection.study()
    assert (session.next(), session.queue.more()) == (None, "4 more reviews")
    session.queue.extend()
    assert session.next().question == "question 3"


def test_the_list_adds_up_to_the_session_under_all_limits(collection, courses, clock):
    sit(collection)
    clock.advance(days=2)
    collection.change_settings(reviews_per_day=15, decks={"french": {"reviews_per_day": 2}})
    parts = listed(collection)
    assert parts["french/1"][0] + parts["french/2"][0] == 2
    assert sum(due for due, _ in parts.values()) == 15
    assert tally(sit(collection)) == +Counter({name: sum(p) for name, p in parts.items()})


def test_the_command_adds_up_and_names_a_limit_of_no_deck(collection, courses, cli):
    collection.change_settings(decks={"frnch": {"new_cards_per_day": 1}})
    assert sum(row["new"] for row in json.loads(cli("decks", "--json").stdout)) == 20
    shown = cli("decks")
    assert shown.stdout.split()[-5:] == ["0", "20", "0", "93", "Total"]
    assert 'Did you mean "french"?' in shown.stderr


@given(st.lists(st.tuples(st.integers(0, 9), st.integers(0, 9)), max_size=6), st.integers(0, 50))
def test_turns_equal_dealing_card_by_card(decks, limit):
    offers = [NewCards(str(n), left, had, 0, 0, 0) for n, (left, had) in enumerate(decks)]
    used = {offer.deck: offer.today for offer in offers}
    turns = take_turns(offers, Allowance([*used], used, limit, {}))
    cards = sorted((o.today + n, o.deck) for o in offers for n in range(o.available))
    dealt = Counter(deck for _, deck in cards[: max(0, limit - sum(used.values()))])
    assert {name: n for course in turns for name, n in course.decks.items()} == dealt


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ('scheduler = "anki"', 'Use "fsrs" or "sm2"'),
        ("play_sounds = 'no'", "Use true or false"),
        ("day_starts_at_hour = 24", "a whole number from 0 to 23"),
        ("desired_retention = 90", "a number from 0.7 to 0.99"),
        ("[decks.a]\nreviews_per_day = -1", r'decks."a"\]: reviews_per_day: -1 .* from 0 up'),
        ("[decks.a]\nlimit = 1", "are new_cards_per_day, reviews_per_day"),
        ("[decks.a]\ntheme = 'nord'", "Move it above"),
        ("[decks]\na = 5", r'write \[decks."NAME"\]'),
    ],
)
def test_a_wrong_setting_lists_the_right_ones(collection, text, message):
    collection.home.settings_file.write_text(text)
    with pytest.raises(UserError, match=message):
        collection.home.load_settings()


def test_changing_limits_keeps_the_comments_and_the_other_settings_outside(collection):
    file = collection.home.settings_file
    file.write_text('[decks."a/b"]  # slowly\nnew_cards_per_day = 5\n')
    collection.change_settings(decks={"a/b": {"reviews_per_day": 3}, "c": {"reviews_per_day": 1}})
    collection.change_settings(reviews_per_day=9)
    settings = collection.home.load_settings()
    assert (settings.reviews_per_day, settings.decks["a/b"].new_cards_per_day) == (9, None)
    assert "# slowly" in file.read_text()
