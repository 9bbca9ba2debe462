"""The queues that feed a session: a fixed list, an ordinary day, and the plans for exams."""

from collections.abc import Iterator, Sequence

from swotup.model.card import Card, Deck
from swotup.model.clock import ZONE_DAYS, DayNumber
from swotup.model.exam import REVIEW_SHARE, DayPlan, PlannedCard, cards_that_fit
from swotup.model.formatting import plural
from swotup.scheduling.queue import mix
from swotup.services.exams.exams import upcoming
from swotup.services.exams.plan import plan_today, time_used
from swotup.services.review.counts import DueCounts
from swotup.services.store import Store
from swotup.storage import due, recent
from swotup.storage.database import Transaction

EXTRA_NEW_CARDS = 10
EXTRA_MINUTES = 10


class ReviewQueue:
    """Gives the listed cards once each, whether they are due or not."""

    def __init__(self, card_ids: Sequence[str] = (), decks: Sequence[Deck] = ()) -> None:
        self._card_ids = card_ids
        self.decks = decks

    def next_batch(self) -> Sequence[str]:
        """Returns the ids of the next cards. Called again when they run out or the day turns."""
        card_ids, self._card_ids = self._card_ids, ()
        return card_ids

    def still_due(self, transaction: Transaction, card: Card, today: DayNumber) -> bool:
        """Says whether a card should still be shown, now that its turn has come."""
        return not card.state.suspended

    def mark_reached(self, card: Card, today: DayNumber) -> None:
        """Notes that the session has come to this card, whether or not it is then shown."""

    def is_out_of_turn(self, card_id: str) -> bool:
        """Says whether other cards must come before this one, so that a new batch is needed."""
        return False

    def defers_miss(self, card: Card) -> bool:
        """Says whether the card, if it is missed now, returns tomorrow and not in this session."""
        return False

    def seconds_left(self) -> float | None:
        """Returns the time left, or None if unlimited. At 0, only the missed cards still come."""
        return None

    def more(self) -> str:
        """Describes what `extend` would add, such as "more new cards"; empty if nothing."""
        return ""

    def extend(self) -> None:
        """Raises today's limit of reviews, new cards or minutes."""


class DailyQueue(ReviewQueue):
    """Gives the due cards, with the day's new ones mixed in.

    With `as_listed`, the decks get their part of the day of all decks, and not the whole limits.
    """

    def __init__(
        self, store: Store, decks: Sequence[Deck], new_limit: int | None, as_listed: bool = False
    ):
        super().__init__(decks=decks)
        self._store = store
        self._new_limit = new_limit
        self._among = decks
        if as_listed:
            planned = {deck.number for exam in upcoming(store) for deck in exam.decks}
            self._among = [deck for deck in store.library.select() if deck.number not in planned]
        self._raised_limits: dict[DayNumber, int] = {}
        self._unlimited_day: DayNumber | None = None

    def next_batch(self) -> Sequence[str]:
        counts = self._due_counts()
        today, numbers = counts.today, {deck.name: deck.number for deck in self.decks}
        share = counts.limits.share(self.decks if today in self._raised_limits else self._among)
        resting = [card.id for card in self._store.resting()]
        rounds: list[tuple[int, str]] = []
        with self._store.database.read() as transaction:
            for first_round, wanted in share.turns:
                card_ids = []
                for name in filter(numbers.__contains__, wanted):
                    card_ids += due.new(transaction, numbers[name], today, wanted[name])
                rounds += enumerate(card_ids, first_round)
            due_cards = due.reviews(transaction, numbers.values(), today, but=resting)
        allowed = None if today == self._unlimited_day else share.review_ids
        reviews = [card.id for card in due_cards if allowed is None or card.id in allowed]
        return mix(reviews, [card_id for _, card_id in sorted(rounds, key=lambda turn: turn[0])])

    def still_due(self, transaction: Transaction, card: Card, today: DayNumber) -> bool:
        is_resting = _is_resting(self._store, transaction, card, today)
        return not is_resting and due.is_due_or_new(transaction, card.id, today)

    def more(self) -> str:
        counts = self._due_counts()
        if held := self._held_back(counts):
            return plural(held, "more review")
        raised = DueCounts(self._store, self._raised_limit(counts), wait=False)
        return "more new cards" if raised.counts(self.decks).new else ""

    def extend(self) -> None:
        counts = self._due_counts()
        if self._held_back(counts):
            self._unlimited_day = counts.today
        else:
            self._raised_limits[counts.today] = self._raised_limit(counts)

    def _held_back(self, counts: DueCounts) -> int:
        is_lifted = counts.today == self._unlimited_day
        return 0 if is_lifted else counts.held_back(self.decks, self._among)

    def _raised_limit(self, counts: DueCounts) -> int:
        return counts.counts(self.decks).introduced + EXTRA_NEW_CARDS

    def _due_counts(self) -> DueCounts:
        new_limit = self._raised_limits.get(self._store.log.today(), self._new_limit)
        return DueCounts(self._store, new_limit, wait=False)


