"""The browser's actions: listing cards in an order, changing many at once, and undo."""

from collections import deque
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from swotup.errors import UserError
from swotup.model.events import AnyPayload, DueSet, Reset, Suspend, Undo
from swotup.model.formatting import plural, when
from swotup.services.editing.reschedule import burial, due_day
from swotup.services.editing.undo_steps import UNDO_STEPS
from swotup.services.search import SortOrder, find, in_order
from swotup.services.store import Store
lazy from swotup.services.editing.notes import DeckChange, delete, move, tag, undo, untag


class _Step(NamedTuple):
    description: str
    revert: Callable[[], object]
    holds_deleted_cards: bool = False


class BulkActions:
    """Changes cards, with undo. Each change returns a sentence that says what it did."""

    def __init__(self, store: Store) -> None:
        self._store = store
        self._orders: dict[SortOrder, list[str]] = {}
        self._steps: deque[_Step] = deque(maxlen=UNDO_STEPS)

    def results(
        self, query: str, order: SortOrder = SortOrder.DECK, descending: bool = False
    ) -> list[str]:
        """Returns the ids of the cards that a query finds, sorted."""
        found, orders = find(self._store, query), self._orders
        if order is not SortOrder.DECK and len(found) > 1:
            if order not in orders:
                orders[order] = in_order(self._store, order)
            matching = set(found)
            found = [card_id for card_id in orders[order] if card_id in matching]
        return found[::-1] if descending else found

    def forget_orders(self) -> None:
        """Drops the cached sort orders. A sort still under way fills the old dictionary."""
        self._orders = {}

    @property
    def can_undo(self) -> bool:
        return bool(self._steps)

    def toggle_suspended(self, card_ids: Sequence[str]) -> str:
        """Suspends the cards or, if all of them are suspended, resumes them."""
        suspended = set(find(self._store, "is:suspended"))
        if active := [card_id for card_id in card_ids if card_id not in suspended]:
            return self._record("Suspended", active, Suspend(True))
        return self._record("Resumed", card_ids, Suspend(False))

    def toggle_buried(self, card_ids: Sequence[str]) -> str:
        """Buries the cards until tomorrow or, if all of them are buried, brings them back."""
        if set(card_ids) <= set(find(self._store, "is:buried")):
            return self._record("Unburied", card_ids, burial(self._store, buried=False))
        return self._record("Buried", card_ids, burial(self._store), " until tomorrow")

    def set_due(self, card_ids: Sequence[str], typed: str) -> str:
        day = due_day(self._store, typed)
        return self._record(
            "Made", card_ids, DueSet(day), f" due {when(day, self._store.log.today())}"
        )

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
            step.revert()
        except UserError:
            # The step has the only copy of the deleted cards, so it stays for another try.
            if step.holds_deleted_cards:
                self._steps.append(step)
            raise
        return f"Undone: {step.description[0].lower()}{step.description[1:]}."

    def _record(
        self, verb: str, card_ids: Sequence[str], payload: AnyPayload, rest: str = ""
    ) -> str:
        recorded = self._store.record([(card_id, payload) for card_id in card_ids])
        undos = [(event.subject, Undo(event.id)) for event in recorded]
        description = f"{verb} {plural(len(card_ids), 'card')}{rest}"
        return self._remember(_Step(description, partial(self._store.record, undos)))

    def _changed(self, verb: str, change: DeckChange) -> str:
        if not change.cards:
            return "Nothing needed changing."
        description = f"{verb} {plural(change.cards, 'card')}"
        revert = partial(undo, self._store, change)
        return self._remember(_Step(description, revert, holds_deleted_cards=bool(change.deleted)))

    def _remember(self, step: _Step) -> str:
        self._steps.append(step)
        return f"{step.description}. Press u to undo."
