"""Makes a note of one card's keys. The key that holds the answer decides its kind."""

import re
from collections.abc import Callable
from string import ascii_uppercase
from typing import Any

from swotup.deckfile import keys
from swotup.deckfile.values import Fields, Values
from swotup.deckfile.yaml_tree import Node
from swotup.model import notes
from swotup.model.notes import AnyNote, Curve, Given, MistakeRule, Plot

_ALLOWED = {kind: {kind, *more, *keys.COMMON} for kind, more in keys.KINDS.items()}
_CONSTANT = re.compile(r"-?[0-9]*\.?[0-9]+(?:[eE][-+]?[0-9]+)?")
_Common = dict[str, Any]


def note_from(values: Values, card: Node, fields: Fields) -> AnyNote | None:
    """The note may be incomplete if `values.errors` went up."""
    kinds = [key for key in fields if key in keys.KINDS]
    if "choices" in kinds and "answer" in kinds:
        kinds.remove("answer")
    if len(kinds) != 1:
        if kinds:
            clash = f'a card cannot have both "{kinds[0]}" and "{kinds[1]}"'
            values.error(fields[kinds[1]], f'{clash}. Keep one, or move one to "explanation".')
        else:
            values.error(card, 'this card has no answer. Add "answer:" under its question.')
        return None
    kind = kinds[0]
    common: _Common = {}
    for key, node in fields.items():
        if key not in _ALLOWED[kind]:
            values.warn(node, f'"{key}" does nothing on a card with "{kind}". Remove it.')
        elif key == "question":
            common[key] = (
                values.text(node) if kind in ("cloze", "solver") else values.required_text(node)
            )
        elif key == "tags":
            common[key] = values.tags(node)
        elif key == "plot":
            common[key] = _plot(values, node)
        elif key in keys.COMMON:
            common[key] = values.text(node)
    if "question" not in common and kind not in ("cloze", "solver"):
        values.error(card, 'this card has no question. Add "question:" above its answer.')
    return _MAKERS[kind](values, fields, common)


def _flashcard(values: Values, fields: Fields, common: _Common) -> AnyNote:
    reverse = "reverse" in fields and values.flag(fields["reverse"])
    return notes.Flashcard(answer=values.required_text(fields["answer"]), reverse=reverse, **common)


def _cloze(values: Values, fields: Fields, common: _Common) -> AnyNote:
    return notes.Cloze(text=values.required_text(fields["cloze"]), **common)


def _typed(values: Values, fields: Fields, common: _Common) -> AnyNote:
    return notes.Typed(
        accepted=values.required_list(fields["typed"]),
        reject=values.texts(fields.get("reject")),
        case=values.flag(fields.get("case")),
        accents=values.flag(fields.get("accents")),
        **common,
    )


def _code(values: Values, fields: Fields, common: _Common) -> AnyNote:
    node = fields["code"]
    items = node.children or ()
    if node.flow and len(items) == 1 and values.source[items[0].start] not in "'\"":
        # The brackets of [x for x in xs] belong to the code.
        values.not_text(node)
        return notes.Code(accepted=(), **common)
    return notes.Code(accepted=values.required_list(node), **common)


def _choice(values: Values, fields: Fields, common: _Common) -> AnyNote:
    node = fields["choices"]
    if node.is_map and len(node.children or ()) > 1:
        labels = {key: values.required_text(item) for key, item in values.pairs(node, "").items()}
        choices = tuple(labels.values())
    else:
        choices = values.required_list(node)
        # Where a choice is itself a letter, another letter is more likely a slip than a label.
        lettered = not any(len(choice) == 1 and choice.isalpha() for choice in choices)
        labels = dict(zip(ascii_uppercase * lettered, choices, strict=False))
    if "answer" not in fields:
        values.error(fields["choices"], 'no choice is marked as right. Add "answer:" to name it.')
    answers = values.required_list(fields["answer"]) if "answer" in fields else ()
    answers = tuple(_choice_meant(answer, choices, labels) for answer in answers)
    return notes.Choice(choices=choices, answers=answers, **common)


def _choice_meant(answer: str, choices: tuple[str, ...], labels: dict[str, str]) -> str:
    """Not by position: some people count from 0 and some from 1."""
    if answer in choices:
        return answer
    for names in (zip(choices, choices, strict=True), labels.items()):
        meant = [choice for name, choice in names if name.casefold() == answer.casefold()]
        if len(meant) == 1:
            return meant[0]
    return answer


