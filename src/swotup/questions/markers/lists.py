"""Marks a typed list, whose items may come in any order."""

from collections.abc import Sequence

from swotup.questions.markers.text import TextMarker
from swotup.questions.question import MAX_TYPED_CHARACTERS, TOO_LONG, Outcome, Verdict


class ListMarker:
    def __init__(self, items: Sequence[TextMarker]) -> None:
        self._items = items

    def mark(self, typed: str, *, final: bool = False) -> Verdict:
        if problem := self.unreadable(typed):
            return Verdict(Outcome.RETRY, problem)
        left = typed.split(",")
        for item in self._items:
            found = [piece for piece in left if item.mark(piece).outcome is Outcome.CORRECT]
            if not found:
                return Verdict(Outcome.WRONG)
            left.remove(found[0])
        return Verdict(Outcome.WRONG if left else Outcome.CORRECT)

    def unreadable(self, typed: str) -> str:
        if len(typed) > MAX_TYPED_CHARACTERS:
            return TOO_LONG
        return "" if typed.strip() else "Type an answer."

    def preview(self, typed: str) -> str:
        return ""
