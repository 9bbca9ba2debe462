"""Finds calculations by name, and draws exercises from them or solves a user's numbers."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import cache, lru_cache
from importlib import import_module
from itertools import combinations
from pkgutil import iter_modules
from random import Random
from typing import Any, NamedTuple

from msgspec import json
from msgspec.structs import replace

from swotup.cardtext.encoding import fold
from swotup.errors import UserError
from swotup.model.notes import Plot, YamlValue
from swotup.solver import calculations as subjects
from swotup.solver.calculation import CALCULATIONS_BY_NAME, Calculation, Drawn
from swotup.solver.exercise import DECIMALS, Exercise, Mistake, Step, Value
from swotup.solver.formatting import cells
from swotup.solver.inputs import resolve_name
from swotup.solver.notation import SMALL
from swotup.solver.sampler import Sampler
from swotup.solver.solution import MissingInput, WorkedSolution
from swotup.solver.tolerance import agrees, ordinary_tolerance, too_close

MAX_DRAWS = 60
ROUNDING_SHARE = 0.6
"""The share of the tolerance that rounding the steps may use. Students may round elsewhere too."""


class SolveResult(NamedTuple):
    """What `solve` returns: the question and steps as Markdown, and every answer by name."""

    givens: list[str]
    steps: list[str]
    answers: dict[str, Value]
    caveats: list[str]
    plot: Plot | None


class _Candidate(NamedTuple):
    """One set of inputs, worked out for one ask."""

    calculation: Calculation
    ask: str
    values: Drawn
    worked: WorkedSolution
    value: Value
    mistakes: list[Mistake]
    faults: int
    """How many things make it a poor question."""


@cache
def all_calculations() -> dict[str, Calculation]:
    """Returns every calculation by name, importing their modules on first use."""
    for subject in iter_modules(subjects.__path__):
        import_module(f"{subjects.__name__}.{subject.name}")
    return dict(sorted(CALCULATIONS_BY_NAME.items()))


def find(name: str) -> Calculation:
    """Returns the calculation of this name, or raises a UserError that suggests one."""
    known = all_calculations()
    return known.get(name) or known[resolve_name(name, known, "calculation")]


def search(words: str) -> list[Calculation]:
    """Returns the calculations that mention every word, with matches in the name first."""

    def holds(*texts: str) -> bool:
        text = fold(" ".join(texts))
        return all(word in text for word in fold(words).split())

    found = [one for one in all_calculations().values() if holds(one.name, one.summary, *one.asks)]
    return sorted(found, key=lambda one: (not holds(one.name), one.name != fold(words)))


def solve(name: str, typed: Mapping[str, YamlValue]) -> SolveResult:
    """Works out every answer that the typed inputs lead to."""
    calculation = find(name)
    with _errors_named(calculation):
        worked = calculation.work(calculation.read(typed))
    answers = {ask: answer.value() for ask, answer in worked.answers.items()}
    return SolveResult(worked.question(), worked.solution(), answers, worked.caveats, worked.plot)


def draw(
    name: str, rng: Random, *, ask: str = "", fixed: Mapping[str, YamlValue] = frozendict()
) -> Exercise:
    """Draws a new exercise. With no `ask`, it asks for the first answer that its inputs allow."""
    return _exercise(_choose(find(name), rng, ask, fixed))


def redraw(name: str, draw: Mapping[str, Any]) -> Exercise:
    """Rebuilds an exercise from its saved `draw`."""
    if not isinstance(draw.get("inputs"), dict):
        raise UserError(f"{name}: the saved numbers belong to another card.")
    calculation = find(name)
    with _errors_named(calculation):
        inputs = calculation.read(draw["inputs"])
        return _exercise(_candidate(calculation, draw.get("ask", ""), inputs))


def steps_to_ask(name: str, draw: Mapping[str, Any]) -> list[Step]:
    """Returns the steps of a drawn exercise, to be worked one at a time."""
    calculation, ask = find(name), draw["ask"]
    steps = calculation.work(draw["inputs"]).steps_to_ask(ask)
    # Rounding can lead a calculation down another path, whose steps do not correspond.
    with suppress(UserError, KeyError, ValueError, OverflowError):
        on_paper = calculation.work(draw["inputs"], rounding=True).steps_to_ask(ask)
        pairs = zip(steps, on_paper, strict=True)
        steps = [replace(step, rounded=other.exercise.value) for step, other in pairs]
    return steps


def validate(name: str, ask: str = "", fixed: Mapping[str, YamlValue] = frozendict()) -> None:
    """Raises a UserError unless an exercise can be drawn with these settings."""
    _validate_once(name, ask, json.encode(dict(fixed)))


@lru_cache(maxsize=1024)
def _validate_once(name: str, ask: str, fixed: bytes) -> None:
    _choose(find(name), Random(0), ask, json.decode(fixed))


def rounded_answer(name: str, draw: Mapping[str, Any]) -> Value:
    """Returns the answer that a student gets by rounding each step to three decimals."""
    worked = find(name).work(draw["inputs"], rounding=True)
    rounded: Value = _rounded(worked.answers[draw["ask"]].value())
    return rounded


@contextmanager
def _errors_named(calculation: Calculation) -> Iterator[None]:
    """Prefixes errors with the calculation's name, and adds an example if inputs are missing."""
    try:
        yield
    except MissingInput as error:
        example = calculation.examples[0]
        raise UserError(f"{calculation.name}: {error} For example: {example}") from None
    except UserError as error:
        raise UserError(f"{calculation.name}: {error}") from None