def _order(values: Values, fields: Fields, common: _Common) -> AnyNote:
    return notes.Order(items=values.required_list(fields["order"]), **common)


def _measure(values: Values, fields: Fields) -> _Common:
    return {key: values.text(fields.get(key)) for key in ("tolerance", "unit")}


def _number(values: Values, fields: Fields, common: _Common) -> AnyNote:
    return notes.Number(number=values.tree(fields["number"]), **_measure(values, fields), **common)


def _solver(values: Values, fields: Fields, common: _Common) -> AnyNote:
    fixed = values.pairs(fields.get("with"), "{tp: 30}")
    return notes.Solver(
        solver=values.required_text(fields["solver"]),
        ask=values.text(fields.get("ask")),
        fixed={name: values.tree(node) for name, node in fixed.items()},
        **common,
    )


def _formula(values: Values, fields: Fields, common: _Common) -> AnyNote:
    given = values.pairs(fields.get("given"), "n: {from: 1, to: 9}")
    steps = values.pairs(fields.get("steps"), "{total: a + b}")
    return notes.Formula(
        formula=_expression(values, fields["formula"]),
        given={name: _given(values, node) for name, node in given.items()},
        require=values.texts(fields.get("require")),
        steps={name: _expression(values, node) for name, node in steps.items()},
        mistakes=_slips(values, fields.get("mistakes")),
        **_measure(values, fields),
        **common,
    )


def _expression(values: Values, node: Node) -> str:
    """YAML takes a vector such as [m - d, m + d] for a list."""
    is_vector = node.flow and not node.is_map
    return values.source[node.value_start : node.end] if is_vector else values.required_text(node)


def _given(values: Values, node: Node) -> Given:
    if _CONSTANT.fullmatch(node.text):
        return Given(one_of=(node.text,))
    fields = values.fields(values.map(node, "{from: 1, to: 9} or {one_of: [2, 5]}"), keys.GIVEN)
    low, high, step = (values.text(fields.get(key)) for key in ("from", "to", "step"))
    listed = values.tree(fields["one_of"]) if "one_of" in fields else []
    one_of = tuple(listed) if isinstance(listed, list) else (listed,)
    return Given(low, high, step, values.texts(fields.get("size")), one_of)


def _slips(values: Values, node: Node | None) -> tuple[MistakeRule, ...]:
    if node is None:
        return ()
    slips = []
    for item in [node] if node.is_map or node.text else node.children or ():
        fields = values.fields(item.children or [] if item.is_map else [], keys.MISTAKE)
        if len(fields) < len(keys.MISTAKE):
            values.error(item, 'a mistake needs a "formula", and what to "say" about it.')
        else:
            slips.append(
                MistakeRule(
                    _expression(values, fields["formula"]), values.required_text(fields["say"])
                )
            )
    return tuple(slips)


def _plot(values: Values, node: Node) -> Plot:
    errors = values.errors
    fields = values.fields(values.map(node, "{x: [0, 1], curves: {square: x^2}}"), keys.PLOT)
    curves = values.pairs(fields.get("curves"), "{square: x^2}")
    if not curves and errors == values.errors:
        values.error(node, 'a plot needs "curves", such as curves: {square: x^2}.')
    x, y = (values.point(fields[key]) if key in fields else None for key in "xy")
    labels = (values.text(fields.get(key)) for key in ("x_label", "y_label"))
    return Plot(tuple(_curve(values, curve) for curve in curves.values()), x, y, *labels)


def _curve(values: Values, node: Node) -> Curve:
    if node.children is None:
        return Curve(node.key, formula=values.required_text(node))
    listed = values.fields(node.children, ("dots",)).get("dots") if node.is_map else node
    if listed is None or not listed.children or listed.is_map:
        values.error(node, "a curve is a formula, [[x, y], ...] or {dots: [[x, y], ...]}.")
        return Curve(node.key)
    return Curve(node.key, points=tuple(map(values.point, listed.children)), dots=node.is_map)


_MAKERS: dict[str, Callable[[Values, Fields, _Common], AnyNote]] = {
    "answer": _flashcard,
    "cloze": _cloze,
    "typed": _typed,
    "code": _code,
    "choices": _choice,
    "order": _order,
    "number": _number,
    "solver": _solver,
    "formula": _formula,
}
