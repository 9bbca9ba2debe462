"""The calculations."""
