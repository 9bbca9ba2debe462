"""The statistics as sections, for the screen and the command line."""

from collections.abc import Callable, Iterator, Sequence
from datetime import date, timedelta
from typing import NamedTuple

from rich.text import Text

from swotup.display.plots.charts import calendar_chart, column_chart, meter
from swotup.display.safe import plain
from swotup.display.text.render import render_line
from swotup.model.formatting import duration, plural
from swotup.model.stats import RECENT_DAYS, Day, Statistics

NOTHING_YET = (
    "There are no figures yet. Study some cards or sit a mock exam, and this will show your "
    "streak, how much you remember, and which decks and cards need work."
)

_LISTED_DAYS = 10
"""A history up to this long gets a row for each day, and no chart."""
_CHARTED_DAYS = 63
"""One up to this long gets charts by day; a longer one, a calendar and charts by week."""
_CHART_ROWS = range(3, 16)
_QUIZZES_LISTED = 8
_GOOD_RECALL = 0.9


class StatLine(NamedTuple):
    """Something to show and, if it leads to practice, the deck or the cards to practise."""

    text: Text
    deck: str = ""
    card_ids: tuple[str, ...] = ()


_BLANK = StatLine(Text())


class Space(NamedTuple):
    width: int
    chart_rows: int = 4


class StatPage(NamedTuple):
    titles: list[str]
    lines: list[StatLine]


def is_empty(stats: Statistics) -> bool:
    return not (stats.reviews or stats.quizzes or any(stats.forecast))


