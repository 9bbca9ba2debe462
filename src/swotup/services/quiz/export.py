"""A mock exam and its answer key as Markdown, for working on paper."""

from collections.abc import Iterator
from pathlib import Path

from swotup.cardtext.encoding import clean
from swotup.errors import UserError
from swotup.exchange.commonmark import escape, list_item, to_commonmark
from swotup.model import formatting
from swotup.questions.question import Question
from swotup.services.quiz.quiz import Quiz


def write_paper(quiz: Quiz, path: Path) -> None:
    """Writes the questions, and then the answer key, to a Markdown file."""
    try:
        if path.is_file() and path.suffix.lower() not in (".md", ".markdown", ".txt"):
            raise UserError(f"{path} exists and is not Markdown. Name a file that ends in .md.")
        paper = clean("\n\n".join(filter(None, _blocks(quiz))))
        path.write_text(paper + "\n", encoding="utf-8")
    except OSError as error:
        raise UserError(f"Cannot write {path}: {error.strerror}.") from None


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
