"""How the student grades, and how long a card takes, learnt from the log."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from swotup.model.exam import Candidate
from swotup.model.state import Grade
from swotup.scheduling.planner.fitting import MIN_TESTS
from swotup.scheduling.planner.histories import Array, Histories

# Where a new student starts: the defaults of the FSRS simulator, from Again to Easy.
_FIRST_SHARES = np.array([0.24, 0.094, 0.495, 0.171])
_PASS_SHARES = np.array([0.0, 0.224, 0.631, 0.145])
_FIRST_SECONDS = 15.0
_PASS_SECONDS = 13.0
_MISS_SECONDS = 19.0
_RETRY_SECONDS = 14.0
_RETRY_MISS_SHARE = 0.28
_STARTING_WEIGHT = 8
"""How many reviews those defaults count for."""
_RECENT_REVIEWS = 600
# Guesses at the time of one try. A kind that is not listed takes as long as a flashcard.
_SECONDS_BY_KIND = frozendict(
    typed=20,
    choice=25,
    list=40,
    order=40,
    code=40,
    number=45,
    expression=60,
    formula=90,
    solver=120,
)
# Fitted to first tests that were all missed, FSRS expects nothing of relearning. This least
# stability stands in until enough cards have been tested again.
_PASSED_STABILITY_DAYS = 0.1
_STARTING_TRIES = 3
"""How many tries a guess counts for."""


class Habits(NamedTuple):
    """Times are for a card whose effort is 1."""

    first_shares: Array
    """The share of each grade at first reviews."""
    pass_shares: Array
    """The share of each grade among passes."""
    first_seconds: float
    pass_seconds: float
    miss_seconds: float
    retries: float
    """The mean number of tries after a miss, up to and including the pass."""
    retry_seconds: float
    passed_stability_days: float
    """The least stability that a pass leaves."""

    @property
    def relearning_seconds(self) -> float:
        return self.retries * self.retry_seconds

    @property
    def new_card_seconds(self) -> float:
        return self.first_seconds + float(self.first_shares[0]) * self.relearning_seconds

    def review_seconds(self, recall: Array) -> Array:
        """Returns each card's expected time for a review, with the retries after a miss."""
        missed_seconds = self.miss_seconds + self.relearning_seconds
        seconds: Array = recall * self.pass_seconds + (1 - recall) * missed_seconds
        return seconds


def learn_efforts(cards: Sequence[Candidate], histories: Histories) -> Array:
    """Returns each card's effort: the time of a try, as a multiple of a usual flashcard's.

    It starts from a guess for the card's kind, and follows the student's recent times on that kind.
    """
    forms = [(card.kind, card.part_kinds) for card in cards]
    guesses = {
        (kind, parts): sum(
            _SECONDS_BY_KIND.get(k, _FIRST_SECONDS) for k in (parts or kind).split(",")
        )
        for kind, parts in set(forms)
    }
    guessed = np.array([guesses[form] for form in forms], dtype=float)
    numbers = {kind: number for number, (kind, _) in enumerate(guesses)}
    kind_of = np.array([numbers[card.kind] for card in cards])
    timed = histories.oldest_first(histories.seconds > 0)
    for kind in numbers.values():
        tries = timed[kind_of[histories.card[timed]] == kind][-_RECENT_REVIEWS:]
        paces = histories.seconds[tries] / guessed[histories.card[tries]]
        guessed[kind_of == kind] *= (paces.sum() + _STARTING_TRIES) / (len(tries) + _STARTING_TRIES)
    efforts: Array = guessed / _FIRST_SECONDS
    return efforts


def learn_habits(histories: Histories, efforts: Array) -> Habits:
    """Estimates the student's usual grades and answer times from recent reviews."""
    times = histories.seconds / efforts[histories.card]
    missed = histories.grade == Grade.AGAIN
    first, tested = histories.first_reviews(), histories.tested
    retry = np.roll(missed, 1) & ~tested & ~histories.is_oldest & ~histories.in_mock
    retests = tested.sum() - len(np.unique(histories.card[tested]))

    def recent(chosen: Array) -> Array:
        return histories.oldest_first(chosen)[-_RECENT_REVIEWS:]

    def mean(values: Array, default: float | Array) -> Array:
        total: Array = values.sum(axis=0) + _STARTING_WEIGHT * default
        return total / (len(values) + _STARTING_WEIGHT)

    def shares(chosen: Array, default: Array) -> Array:
        return mean(np.eye(4)[histories.grade[recent(chosen)] - 1], default)

    def seconds(chosen: Array, default: float) -> float:
        # Imported reviews may come without a duration.
        return float(mean(times[recent(chosen & (times > 0))], default))

    return Habits(
        first_shares=shares(first, _FIRST_SHARES),
        pass_shares=shares(tested & ~missed, _PASS_SHARES),
        first_seconds=seconds(first, _FIRST_SECONDS),
        pass_seconds=seconds(tested & ~missed, _PASS_SECONDS),
        miss_seconds=seconds(tested & missed, _MISS_SECONDS),
        retries=1 / (1 - float(mean(missed[recent(retry)], _RETRY_MISS_SHARE))),
        retry_seconds=seconds(retry, _RETRY_SECONDS),
        passed_stability_days=_PASSED_STABILITY_DAYS if retests < MIN_TESTS else 0,
    )


def recall_shift(histories: Histories, predicted: Array) -> float:
    """Returns the log odds by which the student's recent results beat the predictions.

    Mock exams are most like the real one, so they get a correction that reviews cannot outnumber.
    """
    shift = 0.0
    for chosen in (histories.tested & ~histories.in_mock, histories.in_mock):
        tests = histories.oldest_first(chosen)[-_RECENT_REVIEWS:]
        passes = (histories.grade[tests] > Grade.AGAIN).sum()
        expected = shifted(predicted[tests], shift).sum()
        outcomes = np.array([[passes, len(tests) - passes], [expected, len(tests) - expected]])
        (passed, missed), (expected_passed, expected_missed) = outcomes + _STARTING_WEIGHT
        shift += float(np.log(passed / missed * expected_missed / expected_passed))
    return shift


def shifted(recall: Array, log_odds: float) -> Array:
    """Returns the chances of recall with `log_odds` added to their log odds."""
    raised = recall * np.exp(log_odds)
    result: Array = raised / (raised + 1 - recall)
    return result
