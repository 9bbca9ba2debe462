"""A study session: cards one at a time, each review saved before the next card is shown."""

import random
from collections import deque
from contextlib import suppress
from datetime import date
from itertools import islice
from typing import NamedTuple

from msgspec.structs import replace

from swotup.errors import UserError
from swotup.model.card import Card
from swotup.model.events import AnyPayload, DueSet, Event, Reset, Review, Suspend, Undo
from swotup.model.notes import AnyNote
from swotup.model.state import CardState, Grade
from swotup.model.wording import card_wording
from swotup.questions.question import Question, Verdict
from swotup.scheduling.changes import studied
from swotup.services.editing.reschedule import burial, due_day
from swotup.services.review.attempt import Attempt
from swotup.services.review.queue import ReviewQueue
from swotup.services.store import Store
from swotup.storage import cards
lazy from swotup.questions.build import prepare_marking

CARDS_BEFORE_RETURN = 6
LOOK_AHEAD = 30


class StaleCard(UserError):
    """The card was answered or altered elsewhere after it was shown. The session moves on."""


class Summary(NamedTuple):
    cards: int
    answers: int
    right_first_time: int
    new: int
    seconds: float
    missed: list[Card]


class _Step(NamedTuple):
    attempt: Attempt
    event: Event
    returning: dict[str, int]
    """The missed cards as they stood before this step."""


