"""The days up to an exam: today's order of cards, and the recall to expect on the day."""

import math
from collections.abc import Sequence

import numpy as np

from swotup.model.clock import DayNumber
from swotup.model.exam import (
    REVIEW_SHARE,
    Candidate,
    DayPlan,
    Exam,
    MockResult,
    PlannedCard,
    TimeUsed,
)
from swotup.scheduling.fsrs import Memory
from swotup.scheduling.planner.habits import (
    Habits,
    learn_efforts,
    learn_habits,
    recall_shift,
    shifted,
)
from swotup.scheduling.planner.histories import Array, Histories, Replayed, with_mock_result
from swotup.scheduling.planner.lookahead import Lookahead, Memories, Outlook, recall_after

_FINAL_DAYS = 5
_MAX_DUE_SHARE = 0.5
_TIGHT_NEW_SHARE = 0.4
"""Time is tight if a day's new cards, with their retries, would take more of it than this."""


class Planner:
    """Plans for one exam. Its arrays have an entry for each of `cards`, given in deck order."""

    def __init__(
        self,
        cards: Sequence[Candidate],
        mock_results: Sequence[MockResult],
        weights: Sequence[float],
        exam: Exam,
        today: DayNumber,
        used: TimeUsed,
    ) -> None:
        self._cards, self._exam, self._today, self._used = cards, exam, today, used
        # The morning of the exam is planned as the evening before was.
        self._days_left = max(exam.day - today, 1)
        self._days_to_see = max(exam.seen_by_day - today, 1)
        histories = Histories(_packed_histories(cards, mock_results))
        replayed = histories.replay(weights)
        memory = Memory(weights, np)
        self.tests = int(histories.tested.sum())
        """The number of reviews that tested memory on a later day."""
        self._efforts = learn_efforts(cards, histories)
        self._habits = learn_habits(histories, self._efforts)
        self._missed = histories.latest_misses(today)
        self._shift = recall_shift(histories, replayed.predicted)
        memories = _memories(cards, histories, replayed, memory, self._habits, today)
        stability, _, elapsed_days = memories
        self.unseen: Array = stability == 0
        self.recall_if_stopped = shifted(
            recall_after(memory, stability, elapsed_days + self._days_left), self._shift
        )
        recall_now = recall_after(memory, stability, elapsed_days)
        usual_seconds = self._habits.review_seconds(recall_now)
        self._seconds = self._efforts * np.where(
            self.unseen, self._habits.new_card_seconds, usual_seconds
        )
        self._defers_misses = self._is_tight()
        self._lookahead = Lookahead(
            memories, self._efforts, memory, self._habits, self._days_left, self._defers_misses
        )

    def plan(self) -> DayPlan:
        """Returns today's order of cards, and the minutes a day needed if those set are too few."""
        minutes, needed = self._exam.minutes_per_day, self._minutes_to_see_all()
        order = self._order(self._outlook(minutes).worth)
        shortfall = math.ceil(needed) if needed > minutes else 0
        return DayPlan(self._exam, self._used, order, shortfall, self._defers_misses)

    def recall_with(self, minutes_per_day: float) -> Array:
        """Returns each card's recall on exam day, if this long is studied every day."""
        _, recall, seen = self._outlook(minutes_per_day)
        # The outlook takes all unseen cards alike, but it is the last that time may not reach.
        unseen = self._siblings_last(np.flatnonzero(self.unseen).tolist(), [])
        efforts = self._efforts[unseen]
        reached = ((seen[unseen] @ efforts - efforts.cumsum()) / efforts + 1).clip(0, 1)
        recall[unseen] *= reached / seen[unseen].clip(1e-12)
        return recall

    def _outlook(self, minutes_per_day: float) -> Outlook:
        seconds = 60 * minutes_per_day
        today = max(0, seconds - self._used.seconds)
        return self._lookahead.outlook(today, seconds, self._days_to_see, self._shift)

    def _is_tight(self) -> bool:
        """Says whether time is too short to repeat a missed new card both today and tomorrow."""
        introduced = np.array([card.first_day == self._today for card in self._cards])
        efforts = self._efforts[self.unseen | introduced].sum()
        seconds = efforts * self._habits.new_card_seconds / self._days_to_see
        return self._days_left > 1 and bool(seconds > _TIGHT_NEW_SHARE * self._exam.seconds_a_day)

    def _minutes_to_see_all(self) -> float:
        """Returns the fewest minutes a day that show every card and leave reviews their share."""
        needed = float(self._seconds[self.unseen].sum()) / (1 - REVIEW_SHARE)
        seconds = (needed + self._used.seconds) / self._days_left
        if self._days_left > 1:
            seconds = min(seconds, needed / (self._days_left - 1))
        return seconds / 60 if needed else 0

    def _order(self, worth: Array) -> list[PlannedCard]:
        cards, today = self._cards, self._today
        done = [card.last_day is not None and card.last_day >= today for card in cards]
        unpassed = [i for i, card in enumerate(cards) if card.relearning]
        deferred = {i for i in unpassed if self._defers_misses and cards[i].first_day == today}
        changed = [i for i, card in enumerate(cards) if card.change]
        first = changed + [i for i in unpassed if i not in deferred] + self._required_new()
        first = list(dict.fromkeys(first))
        taken = set(first)
        ranked = np.lexsort((-worth, ~self._due_first(), ~self._misses_first(worth))).tolist()
        rest = [i for i in ranked if not done[i] and i not in taken]
        shown = [i for i in range(len(cards)) if done[i] or i in taken]
        seconds = self._seconds.tolist()
        return [
            PlannedCard(cards[i].id, cards[i].deck, cards[i].due_day is None, seconds[i])
            for i in first + self._siblings_last(rest, shown) + sorted(deferred)
        ]

    def _misses_first(self, worth: Array) -> Array:
        """Returns a mask of the latest misses, as many as fill the reviews' share of the day."""
        missed = np.flatnonzero(self._missed)
        missed = missed[np.argsort(-worth[missed], kind="stable")]
        seconds = self._seconds[missed]
        fitting = missed[seconds.cumsum() - seconds < REVIEW_SHARE * self._exam.seconds_a_day]
        return np.isin(np.arange(len(worth)), fitting)

    def _due_first(self) -> Array:
        """Returns a mask of the due cards, or of none if the exam is close or they are too many.

        Due days aim past the exam, and keep bringing back the cards that cost most to learn.
        """
        due: Array = np.array([0 < (card.due_day or 0) <= self._today for card in self._cards])
        have_room = self._seconds[due].sum() <= _MAX_DUE_SHARE * self._exam.seconds_a_day
        return due & bool(have_room and self._days_left > _FINAL_DAYS)

    def _required_new(self) -> list[int]:
        """Returns the new cards that today must still show, for all to be seen in time."""
        introduced = [i for i, card in enumerate(self._cards) if card.first_day == self._today]
        unseen = np.flatnonzero(self.unseen).tolist()
        quota = math.ceil((len(unseen) + len(introduced)) / self._days_to_see)
        return self._siblings_last(unseen, introduced)[: max(0, quota - len(introduced))]

    def _siblings_last(self, order: list[int], shown: list[int]) -> list[int]:
        """Moves each note's later cards to the end, as there may be no day left to bury them to."""
        turns: dict[tuple[int, int], int] = {}
        turn_of = {}
        for index in shown + order:
            note = self._cards[index].deck, self._cards[index].position
            turn_of[index] = turns[note] = turns.get(note, 0) + 1
        return sorted(order, key=turn_of.__getitem__)


