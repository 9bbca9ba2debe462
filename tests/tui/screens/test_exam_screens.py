import json
from datetime import date

import pytest

from swotup.services.exams import exams
from swotup.tui.screens.exam import ExamForm, ReadinessScreen
from tests.support.screens import screen_text, settle, showing
from tests.support.studying import flashcards


@pytest.fixture(autouse=True)
def decks(write_deck):
    write_deck("stats", flashcards(200))
    write_deck("[b]io", flashcards(3, "bio"))


def listed(cli):
    return [
        (exam["days_left"], exam["minutes_per_day"], [deck["name"] for deck in exam["decks"]])
        for exam in json.loads(cli("exam", "--json").stdout)
    ]


def test_the_command_sets_shows_changes_and_clears(cli):
    assert "No exam is set" in cli("exam").stdout
    assert "It does not fit" in cli("exam", "in", 5, "days", "stats", "--minutes", 5).stdout
    assert "[b]io exam tomorrow" in cli("exam", "tomorrow", "[b]io").stdout
    assert "Several exams" in cli("exam", "--minutes", 30).stderr
    assert "It does not fit" not in cli("exam", "stats", "--minutes", 30).stdout
    assert listed(cli) == [(1, 20, ["[b]io"]), (5, 30, ["stats"])]
    report = json.loads(cli("exam", "stats", "--json").stdout)[0]
    assert report["recall_range"][0] < report["recall_if_kept"] < report["recall_range"][1]
    cli("exam", "--clear", "stats")
    assert listed(cli) == [(1, 20, ["[b]io"])]
    cli("exam", "--clear")
    assert listed(cli) == []


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["2001-01-01"], "in the past"),
        (["soon", "stats"], "not a date"),
        (["tomorrow", "physics"], "No deck"),
        (["tomorrow", "--minutes", "0"], "above 0"),
        (["--minutes", "5"], "date too"),
    ],
)
def test_a_mistake_gets_a_message_and_sets_nothing(cli, arguments, cause):
    result = cli("exam", *arguments)
    assert (result.exit_code, result.stdout, listed(cli)) == (1, "", [])
    assert cause in result.stderr


async def test_the_form_reads_the_date_aloud_and_leads_to_readiness(collection):
    async with showing(collection, lambda: ExamForm(["stats"])) as pilot:
        await pilot.press(*"3/4", "enter")
        assert "could mean" in screen_text(pilot)
        assert exams.upcoming(collection) == []
        await pilot.press("ctrl+u", *"9 Jan")
        assert "Sat 9 Jan 2027: 5 days to go" in screen_text(pilot)
        await pilot.press("tab", "5", "enter")
        await settle(pilot)
        assert "stats exam in 5 days, on Sat 9 Jan, at 5 min a day" in screen_text(pilot)
        assert "takes 17 min a day" in screen_text(pilot)


async def test_a_plan_that_does_not_fit_offers_more_minutes_or_fewer_decks(collection):
    for keys, minutes, decks in [(["m"], 18, 2), (["f", "end", "space", "enter"], 5, 1)]:
        collection.set_exam(date(2027, 1, 9), minutes_per_day=5)
        async with showing(collection, ReadinessScreen) as pilot:
            await settle(pilot)
            assert "Press f for fewer decks" in screen_text(pilot)
            await pilot.press(*keys)
            await settle(pilot)
            assert "It does not fit" not in screen_text(pilot)
        [exam] = exams.upcoming(collection)
        assert (exam.minutes_per_day, len(exam.decks)) == (minutes, decks)


async def test_readiness_changes_the_minutes_turns_to_the_next_exam_and_clears(collection):
    collection.set_exam(date(2027, 1, 9), "stats", minutes_per_day=10)
    collection.set_exam(date(2027, 2, 1), "[b]io")
    async with showing(collection, ReadinessScreen) as pilot:
        for keys, expected in [
            (["plus"], "at 15 min a day"),
            (["tab"], "[b]io exam in 28 days"),
            (["d", "y"], "stats exam in 5 days"),
            (["enter"], "question 0"),
        ]:
            await pilot.press(*keys)
            await settle(pilot)
            assert expected in screen_text(pilot)
    assert [(e.scope, e.minutes_per_day) for e in exams.upcoming(collection)] == [(("stats",), 15)]


async def test_moving_a_final_exam_keeps_the_deck_that_a_midterm_holds(collection, write_deck):
    for name in ("maths/a", "maths/b"):
        write_deck(name, flashcards(1, name))
    collection.set_exam(date(2027, 1, 9), "maths/a")
    final = exams.set_exam(collection, date(2027, 2, 1), ["maths"])
    async with showing(collection, lambda: ExamForm(changing=final)) as pilot:
        await pilot.press(*"2 Feb", "enter")
        await settle(pilot)
        assert "maths exam in 29 days" in screen_text(pilot)
    assert [exam.scope for exam in exams.upcoming(collection)] == [("maths/a",), ("maths",)]
