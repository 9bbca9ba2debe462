"""`swotup quiz`."""

from functools import partial
from pathlib import Path

import click

from swotup.cli.arguments import decks_argument, force_option, plain_option
from swotup.cli.opening import has_terminal, open_collection
from swotup.cli.output import result, tell
from swotup.errors import UserError
lazy from swotup.cli.commands.study import run_session
lazy from swotup.cli.plain_quiz import quiz_in_lines
lazy from swotup.display.paper.pages import html_key, html_paper
lazy from swotup.display.views.quiz import list_line
lazy from swotup.services.collection import Collection
lazy from swotup.services.quiz.builder import request_digest
lazy from swotup.services.quiz.export import markdown_paper, write_paper
lazy from swotup.services.quiz.quiz import Quiz
lazy from swotup.services.review.media import locate_media
lazy from swotup.tui.app import run
lazy from swotup.tui.screens.quiz import screen_for


@click.command()
@decks_argument
@click.option("--search", default="", metavar="QUERY", help="Only the cards that this finds.")
@click.option("--count", type=click.IntRange(1), metavar="N", help="Questions; 20 by default.")
@click.option("--minutes", type=click.FloatRange(0), metavar="M", help="A time limit.")
@click.option("--seed", default="", metavar="S", help="The same seed gives the same paper.")
@click.option(
    "--paper", type=click.Path(path_type=Path), metavar="FILE", help="Write it as .html or .md."
)
@force_option
@click.option("--fresh", is_flag=True, help="Start anew, though an exam is unfinished.")
@click.option("--list", "listing", is_flag=True, help="List the past exams.")
@click.option("--open", "number", type=click.IntRange(1), metavar="N", help="Reopen a past exam.")
@click.option("--drill", is_flag=True, help="Study the misses of the last exam, or of --open N.")
@plain_option
def quiz_command(
    decks: tuple[str, ...],
    search: str,
    count: int | None,
    minutes: float | None,
    seed: str,
    paper: Path | None,
    force: bool,
    fresh: bool,
    listing: bool,
    number: int | None,
    drill: bool,
    plain: bool,
) -> None:
    """Sit a mock exam: no feedback until the end, and no due date moves.

    An interrupted exam resumes when you ask for it again.
    """
    with open_collection() as collection:
        if listing:
            _list_past(collection)
            return
        if number or drill:
            quiz = _past_quiz(collection, number)
        elif not (fresh or paper) and (
            found := _resumable_quiz(collection, decks, search, count, minutes, seed)
        ):
            tell("Resuming your unfinished exam. --fresh starts a new one.")
            quiz = found
        else:
            quiz = collection.quiz(
                *decks, search=search, count=count or 20, minutes=minutes or 0, seed=seed
            )
            if quiz.count < (count or 0):
                tell(f"There are cards for only {quiz.count} of the questions.")
        if paper:
            papers = _papers(collection, quiz, paper)
            write_paper(collection, papers, force=force)
            tell(f"Wrote the exam and its answer key to {' and '.join(map(str, papers))}.")
        else:
            _run(collection, quiz, drill=drill, in_lines=plain or not has_terminal())


def _papers(collection: Collection, quiz: Quiz, path: Path) -> dict[Path, str]:
    """Returns the text of each file to write, in the format that the path's suffix names."""
    suffix = path.suffix.lower()
    if suffix in (".md", ".markdown", ".txt"):
        return {path: markdown_paper(quiz)}
    if suffix not in (".html", ".htm"):
        raise UserError(f"{path}: end the name in .html or .md. A browser prints .html as a PDF.")
    locate = partial(locate_media, collection)
    key = path.with_stem(f"{path.stem}-key")
    return {path: html_paper(quiz, locate), key: html_key(quiz, locate)}


def _run(collection: Collection, quiz: Quiz, *, drill: bool, in_lines: bool) -> None:
    if drill:
        run_session(collection, quiz.drill(), in_lines=in_lines)
    elif in_lines:
        quiz_in_lines(quiz)
    else:
        run(collection, lambda: screen_for(quiz))


def _list_past(collection: Collection) -> None:
    past = collection.past_quizzes()
    for number, quiz in enumerate(past, 1):
        result(f"{number:3}. {list_line(quiz)}")
    if not past:
        tell("You have sat no mock exam yet.")


def _past_quiz(collection: Collection, number: int | None) -> Quiz:
    """Returns the quiz with that number in the list, or else the last one handed in."""
    past = collection.past_quizzes()
    found = past[number - 1 : number] if number else [quiz for quiz in past if quiz.is_handed_in]
    if not found:
        raise UserError("There is no such mock exam. swotup quiz --list shows them.")
    return found[-1]


def _resumable_quiz(
    collection: Collection,
    decks: tuple[str, ...],
    search: str,
    count: int | None,
    minutes: float | None,
    seed: str,
) -> Quiz | None:
    """Returns the last quiz, if it is unfinished and agrees with every option given."""
    past = collection.past_quizzes()
    if not past or past[-1].is_finished:
        return None
    paper = past[-1].paper
    if (decks or search) and paper.request != request_digest(collection.decks(*decks), search):
        return None
    agrees = (
        count in (None, paper.wanted)
        and minutes in (None, paper.minutes)
        and seed.strip() in ("", paper.seed)
    )
    return past[-1] if agrees else None
