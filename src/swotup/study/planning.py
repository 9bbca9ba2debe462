"""Today's plan for an exam, made from the log as it stands."""

from __future__ import annotations

from typing import TYPE_CHECKING
from weakref import WeakKeyDictionary

from swotup.model.exam import Candidate, DayPlan, Exam
from swotup.scheduling.planner import Planner
from swotup.storage import planning
from swotup.study.exams import seconds_used
from swotup.study.schedulers import current_weights
from swotup.study.tuning import refit

if TYPE_CHECKING:
    from swotup.study.collection import Collection

# The home screen's counts, its line on the exam and the sitting all ask for the same plan.
_latest: WeakKeyDictionary[Collection, dict[tuple[str, ...], tuple[int, DayPlan]]]
_latest = WeakKeyDictionary()


def plan_today(collection: Collection, exam: Exam) -> DayPlan:
    cards, weights = material(collection, exam)
    today, used = collection.log.today(), seconds_used(collection, exam)
    if not cards:
        return DayPlan(exam, used, [], 0)
    plans = _latest.setdefault(collection, {})
    inputs = hash((exam, today, used, weights, *cards))
    if exam.scope not in plans or plans[exam.scope][0] != inputs:
        plans[exam.scope] = inputs, Planner(cards, weights, exam, today, used).plan()
    return plans[exam.scope][1]


def material(collection: Collection, exam: Exam) -> tuple[list[Candidate], tuple[float, ...]]:
    """The exam's cards, and the weights of the student's memory."""
    refit(collection)
    with collection.database.read() as transaction:
        cards = planning.candidates(transaction, [deck.number for deck in exam.decks])
        return cards, current_weights(transaction)
