"""Turns an expression card into a question, marks its answers, and finds its problems."""

import ast
import re
from collections.abc import Mapping
from typing import Any

from swotup.errors import UserError
from swotup.model.notes import Expression
from swotup.questions.question import InputMode, Outcome, Question, Verdict
from swotup.solver.algebra.card import AlgebraCard
from swotup.solver.algebra.form import form_of
from swotup.solver.algebra.latex import to_latex
from swotup.solver.algebra.reader import MAX_CHARACTERS, functions_in
from swotup.solver.algebra.sampling import PointSampler


def make_expression_question(
    note: Expression, values: Mapping[str, Any] = frozendict()
) -> Question:
    """Returns the card's question. `values` are drawn numbers that its formulas may use by name."""
    card = AlgebraCard(note, values)
    marker = ExpressionMarker(card, note)
    return Question(
        prompt=note.question,
        answer=f"$${to_latex(card.written)}$$",
        input_mode=InputMode.TEXT,
        marker=marker,
        instruction="An equation" if card.is_equation else "A formula",
        model_input=re.sub(r"(?<=[0-9])\.0\b", "", ast.unparse(card.written))
        .replace(" ** ", "^")
        .replace("==", "="),
        typed_math=marker.typed_math,
    )


def markable_card(note: Expression, values: Mapping[str, Any] = frozendict()) -> AlgebraCard:
    """Returns the card, read. Raises UserError if answers to it cannot be marked."""
    card = AlgebraCard(note, values)
    if not card.same(card.written, card.written):
        raise UserError(
            "expression: it has a value at too few points to be marked. "
            'Give ranges under "variables", such as x: {from: 100, to: 200}.'
        )
    return card


def expression_problems(note: Expression, values: Mapping[str, Any] = frozendict()) -> list[str]:
    """Returns what keeps the card from being marked fairly."""
    try:
        card = markable_card(note, values)
    except UserError as error:
        return [str(error)]
    answer = card.written
    if card.is_equation and card.same(answer, card.read_typed("0 = 0")):
        return ["expression: both sides are always equal. Ask for one, without the =."]
    problems = [
        f'mistakes: "{rule.formula}" equals the answer. Change it, or list it under "reject".'
        for rule, tree in zip(note.mistakes, card.mistakes, strict=True)
        if card.same(answer, tree)
    ]
    for source, tree in zip(note.reject, card.rejected, strict=True):
        if form_of(tree) == form_of(answer):
            problems.append(f'reject: "{source}" is the answer itself. Remove it.')
        elif not card.same(answer, tree):
            problems.append(f'reject: "{source}" is not equal to the answer. Make it a mistake.')
    return problems


class ExpressionMarker:
    def __init__(self, card: AlgebraCard, note: Expression) -> None:
        self._card, self._rules = card, note.mistakes

    def mark(self, typed: str, *, final: bool = False) -> Verdict:
        card = self._card
        try:
            tree = self._read(typed)
        except UserError as error:
            return Verdict(Outcome.RETRY, _sentence(error))
        read_as = f"${to_latex(tree)}$"
        if unknown := card.unknown_name(tree):
            return Verdict(Outcome.RETRY, self._describe_unknown(unknown), read_as)
        is_same = card.same(card.written, tree)
        if is_same and any(form_of(tree) == form_of(rejected) for rejected in card.rejected):
            return Verdict(Outcome.RETRY, "That is equal, but not in the form asked for.", read_as)
        if is_same and self._lacks_bars(tree):
            hint = "That has no value where something in it is negative."
            return Verdict(Outcome.WRONG if final else Outcome.RETRY, hint, read_as, near=not final)
        if is_same:
            return Verdict(Outcome.CORRECT, read_as=read_as)
        for rule, mistake in zip(self._rules, card.mistakes, strict=True):
            if card.same(mistake, tree):
                return Verdict(Outcome.WRONG, rule.say, read_as, rule.formula)
        if is_same is None and not card.same(tree, tree):
            return Verdict(Outcome.RETRY, "That is undefined, as for a division by zero.", read_as)
        if hint := self._near_miss_hint(typed, tree):
            return Verdict(Outcome.WRONG if final else Outcome.RETRY, hint, read_as, near=not final)
        is_negated = not card.is_equation and card.same(card.written, ast.UnaryOp(ast.USub(), tree))
        return Verdict(
            Outcome.WRONG, "The sign is the wrong way round." if is_negated else "", read_as
        )

    def unreadable(self, typed: str) -> str:
        try:
            self._read(typed)
        except UserError as error:
            return _sentence(error)
        return ""

    def preview(self, typed: str) -> str:
        return ""

    def typed_math(self, typed: str) -> str:
        """Returns the answer so far as display math, with its open brackets closed, or ""."""
        if len(typed) > MAX_CHARACTERS:
            return ""
        text = typed.rstrip(" +-*/^_=,(")
        closers = ")" * (text.count("(") - text.count(")"))
        for completed in (text + closers, f"{text}|{closers}", f"{text}{closers}|"):
            try:
                return f"$${to_latex(self._card.read_typed(completed))}$$"
            except UserError:
                continue
        return ""

    def _read(self, typed: str) -> ast.expr:
        tree = self._card.read_typed(typed) if typed.strip() else None
        if tree is None or isinstance(tree, ast.Compare) != self._card.is_equation:
            is_equation = self._card.is_equation
            raise UserError(
                "type an equation, with =." if is_equation else "type a formula, with no =."
            )
        return tree

    def _describe_unknown(self, name: str) -> str:
        # `tp`, typed for `TP`, has been split into letters by now.
        advice = " Letter case counts." if name.swapcase() in "".join(self._card.variables) else ""
        return f"${to_latex(ast.Name(name))}$ is not a variable of this card.{advice}"

    def _near_miss_hint(self, typed: str, tree: ast.expr) -> str:
        """Returns what to say to an answer that is right but for how it is written, or ""."""
        card, answer = self._card, self._card.written
        try:
            grouped = card.read_typed(typed, grouping=True)
        except UserError:
            grouped = tree
        if ast.dump(grouped) != ast.dump(tree) and card.same(answer, grouped):
            return "Look at how that was read. It needs brackets."
        if "log" in functions_in(tree):
            for name in functions_in(answer) & {"log2", "log10"}:
                if self._is_right(re.sub(r"log(?![0-9_])", f"{name} ", typed)):
                    return "`log` is read as `ln`. Give the base, as in `log_3(x)`."
        if card.has_constant and self._is_right(f"{typed} + C"):
            return "Something is missing from an indefinite integral."
        first, second = card.body(answer), card.body(tree)
        if card.is_equation and PointSampler(card.domains, first, second).is_rescaled(
            first, second
        ):
            return "That is multiplied or divided through by a variable. Rearrange it."
        return ""

    def _lacks_bars(self, tree: ast.expr) -> bool:
        """Tells ln(x) from ln|x|. Without bars, ln(x) + ln(y) is still right for ln(xy)."""
        first, second = self._card.body(self._card.written), self._card.body(tree)
        sampler = PointSampler(self._card.domains, first, second)
        return "abs" in functions_in(first) and sampler.is_defined_less(first, second)

    def _is_right(self, typed: str) -> bool:
        return not self.unreadable(typed) and bool(
            self._card.same(self._card.written, self._read(typed))
        )


def _sentence(error: UserError) -> str:
    text = str(error)
    return text[0].upper() + text[1:]
