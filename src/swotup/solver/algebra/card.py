"""Reads an expression card: its variables, its answer, its mistakes and its rejected forms."""

import ast
import re
from collections.abc import Mapping
from typing import Any

from swotup.errors import UserError
from swotup.model.notes import Expression, Variable
from swotup.solver.algebra.names import TokenKind, Vocabulary, canonical
from swotup.solver.algebra.reader import WORD, functions_in, read, tidy, variables_in
from swotup.solver.algebra.sampling import Domain, PointSampler

MAX_LISTED = 20
SHORTEST_WORD = 4
"""An undeclared run of this many letters, such as `mass`, is one name. `mgh` is three."""

_NAME = WORD.pattern
_FUNCTION_LABEL = rf"({_NAME}) ?[(\[][\w ,|^']*[)\]]|[d∂](?:\^\(?\d\)?)? ?\w* ?/ ?[d∂] ?\w[^=]*"
_AUTHORS_LABEL = re.compile(rf"(?:{_FUNCTION_LABEL})\s*=")
_STUDENTS_LABEL = re.compile(rf"(?:{_FUNCTION_LABEL}|({_NAME}) ?\^\(?2\)?|{_NAME}|)\s*=")
_APPLIED = re.compile(rf"({_NAME})(?:\({_NAME}\)|\[)")
_INTEGRAL = re.compile(r"∫|\\int|int[eé]gra|anti-?deriv|primitiv|stammfunktion", re.IGNORECASE)


