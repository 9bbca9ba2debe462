"""How each kind of card is spelled in a deck: its keys, its reader and its writer."""

import re
from string import ascii_uppercase
from typing import Any, Protocol

from swotup.deckfile import keys
from swotup.deckfile.masks import read_masks, write_mask
from swotup.deckfile.options import read_options, write_options
from swotup.deckfile.plots import read_plot, write_plot
from swotup.deckfile.values import Fields, Values, YamlMap, non_empty
from swotup.deckfile.yaml_tree import Node
from swotup.model import notes
from swotup.model.notes import AnyNote, Given, MistakeRule, Variable, YamlValue

GIVEN_KEYS = ("from", "to", "step", "size", "one_of")
VARIABLE_KEYS = ("from", "to", "whole")
PART_KEYS = ("name", "marks")
MISTAKE_KEYS = ("formula", "say")
MEASURE_KEYS = ("tolerance", "sig_figs", "unit", "unit_required", "same_unit")
MAX_SIG_FIGS = 15

_MISTYPED_GAP = re.compile(
    r"(?:\{\{ ?[cC] ?(?:[0-9][0-9,]*+(?!::| [0-9])|::)|\{\{(?: [cC]|[cC] )?[0-9]+::"
    r"|(?<!\{)\{[cC][0-9]+::)[^{}\n]{0,30}\}{0,2}"
)
_MARKS = re.compile(r"[0-9]{1,3}(?:\.[0-9]{1,2})?")
_CONSTANT = re.compile(r"-?[0-9]*\.?[0-9]+(?:[eE][-+]?[0-9]+)?")


class CardKind[N: AnyNote](Protocol):
    """The deck format of one type of note. Each is listed in `KINDS`."""

    key: str
    """The key that holds the answer, and so decides that a card is of this kind."""
    other_keys: tuple[str, ...] = ()
    """The keys that go with it, apart from `keys.COMMON`."""
    needs_question: bool = True

    def read(self, values: Values, fields: Fields, **common: Any) -> N:
        """Returns the note that a card's fields describe. `common` has the common ones, read."""

    def write(self, note: N) -> YamlMap:
        """Returns the values of this kind's own keys, in the order in which they are written."""


class _Flashcard(CardKind[notes.Flashcard]):
    key = "answer"
    other_keys = ("reverse", *keys.OPTIONS)

    def read(self, values: Values, fields: Fields, **common: Any) -> notes.Flashcard:
        common |= read_options(values, fields, self.other_keys)
        return notes.Flashcard(answer=values.required_text(fields["answer"]), **common)

    def write(self, note: notes.Flashcard) -> YamlMap:
        reverse = {"reverse": "true"} if note.reverse else {}
        return {"answer": note.answer} | reverse | write_options(note)


class _Cloze(CardKind[notes.Cloze]):
    key = "cloze"
    other_keys = keys.OPTIONS
    needs_question = False

    def read(self, values: Values, fields: Fields, **common: Any) -> notes.Cloze:
        common |= read_options(values, fields, keys.OPTIONS)
        return notes.Cloze(text=values.required_text(fields["cloze"]), **common)

    def write(self, note: notes.Cloze) -> YamlMap:
        return {"cloze": note.text} | write_options(note)


class _Typed(CardKind[notes.Typed]):
    key = "typed"
    other_keys = ("reject", *keys.MARKING)

    def read(self, values: Values, fields: Fields, **common: Any) -> notes.Typed:
        return notes.Typed(
            accepted=values.required_list(fields["typed"]),
            reject=values.texts(fields.get("reject")),
            **read_options(values, fields, keys.MARKING),
            **common,
        )

    def write(self, note: notes.Typed) -> YamlMap:
        reject = non_empty({"reject": note.reject})
        return {"typed": _text_or_list(note.accepted)} | reject | write_options(note)


