from swotup.tui.screens.quiz import QuizScreen
from swotup.tui.screens.quiz_form import QuizForm
from tests.support.screens import screen_text, settle, showing

SAME_ANSWER = "".join(f"- {{q: Form {n} of three quarters?, number: 0.75}}\n" for n in range(3))


async def press(pilot, *keys):
    await pilot.press(*keys)
    await settle(pilot)
    return screen_text(pilot)


async def test_moving_changing_flagging_handing_in_and_drilling(collection, write_deck):
    write_deck("d", SAME_ANSWER)
    collection.library.refresh()
    async with showing(collection, QuizForm) as pilot:
        await press(pilot, "enter")
        assert "cannot be read" in await press(pilot, "x", "enter")
        assert "Question 2 of 3" in await press(pilot, "backspace", "5", "enter")
        assert "(flagged)" in await press(pilot, "1", "ctrl+f")
        assert "Correct" not in await press(pilot, "shift+tab", "backspace", *"3/4", "enter")
        warning = await press(pilot, "ctrl+s")
        assert "Blank: question 3" in warning
        assert "Flagged: question 2" in warning
        assert "Score: 1 of 3 (33%)" in await press(pilot, "enter")
        assert "✓ Correct  You gave: 3/4" in await press(pilot, "right")
        assert "2 left" in await press(pilot, "d")
        await press(pilot, "escape")
        assert "1 of 3 (33%)" in await press(pilot, "escape")
        assert "Score: 1 of 3" in await press(pilot, "shift+tab", "enter")


async def test_leaving_keeps_a_pick_and_the_form_offers_to_resume(collection, write_deck):
    write_deck("d", "- {q: Which?, choices: [x, y], answer: x}")
    collection.library.refresh()
    async with showing(collection, QuizForm) as pilot:
        await press(pilot, "enter")
        await press(pilot, "2")
        assert collection.past_quizzes()[0].typed(0) == "2"
        assert "Resume this exam" in await press(pilot, "escape")
        assert "2 (•)" in await press(pilot, "enter")


async def test_time_runs_out_and_the_student_marks_a_written_answer(collection, write_deck, clock):
    write_deck("d", "IQR: The middle half")
    async with showing(collection, lambda: QuizScreen(collection.quiz(minutes=2))) as pilot:
        screen = pilot.app.screen
        assert "2:00 left" in await press(pilot, *"mid")
        await press(pilot, "ctrl+s")
        clock.advance(minutes=3)
        screen.tick()
        assert "Time is up" in await press(pilot, *"y n")
        marking = await press(pilot, "enter")
        assert "You wrote: mid" in marking
        assert "The middle half" in marking
        assert "Score: 1 of 1 (100%)   Time: 2 min of 2 min" in await press(pilot, "y")
