"""Buries siblings, so that the cards of one note come on different days.

Each card gets the span of days in which it may be shown, and siblings' spans never overlap. So
counting today's cards is a range count, and agrees with what a session then shows.
"""

from collections.abc import Sequence
from typing import NamedTuple

from swotup.model.clock import DayNumber
from swotup.model.state import CardState

NEVER = 9_999_999


class UnburiedDays(NamedTuple):
    """A card is buried before `opens_day`, and again from `closes_day` on."""

    opens_day: DayNumber
    closes_day: DayNumber = NEVER


def unburied_days(states: Sequence[CardState]) -> list[UnburiedDays]:
    """Returns the days on which each card of one note is not buried.

    The earliest review goes first, and one new card may be shown while waiting for it.
    """
    latest = sorted((state.last_day or 0 for state in states), reverse=True)
    latest.append(0)
    reviews, new = [], []
    for index, state in enumerate(states):
        if not state.suspended:
            sibling_day = latest[1] if state.last_day == latest[0] else latest[0]
            if state.due_day is None:
                new.append((max(sibling_day + 1, state.buried_until), index))
            elif state.relearning:
                reviews.append((max(state.due_day, state.buried_until), index))
            else:
                reviews.append((max(state.due_day, sibling_day + 1, state.buried_until), index))
    result = [UnburiedDays(NEVER)] * len(states)
    review_day = NEVER
    if reviews:
        review_day, index = min(reviews)
        result[index] = UnburiedDays(review_day)
    if new:
        new_day, index = new[0]
        result[index] = UnburiedDays(new_day, review_day)
    return result
