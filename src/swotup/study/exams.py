"""The exams that are set. They follow from the log, so every computer has the same."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from datetime import date
from pathlib import Path, PurePosixPath
from typing import TYPE_CHECKING

from swotup.model import dates, wording
from swotup.model.card import is_within
from swotup.model.errors import UserError
from swotup.model.events import AnyBody, ExamCleared, ExamSet
from swotup.model.exam import DEFAULT_MINUTES, MOST_MINUTES, Exam
from swotup.scheduling.replay import effective
from swotup.storage import events, index, planning

if TYPE_CHECKING:
    from swotup.storage.database import Transaction
    from swotup.study.collection import Collection
    from swotup.study.library import Library
    from swotup.study.log import Log

# One subject for all, so that a later change comes later in the log whatever the clock says.
_SUBJECT = "exam"
_LINE_COLUMNS = 76


def upcoming(collection: Collection) -> list[Exam]:
    """The nearest first. A deck in two of them belongs to the narrower until that is over."""
    library = collection.library
    with collection.database.read() as transaction:
        standing = _standing(transaction, collection.log.today())
    reach = {scope: covered(library, scope) for scope in reversed(standing)}
    free, found = dict(library.decks), []
    for scope in sorted(reach, key=lambda scope: len(reach[scope])):
        decks = tuple(free.pop(name) for name in sorted(reach[scope]) if name in free)
        found.append(standing[scope]._replace(decks=decks))
    return sorted(found, key=lambda exam: (exam.day, exam.scope))


def follow_decks(transaction: Transaction, log: Log, moves: Iterable[tuple[str, str]]) -> None:
    """Keeps an exam on a deck that is renamed. `moves` has each card's old deck and its new one."""
    exams = _standing(transaction, log.today())
    if not any(exams):
        return
    present = index.load_decks(transaction)
    renamed = {(old, new) for old, new in moves if old not in present}
    for scope, exam in exams.items():
        left = {
            (old, new)
            for old, new in renamed
            if any(is_within(old, entry) for entry in scope)
            and not any(is_within(new, entry) for entry in scope)
        }
        if left:
            kept = {entry for entry in scope if any(is_within(name, entry) for name in present)}
            kept |= {e for e in scope if not any(is_within(old, e) for old, _ in left)}
            decks = tuple(sorted(kept | {new for _, new in left}))
            bodies = (ExamCleared(scope), ExamSet(decks, exam.day, exam.minutes_per_day))
            log.append(transaction, log.stamp(transaction, [(_SUBJECT, body) for body in bodies]))


def _standing(transaction: Transaction, today: int) -> dict[tuple[str, ...], Exam]:
    standing: dict[tuple[str, ...], Exam] = {}
    for event in effective(events.of_kind(transaction, "examset", "examcleared")):
        if isinstance(body := event.body, ExamSet | ExamCleared):
            standing.pop(body.decks, None)
        if isinstance(body, ExamSet) and body.day >= today:
            standing[body.decks] = Exam(body.decks, body.day, body.minutes_per_day, event.day, ())
    return standing


def set_exam(
    collection: Collection,
    day: date,
    decks: Sequence[str | Path] = (),
    minutes_per_day: float | None = None,
) -> Exam:
    """An exam that is already set on these decks is moved, and by default keeps its minutes."""
    dates.check_ahead(day, date.fromordinal(collection.log.today()))
    scope = _scope(collection, decks)
    old = _set_on(collection, scope)
    if minutes_per_day is None:
        minutes_per_day = old[0].minutes_per_day if old else DEFAULT_MINUTES
    bodies: list[AnyBody] = [ExamCleared(exam.scope) for exam in old if exam.scope != scope]
    bodies.append(ExamSet(scope, day.toordinal(), _checked(minutes_per_day)))
    collection.record([(_SUBJECT, body) for body in bodies])
    return next(exam for exam in upcoming(collection) if exam.scope == scope)


def set_minutes(collection: Collection, exam: Exam, minutes_per_day: float) -> None:
    collection.record([(_SUBJECT, ExamSet(exam.scope, exam.day, _checked(minutes_per_day)))])


def clear(collection: Collection, exams: Sequence[Exam]) -> None:
    collection.record([(_SUBJECT, ExamCleared(exam.scope)) for exam in exams])


def on_exactly(collection: Collection, decks: Sequence[str | Path]) -> list[Exam]:
    """The exam that a new date on these decks would move."""
    return _set_on(collection, _scope(collection, decks))


def on_decks(collection: Collection, decks: Sequence[str | Path]) -> list[Exam]:
    """The exam set on just these decks; failing that, those that plan any of them."""
    names = {deck.name for deck in collection.decks(*decks)}
    return on_exactly(collection, decks) or [
        exam for exam in upcoming(collection) if any(deck.name in names for deck in exam.decks)
    ]


def seconds_used(collection: Collection, exam: Exam) -> float:
    """Today."""
    with collection.database.read() as transaction:
        by_deck = planning.studied_seconds(transaction, collection.log.today())
    return sum(by_deck.get(deck.number, 0) for deck in exam.decks)


def countdowns(collection: Collection) -> list[str]:
    """A line for each exam. It plans nothing, so it is instant."""
    today = collection.log.today()
    return [
        _line(exam, today, f"{exam.time_left(seconds_used(collection, exam))} today")
        for exam in upcoming(collection)
    ]


def todays_plans(collection: Collection) -> list[str]:
    """A line for each exam, with what is left of today's plan."""
    from swotup.study.planning import plan_today

    today, lines = collection.log.today(), []
    for exam in upcoming(collection):
        plan = plan_today(collection, exam)
        if plan.minutes_needed:
            rest = f"too much; it needs {plan.minutes_needed:,} min a day"
        else:
            rest = plan.summary
        lines.append(_line(exam, today, rest))
    return lines


def _line(exam: Exam, today: int, news: str) -> str:
    """The date gives way if the line would be too long."""
    line = f"{exam.countdown(today)}: {news}"
    if len(line) > _LINE_COLUMNS and exam.day > today + 1:
        return f"{exam.name} in {wording.interval(exam.day - today)}: {news}"
    return line


def _checked(minutes: float) -> float:
    if not 0 < minutes <= MOST_MINUTES:
        raise UserError(f"The minutes a day must be above 0 and at most {MOST_MINUTES:,}.")
    return float(minutes)


def covered(library: Library, scope: Sequence[str]) -> set[str]:
    """Names of decks. A hidden one is left out of a folder, unless the whole folder is hidden."""
    return {
        name
        for entry in scope or [""]
        for name in library.decks
        if is_within(name, entry) and (not library.is_hidden(name) or library.is_hidden(entry))
    }


def _set_on(collection: Collection, scope: Sequence[str]) -> list[Exam]:
    library = collection.library
    names = covered(library, scope)
    return [exam for exam in upcoming(collection) if covered(library, exam.scope) == names]


def _scope(collection: Collection, arguments: Sequence[str | Path]) -> tuple[str, ...]:
    """A whole folder is kept as the folder, so that a deck added to it joins the exam."""
    names = {deck.name for deck in collection.decks(*arguments)}
    if not names:
        raise UserError("There is no deck to set an exam on. Make one with: swotup new NAME")
    if not arguments:
        return ()
    typed = {str(argument).rstrip("/") for argument in arguments}
    folders = {str(folder) for name in names for folder in PurePosixPath(name).parents[:-1]}
    for folder in sorted(folders):
        inside = covered(collection.library, [folder])
        if folder in typed or (len(inside) > 1 and inside <= names):
            names = {name for name in names if not is_within(name, folder)} | {folder}
    return tuple(sorted(names))
