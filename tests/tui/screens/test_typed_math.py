from swotup.tui.screens.study import StudyScreen
from tests.support.screens import screen_text, showing


async def test_a_formula_is_drawn_while_it_is_typed(collection, write_deck):
    write_deck("d", "- {q: Energy?, expression: mv^2/2}\n- {q: Momentum?, expression: mv}")
    async with showing(collection, lambda: StudyScreen(collection.study())) as pilot:
        await pilot.press(*"mv^2")
        assert "mv²" in screen_text(pilot)
        await pilot.press(*"/2", "enter")
        assert "✓ Correct" in screen_text(pilot)
        await pilot.press("enter")
        assert "Momentum?" in screen_text(pilot)
        assert "mv²" not in screen_text(pilot)
