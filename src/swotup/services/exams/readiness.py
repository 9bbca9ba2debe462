"""How ready the student is for an exam. Every figure of recall is an estimate."""

import math
from typing import NamedTuple

import numpy as np

from swotup.model.clock import DayNumber
from swotup.model.exam import MOST_MINUTES, DayPlan, Exam
from swotup.scheduling.planner.histories import Array
from swotup.scheduling.planner.planner import Planner
from swotup.scheduling.planner.uncertainty import RecallRange, recall_range
from swotup.services.exams.plan import planner_inputs, time_used, without_waiting
from swotup.services.store import Store

SOLID_RECALL = 0.9


class Standing(NamedTuple):
    """How well some cards are known. Recall is the mean on exam day, with unseen cards as 0."""

    unseen: int = 0
    weak: int = 0
    solid: int = 0
    """Likely to be recalled on the day without another review."""
    recall_if_kept: float = 0.0
    recall_if_stopped: float = 0.0

    @property
    def cards(self) -> int:
        return self.unseen + self.weak + self.solid


class Readiness(NamedTuple):
    plan: DayPlan
    today: DayNumber
    total: Standing
    decks: dict[str, Standing]
    recall_by_minutes: dict[float, float]
    recall_range: RecallRange = RecallRange()
    """Around `total.recall_if_kept`."""


def readiness(store: Store, exam: Exam) -> Readiness:
    """Estimates recall on exam day: in all, by deck, and for other amounts of daily study."""
    cards, results, weights = planner_inputs(store, exam)
    today, used = store.log.today(), time_used(store, exam)
    if not cards:
        return Readiness(DayPlan(exam, used, [], 0), today, Standing(), {}, {})
    planner = Planner(cards, results, weights, exam, today, used)
    plan = without_waiting(store, planner.plan())
    recalls = {minutes: planner.recall_with(minutes) for minutes in _minutes_to_try(plan)}
    kept, stopped = recalls[exam.minutes_per_day], planner.recall_if_stopped

    def standing(chosen: Array) -> Standing:
        unseen = int(planner.unseen[chosen].sum())
        solid = int((stopped[chosen] >= SOLID_RECALL).sum())
        weak = int(chosen.sum()) - unseen - solid
        return Standing(
            unseen, weak, solid, float(kept[chosen].mean()), float(stopped[chosen].mean())
        )

    numbers = np.array([card.deck for card in cards])
    total = standing(np.full(len(cards), True))
    decks = {d.name: standing(numbers == d.number) for d in exam.decks if d.number in numbers}
    by_minutes = {minutes: float(recall.mean()) for minutes, recall in recalls.items()}
    gone = (today - exam.set_day) / max(exam.day - exam.set_day, 1)
    likely = recall_range(total.recall_if_kept, planner.tests, gone)
    return Readiness(plan, today, total, decks, by_minutes, likely)


def _minutes_to_try(plan: DayPlan) -> list[float]:
    minutes = plan.exam.minutes_per_day
    if plan.minutes_needed:
        others = [plan.minutes_needed * factor for factor in (1, 1.5, 2, 3)]
    else:
        others = [minutes * factor for factor in (0.5, 1.5, 2, 3)]
    return sorted({minutes, *(min(math.ceil(other), MOST_MINUTES) for other in others)})
