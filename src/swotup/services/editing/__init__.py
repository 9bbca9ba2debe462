"""Changes decks and their notes."""
