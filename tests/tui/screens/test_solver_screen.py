from swotup.solver import catalogue
from swotup.tui.screens.solver import CalculationScreen, SolverScreen
from tests.support.screens import screen_text, settle, showing


async def after(pilot, *keys):
    await pilot.press(*keys)
    await settle(pilot)
    return screen_text(pilot)


async def test_a_calculation_is_found_opened_and_follows_the_typed_numbers(collection):
    async with showing(collection, SolverScreen) as pilot:
        assert "5 of 53" in await after(pilot, *"entro")
        assert "0.9403" in await after(pilot, "down", "enter")
        assert "entropy  1\n" in await after(pilot, "backspace", "9")
        assert "cross-entropy" in await after(pilot, "escape")


async def test_a_fault_shows_its_cause_above_the_inputs(collection):
    async with showing(collection, lambda: CalculationScreen(catalogue.find("entropy"))) as pilot:
        shown = await after(pilot, *",[/]")
        assert "counts: " in shown
        assert "examples in each class" in shown
        assert "entropy  1.5\n" in await after(pilot, "f2")
        assert "for its surprise" in await after(pilot, "f3")


async def test_a_long_solution_scrolls_to_its_plot(collection):
    async with showing(collection, lambda: CalculationScreen(catalogue.find("roc-auc"))) as pilot:
        assert "false positive rate" not in screen_text(pilot)
        await pilot.press("pagedown", "pagedown")
        await pilot.wait_for_scheduled_animations()
        assert "false positive rate" in await after(pilot)


async def test_enter_on_an_empty_list_opens_nothing(collection):
    async with showing(collection, SolverScreen) as pilot:
        assert "No calculation matches" in await after(pilot, *"zz", "down", "enter")
