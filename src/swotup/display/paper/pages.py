"""The pages of a mock exam and of its answer key."""

from collections.abc import Callable, Iterable, Iterator
from functools import partial
from html import escape
from pathlib import Path

from msgspec.structs import replace

from swotup.display.paper.markup import Locate, card_html
from swotup.display.paper.plot import plot_svg
from swotup.model.formatting import marks, plural
from swotup.model.notes import CALCULATIONS
from swotup.questions.question import Question
from swotup.services.quiz.quiz import Quiz

type LocateInDeck = Callable[[str, str], Path | None]

_POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'"
_STYLE = """
@page { margin: 18mm; @bottom-center { content: counter(page) " of " counter(pages); } }
body { font: 11pt/1.45 Georgia, "Times New Roman", serif; max-width: 175mm; margin: auto; }
h1 { font-size: 17pt; margin-bottom: 0; }
h2, h3 { font-size: 11pt; margin: 1.1em 0 0.2em; break-after: avoid; }
h2 { border-top: 1px solid; padding-top: 0.5em; }
h2 span, h3 span { float: right; font-weight: normal; }
section, .part { break-inside: avoid; }
.part { margin-left: 6mm; }
p { margin: 0.35em 0; white-space: pre-wrap; }
li p, li { margin: 0.15em 0; }
pre { white-space: pre-wrap; }
table { border-collapse: collapse; margin: 0.5em 0; }
td, th { border: 1px solid #888; padding: 0.1em 0.6em; }
img { max-width: 100%; max-height: 95mm; }
math[display=block] { margin: 0.4em 0; }
.plot { width: 135mm; max-width: 100%; }
.note { color: #444; font-style: italic; font-size: 10pt; }
.line { height: 8mm; border-bottom: 1px dotted #777; }
.name { display: flex; gap: 2mm; align-items: end; }
.name .line { flex: 1; border-bottom-style: solid; }
.answer { border-left: 3px solid; padding-left: 3mm; margin: 0.5em 0; }
"""
_WRITTEN_LINES, _WORKING_LINES = 5, 4


def html_paper(quiz: Quiz, locate: LocateInDeck) -> str:
    """Returns the questions, each with its marks and room to write."""
    name = '<div class="name">Name<div class="line"></div>Date<div class="line"></div></div>'
    return _page("Mock exam", quiz, [name, *_sections(quiz, locate, _question)])


def html_key(quiz: Quiz, locate: LocateInDeck) -> str:
    """Returns each question with its answer, working and lesson."""
    return _page("Answer key", quiz, _sections(quiz, locate, _answer))


def _page(title: str, quiz: Quiz, body: Iterable[str]) -> str:
    facts = [plural(quiz.count, "question"), marks(quiz.score().asked)]
    if quiz.paper.minutes:
        facts.append(f"{quiz.paper.minutes:g} minutes")
    head = (
        '<!doctype html>\n<meta charset="utf-8">\n'
        f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">\n'
        f"<title>{title}</title>\n<style>{_STYLE}</style>\n<h1>{title}</h1>"
    )
    about = f'<p class="note">{", ".join(facts)}. Seed: {escape(quiz.paper.seed)}</p>'
    return "\n".join([head, about, *body, ""])


def _sections(
    quiz: Quiz, locate: LocateInDeck, draw: Callable[[Question, Locate, bool], Iterator[str]]
) -> Iterator[str]:
    for index, item in enumerate(quiz.paper.items):
        question, find = quiz.question(index), partial(locate, item.deck)
        needs_working = item.note.kind in (*CALCULATIONS, "expression")
        yield f"<section><h2>Question {index + 1}<span>[{marks(quiz.worth(index))}]</span></h2>"
        yield card_html(question.stem, find)
        for part in question.parts:
            yield f'<div class="part"><h3>{part.label}<span>[{marks(part.marks)}]</span></h3>'
            yield from draw(part, find, bool(part.stepwise))
            yield "</div>"
        if not question.parts:
            yield from draw(question, find, needs_working)
        if draw is _answer:
            yield from _closing(question, find) if question.parts else ()
            if page := quiz.lesson(index):
                yield f'<p class="note">Lesson: {escape(page.lesson.title)}</p>'
        yield "</section>"


def _prompt(question: Question, locate: Locate) -> Iterator[str]:
    yield card_html(question.prompt, locate, question.overlay)
    if question.options:
        items = (f"<li>{card_html(option, locate)}</li>" for option in question.options)
        yield f"<ol>{''.join(items)}</ol>"


def _question(question: Question, locate: Locate, needs_working: bool) -> Iterator[str]:
    yield from _prompt(question, locate)
    instruction = question.instruction.replace("Type ", "Write ", 1)
    if instruction:
        yield f'<p class="note">{escape(instruction)}.</p>'
    if question.plot and "sketch" in question.prompt.lower():
        yield plot_svg(question.plot, with_curves=False)
    lines = _WORKING_LINES if needs_working else 1 if question.marker else _WRITTEN_LINES
    yield '<div class="line"></div>' * lines


def _answer(question: Question, locate: Locate, needs_working: bool) -> Iterator[str]:
    overlay = question.overlay and replace(question.overlay, revealed=True)
    yield from _prompt(replace(question, overlay=overlay), locate)
    numbers = f"<b>{', '.join(question.model_input.split())}</b>" if question.options else ""
    yield f'<div class="answer">{numbers}{card_html(question.answer, locate)}</div>'
    yield from (card_html(step, locate) for step in question.steps)
    yield from _closing(question, locate)


def _closing(question: Question, locate: Locate) -> Iterator[str]:
    yield card_html(question.explanation, locate)
    yield plot_svg(question.plot) if question.plot else ""
