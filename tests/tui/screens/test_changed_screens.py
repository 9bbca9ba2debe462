import pytest

from swotup.tui.screens.home import HomeScreen
from tests.support.screens import screen_text, showing
from tests.support.studying import sit


@pytest.fixture
def corrected(collection, write_deck):
    write_deck("d", "- {q: Capital of Australia?, typed: Sydney}")
    sit(collection)
    write_deck("d", "- {q: Capital of Australia?, typed: Canberra}")
    collection.library.refresh()


@pytest.mark.parametrize("keys", [("ctrl+n",), ("enter", "n")])
async def test_a_changed_card_shows_its_earlier_answer_and_starts_afresh(
    collection, corrected, keys
):
    async with showing(collection, HomeScreen) as pilot:
        await pilot.press("enter", *keys[:-1])
        assert "changed · 1 left" in screen_text(pilot)
        assert ("Sydney" in screen_text(pilot)) == ("enter" in keys)
        assert "Earlier question" not in screen_text(pilot)
        await pilot.press(keys[-1])
        assert "new · 1 left" in screen_text(pilot)
        assert collection.cards()[0].due is None


async def test_one_key_keeps_the_schedules_and_another_undoes_that(collection, corrected):
    async with showing(collection, HomeScreen) as pilot:
        assert "1 changed card" in screen_text(pilot)
        await pilot.press("K")
        assert "All done for today" in screen_text(pilot)
        await pilot.press("u")
        assert "1 changed card" in screen_text(pilot)


def test_the_line_mode_shows_the_earlier_answer_and_starts_afresh(collection, corrected, cli):
    assert "Earlier answer: Sydney" in " ".join(cli("study", input="\nn\n").stdout.split())
    assert collection.cards()[0].due is None
