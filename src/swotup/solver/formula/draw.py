"""Draws the numbers of a formula card, and works out its answer, steps and mistakes."""

import math
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from random import Random
from typing import Any

from msgspec.structs import replace

from swotup.errors import UserError
from swotup.model.notes import Formula, Plot
from swotup.solver.exercise import DECIMALS, Exercise, Mistake
from swotup.solver.expression.evaluator import Budget, TooMuchWork, Undefined, evaluate
from swotup.solver.expression.syntax import is_numeral, substitute
from swotup.solver.formatting import EXACT, cells, markdown_form, shape_of, typed_form
from swotup.solver.formula.givens import MAX_ENTRIES, EmptyRange, draw_given, to_array, to_lists
from swotup.solver.formula.placeholders import fill, unfilled
from swotup.solver.tolerance import ASTRONOMICAL, agrees, parse_tolerance, too_close

ANSWER = "answer"
MAX_DRAWS = 20_000
MAX_CANDIDATES = 30
DRAWS_FOR_WHOLENESS = 12
WORK = 300_000
"""The budget for drawing one card: about a second at most."""
WORK_FOR_FAIRNESS = 20_000
"""The budget for seeking a fairer draw, once there is a usable one."""


class UnmetCondition(UserError):
    """These numbers fail a `require`."""


@contextmanager
def _errors_named(key: str) -> Iterator[None]:
    """Prefixes any UserError with the key of the card that it concerns."""
    try:
        yield
    except UserError as error:
        raise type(error)(f"{key}: {error}") from None


class FormulaValues:
    """A formula card, worked out for one set of inputs."""

    def __init__(self, note: Formula, given: dict[str, Any], budget: Budget) -> None:
        self.note, self.given, self._budget = note, given, budget
        self._tolerance = parse_tolerance(note.tolerance)
        self._inputs = {name: to_array(value) for name, value in given.items()}
        self._exact = {*given, *(name for name, step in note.steps.items() if is_numeral(step))}
        """The inputs and constants, which nobody rounds."""
        self._names = self._run_steps(lambda value: value, note.require)
        with _errors_named("formula"):
            self.value = to_lists(self._evaluate(note.formula, self._names))
            if len(cells(self.value)) > MAX_ENTRIES:
                raise UserError(f"an answer holds at most {MAX_ENTRIES} entries.")
        self._names.setdefault(ANSWER, to_array(self.value))
        self.mistake_values = [self._mistake_value(rule.formula) for rule in note.mistakes]
        """The value of each mistake, or None where it cannot be told from the answer."""

    def survives_rounding(self) -> bool:
        """Returns whether rounding each step to three decimals still gives a correct answer."""
        try:
            names = self._run_steps(lambda x: evaluate(f"round(x, {DECIMALS})", {"x": x}), ())
            rounded = self._evaluate(self.note.formula, names)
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

    def filled(self, text: str) -> str:
        """Returns the text with these values in its `{{name}}` placeholders."""
        return fill(text, self._names, self._exact, self._budget)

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
            plot=note.plot and self._plot(note.plot),
            draw={"given": self.given},
        )

    def _evaluate(self, source: str, names: Mapping[str, Any]) -> Any:
        return evaluate(source, names, budget=self._budget)

    def _run_steps(
        self, carried: Callable[[Any], Any], conditions: tuple[str, ...]
    ) -> dict[str, Any]:
        """Returns the inputs and steps by name. Unmet conditions are raised before bad steps."""
        names, failure = dict(self._inputs), None
        for name, source in self.note.steps.items():
            try:
                with _errors_named(f"steps: {name}"):
                    value = self._evaluate(source, names)
                    names[name] = value if name in self._exact else carried(value)
            except Undefined as error:
                names[name], failure = float("nan"), failure or error
        for condition in conditions:
            with _errors_named("require"):
                truths = evaluate(condition, names, nan_if_undefined=True, budget=self._budget)
            if not all(abs(truth) > 0 for truth in cells(to_lists(truths))):
                raise UnmetCondition(condition)
        if failure:
            raise failure
        return names

    def _mistake_value(self, source: str) -> Any:
        """Returns a mistake's value, or None if it is undefined or too close to the answer."""
        try:
            with _errors_named("mistakes"):
                value = to_lists(self._evaluate(source, self._names))
        except Undefined:
            return None
        typable = shape_of(value) == shape_of(self.value)
        return value if typable and not too_close(self.value, value, self._tolerance) else None

    def _shown(self, decimals: int) -> dict[str, str]:
        return {
            name: typed_form(to_lists(value), EXACT if name in self._exact else decimals)
            for name, value in self._names.items()
            if getattr(value, "size", 1) <= MAX_ENTRIES
        }

    def _step_text(self, name: str, source: str, shown: Mapping[str, str]) -> str:
        """Writes one step as its formula, the numbers substituted, and the result."""
        value = to_lists(self._names[name]) if name else self.value
        source = " ".join(source.split())
        if name in self._exact:
            return f"`{name}` = {source}"
        result = markdown_form(value) if len(cells(value)) <= MAX_ENTRIES else "…"
        numbers = substitute(source, shown)
        forms = dict.fromkeys((source, numbers if len(numbers) <= 200 else source))
        sides = [f"`{form}`" for form in forms if form != result]
        return " = ".join([f"`{name}`" if name else "Answer", *sides, result]).strip()

    def _plot(self, plot: Plot) -> Plot:
        shown = {name: f"({text})" for name, text in self._shown(EXACT).items() if name != "x"}
        curves = (
            replace(curve, label=self.filled(curve.label), formula=substitute(curve.formula, shown))
            for curve in plot.curves
        )
        return replace(plot, curves=tuple(curves))


def draw_inputs(note: Formula, rng: Random, budget: Budget) -> dict[str, Any]:
    """Draws each of the card's `given` inputs, in order."""
    given = {}
    names: dict[str, Any] = {}
    for name, how in note.given.items():
        with _errors_named(f"given: {name}"):
            given[name] = draw_given(how, names, rng, budget)
            names[name] = to_array(given[name])
    return given


def draw(note: Formula, rng: Random) -> FormulaValues:
    """Returns the first fair draw of a card, or the best one if it allows none."""
    budget = Budget(WORK)
    candidates: list[tuple[tuple[bool, int], FormulaValues]] = []
    failure: UserError | None = None
    for _ in range(MAX_DRAWS if note.given else 1):
        try:
            budget.spend(10)
            values = FormulaValues(note, draw_inputs(note, rng, budget), budget)
            faults = (not values.survives_rounding(), values.mistake_values.count(None))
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


def is_always_whole(note: Formula) -> bool:
    """Returns whether sample draws all have whole answers.

    The draw being asked is not consulted, so the instruction gives nothing away.
    """
    rng, budget = Random(0), Budget(WORK_FOR_FAIRNESS)
    for _ in range(DRAWS_FOR_WHOLENESS):
        with suppress(UserError):
            if not FormulaValues(note, draw_inputs(note, rng, budget), budget).is_whole():
                return False
    return True


def redraw(note: Formula, drawn: Mapping[str, Any]) -> FormulaValues:
    """Rebuilds a card's values from an exercise's saved `draw`."""
    given = drawn.get("given")
    if not isinstance(given, dict) or given.keys() != note.given.keys():
        raise UserError("the card has changed since these numbers were drawn.")
    return FormulaValues(replace(note, require=()), given, Budget(WORK))
