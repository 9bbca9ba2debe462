"""How a calculation is declared."""

import inspect
import re
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

import numpy as np

from swotup.errors import UserError
from swotup.model.notes import YamlValue
from swotup.solver.inputs import Input, closest
from swotup.solver.notation import fill
from swotup.solver.sampler import Sampler
from swotup.solver.solution import MissingInput, WorkedSolution, required

type Drawn = dict[str, Any]

ALIASES = {"lambda": "lam", "λ": "lam", "α": "alpha", "θ": "theta", "epsilon": "eps"}


class Calculation(NamedTuple):
    name: str
    summary: str
    inputs: dict[str, Input]
    settings: dict[str, Input]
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
        known = self.inputs | self.settings if card else self.inputs
        values = {}
        for key, tree in typed.items():
            name = closest(ALIASES.get(key.lower(), key), known, "input")
            if name in values:
                raise UserError(f"{name} is given twice. Keep one.")
            try:
                values[name] = known[name].read(tree)
            except UserError as error:
                raise UserError(f"{name}: {error}") from None
        return values

    def work(self, values: Drawn, *, rounding: bool = False) -> WorkedSolution:
        required(**{name: values.get(name) for name in self.inputs if name not in self.defaults})
        working = WorkedSolution(rounding=rounding)
        # A wrong method may well divide by zero; the sheet checks every value that it shows.
        with np.errstate(all="ignore"):
            self.calculate(working, **{k: self.inputs[k].load(v) for k, v in values.items()})
        if not working.answers:
            raise MissingInput("these inputs are too few for any answer.")
        return working

    def wanted(self, ask: str, values: Drawn) -> str:
        known = self.defaults | values
        return re.sub(r"<(\w+)>", lambda name: fill("@", known[name[1]]), self.asks[ask])

    def describe(self, name: str) -> str:
        """What an input is, and what holds when it is left out."""
        default = self.defaults.get(name)
        return self.inputs[name].about + ("" if default is None else f" (default {default})")


CALCULATIONS_BY_NAME: dict[str, Calculation] = {}


def calculation(
    draw: Callable[[Sampler], Drawn], *examples: str, asks: dict[str, str], **declared: Input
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
