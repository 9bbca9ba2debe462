import pytest
from rich.text import Text

from swotup.tui.screens.home import HomeScreen
from swotup.tui.screens.quiz import QuizScreen, screen_for
from swotup.tui.screens.stats import StatsScreen
from swotup.tui.widgets.bars import to_strip
from tests.support.screens import screen_text, settle, showing
from tests.support.studying import flashcards, sit


async def test_the_home_screen_points_to_all_keys_and_its_palette_has_only_ours(collection):
    async with showing(collection, HomeScreen) as pilot:
        app = pilot.app
        assert screen_text(pilot).endswith("Esc Quit  ? All keys")
        titles = {command.title for command in app.get_system_commands(app.screen)}
        assert "Hide" in titles
        assert not titles & {"Focus Next", "Copy selected text"}
        [segment] = to_strip(Text("problem", "bold"), app.screen)
        assert segment.style.bold


async def test_an_ansi_theme_keeps_the_counts_at_the_cursor_readable(collection):
    collection.change_settings(theme="ansi-dark")
    async with showing(collection, HomeScreen) as pilot:
        style = pilot.app.screen.query_one("DeckTree").get_component_rich_style("deck-tree--cursor")
        assert style.bgcolor.is_default


async def test_a_small_window_keeps_the_title_and_every_tab(collection, write_deck):
    name = "long " * 20 + "name"
    write_deck(name, flashcards(1))
    sit(collection)
    async with showing(collection, lambda: StatsScreen([name]), size=(60, 20)) as pilot:
        title, *lines = screen_text(pilot).splitlines()
        assert title.startswith(" swotup  Statistics  long long")
        assert any(line.endswith("Recalled lately") for line in lines)


async def test_a_long_answer_offers_both_more_and_next(collection, write_deck):
    write_deck("d", '- {q: "' + "line\\n" * 30 + '", a: b}')
    quiz = collection.quiz()
    quiz.hand_in()
    async with showing(collection, lambda: screen_for(quiz)) as pilot:
        await pilot.press("enter")
        assert "PgDn More  Tab Next" in screen_text(pilot)


async def test_notices_do_not_pile_up_and_quitting_saves_the_exam(collection, write_deck, clock):
    write_deck("d", "".join(f"- {{q: Number {n}?, number: 1}}\n" for n in range(3)))
    async with showing(collection, lambda: QuizScreen(collection.quiz())) as pilot:
        await pilot.press("x", "tab", "x", "tab", "7")
        await settle(pilot)
        assert screen_text(pilot).count("Your answer to question") == 1
        clock.advance(minutes=5)
    [quiz] = collection.past_quizzes()
    assert (quiz.typed(2), quiz.seconds) == ("7", pytest.approx(300))


async def test_a_tab_and_a_form_button_answer_the_mouse(collection, write_deck):
    write_deck("d", flashcards(1))
    sit(collection)
    async with showing(collection, HomeScreen, size=(80, 15)) as pilot:
        await pilot.press("s")
        await settle(pilot)
        assert "Recalled lately" not in screen_text(pilot)
        await pilot.click("#tabs", offset=(screen_text(pilot).splitlines()[1].index("Decks"), 0))
        await settle(pilot)
        assert "Recalled lately" in screen_text(pilot)
        await pilot.press("escape", "m")
        await pilot.click("SubmitButton")
        await settle(pilot)
        assert "Question 1 of 1" in screen_text(pilot)
