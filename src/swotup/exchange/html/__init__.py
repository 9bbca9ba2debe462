"""Converts between HTML and card text."""
