"""Marks a typed word or phrase."""

import re
from collections.abc import Callable, Iterable, Set
from difflib import SequenceMatcher
from functools import cached_property
from typing import NamedTuple
from unicodedata import normalize

from msgspec.structs import replace
lazy from rapidfuzz import fuzz, process
lazy from rapidfuzz.distance import Levenshtein

from swotup.cardtext.markdown import code_span, literal
from swotup.model.notes import Typed
from swotup.questions.markers import phrases
from swotup.questions.markers.letters import (
    FORGIVABLE,
    WRONG,
    Slip,
    bare_words,
    clusters,
    letter_slips,
)
from swotup.questions.markers.normalize import (
    GREEK_LETTER,
    Words,
    has_short_typo,
    nearly_equal,
    spellings,
)
from swotup.questions.markers.phrases import Phrasing, answer_phrasings, key, typed_phrasings
from swotup.questions.question import MAX_TYPED_CHARACTERS, TOO_LONG, Outcome, Verdict

type Rivals = Callable[[], Iterable[str]]
"""Returns the other answers in the deck."""

_GLOSSED = re.compile(r"([^()]+)\(([^()]+)\)[.\s]*")
_ALTERNATIVE = re.compile(r"[/,;=]|\sor\s", re.IGNORECASE)
_ONE_LETTER_APART = re.compile(r"\](\w)\[")
_TYPOS = {Slip.TYPO, Slip.SHORT_TYPO}
_UNREMARKABLE = {Slip.ARTICLE, Slip.LEAD_IN}


class DeckAnswers:
    """The other answers in a deck, which are fetched once, and only for a near miss."""

    def __init__(self, rivals: Rivals = tuple) -> None:
        self._rivals = rivals

    @cached_property
    def _texts(self) -> tuple[list[str], list[str]]:
        texts = list(dict.fromkeys(self._rivals()))
        return texts, [text.lower() for text in texts]

    def similar_to(self, typed: str) -> list[str]:
        texts, lowered = self._texts
        found = process.extract(typed.lower(), lowered, scorer=fuzz.ratio, limit=8, score_cutoff=60)
        return [texts[index] for _, _, index in found]


class _Match(NamedTuple):
    answer: str
    slips: Set[Slip]

    @property
    def weight(self) -> int:
        return max((slip.weight for slip in self.slips), default=0)


def is_too_long(typed: str) -> bool:
    """Returns whether the text passes the limit, as typed or with signs such as ﷺ written out."""
    return len(normalize("NFKC", typed[: 2 * MAX_TYPED_CHARACTERS])) > MAX_TYPED_CHARACTERS


