import re

import pytest
from PIL import Image

from swotup.tui.screens.browser import BrowserScreen
from swotup.tui.screens.card_form.form import CardForm
from swotup.tui.screens.quiz import QuizScreen
from swotup.tui.screens.study import StudyScreen
from tests.support.screens import screen_text, settle, showing
from tests.support.terminal import swotup_in_terminal

MASKED = """
- picture: a.png
  question: Which part?
  type_in: true
  masks: [{label: aorta, box: [0, 0, 0.5, 1]}]
"""
BLUE, MASK = "48;2;0;0;255", "48;2;217;43;58"


@pytest.fixture
def deck(collection, write_deck, monkeypatch):
    monkeypatch.setenv("COLORTERM", "truecolor")

    def write(text):
        folder = write_deck("bio/heart", text).parent
        Image.new("RGB", (400, 400), "blue").save(folder / "a.png")
        collection.library.refresh()
        return folder

    return write


async def painted(pilot):
    """Returns the screen as the terminal would get it, once its pictures are made."""
    await settle(pilot)
    pilot.app.painter.worker.submit(int).result()
    await settle(pilot)
    return pilot.app.painter.paint(screen_text(pilot))


def rows(screen):
    return sum("▀" in line for line in screen.split("\n"))


async def test_a_masked_picture_fits_follows_a_resize_and_is_enlarged_while_typing(
    collection, deck
):
    deck(MASKED)
    async with showing(collection, lambda: StudyScreen(collection.study("bio"))) as pilot:
        small = await painted(pilot)
        assert all(sign in small for sign in ("Which part?", BLUE, MASK, "Ctrl+O opens it"))
        await pilot.press("f2")
        assert rows(await painted(pilot)) == 22 > rows(small)
        await pilot.press("escape")
        await pilot.resize_terminal(100, 34)
        assert rows(await painted(pilot)) == rows(small) + 10
        assert "Enlarge" in [each.title for each in pilot.app.get_system_commands(pilot.app.screen)]
        await pilot.press("enter")
        assert (await painted(pilot)).count(MASK) < small.count(MASK) / 2


@pytest.mark.parametrize("screen", ["exam", "browser", "form"])
async def test_other_screens_draw_it_and_open_it_with_its_masks(
    collection, deck, monkeypatch, screen
):
    deck(MASKED)
    opened = []
    monkeypatch.setattr("swotup.tui.app.open_media", lambda *given: opened.append(given))
    make = {
        "exam": lambda: QuizScreen(collection.quiz("bio")),
        "browser": BrowserScreen,
        "form": lambda: CardForm(collection.cards()[0]),
    }[screen]
    async with showing(collection, make) as pilot:
        assert BLUE in await painted(pilot)
        await pilot.press("ctrl+o")
        await settle(pilot)
    [(file, overlay)] = opened
    assert (file.name, len(overlay.asked)) == ("a.png", 1)


async def test_the_next_picture_is_ready_before_its_card(collection, deck, monkeypatch):
    deck("- {question: Plain, answer: a}" + MASKED)
    async with showing(collection, lambda: StudyScreen(collection.study("bio"))) as pilot:
        assert BLUE not in await painted(pilot)
        monkeypatch.setattr("swotup.tui.pictures.layer.PictureLayer._report", lambda *_: None)
        await pilot.press("space", "3")
        assert BLUE in pilot.app.painter.paint(screen_text(pilot))


async def test_a_bad_picture_gives_a_message_and_off_gives_names(collection, deck):
    folder = deck("- {question: '![an aorta](bad.png) ![](../a.png)', answer: a}")
    (folder / "bad.png").write_bytes(b"GIF89a")
    async with showing(collection, lambda: StudyScreen(collection.study("bio"))) as pilot:
        screen = await painted(pilot)
        assert "[picture: an aorta, bad.png] It is damaged" in screen
        assert "[picture: ../a.png] It is not in the deck's folder." in screen
        collection.change_settings(pictures="off")
        await pilot.press("space")
        assert "[picture: an aorta, bad.png] [picture: ../a.png]" in await painted(pilot)


def test_line_mode_names_the_picture_and_where_the_mask_is(deck, cli):
    deck(MASKED)
    shown = cli("study", "bio", "--plain", input="aorta\n\n").stdout
    assert "[picture: the mask 25% across and 50% down, a.png]" in shown
    assert "Correct" in shown


def test_the_terminal_is_asked_at_the_first_picture_and_its_answer_types_nothing(write_deck):
    path = write_deck("d", "- {question: Plain, answer: a}")
    with swotup_in_terminal("study", "d") as terminal:
        terminal.wait_for("Plain")
        assert b"\x1b[c" not in terminal.raw
        Image.new("RGB", (40, 40), "blue").save(path.with_name("a.png"))
        write_deck("d", "- {question: 'Plain ![](a.png)', typed: a}")
        while b"\x1b[c" not in terminal.raw:
            assert terminal.read(60)
        terminal.send("\x1b[?63;1;4cxyz")
        while b"\x1bP0;1;0q" not in terminal.raw:
            assert terminal.read(60)
        terminal.wait_for("xyz")
        assert re.search(r"│ xyz", terminal.text)
