"""The named values of one draw, and the texts, plots and steps that show them."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import Any

from msgspec.structs import replace

from swotup.errors import UserError
from swotup.model.notes import Plot
from swotup.solver.exercise import DECIMALS
from swotup.solver.expression.evaluator import Budget, Undefined, evaluate
from swotup.solver.expression.syntax import is_numeral, substitute
from swotup.solver.formatting import EXACT, cells, typed_form
from swotup.solver.formula.givens import MAX_ENTRIES, to_array, to_lists
from swotup.solver.formula.placeholders import fill, fill_source


class UnmetCondition(UserError):
    """These numbers fail a `require`."""


@contextmanager
def errors_named(key: str) -> Iterator[None]:
    """Prefixes any UserError with the key of the card that it concerns."""
    try:
        yield
    except UserError as error:
        raise type(error)(f"{key}: {error}") from None


class Scope:
    """Inputs, and the steps worked out from them. `earlier` holds the results of earlier parts."""

    def __init__(
        self,
        given: Mapping[str, Any],
        budget: Budget,
        earlier: Mapping[str, Any] = frozendict(),
        steps: Mapping[str, str] = frozendict(),
        require: Iterable[str] = (),
    ) -> None:
        self.given, self.earlier, self._steps, self._budget = given, earlier, steps, budget
        self.exact = {*given, *(name for name, step in steps.items() if is_numeral(step))}
        """The inputs and constants, which nobody rounds."""
        self.names = self._run_steps(lambda value: value, require)

    def filled(self, text: str) -> str:
        """Returns the text with these values in its `{{name}}` placeholders."""
        return fill(text, self.names, self.exact, self._budget)

    def filled_source(self, source: str) -> str:
        """Returns a formula or a number with these values, unrounded, in its placeholders."""
        return fill_source(source, self.names, self._budget)

    def plot(self, plot: Plot) -> Plot:
        """Returns the plot with these values in its curves."""
        shown = {name: f"({text})" for name, text in self._shown(EXACT).items() if name != "x"}
        curves = (
            replace(curve, label=self.filled(curve.label), formula=substitute(curve.formula, shown))
            for curve in plot.curves
        )
        return replace(plot, curves=tuple(curves))

    def _evaluate(self, source: str, names: Mapping[str, Any]) -> Any:
        return evaluate(source, names, budget=self._budget)

    def _rounded_names(self) -> dict[str, Any]:
        """Returns the values that a student gets by rounding each to three decimals."""
        return self._run_steps(lambda x: evaluate(f"round(x, {DECIMALS})", {"x": x}), ())

    def _run_steps(
        self, carried: Callable[[Any], Any], conditions: Iterable[str]
    ) -> dict[str, Any]:
        """Returns the inputs and steps by name. Unmet conditions are raised before bad steps."""
        names = {name: to_array(value) for name, value in self.given.items()}
        names |= {name: carried(to_array(value)) for name, value in self.earlier.items()}
        failure = None
        for name, source in self._steps.items():
            try:
                with errors_named(f"steps: {name}"):
                    value = self._evaluate(source, names)
                    names[name] = value if name in self.exact else carried(value)
            except Undefined as error:
                names[name], failure = float("nan"), failure or error
        for condition in conditions:
            with errors_named("require"):
                truths = evaluate(condition, names, nan_if_undefined=True, budget=self._budget)
            if not all(abs(truth) > 0 for truth in cells(to_lists(truths))):
                raise UnmetCondition(condition)
        if failure:
            raise failure
        return names

    def _shown(self, decimals: int) -> dict[str, str]:
        return {
            name: typed_form(to_lists(value), EXACT if name in self.exact else decimals)
            for name, value in self.names.items()
            if getattr(value, "size", 1) <= MAX_ENTRIES
        }
