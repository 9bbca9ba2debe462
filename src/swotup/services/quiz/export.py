"""Writes a mock exam to files, for working on paper, and makes the Markdown form of it."""

import re
from collections.abc import Iterator, Mapping
from contextlib import ExitStack
from pathlib import Path

from swotup.cardtext.encoding import clean
from swotup.errors import UserError
from swotup.exchange.commonmark import escape, list_item, to_commonmark
from swotup.model import formatting
from swotup.questions.question import Question
from swotup.services.overwrite import exporting
from swotup.services.quiz.quiz import Quiz
from swotup.services.store import Store


def write_paper(store: Store, papers: Mapping[Path, str], *, force: bool = False) -> None:
    """Writes each text to its file. Without `force`, it replaces no file but an earlier paper."""
    with ExitStack() as stack:
        for path in papers:
            stack.enter_context(exporting(store, path, _is_own_paper, force=force))
        for path, text in papers.items():
            try:
                path.write_text(clean(text), encoding="utf-8")
            except OSError as error:
                raise UserError(f"Cannot write {path}: {error.strerror}.") from None


def markdown_paper(quiz: Quiz) -> str:
    """Returns the questions, and then the answer key, as Markdown with LaTeX."""
    return "\n\n".join(filter(None, _blocks(quiz))) + "\n"


def _is_own_paper(path: Path) -> bool:
    with path.open(encoding="utf-8", errors="replace") as file:
        return bool(re.match(r"# Mock exam\n\n[\d,]+ question.*\. Seed: ", file.read(200)))


def _blocks(quiz: Quiz) -> Iterator[str]:
    questions = [quiz.question(index) for index in range(quiz.count)]
    limit = f", {quiz.paper.minutes:g} minutes" if quiz.paper.minutes else ""
    yield "# Mock exam"
    yield escape(f"{formatting.plural(quiz.count, 'question')}{limit}. Seed: {quiz.paper.seed}")
    for number, question in enumerate(questions, 1):
        yield f"## Question {number}"
        yield to_commonmark(question.prompt)
        options = enumerate(map(to_commonmark, question.options), 1)
        yield "\n".join(list_item(f"{place}.", option) for place, option in options)
        if question.instruction:
            yield f"*{escape(question.instruction)}.*"
    yield '<div style="break-before: page"></div>'
    yield "# Answer key"
    for number, question in enumerate(questions, 1):
        yield f"## Answer {number}"
        yield from _key(question)


def _key(question: Question) -> Iterator[str]:
    if question.options:
        yield f"**{', '.join(question.model_input.split())}**"
    answer = question.revealed_prompt or question.answer
    yield from map(to_commonmark, (answer, *question.steps, question.explanation))
