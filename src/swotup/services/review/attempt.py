"""One card, from the moment that it is asked until it is graded."""

from swotup.cardtext.encoding import storable
from swotup.errors import UserError
from swotup.model.card import Card
from swotup.model.clock import Clock
from swotup.model.events import RULES_VERSION, Review
from swotup.model.notes import CALCULATIONS, Lesson
from swotup.model.state import Grade
from swotup.model.wording import EarlierText
from swotup.questions.question import Answer, Outcome, Question, Verdict
from swotup.questions.sheet import AnswerSheet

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
        self.sheet = AnswerSheet(question.parts or (question,))
        """The answers to the card's parts. A card without parts has one."""
        self.steps: AnswerSheet | None = None
        """The answers given step by step, until the student moves on."""
        self._walked: Question | None = None
        self._hinted_parts: set[int] = set()
        self._missed_a_step = False
        self.hinted = False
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
    def lesson(self) -> Lesson | None:
        return self.card.lesson

    @property
    def revealed(self) -> bool:
        return not self.sheet.left

    @property
    def is_in_steps(self) -> bool:
        return bool(self.steps and self.steps.left)

    @property
    def open_sheet(self) -> AnswerSheet:
        """Returns the sheet that takes the next answer: that of the steps, or of the parts."""
        return self.steps if self.steps and self.steps.left else self.sheet

    @property
    def stem(self) -> str:
        """Returns the text to which the current part or step belongs, or ""."""
        walked = self._walked.prompt if self._walked and self.is_in_steps else ""
        return "\n\n".join(filter(None, (self.current_question.stem, walked)))

    @property
    def question(self) -> str:
        """Returns what is asked now: the card's question, or the stem and a part or step."""
        return "\n\n".join(filter(None, (self.stem, self.open_sheet.current.prompt)))

    @property
    def options(self) -> tuple[str, ...]:
        return self.open_sheet.current.options

    @property
    def parts_left(self) -> int:
        """Counts the parts that are still to be submitted, the current one included."""
        return self.sheet.left if self.sheet.current.marker else 0

    @property
    def typed(self) -> str:
        return " | ".join(answer.typed for answer in self.sheet.answers if answer.typed)

    @property
    def verdict(self) -> Verdict | None:
        """Returns the verdict on the latest part, if it was answered."""
        return self.sheet.answers[-1].verdict if self.sheet.answers else None

    @property
    def suggested(self) -> Grade:
        if self.sheet.current.marker and (self._missed_a_step or not self.sheet.is_all_right):
            return Grade.AGAIN
        had_help = self.hinted or any(answer.second_try for answer in self.sheet.answers)
        return Grade.HARD if had_help else Grade.GOOD

    def touch(self) -> None:
        """Counts the time since the student last acted. A long pause counts only in part."""
        now = self._clock.monotonic()
        self._seconds += min(max(now - self._touched, 0), self._longest_pause)
        self._touched = now

    def resume(self) -> None:
        """Leaves out the time since the student last acted, which went on reading a lesson."""
        self._touched = self._clock.monotonic()

    @property
    def can_hint(self) -> bool:
        return bool(self._hint and not (self.shown_hint or self.revealed or self.is_in_steps))

    @property
    def shown_hint(self) -> str:
        """Returns the current part's hint if it was asked for, and otherwise ""."""
        return self._hint if self.sheet.left in self._hinted_parts else ""

    @property
    def _hint(self) -> str:
        return self.sheet.current.hint or self.current_question.hint

    def hint(self) -> str:
        if self.can_hint:
            self.hinted = True
            self._hinted_parts.add(self.sheet.left)
        return self._hint

    @property
    def part_to_walk(self) -> Question | None:
        """Returns what `start_steps` would go through: the current part, if it has steps.

        After the answer it is each missed part in turn or, if none was missed, each part.
        """
        if not self.revealed:
            return self.sheet.current if self.sheet.current.stepwise else None
        answered = zip(self.sheet.questions, self.sheet.answers, strict=True)
        parts = [(part, answer.is_right) for part, answer in answered if part.stepwise]
        chosen = [part for part, is_right in parts if not is_right] or [part for part, _ in parts]
        after = next((place for place, part in enumerate(chosen, 1) if part is self._walked), 0)
        return chosen[after % len(chosen)] if chosen else None

    @property
    def missed_part(self) -> Question | None:
        """Returns `part_to_walk` if it was answered wrongly or given up."""
        part = self.part_to_walk
        answered = zip(self.sheet.questions, self.sheet.answers, strict=False)
        return (
            part if any(one is part and not answer.is_right for one, answer in answered) else None
        )

    def start_steps(self) -> None:
        """Asks the calculation step by step from now on. Before the answer, it counts as a hint."""
        part = self.part_to_walk
        if not (part and part.stepwise):
            raise UserError("This question has no steps to go through.")
        self.steps, self._walked = AnswerSheet(part.stepwise()), part
        self.hinted = self.hinted or not self.revealed

    def stop_steps(self) -> None:
        self.steps = None

    def reveal(self) -> str:
        """Gives up whatever is still unanswered, and returns the card's answer."""
        self.touch()
        self.stop_steps()
        self.sheet.give_up()
        return self.current_question.answer

    def skip(self) -> None:
        """Gives up the current step or part alone."""
        self.touch()
        if (sheet := self.open_sheet).left:
            sheet.add(Answer())
            self._after_answer(sheet)

    def submit(self, typed: str) -> Verdict:
        """Marks an answer to the current step or part. Unless it is a retry, the next one shows."""
        sheet = self.open_sheet
        if sheet.current.marker is None:
            raise UserError(f"A {self.kind} card is marked by the student: reveal it, then grade.")
        if not sheet.left:
            return self.verdict or Verdict(Outcome.WRONG, "The answer was already shown.")
        self.touch()
        verdict = sheet.submit(typed)
        if verdict.outcome is not Outcome.RETRY:
            self._after_answer(sheet)
        return verdict

    def _after_answer(self, sheet: AnswerSheet) -> None:
        if sheet is self.sheet:
            self.stop_steps()
        elif not self.revealed:
            self._missed_a_step = self._missed_a_step or not sheet.answers[-1].is_right
            if not sheet.left:
                # The last step is the answer, which need not be typed twice.
                self.sheet.add(sheet.answers[-1])

    def review(self, grade: Grade, *, practice: bool) -> Review:
        """Returns the payload that records this attempt with this grade."""
        self.touch()
        verdicts = (answer.verdict for answer in self.sheet.answers)
        return Review(
            grade,
            duration_ms=min(round(self._seconds * 1000), _MAX_DURATION_MS),
            practice=practice,
            rules=RULES_VERSION,
            typed=storable(self.typed[:MAX_TYPED_LENGTH]),
            mistake=next((one.mistake for one in verdicts if one and one.mistake), ""),
            draw=self.current_question.draw,
        )
