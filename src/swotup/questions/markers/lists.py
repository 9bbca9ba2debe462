"""Marks several answers that are typed together: a list in any order, or the gaps of a cloze."""

import re
from collections.abc import Sequence
from functools import lru_cache

lazy from rapidfuzz import fuzz, process

from swotup.cardtext.encoding import fold
from swotup.cardtext.markdown import literal
from swotup.questions.markers.text import TextMarker, is_too_long
from swotup.questions.question import TOO_LONG, Outcome, Verdict

_AND = r"(?:and|et|und|&) "
_COMMAS = re.compile(r"( ?[,;、，；،] ?)")
_COMMAS_OR_AND = re.compile(rf"( ?[,;、，；،] ?(?:{_AND})?| {_AND})", re.IGNORECASE)
_SPACES = re.compile(r"([ /]+)")
_MAX_COMPARISONS = 60
"""Of a piece with an item. A long list compares each piece with the closest item alone."""


class ListMarker:
    def __init__(self, items: Sequence[TextMarker], *, ordered: bool = False) -> None:
        self._items, self._ordered = items, ordered
        self._names = [(name, place) for place, item in enumerate(items) for name in item.accepted]
        self._mark_item = lru_cache(256)(lambda place, piece: items[place].mark(piece))

    def mark(self, typed: str, *, final: bool = False) -> Verdict:
        if problem := self.unreadable(typed):
            return Verdict(Outcome.RETRY, problem)
        pieces = self._pieces(typed)
        given, unknown = (dict(enumerate(pieces)), []) if self._ordered else self._assign(pieces)
        verdicts = {place: self._mark_item(place, piece) for place, piece in given.items()}
        near = [place for place, verdict in verdicts.items() if verdict.near]
        right = [place for place in verdicts if verdicts[place].outcome is Outcome.CORRECT]
        if len(right) == len(self._items) and not unknown:
            return Verdict(Outcome.CORRECT, _lines(*(each.message for each in verdicts.values())))
        read_as = literal(", ".join(pieces))
        is_near = len(right) + len(near) == len(self._items) and not unknown
        if is_near and not final:
            advice = (f"{literal(given[place])}: {verdicts[place].message}" for place in near)
            return Verdict(Outcome.RETRY, _lines(*advice), read_as, near=True, arguable=True)
        if self._ordered:
            unknown = [given[place] for place in given if place not in right + near]
        missing = [
            item.accepted[0] for at, item in enumerate(self._items) if at not in right + near
        ]
        message = _lines(
            f"{len(right)} of {len(self._items)} right.",
            f"Wrong: {literal(', '.join(unknown))}" if unknown else "",
            f"Missing: {literal(', '.join(missing))}" if missing else "",
            *(self._items[place].mark(given[place], final=True).message for place in near[:5]),
        )
        return Verdict(Outcome.WRONG, message, read_as, arguable=is_near)

    def unreadable(self, typed: str) -> str:
        if is_too_long(typed):
            return TOO_LONG
        count, wanted = len(self._pieces(typed)), len(self._items)
        if not count:
            return "Type an answer."
        if count > wanted + 20 or (self._ordered and count != wanted):
            return f"Type {wanted} answers, with commas between them."
        return ""

    def preview(self, typed: str) -> str:
        return ""

    def _pieces(self, typed: str) -> list[str]:
        """Splits the text at commas or, if it has none and would be too few answers, at spaces."""
        typed = " ".join(typed.split())
        pieces = self._split(typed, _COMMAS if self._ordered else _COMMAS_OR_AND)
        if len(pieces) < len(self._items) and not _COMMAS.search(typed):
            return self._split(typed, _SPACES)
        return pieces

    def _split(self, typed: str, separator: re.Pattern[str]) -> list[str]:
        """Splits the text, but not within an accepted answer such as `Trinidad and Tobago`."""
        whole = {_atoms(separator.split(name)) for name, _ in self._names}
        sizes = sorted({len(atoms) for atoms in whole}, reverse=True)
        chunks = separator.split(typed)  # with a separator at each odd index
        atoms, pieces, at = _atoms(chunks), [], 0
        while at < len(atoms):
            size = next((size for size in sizes if atoms[at : at + size] in whole), 1)
            pieces.append("".join(chunks[2 * at : 2 * (at + size) - 1]))
            at += size
        return [piece for piece in pieces if piece.strip(" .")]

    def _assign(self, pieces: list[str]) -> tuple[dict[int, str], list[str]]:
        """Returns the piece that is meant for each item, and the pieces that fit no item."""
        names = [name for name, _ in self._names]
        lowered = [name.lower() for name in names]
        limit = max(_MAX_COMPARISONS // len(pieces), 1)
        fits, unknown = [], []
        for piece in pieces:
            closest = process.extract(piece.lower(), lowered, scorer=fuzz.ratio, limit=limit)
            places = dict.fromkeys(self._names[index][1] for _, _, index in closest)
            if piece in names:
                places = {self._names[names.index(piece)][1]: None}
            found = [(self._mark_item(place, piece), place) for place in places]
            ranked = [
                ((verdict.near, bool(verdict.message)), place, piece)
                for verdict, place in found
                if verdict.near or verdict.outcome is Outcome.CORRECT
            ]
            if ranked:
                fits.append(min(ranked, key=lambda fit: fit[0]))
            else:
                unknown.append(piece)
        given: dict[int, str] = {}
        for (is_near, _), place, piece in sorted(fits):
            # A right item may be given twice, but a near miss beside it is another answer.
            if is_near and place in given:
                unknown.append(piece)
            given.setdefault(place, piece)
        return given, unknown


def _atoms(chunks: list[str]) -> tuple[str, ...]:
    return tuple(fold(chunk).strip(" .") for chunk in chunks[::2])


def _lines(*lines: str) -> str:
    return "\n".join(filter(None, lines))
