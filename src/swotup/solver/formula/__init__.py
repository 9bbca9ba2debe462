"""Formula cards: calculations that users write in their decks."""
