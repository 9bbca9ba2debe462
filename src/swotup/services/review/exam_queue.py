"""A sitting that follows the plans for the exams, and then the ordinary day of any other decks."""

from collections.abc import Iterator, Sequence

from swotup.model.card import Card, Deck
from swotup.model.exam import DayPlan, PlannedCard, fitting_in
from swotup.services.exams import exams
from swotup.services.exams.plan import plan_today
from swotup.services.review.counts import DueCounts
from swotup.services.review.queue import DailyQueue, ReviewQueue
from swotup.services.store import Store
from swotup.storage.database import Transaction

EXTRA_MINUTES = 10


class _Share:
    """The part of one exam's plan that falls to the decks being studied."""

    def __init__(self, plan: DayPlan, decks: Sequence[Deck], new_allowed: int | None) -> None:
        self.exam = plan.exam
        self.met: set[str] = set()
        self.seconds_used = plan.seconds_used
        self._seconds_allowed = plan.exam.seconds_a_day
        self._numbers = {deck.number for deck in decks}
        new = [step for step in plan.order if step.is_new and step.deck in self._numbers]
        barred = set(new[len(new) if new_allowed is None else new_allowed :])
        self._order = [step for step in plan.order if step not in barred]

    @property
    def seconds_left(self) -> float:
        return max(0, self._seconds_allowed - self.seconds_used)

    @property
    def has_more(self) -> bool:
        return any(step.deck in self._numbers for step in self._to_come())

    def take(self) -> list[str]:
        """The exam's other decks keep their part of the time."""
        steps = fitting_in(self.seconds_left, self._to_come())
        return [step.card_id for step in steps if step.deck in self._numbers]

    def extend(self) -> None:
        self._order = [step for step in self._order if step.deck in self._numbers]
        self._seconds_allowed = self.seconds_used + 60 * EXTRA_MINUTES

    def _to_come(self) -> Iterator[PlannedCard]:
        return (step for step in self._order if step.card_id not in self.met)


class ExamQueue(ReviewQueue):
    def __init__(self, store: Store, decks: Sequence[Deck], new_limit: int | None):
        super().__init__(decks=decks)
        self._store = store
        self._new_limit = new_limit
        self._plan()

    def take(self) -> Sequence[str]:
        if self._day != self._store.log.today():
            self._plan()
        planned = [card_id for share in self._shares for card_id in share.take()]
        return [*planned, *self._others.take()] if self._others.decks else planned

    def still_due(self, transaction: Transaction, card: Card, today: int) -> bool:
        share, state = self._share_of.get(card.deck), card.state
        self._among_others = share is None
        if share is None:
            return self._others.still_due(transaction, card, today)
        was_seen_today = state.last_day is not None and state.last_day >= today
        if not was_seen_today and not share.seconds_left:
            return False
        share.met.add(card.id)
        return not state.suspended and (state.relearning or not was_seen_today)

    def seconds_left(self) -> float | None:
        for share in self._shares:
            share.seconds_used = exams.seconds_used(self._store, share.exam)
        seconds = sum(share.seconds_left for share in self._shares)
        # The minutes limit the exams' decks alone.
        return None if self._others.decks and (self._among_others or not seconds) else seconds

    def more(self) -> str:
        if any(share.has_more for share in self._shares):
            return f"{EXTRA_MINUTES} more minutes"
        return self._others.more()

    def extend(self) -> None:
        next((share for share in self._shares if share.has_more), self._others).extend()

    def _plan(self) -> None:
        store = self._store
        self._day = store.log.today()
        self._shares: list[_Share] = []
        self._share_of: dict[str, _Share] = {}
        self._among_others = False
        for exam in exams.upcoming(store):
            names = {deck.name for deck in exam.decks}
            if decks := [deck for deck in self.decks if deck.name in names]:
                share = _Share(plan_today(store, exam), decks, self._new_allowed(decks))
                self._shares.append(share)
                self._share_of |= dict.fromkeys(names, share)
        others = [deck for deck in self.decks if deck.name not in self._share_of]
        self._others = DailyQueue(store, others, self._new_limit)

    def _new_allowed(self, decks: Sequence[Deck]) -> int | None:
        """The plan takes the place of the daily limit, but not of one given for this sitting."""
        if self._new_limit is None:
            return None
        introduced = DueCounts(self._store, wait=False).counts(decks).introduced
        return max(0, self._new_limit - introduced)