class _AllOf(CardKind[notes.AllOf]):
    key = "all_of"
    other_keys = ("reject", *keys.MARKING)

    def read(self, values: Values, fields: Fields, **common: Any) -> notes.AllOf:
        node = fields["all_of"]
        listed = node.children or []
        items: tuple[tuple[str, ...], ...]
        if node.is_map or not any(item.children for item in listed):
            items = tuple((text,) for text in values.required_list(node))
        else:
            items = tuple(map(values.required_list, listed))
        return notes.AllOf(
            items=items,
            reject=values.texts(fields.get("reject")),
            **read_options(values, fields, keys.MARKING),
            **common,
        )

    def write(self, note: notes.AllOf) -> YamlMap:
        reject = non_empty({"reject": note.reject})
        return {"all_of": tuple(map(_text_or_list, note.items))} | reject | write_options(note)


class _Occlusion(CardKind[notes.Occlusion]):
    key = "masks"
    other_keys = ("picture", "hide_all", *keys.OPTIONS)
    needs_question = False

    def read(self, values: Values, fields: Fields, **common: Any) -> notes.Occlusion:
        if "picture" not in fields:
            values.error(fields["masks"], 'masks need a picture. Add "picture:" with its file.')
        return notes.Occlusion(
            picture=values.required_text(fields["picture"]) if "picture" in fields else "",
            masks=read_masks(values, fields["masks"]),
            **read_options(values, fields, ("hide_all", *keys.OPTIONS)),
            **common,
        )

    def write(self, note: notes.Occlusion) -> YamlMap:
        own = {"picture": note.picture, "masks": list(map(write_mask, note.masks))}
        return own | ({} if note.hide_all else {"hide_all": "false"}) | write_options(note)


class _Code(CardKind[notes.Code]):
    key = "code"

    def read(self, values: Values, fields: Fields, **common: Any) -> notes.Code:
        node = fields["code"]
        items = node.children or ()
        if node.flow and len(items) == 1 and values.source[items[0].start] not in "'\"":
            # The brackets of [x for x in xs] belong to the code.
            values.report_not_text(node)
            return notes.Code(accepted=(), **common)
        return notes.Code(accepted=values.required_list(node), **common)

    def write(self, note: notes.Code) -> YamlMap:
        return {"code": _text_or_list(note.accepted)}


class _Choice(CardKind[notes.Choice]):
    key = "choices"
    other_keys = ("answer",)

    def read(self, values: Values, fields: Fields, **common: Any) -> notes.Choice:
        node = fields["choices"]
        if node.is_map and len(node.children or ()) > 1:
            pairs = values.pairs(node, "")
            labels = {label: values.required_text(item) for label, item in pairs.items()}
            choices = tuple(labels.values())
        else:
            choices = values.required_list(node)
            # Where a choice is itself a letter, another letter is likelier a mistake than a label.
            has_letter = any(len(choice) == 1 and choice.isalpha() for choice in choices)
            labels = {} if has_letter else dict(zip(ascii_uppercase, choices, strict=False))
        if "answer" not in fields:
            values.error(node, 'no choice is marked as right. Add "answer:" to name it.')
        answers = values.required_list(fields["answer"]) if "answer" in fields else ()
        answers = tuple(_choice_meant(answer, choices, labels) for answer in answers)
        return notes.Choice(choices=choices, answers=answers, **common)

    def write(self, note: notes.Choice) -> YamlMap:
        return {"choices": note.choices, "answer": _text_or_list(note.answers)}


class _Order(CardKind[notes.Order]):
    key = "order"

    def read(self, values: Values, fields: Fields, **common: Any) -> notes.Order:
        return notes.Order(items=values.required_list(fields["order"]), **common)

    def write(self, note: notes.Order) -> YamlMap:
        return {"order": note.items}


class _Number(CardKind[notes.Number]):
    key = "number"
    other_keys = MEASURE_KEYS

    def read(self, values: Values, fields: Fields, **common: Any) -> notes.Number:
        return notes.Number(
            number=values.tree(fields["number"]),
            **_read_measure(values, fields),
            **common,
        )

    def write(self, note: notes.Number) -> YamlMap:
        return {"number": note.number} | _write_measure(note)


