"""Today's plan for an exam, made from the log as it stands."""

from weakref import WeakKeyDictionary

from swotup.model.exam import Candidate, DayPlan, Exam
from swotup.scheduling.planner.planner import Planner
from swotup.services.exams.exams import seconds_used
from swotup.services.fsrs_optimizer import optimize_fsrs
from swotup.services.scheduler import current_weights
from swotup.services.store import Store
from swotup.storage import planning

# The home screen's counts, its line on the exam and the sitting all ask for the same plan.
_latest: WeakKeyDictionary[Store, dict[tuple[str, ...], tuple[int, DayPlan]]]
_latest = WeakKeyDictionary()


def plan_today(store: Store, exam: Exam) -> DayPlan:
    cards, weights = planner_inputs(store, exam)
    today, used = store.log.today(), seconds_used(store, exam)
    if not cards:
        return DayPlan(exam, used, [], 0)
    plans = _latest.setdefault(store, {})
    inputs = hash((exam, today, used, weights, *cards))
    if exam.scope not in plans or plans[exam.scope][0] != inputs:
        plans[exam.scope] = inputs, Planner(cards, weights, exam, today, used).plan()
    return plans[exam.scope][1]


def planner_inputs(store: Store, exam: Exam) -> tuple[list[Candidate], tuple[float, ...]]:
    """The exam's cards, and the weights of the student's memory."""
    optimize_fsrs(store)
    with store.database.read() as transaction:
        cards = planning.candidates(transaction, [deck.number for deck in exam.decks])
        return cards, current_weights(transaction)
