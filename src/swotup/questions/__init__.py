"""Turns cards into questions, and marks the answers."""
