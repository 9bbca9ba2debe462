"""`swotup exam`."""

from collections.abc import Sequence
from datetime import date
from typing import Any

import click

from swotup.cli.arguments import complete_decks, json_option
from swotup.cli.opening import open_collection
from swotup.cli.output import print_json, result, tell
from swotup.errors import UserError
from swotup.model.dates import NotADate, read_date
lazy from swotup.display.console import stdout
lazy from swotup.display.views import readiness as view
lazy from swotup.model.exam import Exam
lazy from swotup.services.collection import Collection
lazy from swotup.services.exams import exams
lazy from swotup.services.exams.readiness import Readiness, Standing, readiness

_MOST_DATE_WORDS = 6
_CHOICE = (
    "For more minutes: swotup exam {decks}--minutes {minutes}",
    "For fewer decks:  swotup exam {decks}--clear, then set it on fewer",
)
_HOW_TO_SET = 'Set one with: swotup exam "1 Feb" DECK --minutes 20'


@click.command()
@click.argument("words", nargs=-1, metavar="[DATE] [DECK]...", shell_complete=complete_decks)
@click.option("--minutes", type=float, metavar="M", help="Of study a day; 20 for a new exam.")
@click.option("--clear", is_flag=True, help="Remove the exam on the DECKs, or all exams.")
@json_option
def exam_command(words: Sequence[str], minutes: float | None, clear: bool, as_json: bool) -> None:
    """Set an exam, so that each day's study aims at it. With no DATE, show how ready you are.

    DATE is like 2027-02-01, 1 Feb, Friday or in 10 days. A new DATE on the same decks moves
    their exam, and --minutes with no DATE changes its minutes.
    """
    if clear and minutes is not None:
        raise click.UsageError("--clear and --minutes cannot be used together.")
    with open_collection() as collection:
        day, decks = _date_and_decks(collection, words)
        if clear:
            _clear(collection, day, decks)
            shown = exams.upcoming(collection) if as_json else []
        elif day:
            exams.set_exam(collection, day, decks, minutes)
            shown = exams.upcoming(collection)
        else:
            if minutes is not None:
                exams.set_minutes(collection, _only_exam(_exams_on(collection, decks)), minutes)
            shown = _exams_on(collection, decks)
        reports = [readiness(collection, exam) for exam in shown]
    if as_json:
        print_json([_as_json(report) for report in reports])
    elif not clear:
        _print_reports(reports)


def _date_and_decks(
    collection: Collection, words: Sequence[str]
) -> tuple[date | None, Sequence[str]]:
    """Splits the words into a date, the longest that they start with, and the decks."""
    today = date.fromordinal(collection.log.today())
    failure = None
    for end in range(min(len(words), _MOST_DATE_WORDS), 0, -1):
        # A deck may be called 2027, or May.
        if end == 1 or words[end - 1] not in collection.library.decks:
            try:
                return read_date(" ".join(words[:end]), today), words[end:]
            except NotADate as error:
                failure = error
    if failure:
        try:
            collection.decks(words[0])
        except UserError as error:
            raise UserError(f"{failure}\n{error}") from None
    return None, words


def _exams_on(collection: Collection, decks: Sequence[str]) -> list[Exam]:
    return exams.on_decks(collection, decks) if decks else exams.upcoming(collection)


def _only_exam(found: Sequence[Exam]) -> Exam:
    if not found:
        raise UserError(f"Give the exam's date too. {_HOW_TO_SET}")
    if len(found) > 1:
        raise UserError("Several exams are set. Name a DECK of the one that you mean.")
    return found[0]


def _clear(collection: Collection, day: date | None, decks: Sequence[str]) -> None:
    chosen = [e for e in _exams_on(collection, decks) if day is None or e.day == day.toordinal()]
    exams.clear(collection, chosen)
    today = collection.log.today()
    for exam in chosen:
        tell(f"Cleared: {exam.countdown(today)}.")
    if not chosen:
        tell("No such exam is set.")


def _print_reports(reports: Sequence[Readiness]) -> None:
    if not reports:
        result(f"{view.NO_EXAM} {_HOW_TO_SET}")
    console = stdout()
    for index, report in enumerate(reports):
        if index:
            console.print()
        for line in view.report(report, console.width, _CHOICE):
            console.print(line)


def _as_json(report: Readiness) -> dict[str, Any]:
    plan, exam = report.plan, report.plan.exam
    steps = plan.steps
    new = sum(step.is_new for step in steps)
    return {
        "date": date.fromordinal(exam.day),
        "days_left": exam.day - report.today,
        "minutes_per_day": exam.minutes_per_day,
        "minutes_used_today": round(plan.used.seconds / 60, 1),
        "reviews_today": len(steps) - new,
        "new_today": new,
        "fits": not plan.minutes_needed,
        "minutes_needed": plan.minutes_needed or None,
        **_rounded_fields(report.total),
        "recall_range": [round(report.recall_range.low, 3), round(report.recall_range.high, 3)],
        "decks": [{"name": name, **_rounded_fields(deck)} for name, deck in report.decks.items()],
        "recall_by_minutes": [
            {"minutes": minutes, "recall": round(recall, 3)}
            for minutes, recall in report.recall_by_minutes.items()
        ],
    }


def _rounded_fields(standing: Standing) -> dict[str, float]:
    return {name: round(value, 3) for name, value in standing._asdict().items()}