def _packed_histories(cards: Sequence[Candidate], results: Sequence[MockResult]) -> list[bytes]:
    """Returns each card's reviews and mock-exam results, or none if it was reset."""
    packed = {c.id: b"" if c.due_day is None and c.reviews else c.history for c in cards}
    for result in results:
        if packed.get(result.card_id):
            packed[result.card_id] = with_mock_result(packed[result.card_id], result)
    return list(packed.values())


def _memories(
    cards: Sequence[Candidate],
    histories: Histories,
    replayed: Replayed,
    memory: Memory,
    habits: Habits,
    today: DayNumber,
) -> Memories:
    # An imported card may have a schedule and no reviews, and a new one has neither.
    due_day, interval_days, ease = np.array(
        [(card.due_day or 0, card.interval_days, card.ease_thousandths) for card in cards]
    ).T
    implied = np.multiply(memory.from_interval(interval_days, ease / 1000), due_day > 0)
    reviewed = histories.lengths > 0
    stability, difficulty = np.where(
        reviewed, (replayed.stability_days, replayed.difficulty), implied
    )
    is_passed = reviewed & ~np.array([card.relearning for card in cards])
    stability = np.maximum(stability, is_passed * habits.passed_stability_days)
    last_day = np.where(reviewed, histories.last_days(), due_day - interval_days)
    return Memories(stability, difficulty, (today - last_day).clip(0) * (stability > 0))