class _Solver(CardKind[notes.Solver]):
    key = "solver"
    other_keys = ("ask", "with")
    needs_question = False

    def read(self, values: Values, fields: Fields, **common: Any) -> notes.Solver:
        fixed = values.pairs(fields.get("with"), "{tp: 30}")
        return notes.Solver(
            solver=values.required_text(fields["solver"]),
            ask=values.text(fields.get("ask")),
            fixed={name: values.tree(node) for name, node in fixed.items()},
            **common,
        )

    def write(self, note: notes.Solver) -> YamlMap:
        return {"solver": note.solver} | non_empty({"ask": note.ask, "with": note.fixed})


class _Formula(CardKind[notes.Formula]):
    key = "formula"
    other_keys = ("given", "require", "steps", "mistakes", *MEASURE_KEYS)

    def read(self, values: Values, fields: Fields, **common: Any) -> notes.Formula:
        return notes.Formula(
            formula=_read_expression(values, fields["formula"]),
            **_read_numbers(values, fields),
            mistakes=_read_mistakes(values, fields["mistakes"]) if "mistakes" in fields else (),
            **_read_measure(values, fields),
            **common,
        )

    def write(self, note: notes.Formula) -> YamlMap:
        mistakes = _write_mistakes(note.mistakes)
        after = _write_measure(note) | non_empty({"mistakes": mistakes})
        return _write_numbers(note) | {"formula": note.formula} | after


class _Expression(CardKind[notes.Expression]):
    key = "expression"
    other_keys = ("variables", "mistakes", "reject")

    def read(self, values: Values, fields: Fields, **common: Any) -> notes.Expression:
        return notes.Expression(
            expression=_read_expression(values, fields["expression"]),
            variables=_read_variables(values, fields.get("variables")),
            mistakes=_read_mistakes(values, fields["mistakes"]) if "mistakes" in fields else (),
            reject=values.texts(fields.get("reject")),
            **common,
        )

    def write(self, note: notes.Expression) -> YamlMap:
        ranges = {
            name: non_empty({"from": v.low, "to": v.high, "whole": v.whole and "true"})
            for name, v in note.variables.items()
        }
        variables = ranges if any(ranges.values()) else tuple(ranges)
        mistakes = _write_mistakes(note.mistakes)
        rest = non_empty({"variables": variables, "mistakes": mistakes, "reject": note.reject})
        return {"expression": note.expression} | rest


class _Parts(CardKind[notes.Parts]):
    key = "parts"
    other_keys = ("given", "require", "steps", *keys.OPTIONS)

    def read(self, values: Values, fields: Fields, **common: Any) -> notes.Parts:
        node = fields["parts"]
        if node.is_map or not node.children:
            values.error(node, '"parts" needs a list. Start each part with "- question: ...".')
        parts = (_read_part(values, item) for item in (not node.is_map and node.children) or ())
        return notes.Parts(
            parts=tuple(filter(None, parts)),
            **_read_numbers(values, fields),
            **read_options(values, fields, keys.OPTIONS),
            **common,
        )

    def write(self, note: notes.Parts) -> YamlMap:
        parts = [
            note_fields(part.note)
            | non_empty({"name": part.name, "marks": part.marks != 1 and f"{part.marks:g}"})
            for part in note.parts
        ]
        return _write_numbers(note) | write_options(note) | {"parts": parts}


KINDS: dict[type[AnyNote], CardKind[Any]] = {
    notes.Flashcard: _Flashcard(),
    notes.Cloze: _Cloze(),
    notes.Typed: _Typed(),
    notes.AllOf: _AllOf(),
    notes.Occlusion: _Occlusion(),
    notes.Code: _Code(),
    notes.Choice: _Choice(),
    notes.Order: _Order(),
    notes.Number: _Number(),
    notes.Solver: _Solver(),
    notes.Formula: _Formula(),
    notes.Parts: _Parts(),
    notes.Expression: _Expression(),
}
KINDS_BY_KEY = {kind.key: kind for kind in KINDS.values()}
CARD_KEYS = frozenset(keys.COMMON).union(KINDS_BY_KEY, *(k.other_keys for k in KINDS.values()))
_KEYS_OF_A_PART = CARD_KEYS.union(PART_KEYS)


