"""Ten times the input costs about ten times the work, in every parser and matcher.

A new one gets a row in PARSERS. SWOTUP_GROWTH_ROUNDS=100 tries many more inputs than usual.
"""

import os
import re
from collections.abc import Callable
from contextlib import ExitStack, suppress
from datetime import date
from pathlib import Path
from random import Random
from typing import NamedTuple

import pytest

from swotup.cardtext import cloze, encoding, markdown, spans
from swotup.deckfile import edit, quoting
from swotup.deckfile.identity import versions
from swotup.deckfile.read import read_text
from swotup.display.latex import layout, line, syntax
from swotup.display.text.render import drawing_warnings, render_line
from swotup.errors import UserError
from swotup.exchange import commonmark, media, piped
from swotup.exchange.anki import hidden_css, template
from swotup.exchange.formats import read_source
from swotup.exchange.html import from_html, to_html
from swotup.exchange.result import TableOptions
from swotup.exchange.source import Calendar, ImportSource
from swotup.model import dates, notes, query
from swotup.questions.build import make_question
from swotup.questions.markers import numerals
from swotup.questions.units.syntax import split_unit
from swotup.solver import inputs
from swotup.solver.expression import evaluator
from swotup.solver.formula import placeholders
from tests.support.work import Work, make_patterns_stepwise, measure

ROUNDS = int(os.getenv("SWOTUP_GROWTH_ROUNDS", "4"))
MOST_GROWTH = 25
"""Linear work grows 10 times, and quadratic work 100 times."""
NEGLIGIBLE = Work(python_steps=200, c_steps=8, peak_bytes=30_000)
"""Smaller counts are rounded up to these: a short match ends before it is counted at all."""


class Parser(NamedTuple):
    read: Callable[[str], object]
    pieces: str
    """What its inputs are made of, between "¦". Each "№" becomes the count of repeats so far."""
    frames: str = "…"
    """Texts in which the repeated part stands for the "…", between "¦"."""
    characters: int = 2000
    """The larger size. It should be within the parser's own limit."""
    once_slow: tuple[tuple[str, str], ...] = ()
    """Frames and units that are always tried."""


def imported(suffix):
    def read(text):
        path = Path(f"cards{suffix}")
        path.write_text(text, "utf-8")
        options, calendar = TableOptions(), Calendar(None, 4)
        read_source(ImportSource(path, options, calendar, Path(), lambda *_: None, ExitStack()))

    return read


def marked(note):
    """Returns a reader that types its text as the answer to the note that `note` makes of it."""
    return lambda text: make_question(note(text), 0, Random(0)).marker.mark(text + "z")


def draw_latex(text):
    with suppress(syntax.Undrawable):
        row = syntax.parse(text)
        line.line(row)
        layout.layout(row, 60)


def compare_versions(text):
    old, new = (
        [notes.Flashcard(question=line, answer=end) for line in text.split("\n")] for end in "ab"
    )
    versions.pair_edited(old, new, versions.pair_same(old, new))


def edit_deck(text):
    document = edit.append(edit.open_text(text), [notes.Flashcard(question="q", answer="a")])
    edit.delete(document, range(len(document.notes) - 1))


YAML = "- ¦-¦ ¦\n¦: ¦:¦a¦'¦\"¦\\¦[¦]¦{¦}¦, ¦ #¦? ¦&a ¦*a¦|\n¦\t¦---\n¦k№: v\n¦- a: b: c\n¦-a "
CARDS = "- {q: a№, a: b}\n¦- q: a\n  a: b\n  k№: c\n¦- {id: a, q: a, a: b}\n¦---\na: b\n¦# c\n¦\n"
MARKDOWN = "*¦**¦_¦`¦``¦$¦$$¦\\(¦\\[¦\\¦[¦]¦(¦)¦![¦](¦<¦a¦ ¦\n¦- ¦> ¦|¦|-¦```\n¦~~¦1. ¦{¦}"
GAPS = "{{c1::¦{{c№::a}}¦}}¦::¦{¦}¦{{¦c1,¦$¦`¦a¦ ¦\\"
LATEX = "a¦^¦_¦{¦}¦ ¦+¦'¦&¦\\\\¦\\frac12¦\\sqrt¦\\left(¦\\right)¦\\text{¦\\sum_a¦\\hat a¦\\choose "
# Tags are closed: the converter's work grows with the depth, up to its limit.
HTML = "<b>a</b>¦</b>¦>¦<br>¦<div>¦<li></li>¦<img src=a>¦< ¦<!--¦&¦\\(¦[$]¦[latex]¦[sound:¦*¦$¦a¦ "
NUMBERS = "1¦0¦,¦.¦ ¦e¦-¦+¦*¦/¦^¦(¦)¦[¦]¦%¦a¦=¦²¦√¦;¦\n"
WORDS = "a¦ ¦w№ ¦the ¦é¦\u0301¦,¦/¦(¦)¦-¦'¦.¦1¦ and ¦$¦*"
NOTES = "Q: a\n¦A: b\n¦C: ¦[¦]¦[a]¦(¦::¦```\n¦---\n¦# ¦$¦`¦a¦ ¦\n"
MARKS = "a¦ ¦\n¦- ¦\t¦==¦::¦ >> ¦\n?\n¦ #card\n¦**a**: ¦|¦\n|-|-|\n¦## a?\n¦[[¦]]¦<!--¦%%¦{{cloze "

