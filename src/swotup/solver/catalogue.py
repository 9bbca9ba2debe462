"""The calculations by name: drawn as exercises, or worked through on a user's numbers."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import cache
from importlib import import_module
from itertools import combinations
from pkgutil import iter_modules
from random import Random
from typing import Any, NamedTuple

from swotup.cardtext.encoding import fold
from swotup.errors import UserError
from swotup.model.notes import Plot, YamlValue
from swotup.solver import calculations as subjects
from swotup.solver.calculation import CALCULATIONS_BY_NAME, Calculation, Drawn
from swotup.solver.exercise import DECIMALS, Exercise, Mistake, Value, agrees, tolerance, too_close
from swotup.solver.formatting import cells
from swotup.solver.inputs import closest
from swotup.solver.notation import SMALL
from swotup.solver.sampler import Sampler
from swotup.solver.solution import MissingInput, WorkedSolution

MOST_DRAWS = 60
ROUNDING_SHARE = 0.6
"""Of the tolerance. The rest is left for a student who rounds in other places than the steps do."""


class Solution(NamedTuple):
    givens: list[str]
    steps: list[str]
    answers: dict[str, Value]
    caveats: list[str]
    plot: Plot | None


class _Attempt(NamedTuple):
    ask: str
    values: Drawn
    working: WorkedSolution
    value: Value
    mistakes: list[Mistake]
    faults: int
    """How many things make it a poor question."""


@cache
def all_calculations() -> dict[str, Calculation]:
    for subject in iter_modules(subjects.__path__):
        import_module(f"{subjects.__name__}.{subject.name}")
    return dict(sorted(CALCULATIONS_BY_NAME.items()))


def find(name: str) -> Calculation:
    return (
        all_calculations().get(name)
        or all_calculations()[closest(name, all_calculations(), "calculation")]
    )


def search(words: str) -> list[Calculation]:
    """The calculations that hold every word, those that hold them in their name first."""

    def holds(*texts: str) -> bool:
        text = fold(" ".join(texts))
        return all(word in text for word in fold(words).split())

    found = [
        kind for kind in all_calculations().values() if holds(kind.name, kind.summary, *kind.asks)
    ]
    return sorted(found, key=lambda kind: (not holds(kind.name), kind.name != fold(words)))


def solve(name: str, typed: Mapping[str, YamlValue]) -> Solution:
    """Every answer that the typed inputs lead to."""
    kind = find(name)
    with _named(kind):
        working = kind.work(kind.read(typed))
    answers = {ask: answer.value() for ask, answer in working.answers.items()}
    return Solution(working.question(), working.solution(), answers, working.caveats, working.plot)


def draw(name: str, rng: Random, *, ask: str = "", fixed: Mapping[str, YamlValue] = {}) -> Exercise:
    """A fresh exercise. With no `ask`, it asks for the main answer that its inputs allow."""
    kind = find(name)
    return _exercise(kind, _chosen(kind, rng, ask, fixed))


def redraw(name: str, draw: Mapping[str, Any]) -> Exercise:
    """The exercise whose `draw` this is."""
    if not isinstance(draw.get("inputs"), dict):
        raise UserError(f"{name}: the saved numbers belong to another card.")
    kind = find(name)
    with _named(kind):
        return _exercise(kind, _attempt(kind, draw.get("ask", ""), kind.read(draw["inputs"])))


def validate(name: str, ask: str = "", fixed: Mapping[str, YamlValue] = {}) -> None:
    """Raises a UserError unless a card with these settings can be posed."""
    _chosen(find(name), Random(0), ask, fixed)


def rounded_answer(name: str, draw: Mapping[str, Any]) -> Value:
    """Where a student arrives who rounds each step to three decimals."""
    working = find(name).work(draw["inputs"], rounding=True)
    rounded: Value = _rounded(working.answers[draw["ask"]].value())
    return rounded


@contextmanager
def _named(kind: Calculation) -> Iterator[None]:
    try:
        yield
    except MissingInput as error:
        raise UserError(f"{kind.name}: {error} For example: {kind.examples[0]}") from None
    except UserError as error:
        raise UserError(f"{kind.name}: {error}") from None


def _chosen(kind: Calculation, rng: Random, ask: str, fixed: Mapping[str, YamlValue]) -> _Attempt:
    with _named(kind):
        if ask and ask not in kind.asks:
            ask = closest(ask, kind.asks, "ask")
        values = kind.read(fixed, card=True)
        if values:
            with suppress(MissingInput):
                return _attempt(kind, ask, values)
        return _fairest(kind, ask, Sampler(rng, ask or next(iter(kind.asks)), values))


def _attempt(kind: Calculation, ask: str, values: Drawn) -> _Attempt:
    values = {name: value for name, value in values.items() if name in kind.inputs}
    working = kind.work(values)
    possible = [name for name in kind.asks if name in working.answers]
    ask = ask or possible[0]
    if ask not in possible:
        raise MissingInput(f"these inputs give {', '.join(possible)}, but not {ask}.")
    answer = working.answers[ask]
    value, mistakes = answer.value(), answer.mistakes()
    right: Any = value
    accepted = [value, [-entry for entry in right]] if answer.either_sign else [value]
    telling = [m for m in mistakes if not any(too_close(one, m.value) for one in accepted)]
    alike = sum(a.name != b.name and agrees(a.value, b.value) for a, b in combinations(telling, 2))
    faults = len(mistakes) - len(telling) + alike + working.flaws
    return _Attempt(ask, values, working, value, telling, faults)


def _fairest(kind: Calculation, ask: str, dice: Sampler) -> _Attempt:
    """The first faultless draw. Fixed inputs may rule one out; then the best must do."""
    candidates = []
    failure = UserError()
    for _ in range(MOST_DRAWS):
        try:
            attempt = _attempt(kind, ask, {**kind.draw(dice), **dice.fixed})
        except UserError as error:
            failure = error
            continue
        if not attempt.faults and _survives_rounding(kind, attempt):
            return attempt
        candidates.append(attempt)
    if not candidates:
        raise failure
    candidates.sort(key=lambda attempt: attempt.faults)
    return next((one for one in candidates if _survives_rounding(kind, one)), candidates[0])


def _survives_rounding(kind: Calculation, attempt: _Attempt) -> bool:
    try:
        rounded = rounded_answer(kind.name, {"ask": attempt.ask, "inputs": attempt.values})
    except UserError, KeyError:
        return False
    return agrees(attempt.value, rounded, lambda entry: ROUNDING_SHARE * tolerance(entry))


def _rounded(value: Any) -> Any:
    if isinstance(value, list):
        return [_rounded(cell) for cell in value]
    return round(value, DECIMALS) if isinstance(value, float) else value


def _exercise(kind: Calculation, attempt: _Attempt) -> Exercise:
    ask, working = attempt.ask, attempt.working
    answer = working.answers[ask]
    precision = ""
    if reals := [cell for cell in cells(attempt.value) if isinstance(cell, float)]:
        small = any(0 < abs(real) < SMALL and real != _rounded(real) for real in reals)
        precision = f" Give {DECIMALS} {'significant figures' if small else 'decimals'}."
        if small and max(map(abs, reals)) >= 1:
            precision = f" Give {DECIMALS} decimals, and {DECIMALS} figures below {SMALL}."
    task = f"Find {kind.wanted(ask, attempt.values)}.{precision}"
    return Exercise(
        prompt="\n\n".join([*working.question(ask), task]),
        value=attempt.value,
        steps=tuple(working.solution(ask)),
        mistakes=tuple(attempt.mistakes),
        unit=answer.unit,
        either_sign=answer.either_sign,
        plot=working.plot,
        draw={"ask": ask, "inputs": attempt.values},
    )
