"""A mock exam: its answers, its clock and its marks, all of which follow from its events."""

import secrets
from collections import defaultdict
from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from swotup.cardtext.encoding import storable
from swotup.errors import UserError
from swotup.model.card import Card
from swotup.model.events import AnyPayload, Event, QuizAnswer, QuizEnd, QuizMark, QuizSet
from swotup.model.sides import card_sides
from swotup.model.state import CardState
from swotup.questions.question import Outcome, Question, Verdict
from swotup.scheduling.replay import without_undone
from swotup.services.review.attempt import MAX_TYPED_LENGTH
from swotup.services.review.queue import ReviewQueue
from swotup.services.review.session import Session
from swotup.services.store import Store
from swotup.storage import events
lazy from swotup.questions.build import prepare_marking


class Score(NamedTuple):
    right: int
    asked: int

    def __str__(self) -> str:
        return f"{self.right} of {self.asked} ({self.right / self.asked:.0%})"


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

    def typed(self, index: int) -> str:
        return self.answers[index].typed if index in self.answers else ""

    def is_flagged(self, index: int) -> bool:
        return index in self.answers and self.answers[index].flagged

    def unreadable(self, index: int) -> str:
        """Returns why the typed answer cannot be read, or "". It gives away nothing."""
        marker, typed = self.question(index).marker, self.typed(index)
        return marker.unreadable(typed) if marker and typed else ""

    @property
    def blanks(self) -> list[int]:
        return [index for index in range(self.count) if not self.typed(index)]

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

    def answer(self, index: int, typed: str, *, flagged: bool | None = None) -> None:
        """Saves an answer at once. Without `flagged`, the question's flag stays as it is."""
        if self.is_handed_in:
            raise UserError("This mock exam has been handed in.")
        if index not in range(self.count):
            raise IndexError(index)
        flagged = self.is_flagged(index) if flagged is None else flagged
        typed = storable(typed.strip()[:MAX_TYPED_LENGTH])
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

    def verdict(self, index: int) -> Verdict | None:
        """Returns the app's verdict, or None if the answer is blank or for the student to mark."""
        marker, typed = self.question(index).marker, self.typed(index)
        if not (marker and typed):
            return None
        verdict = marker.mark(typed, final=True)
        if verdict.outcome is Outcome.RETRY:
            return replace(verdict, outcome=Outcome.WRONG)
        return verdict

    @property
    def unmarked(self) -> list[int]:
        """Lists the questions that the student has yet to mark."""
        return [index for index in range(self.count) if index not in self.marks]

    def mark(self, index: int, right: bool) -> None:
        """Saves the student's own mark, which overrules the app's."""
        verdict = self.verdict(index)
        self._record([QuizMark(index, right, verdict.mistake if verdict and not right else "")])

    @property
    def is_finished(self) -> bool:
        return self.is_handed_in and not self.unmarked

    def score(self, deck: str | None = None) -> Score:
        asked = [i for i, item in enumerate(self.paper.items) if deck in (None, item.deck)]
        return Score(sum(i in self.marks and self.marks[i].right for i in asked), len(asked))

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

    def _automatic_marks(self) -> Iterator[QuizMark]:
        for index in range(self.count):
            verdict = self.verdict(index)
            if verdict and not verdict.arguable:
                yield QuizMark(index, verdict.outcome is Outcome.CORRECT, verdict.mistake)
            elif not self.typed(index):
                yield QuizMark(index, False)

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
