"""The styles of card text. Colours are the terminal's own, which suit its background."""

from rich.style import Style

EMPHASIS = Style(italic=True)
STRONG = Style(bold=True)
CODE = Style(color="cyan")
FAINT = Style(dim=True)
UNBROKEN = Style(meta={"unbroken": True})
MARKED = Style(color="cyan", bold=True, underline=True)
GAP = Style(color="cyan", bold=True, reverse=True, underline=False)
"""Reversed, so that it stands out with no colour too."""
CURVES = tuple(Style(color=name) for name in ("cyan", "magenta", "green", "yellow", "blue", "red"))