def pages(stats: Statistics, width: int, height: int) -> list[StatPage]:
    """Puts as many sections on each page as fit, and then lets its charts grow to fill it."""

    def page(titles: list[str], chart_rows: int = _CHART_ROWS[0]) -> StatPage:
        lines: list[StatLine] = []
        for title in titles:
            section = list(SECTIONS[title](stats, Space(width, chart_rows)))
            lines += [_BLANK, *section] if lines and section else section
        return StatPage(titles, lines)

    packed: list[StatPage] = []
    for title in SECTIONS:
        if (alone := page([title])).lines:
            if packed and _height(packed[-1]) + 1 + _height(alone) <= height:
                alone = page([*packed.pop().titles, title])
            packed.append(alone)
    for index, smallest in enumerate(packed):
        if spare := max(height - _height(smallest), 0):
            charts = _height(page(smallest.titles, _CHART_ROWS[1])) - _height(smallest)
            rows = min(_CHART_ROWS[0] + spare // max(charts, 1), _CHART_ROWS[-1])
            packed[index] = page(smallest.titles, rows)
    return packed


def _height(page: StatPage) -> int:
    return sum(line.text.plain.count("\n") + 1 for line in page.lines)


def _every_day(stats: Statistics) -> list[Day]:
    """Returns the days from the first review to today, with those that had none."""
    studied = {day.date: day for day in stats.days}
    span = (stats.today - min(studied)).days + 1 if studied else 0
    dates = (stats.today - timedelta(ago) for ago in reversed(range(span)))
    return [studied.get(day) or Day(day, 0, 0, 0, 0) for day in dates]


def _overview(stats: Statistics, space: Space) -> Iterator[StatLine]:
    width, days = space.width, _every_day(stats)
    retention = "" if stats.retention is None else f" · {stats.retention:.0%} retention"
    pace = f"{duration(stats.minutes_per_day * 60)} a day"
    streak = f"{stats.streak_days}-day streak" if stats.streak_days else "No streak"
    yield _heading(f"{streak}{retention} · {pace}")
    totals = f"{plural(stats.reviews, 'review')} in {duration(stats.minutes * 60)}"
    yield _caption(f"{totals}. Longest streak: {plural(stats.longest_streak_days, 'day')}.")
    if len(days) > _CHARTED_DAYS:
        counts = {day.date: day.reviews for day in stats.days}
        yield from (_BLANK, StatLine(calendar_chart(counts, stats.today, width)))
    elif len(days) > _LISTED_DAYS:
        shown = days[-_columns(space) :]
        ends = (_date(shown[0].date), "today")
        yield from (_BLANK, _heading("Reviews a day"))
        yield _chart([day.reviews for day in shown], ends, space)
    elif days:
        yield _BLANK
        yield from _day_rows(days, width)
    if advice := list(_advice(stats, width)):
        yield from (_BLANK, _heading("Study next"), *advice)


def _day_rows(days: Sequence[Day], width: int) -> Iterator[StatLine]:
    most = max(day.reviews for day in days)
    for day in days:
        row = Text(f"{day.date:%a} {_date(day.date):>6}  ")
        row.append_text(meter(day.reviews, most, min(max(width - 55, 4), 60), "blue"))
        if day.reviews:
            row.append(f"{plural(day.reviews, 'review'):>14}{duration(day.minutes * 60):>13}")
        if day.tested:
            row.append(f"{day.recalled / day.tested:>6.0%} recalled")
        yield StatLine(_truncated(row, width))


def _advice(stats: Statistics, width: int) -> Iterator[StatLine]:
    weak = [deck for deck in stats.decks if deck.recalled < _GOOD_RECALL * deck.tested]
    lines = [
        StatLine(plain(f"{d.name}: {d.recalled / d.tested:.0%} recalled lately"), d.name)
        for d in weak[:2]
    ]
    if stats.hardest:
        text = f"Your {plural(len(stats.hardest), 'hardest card')}"
        lines.append(StatLine(Text(text), card_ids=tuple(card.id for card in stats.hardest)))
    unseen = sorted((deck for deck in stats.decks if deck.new), key=lambda deck: deck.name)
    lines += [StatLine(plain(f"{d.name}: {d.new:,} not seen yet"), d.name) for d in unseen[:2]]
    for line in lines[:3]:
        yield line._replace(text=_truncated(line.text, width))


def _forecast(stats: Statistics, space: Space) -> Iterator[StatLine]:
    """Charts the days up to the last that has a card due, and at least a week."""
    today, tomorrow = stats.forecast[:2]
    if due_days := [ahead for ahead, cards in enumerate(stats.forecast) if cards]:
        yield _heading(f"Cards due: {today:,} today, {tomorrow:,} tomorrow")
        last = min(max(due_days[-1], 6), _columns(space) - 1)
        ends = ("today", _date(stats.today + timedelta(last)))
        yield _chart(stats.forecast[: last + 1], ends, space, colour="magenta")


def _trends(stats: Statistics, space: Space) -> Iterator[StatLine]:
    days = _every_day(stats)
    if len(days) <= _LISTED_DAYS:
        return
    period, step = ("week", 7) if len(days) > _CHARTED_DAYS else ("day", 1)
    # The last period ends today.
    periods = [days[max(end - step, 0) : end] for end in range(len(days), 0, -step)]
    periods = periods[: _columns(space)][::-1]
    ends = (_date(periods[0][0].date, stats.today), "today")
    tallies = [(sum(d.recalled for d in p), sum(d.tested for d in p)) for p in periods]
    shares = [100 * right / asked if asked else None for right, asked in tallies]
    if len(known := [share for share in shares if share is not None]) > 1:
        latest = f"latest {known[-1]:.0f}%, lowest {min(known):.0f}%"
        yield _heading(f"True retention, by {period}: {latest}")
        yield from (_chart(shares, ends, space, colour="green", unit="%"), _BLANK)
    if any(minutes := [sum(day.minutes for day in p) / len(p) for p in periods]):
        recent = min(len(days), RECENT_DAYS)
        yield _heading(f"Minutes a day: {stats.minutes_per_day:.1f} over the last {recent} days")
        yield _chart(minutes, ends, space)


def _decks(stats: Statistics, space: Space) -> Iterator[StatLine]:
    width = space.width
    cells = 6 if width >= 72 else 0
    longest = max((plain(deck.name).cell_len for deck in stats.decks), default=0)
    room = max(min(width - 42 - cells, longest + 8), 13)
    yield _caption(
        f"{'Weakest first':<{room}}{'New':>7}{'Learning':>10}{'Mature':>8}  Recalled lately"
    )
    for deck in stats.decks:
        row = _truncated(plain(deck.name), room, pad=True)
        row.append(f"{deck.new:>7,}{deck.learning:>10,}{deck.mature:>8,}  ")
        if deck.tested:
            if cells:
                row.append_text(meter(deck.recalled, deck.tested, cells))
            # The count shows why 2 of 3 is not ranked below 70 of 100.
            row.append(f"{deck.recalled / deck.tested:>5.0%}")
            row.append(f" of {deck.tested:,}", "dim")
        yield StatLine(row, deck.name)


def _hardest(stats: Statistics, space: Space) -> Iterator[StatLine]:
    if stats.hardest:
        yield _caption("Forgotten  Card")
    for card in stats.hardest:
        question = render_line(" ".join(card.question.split()))
        row = Text.assemble(f"{plural(card.lapses, 'time'):>9}  ", question)
        yield StatLine(_truncated(row, space.width), card_ids=(card.id,))


def _mistakes(stats: Statistics, space: Space) -> Iterator[StatLine]:
    if stats.mistakes:
        yield _caption("Mistakes made most often")
    for mistake in stats.mistakes:
        row = plain(f"{mistake.name}: {plural(mistake.times, 'time')}")
        yield StatLine(_truncated(row, space.width), card_ids=tuple(mistake.cards))


def _quizzes(stats: Statistics, space: Space) -> Iterator[StatLine]:
    shown = stats.quizzes[-_columns(space) :]
    if shown:
        yield _heading("Mock exam scores")
    if len(shown) > 2:
        shares = [100 * quiz.right / quiz.asked for quiz in shown]
        ends = (_date(shown[0].date, stats.today), _date(shown[-1].date, stats.today))
        yield from (_chart(shares, ends, space, unit="%"), _BLANK)
    for quiz in reversed(shown[-_QUIZZES_LISTED:]):
        score = f" {quiz.right / quiz.asked:>4.0%}  {quiz.right} of {quiz.asked}"
        bar = meter(quiz.right, quiz.asked, 20)
        yield StatLine(Text.assemble(f"{_date(quiz.date):>6}  ", bar, score))


SECTIONS: dict[str, Callable[[Statistics, Space], Iterator[StatLine]]] = {
    "Overview": _overview,
    "Due": _forecast,
    "Trends": _trends,
    "Decks": _decks,
    "Hard cards": _hardest,
    "Mistakes": _mistakes,
    "Mock exams": _quizzes,
}


def _chart(
    values: Sequence[float | None],
    ends: tuple[str, str],
    space: Space,
    colour: str = "blue",
    unit: str = "",
) -> StatLine:
    width, rows, top = space.width, space.chart_rows, 100 if unit == "%" else 0
    return StatLine(
        column_chart(values, ends, width=width, rows=rows, top=top, unit=unit, colour=colour)
    )


def _columns(space: Space) -> int:
    """Returns the most columns that a chart has room for, beside its axis."""
    return max(space.width - 8, 7)


def _heading(text: str) -> StatLine:
    return StatLine(Text(text, "bold"))


def _caption(text: str) -> StatLine:
    return StatLine(Text(text, "dim"))


def _date(day: date, today: date | None = None) -> str:
    """Returns the day and month, and the year if it is not that of `today`."""
    year = f" {day.year}" if today and today.year != day.year else ""
    return f"{day.day} {day:%b}{year}"


def _truncated(text: Text, width: int, *, pad: bool = False) -> Text:
    text.truncate(width, overflow="ellipsis", pad=pad)
    return text
