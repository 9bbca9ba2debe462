"""Round numbers for the axes of a plot."""

import math
from collections.abc import Iterator
from typing import NamedTuple

_ROUND = (1, 2, 2.5, 5)
_NOISE = 1e-9


class Scale(NamedTuple):
    low: float
    high: float
    ticks: tuple[float, ...]

    def share(self, value: float) -> float:
        """Returns where the value lies, from 0 at the low end to 1 at the high end."""
        return (value - self.low) / (self.high - self.low)

    def labels(self) -> list[str]:
        """Returns the ticks as text, with the fewest figures that give each one exactly."""
        for figures in range(6, 17):
            labels = [f"{tick:.{figures}g}" for tick in self.ticks]
            pairs = zip(labels, self.ticks, strict=True)
            if all(abs(float(text) - tick) < (self.high - self.low) / 1e3 for text, tick in pairs):
                break
        return [
            label.replace("e+0", "e").replace("e+", "e").replace("e-0", "e-") for label in labels
        ]


def exact_scale(low: float, high: float, most_ticks: int) -> Scale:
    """Returns a scale of just this range, with as many round ticks as fit."""
    low, high = _widened(low, high)
    for step in _round_steps(high - low):
        first, last = math.ceil(low / step - _NOISE), math.floor(high / step + _NOISE)
        if last - first < most_ticks:
            break
    return Scale(low, high, tuple(step * count for count in range(first, last + 1)))


def rounded_scale(low: float, high: float) -> Scale:
    """Returns the tightest scale of two to five round steps that contains the range."""
    low, high = _widened(low, high)
    scales = []
    for step in _round_steps(high - low):
        first, last = math.floor(low / step + _NOISE), math.ceil(high / step - _NOISE)
        if 2 <= last - first <= 5:
            ticks = tuple(step * count for count in range(first, last + 1))
            scales.append(Scale(ticks[0], ticks[-1], ticks))
    # Five steps take the most rows, so they must be clearly tighter to win.
    return min(scales, key=lambda one: (one.high - one.low) * (1.01 if len(one.ticks) == 6 else 1))


def _widened(low: float, high: float) -> tuple[float, float]:
    """Returns the range, with room added on both sides if it is too narrow to divide."""
    size = max(abs(low), abs(high))
    if high - low > max(size * 1e-10, 1e-200):
        return low, high
    room = size / 2 if size > 1e-100 else 1
    return low - room, high + room


def _round_steps(span: float) -> Iterator[float]:
    power = math.floor(math.log10(span))
    return (base * 10.0**exponent for exponent in range(power - 1, power + 2) for base in _ROUND)