class _PlanShare:
    """The part of one exam's plan that falls to the decks being studied."""

    def __init__(self, plan: DayPlan, decks: Sequence[Deck], new_allowed: int | None) -> None:
        self.exam = plan.exam
        self.reached: set[str] = set()
        self.used = plan.used
        self.defers_misses = plan.defers_misses
        self._seconds_allowed = plan.exam.seconds_a_day
        self._numbers = {deck.number for deck in decks}
        new = [step for step in plan.order if step.is_new and step.deck in self._numbers]
        self._new_ids = {step.card_id for step in new}
        barred = set() if new_allowed is None else set(new[new_allowed:])
        self._order = [step for step in plan.order if step not in barred]

    @property
    def seconds_left(self) -> float:
        return max(0, self._seconds_allowed - self.used.seconds)

    @property
    def has_more(self) -> bool:
        return any(step.deck in self._numbers for step in self._to_come())

    def next_batch(self) -> list[str]:
        """Returns the cards that fit in the time left. The exam's other decks keep their part."""
        steps = cards_that_fit(self._seconds_allowed, self.used, self._to_come())
        return [step.card_id for step in steps if step.deck in self._numbers]

    def is_out_of_turn(self, card_id: str) -> bool:
        """Says whether this is a new card, and reviews have not yet had their share of the time."""
        is_owed = self.used.review_seconds < REVIEW_SHARE * self._seconds_allowed
        reviews = (
            step for step in self._to_come() if step.deck in self._numbers and not step.is_new
        )
        return is_owed and card_id in self._new_ids and any(reviews)

    def extend(self) -> None:
        self._order = [step for step in self._order if step.deck in self._numbers]
        self._seconds_allowed = self.used.seconds + 60 * EXTRA_MINUTES

    def _to_come(self) -> Iterator[PlannedCard]:
        return (step for step in self._order if step.card_id not in self.reached)


class ExamQueue(ReviewQueue):
    """Follows the plans for the exams, and then the ordinary day of any other decks."""

    def __init__(self, store: Store, decks: Sequence[Deck], new_limit: int | None, as_listed: bool):
        super().__init__(decks=decks)
        self._store = store
        self._new_limit = new_limit
        self._as_listed = as_listed
        self._plan()

    def next_batch(self) -> Sequence[str]:
        if self._day != self._store.log.today():
            self._plan()
        planned = [card_id for share in self._shares for card_id in share.next_batch()]
        return [*planned, *self._others.next_batch()] if self._others.decks else planned

    def still_due(self, transaction: Transaction, card: Card, today: DayNumber) -> bool:
        share = self._share_of.get(card.deck)
        if share is None:
            return self._others.still_due(transaction, card, today)
        if card.state.buried_until > today:
            return False
        if card.state.suspended or _is_resting(self._store, transaction, card, today):
            return False
        if _was_seen(card, today):
            return card.state.relearning or card.change is not None
        return share.seconds_left > 0

    def mark_reached(self, card: Card, today: DayNumber) -> None:
        share = self._share_of.get(card.deck)
        self._among_others = share is None
        # A card passed over for lack of time can still come if the session is extended.
        if share and (share.seconds_left or _was_seen(card, today)):
            share.reached.add(card.id)

    def is_out_of_turn(self, card_id: str) -> bool:
        return any(share.is_out_of_turn(card_id) for share in self._shares)

    def defers_miss(self, card: Card) -> bool:
        share = self._share_of.get(card.deck)
        return bool(share and share.defers_misses and card.state.due_day is None)

    def seconds_left(self) -> float | None:
        for share in self._shares:
            share.used = time_used(self._store, share.exam)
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
        self._shares: list[_PlanShare] = []
        self._share_of: dict[str, _PlanShare] = {}
        self._among_others = False
        for exam in upcoming(store):
            names = {deck.name for deck in exam.decks}
            if decks := [deck for deck in self.decks if deck.name in names]:
                share = _PlanShare(plan_today(store, exam), decks, self._new_allowed(decks))
                self._shares.append(share)
                self._share_of |= dict.fromkeys(names, share)
        others = [deck for deck in self.decks if deck.name not in self._share_of]
        self._others = DailyQueue(store, others, self._new_limit, self._as_listed)

    def _new_allowed(self, decks: Sequence[Deck]) -> int | None:
        """Returns what is left of the session's own limit of new cards, if it was given one."""
        if self._new_limit is None:
            return None
        introduced = DueCounts(self._store, wait=False).counts(decks).introduced
        return max(0, self._new_limit - introduced)


def _is_resting(store: Store, transaction: Transaction, card: Card, today: DayNumber) -> bool:
    was_recent = 0 < today - (card.state.last_day or 0) <= ZONE_DAYS
    return was_recent and bool(recent.resting(transaction, store.clock.now(), today, card.id))


def _was_seen(card: Card, today: DayNumber) -> bool:
    return card.state.last_day is not None and card.state.last_day >= today


def todays_queue(
    store: Store, decks: Sequence[Deck], new_limit: int | None, as_listed: bool = False
) -> ReviewQueue:
    """Returns the queue for today's study: the exams' plans if any of the decks has one."""
    if any(deck in exam.decks for exam in upcoming(store) for deck in decks):
        return ExamQueue(store, decks, new_limit, as_listed)
    return DailyQueue(store, decks, new_limit, as_listed)
