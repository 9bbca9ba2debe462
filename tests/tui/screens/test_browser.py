from functools import partial

import pytest

from swotup import Grade
from swotup.model.events import Review
from swotup.tui.screens.browser import BrowserScreen
from tests.support.screens import screen_text, settle, showing

ZOO = """\
# Animals
- question: Zebra
  answer: Striped horse   # a comment
- question: Émeu [/] a[i]
  answer: Tall bird
  tags: [birds]
- question: Mole
  answer: Digger
"""


@pytest.fixture
def zoo(write_deck, collection):
    path = write_deck("zoo", ZOO)
    collection.library.refresh()
    return path


async def press(pilot, *keys):
    for key in keys:
        await pilot.press(key)
        await settle(pilot)
    return screen_text(pilot)


def listed(pilot):
    screen = pilot.app.screen
    return [card.question[:4] for card in screen.collection.get_cards(screen.table.ids)]


def questions(collection, query):
    return [card.question[:4] for card in collection.cards(query)]


async def test_typing_narrows_the_list_and_a_malformed_query_gets_a_hint(zoo, collection):
    async with showing(collection, BrowserScreen) as pilot:
        assert "3 cards" in screen_text(pilot)
        text = await press(pilot, *"eme")
        assert "Émeu [/] a[i]" in text and "Tall bird" in text and "#birds" in text
        assert "Zebra" not in text
        text = await press(pilot, "space", "(")
        assert "never closed" in text and "Émeu" in text
        text = await press(pilot, "x", ")")
        assert "No card matches" in text and "never closed" not in text
        assert await press(pilot, "enter") == await press(pilot, "d", "e", "s", "p", "space", "i")


async def test_columns_sort_and_the_history_shows(zoo, collection):
    mole = collection.find("mole")[0]
    collection.record([(mole, Review(Grade.GOOD)), (mole, Review(Grade.AGAIN))])
    async with showing(collection, BrowserScreen) as pilot:
        await press(pilot, "enter", "1")
        assert listed(pilot) == ["Émeu", "Mole", "Zebr"]
        assert "Question ▼" in await press(pilot, "1")
        assert listed(pilot) == ["Zebr", "Mole", "Émeu"]
        heading = (await press(pilot, "slash")).splitlines()[4]
        await pilot.click(offset=(heading.index("Due"), 4))
        await settle(pilot)
        text = screen_text(pilot)
        assert listed(pilot) == ["Mole", "Zebr", "Émeu"]
        assert "today" in text and "Again" in text and "Good" in text


async def test_marked_cards_are_suspended_reset_and_brought_back(zoo, collection):
    collection.record([(collection.find("zebra")[0], Review(Grade.GOOD))])
    async with showing(collection, BrowserScreen) as pilot:
        assert "2 marked of 3" in await press(pilot, "enter", "shift+down")
        assert "suspended" in await press(pilot, "s")
        assert questions(collection, "is:suspended") == ["Zebr", "Émeu"]
        await press(pilot, "s", "r", "y")
        assert questions(collection, "is:suspended or is:review") == []
        await press(pilot, "u", "u")
        assert questions(collection, "is:suspended is:review") == ["Zebr"]


async def test_a_card_that_leaves_the_list_loses_its_mark(zoo, collection):
    async with showing(collection, BrowserScreen) as pilot:
        await press(pilot, "enter", "ctrl+a", "slash", *"dig", "enter", "s")
    assert questions(collection, "is:suspended") == ["Mole"]


async def test_tagging_moving_and_deleting_can_all_be_undone(zoo, collection):
    zebra = collection.find("zebra")[0]
    collection.record([(zebra, Review(Grade.GOOD))])
    async with showing(collection, BrowserScreen) as pilot:
        await press(pilot, "enter", "t", *"a b", "enter", "T", "a", "enter")
        assert collection.card(zebra).note.tags == ("b",)
        await press(pilot, "v", *"eq", "enter")
        assert (collection.card(zebra).deck, collection.card(zebra).state.reviews) == ("eq", 1)
        await press(pilot, "ctrl+a", "d", "n")
        assert len(listed(pilot)) == 3
        assert "Deleted 3 cards" in await press(pilot, "d", "y")
        assert listed(pilot) == []
        await press(pilot, *"uuuu")
        assert listed(pilot) == ["Zebr", "Émeu", "Mole"]
    assert zoo.read_text(encoding="utf-8") == ZOO
    assert collection.card(zebra).state.reviews == 1


async def test_marked_cards_are_edited_in_turn(zoo, collection):
    async with showing(collection, partial(BrowserScreen, "-bird")) as pilot:
        text = await press(pilot, "enter", "ctrl+a", "e", "s", "ctrl+s", "s", "ctrl+s")
    assert "Zebras" in text and "Moles" in text


async def test_practice_takes_the_results_even_from_a_hidden_deck(zoo, collection):
    collection.library.set_hidden("zoo", True)
    async with showing(collection, partial(BrowserScreen, "mole")) as pilot:
        text = await press(pilot, "enter", "p")
        assert "Mole" in text and "Digger" not in text
        await press(pilot, "space", "3", "escape")
        assert "practice" in screen_text(pilot)
    assert questions(collection, "is:review") == []


async def test_a_long_list_scrolls_and_follows_its_file(collection, write_deck):
    write_deck("many", "".join(f"word {number}: x\n" for number in range(300)))
    collection.library.refresh()
    async with showing(collection, BrowserScreen) as pilot:
        assert "›  word 299" in await press(pilot, "enter", "end")
        write_deck("many", "".join(f"word {number}: x\n" for number in range(100, 400)))
        pilot.app.look_for_changes()
        await settle(pilot)
        assert "›  word 299" in screen_text(pilot)
        assert "›  word 100" in await press(pilot, "home")


async def test_a_mock_exam_takes_the_marked_cards(collection, write_deck):
    write_deck("sums", "- {q: One and one, number: 2}\n- {q: Two and two, number: 4}")
    collection.library.refresh()
    async with showing(collection, BrowserScreen) as pilot:
        text = await press(pilot, "enter", "down", "space", "m", "enter")
    assert "Two and two" in text and "1 of 1" in text


@pytest.mark.parametrize("query", ["", "deck:zoo "])
async def test_opening_searches_once(zoo, collection, query):
    searches = []

    class Counting(BrowserScreen):
        def _find(self, wanted):
            searches.append(wanted.query)
            return super()._find(wanted)

    async with showing(collection, partial(Counting, query)) as pilot:
        assert len(listed(pilot)) == 3
    assert searches == [query]
