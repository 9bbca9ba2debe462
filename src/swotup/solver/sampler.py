"""Draws a calculation's inputs: numbers easy to work by hand that fit those a card fixes."""

from collections.abc import Mapping
from random import Random
from typing import Any


class Sampler:
    """The random source of a calculation's `draw`, with the card's ask and fixed inputs."""

    def __init__(self, rng: Random, ask: str, fixed: Mapping[str, Any]) -> None:
        self._rng = rng
        self.ask = ask
        self.fixed = fixed

    def asks(self, names: str) -> bool:
        """Returns whether the card asks for one of these space-separated answers."""
        return self.ask in names.split()

    def has(self, names: str) -> bool:
        """Returns whether the card fixes any of these space-separated inputs."""
        return any(name in self.fixed for name in names.split())

    def size(self, low: int, high: int, *names: str) -> int:
        """Returns the value or length of the first named input that is fixed, or a random size."""
        for name in names:
            if name in self.fixed:
                value = self.fixed[name]
                return value if isinstance(value, int) else len(value)
        return self.integer(low, high)

    def pick[T](self, *options: T) -> T:
        return options[self.integer(0, len(options) - 1)]

    def variant(self, name: str, *options: Any) -> Any:
        """Returns the fixed input of this name, or else a random one of the options."""
        return self.fixed[name] if name in self.fixed else self.pick(*options)

    def integer(self, low: int, high: int) -> int:
        return low + int(self._rng.random() * (high - low + 1))

    def number(self, low: float, high: float, step: float = 1, *, zero: bool = True) -> Any:
        """Draws a number from `low` to `high` in steps of `step`; 0 only if `zero` allows it."""
        while True:
            value = round(low + step * self.integer(0, round((high - low) / step)), 6)
            if value or zero:
                return value

    def numbers(
        self, size: int, low: float, high: float, step: float = 1, *, zero: bool = True
    ) -> list[Any]:
        return [self.number(low, high, step, zero=zero) for _ in range(size)]

    def matrix(
        self, height: int, width: int, low: float, high: float, step: float = 1
    ) -> list[list[Any]]:
        return [self.numbers(width, low, high, step, zero=False) for _ in range(height)]

    def distinct(self, size: int, low: float, high: float, step: float = 1) -> list[Any]:
        """Draws `size` different numbers. They repeat only if the range holds too few."""
        places = round((high - low) / step) + 1
        if size > places:
            return self.numbers(size, low, high, step)
        return [round(low + step * place, 6) for place in self._rng.sample(range(places), size)]

    def with_whole_mean(self, size: int, low: int, high: int) -> list[Any]:
        """Draws distinct integers, and raises the largest until their mean is whole."""
        values = self.distinct(size, low, high)
        values[values.index(max(values))] += -sum(values) % size
        return values

    def with_gaps(self, values: list[Any], gaps: int) -> list[Any]:
        """Returns the values with `gaps` random entries set to None, but never all of them."""
        lost = self._rng.sample(range(len(values)), min(gaps, len(values) - 1))
        return [None if place in lost else value for place, value in enumerate(values)]

    def labels(self, size: int, negative: int = 0) -> list[int]:
        """Draws class labels, `negative` or 1, with both present if `size` allows."""
        extra = [self.pick(negative, 1) for _ in range(size - 2)]
        return self.shuffled([negative, 1, *extra])[:size]

    def shuffled[T](self, values: list[T]) -> list[T]:
        return self._rng.sample(values, len(values))
