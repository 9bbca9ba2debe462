import re

import pytest

from swotup.tui.screens.home import HomeScreen
from tests.support.screens import screen_text, settle, showing
from tests.support.studying import flashcards, sit


@pytest.fixture
def decks(collection, write_deck):
    write_deck("stats/week1", flashcards(2))
    write_deck("stats/week2", flashcards(30, "later"))
    collection.library.refresh()


def row(pilot, name):
    """Due, new and seen."""
    return re.search(rf"{name} +(\S+) +(\S+) +[━─]+ +(\S+)", screen_text(pilot)).groups()


async def test_one_key_starts_and_the_counts_follow(collection, decks):
    async with showing(collection, HomeScreen) as pilot:
        assert "Today: 20 cards" in screen_text(pilot)
        assert row(pilot, "stats") == ("·", "20", "0/32")
        await pilot.press("down", "down", "enter", *["space"] * 4, "enter")
        assert row(pilot, "week1") == ("·", "·", "2/2")
        assert row(pilot, "All decks") == ("·", "18", "2/32")
        assert "All done for today. Next: 2 cards tomorrow." in screen_text(pilot)
        assert "1-day streak" in screen_text(pilot)


async def test_the_counts_turn_with_the_day(collection, decks, clock):
    sit(collection, "week1")
    async with showing(collection, HomeScreen) as pilot:
        clock.advance(days=1)
        pilot.app.look_for_changes()
        await settle(pilot)
        assert row(pilot, "week1") == ("2", "·", "2/2")


async def test_hiding_folding_and_bringing_back(collection, decks):
    async with showing(collection, HomeScreen) as pilot:
        await pilot.press("end", "h")
        assert "week2" not in screen_text(pilot)
        assert row(pilot, "All decks") == ("·", "2", "0/2")
        await pilot.press("H", "end", "h", "left", "left")
        assert "week1" not in screen_text(pilot)
        assert row(pilot, "stats") == ("·", "20", "0/32")


async def test_problems_show_while_good_cards_stay(collection, write_deck):
    write_deck("d", "- {q: one, a: 1}\n- {q: two, anwser: 2}\n")
    collection.library.refresh()
    async with showing(collection, HomeScreen) as pilot:
        assert "Today: 1 card" in screen_text(pilot)
        assert 'd:2: unknown key "anwser"' in screen_text(pilot)
        await pilot.press("!")
        assert "Problems" in screen_text(pilot)


async def test_help_and_a_theme_chosen_in_the_palette(collection):
    async with showing(collection, HomeScreen) as pilot:
        assert "No cards here yet" in screen_text(pilot)
        await pilot.press("?")
        assert "Sit a mock exam" in screen_text(pilot)
        await pilot.press("escape")
        for typed in (("ctrl+p", *"theme"), tuple("nord")):
            await pilot.press(*typed)
            await settle(pilot)
            await pilot.press("enter")
            await settle(pilot)
    assert collection.home.load_settings().theme == "nord"
    async with showing(collection, HomeScreen) as pilot:
        assert pilot.app.theme == "nord"


@pytest.mark.parametrize("key", "mxsbaprci")
async def test_each_key_opens_a_screen_that_escape_leaves(collection, decks, key):
    async with showing(collection, HomeScreen) as pilot:
        home = pilot.app.screen
        await pilot.press(key)
        await settle(pilot)
        assert pilot.app.screen is not home
        await pilot.press("escape")
        await settle(pilot)
        assert pilot.app.screen is home


@pytest.mark.parametrize("width", [80, 140])
async def test_the_hint_line_does_not_repeat_the_footer(collection, decks, width):
    async with showing(collection, HomeScreen, size=(width, 24)) as pilot:
        *_, hints, footer = screen_text(pilot).splitlines()
        keys = {hint.split()[0] for hint in hints.split("·")}
        assert "i" in keys
        assert not keys & set(footer.split())


async def test_a_deck_with_no_part_in_the_day_can_be_studied_anyway(collection, decks):
    collection.change_settings(new_cards_per_day=2)
    async with showing(collection, HomeScreen) as pilot:
        await pilot.press("end")
        assert row(pilot, "week2") == ("·", "·", "0/30")
        assert "Enter to study 2 cards anyway" in screen_text(pilot)
        await pilot.press("enter")
        assert "later 0" in screen_text(pilot)
