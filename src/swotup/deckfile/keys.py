"""The keys that decks and all kinds of card share, and other spellings of keys."""

from functools import lru_cache

from swotup.errors import closest_match

type KnownKeys = tuple[str, ...] | frozenset[str]

ALIASES = {
    **dict.fromkeys(("front", "q", "term", "prompt"), "question"),
    **dict.fromkeys(("back", "a", "definition"), "answer"),
    "options": "choices",
    **dict.fromkeys(("flashcards", "notes", "questions"), "cards"),
}
HEADER = ("title", "description", "tags")
MARKING = ("lenient", "case", "accents")
OPTIONS = ("type_in", *MARKING)
NEWER = ("parts", "expression", "variables")
"""Card keys that release 0.1.0 lacked, so that a deck may have them as words to learn."""
DECK = (*HEADER, *OPTIONS, "cards")
COMMON = ("question", "id", "tags", "hint", "explanation", "plot")


@lru_cache(maxsize=256)
def canonical(key: str) -> str:
    """Returns the usual name of a key that may be an alias, or in capitals."""
    key = key.strip().lower()
    return ALIASES.get(key, key)


@lru_cache(maxsize=256)
def nearest(key: str, known: KnownKeys) -> str | None:
    """Returns the known key, or its alias, that `key` is probably a misspelling of."""
    # Other programs' decks have a `type`, which is no misspelling of `typed`.
    if key == "type" or len(key) > 20:
        return None
    spellings = [*known, *(alias for alias, meant in ALIASES.items() if meant in known)]
    return closest_match(key, (word for word in spellings if len(word) > 2), cutoff=0.75)
