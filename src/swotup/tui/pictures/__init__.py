"""Draws pictures among the lines of a view."""
