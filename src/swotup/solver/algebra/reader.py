"""Reads a formula or an equation, as written by hand, into a tree that the evaluator takes."""

import ast
import math
import re
from collections.abc import Iterator

from swotup.errors import UserError
from swotup.solver.algebra.names import TRIGONOMETRIC, Token, TokenKind, Vocabulary, plain_spelling

MAX_CHARACTERS = 500
MAX_TOKENS = 250
MAX_DEPTH = 20

WORD = re.compile(r"[^\W\d_](?:\w|(?<=[0-9])\.(?=[0-9]))*'*")
_DECIMAL = re.compile(r"(?:[0-9]+\.?[0-9]*|\.[0-9]+)(?:([eE])[-+]?[0-9]+)?")
_REWRITES = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"\\(?:left|right|mathrm|operatorname|[,;! ()\[\]])|[$`]|\b(?:np|numpy|math)\.", " "),
        (r"\\(?:cdot|times)", "*"),
        (r"\\(?:var(?=epsilon|phi|theta))?|%(?=pi\b|e\b)", " "),
        (r"\*\*", "^"),
        (r"==|:=", "="),
        (r"(?<![A-Za-z])C(?=\([^(),]+,)", " choose"),
        (r"(\w+) choose (\w+)", r"choose(\1, \2)"),
        (r"[.;]\s*$", ""),
    )
]
_DECIMAL_COMMA = re.compile(r"(?<=[0-9]),(?=[0-9])(?![0-9]{3}\b)")
_BRACKETS = {"(": ")", "[": "]", "{": "}"}
_POSTFIX = {"!": "factorial", "°": "radians", "%": "percent"}
_ARGUMENT_COUNTS = {"choose": (2,), "log": (1, 2), "max": range(2, 9), "min": range(2, 9)}
_END = Token(TokenKind.SIGN, "")


def tidy(text: str) -> str:
    """Returns the text in keyboard signs, without the markup of LaTeX or Python."""
    if len(text) > MAX_CHARACTERS:
        raise UserError(f"that is too long. A formula holds at most {MAX_CHARACTERS} characters.")
    text = plain_spelling(text)
    for pattern, replacement in _REWRITES:
        text = pattern.sub(replacement, text)
    return text.strip()


def read(text: str, vocabulary: Vocabulary, *, grouping: bool = False) -> ast.expr:
    """Returns the tree of a tidy formula, which is an `ast.Compare` for an equation.

    With `grouping`, it gives what may have been meant by `1/2a`, `e^2x` and `√2x`: 2a as one term.
    """
    tokens = list(_tokens(text, vocabulary))
    if any(token.text in _ARGUMENT_COUNTS for token in tokens) or not _DECIMAL_COMMA.search(text):
        return _FormulaParser(tokens, grouping).whole()
    return read(_DECIMAL_COMMA.sub(".", text), vocabulary, grouping=grouping)


def call(function: str, *arguments: ast.expr) -> ast.Call:
    return ast.Call(ast.Name(function), list(arguments))


def variables_in(tree: ast.expr) -> list[str]:
    """Returns the names that a tree reads, with e and π, but without the functions it calls."""
    match tree:
        case ast.Name(name):
            return [name]
        case ast.BinOp(left, _, right) | ast.Compare(left, _, [right]):
            operands = [left, right]
        case ast.UnaryOp(_, operand):
            operands = [operand]
        case ast.Call(_, arguments):
            operands = arguments
        case _:
            operands = []
    return list(dict.fromkeys(name for operand in operands for name in variables_in(operand)))


def functions_in(tree: ast.expr) -> set[str]:
    callees = (node.func for node in ast.walk(tree) if isinstance(node, ast.Call))
    return {callee.id for callee in callees if isinstance(callee, ast.Name)}


def _tokens(text: str, vocabulary: Vocabulary) -> Iterator[Token]:
    place = 0
    while place < len(text):
        spaced, piece = text[place - 1 : place].isspace(), text[place]
        if number := _DECIMAL.match(text, place):
            # On a card with a variable e, 2e+1 is a sum.
            is_sum = number[1] in vocabulary.variables and re.search("[-+]", number[0])
            piece = text[place : number.start(1)] if is_sum else number[0]
            yield Token(TokenKind.NUMBER, piece, spaced)
        elif word := WORD.match(text, place):
            piece = word[0]
            if not (tokens := vocabulary.split(piece)):
                raise UserError(f'"{piece}" cannot be read as a name.')
            yield tokens[0]._replace(spaced=spaced)
            yield from tokens[1:]
        elif not piece.isspace():
            yield Token(TokenKind.SIGN, piece, spaced)
        place += len(piece)


