from textual import events

from swotup.tui.screens.home import HomeScreen
from swotup.tui.screens.study import StudyScreen
from tests.support.screens import screen_text, settle, showing
from tests.support.studying import flashcards


async def burst(pilot, *keys):
    """All at once, as they arrive while a screen is opening or over a slow line."""
    for key in keys:
        pilot.app.post_message(events.Key(key, key if len(key) == 1 else None))
    await settle(pilot)
    return screen_text(pilot)


async def test_keys_typed_ahead_reach_the_screen_that_is_opening(collection, write_deck):
    write_deck("d", flashcards(2))
    collection.library.refresh()
    async with showing(collection, HomeScreen) as pilot:
        text = await burst(pilot, "m", "tab", "7", "backspace", "1", "tab", "9", "enter")
        assert "Question 1 of 1" in text
        assert "9:00 left" in text
        text = await burst(pilot, "escape", "escape", "c", *"entropy", "enter")
        assert text.split()[:2] == ["swotup", "entropy"]


async def test_text_typed_after_the_edit_key_is_no_command(collection, write_deck):
    write_deck("d", flashcards(1))
    async with showing(collection, lambda: StudyScreen(collection.study())) as pilot:
        await burst(pilot, "e", *"su", "ctrl+s")
    [card] = collection.cards()
    assert (card.question, card.state.suspended) == ("question 0su", False)


async def test_a_paste_keeps_all_its_lines_and_no_escapes(collection, write_deck):
    write_deck("d", "- {q: Sum?, number: 3}")
    async with showing(collection, lambda: StudyScreen(collection.study())) as pilot:
        pilot.app.post_message(events.Paste("1\r\n+ 2\x1b[2J\n"))
        assert "F1 Help" in await burst(pilot)
        assert "✓ Correct" in await burst(pilot, "enter")
