"""One card, from the moment that it is asked until it is graded."""

from swotup.cardtext.encoding import storable
from swotup.errors import UserError
from swotup.model.card import Card
from swotup.model.clock import Clock
from swotup.model.events import Review
from swotup.model.notes import CALCULATIONS
from swotup.model.state import Grade
from swotup.model.wording import EarlierText
from swotup.questions.question import Outcome, Question, Verdict

_CALCULATION_PAUSE_FACTOR = 6
MAX_TYPED_LENGTH = 10_000
_MAX_DURATION_MS = 3_600_000


class Attempt:
    def __init__(
        self, card: Card, question: Question, clock: Clock, away_after_seconds: int
    ) -> None:
        self.card = card
        self.current_question = question
        self.id = card.id
        self.kind = card.kind
        self.question = question.prompt
        self.options = question.options
        self.revealed = False
        self.hinted = False
        self.typed = ""
        self.verdict: Verdict | None = None
        self._had_near_miss = False
        self._had_help_with_words = False
        self._clock = clock
        self._longest_pause = away_after_seconds
        if card.kind in CALCULATIONS:
            self._longest_pause *= _CALCULATION_PAUSE_FACTOR
        self._seconds = 0.0
        self._touched = clock.monotonic()

    @property
    def changed_from(self) -> EarlierText | None:
        return self.card.changed_from

    @property
    def suggested(self) -> Grade:
        is_correct = self.verdict is not None and self.verdict.outcome == Outcome.CORRECT
        if self.current_question.marker and not is_correct:
            return Grade.AGAIN
        return Grade.HARD if self.hinted or self._had_help_with_words else Grade.GOOD

    def touch(self) -> None:
        """Counts the time since the student last acted. A long pause counts only in part."""
        now = self._clock.monotonic()
        self._seconds += min(max(now - self._touched, 0), self._longest_pause)
        self._touched = now

    def hint(self) -> str:
        if self.current_question.hint and not self.revealed:
            self.hinted = True
        return self.current_question.hint

    def reveal(self) -> str:
        self.touch()
        self.revealed = True
        return self.current_question.answer

    def submit(self, typed: str) -> Verdict:
        """Marks a typed answer. Unless the verdict is to retry, this reveals the answer."""
        if self.current_question.marker is None:
            raise UserError(f"A {self.kind} card is marked by the student: reveal it, then grade.")
        if self.revealed:
            return self.verdict or Verdict(Outcome.WRONG, "The answer was already shown.")
        self.touch()
        verdict = self.current_question.marker.mark(typed, final=self._had_near_miss)
        if verdict.outcome == Outcome.RETRY:
            self._had_near_miss = self._had_near_miss or verdict.near
            self._had_help_with_words = self._had_help_with_words or verdict.arguable
        else:
            self.typed, self.verdict, self.revealed = typed, verdict, True
        return verdict

    def review(self, grade: Grade, *, practice: bool) -> Review:
        """Returns the payload that records this attempt with this grade."""
        self.touch()
        return Review(
            grade,
            duration_ms=min(round(self._seconds * 1000), _MAX_DURATION_MS),
            practice=practice,
            typed=storable(self.typed[:MAX_TYPED_LENGTH]),
            mistake=self.verdict.mistake if self.verdict else "",
            draw=self.current_question.draw,
        )
