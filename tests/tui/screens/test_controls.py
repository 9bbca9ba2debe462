"""Renaming, deleting, burying, due dates and the backlog, in the screens."""

from datetime import date

from swotup.tui.screens.browser import BrowserScreen
from swotup.tui.screens.home import HomeScreen
from swotup.tui.screens.study import StudyScreen
from tests.support.screens import screen_text, settle, showing
from tests.support.studying import flashcards, sit


async def press(pilot, *keys):
    for key in keys:
        await pilot.press(key)
        await settle(pilot)


async def test_the_home_screen_offers_to_spread_a_backlog(collection, write_deck, clock):
    write_deck("bio", flashcards(70))
    sit(collection, new_limit=60)
    clock.advance(days=14)
    async with showing(collection, HomeScreen) as pilot:
        assert "60 cards overdue" in screen_text(pilot)
        await press(pilot, "B", "enter")
        assert "Today: 20 cards to review" in screen_text(pilot)
        assert "overdue" not in screen_text(pilot)
        await press(pilot, "u", "P", "7", "enter")
    assert {card.due for card in collection.cards("is:review")} == {date(2027, 1, 25)}


async def test_a_deck_is_renamed_and_deleted_at_home_with_undo(collection, write_deck):
    write_deck("bio", flashcards(1))
    collection.library.refresh()
    async with showing(collection, HomeScreen) as pilot:
        await press(pilot, "down", "R", "x", "enter")
        assert list(collection.library.decks) == ["x"]
        await press(pilot, "down", "D", "y")
        assert not collection.library.decks
        await press(pilot, "u", "u")
        assert list(collection.library.decks) == ["bio"]


async def test_study_buries_and_sets_a_due_date_also_while_typing(collection, write_deck):
    write_deck("bio", "- {q: Sum, typed: '-2'}\n" + flashcards(2))
    collection.library.refresh()
    async with showing(collection, HomeScreen) as pilot:
        await press(pilot, "enter", "minus")
        assert not collection.find("is:buried")
        await press(pilot, "ctrl+t", "minus", "d", "5", "enter")
        assert "Summary" in screen_text(pilot)
    cards = collection.cards()
    assert [card.state.is_buried(collection.log.today()) for card in cards] == [True, True, False]
    assert cards[2].due == date(2027, 1, 9)


async def test_the_browser_buries_and_sets_a_due_date(collection, write_deck):
    write_deck("bio", flashcards(1))
    collection.library.refresh()
    async with showing(collection, BrowserScreen) as pilot:
        await press(pilot, "enter", "minus")
        assert "buried" in screen_text(pilot)
        await press(pilot, "minus", "D", "2", "enter")
        assert collection.cards()[0].due == date(2027, 1, 6)
        await press(pilot, "u")
        assert (collection.cards()[0].due, collection.find("is:buried")) == (None, [])


async def test_the_footer_offers_no_minus_key_while_a_minus_would_be_typed(collection, write_deck):
    write_deck("d", "- {q: Two less three?, number: -1}")
    async with showing(collection, lambda: StudyScreen(collection.study())) as pilot:
        assert "^t Bury" in screen_text(pilot)
        await press(pilot, "minus", "1", "enter")
        assert "- Bury" in screen_text(pilot)
