"""What the browser does: lists cards in an order, changes them, and takes changes back."""

from collections import deque
from collections.abc import Callable, Sequence
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from swotup.model.errors import UserError
from swotup.model.events import AnyBody, Reset, Suspend, Undo
from swotup.model.wording import count
from swotup.study.collection import Collection
from swotup.study.search import Order, in_order

if TYPE_CHECKING:
    from swotup.study.authoring import Change

UNDO_STEPS = 30


class _Step(NamedTuple):
    said: str
    take_back: Callable[[], object]
    holds_cards: bool = False


class Browsing:
    """Each change returns a sentence that says what it did. Deck writing is imported on use."""

    def __init__(self, collection: Collection) -> None:
        self._collection = collection
        self._orders: dict[Order, list[str]] = {}
        self._steps: deque[_Step] = deque(maxlen=UNDO_STEPS)

    def results(self, query: str, order: Order = Order.DECK, descending: bool = False) -> list[str]:
        found, orders = self._collection.find(query), self._orders
        if order is not Order.DECK and len(found) > 1:
            if order not in orders:
                orders[order] = in_order(self._collection, order)
            found = list(filter(set(found).__contains__, orders[order]))
        return found[::-1] if descending else found

    def forget_orders(self) -> None:
        """For when cards may have changed. A sort still under way fills the old dictionary."""
        self._orders = {}

    @property
    def can_undo(self) -> bool:
        return bool(self._steps)

    def toggle_suspended(self, card_ids: Sequence[str]) -> str:
        """Suspends those that are not; if all are, brings them back."""
        suspended = set(self._collection.find("is:suspended"))
        if active := [card_id for card_id in card_ids if card_id not in suspended]:
            return self._record("Suspended", active, Suspend(True))
        return self._record("Resumed", card_ids, Suspend(False))

    def reset(self, card_ids: Sequence[str]) -> str:
        return self._record("Reset", card_ids, Reset())

    def tag(self, card_ids: Sequence[str], tags: Sequence[str]) -> str:
        from swotup.study.authoring import tag

        return self._changed("Tagged", tag(self._collection, card_ids, tags))

    def untag(self, card_ids: Sequence[str], tags: Sequence[str]) -> str:
        from swotup.study.authoring import untag

        return self._changed("Untagged", untag(self._collection, card_ids, tags))

    def move(self, card_ids: Sequence[str], deck: str) -> str:
        from swotup.study.authoring import move

        return self._changed("Moved", move(self._collection, card_ids, deck))

    def delete(self, card_ids: Sequence[str]) -> str:
        from swotup.study.authoring import delete

        return self._changed("Deleted", delete(self._collection, card_ids))

    def undo(self) -> str:
        step = self._steps.pop()
        try:
            step.take_back()
        except UserError:
            # The step has the only copy of the deleted cards, so it stays for another try.
            if step.holds_cards:
                self._steps.append(step)
            raise
        return f"Undone: {step.said.lower()}."

    def _record(self, verb: str, card_ids: Sequence[str], body: AnyBody) -> str:
        recorded = self._collection.record([(card_id, body) for card_id in card_ids])
        undos = [(event.subject, Undo(event.id)) for event in recorded]
        said = f"{verb} {count(len(card_ids), 'card')}"
        return self._remember(_Step(said, partial(self._collection.record, undos)))

    def _changed(self, verb: str, change: "Change") -> str:
        from swotup.study.authoring import undo

        if not change.cards:
            return "Nothing needed changing."
        said = f"{verb} {count(change.cards, 'card')}"
        take_back = partial(undo, self._collection, change)
        return self._remember(_Step(said, take_back, holds_cards=bool(change.deleted)))

    def _remember(self, step: _Step) -> str:
        self._steps.append(step)
        return f"{step.said}. Press u to undo."
