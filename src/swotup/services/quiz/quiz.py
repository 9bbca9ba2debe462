"""A mock exam: its answers, its clock and its marks, all of which follow from its events."""

import secrets
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import compress
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from swotup.cardtext.encoding import storable
from swotup.errors import UserError
from swotup.model.card import Card
from swotup.model.events import AnyPayload, Event, QuizAnswer, QuizEnd, QuizMark, QuizSet
from swotup.model.notes import Parts
from swotup.model.sides import card_sides
from swotup.model.state import CardState
from swotup.questions.question import Answer, Outcome, Question, Verdict
from swotup.questions.sheet import mark_after
from swotup.scheduling.replay import without_undone
from swotup.services.lessons import BookPage
from swotup.services.review.attempt import MAX_TYPED_LENGTH
from swotup.services.review.queue import ReviewQueue
from swotup.services.review.session import Session
from swotup.services.store import Store
from swotup.storage import events
lazy from swotup.questions.build import prepare_marking


class Score(NamedTuple):
    """The marks earned, and those to be had. A question without parts is worth one."""

    right: float
    asked: float

    def __str__(self) -> str:
        return f"{self.right:g} of {self.asked:g} ({self.right / self.asked:.0%})"


class Quiz:
    """A mock exam. Questions count from 0; its clock runs from `start` to `pause` or `hand_in`."""

    def __init__(self, store: Store, paper: QuizSet, log: Sequence[Event] = ()) -> None:
        self.paper = paper
        self.count = len(paper.items)
        self.day = store.log.today()
        """The day on which it was handed in, or else begun."""
        self.answers: dict[int, QuizAnswer] = {}
        self.marks: dict[int, QuizMark] = {}
        self.is_handed_in = False
        self._store = store
        self._subject = log[0].subject if log else ""
        self._elapsed_ms = 0
        self._started: float | None = None
        self._questions: dict[int, Question] = {}
        self._apply(log)

    def question(self, index: int) -> Question:
        if index not in self._questions:
            item = self.paper.items[index]
            card = Card(item.card, item.deck, 0, 0, item.ordinal, item.note, CardState())
            try:
                question = self._store.make_question(card, Random(0), item.draw)
            except UserError:
                # Set by another release, whose calculation took other inputs.
                _, front, back = card_sides(item.note, item.ordinal)
                question = Question(prompt=front, answer=back)
            self._questions[index] = question
        return self._questions[index]

    def parts(self, index: int) -> tuple[Question, ...]:
        """Returns what a question asks in turn: its parts, or else itself."""
        question = self.question(index)
        return question.parts or (question,)

    def typed(self, index: int, part: int | None = None) -> str:
        """Returns the answer to a question, which has a line for each part, or to one part."""
        typed = self.answers[index].typed if index in self.answers else ""
        return typed if part is None else self._lines(index, typed)[part]

    def is_flagged(self, index: int) -> bool:
        return index in self.answers and self.answers[index].flagged

    def unreadable(self, index: int, part: int | None = None) -> str:
        """Returns why an answer, or one part of it, cannot be read, or "". It tells no more."""
        for place, question in enumerate(self.parts(index)):
            typed = self.typed(index, place) if part in (None, place) else ""
            if question.marker and typed and (reason := question.marker.unreadable(typed)):
                return reason
        return ""

    @property
    def blanks(self) -> list[int]:
        """Lists the questions that are blank, or have a blank part."""
        return [i for i in range(self.count) if not all(self._lines(i, self.typed(i)))]

    @property
    def seconds(self) -> float:
        running = 0 if self._started is None else self._store.clock.monotonic() - self._started
        seconds = self._elapsed_ms / 1000 + max(running, 0)
        return min(seconds, self.paper.minutes * 60) if self.paper.minutes else seconds

    @property
    def seconds_left(self) -> float | None:
        return self.paper.minutes * 60 - self.seconds if self.paper.minutes else None

    @property
    def is_running(self) -> bool:
        return self._started is not None

    def start(self) -> None:
        if self._started is None and not self.is_handed_in:
            self._started = self._store.clock.monotonic()
            for item in self.paper.items:
                prepare_marking(item.note)

    def answer(
        self, index: int, typed: str, *, part: int | None = None, flagged: bool | None = None
    ) -> None:
        """Saves an answer at once: to one `part`, or to the question with a line for each part.

        Without `flagged`, the question's flag stays as it is.
        """
        if self.is_handed_in:
            raise UserError("This mock exam has been handed in.")
        if index not in range(self.count):
            raise IndexError(index)
        flagged = self.is_flagged(index) if flagged is None else flagged
        lines = self._lines(index, typed if part is None else self.typed(index))
        if part is not None:
            lines[part] = typed.replace("\n", " ") if len(lines) > 1 else typed
        typed = storable("\n".join(line.strip()[:MAX_TYPED_LENGTH] for line in lines).rstrip())
        self._record([QuizAnswer(index, typed, flagged, self._now_ms())])

    def pause(self) -> None:
        """Stops the clock, and saves it if the exam has been begun."""
        if self.answers and not self.is_handed_in:
            index = next(iter(self.answers))
            self.answer(index, self.typed(index))
        self._elapsed_ms, self._started = self._now_ms(), None

    def hand_in(self) -> None:
        """Ends the exam, and marks the blanks and what the app can mark, near misses aside."""
        if not self.is_handed_in:
            self._record([QuizEnd(self._now_ms()), *self._automatic_marks()])

    def marked_answers(self, index: int) -> list[Answer]:
        """Returns the answer to each part, with the app's verdict if it has one."""
        answers: list[Answer] = []
        for place, question in enumerate(self.parts(index)):
            typed, verdict = self.typed(index, place), None
            if question.marker and typed:
                verdict = mark_after(answers, question, typed, final=True)
                if verdict.outcome is Outcome.RETRY:
                    verdict = replace(verdict, outcome=Outcome.WRONG)
            answers.append(Answer(typed, verdict))
        return answers

    def verdict(self, index: int) -> Verdict | None:
        """Returns the app's verdict, or None if the answer is blank or for the student to mark.

        On a problem, it is the verdict on the first part that is not right, or else on the last.
        """
        answers = self.marked_answers(index)
        return next((answer for answer in answers if not answer.is_right), answers[-1]).verdict

    @property
    def unmarked(self) -> list[int]:
        """Lists the questions that the student has yet to mark."""
        return [index for index in range(self.count) if index not in self.marks]

    def mark(self, index: int, right: bool) -> None:
        """Saves the student's own mark, which overrules the app's.

        A problem's first mark settles only its near misses, and "wrong" keeps its right parts.
        """
        answers = self.marked_answers(index)
        rights = [answer.is_right for answer in answers]
        if index not in self.marks and any(map(_is_near_miss, answers)):
            rights = [one.is_right or (right and _is_near_miss(one)) for one in answers]
        elif right or all(rights):
            rights = [right] * len(answers)
        self._record([self._mark_of(index, answers, rights)])

    @property
    def is_finished(self) -> bool:
        return self.is_handed_in and not self.unmarked

    def score(self, deck: str | None = None) -> Score:
        asked = [i for i, item in enumerate(self.paper.items) if deck in (None, item.deck)]
        scores = [self._score(index) for index in asked]
        right, worth = sum(one.right for one in scores), sum(one.asked for one in scores)
        return Score(*(int(total) if total % 1 == 0 else total for total in (right, worth)))

    def worth(self, index: int) -> float:
        """Returns the marks to be had for a question."""
        return sum(self._worth(index))

    def lesson(self, index: int) -> BookPage | None:
        """Returns the lesson that a question's card now stands under, if any."""
        card = self._store.card(self.paper.items[index].card)
        return BookPage(card.deck, card.lesson) if card and card.lesson else None

    @property
    def lessons_missed(self) -> list[BookPage]:
        """Lists the lessons of the missed questions, each once."""
        pages = filter(None, map(self.lesson, self.misses))
        return list({(page.deck, page.lesson.title): page for page in pages}.values())

    @property
    def decks(self) -> list[str]:
        return sorted({item.deck for item in self.paper.items})

    @property
    def misses(self) -> list[int]:
        return sorted(index for index, mark in self.marks.items() if not mark.right)

    def drill(self) -> Session:
        """Returns a session of the missed cards, with fresh numbers. It counts as study."""
        missed = [self.paper.items[index].card for index in self.misses]
        return Session(self._store, ReviewQueue(missed))

    def _lines(self, index: int, typed: str) -> list[str]:
        """Splits a question's answer into one for each of its parts."""
        count = len(self._worth(index))
        lines = typed.split("\n", count - 1)
        return lines + [""] * (count - len(lines))

    def _worth(self, index: int) -> list[float]:
        note = self.paper.items[index].note
        return [part.marks for part in note.parts] if isinstance(note, Parts) else [1]

    def _score(self, index: int) -> Score:
        worth, mark = self._worth(index), self.marks.get(index)
        rights = (mark.parts or [mark.right] * len(worth)) if mark else ()
        return Score(sum(compress(worth, rights)), sum(worth))

    def _automatic_marks(self) -> Iterator[QuizMark]:
        for index in range(self.count):
            answers = self.marked_answers(index)
            if not any(_is_near_miss(one) or (one.typed and not one.verdict) for one in answers):
                yield self._mark_of(index, answers, [answer.is_right for answer in answers])

    def _mark_of(self, index: int, answers: list[Answer], rights: list[bool]) -> QuizMark:
        missed = (one.verdict for one, right in zip(answers, rights, strict=True) if not right)
        mistake = next((verdict.mistake for verdict in missed if verdict and verdict.mistake), "")
        parts = tuple(rights) if self.question(index).parts else ()
        return QuizMark(index, all(rights), mistake, parts)

    def _now_ms(self) -> int:
        return round(self.seconds * 1000)

    def _record(self, payloads: Sequence[AnyPayload]) -> None:
        """Logs and applies the payloads. The paper itself is logged with the first of them."""
        subject = self._subject or f"quiz {secrets.token_hex(8)}"
        if not self._subject:
            payloads = [self.paper, *payloads]
        recorded = self._store.record([(subject, payload) for payload in payloads])
        self._subject, running = subject, self.is_running
        self._started = None
        self._apply(recorded)
        if running:
            self.start()

    def _apply(self, log: Sequence[Event]) -> None:
        for event in log:
            match event.body:
                case QuizSet():
                    self.day = event.day
                case QuizAnswer() as answer if not self.is_handed_in:
                    self.answers[answer.index] = answer
                    self._elapsed_ms = answer.elapsed_ms
                case QuizMark() as mark:
                    self.marks[mark.index] = mark
                case QuizEnd(elapsed_ms):
                    self.is_handed_in, self.day, self._elapsed_ms = True, event.day, elapsed_ms


def _is_near_miss(answer: Answer) -> bool:
    return answer.verdict is not None and answer.verdict.arguable


def load_quizzes(store: Store) -> list[Quiz]:
    """Returns every quiz in the log, oldest first, the unfinished ones too."""
    with store.database.read() as transaction:
        found = events.of_kind(transaction, "quizset", "quizanswer", "quizmark", "quizend")
    logs = defaultdict(list)
    for event in without_undone(found):
        logs[event.subject].append(event)
    return [
        Quiz(store, log[0].body, log) for log in logs.values() if isinstance(log[0].body, QuizSet)
    ]
