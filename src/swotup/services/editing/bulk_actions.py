"""What the browser does: lists cards in an order, changes them, and takes changes back."""

from collections import deque
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from swotup.errors import UserError
from swotup.model.events import AnyPayload, Reset, Suspend, Undo
from swotup.model.formatting import plural
from swotup.services.search import SortOrder, find, in_order
from swotup.services.store import Store
lazy from swotup.services.editing.notes import DeckChange, delete, move, tag, undo, untag

UNDO_STEPS = 30


class _Step(NamedTuple):
    said: str
    take_back: Callable[[], object]
    holds_cards: bool = False


class BulkActions:
    """Each change returns a sentence that says what it did. Deck writing is imported on use."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._orders: dict[SortOrder, list[str]] = {}
        self._steps: deque[_Step] = deque(maxlen=UNDO_STEPS)

    def results(
        self, query: str, order: SortOrder = SortOrder.DECK, descending: bool = False
    ) -> list[str]:
        found, orders = find(self._store, query), self._orders
        if order is not SortOrder.DECK and len(found) > 1:
            if order not in orders:
                orders[order] = in_order(self._store, order)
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
        suspended = set(find(self._store, "is:suspended"))
        if active := [card_id for card_id in card_ids if card_id not in suspended]:
            return self._record("Suspended", active, Suspend(True))
        return self._record("Resumed", card_ids, Suspend(False))

    def reset(self, card_ids: Sequence[str]) -> str:
        return self._record("Reset", card_ids, Reset())

    def tag(self, card_ids: Sequence[str], tags: Sequence[str]) -> str:

        return self._changed("Tagged", tag(self._store, card_ids, tags))

    def untag(self, card_ids: Sequence[str], tags: Sequence[str]) -> str:

        return self._changed("Untagged", untag(self._store, card_ids, tags))

    def move(self, card_ids: Sequence[str], deck: str) -> str:

        return self._changed("Moved", move(self._store, card_ids, deck))

    def delete(self, card_ids: Sequence[str]) -> str:

        return self._changed("Deleted", delete(self._store, card_ids))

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

    def _record(self, verb: str, card_ids: Sequence[str], body: AnyPayload) -> str:
        recorded = self._store.record([(card_id, body) for card_id in card_ids])
        undos = [(event.subject, Undo(event.id)) for event in recorded]
        said = f"{verb} {plural(len(card_ids), 'card')}"
        return self._remember(_Step(said, partial(self._store.record, undos)))

    def _changed(self, verb: str, change: DeckChange) -> str:

        if not change.cards:
            return "Nothing needed changing."
        said = f"{verb} {plural(change.cards, 'card')}"
        take_back = partial(undo, self._store, change)
        return self._remember(_Step(said, take_back, holds_cards=bool(change.deleted)))

    def _remember(self, step: _Step) -> str:
        self._steps.append(step)
        return f"{step.said}. Press u to undo."