def note_from(values: Values, card: Node, fields: Fields) -> AnyNote | None:
    """Returns the note that a card's fields describe. It is incomplete if `values.errors` rose."""
    kind = _find_kind(values, card, fields)
    if kind is None:
        return None
    common: dict[str, Any] = {}
    for key, node in fields.items():
        if key == "question" and kind.needs_question:
            common[key] = values.required_text(node)
        elif key == "tags":
            common[key] = values.tags(node)
        elif key == "plot":
            common[key] = read_plot(values, node)
        elif key in keys.COMMON:
            common[key] = values.text(node)
        elif key != kind.key and key not in kind.other_keys:
            values.warn(node, f'"{key}" does nothing on a card with "{kind.key}". Remove it.')
    if kind.needs_question and "question" not in common:
        values.error(card, 'this card has no question. Add "question:" above its answer.')
    note: AnyNote = kind.read(values, fields, **common)
    if isinstance(note, notes.Cloze) and (typo := _MISTYPED_GAP.search(note.text)):
        shown = f'"{typo[0]}" is no gap, so its answer shows.'
        values.warn(card, f"{shown} Write a gap like this: {{{{c1::the answer}}}}.")
    return note


def note_fields(note: AnyNote) -> YamlMap:
    """Returns the note's keys and values, in the order in which they are written."""
    found = {"question": note.question} if note.question else {}
    found |= KINDS[type(note)].write(note)
    if note.hint or note.explanation or note.plot or note.tags or note.id:
        plot = note.plot and write_plot(note.plot)
        prose = {"hint": note.hint, "explanation": note.explanation}
        found |= non_empty({**prose, "plot": plot, "tags": note.tags, "id": note.id})
    return found


def _read_part(values: Values, node: Node) -> notes.Part | None:
    if not node.is_map:
        values.error(node, 'a part needs a "question" and an answer, such as "typed" or "formula".')
        return None
    errors = values.errors
    fields = values.fields(node.children or [], _KEYS_OF_A_PART)
    if "parts" in fields:
        values.error(fields["parts"], "a part cannot have parts. List them beside it.")
    name, marks = values.text(fields.pop("name", None)), values.text(fields.pop("marks", None))
    if marks and not (_MARKS.fullmatch(marks) and float(marks)):
        values.error(node, '"marks" is a number above 0 and below 1000, such as 2 or 0.5.')
    note = note_from(values, node, fields) if errors == values.errors else None
    return None if note is None else notes.Part(note, name, float(marks or 1))


def _find_kind(values: Values, card: Node, fields: Fields) -> CardKind[Any] | None:
    """Returns the one kind that the card's keys decide, or reports that there is not one."""
    found = [key for key in fields if key in KINDS_BY_KEY]
    if len(found) > 1:
        # Beside "choices", "answer" names the right choice, and does not make a flashcard.
        taken = {other for key in found for other in KINDS_BY_KEY[key].other_keys}
        # Older decks have "expression" as a note of their own, beside the answer.
        found = [key for key in found if key not in taken and key != "expression"]
    if len(found) == 1:
        return KINDS_BY_KEY[found[0]]
    if found:
        clash = f'a card cannot have both "{found[0]}" and "{found[1]}"'
        values.error(fields[found[1]], f'{clash}. Keep one, or move one to "explanation".')
    elif "picture" in fields and "question" not in fields:
        values.error(card, 'this picture has no masks. Add "masks:" under it.')
    else:
        values.error(card, 'this card has no answer. Add "answer:" under its question.')
    return None


def _choice_meant(answer: str, choices: tuple[str, ...], labels: dict[str, str]) -> str:
    """Returns the choice that `answer` names by text or label. A position could count from 0."""
    if answer in choices:
        return answer
    for names in (zip(choices, choices, strict=True), labels.items()):
        meant = [choice for name, choice in names if name.casefold() == answer.casefold()]
        if len(meant) == 1:
            return meant[0]
    return answer


def _read_expression(values: Values, node: Node) -> str:
    """Returns a formula as typed, even a vector such as [a, b], which YAML takes for a list."""
    is_vector = node.flow and not node.is_map
    return values.source[node.value_start : node.end] if is_vector else values.required_text(node)


