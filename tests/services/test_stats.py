import json
from datetime import date, timedelta

import pytest
from msgspec.structs import replace

from swotup import Grade
from swotup.display.plots import charts
from swotup.display.views import stats as view
from swotup.model.stats import Day
from swotup.tui.screens.stats import StatsScreen
from tests.support.screens import screen_text, settle, showing

AGAIN, GOOD = Grade.AGAIN, Grade.GOOD
NATS = "0.652"

# The day in January, the card, and each answer of that day, which takes 6 seconds.
HISTORY = [
    (1, "ant", [GOOD]),
    (1, "bee", [AGAIN, GOOD]),
    (1, "entropy", [NATS, GOOD]),
    (2, "ant", [GOOD]),
    (2, "bee", [AGAIN, GOOD]),
    (3, "bee", [AGAIN, AGAIN, GOOD]),
    (3, "entropy", [GOOD]),
    (8, "ant", [GOOD]),
    (23, "ant", [GOOD]),
    (24, "entropy", [NATS, GOOD]),
]


@pytest.fixture
def studied(collection, write_deck, clock):
    write_deck("a", "".join(f"- {{id: {n}, q: {n}, a: x}}\n" for n in ("ant", "bee", "cat", "dog")))
    write_deck("b", "- {id: entropy, solver: entropy, with: {counts: [9, 5]}}")
    collection.change_settings(interval_spread=0)
    ids = {card.note.id: card.id for card in collection.cards()}

    def answer(name, given, practice=False):
        session = collection.drill([ids[name]], practice=practice)
        session.next()
        clock.advance(seconds=6)
        if given == NATS:
            session.submit(given)
        session.grade(AGAIN if given == NATS else given)
        return session

    for day, name, answers in HISTORY:
        clock.set(f"2027-01-{day:02} 12:00")
        for given in answers:
            answer(name, given)
    answer("ant", AGAIN, practice=True)
    collection.suspend([ids["dog"]])
    quiz = collection.quiz("b")
    quiz.answer(0, NATS)
    quiz.hand_in()
    clock.set("2027-01-25 12:00")
    answer("entropy", NATS).undo()
    answer("bee", AGAIN).undo()
    return ids


def test_every_figure_of_a_small_history(collection, studied):
    stats = collection.statistics()
    assert [(day.date.day, day.reviews, day.tested, day.recalled) for day in stats.days] == [
        (1, 5, 0, 0),
        (2, 3, 2, 1),
        (3, 4, 2, 1),
        (8, 1, 1, 1),
        (23, 1, 1, 1),
        (24, 3, 1, 0),
    ]
    assert (stats.reviews, stats.streak_days, stats.longest_streak_days) == (17, 2, 3)
    assert (stats.minutes, stats.minutes_per_day) == pytest.approx((1.7, 1.7 / 25))
    assert stats.retention == 4 / 7
    # bee is overdue, entropy is due today, and ant waits 38 days.
    assert stats.forecast == [2] + [0] * 29
    decks = [
        (d.name, d.new, d.learning, d.mature, d.suspended, d.recalled, d.tested)
        for d in stats.decks
    ]
    assert decks == [("b", 0, 1, 0, 0, 1, 3), ("a", 1, 1, 1, 1, 3, 5)]
    assert [(card.id, card.lapses) for card in stats.hardest] == [
        (studied["bee"], 2),
        (studied["entropy"], 1),
    ]
    assert [(quiz.date, quiz.right, quiz.asked) for quiz in stats.quizzes] == [
        (date(2027, 1, 24), 0, 1)
    ]
    assert [(m.name, m.times, m.cards) for m in stats.mistakes] == [
        ("ln instead of log2", 3, [studied["entropy"]])
    ]


def test_the_figures_of_one_deck_and_of_the_last_thirty_days(collection, studied, clock):
    stats = collection.statistics("a")
    assert (stats.reviews, stats.retention, stats.streak_days) == (12, 3 / 5, 2)
    assert stats.quizzes == stats.mistakes == []
    clock.set("2027-02-06 12:00")
    stats = collection.statistics("a")
    assert (stats.retention, stats.streak_days, stats.minutes_per_day) == (
        1,
        0,
        pytest.approx(0.01),
    )
    assert stats.forecast[24] == 1


def test_work_on_a_deleted_card_still_counts(collection, studied, write_deck):
    write_deck("a", "")
    stats = collection.statistics()
    assert (stats.reviews, stats.forecast[0]) == (17, 1)


def test_the_command_prints_text_or_json(cli, studied):
    assert json.loads(cli("stats", "b", "--json").stdout)["reviews"] == 5
    text = cli("stats").stdout
    assert "ln instead of log2: 3 times" in text
    assert max(map(len, text.splitlines())) <= 80


def test_charts_are_drawn_to_scale():
    chart = charts.column_chart([8, 4, 1, 0, None], ("a", "b"), width=13, rows=2).plain.splitlines()
    assert [line[8:] for line in chart[:2]] == ["█    ", "██▂  "]
    days = {date(2027, 1, 4): 40, date(2027, 1, 6): 5}
    lines = charts.calendar_chart(days, date(2027, 1, 6), 12).plain.splitlines()
    assert lines[1:5] == ["Mon ∙ ∙ ∙ ██", "    ∙ ∙ ∙ ∙ ", "Wed ∙ ∙ ∙ ▒▒", "    ∙ ∙ ∙ "]


async def test_weak_decks_and_cards_lead_to_practice_with_one_key(collection, studied):
    async with showing(collection, StatsScreen) as pilot:
        assert "2-day streak · 57% retention" in screen_text(pilot)
        assert "› b: 33% recalled lately" in screen_text(pilot)
        assert "Cards due: 2 today" in screen_text(pilot)
        await pilot.press("p")
        assert "practice · 1 left" in screen_text(pilot)
        await pilot.press("escape", "right")
        await settle(pilot)
        for expected in ("True retention, by day", "Minutes a day", "Weakest first"):
            assert expected in screen_text(pilot)
        await pilot.press("down", "down", "enter")
        assert pilot.app.screen.session.current.id == studied["bee"]


@pytest.mark.parametrize("days", [1, 7, 30, 365])
@pytest.mark.parametrize(("width", "height"), [(76, 20), (136, 36)])
def test_the_pages_fit_the_history_and_the_window(collection, studied, days, width, height):
    stats = collection.statistics()
    history = [Day(stats.today - timedelta(n), 9, 3, 5, 4) for n in reversed(range(days))]
    pages = view.pages(replace(stats, days=history), width, height)
    shown = ["\n".join(line.text.plain for line in page.lines).splitlines() for page in pages]
    assert len(shown[0]) > 2 * height / 3
    assert max(map(len, shown)) <= height
    assert max(len(line) for lines in shown for line in lines) <= width
    assert "".join(shown[0]).count("∙") < 7


def test_due_today_is_what_the_home_screen_offers(collection, studied):
    collection.change_settings(reviews_per_day=1)
    assert collection.overview().listed(collection.decks()).due == 1
    assert collection.statistics().forecast[:2] == [1, 1]


async def test_an_empty_collection_gets_advice(collection, cli):
    async with showing(collection, StatsScreen) as pilot:
        await pilot.press("p", "right")
        assert "Study some cards" in screen_text(pilot)
    assert "Study some cards" in cli("stats").stdout
    assert json.loads(cli("stats", "--json").stdout)["retention"] is None
