"""Keeps each card's id, and so its history, when deck files change."""