def _read_measure(values: Values, fields: Fields) -> dict[str, Any]:
    """Reads the unit and the precision of a number or formula card."""
    unit, figures = values.text(fields.get("unit")), values.text(fields.get("sig_figs"))
    if figures and figures not in map(str, range(1, MAX_SIG_FIGS + 1)):
        values.error(fields["sig_figs"], f'"sig_figs" is a whole number from 1 to {MAX_SIG_FIGS}.')
        figures = ""
    flags = {key: values.flag(fields.get(key)) for key in ("unit_required", "same_unit")}
    for key, is_set in flags.items():
        if is_set and not unit:
            values.error(fields[key], f'"{key}" needs a unit. Add "unit:" to the card.')
    tolerance = values.text(fields.get("tolerance"))
    return {"tolerance": tolerance, "sig_figs": int(figures or 0), "unit": unit, **flags}


def _write_measure(note: notes.Number | notes.Formula) -> YamlMap:
    written = non_empty({key: getattr(note, key) for key in MEASURE_KEYS})
    return {key: "true" if value is True else str(value) for key, value in written.items()}


def _read_numbers(values: Values, fields: Fields) -> dict[str, Any]:
    """Reads how a formula card or a problem in parts draws its numbers."""
    given = values.pairs(fields.get("given"), "n: {from: 1, to: 9}")
    steps = values.pairs(fields.get("steps"), "{total: a + b}")
    return {
        "given": {name: _read_given(values, node) for name, node in given.items()},
        "require": values.texts(fields.get("require")),
        "steps": {name: _read_expression(values, node) for name, node in steps.items()},
    }


def _write_numbers(note: notes.Formula | notes.Parts) -> YamlMap:
    given = {name: _write_given(given) for name, given in note.given.items()}
    return non_empty({"given": given, "require": note.require, "steps": note.steps})


def _read_given(values: Values, node: Node) -> Given:
    if _CONSTANT.fullmatch(node.text):
        return Given(one_of=(node.text,))
    if node.children and not node.is_map:
        # A fixed vector or matrix.
        return Given(one_of=(values.tree(node),))
    fields = values.fields(values.map(node, "{from: 1, to: 9} or {one_of: [2, 5]}"), GIVEN_KEYS)
    low, high, step = (values.text(fields.get(key)) for key in ("from", "to", "step"))
    listed = values.tree(fields["one_of"]) if "one_of" in fields else []
    one_of = tuple(listed) if isinstance(listed, list) else (listed,)
    return Given(low, high, step, values.texts(fields.get("size")), one_of)


def _write_given(given: Given) -> YamlMap:
    limits = {"from": given.low, "to": given.high, "step": given.step}
    return non_empty({**limits, "size": _text_or_list(given.size), "one_of": given.one_of})


def _read_variables(values: Values, node: Node | None) -> dict[str, Variable]:
    """Returns an expression card's variables, from a map of their ranges or a list of names."""
    if node is None or not node.is_map:
        names = " ".join(values.texts(node)).replace(",", " ").split()
        return dict.fromkeys(names, Variable())
    variables = {}
    for name, item in values.pairs(node, "").items():
        fields = values.fields(values.map(item, "{from: 0, to: 1}"), VARIABLE_KEYS)
        low, high = values.text(fields.get("from")), values.text(fields.get("to"))
        variables[name] = Variable(low, high, "whole" in fields and values.flag(fields["whole"]))
    return variables


def _write_mistakes(rules: tuple[MistakeRule, ...]) -> list[YamlMap]:
    return [{"formula": rule.formula, "say": rule.say} for rule in rules]


def _read_mistakes(values: Values, node: Node) -> tuple[MistakeRule, ...]:
    rules = []
    items = [node] if node.is_map or node.text else node.children
    for item in items or ():
        fields = values.fields(item.children or [], MISTAKE_KEYS) if item.is_map else {}
        if len(fields) < len(MISTAKE_KEYS):
            values.error(item, 'a mistake needs a "formula", and what to "say" about it.')
        else:
            formula = _read_expression(values, fields["formula"])
            rules.append(MistakeRule(formula, values.required_text(fields["say"])))
    return tuple(rules)


def _text_or_list(texts: tuple[str, ...]) -> YamlValue:
    return texts[0] if len(texts) == 1 else texts
