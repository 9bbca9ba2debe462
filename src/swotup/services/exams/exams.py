"""The exams that are set. They follow from the log, so every computer has the same."""

from collections.abc import Sequence
from datetime import date
from pathlib import Path, PurePosixPath

from swotup.errors import UserError
from swotup.model import dates, formatting
from swotup.model.card import is_within
from swotup.model.clock import DayNumber
from swotup.model.events import AnyPayload, ExamCleared, ExamSet
from swotup.model.exam import DEFAULT_MINUTES, MOST_MINUTES, Exam
from swotup.services.exam_log import EXAM_SUBJECT, stand_ins, standing_exams
from swotup.services.library.library import Library
from swotup.services.store import Store
lazy from swotup.services.exams.plan import plan_today, time_used

_LINE_COLUMNS = 76


def upcoming(store: Store) -> list[Exam]:
    """Returns the exams to come, nearest first. A deck in two of them belongs to the narrower."""
    library = store.library
    with store.database.read() as transaction:
        standing = standing_exams(transaction, store.log.today())
        others = stand_ins(transaction, store.log.today()) if standing else {}
    deck_names = {
        scope: decks_in_scope(library, (*scope, *others.get(scope, ())))
        for scope in reversed(standing)
    }
    free, found = dict(library.decks), []
    for scope in sorted(deck_names, key=lambda scope: len(deck_names[scope])):
        decks = tuple(free.pop(name) for name in sorted(deck_names[scope]) if name in free)
        found.append(standing[scope]._replace(decks=decks))
    return sorted(found, key=lambda exam: (exam.day, exam.scope))


def set_exam(
    store: Store,
    day: date,
    decks: Sequence[str | Path] = (),
    minutes_per_day: float | None = None,
) -> Exam:
    """Sets an exam on the decks. One already on them is moved, and by default keeps its minutes."""
    dates.check_in_future(day, date.fromordinal(store.log.today()))
    store.decks_to_study(*decks)
    scope = _scope(store, decks)
    old = _set_on(store, scope)
    if minutes_per_day is None:
        minutes_per_day = old[0].minutes_per_day if old else DEFAULT_MINUTES
    payloads: list[AnyPayload] = [ExamCleared(exam.scope) for exam in old if exam.scope != scope]
    payloads.append(ExamSet(scope, day.toordinal(), _checked(minutes_per_day)))
    store.record([(EXAM_SUBJECT, payload) for payload in payloads])
    return next(exam for exam in upcoming(store) if exam.scope == scope)


def set_minutes(store: Store, exam: Exam, minutes_per_day: float) -> None:
    store.record([(EXAM_SUBJECT, ExamSet(exam.scope, exam.day, _checked(minutes_per_day)))])


def clear(store: Store, exams: Sequence[Exam]) -> None:
    store.record([(EXAM_SUBJECT, ExamCleared(exam.scope)) for exam in exams])


def on_exactly(store: Store, decks: Sequence[str | Path]) -> list[Exam]:
    """Returns the exams that cover exactly these decks, which `set_exam` would move."""
    return _set_on(store, _scope(store, decks))


def on_decks(store: Store, decks: Sequence[str | Path]) -> list[Exam]:
    """Returns the exams on exactly these decks or, failing that, those that include any of them."""
    names = {deck.name for deck in store.decks(*decks)}
    return on_exactly(store, decks) or [
        exam for exam in upcoming(store) if any(deck.name in names for deck in exam.decks)
    ]


def countdowns(store: Store) -> list[str]:
    """Returns a line for each exam with the time left today. It plans nothing, so it is instant."""
    today = store.log.today()
    return [
        _line(exam, today, f"{exam.time_left(time_used(store, exam).seconds)} today")
        for exam in upcoming(store)
    ]


def todays_plans(store: Store) -> list[str]:
    """Returns a line for each exam with what is left of today's plan."""
    today, lines = store.log.today(), []
    for exam in upcoming(store):
        plan = plan_today(store, exam)
        if plan.minutes_needed:
            status = f"needs {plan.minutes_needed:,} min a day or fewer decks (r)"
        else:
            status = plan.summary
        lines.append(_line(exam, today, status))
    return lines


def _line(exam: Exam, today: DayNumber, status: str) -> str:
    """Formats an exam's countdown and status, without the date if the line would be too long."""
    line = f"{exam.countdown(today)}: {status}"
    if len(line) > _LINE_COLUMNS and exam.day > today + 1:
        return f"{exam.name} in {formatting.interval(exam.day - today)}: {status}"
    return line


def _checked(minutes: float) -> float:
    if not 0 < minutes <= MOST_MINUTES:
        raise UserError(f"The minutes a day must be above 0 and at most {MOST_MINUTES:,}.")
    return float(minutes)


def decks_in_scope(library: Library, scope: Sequence[str]) -> set[str]:
    """Returns the names of the decks in a scope. A folder that is shown omits its hidden decks."""
    return {
        name
        for entry in scope or [""]
        for name in library.decks
        if is_within(name, entry) and (not library.is_hidden(name) or library.is_hidden(entry))
    }


def _set_on(store: Store, scope: Sequence[str]) -> list[Exam]:
    library = store.library
    names = decks_in_scope(library, scope)
    return [exam for exam in upcoming(store) if decks_in_scope(library, exam.scope) == names]


def _scope(store: Store, arguments: Sequence[str | Path]) -> tuple[str, ...]:
    """Returns the deck and folder names to store. A whole folder is kept, so new decks join it."""
    names = {deck.name for deck in store.decks(*arguments)}
    if not names:
        raise UserError("There is no deck to set an exam on. Make one with: swotup new NAME")
    if not arguments:
        return ()
    typed = {str(argument).rstrip("/") for argument in arguments}
    folders = {str(folder) for name in names for folder in PurePosixPath(name).parents[:-1]}
    for folder in sorted(folders):
        inside = decks_in_scope(store.library, [folder])
        if folder in typed or (len(inside) > 1 and inside <= names):
            names = {name for name in names if not is_within(name, folder)} | {folder}
    return tuple(sorted(names))