class Session:
    def __init__(self, store: Store, queue: ReviewQueue, *, practice: bool = False) -> None:
        self.queue = queue
        self.is_practice = practice
        self.current: Attempt | None = None
        self.skipped: dict[str, str] = {}
        """Why a card could not be asked, by its id."""
        self._store = store
        self._random = random.Random()
        self._day = store.log.today()
        self._waiting = deque(queue.next_batch())
        self._returning: dict[str, int] = {}
        """For each missed card's id, the number of steps at which it comes back."""
        self._steps: list[_Step] = []
        self._ahead: dict[str, tuple[AnyNote, Question]] = {}
        """The questions that `upcoming` made, by card id, each with the note that it is from."""
        self.passed = 0

    @property
    def remaining(self) -> int:
        """Counts the cards still to pass, the current one included."""
        return len(self._waiting) + len(self._returning) + (self.current is not None)

    @property
    def can_undo(self) -> bool:
        return bool(self._steps)

    def next(self) -> Attempt | None:
        """Returns the next attempt, or None at the end. It stays the same until it is graded."""
        if self.current is None:
            today = self._store.log.today()
            if today != self._day:
                self._day = today
                self._refill()
            self._advance()
        if self.current is None and self._has_time():
            self._refill()
            self._advance()
        return self.current

    def upcoming(self) -> list[tuple[Card, Question]]:
        """Makes ready the cards that may well come next: a missed one, and the first that waits."""
        found = [self._store.card(card_id) for card_id in islice(self._returning, 1)]
        note = self.current.card.note if self.current else None
        for card_id in islice(self._waiting, LOOK_AHEAD):
            card = self._store.card(card_id)
            # A sibling of this card will be buried by then.
            if card and (self.is_practice or card.note != note):
                found.append(card)
                break
        ready = []
        for card in filter(None, found):
            with suppress(UserError):
                ready.append((card, self._question(card)))
        self._ahead = {card.id: (card.note, question) for card, question in ready}
        return ready

    def reveal(self) -> str:
        return self._attempt().reveal()

    def submit(self, typed: str) -> Verdict:
        return self._attempt().submit(typed)

    def outcomes(self) -> dict[Grade, CardState]:
        """Returns the state that each grade would give the current card."""
        card, log = self._attempt().card, self._store.log
        return log.rules.outcomes(card.id, card.state, log.today())

    def grade(self, grade: Grade | int | None = None) -> Card:
        """Saves the grade, by default the suggested one, and returns the card as it now stands."""
        attempt = self._attempt()
        grade = attempt.suggested if grade is None else Grade(grade)
        review = attempt.review(grade, practice=self.is_practice)
        wording = card_wording(attempt.card.note, attempt.card.ordinal)
        if not self.is_practice and wording != studied(self._store.history(attempt.id)).wording:
            review = replace(review, wording=wording)
        card = self._finish(review)
        if grade != Grade.AGAIN:
            self.passed += 1
        elif not self.queue.defers_miss(attempt.card):
            self._returning[card.id] = len(self._steps) + CARDS_BEFORE_RETURN
        return card

    def suspend(self) -> None:
        self._finish(Suspend(True))

    def bury(self) -> None:
        """Puts the current card off until tomorrow."""
        self._finish(burial(self._store))

    def set_due(self, when: date | int | str) -> Card:
        """Gives the current card a due date in place of a grade, and returns the card."""
        return self._finish(DueSet(due_day(self._store, when)))

    def start_afresh(self) -> None:
        """Makes the current card a new one, which stays to be graded. Its reviews stay logged."""
        attempt = self._attempt()
        attempt.card = self._finish(Reset())
        self.current = attempt

    def undo(self) -> bool:
        """Takes back the last grade or other change to a card, if any, and asks again."""
        if not self._steps:
            return False
        attempt, event, returning = self._steps[-1]
        self._store.record([(event.subject, Undo(event.id))])
        self._steps.pop()
        if isinstance(event.body, Review) and event.body.grade != Grade.AGAIN:
            self.passed -= 1
        if self.current and self.current.id not in (*returning, attempt.id):
            self._waiting.appendleft(self.current.id)
        self._returning = returning
        self._show_again(attempt)
        return True

    def reload(self) -> None:
        """Updates the current card after an edit, or moves on if it was reviewed elsewhere."""
        if self.current:
            card = self._store.card(self.current.id)
            if card and card.state.reviews != self.current.card.state.reviews:
                self.current = None
                self._refill()
            elif card is None or card.note != self.current.card.note:
                self._show_again(self.current)

    def summary(self) -> Summary:
        reviews = [
            (s.attempt, s.event.body) for s in self._steps if isinstance(s.event.body, Review)
        ]
        first_tries = {attempt.id: (attempt.card, review) for attempt, review in reversed(reviews)}
        missed = [card for card, review in first_tries.values() if review.grade == Grade.AGAIN]
        return Summary(
            cards=len(first_tries),
            answers=len(reviews),
            right_first_time=len(first_tries) - len(missed),
            new=0
            if self.is_practice
            else sum(card.due is None for card, _ in first_tries.values()),
            seconds=sum(review.duration_ms for _, review in reviews) / 1000,
            missed=missed[::-1],
        )

    def _attempt(self) -> Attempt:
        if self.current is None:
            raise UserError("No card is showing. Call next() first.")
        return self.current

    def _finish(self, payload: AnyPayload) -> Card:
        """Records the payload for the current card, and returns the card's new state."""
        attempt = self._attempt()
        with self._store.database.write() as transaction:
            card = cards.get(transaction, attempt.id)
            if card is None or card.state.reviews != attempt.card.state.reviews:
                self.current = None
                raise StaleCard("That card was changed elsewhere meanwhile, so it was skipped.")
            [event] = self._store.log.record(transaction, [(card.id, payload)])
            card = cards.get(transaction, card.id) or card
        self._steps.append(_Step(attempt, event, dict(self._returning)))
        self.current = None
        return card

    def _has_time(self) -> bool:
        seconds = self.queue.seconds_left()
        return seconds is None or seconds > 0

    def _refill(self) -> None:
        elsewhere = self._returning.keys() | self.skipped.keys()
        card_ids = [card_id for card_id in self.queue.next_batch() if card_id not in elsewhere]
        self._waiting = deque(card_ids or self._waiting)

    def _advance(self) -> None:
        """Shows a missed card whose turn has come, or else the next waiting card that is due."""
        has_time = self._has_time()
        if self._waiting and self.queue.is_out_of_turn(self._waiting[0]):
            self._refill()
        while self.current is None:
            can_go_on = has_time and self._waiting
            card_id = next(iter(self._returning), None)
            if card_id and (self._returning[card_id] <= len(self._steps) or not can_go_on):
                del self._returning[card_id]
            elif can_go_on:
                card_id = self._waiting.popleft()
            else:
                return
            with self._store.database.read() as transaction:
                card = cards.get(transaction, card_id)
                if card is None:
                    continue
                self.queue.mark_reached(card, self._day)
                if not self.queue.still_due(transaction, card, self._day):
                    continue
            self._show(card)

    def _question(self, card: Card) -> Question:
        """Takes the question that was made ahead for a card or, if it was edited, makes another."""
        note, question = self._ahead.pop(card.id, (None, None))
        if question and note == card.note:
            return question
        return self._store.make_question(card, self._random)

    def _show_again(self, attempt: Attempt) -> None:
        self.current = None
        if card := self._store.card(attempt.id):
            self._show(card, attempt.current_question if card.note == attempt.card.note else None)

    def _show(self, card: Card, question: Question | None = None) -> None:
        store = self._store
        try:
            question = question or self._question(card)
        except UserError as error:
            self.skipped[card.id] = f"{card.deck}:{card.line}: {error}"
        else:
            prepare_marking(card.note)
            away_seconds = store.settings.away_after_seconds
            self.current = Attempt(card, question, store.clock, away_seconds)
