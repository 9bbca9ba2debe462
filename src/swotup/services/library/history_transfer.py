"""Finds the card that has the history of a deleted card, for as long as that one is away."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from swotup.deckfile.identity.keys import usual_key
from swotup.model.events import Event, Reset, Suspend
from swotup.storage import events, index
from swotup.storage.database import Transaction
from swotup.storage.index import CardRow


def merge_duplicate_keys(
    transaction: Transaction, deleted: Sequence[CardRow], aliases: Mapping[str, tuple[str, int]]
) -> Iterator[tuple[str, str]]:
    """Yields the key of each deleted card, and the spare key that another took because of it.

    A computer that never saw the two together takes them for one card, so this one must too.
    """
    free = {row.id: row.key for row in deleted}
    for key in index.spare_keys(transaction):
        usual = usual_key(key)
        card_id = aliases.get(usual, (usual,))[0]
        # Two equal cards of one deck always had a history each.
        if usual != key and free.get(card_id, usual) != usual:
            yield free.pop(card_id), key


def find_successors(
    transaction: Transaction, deleted: Sequence[CardRow]
) -> Iterator[tuple[str, str]]:
    """Yields the key of each deleted card, and that of another with the very same text."""
    if not deleted:
        return
    by_text = {row.fingerprint: row for row in deleted}
    untouched = index.same_text(transaction, by_text, shown=False)
    studied = index.same_text(transaction, by_text, shown=True)
    shared = Counter((by_text[row.fingerprint].left_deck, row.deck) for row in untouched + studied)
    # Pasting a card into one deck, then deleting it from another, is a move too.
    for twin in untouched:
        if original := by_text.pop(twin.fingerprint, None):
            yield original.key, twin.key
    if not studied:
        return
    # A deleted copy of a deck, such as a "conflicted copy", leaves its reviews to the deck.
    sizes = Counter(row.left_deck for row in deleted)
    remaining = index.load_decks(transaction)
    logs = events.for_subjects(transaction, [row.id for row in (*by_text.values(), *studied)])
    for twin in studied:
        copy = by_text.get(twin.fingerprint)
        if (
            copy
            and copy.left_deck not in remaining
            and 2 * shared[copy.left_deck, twin.deck] >= sizes[copy.left_deck]
            and _can_merge(logs.get(copy.id, []), logs.get(twin.id, []))
        ):
            yield by_text.pop(twin.fingerprint).key, twin.key


def _can_merge(copy: Sequence[Event], kept: Sequence[Event]) -> bool:
    """Says whether a copy's history may be merged: not if suspended, reset or imported twice."""
    if any(isinstance(event.body, Suspend | Reset) for event in copy):
        return False
    return {event.at_ms for event in copy}.isdisjoint(event.at_ms for event in kept)
