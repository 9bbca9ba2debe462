"""Draws the numbers of a formula card, and works out its answer, steps and mistakes."""

import math
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from functools import partial
from random import Random
from typing import Any, Protocol

from msgspec.structs import replace

from swotup.errors import UserError
from swotup.model.notes import Formula, Given
from swotup.solver.exercise import DECIMALS, Exercise, Mistake, Step
from swotup.solver.expression.evaluator import Budget, TooMuchWork, Undefined
from swotup.solver.expression.syntax import is_name, is_numeral, substitute
from swotup.solver.formatting import cells, markdown_form, shape_of
from swotup.solver.formula.givens import (
    MAX_ENTRIES,
    EmptyRange,
    draw_given,
    input_names,
    to_array,
    to_lists,
)
from swotup.solver.formula.placeholders import unfilled
from swotup.solver.formula.scope import Scope, UnmetCondition, errors_named
from swotup.solver.tolerance import ASTRONOMICAL, agrees, parse_tolerance, too_close

ANSWER = "answer"
MAX_DRAWS = 20_000
MAX_CANDIDATES = 30
DRAWS_FOR_WHOLENESS = 12
WORK = 300_000
"""The budget for drawing one card: about a second at most."""
WORK_FOR_FAIRNESS = 20_000
"""The budget for seeking a fairer draw, once there is a usable one."""

type WorkOut[V] = Callable[[dict[str, Any], Budget], V]
"""Works a card out for drawn inputs."""


class _Rated(Protocol):
    def faults(self) -> tuple[int, int]:
        """Counts the answers that rounding would miss, and the mistakes that cannot be told."""


class FormulaValues(Scope):
    """A formula card or part, worked out for one set of inputs."""

    def __init__(
        self,
        note: Formula,
        given: Mapping[str, Any],
        budget: Budget,
        earlier: Mapping[str, Any] = frozendict(),
    ) -> None:
        self.note = note
        self._tolerance = parse_tolerance(note.tolerance, note.unit)
        super().__init__(given, budget, earlier, note.steps, note.require)
        with errors_named("formula"):
            self.value = to_lists(self._evaluate(note.formula, self.names))
            if len(cells(self.value)) > MAX_ENTRIES:
                raise UserError(f"an answer holds at most {MAX_ENTRIES} entries.")
        self.names.setdefault(ANSWER, to_array(self.value))
        self.mistake_values = [self._mistake_value(rule.formula) for rule in note.mistakes]
        """The value of each mistake, or None where it cannot be told from the answer."""

    def faults(self) -> tuple[int, int]:
        return not self.survives_rounding(), self.mistake_values.count(None)

    def survives_rounding(self) -> bool:
        """Returns whether rounding each step to three decimals still gives a correct answer."""
        try:
            rounded = self._evaluate(self.note.formula, self._rounded_names())
        except TooMuchWork:
            raise
        except UserError:
            return False
        return agrees(self.value, to_lists(rounded), self._tolerance)

    def is_whole(self) -> bool:
        """Returns whether every entry of the answer is a whole number."""
        return all(
            abs(entry) < ASTRONOMICAL and math.isclose(entry, round(entry), rel_tol=1e-14)
            for entry in cells(self.value)
        )

    def exercise(self) -> Exercise:
        """Builds the exercise: the prompt, answer, steps and mistakes for these values."""
        note = self.note
        worked, shown = [*note.steps.items(), ("", note.formula)], self._shown(DECIMALS)
        return Exercise(
            prompt=self.filled(note.question),
            value=self.value,
            steps=tuple(self._step_text(name, source, shown) for name, source in worked),
            mistakes=tuple(
                Mistake(unfilled(rule.say), self.filled(rule.say), value)
                for rule, value in zip(note.mistakes, self.mistake_values, strict=True)
                if value is not None
            ),
            unit=note.unit,
            plot=note.plot and self.plot(note.plot),
            draw={"given": self.given},
        )

    def has_working(self) -> bool:
        """Returns whether there is anything to calculate: `formula: mass` only names a value."""
        formula = self.note.formula.strip()
        is_lookup = is_name(formula) or is_numeral(formula)
        return not (is_lookup and self.exact.issuperset(self.note.steps))

    def steps_to_ask(self) -> list[Step]:
        """Returns the steps whose values can be typed, with the answer last."""
        shown, rounded = self._shown(DECIMALS), self.names
        with suppress(UserError):
            rounded = self._rounded_names()
        sources = {
            name: source
            for name, source in self.note.steps.items()
            if name in shown and name not in self.exact
        }
        # An answer that only names the last step is not asked twice.
        if list(sources)[-1:] != [self.note.formula.strip()]:
            sources[""] = self.note.formula
        return [
            Step(
                Exercise(
                    prompt=self._step_text(name, source, shown, asking=True),
                    value=to_lists(self.names[name]) if name else self.value,
                ),
                solved=self._step_text(name, source, shown),
                rounded=to_lists(rounded.get(name)),
            )
            for name, source in sources.items()
        ]

    def _mistake_value(self, source: str) -> Any:
        """Returns a mistake's value, or None if it is undefined or too close to the answer."""
        try:
            with errors_named("mistakes"):
                value = to_lists(self._evaluate(source, self.names))
        except Undefined:
            return None
        typable = shape_of(value) == shape_of(self.value)
        return value if typable and not too_close(self.value, value, self._tolerance) else None

    def _step_text(
        self, name: str, source: str, shown: Mapping[str, str], *, asking: bool = False
    ) -> str:
        """Writes one step as its formula, the numbers substituted, and the result or a "?"."""
        value = to_lists(self.names[name]) if name else self.value
        source = " ".join(source.split())
        if name in self.exact:
            return f"`{name}` = {source}"
        result = markdown_form(value) if len(cells(value)) <= MAX_ENTRIES else "…"
        numbers = substitute(source, shown)
        forms = dict.fromkeys((source, numbers if len(numbers) <= 200 else source))
        sides = [f"`{form}`" for form in forms if form != result]
        head = f"`{name}`" if name else "Answer"
        return " = ".join([head, *sides, "?" if asking else result]).strip()


