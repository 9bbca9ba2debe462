"""The keys of the deck format."""

from difflib import get_close_matches
from functools import lru_cache

ALIASES = {
    **dict.fromkeys(("front", "q", "term", "prompt"), "question"),
    **dict.fromkeys(("back", "a", "definition"), "answer"),
    "options": "choices",
    **dict.fromkeys(("flashcards", "notes", "questions"), "cards"),
}
HEADER = ("title", "description", "tags")
DECK = (*HEADER, "cards")
COMMON = ("question", "id", "tags", "hint", "explanation", "plot")
KINDS = {
    "choices": ("answer",),
    "cloze": (),
    "typed": ("reject", "case", "accents"),
    "code": (),
    "order": (),
    "number": ("tolerance", "unit"),
    "solver": ("ask", "with"),
    "formula": ("given", "require", "steps", "mistakes", "tolerance", "unit"),
    "answer": ("reverse",),
}
"""Each key that decides a card's kind, and the keys that go with it."""
CARD = tuple(dict.fromkeys([*COMMON, *KINDS, *(key for more in KINDS.values() for key in more)]))
PLOT = ("curves", "x", "y", "x_label", "y_label")
GIVEN = ("from", "to", "step", "size", "one_of")
MISTAKE = ("formula", "say")


@lru_cache(maxsize=256)
def canonical(key: str) -> str:
    key = key.strip().lower()
    return ALIASES.get(key, key)


@lru_cache(maxsize=256)
def nearest(key: str, known: tuple[str, ...]) -> str | None:
    """The known key that this one is probably a misspelling of."""
    # Other programs' decks have a `type`, which is no slip for `typed`.
    if key == "type" or len(key) > 20:
        return None
    spellings = [*known, *(alias for alias, meant in ALIASES.items() if meant in known)]
    close = get_close_matches(key, [word for word in spellings if len(word) > 2], 1, cutoff=0.75)
    return close[0] if close else None