def _choose(
    calculation: Calculation, rng: Random, ask: str, fixed: Mapping[str, YamlValue]
) -> _Candidate:
    """Uses the fixed inputs if they are enough for the answer, and otherwise draws the rest."""
    with _errors_named(calculation):
        if ask and ask not in calculation.asks:
            ask = resolve_name(ask, calculation.asks, "ask")
        values = calculation.read(fixed, card=True)
        if values:
            with suppress(MissingInput):
                return _candidate(calculation, ask, values)
        sampler = Sampler(rng, ask or next(iter(calculation.asks)), values)
        return _draw_fairest(calculation, ask, sampler)


def _candidate(calculation: Calculation, ask: str, values: Drawn) -> _Candidate:
    values = {name: value for name, value in values.items() if name in calculation.inputs}
    worked = calculation.work(values)
    possible = [name for name in calculation.asks if name in worked.answers]
    ask = ask or possible[0]
    if ask not in possible:
        raise MissingInput(f"these inputs give {', '.join(possible)}, but not {ask}.")
    answer = worked.answers[ask]
    value, mistakes = answer.value(), answer.mistakes()
    right: Any = value
    accepted = [value, [-entry for entry in right]] if answer.either_sign else [value]
    distinct = [m for m in mistakes if not any(too_close(one, m.value) for one in accepted)]
    alike = sum(a.name != b.name and agrees(a.value, b.value) for a, b in combinations(distinct, 2))
    faults = len(mistakes) - len(distinct) + alike + worked.flaws
    return _Candidate(calculation, ask, values, worked, value, distinct, faults)


def _draw_fairest(calculation: Calculation, ask: str, sampler: Sampler) -> _Candidate:
    """Returns the first draw without faults, or the best one if fixed inputs allow none."""
    candidates = []
    failure = UserError()
    for _ in range(MAX_DRAWS):
        try:
            candidate = _candidate(calculation, ask, {**calculation.draw(sampler), **sampler.fixed})
        except UserError as error:
            failure = error
            continue
        if not candidate.faults and _survives_rounding(candidate):
            return candidate
        candidates.append(candidate)
    if not candidates:
        raise failure
    candidates.sort(key=lambda candidate: candidate.faults)
    return next(filter(_survives_rounding, candidates), candidates[0])


def _survives_rounding(candidate: _Candidate) -> bool:
    drawn = {"ask": candidate.ask, "inputs": candidate.values}
    try:
        rounded = rounded_answer(candidate.calculation.name, drawn)
    except UserError, KeyError:
        return False
    return agrees(candidate.value, rounded, lambda cell: ROUNDING_SHARE * ordinary_tolerance(cell))


def _rounded(value: Any) -> Any:
    if isinstance(value, list):
        return [_rounded(cell) for cell in value]
    return round(value, DECIMALS) if isinstance(value, float) else value


def _precision_request(value: Value) -> str:
    reals = [cell for cell in cells(value) if isinstance(cell, float)]
    if all(real.is_integer() for real in reals):
        return ""
    if not any(0 < abs(real) < SMALL and real != _rounded(real) for real in reals):
        return f" Give {DECIMALS} decimals."
    if max(map(abs, reals)) >= 1:
        return f" Give {DECIMALS} decimals, and {DECIMALS} figures below {SMALL}."
    return f" Give {DECIMALS} significant figures."


def _exercise(candidate: _Candidate) -> Exercise:
    calculation, ask, worked = candidate.calculation, candidate.ask, candidate.worked
    answer = worked.answers[ask]
    task = f"Find {calculation.wanted(ask, candidate.values)}.{_precision_request(candidate.value)}"
    return Exercise(
        prompt="\n\n".join([*worked.question(ask), task]),
        value=candidate.value,
        steps=tuple(worked.solution(ask)),
        mistakes=tuple(candidate.mistakes),
        unit=answer.unit,
        either_sign=answer.either_sign,
        plot=worked.plot,
        draw={"ask": ask, "inputs": candidate.values},
    )
