"""Works out every part of a problem for one draw of its numbers."""

import re
from collections.abc import Callable, Collection, Mapping
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict, replace

from swotup.model.notes import AnyNote, Expression, Formula, Note, Number, Part, Parts, part_label
from swotup.questions.calculations import number_value, tolerance_in_card_unit
from swotup.solver.expression.evaluator import Budget
from swotup.solver.expression.syntax import names_in
from swotup.solver.formula.draw import FormulaValues
from swotup.solver.formula.givens import to_lists
from swotup.solver.formula.placeholders import placeholder_words
from swotup.solver.formula.scope import Scope, errors_named

_OPTIONS = ("lenient", "case", "accents", "type_in")
_SOURCE_FIELDS = ("number", "expression", "formula", "fixed", "variables", "tolerance")
"""The fields of notes that hold arithmetic, and not Markdown."""


def prepared(note: Parts, tolerance: Callable[[Formula], str] = tolerance_in_card_unit) -> Parts:
    """Returns the card with its options on typing, and plain tolerances, in its parts."""

    def own(one: AnyNote) -> AnyNote:
        if isinstance(one, Formula):
            return replace(one, tolerance=tolerance(one))
        unset = [key for key in _OPTIONS if getattr(one, key, False) is None]
        return replace(one, **{key: getattr(note, key) for key in unset})

    return replace(note, parts=tuple(replace(part, note=own(part.note)) for part in note.parts))


def has_values(note: Parts) -> bool:
    """Returns whether the card names any value. If not, double braces in it are plain text."""
    return bool(note.given or note.steps or any(map(value_name, note.parts)))


def value_name(part: Part) -> str:
    """Returns the name by which later parts use this one's answer, or "" if it is no number."""
    return part.name if isinstance(part.note, Formula | Number) else ""


def names_used(note: AnyNote) -> set[str]:
    """Returns the names on which a part's answer depends."""
    if isinstance(note, Formula):
        return {
            name for source in (note.formula, *note.steps.values()) for name in names_in(source)
        }
    if isinstance(note, Expression):
        return set(re.findall(r"[^\W\d]\w*", note.expression)) - note.variables.keys()
    own = {key: value for key, value in asdict(note).items() if key not in Note.__struct_fields__}
    return placeholder_words(str(own))


class WorkedPart:
    """A part with its values: `note` is ready to be asked, and `value` is its number, if any."""

    def __init__(
        self,
        part: Part,
        given: Mapping[str, Any],
        earlier: Mapping[str, Any],
        budget: Budget,
        fills: bool = True,
    ) -> None:
        self.part, self.note = part, part.note
        self.value: Any = None
        self.scope: Scope
        if isinstance(self.note, Formula):
            self.scope = values = FormulaValues(self.note, given, budget, earlier)
            self.value = values.value
        else:
            self.scope = Scope(given, budget, earlier)
            if fills:
                self.note = _filled(self.note, self.scope)
            if isinstance(self.note, Number):
                self.value = number_value(self.note)

    def constants(self) -> dict[str, float]:
        """Returns the numbers that an expression uses by name, apart from its `variables`."""
        names, used = self.scope.names, names_used(self.note)
        return {name: names[name] for name in used if isinstance(names.get(name), int | float)}


class ProblemValues:
    """A problem in parts, worked out for one set of inputs."""

    def __init__(self, note: Parts, given: dict[str, Any], budget: Budget) -> None:
        self.given = given
        # A condition waits for the last part that it names, so that it can guard the later ones.
        waiting = {condition: set(names_in(condition)) for condition in note.require}
        unknown = set(map(value_name, note.parts))
        self.stem = Scope(given, budget, steps=note.steps, require=_ready(waiting, unknown))
        results = {name: to_lists(value) for name, value in self.stem.names.items()}
        inputs = {name: results.pop(name) for name in self.stem.exact}
        unshown = {name: source for name, source in note.steps.items() if name in results}
        self.parts: list[WorkedPart] = []
        for place, part in enumerate(note.parts):
            with errors_named(f"part {part_label(place)}"):
                part = _with_steps_of_card(part, unshown)
                worked = WorkedPart(part, inputs, dict(results), budget, has_values(note))
            self.parts.append(worked)
            if name := value_name(part):
                results[name] = worked.value
                unknown.discard(name)
                if conditions := _ready(waiting, unknown):
                    Scope(inputs, budget, results, require=conditions)
        self.end = Scope(inputs, budget, results)
        """All the values, for the card's explanation and plot."""

    def faults(self) -> tuple[int, int]:
        scopes = (worked.scope for worked in self.parts)
        faults = [scope.faults() for scope in scopes if isinstance(scope, FormulaValues)]
        return sum(missed for missed, _ in faults), sum(alike for _, alike in faults)


def _ready(waiting: dict[str, set[str]], unknown: Collection[str]) -> list[str]:
    """Removes and returns the conditions that use no `unknown` name."""
    ready = [condition for condition, names in waiting.items() if names.isdisjoint(unknown)]
    for condition in ready:
        del waiting[condition]
    return ready


def _with_steps_of_card(part: Part, unshown: dict[str, str]) -> Part:
    """Moves the card's steps that a formula needs from `unshown` into its own working."""
    if not (unshown and isinstance(part.note, Formula)):
        return part
    needed = names_used(part.note)
    for name in reversed(unshown):
        if name in needed:
            needed.update(names_in(unshown[name]))
    steps = {name: unshown.pop(name) for name in list(unshown) if name in needed}
    return replace(part, note=replace(part.note, steps=steps | part.note.steps))


def _filled(value: Any, scope: Scope, is_source: bool = False) -> Any:
    """Returns a note, or any value inside one, with the placeholders in its texts filled in."""
    match value:
        case str() if "{{" in value:
            return scope.filled_source(value) if is_source else scope.filled(value)
        case tuple() | list():
            return type(value)(_filled(item, scope, is_source) for item in value)
        case dict():
            return {key: _filled(item, scope, is_source) for key, item in value.items()}
        case Struct():
            fields = asdict(value)
            # The braces of a cloze's text are its gaps.
            fields.pop("text", None)
            plot = fields.pop("plot", None)
            sources = (*_SOURCE_FIELDS, "reject") if "expression" in fields else _SOURCE_FIELDS
            changes = {
                key: _filled(item, scope, is_source or key in sources)
                for key, item in fields.items()
            }
            return replace(value, **changes | ({"plot": scope.plot(plot)} if plot else {}))
    return value
