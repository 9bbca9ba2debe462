"""Every card shows properly in a terminal of 80 by 24."""

import io
import re
from functools import cache

import pytest
from rich.cells import cell_len
from rich.console import Console

from swotup.display.text.render import render
from swotup.display.views.question import (
    BLANK_LINE,
    answered_card,
    hint_row,
    numbered_options,
    render_prompt,
)
from swotup.questions.question import Outcome, Verdict
from tests.course.bundled import PATHS, questions

COLUMNS = 80
# What the bars, the buttons and the margins leave for the card in a terminal of 80 by 24.
PANE_COLUMNS, PANE_ROWS = 74, 18
SOURCE = re.compile(r"\\[A-Za-z]|[$`]|[_^]\{|\{\{|\*\*")


def lines(parts, width=COLUMNS):
    console = Console(
        file=io.StringIO(),
        width=width,
        height=24,
        force_terminal=True,
        color_system=None,
        legacy_windows=False,
    )
    for part in parts:
        console.print(part, crop=False)
    return console.file.getvalue().splitlines()


@cache
def sides(deck):
    """Returns each card's id, with the lines of its front and of its back."""
    return [
        (
            note.id,
            lines([render_prompt(question), *numbered_options(question), hint_row(question.hint)]),
            lines(answered_card(question, None)[0]),
        )
        for note, question in questions(deck)
    ]


@pytest.mark.parametrize("deck", PATHS)
def test_no_card_shows_latex_or_other_source(deck):
    raw = [
        (id, line)
        for id, front, back in sides(deck)
        for line in front + back
        if SOURCE.search(line)
    ]
    assert raw == []


@pytest.mark.parametrize("deck", PATHS)
def test_no_line_is_too_wide_or_cut_short(deck):
    cut = [
        (id, line)
        for id, front, back in sides(deck)
        for line in front + back
        if cell_len(line) > COLUMNS or line.rstrip().endswith("…")
    ]
    assert cut == []


@pytest.mark.parametrize("deck", PATHS)
def test_a_question_needs_no_scrolling(deck):
    def spare_rows(question, stem=""):
        if question.parts:
            return min(spare_rows(part, question.stem) for part in question.parts)
        options = numbered_options(question)
        front = [
            BLANK_LINE,
            *([render(stem), BLANK_LINE] if stem else []),
            render_prompt(question),
            *([BLANK_LINE, *options, BLANK_LINE, BLANK_LINE] if options else []),
        ]
        return PANE_ROWS - len(lines(front, PANE_COLUMNS))

    assert [note.id for note, question in questions(deck) if spare_rows(question) < 0] == []


@pytest.mark.parametrize("deck", PATHS)
def test_only_a_worked_solution_is_too_long_for_the_screen(deck):
    def spare_rows(question):
        parts, news = answered_card(question, question.marker and Verdict(Outcome.CORRECT))
        return PANE_ROWS - len(lines(parts[news.start :], PANE_COLUMNS))

    tall = [
        n.id
        for n, question in questions(deck)
        if n.kind not in ("solver", "parts") and spare_rows(question) < 0
    ]
    assert tall == []
