import asyncio

import pytest
from PIL import Image

from swotup.model.notes import Mask, Shape
from swotup.tui.screens.card_form.form import CardForm
from swotup.tui.widgets.rich_view import RichView
from tests.support.screens import screen_text, settle, showing
from tests.support.studying import review


@pytest.fixture
def heart(tmp_path):
    Image.new("RGB", (400, 200), "white").save(tmp_path / "heart.png")
    return tmp_path / "heart.png"


async def choose(pilot, file):
    await pilot.press("f3")
    pilot.app.focused.value = str(file)
    await pilot.press("enter")
    await settle(pilot)


async def drawn_picture(pilot):
    async with asyncio.timeout(30):
        while not (regions := pilot.app.screen.query_one(RichView).picture_regions()):
            await pilot.pause()
    return regions[0]


async def drag(pilot, start, end):
    await pilot.mouse_down(RichView, start)
    await pilot.hover(RichView, end)
    await pilot.mouse_up(RichView, end)


async def test_masks_are_made_with_the_mouse_and_the_keys(collection, heart, home):
    async with showing(collection, lambda: CardForm(deck="bio/heart")) as pilot:
        pilot.app.screen.query_one("#kind").value = "Occlusion"
        await settle(pilot)
        await choose(pilot, heart)
        _, _, columns, rows = await drawn_picture(pilot)
        await drag(pilot, (9, 3), (0, 0))
        await pilot.press(*"ab|c")
        await drag(pilot, (1, 1), (3, 1))
        await pilot.press("enter", "down", "shift+right", "ctrl+t", "enter", "delete", "escape")
        assert "one of 2 cards" in screen_text(pilot)
        await pilot.press("ctrl+s")
        await settle(pilot)
    dragged, keyed = collection.cards()[0].note.masks
    left, width, height = 2 / columns, 10 / columns, 4 / rows
    assert (dragged.labels, keyed.labels, keyed.number) == (("ab", "c"), (), 2)
    assert dragged.shapes[0].numbers == pytest.approx((left, 0, width, height), abs=1e-3)
    below = (left, height + 0.01, width + 0.01, height)
    assert keyed.shapes[0].numbers == pytest.approx(below, abs=1e-3)
    assert keyed.shapes[0].form == "ellipse"
    assert (home / "decks/bio/media/heart.png").read_bytes() == heart.read_bytes()


async def test_editing_masks_keeps_each_card_its_history(collection, write_deck, heart):
    masks = "[{label: a, box: [0, 0, 0.1, 0.1]}, {label: b, polygon: [[0, 0], [0.5, 0], [0, 0.5]]}]"
    heart.copy_into(write_deck("bio", f"- {{picture: heart.png, masks: {masks}}}").parent)
    collection.library.refresh()
    studied = collection.cards()[1]
    review(collection, studied.id, 3)
    async with showing(collection, lambda: CardForm(studied)) as pilot:
        await pilot.press("ctrl+g", "delete", "right", "escape", "ctrl+s")
        await settle(pilot)
    [card] = collection.cards()
    assert (card.id, card.state.reviews, card.change) == (studied.id, 1, None)
    assert card.note.masks == (Mask((Shape("polygon", (0.01, 0, 0.51, 0, 0.01, 0.5)),), ("b",)),)


@pytest.mark.parametrize("is_saved", [True, False])
async def test_a_chosen_picture_stays_only_beside_its_card(collection, heart, home, is_saved):
    async with showing(collection, lambda: CardForm(deck="first/deck")) as pilot:
        await choose(pilot, heart)
        pilot.app.screen.query_one("#deck").value = "second/deck"
        await pilot.press("tab", "x", *(["ctrl+s"] if is_saved else []))
        await settle(pilot)
    kept = [path.relative_to(home).as_posix() for path in home.rglob("*.png")]
    assert kept == (["decks/second/media/heart.png"] if is_saved else [])