class AlgebraCard:
    """An expression card, read. `values` are numbers that stand for names, as drawn by a problem.

    Raises UserError if the card cannot be read.
    """

    def __init__(self, note: Expression, values: Mapping[str, Any] = frozendict()) -> None:
        if max(len(note.variables), len(note.mistakes), len(note.reject)) > MAX_LISTED:
            raise UserError(f"list at most {MAX_LISTED} variables, mistakes and rejected forms.")
        self._numbers = {
            canonical(name): float(value)
            for name, value in values.items()
            if isinstance(value, int | float) and name not in note.variables
        }
        self._names = [*map(canonical, note.variables), *self._numbers]
        self._is_integral = bool(_INTEGRAL.search(note.question))
        self.domains: dict[str, Domain] = {}
        for name, variable in note.variables.items():
            self.domains[canonical(name)] = self._domain(name, variable)
        self.written = self._read("expression", note.expression)
        self.is_equation = isinstance(self.written, ast.Compare)
        self.has_constant = self._is_integral and self._constant_in(self.written) == "C"
        self.mistakes = [self._read("mistakes", rule.formula) for rule in note.mistakes]
        self.rejected = [self._read("reject", source) for source in note.reject]
        trees = (self.written, *self.mistakes, *self.rejected)
        if any(isinstance(tree, ast.Compare) != self.is_equation for tree in trees):
            raise UserError(
                "write the answer, its mistakes and its rejected forms all with = or all without."
            )
        used = {name for tree in trees for name in variables_in(tree)} - {"e", "π"}
        self.variables = sorted(used.union(self.domains))
        # Beside a variable a, acos(x) is a cos(x), unless the answer has an inverse cosine.
        inverses = {"asin", "acos", "atan"} - functions_in(self.written)
        self._vocabulary = Vocabulary(self.variables, inverses if "a" in self.variables else ())

    def read_typed(self, typed: str, *, grouping: bool = False) -> ast.expr:
        """Returns the tree of a student's answer, without a label such as `y =` or `f'(x) =`."""
        text = tidy(typed)
        if not self.is_equation:
            text = _without_label(text, _STUDENTS_LABEL, self._vocabulary)
        return read(text, self._vocabulary, grouping=grouping)

    def unknown_name(self, tree: ast.expr) -> str:
        """Returns a name that the card lacks and on which the tree's value depends, or ""."""
        body = self.body(tree)
        unknown = [name for name in variables_in(body) if name not in (*self.variables, "e", "π")]
        sampler = PointSampler(self.domains, body)
        return next((name for name in unknown[:MAX_LISTED] if sampler.depends_on(body, name)), "")

    def same(self, right: ast.expr, other: ast.expr) -> bool | None:
        """Returns whether two answers are the same, or None if too few points have a value."""
        first, second = self.body(right), self.body(other)
        sampler = PointSampler(self.domains, first, second)
        if self.is_equation:
            return sampler.proportional(first, second)
        if self.has_constant and self._constant_in(right):
            return bool(self._constant_in(other)) and sampler.equal_but_for_constant(first, second)
        if self.has_constant and self._constant_in(other):
            return False
        return sampler.equal(first, second)

    def body(self, tree: ast.expr) -> ast.expr:
        """Returns what is sampled: left minus right of an equation, or a formula less its + C."""
        if isinstance(tree, ast.Compare):
            return ast.BinOp(tree.left, ast.Sub(), tree.comparators[0])
        constant = self._constant_in(tree) if self.has_constant else ""
        return _substituted(tree, {constant: 0.0}) if constant else tree

    def _constant_in(self, tree: ast.expr) -> str:
        """Returns the constant of integration: a C or K that is added, and used nowhere else."""
        terms = []
        while isinstance(tree, ast.BinOp) and isinstance(tree.op, ast.Add | ast.Sub):
            terms.append(tree.right)
            tree = tree.left
        terms.append(tree)
        uses = [name for term in terms for name in variables_in(term)]
        taken = {*self.domains, *variables_in(self.written)} - ({"C"} - self.domains.keys())
        for term in terms:
            name = term.id if isinstance(term, ast.Name) else ""
            if name in ("C", "c", "K", "k", "C_1") and uses.count(name) == 1 and name not in taken:
                return name
        return ""

    def _domain(self, name: str, variable: Variable) -> Domain:
        if not WORD.fullmatch(canonical(name)):
            raise UserError(f'variables: "{name}" cannot be a name. Use letters, digits and _.')
        bounds = []
        for source in (variable.low, variable.high):
            bound = self._read(f"variables: {name}", source) if source else None
            if bound and not set(variables_in(bound)) <= {*self.domains, "e", "π"}:
                raise UserError(f'variables: {name}: "{source}" may use only the variables above.')
            bounds.append(bound)
        return Domain(bounds[0], bounds[1], variable.whole)

    def _read(self, key: str, source: str) -> ast.expr:
        """Returns the tree of a formula by the card's author, and learns the names in it."""
        try:
            text = _without_label(tidy(source), _AUTHORS_LABEL, Vocabulary(self._names))
            self._names += self._words_in(text)
            vocabulary = Vocabulary(self._names)
            tree = read(text, vocabulary)
            if ast.dump(tree) != ast.dump(read(text, vocabulary, grouping=True)):
                raise UserError("it can be read in two ways. Add brackets, as in 1/(2a) or e^(2x).")
            for applied in _APPLIED.finditer(text):
                if vocabulary.split(applied[1])[-1].kind is TokenKind.NAME:
                    raise UserError(
                        f"{applied[1]} is not a known function. Write * for a product, "
                        "or give the term a name of its own."
                    )
        except UserError as error:
            raise UserError(f'{key}: "{source[:60]}": {error}') from None
        self._names += [name for name in variables_in(tree) if name not in ("e", "π")]
        return _substituted(tree, self._numbers)

    def _words_in(self, text: str) -> list[str]:
        """Returns the runs of letters that are names in their own right, and not products."""
        words = list(dict.fromkeys(WORD.findall(text)))
        alone = [canonical(word) for word in words if len(canonical(word).partition("_")[0]) == 1]
        vocabulary = Vocabulary([*self._names, *alone])
        long, short, letters = [], [], set()
        for word in words:
            tokens = vocabulary.split(word)
            names = [token.text for token in tokens if token.kind is TokenKind.NAME]
            new = [name for name in names if name not in vocabulary.variables and name != "π"]
            if len(new) >= SHORTEST_WORD or not tokens:
                long.append(word)
            elif len(tokens) == len(names) > 1 and new:
                short.append(word)
                letters.update(set(new) - {"e"})
        if len(short) > 1:
            # As products, TP/(TP + FP) would lose its P, and Δx/Δt its Δ.
            tree = read(text, Vocabulary([*self._names, *long]))
            if isinstance(tree, ast.Compare):
                tree = ast.BinOp(tree.left, ast.Sub(), tree.comparators[0])
            sampler = PointSampler({}, tree)
            if not all(sampler.depends_on(tree, name) for name in letters & {*variables_in(tree)}):
                return long + short
        return long


def _without_label(text: str, pattern: re.Pattern[str], vocabulary: Vocabulary) -> str:
    """Returns the text after its label. In `x(y) = z` and `sin(x) = z` there is none."""
    if not (label := pattern.match(text)):
        return text
    tokens = vocabulary.split("".join(label.groups("")))
    known = (
        token.kind is TokenKind.FUNCTION or token.text in vocabulary.variables for token in tokens
    )
    return text if tokens and all(known) else text[label.end() :]


def _substituted(tree: ast.expr, numbers: Mapping[str, float]) -> ast.expr:
    """Returns a copy of the tree with numbers in place of their names."""
    match tree:
        case ast.Name(name) if name in numbers:
            size = ast.Constant(abs(numbers[name]))
            return ast.UnaryOp(ast.USub(), size) if numbers[name] < 0 else size
        case ast.BinOp(left, op, right):
            return ast.BinOp(_substituted(left, numbers), op, _substituted(right, numbers))
        case ast.UnaryOp(op, operand):
            return ast.UnaryOp(op, _substituted(operand, numbers))
        case ast.Compare(left, ops, [right]):
            return ast.Compare(_substituted(left, numbers), ops, [_substituted(right, numbers)])
        case ast.Call(function, arguments):
            return ast.Call(function, [_substituted(argument, numbers) for argument in arguments])
    return tree
