"""Imports files into the collection, and exports decks from it."""
