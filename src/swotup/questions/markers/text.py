"""Marks a typed word or phrase."""

import re
from collections.abc import Callable, Iterable

from msgspec.structs import replace
lazy from rapidfuzz import fuzz, process

from swotup.cardtext.markdown import literal
from swotup.model.notes import Typed
from swotup.questions.markers.normalize import Words, joined, nearly_equal, spellings
from swotup.questions.question import MAX_TYPED_CHARACTERS, TOO_LONG, Outcome, Verdict

_GLOSSED = re.compile(r"([^()]+)\(([^()]+)\)[.\s]*")
_ALTERNATIVE = re.compile(r"[/,;=]|\sor\s", re.IGNORECASE)
_BEFORE_NUMBER = re.compile(r"(?<=[^\W\d])-(?=\d)")


class TextMarker:
    def __init__(self, note: Typed, rivals: Callable[[], Iterable[str]] = tuple) -> None:
        self._note, self._rivals = note, rivals

    def mark(self, typed: str, *, final: bool = False) -> Verdict:
        if problem := self.unreadable(typed):
            return Verdict(Outcome.RETRY, problem)
        verdict = self._mark_one(typed) or self._mark_several(typed)
        verdict = verdict or Verdict(Outcome.WRONG, self._strictness_message(typed))
        if verdict == Verdict(Outcome.CORRECT):
            return verdict
        return replace(verdict, read_as=literal(" ".join(typed.split())))

    def unreadable(self, typed: str) -> str:
        if len(typed) > MAX_TYPED_CHARACTERS:
            return TOO_LONG
        # Punctuation is no answer, unless the card asks for punctuation.
        if not typed.strip() or (
            not self._keys(typed) and all(map(self._keys, self._note.accepted))
        ):
            return "Type an answer."
        return ""

    def preview(self, typed: str) -> str:
        return ""

    def _mark_one(self, typed: str) -> Verdict | None:
        """Marks the text as one answer. Returns None if it is neither accepted nor rejected."""
        note = self._note
        if typed.strip() in map(str.strip, note.accepted):
            return Verdict(Outcome.CORRECT)
        if typed.strip() in note.reject:
            return Verdict(Outcome.WRONG)
        # L-2 may stand for L2, though n1 does not for n-1.
        keys = self._keys(typed) | self._keys(_BEFORE_NUMBER.sub("", typed))
        if any(keys & self._keys(answer) for answer in note.accepted):
            return Verdict(Outcome.CORRECT)
        if any(self._is_close(typed, rejected, typos=False) for rejected in note.reject):
            return Verdict(Outcome.WRONG)
        for typos in (False, True):
            for answer in note.accepted:
                if self._is_close(typed, answer, typos=typos):
                    return self._mark_near_match(typed, answer, typos)
        return None

    def _mark_several(self, typed: str) -> Verdict | None:
        """Marks a list such as `recall (sensitivity)`, in which every part must be right."""
        glossed = _GLOSSED.fullmatch(typed)
        parts = glossed.groups() if glossed else _ALTERNATIVE.split(typed)
        if not 2 <= len(parts) <= min(len(self._note.accepted), 4):
            return None
        verdicts = [self._mark_one(part) for part in parts]
        right = [verdict for verdict in verdicts if verdict and verdict.outcome is Outcome.CORRECT]
        if len(right) < len(parts):
            return None
        return max(right, key=lambda verdict: verdict.message)

    def _spellings(self, text: str) -> list[Words]:
        return spellings(text, accents=bool(self._note.accents))

    def _keys(self, text: str) -> set[str]:
        return {
            joined(words, case=bool(self._note.case)) for words in self._spellings(text) if words
        }

    def _is_close(self, typed: str, answer: str, *, typos: bool) -> bool:
        return any(
            nearly_equal(mine, theirs, case=bool(self._note.case), typos=typos)
            for theirs in self._spellings(answer)
            for mine in self._spellings(typed)
            if theirs
        )

    def _mark_near_match(self, typed: str, answer: str, typo: bool) -> Verdict:
        """Accepts a typo or a plural, unless it spells another answer in the deck."""
        similar = process.extract(
            typed, set(self._rivals()), scorer=fuzz.ratio, processor=str.lower, limit=50
        )
        for rival, _, _ in similar:
            # A plural names the same thing, but HTTPS is not the plural of HTTP.
            acronym = rival.isupper() and self._keys(rival) & self._keys(typed)
            if acronym or (typo and self._is_close(typed, rival, typos=False)):
                return Verdict(Outcome.WRONG, f"That spells another answer in this deck: {rival}")
        return Verdict(Outcome.CORRECT, f"{'Spelled' if typo else 'Written'}: {answer}")

    def _strictness_message(self, typed: str) -> str:
        for option, what in (("case", "Letter case counts"), ("accents", "Accents count")):
            if getattr(self._note, option):
                lenient = TextMarker(replace(self._note, **{option: False}))
                if lenient.mark(typed).outcome is Outcome.CORRECT:
                    return f"{what} on this card."
        return ""