PARSERS = {
    "versions of a file": Parser(compare_versions, "a\n¦a№\n¦a b№ ¦№\n"),
    "YAML": Parser(
        read_text, YAML, "…x¦- q: …¦a: [\n…¦- q: a: b\n  a: …", once_slow=(("…x", "- "),)
    ),
    "cards": Parser(read_text, CARDS, "…¦…- q: ["),
    "editing": Parser(edit_deck, CARDS, "- {q: z, a: z}\n…"),
    "quoting": Parser(quoting.in_flow, YAML),
    "guessed words": Parser(lambda text: encoding.describe_guess(text, "cp1252"), WORDS),
    "cleaning": Parser(encoding.clean, "\x1b¦[¦1¦;¦\r¦a"),
    "cloze": Parser(lambda text: cloze.blank(text, 1), GAPS, "…¦{{c1::…}}¦$…$"),
    "spans": Parser(spans.spans, MARKDOWN),
    "Markdown": Parser(render_line, MARKDOWN, "…¦a…a"),
    "math in Markdown": Parser(drawing_warnings, MARKDOWN, "$…"),
    "literal text": Parser(markdown.literal, MARKDOWN),
    "CommonMark": Parser(commonmark.to_commonmark, MARKDOWN),
    "media links": Parser(media.paths, MARKDOWN, "…¦![a](…"),
    "LaTeX": Parser(draw_latex, LATEX, "…¦\\begin{matrix}…\\end{matrix}", 1000),
    "query": Parser(query.parse, 'a¦ ¦"¦(¦)¦-¦ or ¦tag:¦*¦\\¦,¦due<', "…¦id:…"),
    "dates": Parser(lambda text: dates.read_date(text, date(2027, 1, 4)), "1¦ ¦/¦-¦in ¦may¦,¦st"),
    "formulas": Parser(evaluator.evaluate, NUMBERS, "…1", 900),
    "placeholders": Parser(lambda t: placeholders.find_placeholders(t, ["a"]), GAPS + "¦{{a}}"),
    "inputs": Parser(inputs.parse_pairs, NUMBERS + "¦k№=1 ", "…¦a=…"),
    "numerals": Parser(numerals.read_number, NUMBERS, "…1", 190, (("…", "1"),)),
    "units": Parser(split_unit, NUMBERS + "¦m¦kg¦ per ¦·", "1 …", 190),
    "typed numbers": Parser(marked(lambda _: notes.Number(number=["1", "2"])), NUMBERS),
    "typed words": Parser(marked(lambda t: notes.Typed(accepted=(t,))), WORDS, "a…", 1900),
    "typed code": Parser(marked(lambda t: notes.Code(accepted=(t,))), NUMBERS, "a…", 1900),
    "options": Parser(marked(lambda _: notes.Order(items=("a", "b"))), NUMBERS),
    "from HTML": Parser(
        lambda text: from_html.card_text(text, media.link), HTML, "…¦<pre>…¦<table><td>…"
    ),
    "pasted formulas": Parser(
        lambda text: from_html.card_text(text, media.link),
        "<math alttext=a></math>¦<img class=tex alt=a>¦<s>a </s>¦ ¦a",
        "…¦<s>…¦<span>…",
    ),
    "tagged math": Parser(from_html.with_dollar_math, "[$]¦[/$]¦<$$>¦</$$>¦[latex]¦`¦a", "…/$"),
    "to HTML": Parser(lambda text: to_html.cloze_field(text, str), f"{MARKDOWN}¦{GAPS}"),
    "Anki templates": Parser(
        lambda text: template.render(template.parse(text), {"a": "b"}),
        "{{¦}}¦{{a}}¦{{#a}}¦{{/a}}¦{{^a}}¦hint:¦<!--¦<script>¦a¦ ",
    ),
    "Anki styles": Parser(
        lambda text: hidden_css.without_hidden(text, text),
        '.a¦{¦}¦,¦.c№{display:none}¦<p class="a">¦/*¦@media ¦ ¦<¦a',
    ),
    "tables": Parser(imported(".csv"), 'a¦,¦;¦\t¦"¦\n¦ - ¦ ¦#¦a№,b\n¦<b>', "…¦q,a\n…"),
    "Markdown notes": Parser(imported(".md"), NOTES, "…¦C: …¦Q: a\nA: …"),
    "marked notes": Parser(imported(".md"), MARKS, "…¦- a #card\n\t- …¦## a?\n…¦a::…"),
    "piped text": Parser(lambda t: piped._suffix(piped.unfenced(t)[0]), f"{NOTES}¦{YAML}"),
    "GIFT": Parser(
        imported(".gift"),
        "{¦}¦=¦~¦#¦::¦%¦\\¦->¦a№¦ ¦\n¦//[tag:¦{1:SA:¦Q {T}\n\n",
        "…¦Q {=a …}¦Q {#…}",
    ),
    "Aiken": Parser(
        imported(".txt"),
        "A. a\n¦B. b\n¦ANSWER: A\n¦Q№\n¦\n¦ ¦*¦1. ¦```\n¦{",
        "…\nA. a\nB. b\nANSWER: A¦Q\nA. a\nB. b\nANSWER: …",
    ),
    "Moodle XML": Parser(
        imported(".xml"),
        "{1:SA:¦=a¦~¦}¦{¦\\¦#¦[[1]]¦$$¦![¦@@PLUGINFILE@@/¦ ",
        '<quiz><question type="cloze"><questiontext>…</questiontext></question></quiz>',
    ),
    "JSON": Parser(
        imported(".json"), '"a"¦,¦[¦]¦ ¦"¦\\¦{"q":"№","a":"b"}\n', '…¦[…]¦{"q":"…","a":"b"}'
    ),
    "records": Parser(imported(".yaml"), CARDS + "¦- {k№: a, v: b}\n"),
}


