"""Reads future dates as people type them."""

import re
from contextlib import suppress
from datetime import date, timedelta

lazy from dateutil.parser import parserinfo
lazy from dateutil.relativedelta import relativedelta

from swotup.errors import UserError

MOST_YEARS_AHEAD = 10
EXAMPLES = '2027-02-01, "1 Feb", Friday or "in 10 days"'

_LONGEST_TEXT = 100
_LATELY_DAYS = 90
"""Without a year, a day this recent is taken for a mistake, and not for next year's."""
_FILLER = re.compile(r"(?<=\d)(?:st|nd|rd|th)\b|\b(?:on|the|of|this)\b")
_NEGATIVE = re.compile(r"^\s*(?:in\s+)?-", re.IGNORECASE)
_SPAN = re.compile(r"(?:in )?(\d{1,4}|a|one) (d|w|m)(?:ays?|eeks?|onths?)?(?: time)?")
_NEAR_DAYS = {"yesterday": -1, "today": 0, "tomorrow": 1}
_SPAN_UNITS = {"d": "days", "w": "weeks", "m": "months"}


class NotADate(UserError):
    """The text does not have the form of a date at all."""


def format_date(day: date) -> str:
    return f"{day:%a} {day.day} {day:%b} {day.year}"


def read_date(text: str, today: date) -> date:
    """Returns the date typed, today or later. If two days could be meant, the error names both."""
    words = re.findall(r"[0-9]+|[^\W0-9]+", _FILLER.sub(" ", text.casefold()))
    readings = None
    if len(text) <= _LONGEST_TEXT and not _NEGATIVE.search(text):
        readings = _relative(words, today) or _absolute(words, today)
    if not text.strip():
        raise NotADate(f"Type a date, like {EXAMPLES}.")
    if readings is None:
        raise NotADate(f'"{text[:_LONGEST_TEXT]}" is not a date. Type one like {EXAMPLES}.')
    if not readings:
        raise UserError(f'There is no such day as "{text}". Type one like {EXAMPLES}.')
    first, *others = sorted(readings)
    if others:
        choice = f'"{others[0].day} {others[0]:%b %Y}"'
        both = f"{format_date(first)} or {format_date(others[0])}"
        raise UserError(f'"{text}" could mean {both}. Type it like {choice}.')
    check_in_future(first, today)
    return first


def read_date_or_days(text: str, today: date) -> date:
    """Returns the date typed, or the one that lies a bare number of days ahead."""
    if days := re.fullmatch(r"\s*\+?([0-9]{1,4})\s*", text):
        return today + timedelta(int(days[1]))
    return read_date(text, today)


def check_in_future(day: date, today: date) -> None:
    """Raises `UserError` if the day is in the past, or implausibly far away."""
    if day.toordinal() < today.toordinal():
        raise UserError(f"{format_date(day)} is in the past. Give a day to come, with its year.")
    if day.year > today.year + MOST_YEARS_AHEAD:
        raise UserError(
            f"{format_date(day)} is over {MOST_YEARS_AHEAD} years away. Check the year."
        )


def _relative(words: list[str], today: date) -> set[date]:
    """Returns the days that words such as "in 3 weeks" or "Friday" could mean."""
    if span := _SPAN.fullmatch(" ".join(words)):
        amount = int(span[1]) if span[1].isdigit() else 1
        return {today + relativedelta(**{_SPAN_UNITS[span[2]]: amount})}  # type: ignore[arg-type]
    if len(words) == 1 and words[0] in _NEAR_DAYS:
        return {today + timedelta(_NEAR_DAYS[words[0]])}
    if words and words[:-1] in ([], ["next"]):
        weekday = parserinfo().weekday(words[-1])
        if weekday is not None:
            coming = today + timedelta((weekday - today.weekday() - 1) % 7 + 1)
            # Before Friday, some say "next Friday" of this week's, and some of next week's.
            unclear = words[:-1] and weekday > today.weekday()
            return {coming, coming + timedelta(weeks=1)} if unclear else {coming}
    return set()


def _absolute(words: list[str], today: date) -> set[date] | None:
    """Returns the days that a written date could mean, or None if the words are not a date."""
    names = parserinfo()
    weekday = names.weekday(words[0]) if words else None
    if weekday is not None:
        words = words[1:]
    if len(words) == 1 and re.fullmatch("[0-9]{8}", words[0]):
        words = [words[0][:4], words[0][4:6], words[0][6:]]
    months = [names.month(word) for word in words]
    numbers = [word for word in words if re.fullmatch("[0-9]{1,4}", word)]
    named = [month for month in months if month]
    if len(words) not in (2, 3) or len(named) > 1 or len(named) + len(numbers) != len(words):
        return None
    values = [month or int(word) for month, word in zip(months, words, strict=True)]
    year: int | None
    if len(words) == 3 and not months[0] and len(words[0]) == 4:
        year, pairs = values[0], [(values[1], values[2])]
    else:
        year = None
        if len(words) == 3:
            year = 2000 + values[2] if len(words[2]) == 2 else values[2]
        pairs = [(values[0], values[1]), (values[1], values[0])]
    pairs = [(month, day) for month, day in pairs if named in ([], [month])]
    days = {found for month, day in pairs if (found := _day(year, month, day, today))}
    if weekday is not None and days and all(day.weekday() != weekday for day in days):
        raise UserError(f"The weekday does not fit: that date is {format_date(min(days))}.")
    return {day for day in days if weekday in (None, day.weekday())}


def _day(year: int | None, month: int, day: int, today: date) -> date | None:
    for tried in range(today.year - 1, today.year + 2) if year is None else [year]:
        with suppress(ValueError):
            found = date(tried, month, day)
            if year is not None or (today - found).days <= _LATELY_DAYS:
                return found
    return None