def draw_inputs(inputs: Mapping[str, Given], rng: Random, budget: Budget) -> dict[str, Any]:
    """Draws each of a card's `given` inputs, in order. A row gives several values."""
    given: dict[str, Any] = {}
    names: dict[str, Any] = {}
    for key, how in inputs.items():
        with errors_named(f"given: {key}"):
            drawn = draw_given(how, names, rng, budget)
            for name, value in drawn.items() if isinstance(drawn, dict) else [(key, drawn)]:
                given[name], names[name] = value, to_array(value)
    return given


def draw(note: Formula, rng: Random) -> FormulaValues:
    """Returns a formula card, worked out for fresh numbers."""
    return draw_fairest(note.given, rng, partial(FormulaValues, note))


def draw_fairest[V: _Rated](inputs: Mapping[str, Given], rng: Random, work_out: WorkOut[V]) -> V:
    """Returns the first fair draw of a card, or the best one if it allows none."""
    budget = Budget(WORK)
    candidates: list[tuple[tuple[int, int], V]] = []
    failure: UserError | None = None
    for _ in range(MAX_DRAWS if inputs else 1):
        try:
            budget.spend(10)
            values = work_out(draw_inputs(inputs, rng, budget), budget)
            faults = values.faults()
        except (UnmetCondition, Undefined, EmptyRange) as error:
            failure = error
            continue
        except TooMuchWork as error:
            failure = failure or error
            break
        candidates.append((faults, values))
        budget.units = min(budget.units, WORK_FOR_FAIRNESS)
        if not any(faults) or len(candidates) == MAX_CANDIDATES:
            break
    if candidates:
        budget.units = WORK
        return min(candidates, key=lambda candidate: candidate[0])[1]
    if isinstance(failure, UnmetCondition):
        raise UserError(f'require: no draw meets "{failure}". Loosen it, or change the ranges.')
    raise failure or AssertionError


def sample_draws[V](inputs: Mapping[str, Given], work_out: WorkOut[V]) -> Iterator[V]:
    """Yields a few draws, the same ones each time, without those that fail."""
    rng, budget = Random(0), Budget(WORK_FOR_FAIRNESS)
    for _ in range(DRAWS_FOR_WHOLENESS):
        with suppress(UserError):
            yield work_out(draw_inputs(inputs, rng, budget), budget)


def is_always_whole(note: Formula) -> bool:
    """Returns whether sample draws all have whole answers.

    The draw being asked is not consulted, so the instruction gives nothing away.
    """
    samples = sample_draws(note.given, partial(FormulaValues, note))
    return all(values.is_whole() for values in samples)


def redraw(note: Formula, drawn: Mapping[str, Any]) -> FormulaValues:
    """Rebuilds a card's values from an exercise's saved `draw`."""
    return FormulaValues(replace(note, require=()), saved_inputs(note.given, drawn), Budget(WORK))


def saved_inputs(inputs: Mapping[str, Given], drawn: Mapping[str, Any]) -> dict[str, Any]:
    """Returns the inputs that a saved `draw` holds. Raises UserError if they are not these."""
    given = drawn.get("given")
    if not isinstance(given, dict) or given.keys() != set(input_names(inputs)):
        raise UserError("the card has changed since these numbers were drawn.")
    return given