def repeated(frame, unit, characters):
    repeats = range(1, characters // len(unit.replace("№", "000")) + 1)
    return frame.replace("…", "".join(unit.replace("№", f"{count:03}") for count in repeats))


def excess(read, frame, unit, characters):
    """Returns the kinds of work that grow too fast, with their counts at both sizes."""

    def attempt(text):
        with suppress(UserError):
            read(text)

    # The first call imports modules and compiles patterns.
    attempt(repeated(frame, unit, characters // 20))
    small, large = (
        measure(lambda text=repeated(frame, unit, size): attempt(text))  # noqa: B008
        for size in (characters // 10, characters)
    )
    return {
        kind: (before, after)
        for kind, before, after, least in zip(Work._fields, small, large, NEGLIGIBLE, strict=True)
        if after > MOST_GROWTH * max(before, least)
    }


def inputs_for(name, rounds):
    """Yields seeded frames and units to repeat."""
    rng, parser = Random(name), PARSERS[name]
    yield from parser.once_slow
    for _ in range(rounds):
        unit = "".join(rng.choices(parser.pieces.split("¦"), k=rng.choice([1, 1, 2, 2, 3])))
        yield rng.choice(parser.frames.split("¦")), unit


@pytest.fixture(autouse=True, scope="module")
def _stepwise_patterns():
    with pytest.MonkeyPatch.context() as monkeypatch:
        make_patterns_stepwise(monkeypatch)
        yield
    re.purge()


@pytest.fixture(autouse=True)
def _in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("name", PARSERS)
def test_work_grows_with_the_input(name):
    read, characters = PARSERS[name].read, PARSERS[name].characters
    found = {case: excess(read, *case, characters) for case in set(inputs_for(name, ROUNDS))}
    assert {case: kinds for case, kinds in found.items() if kinds} == {}


@pytest.mark.parametrize(
    ("read", "kind"),
    [
        (lambda text: [text.count(a) for a in text[::20] for _ in text[::20]], "python_steps"),
        (lambda text: list(re.finditer(r"(?:- )+$", text)), "c_steps"),
        (lambda text: re.match(r"[ -]*[^:]*:", text), "c_steps"),
        (lambda text: [text[at:] for at in range(len(text))], "peak_bytes"),
    ],
)
def test_quadratic_work_is_noticed(read, kind):
    assert kind in excess(read, "…x", "- ", 2000)
