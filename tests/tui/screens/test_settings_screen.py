from swotup.model.settings import DeckLimits, Settings
from swotup.tui.screens.home import HomeScreen
from swotup.tui.screens.settings import SettingsScreen
from tests.support.screens import screen_text, settle, showing
from tests.support.studying import flashcards


async def press(pilot, *keys):
    await pilot.press(*keys)
    await settle(pilot)


async def test_a_decks_own_limit_shows_on_the_home_screen_and_in_its_session(
    collection, write_deck
):
    write_deck("fr", "title: French words\ncards:\n" + flashcards(30))
    write_deck("physics", flashcards(30, "force"))
    collection.library.refresh()
    async with showing(collection, HomeScreen) as pilot:
        assert "French words" in screen_text(pilot)
        await press(pilot, "down", "comma", "enter", "x", "enter")
        assert "a whole number" in screen_text(pilot)
        await press(pilot, "5", "enter")
        assert collection.home.load_settings().decks == {"fr": DeckLimits(new_cards_per_day=5)}
        await press(pilot, "escape", "down")
        assert "Today: 15 cards" in screen_text(pilot)
        await press(pilot, "enter")
        assert "15 left" in screen_text(pilot)


async def test_changes_are_undone_in_turn(collection):
    async with showing(collection, SettingsScreen) as pilot:
        await press(pilot, "enter", "7", "enter")
        await press(pilot, "down", "down", "down", "enter", "up", "enter")
        assert collection.home.load_settings() == Settings(new_cards_per_day=7, scheduler="fsrs")
        assert collection.log.rules.signature.lower().startswith("fsrs")
        await press(pilot, "u")
        assert collection.settings == Settings(new_cards_per_day=7)
        await press(pilot, "u")
        assert collection.home.load_settings() == Settings()
