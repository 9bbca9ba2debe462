"""Counts and spans of time, in words."""

from datetime import date

from swotup.model.clock import DayNumber


def plural(number: int, noun: str) -> str:
    """Returns the number with its noun, as in "1 card" or "2 cards"."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def interval(days: int) -> str:
    if days == 0:
        return "soon"
    if days < 100:
        return plural(days, "day")
    if days < 730:
        return plural(round(days / 30.4), "month")
    return f"{days / 365.25:.1f} years"


def duration(seconds: float) -> str:
    minutes, rest = divmod(round(seconds), 60)
    if minutes >= 60:
        return f"{minutes // 60} h {minutes % 60} min"
    if minutes:
        return f"{minutes} min {rest} s" if rest else f"{minutes} min"
    return f"{rest} s"


def when(day: DayNumber, today: DayNumber) -> str:
    """Returns how far off a day is, as in "tomorrow" or "in 3 days, on Fri 8 Jan"."""
    if day <= today:
        return "today"
    if day == today + 1:
        return "tomorrow"
    due = date.fromordinal(day)
    return f"in {interval(day - today)}, on {due:%a} {due.day} {due:%b}"


def marks(worth: float) -> str:
    """Returns what a question of an exam is worth, such as "2 marks"."""
    return f"{worth:g} {'mark' if worth == 1 else 'marks'}"
