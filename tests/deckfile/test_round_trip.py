from pathlib import Path

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st
from msgspec.structs import replace

from swotup.deckfile import edit
from swotup.deckfile.read import read_deck, read_text
from swotup.deckfile.write import deck_text
from swotup.model.notes import Flashcard
from swotup.tui.screens.card_form import fields
from swotup.tui.screens.card_form.fields import FormValues

AWKWARD = [
    *" \n\t:#-'\"\\[]{},|>*&!?%@`$\x1b\x85\u2028é😀a",
    ": ",
    " #",
    "---",
    "\nu",
    "\\beta",
    "no",
]
any_text = st.lists(st.sampled_from(AWKWARD), max_size=8).map("".join) | st.text(max_size=12)
texts = any_text.filter(str.strip)
kinds = st.sampled_from(["Flashcard", "Both ways", "Typed", "Order"])
typed_in_the_form = st.builds(
    FormValues, kinds, texts, texts.map("first\n{}".format), any_text, any_text, any_text, any_text
).map(fields.note_from)

# The text before, of, and after the card that is edited.
LAYOUTS = [
    (
        "cards:\n  - q: one\n    a: 1\n\n  # two\n",
        "  - q: two\n    a: 2  # why\n",
        "  - {q: x, a: y}",
    ),
    ("- one: 1\n", "- answer: |\n    2\n  question: two\n  hint:\n", "     \n# x\n- x: y\n"),
    ("one: 1\n", "two: 2\n", "   # deep\nx: y\n"),
    ("tags: all\ncards:\n    one: 1\n", "    two:\n      answer: 2\n", "    x: y\ntitle: T\n"),
    ('{"cards": [{"q": "one", "a": 1},\n', '{"q": "two", "a": 2},', '\n{"q": "x", "a": "y"}]}'),
    ("q: one\na: 1\n---\n", "q: two\na: 2\n", "---\nq: x\na: y\n"),
]
layouts = st.builds(
    lambda parts, newline: [part.replace("\n", newline) for part in parts],
    st.sampled_from(LAYOUTS),
    st.sampled_from(["\n", "\r\n"]),
)


def sides(note):
    return fields.form_values(replace(note, tags=())), set(note.tags) - {"all"}


@given(texts, texts)
def test_another_yaml_reader_sees_the_same_text(question, answer):
    text = deck_text([Flashcard(question=question, answer=answer)], title=question)
    cards = [{"question": question, "answer": answer}]
    assert yaml.load(text, yaml.BaseLoader) == {"title": question, "cards": cards}
    assert read_text(text).entries[0].note == Flashcard(question=question, answer=answer)


@given(layouts, typed_in_the_form)
def test_an_edited_card_reads_back_and_nothing_else_changes(layout, note):
    before = edit.open_text("".join(layout))
    text = edit.replace(before, {1: note}).text
    first, edited, last = (entry.note for entry in read_text(text).entries)
    assert (first, sides(edited), last) == (before.notes[0], sides(note), before.notes[2])
    assert text.startswith(layout[0])
    assert text.endswith(layout[2])
    assert text.count("\r\n") in (0, text.count("\n"))


@given(layouts, typed_in_the_form)
def test_an_added_card_reads_back_and_nothing_else_changes(layout, note):
    before = edit.open_text("".join(layout))
    text = edit.append(before, [note]).text
    *others, added = (entry.note for entry in read_text(text).entries)
    assert (others, sides(added)) == (before.notes, sides(note))
    assert text.startswith(layout[0] + layout[1])


@given(typed_in_the_form)
def test_the_form_shows_any_note_without_changing_it(note):
    assert fields.note_from(fields.form_values(note), note) == note


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("", "cards:\n  - question: q\n    answer: a\n"),
        ("title: T", "title: T\ncards:\n  - question: q\n    answer: a\n"),
        ("cards: []\n", "cards:\n  - question: q\n    answer: a\n"),
        ("cards:\ntitle: T", "cards:\n  - question: q\n    answer: a\ntitle: T"),
        ("- x: 1\n- y: 2\n", "- x: 1\n- y: 2\n- question: q\n  answer: a\n"),
        ("x: 1\n# end", "x: 1\n# end\nq: a\n"),
    ],
)
def test_an_added_card_takes_the_layout_of_its_deck(before, after):
    note = Flashcard(question="q", answer="a")
    assert edit.append(edit.open_text(before), [note]).text == after


@pytest.mark.parametrize("layout", LAYOUTS)
def test_deleting_a_card_removes_its_lines_alone(layout):
    assert edit.delete(edit.open_text("".join(layout)), [1]).text == layout[0] + layout[2]


def test_every_bundled_card_can_be_written_and_read_again():
    paths = (Path(__file__).parents[2] / "decks").glob("*/*.yaml")
    for path in paths:
        notes = [entry.note for entry in read_deck(path.read_bytes()).entries]
        assert edit.open_text(deck_text(notes)).notes == notes
