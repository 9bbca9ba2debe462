"""The range around a forecast of recall.

The error comes mostly from the model of memory and not from chance, so more reviews narrow the
range only so far. The widths were set with the simulated students of benchmarks/planning.
"""

from typing import NamedTuple

_WIDEST, _NARROWEST = 0.5, 0.198
_FIRST_TESTS, _MANY_TESTS = 10, 1000
_TELLING_SHARE = 1 / 3
"""After this share of the days to the exam, the student's pace and results are known."""


class RecallRange(NamedTuple):
    low: float = 0
    high: float = 0
    is_wide: bool = True
    """Reviews on later days will narrow it."""


def recall_range(recall: float, tests: int, share_of_days_gone: float) -> RecallRange:
    """Returns the range around a forecast that rests on so many reviews on later days."""
    progress = max(share_of_days_gone / _TELLING_SHARE, tests / _MANY_TESTS)
    evidence = min(tests / _FIRST_TESTS, 1) * min(progress, 1)
    width = _WIDEST - evidence * (_WIDEST - _NARROWEST)
    # A very low forecast means that few cards will be seen at all, whatever the memory.
    width = min(width, 0.02 + 1.4 * recall)
    # The plan picks the reviews that the model rates highest, so a high forecast errs high.
    below = width * (0.45 + 0.3 * recall)
    low = min(max(recall - below, 0), 1 - width)
    return RecallRange(low, low + width, is_wide=evidence < 1)
