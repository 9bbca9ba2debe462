"""Which cards a sitting goes through."""

from collections.abc import Sequence

from swotup.model.card import Card, Deck
from swotup.scheduling.queue import mix, most_at_risk_first
from swotup.services.exams.exams import upcoming
from swotup.services.review.counts import DueCounts
from swotup.services.store import Store
from swotup.storage import due
from swotup.storage.database import Transaction
lazy from swotup.services.review.exam_queue import ExamQueue


class ReviewQueue:
    """These cards, once each, whether they are due or not."""

    def __init__(self, card_ids: Sequence[str] = (), decks: Sequence[Deck] = ()) -> None:
        self._card_ids = card_ids
        self.decks = decks

    def take(self) -> Sequence[str]:
        """The cards to come. Asked again when they run out, and when the day turns."""
        card_ids, self._card_ids = self._card_ids, ()
        return card_ids

    def still_due(self, transaction: Transaction, card: Card, today: int) -> bool:
        """Whether a card is still wanted when its turn comes."""
        return not card.state.suspended

    def seconds_left(self) -> float | None:
        """None if there is no limit. At 0, only the missed cards still come."""
        return None

    def more(self) -> str:
        """What `extend` would add, such as "more new cards"; empty if there is nothing."""
        return ""

    def extend(self) -> None:
        """Goes on past the day's limit."""


class DailyQueue(ReviewQueue):
    """The due cards, with the day's new ones mixed in."""

    EXTRA_NEW = 10

    def __init__(self, store: Store, decks: Sequence[Deck], new_limit: int | None):
        super().__init__(decks=decks)
        self._store = store
        self._new_limit = new_limit
        self._extended: tuple[int, int] | None = None

    def take(self) -> Sequence[str]:
        overview = self._overview()
        wanted = overview.counts(self.decks).new
        new: list[str] = []
        with self._store.database.read() as transaction:
            for deck in self.decks:
                if len(new) < wanted and overview.counts([deck]).new_available:
                    new += due.new(transaction, deck.number, overview.today, wanted - len(new))
            numbers = [deck.number for deck in self.decks]
            reviews = due.reviews(transaction, numbers, overview.today)
        return mix(most_at_risk_first(reviews, overview.today), new)

    def still_due(self, transaction: Transaction, card: Card, today: int) -> bool:
        return due.is_open(transaction, card.id, today)

    def more(self) -> str:
        counts = self._overview().counts(self.decks)
        return "more new cards" if counts.new_available > counts.new else ""

    def extend(self) -> None:
        overview = self._overview()
        self._extended = (overview.today, overview.counts(self.decks).introduced + self.EXTRA_NEW)

    def _overview(self) -> DueCounts:
        if self._extended and self._extended[0] == self._store.log.today():
            return DueCounts(self._store, self._extended[1], wait=False)
        return DueCounts(self._store, self._new_limit, wait=False)


def for_today(store: Store, decks: Sequence[Deck], new_limit: int | None) -> ReviewQueue:
    if any(deck in exam.decks for exam in upcoming(store) for deck in decks):
        return ExamQueue(store, decks, new_limit)
    return DailyQueue(store, decks, new_limit)
