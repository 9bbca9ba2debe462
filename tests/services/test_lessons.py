import json
from contextlib import closing
from zipfile import ZipFile

import pytest
from anki.collection import ImportAnkiPackageRequest

from swotup.deckfile.read import read_text
from swotup.services.lessons import book, take_unread
from swotup.tui.screens.browser import BrowserScreen
from swotup.tui.screens.home import HomeScreen
from tests.exchange.anki_oracle import Anki
from tests.support.screens import screen_text, settle, showing

OPTICS = """\
cards:
  - question: Before any lesson?
    answer: yes

  - lesson: Refraction
    text: |
      Light bends where its speed changes.

      $$n = c / v$$

  - question: What bends light?
    typed: refraction

  - question: The index of a vacuum?
    number: 1

  - lesson: Surprise
    text: Rare things tell more.
    example: entropy
    with: {counts: [9, 5]}

  - question: The unit of entropy?
    answer: bit
"""


@pytest.fixture
def optics(write_deck):
    return write_deck("optics", OPTICS)


def test_each_card_knows_its_lesson_and_a_lesson_is_no_card(optics, cli):
    listed = json.loads(cli("cards", "--json").stdout)
    assert [card["lesson"] for card in listed] == [None, "Refraction", "Refraction", "Surprise"]


def test_a_lesson_shows_once_even_after_its_deck_is_renamed(optics, collection):
    _, first, second, _ = collection.cards()
    assert [page.lesson.title for page in take_unread(collection, first)] == ["Refraction"]
    assert take_unread(collection, second) == []
    session = collection.drill([first.id])
    assert session.next().lesson.text.startswith("Light bends")
    session.grade(3)
    optics.rename(optics.with_stem("light"))
    assert take_unread(collection, collection.cards()[2]) == []


def test_line_mode_reads_no_line_for_a_lesson_and_points_to_it_after_a_miss(optics, cli):
    printed = cli("study", input="\n3\nmirror\n1\n1\n3\n").stdout
    assert printed.count("Light bends") == 1
    assert printed.index("Before any") < printed.index("Light bends") < printed.index("What bends")
    assert 'l opens the lesson "Refraction"' in printed
    assert [card["reviews"] for card in json.loads(cli("cards", "--json").stdout)] == [1, 1, 1, 0]


def test_read_prints_the_lessons_with_examples_and_then_their_formulas(optics, cli):
    printed = cli("read", "optics").stdout
    assert "0.940" in printed  # The entropy of 9 and 5, in Mitchell's Machine Learning.
    assert "n = c/v" in printed.partition("Formula sheet")[2]
    assert "Light bends" not in cli("read", "--search", "rare").stdout
    assert "optics: Refraction" in cli("cards", "speed").stderr


async def test_the_screens_teach_before_they_ask(optics, collection):
    async with showing(collection, HomeScreen) as pilot:

        async def press(*keys):
            await pilot.press(*keys)
            await settle(pilot)
            return screen_text(pilot)

        assert "Surprise" in await press("l")
        assert "Rare things" in await press("down", "enter")
        assert "n = c/v" in await press("f")
        assert "Light bends" in await press("escape", "enter", "space", "3")
        assert "What bends light?" in await press("enter")
        assert "l opens the lesson" in await press("x", "enter")
        assert "Light bends" in await press("l")
        assert "vacuum" in await press("escape", "1")
    async with showing(collection, lambda: BrowserScreen("speed")) as pilot:
        assert "0 cards · 1 lesson" in screen_text(pilot)


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("- {lesson: A, txt: b}", 'Did you mean "text"'),
        ("- {lesson: A, text: ''}", "this lesson is empty"),
        ("- {lesson: A, example: entrpy}", 'Did you mean "entropy"'),
    ],
)
def test_a_faulty_lesson_is_reported(text, problem):
    deck = read_text(text)
    assert not deck.lessons and problem in deck.problems[0].message


def test_lesson_stays_usable_as_a_word_and_as_a_cards_own_key():
    deck = read_text("- lesson: la leçon\n- {question: a, answer: b, lesson: 3}")
    assert [entry.note.answer for entry in deck.entries] == ["la leçon", "b"]


def test_a_newer_file_corrects_lessons_but_for_those_that_were_edited(cli, home, tmp_path):
    source, deck = tmp_path / "optics.yaml", home / "decks" / "optics.yaml"
    source.write_text(OPTICS)
    cli("import", source)
    deck.write_text(deck.read_text().replace("tell more", "say more"))
    newer = OPTICS.replace("Light bends", "A ray bends").replace("tell more", "tell most")
    source.write_text(newer + "\n  - {lesson: Lenses, text: They focus.}\n  - {q: Lens?, a: glass}")
    assert "Surprise" in cli("import", source).stdout
    read = read_text(deck.read_text())
    assert [(one.position, one.lesson.text[:15]) for one in read.lessons] == [
        (1, "A ray bends whe"),
        (3, "Rare things say"),
        (4, "They focus."),
    ]


def test_lessons_are_exported_with_their_pictures(optics, cli, collection, tmp_path):
    optics.with_name("ray.png").write_bytes(b"png")
    optics.write_text(OPTICS.replace("Light bends", "![](ray.png) Light bends"))
    assert len(book(collection, collection.decks())) == 2
    cli("export", "optics", tmp_path / "optics.zip")
    assert "ray.png" in ZipFile(tmp_path / "optics.zip").namelist()
    assert "lessons" in cli("export", "optics", tmp_path / "optics.csv").stdout.lower()
    cli("export", "optics", tmp_path / "optics.apkg")
    with closing(Anki(tmp_path / "anki").col) as anki:
        anki.import_anki_package(
            ImportAnkiPackageRequest(package_path=str(tmp_path / "optics.apkg"))
        )
        assert "Light bends" in anki.decks.by_name("optics")["desc"]
