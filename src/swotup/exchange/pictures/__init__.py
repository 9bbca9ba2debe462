"""Reads pictures, which may be hostile, and draws masks on them."""
