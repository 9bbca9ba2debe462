"""Today's plan for an exam, made from the log as it stands."""

from swotup.model.exam import Candidate, DayPlan, Exam
from swotup.services.scheduler import current_weights
from swotup.services.store import Store
from swotup.storage import planning
lazy from swotup.scheduling.planner.planner import Planner
lazy from swotup.services.fsrs_optimizer import optimize_fsrs


class _PlanCache(dict[tuple[str, ...], tuple[int, DayPlan]]):
    """The latest plan for each exam's scope, with a hash of its inputs."""


def plan_today(store: Store, exam: Exam) -> DayPlan:
    """Returns today's plan. The counts, the home screen and the session share a cached one."""
    cards, weights = planner_inputs(store, exam)
    today, used = store.log.today(), seconds_used(store, exam)
    if not cards:
        return DayPlan(exam, used, [], 0)
    plans = store.cache(_PlanCache)
    inputs = hash((exam, today, used, weights, *cards))
    if exam.scope not in plans or plans[exam.scope][0] != inputs:
        plans[exam.scope] = inputs, Planner(cards, weights, exam, today, used).plan()
    plan = plans[exam.scope][1]
    if resting := {card.id for card in store.resting()}:
        return plan._replace(order=[step for step in plan.order if step.card_id not in resting])
    return plan


def planner_inputs(store: Store, exam: Exam) -> tuple[list[Candidate], tuple[float, ...]]:
    """Returns the exam's cards and the student's FSRS weights, refitted if that is due."""
    optimize_fsrs(store)
    with store.database.read() as transaction:
        cards = planning.candidates(transaction, [deck.number for deck in exam.decks])
        return cards, current_weights(transaction)


def seconds_used(store: Store, exam: Exam) -> float:
    """Returns the time spent today on studying the exam's decks."""
    with store.database.read() as transaction:
        by_deck = planning.studied_seconds(transaction, store.log.today())
    return sum(by_deck.get(deck.number, 0) for deck in exam.decks)
