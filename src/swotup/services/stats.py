"""Works out the statistics from the cards' packed histories, where nothing undone appears."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from datetime import date
from typing import Any

import numpy as np
from numpy.typing import NDArray

from swotup.model import stats as figures
from swotup.model.card import Deck
from swotup.model.clock import DayNumber
from swotup.model.state import PACKED_REVIEW_DTYPE, Grade, Phase
from swotup.services.quiz.quiz import Quiz, load_quizzes
from swotup.services.review.counts import DueCounts, streaks
from swotup.services.store import Store
from swotup.storage import cards, reviews, stats

_LISTED = 15


def compute_statistics(store: Store, decks: Sequence[Deck], *, whole: bool) -> figures.Statistics:
    """Returns the decks' statistics. With `whole`, work on cards since deleted counts too."""
    today = store.log.today()
    since = today - figures.RECENT_DAYS + 1
    names = {deck.number: deck.name for deck in decks}
    with store.database.read() as transaction:
        counted = list(stats.by_deck(transaction, [*names, None] if whole else names))
        hardest = cards.get_many(transaction, stats.hardest(transaction, names, _LISTED))
        mistakes = list(stats.mistakes(transaction, names))
        logged_days = reviews.study_days(transaction) if whole else []
    quizzes = [quiz for quiz in load_quizzes(store) if quiz.is_finished]
    days = _days(np.frombuffer(b"".join(tally.reviews for tally in counted), PACKED_REVIEW_DTYPE))
    recent = [day for day in days if since <= day.date.toordinal() <= today]
    tested = sum(day.tested for day in recent)
    span = today - max(since, days[0].date.toordinal()) + 1 if recent else 1
    streak = streaks(logged_days or [day.date.toordinal() for day in days], today)
    in_decks = [(names[tally.number], tally) for tally in counted if tally.number is not None]
    chosen = set(names.values())
    counts = DueCounts(store)
    # A hidden deck has no part in the home screen's day.
    count = counts.counts if any(map(store.library.is_hidden, chosen)) else counts.listed
    return figures.Statistics(
        today=date.fromordinal(today),
        reviews=sum(day.reviews for day in days),
        minutes=sum(day.minutes for day in days),
        streak_days=streak.current,
        longest_streak_days=streak.longest,
        retention=sum(day.recalled for day in recent) / tested if tested else None,
        minutes_per_day=sum(day.minutes for day in recent) / span,
        days=days,
        forecast=_forecast((tally.due_days for _, tally in in_decks), today, count(decks).due),
        decks=_deck_figures(in_decks, [quiz for quiz in quizzes if quiz.day >= since], since),
        hardest=[figures.HardCard(c.id, c.deck, c.title, c.state.lapses) for c in hardest],
        quizzes=_scores(quizzes, chosen),
        mistakes=_mistakes(mistakes, quizzes, chosen),
    )


def _outcomes(reviews: NDArray[Any]) -> tuple[NDArray[np.bool_], NDArray[np.bool_]]:
    """Returns masks of the reviews that tested memory, and of those among them that passed."""
    tested = (reviews["phase"] == Phase.YOUNG) | (reviews["phase"] == Phase.MATURE)
    return tested, tested & (reviews["grade"] != Grade.AGAIN)


def _days(reviews: NDArray[Any]) -> list[figures.Day]:
    if not len(reviews):
        return []
    first = int(reviews["day"].min())
    offsets = reviews["day"].astype(np.intp) - first
    ms = np.bincount(offsets, reviews["duration_ms"])
    # One count, of each day's untested, missed and recalled reviews, is quicker than three.
    was_tested, was_recalled = _outcomes(reviews)
    offsets *= 3
    offsets += was_tested.view(np.uint8) + was_recalled
    by_outcome = np.bincount(offsets, minlength=3 * len(ms)).reshape(-1, 3)
    counts, tested, recalled = by_outcome.sum(1), by_outcome[:, 1:].sum(1), by_outcome[:, 2]
    return [
        figures.Day(
            date.fromordinal(first + i),
            int(counts[i]),
            float(ms[i]) / 60_000,
            int(tested[i]),
            int(recalled[i]),
        )
        for i in np.flatnonzero(counts).tolist()
    ]


def _forecast(due_days: Iterable[str | None], today: DayNumber, offered: int) -> list[int]:
    """Counts the cards due on each coming day. Those not `offered` today count under tomorrow."""
    days = np.fromstring(",".join(filter(None, due_days)), np.intp, sep=",")
    ahead = np.clip(days - today, 0, figures.FORECAST_DAYS)
    counts: list[int] = np.bincount(ahead, minlength=figures.FORECAST_DAYS).tolist()
    counts[:2] = offered, counts[1] + max(0, counts[0] - offered)
    return counts[: figures.FORECAST_DAYS]


def _deck_figures(
    counted: Iterable[tuple[str, stats.DeckTally]], quizzes: Iterable[Quiz], since: DayNumber
) -> list[figures.DeckFigures]:
    """Returns each deck's counts and recent results, weakest deck first."""
    marks = defaultdict(list)
    for quiz in quizzes:
        for index, item in enumerate(quiz.paper.items):
            marks[item.deck].append(quiz.marks[index].right)
    decks = []
    for name, tally in counted:
        reviews = np.frombuffer(tally.reviews, PACKED_REVIEW_DTYPE)
        is_recent = reviews["day"] >= since
        tested, recalled = (
            int(np.count_nonzero(flags & is_recent)) for flags in _outcomes(reviews)
        )
        tested += len(marks[name])
        recalled += sum(marks[name])
        decks.append(
            figures.DeckFigures(
                name, tally.new, tally.learning, tally.mature, tally.suspended, tested, recalled
            )
        )
    # As if each had five more answers, four of them right, so that one miss cannot rank first.
    return sorted(decks, key=lambda d: (not d.tested, (d.recalled + 4) / (d.tested + 5), d.name))


def _scores(quizzes: Iterable[Quiz], decks: set[str]) -> list[figures.QuizScore]:
    scores = []
    for quiz in sorted(quizzes, key=lambda quiz: quiz.day):
        marks = [m.right for i, m in quiz.marks.items() if quiz.paper.items[i].deck in decks]
        if marks:
            scores.append(figures.QuizScore(date.fromordinal(quiz.day), sum(marks), len(marks)))
    return scores


def _mistakes(
    in_study: Iterable[tuple[str, str]], quizzes: Iterable[Quiz], decks: set[str]
) -> list[figures.MistakeCount]:
    made_on = defaultdict(list)
    for name, card_id in in_study:
        made_on[name].append(card_id)
    for quiz in quizzes:
        for index, mark in quiz.marks.items():
            if mark.mistake and quiz.paper.items[index].deck in decks:
                made_on[mark.mistake].append(quiz.paper.items[index].card)
    commonest = sorted(made_on.items(), key=lambda pair: (-len(pair[1]), pair[0]))[:_LISTED]
    return [figures.MistakeCount(name, len(ids), sorted(set(ids))) for name, ids in commonest]
