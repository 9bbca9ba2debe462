"""Column charts and the calendar. Their shapes carry the figures, so they need no colour."""

from bisect import bisect_right
from collections.abc import Mapping, Sequence
from datetime import date, timedelta
from math import ceil

from rich.text import Text

_EIGHTHS = " ▁▂▃▄▅▆▇█"
_SHADES = "░▒▓█"
_AXIS_CELLS = 7


def column_chart(
    values: Sequence[float | None],
    ends: tuple[str, str],
    *,
    width: int,
    rows: int = 4,
    top: float = 0,
    unit: str = "",
    colour: str = "blue",
) -> Text:
    """Draws a column chart up to `top` or the largest value. `ends` label the x axis."""
    top = top or max(filter(None, values), default=1)
    cells = min(max((width - _AXIS_CELLS - 1) // max(len(values), 1), 1), 18)
    eighths = [max(round(value / top * rows * 8), 1) if value else 0 for value in values]
    decimals = 0 if top >= 10 or top == int(top) else 1
    chart = Text(no_wrap=True)
    for row in reversed(range(rows)):
        label = f"{top:,.{decimals}f}{unit}" if row == rows - 1 else ""
        chart.append(f"{label:>{_AXIS_CELLS - 1}} {'┤' if label else '│'}", "dim")
        for height in eighths:
            block = _EIGHTHS[min(max(height - row * 8, 0), 8)]
            chart.append((block * max(cells - 1, 1)).ljust(cells), colour)
        chart.append("\n")
    span = max(cells * len(values), len(ends[0]) + len(ends[1]) + 4)
    axis = f"{'0':>{_AXIS_CELLS - 1}} └{ends[0]} ".ljust(_AXIS_CELLS + span - len(ends[1]), "─")
    chart.append(f"{axis} {ends[1]}", "dim")
    return chart


def calendar_chart(counts: Mapping[date, int], today: date, width: int) -> Text:
    """Draws a heat map of daily counts, with a column for each week since the first, as fit."""
    since = (today - min(counts, default=today)).days + 6 - today.weekday()
    weeks = max(min((width - 4) // 2, since // 7 + 1), 4)
    mondays = [today - timedelta(today.weekday() + 7 * ago) for ago in reversed(range(weeks))]
    # Shades go by rank, so that one huge day does not flatten the others.
    ranked = sorted(count for day, count in counts.items() if mondays[0] <= day <= today)
    months = ""
    for place, monday in enumerate(mondays[:-1]):
        if monday.day <= 7:
            months = months.ljust(2 * place) + f"{monday:%b}"
    chart = Text(no_wrap=True)
    chart.append(f"    {months}\n", "dim")
    for weekday, name in enumerate(("Mon", "", "Wed", "", "Fri", "", "Sun")):
        chart.append(name.ljust(4), "dim")
        for day in (monday + timedelta(weekday) for monday in mondays):
            if day > today:
                break
            if count := counts.get(day):
                quartile = ceil(4 * bisect_right(ranked, count) / len(ranked))
                chart.append(_SHADES[quartile - 1] * 2, "green")
            else:
                chart.append("∙ ", "bright_black")
        chart.append("\n")
    chart.append("    fewer ", "dim").append(_SHADES, "green")
    return chart.append(f" more, up to {max(ranked, default=0):,} a day", "dim")


def meter(done: float, total: float, cells: int, colour: str = "green") -> Text:
    """Draws a progress bar, which is empty only at zero and full only at the total."""
    filled = round(cells * done / total) if total else 0
    if 0 < done < total:
        filled = min(max(filled, 1), cells - 1)
    return Text.assemble(("━" * filled, colour), ("─" * (cells - filled), "bright_black"))
