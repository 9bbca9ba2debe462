"""The form in which a formula is written, which its values cannot show."""

import ast
from collections import Counter
from collections.abc import Hashable


def form_of(tree: ast.expr) -> Hashable:
    """Returns a key that is the same for formulas that differ only in order and brackets."""
    if isinstance(tree, ast.Compare):
        return frozenset(map(form_of, (tree.left, *tree.comparators)))
    return frozenset(_terms(tree, 1).items())


def _terms(tree: ast.expr, sign: int) -> Counter[Hashable]:
    match tree:
        case ast.BinOp(left, ast.Add(), right):
            return _terms(left, sign) + _terms(right, sign)
        case ast.BinOp(left, ast.Sub(), right):
            return _terms(left, sign) + _terms(right, -sign)
    factors = _factors(tree, 1)
    signs = factors.pop("-", 0)
    return Counter([(-sign if signs % 2 else sign, frozenset(factors.items()))])


def _factors(tree: ast.expr, side: int) -> Counter[Hashable]:
    """Counts the factors above (`side` 1) and below (-1) the line, so that x*x is x^2."""
    key: Hashable
    match tree:
        case ast.UnaryOp(_, operand):
            return _factors(operand, side) + Counter("-")
        case ast.BinOp(left, ast.Mult(), right):
            return _factors(left, side) + _factors(right, side)
        case ast.BinOp(left, ast.Div(), right):
            return _factors(left, side) + _factors(right, -side)
        case ast.BinOp(base, ast.Pow(), ast.Constant(float(power))) if power.is_integer():
            if isinstance(base, ast.Name) or _is_sum(base):
                return Counter(dict.fromkeys(_factors(base, side), int(power)))
            key = ("power", form_of(base), power)
        case ast.BinOp(base, ast.Pow(), exponent):
            key = ("power", form_of(base), form_of(exponent))
        case ast.BinOp():
            key = form_of(tree)
        case ast.Call(ast.Name(name), arguments):
            key = (name, *map(form_of, arguments))
        case ast.Constant(1.0):
            return Counter()
        case _:
            key = ast.unparse(tree)
    return Counter([(side, key)])


def _is_sum(tree: ast.expr) -> bool:
    return isinstance(tree, ast.BinOp) and isinstance(tree.op, ast.Add | ast.Sub)
