from textual.events import Paste

from swotup import Grade
from swotup.tui.screens.study import StudyScreen
from tests.support.screens import screen_text, settle, showing
from tests.support.studying import flashcards, review


def studying(collection, **options):
    return showing(collection, lambda: StudyScreen(collection.study()), **options)


def grades(collection):
    return [[e.body.grade for e in collection.history(card.id)] for card in collection.cards()]


def digits(pilot, *options):
    shown = pilot.app.screen.session.current.options
    return [str(shown.index(option) + 1) for option in options]


async def test_two_keys_a_card_then_undo_and_the_summary(collection, write_deck):
    write_deck("d", flashcards(2))
    async with studying(collection) as pilot:
        await pilot.press("3")
        assert "answer 0" not in screen_text(pilot)
        await pilot.press("space")
        for expected in ("question 0", "answer 0", "1 Again soon", "4 Easy 4 days", "2 left"):
            assert expected in screen_text(pilot)
        await pilot.press("space", "enter", "1", "u", "space", "4")
        assert "2 cards (2 new)" in screen_text(pilot)
        assert "Next: 1 card tomorrow." in screen_text(pilot)
    assert grades(collection) == [[Grade.GOOD], [Grade.EASY]]


async def test_typing_a_number_with_its_value_beside_it(collection, write_deck):
    write_deck("d", "- {q: Share?, number: 0.75, hint: Three of four}")
    async with studying(collection) as pilot:
        await pilot.press(*"use", "enter", "tab")
        assert "Hint: Three of four" in screen_text(pilot)
        await pilot.press("enter")
        assert "Try again" in screen_text(pilot)
        await pilot.press("ctrl+u", *"1 - 1/5", "backspace", "4")
        assert "1 - 1/4  = 0.75" in screen_text(pilot)
        await pilot.press("enter")
        assert "✓ Correct" in screen_text(pilot)
        await pilot.press("enter")
    assert grades(collection) == [[Grade.HARD]]


async def test_a_grade_key_overrules_the_marker(collection, write_deck):
    write_deck("d", "- {q: Penalty?, typed: lasso}")
    async with studying(collection) as pilot:
        await pilot.press(*"L1", "enter")
        assert "✗ Wrong" in screen_text(pilot)
        await pilot.press("3")
    assert grades(collection) == [[Grade.GOOD]]


async def test_picking_and_ordering_by_digit_arrow_and_mouse(collection, write_deck):
    write_deck(
        "d",
        """
        - {q: One?, choices: [ant, bee, cat], answer: bee}
        - {q: Several?, choices: [ant, bee, cat], answer: [ant, cat]}
        - {q: Order?, order: [ant, bee, cat]}
        """,
    )
    async with studying(collection) as pilot:
        await pilot.press(*["down"] * int(*digits(pilot, "bee")), "enter")
        assert "✓ bee" in screen_text(pilot)
        await pilot.press("enter", "9")
        await pilot.press(*digits(pilot, "ant", "bee", "bee"))
        lines = screen_text(pilot).splitlines()
        await pilot.click(offset=(12, next(y for y, line in enumerate(lines) if "cat" in line)))
        await pilot.press("enter", "enter")
        await pilot.press(*digits(pilot, "ant", "cat"), "backspace", *digits(pilot, "bee"))
        assert "[2nd] bee" in screen_text(pilot)
        await pilot.press("enter")
        await pilot.click(offset=(70, 21))
        await settle(pilot)
    assert grades(collection) == [[Grade.GOOD], [Grade.GOOD], [Grade.EASY]]


async def test_history_suspend_and_undo_work_while_typing(collection, write_deck):
    write_deck("d", "- {q: First?, typed: one}\n- {q: Second?, typed: two}")
    review(collection, collection.cards()[0].id, Grade.AGAIN)
    async with studying(collection) as pilot:
        await pilot.press("o", "ctrl+r")
        assert "4 Jan 2027  Again" in screen_text(pilot)
        await pilot.press("escape", "ctrl+s")
        assert collection.cards()[0].state.suspended
        assert "Second?" in screen_text(pilot)
        await pilot.press("t", "ctrl+z")
        assert "First?" in screen_text(pilot)
    assert not collection.cards()[0].state.suspended


async def test_a_long_card_scrolls_and_follows_the_window(collection, write_deck):
    write_deck("d", "- q: Count\n  a: |\n" + "".join(f"    line {n}.\n" for n in range(40)))
    async with studying(collection) as pilot:
        await pilot.press("space")
        await settle(pilot)
        assert "line 0." in screen_text(pilot)
        assert "line 39." not in screen_text(pilot)
        await pilot.press("pagedown", "pagedown")
        await settle(pilot)
        assert "line 39." in screen_text(pilot)
        await pilot.resize_terminal(120, 60)
        await settle(pilot)
        assert all(text in screen_text(pilot) for text in ("Count", "line 0.", "line 39."))


async def test_card_text_and_deck_names_are_shown_as_typed(collection, write_deck):
    write_deck(
        "[b]d",
        "- {q: 'a[i] [/] 2*3*4', choices: ['[/]', 'List<int>'], answer: '[/]', hint: '[red]x'}",
    )
    async with studying(collection) as pilot:
        await pilot.press("h")
        for expected in ("[b]d", "a[i] [/] 2*3*4", "( ) [/]", "List<int>", "[red]x"):
            assert expected in screen_text(pilot)


async def test_a_leech_is_flagged_with_an_offer(collection, write_deck, clock):
    write_deck("d", flashcards(1))
    collection.change_settings(leech_lapses=1)
    card = review(collection, collection.cards()[0].id, Grade.GOOD)
    clock.advance(days=1)
    review(collection, card.id, Grade.AGAIN)
    async with studying(collection) as pilot:
        await pilot.press("space")
        assert "Leech" in screen_text(pilot)
        assert "s suspends it" in screen_text(pilot)


async def test_nothing_due_offers_more_new_cards_or_practice(collection, write_deck):
    write_deck("d", flashcards(1))
    collection.change_settings(new_cards_per_day=0)
    async with studying(collection) as pilot:
        assert "Nothing is due now." in screen_text(pilot)
        await pilot.press("n", "space", "space", "p")
        assert "practice · 1 left" in screen_text(pilot)


async def test_the_end_of_a_long_answer_stays_in_view(collection, write_deck):
    write_deck("d", "- {q: First?, typed: one}")
    async with studying(collection) as pilot:
        pilot.app.post_message(Paste("start " + "and on " * 20))
        await pilot.press(*"end")
        await settle(pilot)
        assert "and onend" in screen_text(pilot)
        await pilot.press("home")
        await settle(pilot)
        assert "start and" in screen_text(pilot)


async def test_control_c_quits(collection, write_deck):
    write_deck("d", "- {q: First?, typed: one}")
    async with studying(collection) as pilot:
        await pilot.press("o", "ctrl+c")
        assert pilot.app.return_code == 0


async def test_a_card_changed_in_another_editor_is_picked_up(collection, write_deck):
    write_deck("d", "- {q: Defnie recall, a: TP over P}")
    async with studying(collection) as pilot:
        write_deck("d", "- {q: Define recall, a: TP over P}")
        await settle(pilot)
        pilot.app.look_for_changes()
        await settle(pilot)
        assert "Define recall" in screen_text(pilot)
