from swotup.tui.screens.study import StudyScreen
from tests.support.screens import showing


async def test_each_press_opens_one_picture_of_many(collection, write_deck, monkeypatch):
    links = " ".join(f"![]({number}.png)" for number in range(30))
    folder = write_deck("d", f"- {{question: 'See {links}', answer: a}}").parent
    for number in range(30):
        (folder / f"{number}.png").touch()
    collection.library.refresh()
    opened = []
    monkeypatch.setattr("swotup.tui.screens.study.open_media", opened.append)
    async with showing(collection, lambda: StudyScreen(collection.study("d"))) as pilot:
        await pilot.press("o", "o")
    assert [path.name for path in opened] == ["0.png", "1.png"]
