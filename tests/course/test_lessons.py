"""The course teaches before it tests."""

import pytest
from rich.cells import cell_len

from swotup.display.views.lesson import lesson_rows
from tests.course.bundled import PATHS, deck_file, notes
from tests.course.test_rendering import PANE_COLUMNS, SOURCE, lines

MOST_LINES = 60


@pytest.mark.parametrize("deck", PATHS)
def test_every_card_stands_under_a_lesson_and_every_lesson_over_a_card(deck):
    positions = [found.position for found in deck_file(deck).lessons]
    assert len(positions) >= 5
    assert positions[0] == 0
    assert positions[-1] < len(notes(deck))


@pytest.mark.parametrize("deck", PATHS)
def test_a_lesson_is_short_and_draws_whole_in_80_columns(deck):
    for found in deck_file(deck).lessons:
        drawn = lines(lesson_rows(found.lesson), PANE_COLUMNS)
        assert len(drawn) <= MOST_LINES, found.lesson.title
        assert [
            line for line in drawn if SOURCE.search(line) or cell_len(line) > PANE_COLUMNS
        ] == []


@pytest.mark.parametrize("deck", PATHS)
def test_every_calculation_has_a_hint(deck):
    def has_hint(note):
        return note.hint or (note.kind == "parts" and any(part.note.hint for part in note.parts))

    calculations = [note for note in notes(deck) if note.kind in ("solver", "formula", "parts")]
    assert [note.id for note in calculations if not has_hint(note)] == []
