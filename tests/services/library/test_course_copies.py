import zipfile
from pathlib import Path

import pytest

from swotup import Collection, Grade
from swotup.services.editing import notes
from swotup.services.library import discovery
from swotup.services.transfer.course import FIRST_COURSE
from tests.support.studying import by_question, review


def card(name, answer="old"):
    return f"  - id: {name}\n    question: What is {name}?\n    answer: {answer}\n"


@pytest.fixture
def release(home, clock):
    """Installs a course of these decks, and opens the collection."""

    def install(**decks):
        discovery.BUNDLED.mkdir(exist_ok=True)
        for old in discovery.BUNDLED.iterdir():
            old.unlink()
        for name, entries in decks.items():
            text = "title: Course\n\ncards:\n" + "\n".join(entries)
            (discovery.BUNDLED / f"{name}.yaml").write_text(text)
        return Collection(home, clock)

    return install


def test_a_copy_gets_fixes_lessons_and_moves_and_keeps_the_students_edits(release, home):
    names = ("tagged", "edited", "deleted", "moved", "dropped", "plain")
    with release(one=map(card, names), two=[card("other")]) as first:
        ids = {found.note.id: found.id for found in first.cards()}
        notes.tag(first, [ids["tagged"], ids["moved"]], ["mine"])
        notes.delete(first, [ids["deleted"]])
        review(first, ids["tagged"], Grade.EASY)
        review(first, ids["moved"], Grade.EASY)
    path = home / "decks" / "one.yaml"
    text = path.read_text().replace(card("edited"), "  # Mine.\n" + card("edited", "my words"))
    path.write_text(text + "\n  - {q: Own, a: card}\n")

    lesson = "  - lesson: Basics\n    text: Read this first.\n"
    one = [
        lesson,
        *(card(name, "fixed") for name in ("tagged", "edited", "deleted", "plain", "new")),
    ]
    with release(one=one, two=[card("other"), card("moved", "fixed")]) as second:
        assert [(c.deck, c.note.id, c.answer, c.note.tags) for c in second.cards()] == [
            ("one", "tagged", "fixed", ("mine",)),
            ("one", "edited", "my words", ()),
            ("one", "plain", "fixed", ()),
            ("one", "new", "fixed", ()),
            ("one", "", "card", ()),
            ("two", "other", "old", ()),
            ("two", "moved", "fixed", ("mine",)),
        ]
        assert [second.card(ids[n]).changed_from.answer for n in ("tagged", "moved")] == ["old"] * 2
        assert "yours stays: edited." in second.background.notices[0]
    assert f"cards:\n{lesson}" in path.read_text()
    assert "  # Mine.\n  - id: edited" in path.read_text()


def test_a_copy_follows_a_renamed_deck(release, home):
    with release(one=[card("a"), card("b")]) as first:
        notes.tag(first, [first.cards()[0].id], ["mine"])
    with release(first=[card("renamed").replace("is renamed", "is a"), card("b")]) as second:
        found = [(c.deck, c.note.id, c.note.tags) for c in second.cards()]
    assert found == [("first", "renamed", ("mine",)), ("first", "b", ())]
    assert not (home / "decks" / "one.yaml").exists()


def test_a_copy_with_a_syntax_error_waits_until_it_is_fixed(release, write_deck):
    release(one=[card("a")]).close()
    write_deck("one", "cards:\n" + card("a") + "  - [\n")
    with release(one=[card("a", "fixed")]) as waiting:
        assert "syntax error" in waiting.background.notices[0]
    write_deck("one", "cards:\n" + card("a"))
    with release(one=[card("a", "fixed")]) as later:
        assert by_question(later)["What is a?"].answer == "fixed"


def test_a_copy_made_by_the_first_release_becomes_todays_deck(course, write_deck, home, clock):
    with zipfile.ZipFile(FIRST_COURSE) as archive:
        text = archive.read("ml/01-foundations.yaml").decode()
    path = write_deck("ml/01-foundations", text.replace("[pipeline-stages]", "[mine]", 1))
    write_deck("ml/02-data-wrangling", "own: deck")

    with Collection(home, clock) as opened:
        assert [found.note.id for found in opened.cards("tag:mine")] == ["six-stages-in-order"]
        assert not [problem for deck in opened.decks() for problem in deck.problems]
    today = Path(discovery.BUNDLED, "ml/01-foundations.yaml")
    assert len(set(today.read_text().split("\n")) ^ set(path.read_text().split("\n"))) <= 2
    assert (home / "decks/ml/02-data-wrangling.yaml").read_text() == "own: deck"
