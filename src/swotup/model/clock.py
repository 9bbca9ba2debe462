"""Time, and the study day that it falls in."""

import time
from datetime import date, datetime, timedelta
from typing import Protocol

type DayNumber = int
"""A study day, as `date.toordinal` numbers it."""

ZONE_DAYS = 2
"""How far apart the study days of two right clocks can be, across time zones."""


class Clock(Protocol):
    def now(self) -> datetime: ...

    def monotonic(self) -> float: ...


class SystemClock:
    def now(self) -> datetime:
        return datetime.now().astimezone()

    def monotonic(self) -> float:
        return time.monotonic()


def study_day(moment: datetime, turn_hour: int) -> date:
    """Returns the study day of a moment. Days begin at `turn_hour`, not at midnight."""
    # By the wall clock, so that the day turns at the same hour when the clocks change.
    return (moment.replace(tzinfo=None) - timedelta(hours=turn_hour)).date()
