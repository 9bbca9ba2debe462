"""Writes drawn values into the `{{name}}` placeholders of a formula card's text."""

import re
from collections.abc import Collection, Mapping
from typing import Any, NamedTuple

from swotup.cardtext.markdown import MAX_CHARACTERS
from swotup.cardtext.spans import CODE, MATH, spans
from swotup.errors import UserError
from swotup.solver.exercise import DECIMALS
from swotup.solver.expression.evaluator import Budget, check, evaluate
from swotup.solver.formatting import EXACT, latex_form, markdown_form, typed_form
from swotup.solver.formula.givens import to_lists

MAX_PLACES = 200

_PLACE = re.compile(r"\{\{([^{}\n]{1,200})\}\}")
_OPERATOR_BEFORE = re.compile(r"(?:[\w)}] ?[-+−]|[*/×·]|\\cdot|\\times) ?$")


class Placeholder(NamedTuple):
    start: int
    end: int
    source: str
    within: str
    """MATH, CODE, or empty in ordinary text."""


def find_placeholders(text: str, known: Collection[str]) -> list[Placeholder]:
    """Returns a text's placeholders. In math and code, only those that use a `known` name count."""
    matches = list(_PLACE.finditer(text))
    if len(matches) > MAX_PLACES:
        raise UserError(f"a text holds at most {MAX_PLACES} places for values.")
    if matches and len(text) > MAX_CHARACTERS:
        raise UserError(f"a text with values in it holds at most {MAX_CHARACTERS:,} characters.")
    protected = spans(text) if matches else []
    found = []
    for match in matches:
        source = match[1].strip()
        within = next((s.kind for s in protected if s.start <= match.start() < s.end), "")
        try:
            check(source, known)
        except UserError as error:
            if not within:
                raise UserError(f"{match[0]}: {error}") from None
        else:
            if not within or any(word in known for word in re.findall(r"\w+", source)):
                found.append(Placeholder(*match.span(), source, within))
    return found


def unfilled(text: str) -> str:
    """Returns the text without its placeholders' braces, so it is the same for every draw."""
    return _PLACE.sub(r"\1", text)


def placeholder_words(text: str) -> set[str]:
    """Returns the words inside a text's placeholders, among which are the names that it uses."""
    return set(re.findall(r"\w+", " ".join(_PLACE.findall(text))))


def fill_source(source: str, names: Mapping[str, Any], budget: Budget) -> str:
    """Replaces each placeholder in a formula with its exact value, in brackets unless alone."""

    def written(match: re.Match[str]) -> str:
        text = typed_form(_value_of(match[1].strip(), names, budget), EXACT)
        budget.spend(len(text))
        return text if match[0] == source.strip() else f"({text})"

    return _PLACE.sub(written, source)


def _value_of(source: str, names: Mapping[str, Any], budget: Budget) -> Any:
    return to_lists(names[source] if source in names else evaluate(source, names, budget=budget))


def fill(text: str, names: Mapping[str, Any], exact: Collection[str], budget: Budget) -> str:
    """Replaces each placeholder with its value, rounded unless its name is in `exact`."""
    budget.spend(min(len(text), MAX_CHARACTERS) // 4)
    pieces, done = [], 0
    for start, end, source, within in find_placeholders(text, names):
        value = _value_of(source, names, budget)
        write = {MATH: latex_form, CODE: typed_form}.get(within, markdown_form)
        shown = write(value, EXACT if source in exact else DECIMALS)
        budget.spend(len(shown))
        raised = text.startswith(("^", "**2", "²", "³"), end)
        signed = _OPERATOR_BEFORE.search(text[max(start - 8, 0) : start].removesuffix("**"))
        if (shown[0] == "-" and (raised or signed)) or (raised and "^" in shown):
            shown = f"({shown})"
        # The braces keep x^{{n}} and \frac{{a}}{{b}} whole when a value has several digits.
        pieces += [text[done:start], f"{{{shown}}}" if within == MATH else shown]
        done = end
    filled = "".join([*pieces, text[done:]])
    return re.sub(r"(\\end\{bmatrix\}\$\$\n\n)[.,]? *", r"\1", filled).strip()
