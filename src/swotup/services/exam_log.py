"""The exams as the event log has them. Indexing needs this too, so it stands below `exams`."""

from collections.abc import Iterable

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
    standing: dict[tuple[str, ...], Exam] = {}
    for event in without_undone(events.of_kind(transaction, "examset", "examcleared")):
        if isinstance(body := event.body, ExamSet | ExamCleared):
            standing.pop(body.decks, None)
        if isinstance(body, ExamSet) and body.day >= today:
            standing[body.decks] = Exam(body.decks, body.day, body.minutes_per_day, event.day, ())
    return standing


def follow_renamed_decks(
    transaction: Transaction, log: EventLog, moves: Iterable[tuple[str, str]]
) -> None:
    """Moves each exam along with a renamed deck. `moves` has each card's old and new deck."""
    exams = standing_exams(transaction, log.today())
    if not exams:
        return
    present = index.load_decks(transaction)
    renamed = {(old, new) for old, new in moves if old not in present}
    for scope, exam in exams.items():
        left = {old for old, new in renamed if _covers(scope, old) and not _covers(scope, new)}
        if not left:
            continue
        decks = {new for old, new in renamed if old in left and not _covers(scope, new)}
        for folder in scope:
            lost_a_deck = any(is_within(old, folder) for old in left)
            if not lost_a_deck or any(is_within(name, folder) for name in present):
                decks.add(folder)
        moved = ExamSet(tuple(sorted(decks)), exam.day, exam.minutes_per_day)
        log.record(transaction, [(EXAM_SUBJECT, ExamCleared(scope)), (EXAM_SUBJECT, moved)])


def _covers(scope: Iterable[str], deck: str) -> bool:
    return any(is_within(deck, folder) for folder in scope)
