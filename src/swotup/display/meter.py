"""A share as a bar, which reads without colour too."""

from rich.text import Text


def meter(done: float, total: float, cells: int, colour: str = "green") -> Text:
    """Empty only at nothing, and full only at all."""
    filled = round(cells * done / total) if total else 0
    if 0 < done < total:
        filled = min(max(filled, 1), cells - 1)
    return Text.assemble(("━" * filled, colour), ("─" * (cells - filled), "bright_black"))