class TextMarker:
    def __init__(self, note: Typed, deck: DeckAnswers) -> None:
        self.accepted = note.accepted
        self._note, self._deck = note, deck

    def mark(self, typed: str, *, final: bool = False) -> Verdict:
        if problem := self.unreadable(typed):
            return Verdict(Outcome.RETRY, problem)
        typed = " ".join(typed.split())
        verdict = self._mark_one(typed)
        if verdict.outcome is not Outcome.CORRECT:
            verdict = self._mark_several(typed) or verdict
        if final and verdict.outcome is not Outcome.CORRECT:
            message = "" if verdict.near else verdict.message
            message = message or self._differences(typed, always=verdict.near)
            verdict = Verdict(Outcome.WRONG, message, arguable=verdict.near)
        if verdict == Verdict(Outcome.CORRECT):
            return verdict
        return replace(verdict, read_as=literal(typed))

    def unreadable(self, typed: str) -> str:
        if is_too_long(typed):
            return TOO_LONG
        # Punctuation is no answer, unless the card asks for punctuation.
        if not typed.strip() or (not spellings(typed) and all(map(spellings, self.accepted))):
            return "Type an answer."
        return ""

    def preview(self, typed: str) -> str:
        return ""

    def _mark_one(self, typed: str) -> Verdict:
        note = self._note
        if typed in map(str.strip, note.accepted):
            return Verdict(Outcome.CORRECT)
        if typed in note.reject:
            return Verdict(Outcome.WRONG)
        match = self._best_match(typed, note.accepted)
        if match and not match.slips:
            return Verdict(Outcome.CORRECT)
        if any(self._spells(typed, rejected, match) for rejected in note.reject):
            return Verdict(Outcome.WRONG)
        match = match or self._padded_match(typed)
        if match is None:
            return Verdict(Outcome.WRONG)
        advice = [slip.advice for slip in Slip if slip in match.slips and slip.weight == WRONG]
        if advice:
            return Verdict(Outcome.WRONG, " ".join(advice))
        if rival := self._rival_spelled(typed, match):
            return Verdict(Outcome.WRONG, f"That spells another answer in this deck: {rival}")
        if note.lenient and match.weight == FORGIVABLE:
            shown = f"{'Spelled' if Slip.TYPO in match.slips else 'Written'}: {match.answer}"
            return Verdict(Outcome.CORRECT, shown if match.slips - _UNREMARKABLE else "")
        advice = [slip.advice for slip in Slip if slip in match.slips]
        return Verdict(Outcome.RETRY, " ".join(["Close.", *advice]), near=True, arguable=True)

    def _mark_several(self, typed: str) -> Verdict | None:
        """Marks a list such as `recall (sensitivity)` by its worst part, unless that is wrong."""
        glossed = _GLOSSED.fullmatch(typed)
        parts = glossed.groups() if glossed else _ALTERNATIVE.split(typed)
        if not 2 <= len(parts) <= min(len(self.accepted), 4):
            return None
        verdicts = [self._mark_one(part.strip()) for part in parts]
        if any(verdict.outcome is Outcome.WRONG for verdict in verdicts):
            return None
        return max(verdicts, key=lambda verdict: (verdict.near, verdict.message))

    def _best_match(self, typed: str, answers: Iterable[str]) -> _Match | None:
        """Returns the answer that the text spells with the lightest slips, if there is one."""
        found, readings = [], typed_phrasings(typed)
        for answer in answers:
            for theirs in answer_phrasings(answer):
                for mine in readings:
                    slips = self._slips(mine, theirs)
                    if slips is not None:
                        found.append(_Match(answer, slips | self._greek_slips(typed, answer)))
                        if not found[-1].slips:
                            return found[-1]
        return min(found, key=lambda match: (match.weight, len(match.slips)), default=None)

    def _slips(self, mine: Phrasing, theirs: Phrasing) -> set[Slip] | None:
        slips = letter_slips(mine.words, theirs.words, self._note)
        if slips is None and (slip := self._word_slip(mine.words, theirs.words)):
            slips = {slip}
        if slips is None:
            return None
        slips |= mine.slips | theirs.slips
        if mine.article and theirs.article:
            slips.remove(Slip.ARTICLE)
            if mine.article != theirs.article:
                # In most languages the article gives the gender.
                are_english = {mine.article, theirs.article} <= set(phrases.ENGLISH_ARTICLES)
                slips.add(Slip.ARTICLE if are_english else Slip.OTHER_ARTICLE)
        return slips

    def _word_slip(self, typed: Words, expected: Words) -> Slip | None:
        """Returns the slip if the words differ only by plurals and typos."""
        note = self._note
        if not fuzz.ratio(key(typed), key(expected), score_cutoff=60):
            return None
        if not note.accents:
            typed, expected = bare_words(typed), bare_words(expected)
        for slip in (Slip.PLURAL, Slip.TYPO):
            if nearly_equal(typed, expected, case=bool(note.case), typos=slip is Slip.TYPO):
                return slip
        return Slip.SHORT_TYPO if has_short_typo(typed, expected) else None

    def _greek_slips(self, typed: str, answer: str) -> set[Slip]:
        """Tells σ from Σ, though `sigma` stands for both."""
        mine, theirs = ("".join(GREEK_LETTER.findall(text)) for text in (typed, answer))
        is_symbol = self._note.case is None and len(key(spellings(answer)[0])) > len(answer)
        differs = is_symbol and mine != theirs and mine.casefold() == theirs.casefold()
        return {Slip.OTHER_SYMBOL} if differs else set()

    def _spells(self, typed: str, other: str, match: _Match | None) -> bool:
        """Returns whether the text is a wrong answer, at least as clearly as it is `match`."""
        found = self._best_match(typed, [other])
        if found is None or found.weight > FORGIVABLE or Slip.TYPO in found.slips:
            return False
        return match is None or bool(match.slips & _TYPOS) or len(found.slips) <= len(match.slips)

    def _rival_spelled(self, typed: str, match: _Match) -> str:
        """Returns the other answer in the deck that a typo or a plural spells, or ""."""
        is_typo = bool(match.slips & _TYPOS)
        if not (is_typo or Slip.PLURAL in match.slips):
            return ""
        for rival in self._similar_rivals(typed):
            # A plural names the same thing, but HTTPS is not the plural of HTTP.
            is_acronym = rival.isupper() and rival.casefold() == typed.casefold()
            if is_acronym or (is_typo and self._spells(typed, rival, match)):
                return rival
        return ""

    def _similar_rivals(self, typed: str) -> list[str]:
        return [rival for rival in self._deck.similar_to(typed) if rival not in self.accepted]

    def _padded_match(self, typed: str) -> _Match | None:
        """Finds an accepted answer among other words, none of which are a wrong answer."""
        for words in spellings(typed):
            for answer in self.accepted:
                for theirs in answer_phrasings(answer):
                    extra = phrases.words_around(words, theirs.words)
                    if Slip.PART not in theirs.slips and phrases.is_padding(extra, typed, answer):
                        is_rival = self._holds_rival(words, extra)
                        # As in `du pain` for `le pain`.
                        is_for_article = theirs.article and extra == words[:1]
                        slip = Slip.OTHER_ARTICLE if is_for_article else Slip.EXTRA_WORDS
                        return None if is_rival else _Match(answer, {slip})
        return None

    def _holds_rival(self, words: Words, extra: Words) -> bool:
        """Returns whether the words spell a wrong answer with the help of the extra ones."""
        text, extra_keys = key(words), {key((word,)) for word in extra}
        others = [*self._note.reject, *self._similar_rivals(" ".join(words))]
        others += [other for word in extra if len(word) > 3 for other in self._similar_rivals(word)]
        for other in dict.fromkeys(others):
            for theirs in answer_phrasings(other):
                uses_extra = any(key((word,)) in extra_keys for word in theirs.words)
                is_held = key(theirs.words) == text or phrases.words_around(words, theirs.words)
                if uses_extra and is_held and Slip.PART not in theirs.slips:
                    return True
        return False

    def _differences(self, typed: str, *, always: bool) -> str:
        """Returns the text above the closest answer, with brackets around the differing letters."""
        answer = max(self.accepted, key=lambda text: fuzz.ratio(typed, text, processor=str.lower))
        if not (always or fuzz.ratio(typed, answer, processor=str.lower, score_cutoff=70)):
            return ""
        mine, theirs = (clusters(normalize("NFC", text.strip())) for text in (typed, answer))
        compared = [[letter.lower() for letter in text] for text in (mine, theirs)]
        if compared[0] == compared[1]:
            compared = [mine, theirs]
        # difflib keeps words together, but is slow on long texts.
        steps: Iterable[tuple[str, int, int, int, int]] = (
            SequenceMatcher(None, compared[0], compared[1]).get_opcodes()
            if len(mine) + len(theirs) < 160
            else Levenshtein.opcodes(*compared).as_list()
        )
        yours = right = ""
        for tag, my_start, my_end, start, end in steps:
            form = "{}" if tag == "equal" else "[{}]"
            yours += form.format("".join(mine[my_start:my_end]))
            right += form.format("".join(theirs[start:end]))
        yours, right = (_ONE_LETTER_APART.sub(r"\1", text) for text in (yours, right))
        return f"Yours: {code_span(yours)}\nRight: {code_span(right)}"
