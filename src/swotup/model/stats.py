"""The figures of the statistics. `swotup stats --json` prints them under these names."""

from datetime import date

from msgspec import Struct

RECENT_DAYS = 30
FORECAST_DAYS = 30


class Day(Struct, frozen=True):
    date: date
    reviews: int
    minutes: float
    tested: int
    """A card's first review of the day, unless the card was new or it was practice."""
    recalled: int


class DeckFigures(Struct, frozen=True):
    name: str
    new: int
    learning: int
    mature: int
    suspended: int
    tested: int
    """Recent reviews that tested memory, and recent mock-exam questions."""
    recalled: int


class HardCard(Struct, frozen=True):
    id: str
    deck: str
    question: str
    lapses: int


class QuizScore(Struct, frozen=True):
    date: date
    right: int
    asked: int


class MistakeCount(Struct, frozen=True):
    name: str
    times: int
    cards: list[str]


class Statistics(Struct, frozen=True, kw_only=True):
    today: date
    reviews: int
    minutes: float
    streak_days: int
    longest_streak_days: int
    retention: float | None
    """Over the recent days."""
    minutes_per_day: float
    """Over the recent days, or since the first review if that is later."""
    days: list[Day]
    """The days with reviews, oldest first."""
    forecast: list[int]
    """Cards due on each day from today. Today's are the reviews that the home screen offers."""
    decks: list[DeckFigures]
    """Weakest first; those not yet tested come last."""
    hardest: list[HardCard]
    quizzes: list[QuizScore]
    mistakes: list[MistakeCount]
