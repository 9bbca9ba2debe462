"""Finds the deck files, and keeps the index of their cards up to date."""
