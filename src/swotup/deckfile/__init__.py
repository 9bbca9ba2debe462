"""YAML decks to and from cards."""
