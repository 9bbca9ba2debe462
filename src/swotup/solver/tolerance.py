"""How far a typed number may lie from the answer: by the standard rule, or by a card's own."""

from collections.abc import Callable

from swotup.errors import UserError
from swotup.solver.exercise import NOISE, tolerance
from swotup.solver.expression.evaluator import Budget, evaluate

type Leeway = Callable[[float], float]

ASTRONOMICAL = 1e12


def standard(answer: float) -> float:
    """The solver's rule, except that 1.6e-19 is not zero, and 6.022e23 is no count."""
    if isinstance(answer, float):
        if 0 < abs(answer) < NOISE:
            return 0.05 * abs(answer)
        if abs(answer) >= ASTRONOMICAL:
            return 0.001 * abs(answer)
    return tolerance(answer)


def leeway(written: str) -> Leeway:
    """The rule for a card's `tolerance`: an amount, a percentage of the answer, or nothing."""
    text = written.replace("+/-", "").replace("+-", "").strip("± ")
    if not text:
        return standard
    try:
        amount = evaluate(text.removesuffix("%").replace(",", "."), budget=Budget(10))
    except UserError:
        amount = None
    if not isinstance(amount, float) or amount < 0:
        raise UserError(f'"{written}" is no tolerance. Write an amount, such as 0.05, or 2%.')
    if text.endswith("%"):
        return lambda answer: abs(answer) * amount / 100
    return lambda answer: amount
