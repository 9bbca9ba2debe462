"""How much a deck file may hold."""

MAX_DECK_BYTES = 100_000_000
MAX_CARD_CHARACTERS = 100_000
MAX_DEPTH = 20
MAX_PROBLEMS = 1000
"""Reading stops after this many syntax errors: such a file is no deck."""

TOO_LARGE = f"a deck holds at most {MAX_DECK_BYTES // 10**6} MB. Split it."
