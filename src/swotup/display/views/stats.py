"""The statistics as sections, for the screen and the command line."""

from collections.abc import Callable, Iterator
from datetime import date, timedelta
from typing import NamedTuple

from rich.text import Text

from swotup.display.plots.charts import calendar_chart, column_chart, meter
from swotup.display.safe import plain
from swotup.display.text.render import render_line
from swotup.model.formatting import duration, plural
from swotup.model.stats import FORECAST_DAYS, RECENT_DAYS, Statistics

NOTHING_YET = (
    "There are no figures yet. Study some cards or sit a mock exam, and this will show your "
    "streak, how much you remember, and which decks and cards need work."
)

_WEEKS = 22
_QUIZZES_LISTED = 8
_GOOD_RECALL = 0.9


class StatLine(NamedTuple):
    """Something to show and, if it leads to practice, the deck or the cards to practise."""

    text: Text
    deck: str = ""
    card_ids: tuple[str, ...] = ()


def is_empty(stats: Statistics) -> bool:
    return not (stats.reviews or stats.quizzes or any(stats.forecast))


def _overview(stats: Statistics, width: int) -> Iterator[StatLine]:
    retention = "" if stats.retention is None else f" · {stats.retention:.0%} retention"
    pace = f"{duration(stats.minutes_per_day * 60)} a day"
    streak = f"{stats.streak_days}-day streak" if stats.streak_days else "No streak"
    yield _heading(f"{streak}{retention} · {pace}")
    totals = f"{plural(stats.reviews, 'review')} in {duration(stats.minutes * 60)}"
    yield _caption(f"{totals}. Longest streak: {plural(stats.longest_streak_days, 'day')}.")
    yield StatLine(Text())
    yield StatLine(
        calendar_chart({day.date: day.reviews for day in stats.days}, stats.today, width)
    )
    if advice := list(_advice(stats, width)):
        yield StatLine(Text())
        yield _heading("Study next")
        yield from advice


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


def _trends(stats: Statistics, width: int) -> Iterator[StatLine]:
    tested, recalled, minutes = [0] * _WEEKS, [0] * _WEEKS, [0.0] * RECENT_DAYS
    for day in stats.days:
        ago = (stats.today - day.date).days
        if 0 <= ago < 7 * _WEEKS:
            tested[-1 - ago // 7] += day.tested
            recalled[-1 - ago // 7] += day.recalled
        if 0 <= ago < RECENT_DAYS:
            minutes[-1 - ago] = day.minutes
    shares = [
        100 * right / asked if asked else None
        for right, asked in zip(recalled, tested, strict=True)
    ]
    known = [share for share in shares if share is not None]
    latest = f"latest {known[-1]:.0f}%, lowest {min(known):.0f}%" if known else "nothing tested yet"
    yield _heading(f"True retention, by week: {latest}")
    ends = (_date(stats.today - timedelta(7 * _WEEKS - 1)), "now")
    yield StatLine(column_chart(shares, ends, width=width, top=100, unit="%", colour="green"))
    yield StatLine(Text())
    yield _heading(f"Minutes a day: {stats.minutes_per_day:.1f} on average")
    ends = (_date(stats.today - timedelta(RECENT_DAYS - 1)), "today")
    yield StatLine(column_chart(minutes, ends, width=width))
    yield StatLine(Text())
    today, tomorrow = stats.forecast[:2]
    yield _heading(f"Cards due: {today:,} today, {tomorrow:,} tomorrow")
    ends = ("today", _date(stats.today + timedelta(FORECAST_DAYS - 1)))
    yield StatLine(column_chart(stats.forecast, ends, width=width, colour="magenta"))


def _decks(stats: Statistics, width: int) -> Iterator[StatLine]:
    cells = 6 if width >= 72 else 0
    room = max(width - 42 - cells, 12)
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


def _hardest(stats: Statistics, width: int) -> Iterator[StatLine]:
    yield _caption("Forgotten  Card" if stats.hardest else "You have forgotten no card yet.")
    for card in stats.hardest:
        question = render_line(" ".join(card.question.split()))
        row = Text.assemble(f"{plural(card.lapses, 'time'):>9}  ", question)
        yield StatLine(_truncated(row, width), card_ids=(card.id,))


def _mistakes(stats: Statistics, width: int) -> Iterator[StatLine]:
    yield _caption(
        "Made most often" if stats.mistakes else "No calculation has had a known mistake."
    )
    for mistake in stats.mistakes:
        row = plain(f"{mistake.name}: {plural(mistake.times, 'time')}")
        yield StatLine(_truncated(row, width), card_ids=tuple(mistake.cards))


def _quizzes(stats: Statistics, width: int) -> Iterator[StatLine]:
    shown = stats.quizzes[-30:]
    if not shown:
        yield _caption("You have finished no mock exam yet.")
        return
    yield _heading("Scores")
    shares = [100 * quiz.right / quiz.asked for quiz in shown]
    ends = (_date(shown[0].date), _date(shown[-1].date))
    yield StatLine(column_chart(shares, ends, width=width, rows=6, top=100, unit="%"))
    yield StatLine(Text())
    for quiz in reversed(shown[-_QUIZZES_LISTED:]):
        score = f" {quiz.right / quiz.asked:>4.0%}  {quiz.right} of {quiz.asked}"
        bar = meter(quiz.right, quiz.asked, 20)
        yield StatLine(Text.assemble(f"{_date(quiz.date):>6}  ", bar, score))


SECTIONS: dict[str, Callable[[Statistics, int], Iterator[StatLine]]] = {
    "Overview": _overview,
    "Trends": _trends,
    "Decks": _decks,
    "Hard cards": _hardest,
    "Mistakes": _mistakes,
    "Mock exams": _quizzes,
}


def _heading(text: str) -> StatLine:
    return StatLine(Text(text, "bold"))


def _caption(text: str) -> StatLine:
    return StatLine(Text(text, "dim"))


def _date(day: date) -> str:
    return f"{day.day} {day:%b}"


def _truncated(text: Text, width: int, *, pad: bool = False) -> Text:
    text.truncate(width, overflow="ellipsis", pad=pad)
    return text
