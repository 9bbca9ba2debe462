"""The `Calculation` type, and the `@calculation` decorator that declares one."""

import inspect
import re
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

import numpy as np

from swotup.errors import UserError
from swotup.model.notes import YamlValue
from swotup.solver.inputs import InputSpec, resolve_name
from swotup.solver.notation import fill
from swotup.solver.sampler import Sampler
from swotup.solver.solution import MissingInput, WorkedSolution, required

type Drawn = dict[str, Any]

ALIASES = {"lambda": "lam", "λ": "lam", "α": "alpha", "θ": "theta", "epsilon": "eps"}


class Calculation(NamedTuple):
    name: str
    summary: str
    inputs: dict[str, InputSpec]
    settings: dict[str, InputSpec]
    """What a card may fix besides the inputs, to shape its draws."""
    defaults: dict[str, Any]
    """Of the inputs that may be left out."""
    asks: dict[str, str]
    """Each answer's name, and the words that follow "Find", where <name> stands for an input.

    The main answer comes first.
    """
    examples: tuple[str, ...]
    draw: Callable[[Sampler], Drawn]
    calculate: Callable[..., None]

    def read(self, typed: Mapping[str, YamlValue], *, card: bool = False) -> Drawn:
        """Parses and checks typed inputs. With `card`, settings are accepted too."""
        known = self.inputs | self.settings if card else self.inputs
        values = {}
        for key, tree in typed.items():
            name = resolve_name(ALIASES.get(key.lower(), key), known, "input")
            if name in values:
                raise UserError(f"{name} is given twice. Keep one.")
            try:
                values[name] = known[name].read(tree)
            except UserError as error:
                raise UserError(f"{name}: {error}") from None
        return values

    def work(self, values: Drawn, *, rounding: bool = False) -> WorkedSolution:
        """Runs the calculation on parsed inputs, and returns its worked solution."""
        required(**{name: values.get(name) for name in self.inputs if name not in self.defaults})
        solution = WorkedSolution(rounding=rounding)
        # A wrong method may well divide by zero; the solution checks every value that it shows.
        with np.errstate(all="ignore"):
            self.calculate(solution, **{k: self.inputs[k].load(v) for k, v in values.items()})
        if not solution.answers:
            raise MissingInput("these inputs are too few for any answer.")
        return solution

    def wanted(self, ask: str, values: Drawn) -> str:
        """Returns the words that follow "Find" for an ask, with the inputs filled in."""
        known = self.defaults | values
        return re.sub(r"<(\w+)>", lambda name: fill("@", known[name[1]]), self.asks[ask])

    def describe(self, name: str) -> str:
        """Returns the description of an input, with its default if it has one."""
        default = self.defaults.get(name)
        return self.inputs[name].about + ("" if default is None else f" (default {default})")


CALCULATIONS_BY_NAME: dict[str, Calculation] = {}


def calculation(
    draw: Callable[[Sampler], Drawn], *examples: str, asks: dict[str, str], **declared: InputSpec
) -> Callable[[Callable[..., None]], Calculation]:
    """Declares a calculation. Its function gives it its name, summary and default inputs.

    What is declared here but is no parameter of the function is a setting, for `draw` alone.
    """

    def declare(calculate: Callable[..., None]) -> Calculation:
        name = calculate.__name__.replace("_", "-")
        parameters = inspect.signature(calculate).parameters
        inputs = {key: one for key, one in declared.items() if key in parameters}
        settings = {key: one for key, one in declared.items() if key not in parameters}
        defaults = {key: p.default for key, p in parameters.items() if p.default is not p.empty}
        summary = calculate.__doc__ or ""
        CALCULATIONS_BY_NAME[name] = Calculation(
            name, summary, inputs, settings, defaults, asks, examples, draw, calculate
        )
        return CALCULATIONS_BY_NAME[name]

    return declare
