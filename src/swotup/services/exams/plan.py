"""Today's plan for an exam, made from the log as it stands."""

from swotup.model.exam import Candidate, DayPlan, Exam, MockResult, TimeUsed
from swotup.services.scheduler import current_weights
from swotup.services.store import Store
from swotup.storage import due, planning
lazy from swotup.scheduling.planner.planner import Planner
lazy from swotup.services.fsrs_optimizer import optimize_fsrs

_MOCK_DAYS = 30
"""How long a mock exam's results count."""


class _PlanCache(dict[tuple[str, ...], tuple[int, DayPlan]]):
    """The latest plan for each exam's scope, with a hash of its inputs."""


def plan_today(store: Store, exam: Exam) -> DayPlan:
    """Returns today's plan. The counts, the home screen and the session share a cached one."""
    cards, results, weights = planner_inputs(store, exam)
    today, used = store.log.today(), time_used(store, exam)
    if not cards:
        return DayPlan(exam, used, [], 0)
    plans = store.cache(_PlanCache)
    inputs = hash((exam, today, used, weights, *results, *cards))
    if exam.scope not in plans or plans[exam.scope][0] != inputs:
        plans[exam.scope] = inputs, Planner(cards, results, weights, exam, today, used).plan()
    plan = plans[exam.scope][1]
    return without_waiting(store, plan)


def without_waiting(store: Store, plan: DayPlan) -> DayPlan:
    """Returns the plan without the cards that are buried, or resting after a pass."""
    with store.database.read() as transaction:
        buried = due.buried(transaction, [d.number for d in plan.exam.decks], store.log.today())
    waiting = buried | {card.id for card in store.resting()}
    return plan._replace(order=[step for step in plan.order if step.card_id not in waiting])


def planner_inputs(
    store: Store, exam: Exam
) -> tuple[list[Candidate], list[MockResult], tuple[float, ...]]:
    """Returns the exam's cards, recent mock results, and FSRS's weights, refitted if due."""
    optimize_fsrs(store)
    with store.database.read() as transaction:
        cards = planning.candidates(transaction, [deck.number for deck in exam.decks])
        results = planning.mock_results(transaction, store.log.today() - _MOCK_DAYS)
        return cards, results, current_weights(transaction)


def time_used(store: Store, exam: Exam) -> TimeUsed:
    """Returns the time spent today on studying the exam's decks."""
    with store.database.read() as transaction:
        return planning.time_used(transaction, {d.number for d in exam.decks}, store.log.today())
