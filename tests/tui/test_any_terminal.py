"""The screens work in tiny windows, and in terminals that keep keys or speak another protocol."""

import sys

import pytest
from textual import events

from swotup.tui.screens.home import HomeScreen
from swotup.tui.widgets.bars import VS_CODE_KEYS
from tests.support.screens import screen_text, settle, showing
from tests.support.terminal import swotup_in_terminal

TYPED = "- {question: Capital of Peru?, typed: Lima}"


@pytest.mark.parametrize("keys", ["m", "x", "c"])
@pytest.mark.parametrize("size", [(30, 24), (80, 4)])
async def test_a_list_without_room_can_be_paged(collection, write_deck, keys, size):
    write_deck("d", TYPED)
    collection.library.refresh()
    async with showing(collection, HomeScreen, size) as pilot:
        await pilot.press(keys)
        for options in pilot.app.screen.query("OptionList"):
            options.action_page_down()
            options.action_page_down()
            options.action_page_up()
            assert options.highlighted is not None or not options.option_count


async def test_each_key_that_vs_code_keeps_has_a_twin_for_typing(collection, write_deck):
    write_deck("d", TYPED)
    collection.library.refresh()
    met = set()
    for keys in ["enter", "m enter", "b", "a ctrl+t ctrl+t", "c enter"]:
        async with showing(collection, HomeScreen) as pilot:
            for key in keys.split():
                await pilot.press(key)
                await settle(pilot)
            actions = {k: v.binding.action for k, v in pilot.app.screen.active_bindings.items()}
            twins = {
                action
                for key, action in actions.items()
                if key not in VS_CODE_KEYS and (key.startswith("ctrl+") or key[1:].isdigit())
            }
            met |= VS_CODE_KEYS & actions.keys()
            editing = {"end", "cursor_line_end"}  # the End key does these too
            assert {actions[key] for key in VS_CODE_KEYS & actions.keys()} - editing <= twins
    assert met == VS_CODE_KEYS


async def test_vs_code_is_shown_the_keys_that_work_there(collection, monkeypatch):
    monkeypatch.setenv("TERM_PROGRAM", "vscode")
    async with showing(collection, HomeScreen) as pilot:
        await pilot.press("a")
        await settle(pilot)
        assert "F12" in screen_text(pilot)
        pilot.app.post_message(events.Paste("a\x1b[2Jb\u202ec"))
        await settle(pilot)
        assert pilot.app.focused.text == "abc"


@pytest.mark.skipif(sys.platform == "win32", reason="pexpect needs a pseudo-terminal")
def test_an_input_method_can_send_a_whole_word(write_deck):
    write_deck("d", TYPED)
    with swotup_in_terminal("study", "d") as terminal:
        terminal.wait_for("Type your answer")
        assert b"\x1b[>" not in terminal.raw, "kitty's keyboard protocol was asked for"
        terminal.send("ありがとうございます")
        terminal.wait_for("す")


async def test_a_mock_exam_of_flashcards_opens_in_a_narrow_window(collection, write_deck):
    write_deck("d", "Capital of Peru?: Lima")
    collection.library.refresh()
    async with showing(collection, HomeScreen, (30, 24)) as pilot:
        await pilot.press("m", "pagedown", "enter")
        await settle(pilot)
        assert "Capital of Peru?" in screen_text(pilot)
