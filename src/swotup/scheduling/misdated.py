"""Finds the reviews made while the clock was ahead, and the days to count them on instead.

Nothing here is stored. So if it is the present clock that is wrong, putting it right undoes all.
"""

from bisect import bisect_left
from collections.abc import Sequence

from swotup.model.clock import ZONE_DAYS, DayNumber
from swotup.model.events import Event, Review


def misdated_reviews(events: Sequence[Event], today: DayNumber) -> dict[int, DayNumber]:
    """Maps the id of each misdated review to the day of the next sound one, or else to today.

    `events` are one card's, in order. A review is misdated if it is in the future or, once that
    day has come, if the reviews after it show on more days that the date was earlier.
    """
    days = [event.day for event in events]
    if not days or (days[-1] <= today + ZONE_DAYS and days == sorted(days)):
        return {}
    reviews = [e for e in events if isinstance(e.body, Review)]
    found: dict[int, DayNumber] = {}
    later_days: list[DayNumber] = []
    sound_day = today
    while reviews:
        review = reviews.pop()
        earlier = later_days[: bisect_left(later_days, review.day - ZONE_DAYS)]
        # A few reviews on a clock that was behind must not discredit all that came before them.
        agreeing = {e.day for e in (*reviews, review) if e.day > earlier[-1]} if earlier else set()
        if review.day > today + ZONE_DAYS or len(earlier) > len(agreeing):
            found[review.id] = sound_day
        elif isinstance(review.body, Review) and not review.body.practice:
            sound_day = review.day
            later_days = sorted({review.day, *later_days[len(earlier) :]})
    return found
