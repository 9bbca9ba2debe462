"""The exams as the event log has them. Indexing needs this too, so it stands below `exams`."""

from collections.abc import Collection, Iterable, Set

from msgspec.structs import replace

from swotup.model.card import is_within
from swotup.model.clock import DayNumber
from swotup.model.events import ExamCleared, ExamSet
from swotup.model.exam import Exam
from swotup.scheduling.replay import without_undone
from swotup.services.event_log import EventLog
from swotup.storage import events, index
from swotup.storage.database import Transaction

# One subject for all, so that a later change comes later in the log whatever the clock says.
EXAM_SUBJECT = "exam"


def standing_exams(transaction: Transaction, today: DayNumber) -> dict[tuple[str, ...], Exam]:
    """Returns the exams that are set and not over, by scope. Their `decks` are left empty."""
    return {
        scope: Exam(scope, exam.day, exam.minutes_per_day, set_day, ())
        for scope, (exam, set_day) in _standing(transaction, today).items()
    }


def _standing(
    transaction: Transaction, today: DayNumber
) -> dict[tuple[str, ...], tuple[ExamSet, DayNumber]]:
    standing: dict[tuple[str, ...], tuple[ExamSet, DayNumber]] = {}
    for event in without_undone(events.of_kind(transaction, "examset", "examcleared")):
        if isinstance(body := event.body, ExamSet | ExamCleared):
            standing.pop(body.decks, None)
        if isinstance(body, ExamSet) and body.day >= today:
            standing[body.decks] = body, min(event.day, today)
    return standing


def follow_renamed_decks(
    transaction: Transaction,
    log: EventLog,
    moves: Iterable[tuple[str, str]],
    indexed: Set[str],
) -> None:
    """Moves each exam along with a renamed deck, and back if the deck returns.

    `moves` has each card's old and new deck. `indexed` names the decks that changed or went: a
    computer that has only ever had the old name must leave the exam alone.
    """
    exams = _standing(transaction, log.today())
    if not exams:
        return
    present = index.load_decks(transaction)
    gone = indexed - present.keys()
    moved = {(old, new) for old, new in moves if old != new}
    renamed = {(old, new) for old, new in moved if old not in present}
    for scope, (exam, _) in list(exams.items()):
        chosen = exam.chosen_decks or scope
        is_affected = any(last in gone or (last, first) in moved for first, last in exam.followed)
        if _stand_ins(exam, present) and not is_affected:
            continue
        followed = {(old, new) for old, new in renamed if _covers(chosen, old)}
        for first, last in exam.followed:
            followed |= {(first, new) for old, new in renamed if old == last}
            has_gone_back = first in present and (last not in present or (last, first) in moved)
            if not has_gone_back and not any(old == last for old, _ in renamed):
                followed.add((first, last))
        followed = {(old, new) for old, new in followed if not _covers(chosen, new)}
        decks = {new for _, new in followed}
        for folder in chosen:
            lost_a_deck = any(is_within(old, folder) for old, _ in followed)
            if not lost_a_deck or any(is_within(name, folder) for name in present):
                decks.add(folder)
            elif whole := _renamed_folder(folder, followed, scope, present):
                decks = {name for name in decks if not is_within(name, whole)} | {whole}
        # An exam that stands already is never replaced.
        if (now := tuple(sorted(decks))) not in exams:
            exam = replace(exam, decks=now, chosen_decks=chosen, followed=tuple(sorted(followed)))
            log.record(transaction, [(EXAM_SUBJECT, ExamCleared(scope)), (EXAM_SUBJECT, exam)])
            exams[now] = exams.pop(scope)


def _renamed_folder(
    folder: str, followed: Set[tuple[str, str]], scope: Collection[str], present: Iterable[str]
) -> str | None:
    """Returns the folder's new name, if all its decks went there and no others are in it."""
    moved = {(old, new) for old, new in followed if is_within(old, folder)}
    name, *others = {new.removesuffix(old[len(folder) :]) for old, new in moved}
    inside = {deck for deck in present if is_within(deck, name)}
    return name if not others and (name in scope or inside <= {new for _, new in moved}) else None


def stand_ins(transaction: Transaction, today: DayNumber) -> dict[tuple[str, ...], list[str]]:
    """Returns, by scope, the decks that have another name only on another computer."""
    exams = {
        scope: exam for scope, (exam, _) in _standing(transaction, today).items() if exam.followed
    }
    present = index.load_decks(transaction) if exams else {}
    return {scope: _stand_ins(exam, present) for scope, exam in exams.items()}


def _stand_ins(exam: ExamSet, present: Collection[str]) -> list[str]:
    return [first for first, _ in exam.followed if first in present]


def _covers(scope: Iterable[str], deck: str) -> bool:
    return any(is_within(deck, folder) for folder in scope)
