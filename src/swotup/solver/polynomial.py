"""Polynomials: read from a formula, differentiated exactly, and written out."""

import ast
import re
from functools import lru_cache
from typing import Any, NamedTuple

from swotup.errors import UserError
from swotup.solver.expression.syntax import names_in, parse
from swotup.solver.notation import number
from swotup.solver.solution import GIVEN_DECIMALS, LARGEST, need

MAX_DEGREE = 8
MAX_VARIABLES = 3

type Coefficients = dict[tuple[int, ...], float]
"""Each term's coefficient, under its variables' exponents."""

_NO_POLYNOMIAL = "f must be a polynomial, such as w^2-4w+1 or x^2+3*x*y."
_TOO_HIGH = f"f has a degree above {MAX_DEGREE}."


class Polynomial(NamedTuple):
    variables: tuple[str, ...]
    terms: Coefficients

    def __call__(self, point: Any) -> Any:
        value = 0.0 * point[0]  # an array for an array of points, even if f is constant
        for powers, term in self.terms.items():
            for coordinate, power in zip(point, powers, strict=True):
                term = term * coordinate**power
            value = value + term
        return value

    def derivative(self, by: int) -> Polynomial:
        """Returns the partial derivative by the variable at index `by`."""
        terms = {
            (*powers[:by], powers[by] - 1, *powers[by + 1 :]): coefficient * powers[by]
            for powers, coefficient in self.terms.items()
            if powers[by]
        }
        return Polynomial(self.variables, terms)

    def symbols(self) -> list[str]:
        """Returns the variables' names in LaTeX."""
        spelt = (re.sub(r"^(theta|beta)", r"\\\1", name) for name in self.variables)
        return [re.sub(r"_?(\d+)$", r"_{\1}", name) for name in spelt]

    def latex(self) -> str:
        text, symbols = "", self.symbols()
        for powers in sorted(self.terms, key=lambda powers: (sum(powers), powers), reverse=True):
            size = abs(self.terms[powers])
            factors = [
                name if power == 1 else f"{name}^{power}"
                for name, power in zip(symbols, powers, strict=True)
                if power
            ]
            if size != 1 or not factors:
                factors.insert(0, number(size, True, GIVEN_DECIMALS))
            plus, minus = (" + ", " - ") if text else ("", "-")
            text += (minus if self.terms[powers] < 0 else plus) + " ".join(factors)
        return text or "0"


@lru_cache(maxsize=512)
def parse_polynomial(source: str) -> Polynomial:
    """Parses a formula into a polynomial, with its variables in alphabetical order."""
    try:
        variables = tuple(sorted(names_in(source)))
    except UserError as error:
        raise UserError(f"f: {error}") from None
    need(0 < len(variables) <= MAX_VARIABLES, f"f needs 1 to {MAX_VARIABLES} variables.")
    for name in variables:
        need(
            re.fullmatch(r"(theta|beta|[^\W\de_])_?[0-9]*", name),
            f'f: "{name}" is no variable. Use single letters or w1, w2, and write xy as x*y.',
        )
    terms = _expand(parse(source), variables)
    need(all(abs(size) < LARGEST for size in terms.values()), "f has a coefficient too large.")
    return Polynomial(variables, {powers: size for powers, size in terms.items() if size})


def _expand(node: ast.expr, variables: tuple[str, ...]) -> Coefficients:
    """Multiplies out a syntax tree into terms."""
    constant = (0,) * len(variables)
    match node:
        case ast.Constant(float(value)):
            return {constant: value}
        case ast.Name(name):
            return {tuple(int(name == variable) for variable in variables): 1.0}
        case ast.UnaryOp(ast.UAdd() | ast.USub() as sign, operand):
            factor = -1.0 if isinstance(sign, ast.USub) else 1.0
            return _product({constant: factor}, _expand(operand, variables))
        case ast.BinOp(left, operator, right):
            return _combine(_expand(left, variables), operator, _expand(right, variables), constant)
    raise UserError(_NO_POLYNOMIAL)


def _combine(
    left: Coefficients, operator: ast.operator, right: Coefficients, constant: tuple[int, ...]
) -> Coefficients:
    scalar = right[constant] if list(right) == [constant] else None
    match operator:
        case ast.Add() | ast.Sub():
            sign = -1 if isinstance(operator, ast.Sub) else 1
            return {key: left.get(key, 0) + sign * right.get(key, 0) for key in left | right}
        case ast.Mult():
            return _product(left, right)
        case ast.Div() if scalar is not None:
            need(scalar, "f divides by zero.")
            return _product(left, {constant: 1 / scalar})
        case ast.Pow() if scalar is not None and scalar >= 0 and scalar % 1 == 0:
            need(scalar <= MAX_DEGREE, _TOO_HIGH)
            terms = {constant: 1.0}
            for _ in range(int(scalar)):
                terms = _product(terms, left)
            return terms
    raise UserError(_NO_POLYNOMIAL)


def _product(left: Coefficients, right: Coefficients) -> Coefficients:
    need(max(map(sum, left)) + max(map(sum, right)) <= MAX_DEGREE, _TOO_HIGH)
    terms: Coefficients = {}
    for first, a in left.items():
        for second, b in right.items():
            powers = tuple(i + j for i, j in zip(first, second, strict=True))
            terms[powers] = terms.get(powers, 0) + a * b
    return terms
