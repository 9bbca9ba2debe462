"""Questions answered one after another: the parts of a problem, or the steps of a calculation."""

from collections.abc import Sequence

from msgspec.structs import replace

from swotup.questions.question import Answer, Outcome, Question, Verdict


def mark_after(earlier: Sequence[Answer], question: Question, typed: str, final: bool) -> Verdict:
    """Marks an answer against the true values and, failing that, against the `earlier` answers."""
    assert question.marker
    verdict = question.marker.mark(typed, final=final)
    if verdict.outcome is Outcome.CORRECT or not question.carried:
        return verdict
    for marker, message in question.carried(earlier):
        other = marker.mark(typed, final=final)
        if other.outcome is Outcome.CORRECT:
            return replace(other, message=message, carried=bool(message))
        if other.near and verdict.outcome is Outcome.WRONG:
            verdict = other
    return verdict


class AnswerSheet:
    """A student's answers to questions that are asked in order, each with one second try."""

    def __init__(self, questions: Sequence[Question]) -> None:
        self.questions = questions
        self.answers: list[Answer] = []
        self._had_near_miss = self._had_help = False

    @property
    def left(self) -> int:
        return len(self.questions) - len(self.answers)

    @property
    def current(self) -> Question:
        """Returns the question to answer next, or the last one if all are answered."""
        return self.questions[-max(self.left, 1)]

    @property
    def is_all_right(self) -> bool:
        return not self.left and all(answer.is_right for answer in self.answers)

    def submit(self, typed: str) -> Verdict:
        """Marks an answer to the current question, and moves on unless it is to be tried again."""
        verdict = mark_after(self.answers, self.current, typed, final=self._had_near_miss)
        if verdict.outcome is Outcome.RETRY:
            self._had_near_miss = self._had_near_miss or verdict.near
            self._had_help = self._had_help or verdict.arguable
        else:
            self.add(Answer(typed, verdict, second_try=self._had_help))
        return verdict

    def add(self, answer: Answer) -> None:
        """Takes an answer to the current question as it is, and moves on."""
        self.answers.append(answer)
        self._had_near_miss = self._had_help = False

    def give_up(self) -> None:
        """Leaves all the remaining questions blank."""
        self.answers += [Answer()] * self.left
