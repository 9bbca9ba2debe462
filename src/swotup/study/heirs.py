"""Who takes over the history of a deleted card: another card with the very same text."""

from collections import Counter
from collections.abc import Iterator, Sequence

from swotup.model.events import Event, Reset, Suspend
from swotup.storage import events, index
from swotup.storage.database import Transaction
from swotup.storage.index import Entry


def heirs(transaction: Transaction, deleted: Sequence[Entry]) -> Iterator[tuple[str, str]]:
    """The id of a deleted card, and the key of its heir."""
    by_text = {entry.fingerprint: entry for entry in deleted}
    untouched, studied = (index.twins(transaction, by_text, shown=shown) for shown in (False, True))
    shared = Counter((by_text[t.fingerprint].left_deck, t.deck) for t in (*untouched, *studied))
    # Pasting a card into one deck, then deleting it from another, is a move too.
    for twin in untouched:
        if original := by_text.pop(twin.fingerprint, None):
            yield original.id, twin.key
    if not studied:
        return
    # A deleted copy of a deck, such as a "conflicted copy", leaves its reviews to the deck.
    sizes, remaining = Counter(e.left_deck for e in deleted), index.load_decks(transaction)
    logs = events.about(transaction, [entry.id for entry in (*by_text.values(), *studied)])
    for twin in studied:
        copy = by_text.get(twin.fingerprint)
        if (
            copy
            and copy.left_deck not in remaining
            and 2 * shared[copy.left_deck, twin.deck] >= sizes[copy.left_deck]
            and _can_join(logs.get(copy.id, []), logs.get(twin.id, []))
        ):
            yield by_text.pop(twin.fingerprint).id, twin.key


def _can_join(copy: Sequence[Event], kept: Sequence[Event]) -> bool:
    """Not if the copy was put out of the way, or if both came from one import."""
    if any(isinstance(event.body, Suspend | Reset) for event in copy):
        return False
    return {event.at_ms for event in copy}.isdisjoint(event.at_ms for event in kept)