class _FormulaParser:
    """A recursive-descent parser. Most methods read the part that they are named after."""

    def __init__(self, tokens: list[Token], grouping: bool) -> None:
        if len(tokens) > MAX_TOKENS:
            raise UserError(f"that is too long. A formula holds at most {MAX_TOKENS} symbols.")
        self.tokens = [_END, *reversed(tokens)]
        self.grouping = grouping
        self.closers: list[str] = []
        self.depth = 0

    @property
    def next(self) -> Token:
        return self.tokens[-1]

    def accept(self, *signs: str) -> str:
        return self.tokens.pop().text if self.next.text in signs else ""

    def unexpected(self) -> UserError:
        sign = self.next.text
        if sign in _BRACKETS.values() or (not sign and self.closers):
            return UserError("the brackets do not match, or something is missing inside them.")
        if not sign:
            return UserError("the formula is not complete.")
        if sign in "<>":
            return UserError("an inequality cannot be marked. Write a formula or an equation.")
        return UserError(f"{sign!r} has no meaning here.")

    def whole(self) -> ast.expr:
        tree = self.sum()
        if self.accept("="):
            tree = ast.Compare(tree, [ast.Eq()], [self.sum()])
        if self.next is not _END:
            raise self.unexpected()
        return tree

    def sum(self) -> ast.expr:
        tree = self.product()
        while sign := self.accept("+", "-"):
            tree = ast.BinOp(tree, ast.Add() if sign == "+" else ast.Sub(), self.product())
        return tree

    def product(self) -> ast.expr:
        tree = self.factor()
        while True:
            if self.accept("/"):
                # Nobody means (h/m)v by h/mv, but 1/2x is written for both of its readings.
                is_one_term = self.grouping or self.next.kind is TokenKind.NAME
                divisor = self.factor()
                tree = ast.BinOp(tree, ast.Div(), self.joined(divisor) if is_one_term else divisor)
            elif self.accept("*") or self.starts_factor():
                tree = ast.BinOp(tree, ast.Mult(), self.factor())
            else:
                return tree

    def starts_factor(self) -> bool:
        if self.next.text == "|":
            return self.closers[-1:] != ["|"]
        return self.next.kind is not TokenKind.SIGN or self.next.text in _BRACKETS

    def joined(self, tree: ast.expr, *, across_spaces: bool = False) -> ast.expr:
        """Returns the tree times the names that follow it at once."""
        while self.next.kind is TokenKind.NAME and (across_spaces or not self.next.spaced):
            tree = ast.BinOp(tree, ast.Mult(), self.factor())
        return tree

    def factor(self) -> ast.expr:
        self.depth += 1
        if self.depth > MAX_DEPTH:
            raise UserError(f"a formula nests at most {MAX_DEPTH} deep.")
        if sign := self.accept("+", "-"):
            tree = self.factor() if sign == "+" else ast.UnaryOp(ast.USub(), self.factor())
        else:
            tree = self.atom()
            if sign := self.accept(*_POSTFIX):
                tree = call(_POSTFIX[sign], tree)
            if self.accept("^"):
                is_exponential = isinstance(tree, ast.Name) and tree.id == "e"
                may_group = self.grouping and is_exponential and self.next.text not in _BRACKETS
                exponent = self.factor()
                tree = ast.BinOp(tree, ast.Pow(), self.joined(exponent) if may_group else exponent)
        self.depth -= 1
        return tree

    def atom(self) -> ast.expr:
        kind, text, _ = self.next
        if text == "|":
            return call("abs", *self.bracketed())
        if kind is TokenKind.SIGN:
            return self.bracketed()[0]
        self.tokens.pop()
        if kind is TokenKind.NAME:
            return ast.Name(text)
        if kind is TokenKind.FUNCTION:
            return self.function(text)
        if self.next.kind is TokenKind.NUMBER:
            raise UserError(f'a sign is missing between "{text}" and "{self.next.text}".')
        value = float(text)
        if math.isinf(value) or (not value and re.match(r"[0.]*[1-9]", text)):
            raise UserError("a number is too large or too small.")
        return ast.Constant(value)

    def bracketed(self, *, commas: bool = False) -> list[ast.expr]:
        if not (opener := self.accept(*_BRACKETS, "|")):
            raise self.unexpected()
        self.closers.append(_BRACKETS.get(opener, "|"))
        items = [self.sum()]
        while commas and self.accept(","):
            items.append(self.sum())
        if not self.accept(self.closers[-1]):
            raise self.unexpected()
        self.closers.pop()
        return items

    def function(self, name: str) -> ast.expr:
        if name == "frac":
            return ast.BinOp(self.bracketed()[0], ast.Div(), self.bracketed()[0])
        if name == "sqrt" and self.next.text == "[":
            [inside] = self.bracketed()
            if self.next.text != "{":
                return call(name, inside)
            degree = ast.BinOp(ast.Constant(1.0), ast.Div(), inside)
            return ast.BinOp(self.bracketed()[0], ast.Pow(), degree)
        base = [self.script()] if name == "log_" else []
        power = self.script() if self.accept("^") else None
        if power and name in TRIGONOMETRIC and ast.unparse(power) == "-1.0":
            name, power = f"a{name}", None
        name = name.removesuffix("_")
        arguments = self.arguments(name) + base
        if len(arguments) not in _ARGUMENT_COUNTS.get(name, (1,)):
            raise UserError(f"the function {name} was given the wrong number of values.")
        tree = call(name, *arguments)
        return ast.BinOp(tree, ast.Pow(), power) if power else tree

    def script(self) -> ast.expr:
        """Reads the base or the power that stands between a function and its argument."""
        is_negative = self.accept("-")
        if self.next.kind is TokenKind.FUNCTION:
            raise self.unexpected()
        if self.next.kind is TokenKind.NUMBER and self.tokens[-2].kind is TokenKind.NUMBER:
            self.tokens.insert(-1, Token(TokenKind.SIGN, "*"))  # as in sin^2 3x
        tree = self.atom()
        self.accept("*")
        return ast.UnaryOp(ast.USub(), tree) if is_negative else tree

    def arguments(self, function: str) -> list[ast.expr]:
        if self.next.text in _BRACKETS:
            return self.bracketed(commas=True)
        if self.next.text == "|":
            return [self.atom()]
        first = self.factor()
        if function == "sqrt":
            return [self.joined(first) if self.grouping else first]
        if isinstance(first, ast.Constant) and self.next.text == "(" and not self.next.spaced:
            first = ast.BinOp(first, ast.Mult(), self.factor())
        return [self.joined(first, across_spaces=True)]
