"""Recognises a deck under another name, and has its settings follow it."""

from collections import Counter, defaultdict
from collections.abc import Collection, Mapping, Set

from swotup.model.card import is_within
from swotup.model.settings import Settings


def find_holders[K, T](gone: Mapping[K, Set[str]], present: Mapping[T, Set[str]]) -> dict[K, T]:
    """Maps each deck that went to one with much the same cards, or else to one with them all."""
    holders = defaultdict(list)
    for name, cards in present.items():
        for card in cards:
            holders[card].append(name)
    found: dict[K, T] = {}
    for old, cards in gone.items():
        shared = Counter(holder for card in cards for holder in holders[card]).most_common()
        alike = [new for new, _ in shared if are_alike(cards, present[new])]
        if likely := alike or [new for new, count in shared if count == len(cards)]:
            found[old] = likely[0]
    return found


def are_alike(one: Set[str], other: Set[str]) -> bool:
    return 2 * len(one & other) >= max(len(one), len(other))


def has_settings(settings: Settings, deck: str) -> bool:
    """Says whether a setting names the deck, or a folder that holds it."""
    return any(is_within(deck, entry) for entry in (*settings.hidden_decks, *settings.decks))


def followed_settings(
    settings: Settings, renamed: Mapping[str, str], decks: Collection[str]
) -> dict[str, object]:
    """Returns the settings that change when decks have been renamed. `decks` are all, now."""
    new_names = set(renamed.values())

    def successors(entry: str) -> tuple[set[str], bool]:
        """Returns what the entry's decks would now call it, and whether none is left in it."""
        moved = {old: new for old, new in renamed.items() if is_within(old, entry)}
        folders = {new.removesuffix(old[len(entry) :]) for old, new in moved.items()}
        return folders, bool(moved) and not any(is_within(name, entry) for name in decks)

    hidden, limits = list(settings.hidden_decks), dict(settings.decks)
    for entry in settings.hidden_decks:
        folders, is_empty = successors(entry)
        for folder in sorted(folders):
            inside = {name for name in decks if is_within(name, folder)}
            if not is_within(folder, entry) or is_empty:
                hidden += [folder] if inside <= new_names else sorted(inside & new_names)
        if is_empty:
            hidden.remove(entry)
    for entry, own in settings.decks.items():
        folders, is_empty = successors(entry)
        # A deck that leaves a folder leaves the folder's limits too.
        if is_empty:
            del limits[entry]
            limits = dict.fromkeys(sorted(folders), own) | limits
    changes: dict[str, object] = {"hidden_decks": tuple(dict.fromkeys(hidden)), "decks": limits}
    return {name: value for name, value in changes.items() if value != getattr(settings, name)}
