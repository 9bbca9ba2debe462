"""Reads and writes Anki's packages."""
