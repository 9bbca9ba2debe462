"""Which of a row's choices its answer means: by text, by letter, or by number from 0 or 1."""

import re
from collections.abc import Sequence
from string import ascii_lowercase

from swotup.errors import UserError
from swotup.exchange.result import excerpt
from swotup.exchange.tables.columns import Columns
from swotup.exchange.tables.headings import is_wrong_choice, role
from swotup.exchange.tables.rows import TableRow

_AROUND_LABEL = re.compile(r"^(?:option|choice|answer|opt)?[\s_(]*|[.)]$")
_LABEL = re.compile("[a-z]|[0-9]")


class AnswerKey:
    """Reads the answer column. One row cannot tell whether "2" is a choice or its number."""

    def __init__(self, rows: Sequence[TableRow], columns: Columns) -> None:
        places = columns.others.get("choice", [])
        last = max([columns.answer, *places])
        keyed = [
            (answer, {cells[place].strip() for place in places})
            for _, cells in (rows[columns.skip :] if places else ())
            if len(cells) > last and (answer := cells[columns.answer].strip())
        ]
        labels = [_labels(answer) for answer, _ in keyed]
        numbers = {label for listed in labels for label in listed if label.isdecimal()}
        spelled = sum(answer in choices for answer, choices in keyed)
        self._stands_apart = role(columns.heading(columns.answer)) == "choice" or any(
            is_wrong_choice(columns.heading(place)) for place in places
        )
        labelled = sum(map(bool, labels))
        self._by_label = not self._stands_apart and labelled > max(spelled, 0.75 * len(keyed))
        self._is_listed = not self._stands_apart and 2 * spelled >= len(keyed)
        self._first = int("0" not in numbers)
        self.remark = ""
        if self._by_label and numbers and numbers.isdisjoint(("0", str(len(places)))):
            if columns.from_zero or "index" in columns.heading(columns.answer).lower():
                self._first = 0
            self.remark = (
                f"In {columns.name(columns.answer)}, the first choice was taken to be number "
                f"{self._first}. If that is wrong, write letters there."
            )

    def resolve(
        self, answer: str, choices: tuple[str, ...]
    ) -> tuple[tuple[str, ...], tuple[str, ...]]:
        """Returns a row's choices, and the right ones among them."""
        offered = tuple(filter(None, choices))
        labelled = dict(zip(ascii_lowercase, choices, strict=False))
        labelled |= {str(number): choice for number, choice in enumerate(choices, self._first)}
        named = tuple(dict.fromkeys(labelled.get(label, "") for label in _labels(answer)))
        if self._by_label and named and all(named):
            return offered, named
        for listed in ([answer], answer.split("\n")):
            if set(listed) <= set(offered):
                return offered, tuple(listed)
        alike = [
            choice
            for letter, choice in zip(ascii_lowercase, choices, strict=False)
            if re.sub(rf"^\(?{letter}[.):]\s+", "", answer.casefold()) == choice.casefold()
        ]
        if len(alike) == 1 and not (self._by_label and named):
            return offered, (alike[0],)
        if named and all(named) and not self._stands_apart and not answer.isdecimal():
            return offered, named
        if self._by_label or self._is_listed:
            raise UserError(f"its answer, {excerpt(answer)}, names none of its choices")
        return (*offered, answer), (answer,)


def _labels(answer: str) -> list[str]:
    """Returns the labels in an answer such as "B", "a, c" or "Option 2", or [] for any other."""
    labels = re.split(r"[\s,;|]+", _AROUND_LABEL.sub("", answer.lower()))
    return labels if all(map(_LABEL.fullmatch, labels)) else []
