from swotup.tui.screens.study import StudyScreen
from tests.support.screens import settle, showing


async def test_each_press_opens_one_picture_of_many(collection, write_deck, monkeypatch):
    links = " ".join(f"![]({number}.png)" for number in range(30))
    folder = write_deck("d", f"- {{question: 'See {links}', answer: a}}").parent
    for number in range(30):
        (folder / f"{number}.png").touch()
    collection.library.refresh()
    collection.change_settings(pictures="off")
    opened = []
    monkeypatch.setattr("swotup.tui.screens.study.open_media", lambda path, _: opened.append(path))
    async with showing(collection, lambda: StudyScreen(collection.study("d"))) as pilot:
        for _ in range(2):
            await pilot.press("o")
            await settle(pilot)
    assert [path.name for path in opened] == ["0.png", "1.png"]
