"""Writes a formula's tree as LaTeX, with the brackets that show how it was read."""

import ast
import re

from swotup.solver.algebra.names import ACCENTS, TRIGONOMETRIC

_SUM, _PRODUCT, _POWER, _ATOM = range(4)
_TEMPLATES = {
    "sqrt": r"\sqrt{%s}",
    "cbrt": r"\sqrt[3]{%s}",
    "abs": r"\left|%s\right|",
    "floor": r"\left\lfloor %s\right\rfloor ",
    "ceil": r"\left\lceil %s\right\rceil ",
    "choose": r"\binom{%s}{%s}",
}
_POSTFIX = {"factorial": "!", "radians": "°", "percent": r"\%"}
_HEADS = {"log": r"\ln", "log2": r"\log_{2}", "log10": r"\log_{10}", "normal_cdf": "Φ"}


def to_latex(tree: ast.expr, least: int = _SUM) -> str:
    """Returns the tree as LaTeX, in brackets if it binds less tightly than `least`."""
    text, binding = _written(tree)
    return text if binding >= least else _bracketed(text)


def _bracketed(text: str) -> str:
    return rf"\left({text}\right)"


def _written(tree: ast.expr) -> tuple[str, int]:
    """Returns the tree as LaTeX, and how tightly that binds."""
    match tree:
        case ast.Constant(float(value)):
            digits, _, power = f"{value:.15g}".partition("e")
            return (rf"{digits}\times 10^{{{int(power)}}}", _PRODUCT) if power else (digits, _ATOM)
        case ast.Name(name):
            return _name(name), _ATOM
        case ast.Compare(left, _, [right]):
            return f"{to_latex(left)} = {to_latex(right)}", _SUM
        case ast.UnaryOp(_, operand):
            return f"-{_term(operand)}", _PRODUCT
        case ast.BinOp(left, ast.Add() | ast.Sub() as op, right):
            return (
                f"{to_latex(left)} {'+' if isinstance(op, ast.Add) else '-'} {_term(right)}",
                _SUM,
            )
        case ast.BinOp(left, ast.Mult(), right):
            first, second = to_latex(left, _PRODUCT), _term(right)
            # Side by side, 2 and 3 would be 23, and 2 and a half would be a mixed number.
            needs_dot = re.match(r"[0-9]|\\frac", second) or _has_word(left) or _has_word(right)
            needs_dot = needs_dot or first.endswith("|")
            return (rf"{first} \cdot {second}" if needs_dot else f"{first} {second}"), _PRODUCT
        case ast.BinOp(left, ast.Div(), right):
            return rf"\frac{{{to_latex(left)}}}{{{to_latex(right)}}}", _PRODUCT
        case ast.BinOp(
            ast.Call(ast.Name(name), [angle]), ast.Pow(), ast.Constant(2 | 3 | 4 as n)
        ) if name in TRIGONOMETRIC:
            return rf"\{name}^{{{n:g}}}{_bracketed(to_latex(angle))}", _POWER
        case ast.BinOp(left, ast.Pow(), right):
            return f"{to_latex(left, _ATOM)}^{{{to_latex(right)}}}", _POWER
        case ast.Call(ast.Name(name), arguments):
            return _call(name, arguments)
    raise AssertionError(tree)


def _term(tree: ast.expr) -> str:
    """Returns what follows a sign, where a second sign needs brackets."""
    text = to_latex(tree, _PRODUCT)
    return _bracketed(text) if text.startswith("-") else text


def _call(name: str, arguments: list[ast.expr]) -> tuple[str, int]:
    if name in _POSTFIX:
        return to_latex(arguments[0], _ATOM) + _POSTFIX[name], _POWER
    written = tuple(map(to_latex, arguments))
    if name in _TEMPLATES:
        return _TEMPLATES[name] % written, _POWER if name.endswith("rt") else _ATOM
    if name == "log" and len(written) == 2:
        return rf"\log_{{{written[1]}}}{_bracketed(written[0])}", _POWER
    head = _HEADS.get(name) or rf"\operatorname{{{re.sub('^a', 'arc', name)}}}"
    return head + _bracketed(", ".join(written)), _POWER


def _name(name: str) -> str:
    stem = name.rstrip("'")
    base, _, subscript = stem.partition("_")
    text = base if len(base) == 1 else rf"\text{{{base}}}"
    if subscript in ACCENTS.values():
        text = rf"\{subscript}{{{text}}}"
    elif subscript:
        text += f"_{{{subscript.replace('_', ',')}}}"
    return text if stem == name else f"{{{text}{name.removeprefix(stem)}}}"


def _has_word(tree: ast.expr) -> bool:
    """Returns whether a factor starts or ends with a name of several letters."""
    if isinstance(tree, ast.BinOp) and isinstance(tree.op, ast.Mult | ast.Pow):
        return _has_word(tree.left) or _has_word(tree.right)
    return isinstance(tree, ast.Name) and len(tree.id.rstrip("'").partition("_")[0]) > 1
