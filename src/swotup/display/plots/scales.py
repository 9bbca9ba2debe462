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
        """0 at the low end and 1 at the high end."""
        return (value - self.low) / (self.high - self.low)

    def labels(self) -> list[str]:
        """With the fewest figures that say each tick exactly."""
        for figures in range(6, 17):
            labels = [f"{tick:.{figures}g}" for tick in self.ticks]
            pairs = zip(labels, self.ticks, strict=True)
            if all(abs(float(text) - tick) < (self.high - self.low) / 1e3 for text, tick in pairs):
                break
        return [
            label.replace("e+0", "e").replace("e+", "e").replace("e-0", "e-") for label in labels
        ]


def within(low: float, high: float, most_ticks: int) -> Scale:
    """The range as it is, with as many round ticks as fit."""
    low, high = _opened(low, high)
    for step in _steps(high - low):
        first, last = math.ceil(low / step - _NOISE), math.floor(high / step + _NOISE)
        if last - first < most_ticks:
            break
    return Scale(low, high, tuple(step * count for count in range(first, last + 1)))


def around(low: float, high: float) -> Scale:
    """The tightest range of two to five round steps that holds this one."""
    low, high = _opened(low, high)
    scales = []
    for step in _steps(high - low):
        first, last = math.floor(low / step + _NOISE), math.ceil(high / step - _NOISE)
        if 2 <= last - first <= 5:
            ticks = tuple(step * count for count in range(first, last + 1))
            scales.append(Scale(ticks[0], ticks[-1], ticks))
    # Five steps take the most rows, so they must be clearly tighter to win.
    return min(scales, key=lambda one: (one.high - one.low) * (1.01 if len(one.ticks) == 6 else 1))


def _opened(low: float, high: float) -> tuple[float, float]:
    """A range too narrow to divide gets room on both sides."""
    size = max(abs(low), abs(high))
    if high - low > max(size * 1e-10, 1e-200):
        return low, high
    room = size / 2 if size > 1e-100 else 1
    return low - room, high + room


def _steps(span: float) -> Iterator[float]:
    power = math.floor(math.log10(span))
    return (base * 10.0**exponent for exponent in range(power - 1, power + 2) for base in _ROUND)
